#include "lab/replay/page.h"

#include "lab/logs/table.h"
#include "lab/recordings/page.h"
#include "lab/recordings/recording.h"
#include "lab/recordings/result.h"

#include <string.h>

void us_replay_page(us_text *out, json_t *recording, const us_work *work) {
    const char *run = us_json_get_text(recording, "run");
    us_text title = {0}, facts = {0};
    us_text_print(&title, "%s%s", run[strspn(run, "0123456789")] ? "" : "Run ", run);
    us_put_caption(&facts, recording,
                   us_is_bot_run(&(us_run){.player = us_json_get_text(recording, "player")}));
    if (!us_recording_expand(recording))
        us_warn(work, "its inputs give another run under this release's rules, so the sampled "
                      "states that were recorded are shown");
    us_recording_page(out, recording, us_text_string(&title), us_text_string(&facts));
    us_text_free(&title);
    us_text_free(&facts);
}
