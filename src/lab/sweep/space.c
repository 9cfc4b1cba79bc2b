#include "lab/sweep/space.h"

#include "lab/maths/statistics.h"
#include "lab/text/settings.h"

#include <assert.h>

const char *us_classic_ranges[US_CLASSIC_RANGES] = {"alpha=0:1:11", "beta=0:1:11",
                                                    "memory=30,90,180,360"};

static bool read_values(us_span text, us_range *range, us_error *error) {
    double ends[2], steps = 11;
    us_span rest = text, first = us_span_take(&rest, ':');
    if (first.length == text.length) {
        range->count = us_read_numbers(text, range->values, US_MOST_RANGE_STEPS);
    } else if (us_read_number(first, &ends[0]) &&
               us_read_number(us_span_take(&rest, ':'), &ends[1]) &&
               (rest.length == 0 || us_read_number(rest, &steps)) && steps == floor(steps) &&
               steps >= 2 && steps <= US_MOST_RANGE_STEPS) {
        for (range->count = 0; range->count < steps; range->count++) {
            double value = ends[0] + (ends[1] - ends[0]) * range->count / (steps - 1),
                   scale = range->field->type == US_FIELD_WHOLE ? 1 : 1e6;
            range->values[range->count] = round(value * scale) / scale;
        }
    }
    return range->count > 0 ||
           US_FAIL(error, "write NAME=FROM:TO:STEPS or NAME=A,B,C, with 2 to %d steps",
                   US_MOST_RANGE_STEPS);
}

bool us_space_add_range(us_search_space *space, const char *text, const char *noun,
                        us_error *error) {
    assert(space->range_count < US_MOST_RANGES);
    us_span values = us_span_of(text), name = us_span_trimmed(us_span_take(&values, '='));
    us_range *range = &space->ranges[space->range_count++];
    range->field = us_settings_field(space->kind->settings, name, noun, error);
    if (!range->field || !read_values(values, range, error))
        return false;
    for (const us_range *other = space->ranges; other < range; other++)
        if (other->field == range->field)
            return US_FAIL(error, "%s is varied twice", range->field->name);
    us_sort(range->values, range->count);
    int distinct = 0;
    for (int i = 0; i < range->count; i++) {
        if (!us_field_set(range->field, &space->base, range->values[i], error))
            return false;
        if (i == 0 || range->values[i] != range->values[distinct - 1])
            range->values[distinct++] = range->values[i];
    }
    range->count = distinct;
    return true;
}

double us_space_grid_size(const us_search_space *space) {
    double size = 1;
    for (int i = 0; i < space->range_count; i++)
        size *= space->ranges[i].count;
    return size;
}

void us_space_grid_point(const us_search_space *space, int index, double *values) {
    for (int r = 0; r < space->range_count; index /= space->ranges[r++].count)
        values[r] = space->ranges[r].values[index % space->ranges[r].count];
    assert(index == 0);
}

us_bot_settings us_space_settings(const us_search_space *space, const double *values) {
    us_bot_settings settings = space->base;
    for (int i = 0; i < space->range_count; i++)
        us_field_set(space->ranges[i].field, &settings, values[i], NULL);
    return settings;
}

static bool is_in_ratios(const us_range *range) {
    return range->values[0] > 0 && range->values[range->count - 1] >= 10 * range->values[0];
}

double us_range_value(const us_range *range, double share) {
    double low = range->values[0], high = range->values[range->count - 1];
    double value = is_in_ratios(range) ? low * us_exp((float)share * us_log((float)(high / low)))
                                       : low + share * (high - low);
    /* As few digits as a user would type. */
    double scale = range->field->type == US_FIELD_WHOLE ? 1 : value >= 100 ? 10 : 1e4;
    return US_CLAMP(round(value * scale) / scale, low, high);
}

double us_range_share(const us_range *range, double value) {
    double low = range->values[0], high = range->values[range->count - 1];
    return high == low           ? 0
           : is_in_ratios(range) ? us_log((float)(value / low)) / us_log((float)(high / low))
                                 : (value - low) / (high - low);
}
