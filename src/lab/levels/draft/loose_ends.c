#include "lab/levels/draft/loose_ends.h"

static us_whereabouts whereabouts(const us_draft *draft, const us_fixture *fixture) {
    const us_mechanism *m = &fixture->mechanism;
    const char *name = m->name ? m->name : "";
    if (!draft->scene)
        return us_whereabouts_of(draft, name,
                                 (us_box){{m->low[0], m->low[1]}, {m->high[0], m->high[1]}});
    us_whereabouts named;
    snprintf(named.text, sizeof named.text, "\"%.100s\"", name);
    return named;
}

void us_tell_of_loose_ends(us_draft *draft, us_fixture *const *fixtures, size_t count) {
    /* A switch of a NAME.level.json has been read whole, so it can hide no way. */
    us_text idle[2] = {{0}}, shut = {0};
    for (size_t i = 0; i < count; i++) {
        const us_fixture *t = fixtures[i];
        if (t->mechanism.kind == US_SWITCH && t->idle && !t->optional)
            us_put_listed(&idle[t->strict], "%s", whereabouts(draft, t).text);
        if (t->missing.length > 0 && *t->missing.bytes != '@')
            us_put_listed(&shut, "%.60s needs \"%.*s\"", whereabouts(draft, t).text,
                          US_QUOTED(t->missing));
        else if (t->missing.length > 0)
            us_put_listed(&shut, "%.60s needs another object", whereabouts(draft, t).text);
    }
    const char *advice =
        "Name a door after its switch, as door_red and switch_red, or give the switch \"opens\"";
    if (idle[false].length > 0)
        us_draft_unknown(draft, "these switches work nothing that was understood: %s. %s",
                         us_text_string(&idle[false]), advice);
    if (idle[true].length > 0)
        us_draft_note(draft, true, "these switches work nothing: %s. %s",
                      us_text_string(&idle[true]), advice);
    if (shut.length > 0)
        us_draft_unknown(
            draft, "these stay shut, as nothing here gives what they need: %s%s",
            us_text_string(&shut),
            draft->scene
                ? ""
                : ". List what the player brings along under \"on\" in the \"conventions\"");
    us_text_free(&idle[false]);
    us_text_free(&idle[true]);
    us_text_free(&shut);
}
