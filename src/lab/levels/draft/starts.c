#include "lab/levels/draft/starts.h"

#include <string.h>

/* One that was typed comes first, then one that was chosen, one on the map that was named, one that
 * is sure, one that is shown. */
static int rank(const us_prop *prop) {
    return 16 * prop->exact + 8 * (prop->certainty == US_CHOSEN) + 4 * !prop->elsewhere +
           2 * (prop->certainty <= US_CHOSEN) + !prop->hidden;
}

/* For choices that allow a guess: the first that is shown, and if possible called the player's. */
static int rank_guess(const us_prop *prop) {
    bool own = prop->name && strstr(us_plain_name(prop->name).text, "player");
    return 2 * !prop->hidden + own;
}

/* `rival` is as likely as `best`, or NULL. A level without a start can still be shown. */
static bool ask(us_draft *draft, const us_prop *best, const us_prop *rival, us_error *error) {
    us_error question;
    us_whereabouts first = us_whereabouts_of(draft, best->label, best->box);
    if (rival)
        us_error_set(&question, "the start could be %s or %s; choose with " US_PARAM "start X,Y",
                     first.text, us_whereabouts_of(draft, rival->label, rival->box).text);
    else
        us_error_set(&question,
                     "%s may be the player's start, or another's; give " US_PARAM
                     "start X,Y, or " US_PARAM "object \"%.60s=start\"",
                     first.text, best->label);
    if (draft->leniency == US_STRICT || draft->choices->guesses)
        return us_draft_ask(draft, error, "%s", question.message);
    us_draft_note(draft, true, "%s", question.message);
    return true;
}

bool us_start_choose(us_draft *draft, const us_prop **start, us_error *error) {
    const us_prop *best = NULL, *rival = NULL, *guess = NULL;
    for (size_t i = 0; i < draft->prop_count; i++) {
        const us_prop *prop = &draft->props[i];
        if (prop->role != US_ROLE_START)
            continue;
        guess = !guess || rank_guess(prop) > rank_guess(guess) ? prop : guess;
        if (!best || rank(prop) > rank(best)) {
            best = prop;
            rival = NULL;
        } else if (!rival && rank(prop) == rank(best)) {
            rival = prop;
        }
    }
    *start = best;
    if (rival && rival->exact)
        return US_FAIL(error, "start: there are several; keep one");
    if (!best || (!rival && best->certainty != US_DOUBTFUL))
        return true;
    *start = draft->choices->guesses ? guess : NULL;
    return ask(draft, best, rival, error);
}
