#include "lab/study/design/free_rules.h"

#include "lab/dataset/load.h"
#include "lab/match/setup.h"

static void note(json_t **games, const char *game) {
    *games = us_json_with(*games ? *games : json_object(), game, json_true());
}

static void note_refusal(us_free_rules *r, const char *game, const us_error *cause) {
    if (!r->refused)
        r->first_cause = *cause;
    note(&r->refused, game);
}

/* Warnings about a level are left to explore, which is offered on it too. */
json_t *us_free_scene(us_free_rules *r, const char *game, const char *level, us_error *error) {
    us_error cause;
    json_t *scene = r->path ? us_scene_load(game, level, r->path, &(us_work){0}, &cause) : NULL;
    if (scene) {
        note(&r->taken, game);
        return scene;
    }
    scene = us_scene_load(game, level, NULL, &(us_work){0}, error);
    if (scene && r->path)
        note_refusal(r, game, &cause);
    return scene;
}

bool us_free_inputs(us_free_rules *r, us_paths levels, us_inputs *inputs, us_error *error) {
    us_error cause;
    if (r->path) {
        if (us_inputs_load(inputs, &(us_input_settings){.rules = r->path}, levels, (us_paths){0},
                           false, r->work, &cause)) {
            note(&r->taken, us_explore()->name);
            return true;
        }
        us_inputs_free(inputs);
    }
    bool ok = us_inputs_load(inputs, &(us_input_settings){0}, levels, (us_paths){0}, false, r->work,
                             error);
    if (ok && r->path)
        note_refusal(r, us_explore()->name, &cause);
    return ok;
}

/* Those of the games that are on offer, with commas between. */
static us_text list_of(const json_t *games, const json_t *offers) {
    us_text list = {0};
    json_t *left = json_copy((json_t *)games);
    for (size_t i = 0; i < json_array_size(offers); i++) {
        const char *game = us_json_get_text(json_array_get(offers, i), "game");
        if (json_object_del(left, game) == 0)
            us_text_print(&list, "%s%s", list.length ? ", " : "", game);
    }
    json_decref(left);
    return list;
}

bool us_free_rules_check(const us_free_rules *r, const json_t *offers, us_error *error) {
    us_text taken = list_of(r->taken, offers), refused = list_of(r->refused, offers);
    bool ok = !r->path || taken.length > 0;
    if (!ok)
        *error = r->first_cause;
    else if (refused.length > 0)
        us_warn(r->work,
                "%s holds in %s. It does not fit these, which keep their usual rules: %s (%s)",
                r->path, us_text_string(&taken), us_text_string(&refused), r->first_cause.message);
    us_text_free(&taken);
    us_text_free(&refused);
    return ok;
}

void us_free_rules_close(us_free_rules *r) {
    json_decref(r->taken);
    json_decref(r->refused);
}
