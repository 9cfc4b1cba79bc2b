#include "lab/studio/server/routes.h"

#include "lab/levels/edits/passages.h"
#include "lab/playtest/report/report.h"
#include "lab/playtest/steps.h"
#include "lab/studio/page/run.h"
#include "lab/studio/page/state.h"
#include "lab/studio/page/view.h"
#include "lab/studio/session/changes.h"

#include <string.h>

static int whole(const json_t *asked, const char *key) {
    return (int)US_CLAMP(us_json_get_number(asked, key, -2), -2, 1e9);
}

static us_vec3 place_in(const json_t *asked, const char *key) {
    float at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (float)US_CLAMP(
            json_number_value(json_array_get(json_object_get(asked, key), axis)), -1e6, 1e6);
    return (us_vec3){at[0], at[1], at[2]};
}

static json_t *state_if(bool ok, const us_studio *studio) {
    return ok ? us_studio_state_json(studio) : NULL;
}

static json_t *give_state(us_studio *studio, json_t *asked, us_error *error) {
    (void)error;
    return whole(asked, "after") == studio->revision ? json_object() : us_studio_state_json(studio);
}

static json_t *give_view(us_studio *studio, json_t *asked, us_error *error) {
    (void)asked, (void)error;
    return us_studio_view_json(studio);
}

static json_t *give_play(us_studio *studio, json_t *asked, us_error *error) {
    (void)asked;
    return us_studio_play_json(studio, error);
}

static json_t *give_run(us_studio *studio, json_t *asked, us_error *error) {
    return us_run_states_json(us_studio_batch(studio)->levels->test, whole(asked, "run"), error);
}

static json_t *give_report(us_studio *studio, json_t *asked, us_error *error) {
    (void)asked;
    us_batch *batch = &studio->shown->batch;
    us_text report = {0};
    bool ok = (us_batch_is_played(batch) || US_FAIL(error, "the bots are still playing")) &&
              us_batch_keep_examples(batch, error) && us_batch_answer(batch, error);
    if (ok)
        us_batch_put_report(&report, batch);
    json_t *json = ok && !report.failed ? json_pack("{ss}", "html", us_text_string(&report)) : NULL;
    us_text_free(&report);
    return json;
}

typedef bool changer(const us_studio *studio, json_t *choices, json_t *asked, us_error *error);

/* A level that cannot be read may take several changes to mend, so each of those is kept. */
static json_t *change_choices(us_studio *studio, changer *change, json_t *asked, us_error *error) {
    const us_studio_version *latest = us_studio_latest(studio);
    json_t *choices = json_deep_copy(latest->choices);
    bool ok = (choices || US_FAIL(error, "%s", latest->frozen.message)) &&
              change(studio, choices, asked, error) &&
              us_studio_choose(studio, choices, !latest->file, error);
    json_decref(choices);
    return state_if(ok, studio);
}

static bool set_choice(const us_studio *studio, json_t *choices, json_t *asked, us_error *error) {
    (void)studio;
    const json_t *list = json_object_get(asked, "choices");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        const json_t *one = json_array_get(list, i);
        ok = us_set_choice(choices, us_json_get_text(one, "key"), us_json_get_text(one, "name"),
                           json_object_get(one, "value"), error);
    }
    return ok;
}

static bool add_place(const us_studio *studio, json_t *choices, json_t *asked, us_error *error) {
    if (studio->unfit)
        return US_FAIL(error,
                       "this is not the level as it is now; show the files as they are first");
    if (studio->what_if.variant)
        return US_FAIL(error, "this is the level with edits that are only tried; drop them first");
    return us_add_place(choices,
                        &(us_pointed_place){us_studio_level(studio), us_studio_rules(studio),
                                            us_json_get_text(asked, "kind"),
                                            us_json_get_text(asked, "name"), place_in(asked, "at"),
                                            place_in(asked, "to")},
                        error);
}

static bool remove_place(const us_studio *studio, json_t *choices, json_t *asked, us_error *error) {
    (void)studio;
    return us_remove_place(choices, whole(asked, "place"), error);
}

static json_t *take_choices(us_studio *studio, json_t *asked, us_error *error) {
    return change_choices(studio, set_choice, asked, error);
}

static json_t *take_place(us_studio *studio, json_t *asked, us_error *error) {
    return change_choices(studio, add_place, asked, error);
}

static json_t *take_removal(us_studio *studio, json_t *asked, us_error *error) {
    return change_choices(studio, remove_place, asked, error);
}

static json_t *undo(us_studio *studio, json_t *asked, us_error *error) {
    (void)asked;
    return state_if(us_studio_undo(studio, error), studio);
}

static json_t *reload(us_studio *studio, json_t *asked, us_error *error) {
    const char *part = us_json_get_text(asked, "level");
    bool offered =
        !*part ||
        json_object_get(json_object_get(us_studio_latest(studio)->offers, "levels"), part) ||
        strcmp(part, studio->shown->part.value) == 0;
    return state_if((offered || US_FAIL(error, "the file has no such level")) &&
                        us_studio_reload(studio, part, error),
                    studio);
}

static bool find_edit(const us_studio *studio, json_t *asked, us_level_edit *edit,
                      us_error *error) {
    const us_level *level = us_studio_level(studio);
    const us_explore_rules *rules = us_studio_rules(studio);
    const us_suggestion *suggestion = &us_studio_batch(studio)->levels->suggestion;
    us_vec3 at = place_in(asked, "at");
    if (us_json_says(asked, "kind", "suggested")) {
        *edit = suggestion->idea.edit;
        return suggestion->helps || US_FAIL(error, "no edit is suggested");
    }
    if (us_json_says(asked, "kind", "open"))
        return us_opening_near(level, rules, at, edit, error);
    *edit = (us_level_edit){.kind = US_MOVE_THING, .thing = whole(asked, "thing")};
    if (!us_pointed_floor(level, at, &edit->floor, error))
        return false;
    if (us_json_says(asked, "kind", "shut"))
        return us_closing_at(level, rules, edit->floor, edit, error);
    return (edit->thing >= US_THE_START && edit->thing < level->target_count) ||
           US_FAIL(error, "there is no such thing to move");
}

static json_t *try_edit(us_studio *studio, json_t *asked, us_error *error) {
    const us_level *level = us_studio_level(studio);
    us_level_edit edit;
    if (!find_edit(studio, asked, &edit, error))
        return NULL;
    us_vec3 at = us_grid_place(&level->grid, edit.floor), half = {1, 1, 0};
    us_cell_box box = edit.kind == US_MOVE_THING
                          ? (us_cell_box){us_subtract3(at, half), us_add3(at, half)}
                          : us_passage_box(level, &edit);
    json_t *description =
        json_pack("{ss so}", "words",
                  us_capitalised(us_level_edit_words(level, us_studio_rules(studio), &edit)).text,
                  "box", us_lasting_box_json(level, box));
    return state_if(us_studio_try(studio, &edit, description, error), studio);
}

static json_t *drop_edits(us_studio *studio, json_t *asked, us_error *error) {
    (void)asked, (void)error;
    us_studio_drop_edits(studio);
    return us_studio_state_json(studio);
}

/* What a request rests on. It names the one that its page has, as that may be out of date. */
typedef enum need { NOTHING, CHOICES, LEVEL, PLAYTEST } need;

static const struct {
    const char *name;
    need needs;
    json_t *(*answer)(us_studio *studio, json_t *asked, us_error *error);
} routes[] = {
    {"state", NOTHING, give_state},    {"view", LEVEL, give_view},
    {"play", PLAYTEST, give_play},     {"run", PLAYTEST, give_run},
    {"report", PLAYTEST, give_report}, {"choose", NOTHING, take_choices},
    {"place", LEVEL, take_place},      {"remove", CHOICES, take_removal},
    {"undo", NOTHING, undo},           {"reload", NOTHING, reload},
    {"try", PLAYTEST, try_edit},       {"drop", NOTHING, drop_edits},
};

static bool check_need(const us_studio *studio, need needs, json_t *asked, us_error *error) {
    if (needs == CHOICES
            ? whole(asked, "reading") != studio->reading
            : needs >= LEVEL && (whole(asked, "view") != studio->view || !us_studio_level(studio)))
        return US_FAIL(error, "the level has just changed; try again");
    return needs < PLAYTEST || us_studio_batch(studio) ||
           US_FAIL(error, "the level cannot be played yet");
}

json_t *us_studio_answer(us_studio *studio, const char *name, json_t *asked, us_error *error) {
    for (int i = 0; i < US_COUNT(routes); i++) {
        if (strcmp(routes[i].name, name) != 0)
            continue;
        us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
        return check_need(studio, routes[i].needs, asked, error)
                   ? routes[i].answer(studio, asked, error)
                   : NULL;
    }
    us_error_set_as(error, US_ERROR_UNSUPPORTED, "there is nothing here");
    return NULL;
}
