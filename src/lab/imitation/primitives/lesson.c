#include "lab/imitation/primitives/lesson.h"

#include <stdlib.h>

void us_lesson_free(us_lesson *lesson) {
    free(lesson->segments);
    free(lesson->reactions.of);
    free(lesson->speeds.of);
    for (int set = 0; set < US_EXAMPLE_SETS; set++)
        free(lesson->model.sets[set].of);
    *lesson = (us_lesson){0};
}

bool us_lesson_add_segment(us_lesson *lesson, int primitive, double from, double to,
                           us_error *error) {
    if (!us_grow(&lesson->segments, &lesson->segment_capacity, lesson->segment_count + 1,
                 sizeof *lesson->segments, error))
        return false;
    lesson->segments[lesson->segment_count++] =
        (us_segment){lesson->recordings, primitive, from, to};
    return true;
}

bool us_lesson_add_example(us_lesson *lesson, int set, const us_example *example, us_error *error) {
    us_examples *examples = &lesson->model.sets[set];
    float sum = 0;
    for (int i = 0; i < US_FEATURES; i++)
        sum += example->features[i] + example->goals[i % US_GOALS];
    if (!isfinite(sum))
        return true;
    if (!us_grow(&examples->of, &lesson->capacities[set], (size_t)examples->count + 1,
                 sizeof *example, error))
        return false;
    examples->of[examples->count++] = *example;
    return true;
}

void us_lesson_count(const us_lesson *lesson, int counts[US_PRIMITIVES]) {
    for (int primitive = 0; primitive < US_PRIMITIVES; primitive++)
        counts[primitive] = 0;
    for (size_t i = 0; i < lesson->segment_count; i++)
        counts[lesson->segments[i].primitive]++;
}
