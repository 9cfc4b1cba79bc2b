#include "lab/replay/page.h"

#include "lab/logs/table.h"
#include "lab/page/words.h"
#include "lab/recordings/page.h"
#include "lab/recordings/recording.h"

#include <string.h>

void us_replay_page(us_text *out, json_t *recording, const us_work *work) {
    static const char *const endings[] = {"not finished", "finished", "out of time", "given up",
                                          "lost"};
    if (!us_recording_expand(recording))
        us_warn(work, "its inputs give another run under this release's rules, so the sampled "
                      "states that were recorded are shown");
    const json_t *states = json_object_get(recording, "states");
    const char *player = us_json_get_text(recording, "player");
    int status = US_LOST;
    while (status > 0 &&
           strcmp(us_status_names[status], us_json_get_text(recording, "status")) != 0)
        status--;
    us_text facts = {0};
    const char *opponent = us_scene_bot(recording, 1);
    const char *seated = us_scene_bot(recording, 0);
    bool bot = *seated || us_is_bot_run(&(us_run){.player = player});
    if (*opponent)
        us_text_print(&facts, "%s%s (blue) against the bot %s", bot ? "The bot " : "",
                      *seated ? seated : player, opponent);
    else
        us_text_print(&facts, "%s%s on %s", player, bot ? " (a bot)" : "",
                      us_json_get_text(recording, "level_name"));
    us_text_print(&facts, ": %s, %s",
                  us_duration(json_number_value(json_array_get(
                                  json_array_get(states, json_array_size(states) - 1), 0)))
                      .text,
                  endings[status]);
    const char *run = us_json_get_text(recording, "run");
    us_text title = {0};
    us_text_print(&title, "%s%s", run[strspn(run, "0123456789")] ? "" : "Run ", run);
    us_recording_page(out, recording, us_text_string(&title), us_text_string(&facts));
    us_text_free(&title);
    us_text_free(&facts);
}
