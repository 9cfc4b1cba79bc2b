/* understudy playtest: how players will fare on levels. */
#include "lab/command/command.h"
#include "lab/check/report.h"
#include "lab/dataset/options.h"
#include "lab/playtest/checks.h"
#include "lab/playtest/edits/search.h"
#include "lab/playtest/fit/prior.h"
#include "lab/playtest/report/report.h"
#include "lab/playtest/steps.h"
#include "lab/playtest/trends.h"
#include "lab/shards/options.h"
#include "lab/styles/options.h"

static void put_digest(us_text *digest, const us_batch *batch) {
    for (int i = 0; i < batch->level_count; i++) {
        const us_batch_level *level = &batch->levels[i];
        us_text_put_printable(digest, level->entry->name);
        us_batch_print_forecast(digest, level);
        for (int answer = 0; answer < level->answer_count; answer++)
            us_text_print(digest, "\n  %s", level->answers[answer]);
        for (int n = 0; n < US_MIN(level->result->finding_count, 3); n++)
            us_text_print(digest, "\n  %c. %s", 'A' + n, level->result->findings[n]->sentence);
        if (level->suggestion.done)
            us_text_print(digest, "\n  %s",
                          us_suggestion_sentence(&level->suggestion, level->result).text);
        us_text_put(digest, "\n  ");
        us_put_proof_verdict(digest, level->entry->level, level->result->proof);
    }
    if (batch->styles)
        us_text_print(digest, "\n%s", batch->styles->answers[0]);
    us_text_put(digest, batch->options.baseline ? "\n" : "");
    us_batch_put_trends(digest, batch);
}

static bool write_results(us_batch *batch, us_error *error) {
    us_text report = {0}, digest = {0};
    us_batch_put_report(&report, batch);
    (batch->options.call.format == US_AS_MARKDOWN ? us_batch_put_markdown : put_digest)(&digest,
                                                                                        batch);
    return us_batch_write(batch, &report, us_batch_json(batch), &digest, error);
}

/* With checks, one of them has already failed for it. */
static bool all_were_played(const us_batch *batch, us_error *error) {
    return batch->unplayed_count == 0 || batch->check_count > 0 ||
           US_FAIL(error, "%d of the %d levels could not be played; the others are in %s",
                   batch->unplayed_count, batch->inputs.named_count,
                   batch->output.files[US_PLAYTEST_REPORT].path);
}

/* From the files to the report. */
static bool take_steps(us_batch *batch, us_error *error) {
    /* Read the inputs, see what can be reached and what is required, and choose or fit the bots. */
    if (!us_batch_read(batch, error) || !us_batch_open_levels(batch, error) ||
        !us_batch_list_checks(batch, 0, error) || !us_batch_read_baseline(batch, error) ||
        !us_batch_prepare(batch, error))
        return false;

    /* A shard plays its share, and leaves the rest to a merge, which comes through here again. */
    if (batch->options.shard.count > 0)
        return us_batch_play_shard(batch, error);

    /* Play, with more runs where a check is close, and set the people's runs beside the bots'. */
    us_batch_warn(batch);
    bool ok = us_batch_check_disk(batch, 0, batch->level_count, batch->options.runs, error) &&
              us_batch_play(batch, error);
    for (int i = 0; ok && i < batch->level_count; i++)
        ok = us_batch_settle_checks(batch, i, 1, error);
    if (!ok || !us_batch_keep_examples(batch, error) || !us_batch_tally_people(batch, error) ||
        (batch->options.suggest && !us_batch_suggest(batch, error)))
        return false;

    /* Write the report and the summary, and only then fail for a check. */
    us_batch_find_trends(batch);
    return us_batch_answer(batch, error) && write_results(batch, error) &&
           us_batch_passes(batch, error) && all_were_played(batch, error);
}

static bool run_playtest(const void *given, us_error *error) {
    const us_playtest_options *options = given;
    us_batch batch = {.options = *options, .writes_runs = !options->no_runs, .takes_people = true};
    bool ok = take_steps(&batch, error);
    us_batch_free(&batch);
    return ok;
}

#define US_OPTIONS us_playtest_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call), .kinds = US_REQUIRED},
    {US_SHARED(us_people_option, people)},
    {US_SHARED(us_levels_option, input)},
    {US_SHARED(us_rules_option, input.rules)},
    {.shared = us_playing_options},
    {"baseline", "FILE", "Exit with 3 if a level is really worse than in this earlier summary.json",
     US_TAKE(us_take_text, baseline), .kinds = US_INPUT},
    {"suggest", NULL,
     "Try simple edits for the worst findings, and offer one that helps; takes a few times as long",
     US_TAKE(us_take_switch, suggest)},
    {"no-runs", NULL, "Write no runs.csv, which is large and which the report does not need",
     US_TAKE(us_take_switch, no_runs)},
    {US_SHARED(us_prior_option, prior)},
    {US_SHARED(us_seedless_style_options, styles)},
    {US_SHARED(us_seed_option, seed)},
    {US_SHARED(us_shard_option, shard)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_json_option, call)},
    {US_SHARED(us_markdown_option, call)},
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
