#include "lab/rating/matches/mirrors.h"

#include <stdlib.h>
#include <string.h>

typedef struct pairing {
    const us_matches *matches;
    bool by_id;
    bool *listed;    /* By player: whether some row has them as its first side. */
    bool *second;    /* By row: whether it mirrors an earlier one. */
    size_t pairs;    /* Of rows. */
    size_t lone;     /* Rows without a mirror, though their second side has rows of its own. */
    int lone_line;   /* One of those. */
    json_t *waiting; /* From a key to how many rows with it have no mirror yet. */
    us_text key;
} pairing;

/* The match as `side` would list it. */
static const char *key_of(pairing *p, const us_contest *match, int side) {
    const us_contestant *first = p->matches->entrants + match->first, *end = first + match->count;
    double own = side ? end[-1].rank : first->rank, other = side ? first->rank : end[-1].rank;
    us_text_clear(&p->key);
    for (int turn = 0; turn < 2; turn++)
        for (const us_contestant *e = first; e < end; e++)
            if (e->side == (side ^ turn))
                us_text_print(&p->key, "%d%c", e->player, turn ? '-' : '+');
    us_text_print(&p->key, " %g %s\n%s\n%s", own == other ? 0 : own - other, match->date,
                  match->occasion, p->by_id ? match->id : "");
    return us_text_string(&p->key);
}

/* Adds to the rows that wait under a key, unless they would be fewer than none. */
static bool add_waiting(pairing *p, const char *key, int more) {
    json_int_t count = json_integer_value(json_object_get(p->waiting, key)) + more;
    if (count >= 0)
        p->key.failed |= json_object_set_new_nocheck(p->waiting, key, json_integer(count)) != 0;
    return count >= 0;
}

static bool pair_up(pairing *p, bool by_id, us_error *error) {
    const us_matches *m = p->matches;
    p->by_id = by_id;
    p->pairs = p->lone = 0;
    json_object_clear(p->waiting);
    for (size_t i = 0; i < m->count; i++) {
        p->second[i] = add_waiting(p, key_of(p, &m->of[i], 1), -1);
        p->pairs += p->second[i];
        if (!p->second[i])
            add_waiting(p, key_of(p, &m->of[i], 0), 1);
        if (!us_text_check(&p->key, error))
            return false;
    }
    for (size_t i = m->count; i-- > 0;) {
        const us_contest *match = &m->of[i];
        if (!p->second[i] && p->listed[m->entrants[match->first + match->count - 1].player] &&
            add_waiting(p, key_of(p, match, 0), -1)) {
            p->lone++;
            p->lone_line = match->line;
        }
    }
    return us_text_check(&p->key, error);
}

/* Rows that each have an id of their own are so many matches. */
static bool ids_differ(pairing *p) {
    json_object_clear(p->waiting);
    for (const us_contest *m = p->matches->of; m && m < p->matches->of + p->matches->count; m++)
        if (!*m->id || add_waiting(p, m->id, -1) || !add_waiting(p, m->id, 1))
            return false;
    return true;
}

static bool refuse(const pairing *p, const us_match_columns *columns, us_error *error) {
    int a = columns->of[US_ROLE_A] + 1, b = columns->of[US_ROLE_B] + 1;
    if (p->lone > 0)
        return US_FAIL(
            error,
            "%s:%d: most matches are listed from both sides, but no row agrees with this one; add "
            "or correct its other side or, if every row is a match of its own, give " US_PARAM
            "columns a=%d,b=%d",
            p->matches->path, p->lone_line, a, b);
    return US_FAIL(
        error,
        "%s: every match seems to be listed from both sides; count each once with " US_PARAM
        "columns player=%d,b=%d, or count every row with " US_PARAM "columns a=%d,b=%d",
        p->matches->path, a, b, a, b);
}

/* Leaves `pairs` at 0 unless the mirrors are to go. */
static bool judge(pairing *p, const us_match_columns *columns, us_error *error) {
    size_t count = p->matches->count;
    bool has_ids = columns->of[US_ROLE_MATCH] >= 0;
    if (ids_differ(p))
        return true;
    if (has_ids && !pair_up(p, true, error))
        return false;
    if (2 * p->pairs == count)
        return true;
    if (columns->one_sided) {
        /* Each player may number their own games, so ids that disagree prove nothing. */
        if (!pair_up(p, false, error))
            return false;
        if (p->lone > 2 * p->pairs)
            p->pairs = 0;
        return p->pairs == 0 || p->lone == 0 || refuse(p, columns, error);
    }
    /* Return matches mirror each other by chance, but hardly all those of a table. */
    enum { FEWEST_ROWS = 4 };
    bool open = !has_ids && !columns->take_turns && !columns->named[US_ROLE_A];
    if (open && count >= FEWEST_ROWS && !pair_up(p, false, error))
        return false;
    bool all = 2 * p->pairs == count;
    p->pairs = 0;
    return !all || refuse(p, columns, error);
}

bool us_matches_drop_mirrors(us_matches *m, const us_match_columns *columns, const us_work *work,
                             us_error *error) {
    if (columns->shape == US_BY_PLAYER || columns->shape == US_BY_WINNER)
        return true;
    pairing p = {.matches = m,
                 .listed = US_NEW(&m->pool, bool, m->name_count, error),
                 .second = US_NEW(&m->pool, bool, m->count, error),
                 .waiting = json_object()};
    for (size_t i = 0; p.listed && i < m->entrant_count; i++)
        p.listed[m->entrants[i].player] |= m->entrants[i].side == 0;
    bool ok = p.listed && p.second && judge(&p, columns, error);
    if (ok && p.pairs > 0) {
        size_t kept = 0;
        for (size_t i = 0; i < m->count; i++)
            if (!p.second[i])
                m->of[kept++] = m->of[i];
        m->count = kept;
        us_warn(work, "%s: matches that are listed from both sides count once (%zu in all)",
                m->path, p.pairs);
    }
    json_decref(p.waiting);
    us_text_free(&p.key);
    return ok;
}
