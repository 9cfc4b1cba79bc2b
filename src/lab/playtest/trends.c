#include "lab/playtest/trends.h"

bool us_batch_read_baseline(us_batch *batch, us_error *error) {
    const char *path = batch->options.baseline;
    us_baseline baseline;
    if (!path)
        return true;
    if (!us_inputs_add_file(&batch->inputs, path, error) ||
        !us_baseline_read(&baseline, path, &batch->inputs.pool, error))
        return false;
    bool any = false;
    for (us_batch_level *level = batch->levels; level < batch->levels + batch->level_count; level++)
        any |= (level->before = us_baseline_find(&baseline, level->entry->name)) != NULL;
    return any ||
           US_FAIL(
               error,
               "%s: has none of these levels; they are matched by name, and its first is \"%s\"",
               path, baseline.names[0]);
}

void us_batch_find_trends(us_batch *batch) {
    us_batch_level *end = batch->levels + batch->level_count;
    int compared = 0;
    for (const us_batch_level *level = batch->levels; level < end; level++)
        compared += level->before != NULL;
    for (us_batch_level *level = batch->levels; level < end; level++)
        if (level->before)
            us_baseline_compare(level->before, level->result, compared, level->shifts);
}

static bool has_shift(const us_batch_level *level, us_trend trend) {
    for (int i = 0; i < US_SHIFT_COUNT; i++)
        if (level->shifts[i].trend == trend)
            return true;
    return false;
}

us_trend us_level_trend(const us_batch_level *level) {
    return has_shift(level, US_WORSE)    ? US_WORSE
           : has_shift(level, US_BETTER) ? US_BETTER
                                         : US_NO_CHANGE;
}

void us_put_level_shifts(us_text *out, const us_batch_level *level, us_trend trend) {
    for (int i = 0, count = 0; i < US_SHIFT_COUNT; i++)
        if (level->shifts[i].trend == trend) {
            us_text_put(out, count++ ? ", and " : "");
            us_put_shift(out, &level->shifts[i]);
        }
}

void us_batch_put_trends(us_text *lines, const us_batch *batch) {
    size_t before = lines->length;
    for (int i = 0; batch->options.baseline && i < batch->level_count; i++) {
        const us_batch_level *level = &batch->levels[i];
        us_trend trend = us_level_trend(level);
        if (level->before && trend == US_NO_CHANGE)
            continue;
        us_text_put_printable(lines, level->entry->name);
        us_text_put(lines, !level->before      ? " is not in the baseline"
                           : trend == US_WORSE ? " is worse than in the baseline: "
                                               : " has changed from the baseline: ");
        if (level->before)
            us_put_level_shifts(lines, level, trend);
        us_text_put(lines, ".\n");
    }
    if (batch->options.baseline && lines->length == before)
        us_text_put(lines, "No level differs from the baseline by more than noise.\n");
}

json_t *us_level_shifts_json(const us_batch_level *level) {
    static const char *const trends[] = {"better", "same", "worse"};
    json_t *list = json_array();
    for (const us_shift *s = level->shifts; s < level->shifts + US_SHIFT_COUNT; s++)
        list = us_json_push(list,
                            json_pack("{ss so so ss}", "figure", us_shift_figures[s->figure], "old",
                                      us_json_number(s->before), "new", us_json_number(s->now),
                                      "trend", trends[s->trend - US_BETTER]));
    return list;
}
