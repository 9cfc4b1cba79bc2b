#include "lab/formats/matches/doubts.h"

#include "runtime/base/random.h"

#include <ctype.h>
#include <string.h>

static void warn_of_spellings(const us_matches *m, const us_work *work) {
    json_t *seen = json_object();
    us_text plain = {0};
    for (size_t i = 0, warned = 0; i < m->name_count && warned < 3; i++) {
        us_text_clear(&plain);
        for (const char *c = m->names[i]; *c; c++)
            us_text_add(&plain, &(char){(char)tolower((unsigned char)*c)}, !strchr(" .", *c));
        const char *other = json_string_value(json_object_get(seen, us_text_string(&plain)));
        warned += other != NULL;
        if (other)
            us_warn(work, "%s: \"%.60s\" and \"%.60s\" are rated as two players", m->path, other,
                    m->names[i]);
        json_object_set_new(seen, us_text_string(&plain), json_string(m->names[i]));
    }
    us_text_free(&plain);
    json_decref(seen);
}

/* One whose parts include a player, or that shares a part with another. */
static void warn_of_teams(const us_matches *m, const us_work *work) {
    json_t *parts = json_copy(m->numbers);
    for (size_t i = 0; i < m->name_count; i++) {
        const char *name = m->names[i], *mark = strpbrk(name, "+&/");
        const us_span halves[] = {
            us_span_trimmed((us_span){name, mark ? (size_t)(mark - name) : 0}),
            us_span_trimmed(us_span_of(mark ? mark + 1 : ""))};
        for (int h = 0; h < 2 && halves[0].length > 0 && halves[1].length > 0; h++) {
            if (json_object_getn(parts, halves[h].bytes, halves[h].length)) {
                us_warn(work, "%s: \"%.60s\" is rated as one player; write a team as \"Ann + Bob\"",
                        m->path, name);
                json_decref(parts);
                return;
            }
            json_object_setn_new(parts, halves[h].bytes, halves[h].length, json_true());
        }
    }
    json_decref(parts);
}

/* If every match is there from both sides, then sums of any code for them cancel. */
static void warn_of_mirrors(const us_matches *m, const us_work *work) {
    uint64_t sum = 0;
    for (const us_contest *match = m->of; match < m->of + m->count; match++) {
        const us_contestant *a = &m->entrants[match->first], *b = a + match->count - 1;
        int lead = (a->rank < b->rank) - (a->rank > b->rank);
        sum += us_seed_for(a->player, b->player * 4 + 1 + lead) -
               us_seed_for(b->player, a->player * 4 + 1 - lead);
    }
    if (sum == 0)
        us_warn(work,
                "%s: every match seems to be listed from both sides, and so counts twice; keep one "
                "row of each",
                m->path);
}

void us_matches_warn(const us_matches *matches, bool one_sided, const us_work *work) {
    warn_of_spellings(matches, work);
    warn_of_teams(matches, work);
    if (one_sided)
        warn_of_mirrors(matches, work);
}
