/* understudy playtest: how players will fare on levels. */
#include "lab/command/command.h"
#include "lab/dataset/options.h"
#include "lab/playtest/batch.h"
#include "lab/playtest/fit/prior.h"
#include "lab/shards/options.h"
#include "lab/styles/options.h"

static bool write_playtest(us_batch *batch, us_text *report, json_t **summary, us_text *digest,
                           us_error *error) {
    (void)error;
    us_batch_put_report(report, batch);
    *summary = us_batch_json(batch);
    for (int i = 0; i < batch->level_count; i++) {
        const us_batch_level *level = &batch->levels[i];
        us_text_put_printable(digest, level->entry->name);
        for (int answer = 0; answer < level->answer_count; answer++)
            us_text_print(digest, "\n  %s", level->answers[answer]);
        for (int n = 0; n < US_MIN(level->test.result.finding_count, 3); n++)
            us_text_print(digest, "\n  %c. %s", 'A' + n, level->test.result.findings[n].sentence);
        us_text_put(digest, "\n");
    }
    if (batch->styles)
        us_text_print(digest, "\n%s", batch->styles->answers[0]);
    return true;
}

static bool run_playtest(const void *given, us_error *error) {
    const us_playtest_options *options = given;
    return us_batch_run(options, write_playtest, error);
}

#define US_OPTIONS us_playtest_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call), .kinds = US_REQUIRED},
    {US_SHARED(us_people_option, people)},
    {US_SHARED(us_levels_option, input)},
    {US_SHARED(us_rules_option, input.rules)},
    {.shared = us_playing_options},
    {US_SHARED(us_prior_option, prior)},
    {US_SHARED(us_style_options, styles)},
    {US_SHARED(us_shard_option, shard)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_json_option, call)},
    {US_SHARED(us_reading_options, input)},
    {0},
};

const us_command us_playtest_command = {
    .name = "playtest",
    .argument = "LEVEL...",
    .summary = "Show how players will fare on levels",
    .details =
        "Bots play each level, and DIR gets report.html, summary.json and their runs.csv.\n"
        "With --people, the bots are first fitted to the recordings, and the report says how far\n"
        "to trust them. With --cast as well, they are compared without fitting.",
    .options = option_table,
    .size = sizeof(us_playtest_options),
    .run = run_playtest,
};
