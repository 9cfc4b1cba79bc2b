#include "lab/rating/matches/partners.h"

#include <ctype.h>
#include <string.h>

static const us_match_role sides[] = {US_ROLE_WINNER, US_ROLE_LOSER, US_ROLE_A, US_ROLE_B};
static const char *const partner_words = "partner teammate mate";

/* Whether what follows a side's own heading makes it that of one of its players. */
static bool marks_member(us_span stem, const char *tail) {
    bool numbered = isdigit((unsigned char)stem.bytes[stem.length - 1]);
    if (!tail[1])
        return strchr(numbered ? "abcde" : "123456789", *tail) != NULL ||
               (stem.length > 3 && !numbered && strchr("ab", *tail));
    size_t length = strlen(tail);
    bool counted = isdigit((unsigned char)tail[length - 1]) || strchr("ab", tail[length - 1]);
    us_plain word = us_plain_of((us_span){tail, length - counted});
    return us_is_among(word.text, partner_words) ||
           (counted && us_is_among(word.text, "player p member name"));
}

/* The side of which a heading names a player; US_MATCH_ROLES if none. */
static us_match_role side_of(us_span heading) {
    us_plain word = us_plain_of(heading);
    for (size_t length = 1; word.text[0] && word.text[length]; length++) {
        us_span stem = {word.text, length};
        const char *tail = word.text + length;
        bool partner = us_is_among(us_plain_of(stem).text, partner_words);
        if (partner && us_is_among(tail, "1 a 2 b"))
            return us_is_among(tail, "1 a") ? US_ROLE_A : US_ROLE_B;
        for (int i = 0; i < US_COUNT(sides); i++)
            if (partner
                    ? us_heads_role(tail, sides[i])
                    : us_heads_role(us_plain_of(stem).text, sides[i]) && marks_member(stem, tail))
                return sides[i];
    }
    return US_MATCH_ROLES;
}

/* A bare "partner" goes with the player whose column comes last before it. */
static us_match_role side_before(const us_match_columns *c, int column) {
    us_match_role found = c->of[US_ROLE_PLAYER] >= 0 && c->of[US_ROLE_PLAYER] < column
                              ? US_ROLE_PLAYER
                              : US_MATCH_ROLES;
    for (int i = 0; i < US_COUNT(sides); i++)
        if (c->of[sides[i]] >= 0 && c->of[sides[i]] < column &&
            (found == US_MATCH_ROLES || c->of[sides[i]] > c->of[found]))
            found = sides[i];
    return found;
}

bool us_match_partners_find(const us_row *header, us_match_columns *c, us_error *error) {
    bool named = c->named[US_ROLE_A] || c->named[US_ROLE_WINNER] || c->named[US_ROLE_PLAYER];
    for (int i = 0; i < header->count; i++) {
        if (us_match_column_is_taken(c, i))
            continue;
        us_plain word = us_plain_of(header->cells[i]);
        us_match_role side =
            us_is_among(word.text, partner_words) ? side_before(c, i) : side_of(header->cells[i]);
        /* With a row a player, the team's column already says who goes together. */
        if (side == US_ROLE_PLAYER && c->of[US_ROLE_TEAM] >= 0 && c->of[US_ROLE_B] < 0)
            continue;
        if (side < US_MATCH_ROLES && !c->named[side] && !us_match_columns_add(c, side, i, error))
            return false;
        const char *partner = strstr(word.text, "partner");
        if (side == US_MATCH_ROLES && !named && partner && strlen(partner) <= strlen("partner1"))
            return US_FAIL(error,
                           "it is not clear whose partner \"%.*s\" is; name each side's columns, "
                           "as in " US_PARAM "columns a=1+2,b=3+4",
                           US_QUOTED(header->cells[i]));
    }
    return true;
}

static bool has_partner(const us_match_columns *c, us_match_role side) {
    for (int i = 0; i < c->partner_count; i++)
        if (c->partners[i].beside == c->of[side])
            return true;
    return false;
}

bool us_match_partners_check(const us_row *header, const us_match_columns *c, us_error *error) {
    if (c->shape == US_NO_SHAPE || c->shape == US_BY_PLAYER || c->named[US_ROLE_A] ||
        c->named[US_ROLE_WINNER] || c->named[US_ROLE_PLAYER])
        return true;
    bool lopsided = has_partner(c, US_ROLE_A) != has_partner(c, US_ROLE_B),
         by_winner = c->shape == US_BY_WINNER;
    int alone = c->of[has_partner(c, US_ROLE_A) ? US_ROLE_B : US_ROLE_A];
    const char *a = by_winner ? "winner" : "a", *b = by_winner ? "loser" : "b";
    for (int i = 0; i < header->count; i++) {
        /* One wins "with" a partner, but also with a deck or a character. */
        bool joins = us_is_among(us_plain_of(header->cells[i]).text,
                                 "with and plus ally buddy playedwith winnerwith loserwith");
        bool likely = lopsided && (i == alone + 1 || side_of(header->cells[i]) < US_MATCH_ROLES);
        if ((joins || likely) && !us_match_column_is_taken(c, i))
            return US_FAIL(error,
                           "\"%.*s\" may hold a partner; name each side's columns, as in " US_PARAM
                           "columns %s=1+2,%s=3+4, or give " US_PARAM
                           "columns %s=%d,%s=%d if nobody has one",
                           US_QUOTED(header->cells[i]), a, b, a, c->of[US_ROLE_A] + 1, b,
                           c->of[US_ROLE_B] + 1);
    }
    return true;
}
