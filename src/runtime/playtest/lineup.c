#include "runtime/playtest/lineup.h"

us_lineup us_lineup_of(const us_cast *cast) {
    us_lineup lineup = {.fitted = &cast->fitted};
    for (const us_role *role = cast->roles; role < cast->roles + cast->count; role++)
        lineup.parts[lineup.count++] = (us_part){
            role->name, {.kind = &us_persona_player, .settings = &role->persona}, role->share};
    return lineup;
}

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
