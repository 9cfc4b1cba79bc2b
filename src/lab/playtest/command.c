/* understudy playtest: how players will fare on levels. */
#include "lab/playtest/playtest.h"

static bool write_playtest(us_playtest *playtest, us_text *report, json_t **summary,
                           us_text *digest, us_error *error) {
    (void)error;
    us_playtest_put_report(report, playtest);
    *summary = us_playtest_json(playtest);
    for (int i = 0; i < playtest->level_count; i++) {
        const us_level_result *level = &playtest->levels[i];
        us_text_put_printable(digest, level->entry->name);
        for (int answer = 0; answer < level->answer_count; answer++)
            us_text_print(digest, "\n  %s", level->answers[answer]);
        for (int remark = 0; remark < US_MIN(level->findings.count, 3); remark++)
            us_text_print(digest, "\n  %c. %s", 'A' + remark, level->remarks[remark].sentence);
        us_text_put(digest, "\n");
    }
    if (playtest->styles)
        us_text_print(digest, "\n%s", playtest->styles->answers[0]);
    return true;
}

bool us_playtest_job(const us_request *request, us_error *error) {
    return us_playtest_take_steps(request, write_playtest, error);
}
