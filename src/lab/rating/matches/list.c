#include "lab/rating/matches/list.h"

#include "lab/text/spelling.h"
#include "runtime/base/sort.h"
#include "understudy/rating.h"

#include <stdlib.h>

int us_matches_player(us_matches *m, us_span name, us_error *error) {
    name = us_name_tidied(name, &m->room);
    if (!us_text_check(&m->room, error))
        return -1;
    if (name.length == 0) {
        us_error_set(error, "a player's name is missing; complete the row, or remove it");
        return -1;
    }
    m->numbers = m->numbers ? m->numbers : json_object();
    const json_t *known = json_object_getn(m->numbers, name.bytes, name.length);
    if (known)
        return (int)json_integer_value(known);
    if (!us_grow(&m->names, &m->name_capacity, m->name_count + 1, sizeof *m->names, error) ||
        !(m->names[m->name_count] = us_pool_string(&m->pool, name.bytes, name.length, error)))
        return -1;
    if (json_object_setn_new(m->numbers, name.bytes, name.length,
                             json_integer((json_int_t)m->name_count)) == 0)
        return (int)m->name_count++;
    us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
    return -1;
}

static int by_side(const void *first, const void *second) {
    const us_contestant *a = first, *b = second;
    return a->match != b->match ? a->match - b->match
           : a->side != b->side ? a->side - b->side
                                : a->player - b->player;
}

/* `seen` has the last match that each player was in, from 1. */
static bool check_match(const us_matches *m, const us_contest *match, int *seen, us_error *error) {
    const us_contestant *first = m->entrants + match->first;
    int sides = 0;
    for (const us_contestant *e = first; e < first + match->count; e++) {
        if (seen[e->player] == e->match + 1)
            return US_FAIL(error,
                           "\"%.60s\" is in this match twice; correct the name, or give each match "
                           "an id of its own",
                           m->names[e->player]);
        seen[e->player] = e->match + 1;
        bool mate = e > first && e->side == e[-1].side;
        sides += !mate;
        if (mate && e->rank != e[-1].rank)
            return US_FAIL(error,
                           "\"%.60s\" has another result than the rest of their team; give the "
                           "team's on each row, or rate each alone with " US_PARAM
                           "columns team=none",
                           m->names[e->player]);
    }
    return (sides >= 2 && sides <= US_MOST_SIDES) ||
           US_FAIL(error, "a match needs 2 to %d sides, and this one has %d", US_MOST_SIDES, sides);
}

bool us_matches_gather(us_matches *m, us_error *error) {
    int *seen = US_NEW(&m->pool, int, m->name_count, error);
    us_stable_sort(m->entrants, m->entrant_count, sizeof *m->entrants, by_side);
    for (size_t i = m->entrant_count; i-- > 0;) {
        m->of[m->entrants[i].match].first = i;
        m->of[m->entrants[i].match].count++;
    }
    for (const us_contest *match = m->of; seen && match < m->of + m->count; match++)
        if (!check_match(m, match, seen, error))
            return US_FAIL_AT(error, "%s:%d", m->path, match->line);
    return seen != NULL;
}

void us_matches_free(us_matches *m) {
    free(m->of);
    free(m->entrants);
    free(m->names);
    json_decref(m->numbers);
    us_text_free(&m->room);
    us_pool_free(&m->pool);
}
