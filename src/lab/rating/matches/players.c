#include "lab/rating/matches/players.h"

#include "lab/platform/extras.h"
#include "lab/text/spelling.h"
#include "runtime/base/sort.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Takes the next name from a team. After the last, `rest` has no bytes. */
static us_span take_member(us_span *rest, const char *sign) {
    const char *end = sign ? us_find_bytes(rest->bytes, rest->length, sign, strlen(sign)) : NULL;
    us_span name = {rest->bytes, end ? (size_t)(end - rest->bytes) : rest->length};
    *rest = end ? us_span_from(*rest, name.length + strlen(sign)) : (us_span){NULL, 0};
    return us_span_trimmed(name);
}

bool us_matches_add_side(us_matches *m, us_span names, const char *sign, us_contestant entrant,
                         us_error *error) {
    while (names.bytes) {
        if ((entrant.player = us_matches_player(m, take_member(&names, sign), error)) < 0 ||
            !us_grow(&m->entrants, &m->entrant_capacity, m->entrant_count + 1, sizeof entrant,
                     error))
            return false;
        m->entrants[m->entrant_count++] = entrant;
    }
    return true;
}

/* Enters everyone again: player i as `names[i]`, which is taken apart at any `sign`. */
static bool enter_again(us_matches *m, const char *const *names, const char *sign, size_t earlier,
                        us_error *error) {
    us_matches old = *m;
    m->entrants = NULL;
    m->names = NULL;
    m->entrant_count = m->entrant_capacity = m->name_count = m->name_capacity = 0;
    json_object_clear(m->numbers);
    bool ok = true;
    for (size_t i = 0; ok && i < earlier; i++)
        ok = us_matches_player(m, us_span_of(old.names[i]), error) >= 0;
    for (const us_contestant *e = old.entrants; ok && e && e < old.entrants + old.entrant_count;
         e++)
        ok = us_matches_add_side(m, us_span_of(names[e->player]), sign, *e, error) ||
             US_FAIL_AT(error, "%s:%d", m->path, m->of[e->match].line);
    free(old.entrants);
    free(old.names);
    return ok;
}

/* What the names with one sign in them suggest. */
typedef struct sign_counts {
    size_t names;
    size_t mixed; /* Those with a part that is a player, or stands in another place elsewhere. */
    const char *first, *of_players; /* The second has only parts that are players. */
    const char *with_player;
} sign_counts;

static sign_counts weigh(const us_matches *m, const char *sign) {
    sign_counts found = {0};
    json_t *places = json_object(); /* From a part to a bit for first and a bit for later. */
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < m->name_count; i++) {
            if (!strstr(m->names[i], sign))
                continue;
            bool whole = true, moves = false, some = false, all = true;
            us_span rest = us_span_of(m->names[i]);
            for (int bit = 1; rest.bytes; bit = 2) {
                us_span part = take_member(&rest, sign);
                json_int_t seen =
                    json_integer_value(json_object_getn(places, part.bytes, part.length)) | bit;
                json_object_setn_new(places, part.bytes, part.length, json_integer(seen));
                bool player = json_object_getn(m->numbers, part.bytes, part.length) != NULL;
                whole &= part.length > 0;
                moves |= seen == 3;
                some |= player;
                all &= player;
            }
            if (pass == 0 || !whole)
                continue;
            found.first = found.names++ ? found.first : m->names[i];
            found.mixed += moves || some;
            found.with_player = some ? m->names[i] : found.with_player;
            found.of_players = all ? m->names[i] : found.of_players;
        }
    json_decref(places);
    return found;
}

/*
 * "Carlsen, Magnus" and "Trinidad and Tobago" are not teams. A sign parts teams if most names have
 * it and their parts change places, as given and family names do not.
 */
static bool part_teams(us_matches *m, const us_match_columns *columns, size_t earlier,
                       us_error *error) {
    static const struct {
        const char *sign;
        bool in_names; /* It is usual within one name. */
    } signs[] = {{"+", false}, {"&", false}, {";", false},
                 {"/", false}, {",", true},  {" and ", true}};
    for (int i = 0; i < US_COUNT(signs); i++) {
        sign_counts found = weigh(m, signs[i].sign);
        bool most = 2 * found.names > m->name_count - earlier;
        if (most && 2 * found.mixed > found.names) {
            if (!enter_again(m, m->names, signs[i].sign, earlier, error))
                return false;
            continue;
        }
        const char *doubt = most && (columns->of_teams || !signs[i].in_names) ? found.first
                            : signs[i].in_names                               ? found.of_players
                                                                              : found.with_player;
        if (doubt)
            return US_FAIL(error,
                           "%s: \"%.60s\" may be one name or a team; write a team as \"Ann + "
                           "Bob\", or keep such names whole with " US_PARAM "columns team=none",
                           m->path, doubt);
    }
    return true;
}

/* A name without case and points and, if `tight`, without spaces. "v1.1" is not "v11". */
static const char *key_of(const char *name, bool tight, us_text *key) {
    us_text folded = {0};
    us_span all = us_name_folded(us_span_of(name), &folded);
    us_text_clear(key);
    for (size_t i = 0; i < all.length; i++) {
        const char *c = all.bytes + i;
        bool parts_digits = i > 0 && isdigit((unsigned char)c[-1]) && isdigit((unsigned char)c[1]);
        us_text_add(key, c, parts_digits || !(*c == '.' || (tight && *c == ' ')));
    }
    key->failed |= folded.failed;
    us_text_free(&folded);
    return us_text_string(key);
}

static int by_match(const void *first, const void *second) {
    return ((const us_contestant *)first)->match - ((const us_contestant *)second)->match;
}

/* Gives each player the first who is spelled alike. Those who meet in a match are not alike. */
static int *find_alike(us_matches *m, bool tight, size_t earlier, us_error *error) {
    int *alike = US_NEW(&m->pool, int, m->name_count, error);
    us_contestant *last = US_NEW(&m->pool, us_contestant, m->name_count, error);
    bool *apart = US_NEW(&m->pool, bool, m->name_count, error), ok = alike && last && apart;
    json_t *firsts = json_object();
    us_text room = {0};
    for (size_t i = 0; ok && i < m->name_count; i++) {
        const char *key = key_of(m->names[i], tight, &room);
        const json_t *first = json_object_get(firsts, key);
        alike[i] = first ? (int)json_integer_value(first) : (int)i;
        apart[alike[i]] |= first && i < earlier;
        last[i].match = -1;
        room.failed |= !first && json_object_set_new(firsts, key, json_integer(alike[i])) != 0;
        ok = us_text_check(&room, error);
    }
    for (const us_contestant *e = m->entrants; ok && e && e < m->entrants + m->entrant_count; e++) {
        int first = alike[e->player];
        apart[first] |= last[first].match == e->match && last[first].player != e->player;
        last[first] = *e;
    }
    for (size_t i = 0; ok && i < m->name_count; i++)
        alike[i] = apart[alike[i]] ? (int)i : alike[i];
    json_decref(firsts);
    us_text_free(&room);
    return ok ? alike : NULL;
}

/* The first player who is like an earlier one; -1 if there is none. */
static int first_variant(const us_matches *m, const int *alike) {
    for (int i = 0; i < (int)m->name_count; i++)
        if (alike[i] != i)
            return i;
    return -1;
}

static bool join_spellings(us_matches *m, size_t earlier, const us_work *work, us_error *error) {
    const int *alike = find_alike(m, false, earlier, error);
    int variant = alike ? first_variant(m, alike) : -1;
    if (variant < 0)
        return alike != NULL;
    const char **names = US_NEW(&m->pool, const char *, m->name_count, error);
    for (size_t i = 0; names && i < m->name_count; i++)
        names[i] = m->names[alike[i]];
    if (names)
        us_warn(work,
                "%s: names that differ only in case or points, such as \"%.60s\" and \"%.60s\", "
                "are one player",
                m->path, names[variant], m->names[variant]);
    return names && enter_again(m, names, NULL, earlier, error);
}

/* "Jo Ann" and "Joann" may be two people, and "Red Foxes" and "RedFoxes" one team. */
static bool check_spacing(us_matches *m, size_t earlier, us_error *error) {
    const int *alike = find_alike(m, true, earlier, error);
    int variant = alike ? first_variant(m, alike) : -1;
    if (variant < 0)
        return alike != NULL;
    return US_FAIL(error,
                   "%s: \"%.60s\" and \"%.60s\" may be one player or two; spell them alike, or "
                   "make them differ by more than spaces",
                   m->path, m->names[alike[variant]], m->names[variant]);
}

bool us_matches_settle_players(us_matches *m, const us_match_columns *columns, size_t earlier,
                               const us_work *work, us_error *error) {
    bool whole = columns->named[US_ROLE_TEAM] && columns->of[US_ROLE_TEAM] < 0;
    if (columns->shape == US_BY_PLAYER)
        us_stable_sort(m->entrants, m->entrant_count, sizeof *m->entrants, by_match);
    return (whole || part_teams(m, columns, earlier, error)) &&
           join_spellings(m, earlier, work, error) && check_spacing(m, earlier, error);
}
