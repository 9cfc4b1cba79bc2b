/* The recorded runs on a batch's levels, summed up by the same rules as the bots' runs. */
#include "lab/playtest/steps.h"
#include "runtime/playtest/outcome.h"
#include "runtime/playtest/stages.h"

static bool tally_level(us_inputs *inputs, us_batch_level *level, us_error *error) {
    const us_dataset *dataset = &inputs->dataset;
    const us_level_entry *entry = level->entry;
    us_tally *tally = us_tally_create(level->test->tiling, entry->count, &inputs->pool, error);
    if (!tally)
        return false;
    for (int i = 0; i < entry->count; i++) {
        const us_run *run = &dataset->runs[entry->first + i];
        int style = dataset->styles->of_run[entry->first + i];
        float found_at[US_MOST_TARGETS];
        bool finished = us_run_outcome(entry->level, &entry->rules, run, found_at);
        us_tally_add(tally, &(us_tallied_run){style, &run->path, finished, found_at});
        us_replay replay = {run->name, i, style, finished, run->path, found_at, NULL, 0};
        if (us_replays_want(&level->people_replays, style) &&
            !us_replays_keep(&level->people_replays, &replay, entry->level->target_count,
                             &inputs->pool, error))
            return false;
    }
    level->people = us_figures_update(tally);
    level->people_heat = us_heat_map_of(&tally->heat);
    return true;
}

/* Recorded bots are no evidence of people, so they narrow nothing. */
static bool narrow_forecast(us_batch *batch, us_batch_level *level, us_error *error) {
    if (!level->result->forecast || batch->inputs.bot_runs > 0)
        return true;
    us_kept_forecast *narrowed = US_NEW(&batch->inputs.pool, us_kept_forecast, 1, error);
    if (!narrowed)
        return false;
    us_forecast_make(level->result, batch->lineup.fitted, level->test->scope, level->people,
                     narrowed);
    level->forecast = &narrowed->forecast;
    return true;
}

bool us_batch_tally_people(us_batch *batch, us_error *error) {
    for (int i = 0; i < batch->level_count; i++)
        if (batch->levels[i].entry->count > 0 &&
            (!tally_level(&batch->inputs, &batch->levels[i], error) ||
             !narrow_forecast(batch, &batch->levels[i], error)))
            return false;
    return true;
}
