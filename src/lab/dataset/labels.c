#include "lab/dataset/labels.h"

#include "lab/maths/statistics.h"

#include <stdio.h>
#include <string.h>

static const char *joined(const char *first, const char *rest, us_pool *pool, us_error *error) {
    size_t size = strlen(first) + strlen(rest) + 2;
    char *text = US_NEW(pool, char, size, error);
    if (text)
        snprintf(text, size, "%s/%s", first, rest);
    return text;
}

const char **us_run_labels(const us_run *runs, int count, us_pool *pool, us_error *error) {
    const char **labels = US_NEW(pool, const char *, count, error);
    int *numbers = US_NEW(pool, int, count, error), distinct = 0;
    if (!labels || !numbers)
        return NULL;
    for (int parts = 1; parts <= 3 && distinct < count; parts++) {
        for (int i = 0; i < count; i++)
            if (!(labels[i] = parts == 1 ? runs[i].name
                                         : joined(parts == 2 ? runs[i].player : runs[i].level,
                                                  labels[i], pool, error)))
                return NULL;
        if (!us_number_names(labels, count, numbers, &distinct, error))
            return NULL;
    }
    return labels;
}

const char **us_player_labels(const us_run *runs, int count, us_pool *pool, us_error *error) {
    const char **labels = US_NEW(pool, const char *, count, error);
    int *numbers = US_NEW(pool, int, count, error), *runs_of = US_NEW(pool, int, count, error),
        distinct;
    for (int i = 0; labels && i < count; i++)
        labels[i] = runs[i].player;
    if (!labels || !numbers || !runs_of ||
        !us_number_names(labels, count, numbers, &distinct, error))
        return NULL;
    for (int i = 0; i < count; i++)
        runs_of[numbers[i]]++;
    for (int i = 0; i < count; i++)
        if (runs_of[numbers[i]] > 1 &&
            !(labels[i] = joined(runs[i].player, runs[i].name, pool, error)))
            return NULL;
    return labels;
}
