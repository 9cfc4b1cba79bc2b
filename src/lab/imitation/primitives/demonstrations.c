#include "lab/imitation/primitives/demonstrations.h"

#include <assert.h>
#include <stdlib.h>

void us_demonstrations_free(us_demonstrations *shown) {
    free(shown->segments);
    free(shown->reactions.of);
    free(shown->speeds.of);
    for (int set = 0; set < US_EXAMPLE_SETS; set++)
        free(shown->model.sets[set].of);
    *shown = (us_demonstrations){0};
}

bool us_demonstrations_add_segment(us_demonstrations *shown, int primitive, double from, double to,
                                   us_error *error) {
    assert(primitive >= 0 && primitive < US_PRIMITIVES);
    if (!us_grow(&shown->segments, &shown->segment_capacity, shown->segment_count + 1,
                 sizeof *shown->segments, error))
        return false;
    shown->segments[shown->segment_count++] = (us_segment){shown->recordings, primitive, from, to};
    return true;
}

bool us_demonstrations_add_example(us_demonstrations *shown, int set, const us_example *example,
                                   us_error *error) {
    us_examples *examples = &shown->model.sets[set];
    /* An example with any number that is not finite is left out. */
    float sum = 0;
    for (int i = 0; i < US_FEATURES; i++)
        sum += example->features[i] + example->goals[i % US_GOALS];
    if (!isfinite(sum))
        return true;
    if (!us_grow(&examples->of, &shown->capacities[set], (size_t)examples->count + 1,
                 sizeof *example, error))
        return false;
    examples->of[examples->count++] = *example;
    return true;
}

void us_demonstrations_count(const us_demonstrations *shown, int counts[US_PRIMITIVES]) {
    for (int primitive = 0; primitive < US_PRIMITIVES; primitive++)
        counts[primitive] = 0;
    for (size_t i = 0; i < shown->segment_count; i++)
        counts[shown->segments[i].primitive]++;
}
