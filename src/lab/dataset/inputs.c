#include "lab/dataset/inputs.h"

#include "lab/levels/baking/points.h"
#include "lab/logs/table.h"
#include "lab/platform/loop.h"
#include "runtime/playtest/explore/check.h"
#include "runtime/playtest/explore/match.h"

#include <string.h>

bool us_inputs_add_file(us_inputs *inputs, const char *path, us_error *error) {
    us_paths one = {&path, path != NULL};
    return us_paths_add(&inputs->read, one, &inputs->pool, error) &&
           us_paths_add(&inputs->files, one, &inputs->pool, error);
}

bool us_inputs_analyse(us_inputs *inputs, us_style_settings settings, const us_work *work,
                       us_error *error) {
    if (inputs->dataset.run_count == 0)
        us_dataset_take_settings(&inputs->dataset, &settings);
    return inputs->dataset.run_count == 0 ||
           us_dataset_analyse(&inputs->dataset, &settings, work, &inputs->pool, error);
}

bool us_inputs_check_one_level(const us_inputs *inputs, const char *why, us_error *error) {
    const us_dataset *dataset = &inputs->dataset;
    return dataset->level_count <= 1 ||
           US_FAIL(error,
                   "%s, and the runs are on %d: \"%s\"%s\"%s\"%s; choose one with " US_PARAM
                   "level NAME",
                   why, dataset->level_count, dataset->levels[0].name,
                   dataset->level_count > 2 ? ", " : " and ", dataset->levels[1].name,
                   dataset->level_count > 2 ? " and more" : "");
}

bool us_inputs_check_whole(const us_inputs *inputs, us_error *error) {
    for (const us_log_file *log = inputs->recordings.logs;
         log && log < inputs->recordings.logs + inputs->recordings.log_count; log++)
        if (log->empty_run)
            return US_FAIL(error,
                           "%s:%d: run \"%s\" has no position in any sample, so its path is empty; "
                           "take it out",
                           log->path, log->empty_line, log->empty_run);
    return true;
}

bool us_inputs_check_style(const us_inputs *inputs, int style, us_error *error) {
    int count = inputs->dataset.styles->count;
    return style <= count ||
           US_FAIL(error,
                   US_PARAM "style %d: the runs fall into only %d; ask for more with " US_PARAM
                            "styles N",
                   style, count);
}

void us_inputs_drop_runs(us_inputs *inputs, int index) {
    us_dataset *dataset = &inputs->dataset;
    us_level_entry *entry = &dataset->levels[index];
    int count = entry->count;
    for (int i = entry->first; i < dataset->run_count; i++) {
        inputs->bot_runs -= i < entry->first + count && us_is_bot_run(&dataset->runs[i]);
        if (i + count < dataset->run_count)
            dataset->runs[i] = dataset->runs[i + count];
    }
    dataset->run_count -= count;
    for (us_level_entry *later = entry + 1; later < dataset->levels + dataset->level_count; later++)
        later->first -= count;
    entry->count = 0;
    entry->interruptions = (us_interruptions){0};
}

void us_inputs_free(us_inputs *inputs) {
    for (int i = 0; i < inputs->dataset.level_count; i++)
        us_level_file_free(&inputs->level_files[i]);
    us_run_list_free(&inputs->recordings);
    us_pool_free(&inputs->pool);
}

bool us_inputs_limit_threads(const us_inputs *inputs, us_work *work, us_error *error) {
    /* A persona's maps and searches take 53 bytes a cell, a wide body's clearance 8, and the
     * match's view and walls up to 38. Each waiting run has samples, with their rows of text. */
    const double bytes_a_cell = 99, bytes_a_sample = 200;
    double cells = 0, samples = 0;
    for (const us_level_entry *entry = inputs->dataset.levels;
         entry < inputs->dataset.levels + inputs->dataset.level_count; entry++) {
        const us_explore_rules *rules = &entry->rules;
        cells = fmax(cells, (double)us_grid_size(&entry->level->grid));
        samples =
            fmax(samples, rules->time_limit * (rules->move == US_MOVE_GRID ? rules->speed : 4));
    }
    double slots = (double)us_loop_slots(work) / US_MAX(work->threads, 1);
    return us_work_fit_memory(work, cells * bytes_a_cell + slots * samples * bytes_a_sample,
                              "playing so large a level for so long", error);
}

bool us_level_entry_can_start(const us_level_entry *entry, us_error *error) {
    const us_level *level = entry->level;
    const char *lacking = level->has_start ? "target" : "start";
    if (level->scene && (!level->has_start || !us_level_has_goal(level)))
        return us_ask_for_places(level, error);
    if (!level->has_start || !us_level_has_goal(level))
        return US_FAIL(error,
                       "the level has no %s; mark one in it, or give " US_PARAM
                       "%s X,Y. \"understudy level FILE -o preview.svg\" shows the cells",
                       lacking, lacking);
    return us_explore_can_start(level, &entry->rules, &(us_explore_rules){0}, error);
}

bool us_level_entry_check_way(const us_level_entry *entry, us_error *error) {
    return (us_level_entry_can_start(entry, error) &&
            us_explore_check_walls(entry->level, &entry->rules, error)) ||
           US_FAIL_AT(error, "%s", entry->source);
}

bool us_inputs_check_playable(const us_inputs *inputs, us_error *error) {
    for (int i = 0; i < inputs->dataset.level_count; i++)
        if (!us_level_entry_check_way(&inputs->dataset.levels[i], error))
            return false;
    return true;
}

const us_level *us_inputs_level_under(const us_inputs *inputs, const us_run *run) {
    int index = us_inputs_level_of(inputs, run->level);
    return index < 0 ? NULL : inputs->dataset.levels[index].level;
}

/* Of two with one name, the later: that on which people played. */
int us_inputs_level_of(const us_inputs *inputs, const char *level) {
    for (int i = inputs->dataset.level_count - 1; i >= 0; i--)
        if (strcmp(inputs->dataset.levels[i].name, level) == 0)
            return i;
    for (int i = inputs->dataset.level_count - 1; i >= 0; i--)
        if (inputs->level_files[i].part && strcmp(inputs->level_files[i].part, level) == 0)
            return i;
    return -1;
}
