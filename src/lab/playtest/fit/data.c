#include "lab/playtest/fit/data.h"

#include "lab/maths/statistics.h"
#include "runtime/playtest/outcome.h"
#include "runtime/playtest/persona/persona.h"

/* Free movement is compared no more finely than this, in beats: a log of every frame would
 * otherwise be fitted for the tremor of a hand on a mouse. */
static const double finest_interval = 0.5;

bool us_fit_level_signature(const us_fit_level *level, const us_path *path, bool finished,
                            us_path *scratch, us_signature *out, us_error *error) {
    if (!us_resolution_apply(level->resolution, path, scratch, error))
        return false;
    /* The last sample comes early, and would pass for a slow step. */
    if (level->resolution.interval > 0 && scratch->count > 2 &&
        scratch->samples[scratch->count - 1].t - scratch->samples[scratch->count - 2].t <
            0.9 * level->resolution.interval)
        scratch->count--;
    return us_signature_of(&level->reader, scratch, finished,
                           !finished && us_gave_up(&level->rules, path), out, error);
}

static bool add_level(us_fit_data *data, const us_dataset *dataset, const us_level_entry *recorded,
                      const bool *used, const char **players, us_error *error) {
    us_fit_level level = {.reader = us_sign_reader_for(recorded->level, &recorded->rules),
                          .rules = us_rules_in_cells(recorded->level, recorded->rules),
                          .first = data->run_count};
    if (!us_resolution_of(dataset->runs + recorded->first, recorded->count, &level.resolution,
                          error))
        return false;
    if (level.rules.move == US_MOVE_GRID)
        level.resolution.whole_cells = true;
    else
        level.resolution.interval = fmax(level.resolution.interval, finest_interval * US_BEAT);

    us_path scratch = {0};
    double longest = 0;
    bool ok = true;
    for (int i = recorded->first; ok && i < recorded->first + recorded->count; i++) {
        const us_run *run = &dataset->runs[i];
        if (used && !used[i])
            continue;
        us_signature *signature = &data->signatures[data->run_count];
        players[data->run_count++] = run->player;
        ok = us_fit_level_signature(&level, &run->path, run->ending == US_ENDING_FINISHED, &scratch,
                                    signature, error) ||
             US_FAIL_AT(error, "%s: run \"%s\"", run->source, run->name);
        data->some_gave_up |= signature->value[US_SIGN_GAVE_UP] > 0;
        double seconds = fmin(us_path_duration(&run->path), recorded->rules.time_limit);
        level.count++;
        level.mean_seconds += (seconds - level.mean_seconds) / level.count;
        longest = fmax(longest, seconds);
    }
    us_path_free(&scratch);
    level.rules.time_limit = (float)fmin(recorded->rules.time_limit, 3 * longest + 10);
    if (level.count > 0)
        data->levels[data->level_count++] = level;
    return ok;
}

us_fit_data *us_fit_data_of(const us_dataset *dataset, const bool *used, us_pool *pool,
                            us_error *error) {
    us_fit_data *data = US_NEW(pool, us_fit_data, 1, error);
    const char **players = US_NEW(pool, const char *, dataset->run_count, error);
    if (!data || !players)
        return NULL;
    *data = (us_fit_data){.rules = dataset->rules,
                          .game_count = 1,
                          .levels = US_NEW(pool, us_fit_level, dataset->level_count, error),
                          .signatures = US_NEW(pool, us_signature, dataset->run_count, error),
                          .player_of_run = US_NEW(pool, int, dataset->run_count, error)};
    bool ok = data->levels && data->signatures && data->player_of_run;
    for (int i = 0; ok && i < dataset->level_count; i++)
        ok = dataset->levels[i].count == 0 ||
             add_level(data, dataset, &dataset->levels[i], used, players, error);
    ok = ok &&
         us_number_names(players, data->run_count, data->player_of_run, &data->player_count, error);
    return ok ? data : NULL;
}

us_fit_data *us_fit_data_join(us_fit_data *const *games, int count, us_pool *pool,
                              us_error *error) {
    us_fit_data *all = US_NEW(pool, us_fit_data, 1, error);
    size_t levels = 0, runs = 0;
    for (int i = 0; i < count; i++) {
        levels += games[i]->level_count;
        runs += games[i]->run_count;
    }
    if (!all || !(all->levels = US_NEW(pool, us_fit_level, levels, error)) ||
        !(all->signatures = US_NEW(pool, us_signature, runs, error)) ||
        !(all->player_of_run = US_NEW(pool, int, runs, error)))
        return NULL;
    all->rules = us_explore_defaults();
    for (; all->game_count < count; all->game_count++) {
        const us_fit_data *game = games[all->game_count];
        for (int i = 0; i < game->level_count; i++) {
            us_fit_level *level = &all->levels[all->level_count++];
            *level = game->levels[i];
            level->game = all->game_count;
            level->first += all->run_count;
        }
        for (int i = 0; i < game->run_count; i++, all->run_count++) {
            all->signatures[all->run_count] = game->signatures[i];
            all->player_of_run[all->run_count] = all->player_count + game->player_of_run[i];
        }
        all->player_count += game->player_count;
    }
    return all;
}

int us_game_end(const us_fit_data *data, int level) {
    int end = level;
    while (end < data->level_count && data->levels[end].game == data->levels[level].game)
        end++;
    return end;
}
