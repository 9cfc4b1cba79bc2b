#include "runtime/playtest/lineup.h"

void us_lineup_deal(const us_lineup *lineup, int runs, int *part_of_run) {
    int dealt[US_MOST_PERSONAS] = {0};
    for (int run = 0; run < runs; run++) {
        /* To the part that is furthest behind its share. */
        int next = 0;
        for (int i = 1; i < lineup->count; i++)
            if (lineup->parts[i].share * (run + 1) - dealt[i] >
                lineup->parts[next].share * (run + 1) - dealt[next])
                next = i;
        dealt[next]++;
        part_of_run[run] = next;
    }
}
