#include "lab/learn/cast.h"

void us_cast_deal(const us_cast *cast, int runs, int *part_of_run) {
    int dealt[US_MOST_STYLES] = {0};
    for (int run = 0; run < runs; run++) {
        /* To the part that is furthest behind its share. */
        int next = 0;
        for (int i = 1; i < cast->count; i++)
            if (cast->parts[i].share * (run + 1) - dealt[i] >
                cast->parts[next].share * (run + 1) - dealt[next])
                next = i;
        dealt[next]++;
        part_of_run[run] = next;
    }
}
