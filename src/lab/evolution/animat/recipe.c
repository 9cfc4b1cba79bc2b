#include "lab/evolution/animat/recipe.h"

#include "lab/text/files/built_in.h"
#include "lab/text/settings.h"

#include <stdio.h>

enum { LARGEST_FILE = 1 << 18 };

static const us_field recipe_list[] = {
    US_CHOICE(us_recipe, behaviour, us_behaviour_names, "The one that it replaces"),
    US_SETTING(WHOLE, us_recipe, hidden, "", 1, US_MOST_HIDDEN, 5, "The perceptron's hidden units"),
    US_SETTING(WHOLE, us_recipe, evaluations, "", 50, 1000000, 3000, "Candidates that are tried"),
};

static const char *const cue_meanings[US_CUES] = {
    [US_CUE_TURN] = "Its last turn, from -1 to 1; for a parasite, towards the whisker's side",
    [US_CUE_SPEED] = "Its speed, as a share of the most",
    [US_CUE_BUMPS] = "From 0 to 1, rising while it collides",
    [US_CUE_LENGTH] = "Parasites: the whisker's length, as a share of its range",
    [US_CUE_ANGLE] = "Parasites: the whisker's angle from straight ahead, in right angles",
    [US_CUE_BEARING] = "Parasites: from 0, if the whisker points at the place, to 1",
    [US_CUE_SIDE] = "Parasites: towards 1 if the place is on the whisker's side, else -1",
    [US_CUE_OFFSET] = "Parasites: from 0, if the place is straight ahead, to 1",
    [US_CUE_DISTANCE] = "Parasites: to the place, as a share of 3 paces, up to 1",
    [US_CUE_PREVIOUS] = "Parasites: the change that it last made to the whisker"};

void us_recipe_put_reference(us_text *out) {
    us_text_put(out, "A recipe is a JSON object. \"script\" names a Lua file beside it, "
                     "\"parameters\" holds numbers\nfor that script, and \"genetic\" holds "
                     "settings. It also has:\n\n");
    us_settings_put_reference(out, &(us_fields)US_FIELDS(us_recipe, recipe_list));
    us_text_put(out,
                "\nThe script's inputs() returns a list. A host's whisker is {angle = DEGREES, "
                "range = PACES},\nwhere a pace is four body radii. The other cues are:\n\n"
                "| Cue      | Meaning |\n| ---      | --- |\n");
    for (int cue = US_CUE_TURN; cue < US_CUES; cue++)
        us_text_print(out, "| %-8s | %s |\n", us_cue_names[cue], cue_meanings[cue]);
    us_text_put(out, "\nIts fitness(step) returns a number for each step, and the highest mean "
                     "wins. A step has:\n\n| Member   | Meaning |\n| ---      | --- |\n");
    for (int i = 0; i < us_drill_step_fields.count; i++) {
        const us_field *f = &us_drill_step_fields.fields[i];
        us_text_print(out, "| %-8s | %s%s%s |\n", f->name, f->help, *f->unit ? " " : "", f->unit);
    }
}

bool us_is_recipe_path(const char *path) {
    return us_has_extension(path, ".json");
}

static bool read_parameters(us_recipe *r, us_error *error) {
    json_t *parameters = json_object_get(r->json, "parameters"), *value;
    const char *key;
    if (parameters && !json_is_object(parameters))
        return US_FAIL(error, "\"parameters\" must be an object of numbers");
    json_object_foreach(parameters, key, value) {
        if (!json_is_number(value))
            return US_FAIL(error, "the parameter \"%.60s\" must be a number", key);
    }
    r->script.parameters = parameters;
    return true;
}

static bool read_settings(us_recipe *r, us_error *error) {
    if (!us_json_check_keys(r->json, "behaviour script hidden evaluations genetic parameters",
                            error))
        return false;
    if (!json_object_get(r->json, "behaviour") || !*us_json_get_text(r->json, "script"))
        return US_FAIL(error, "it must name a \"behaviour\" and a \"script\"; see \"understudy "
                              "help behaviours\"");
    for (int i = 0; i < US_COUNT(recipe_list); i++) {
        json_t *value = json_object_get(r->json, recipe_list[i].name);
        if (!(value ? us_settings_set(&recipe_list[i], value, r, error)
                    : us_field_set(&recipe_list[i], r, recipe_list[i].initial, error)))
            return false;
    }
    json_t *genetic = json_object_get(r->json, "genetic");
    us_fields_defaults(&us_genetic_fields, &r->genetic);
    r->genetic.scheme = US_ON_A_TORUS;
    return read_parameters(r, error) &&
           (!genetic || us_settings_from_json(NULL, genetic, &us_genetic_fields, "genetic setting",
                                              &r->genetic, error));
}

static bool read_recipe(us_recipe *r, const us_input *input, bool built_in, us_error *error) {
    if (!(r->json = us_json_parse(input, error)))
        return false;
    if (!read_settings(r, error))
        return US_FAIL_AT(error, "%s", input->path);
    r->script.path =
        us_path_beside(input->path, us_json_get_text(r->json, "script"), &r->pool, error);
    if (!r->script.path ||
        (!built_in && !us_input_open(&r->script_file, r->script.path, LARGEST_FILE, error)))
        return false;
    r->script.text = built_in ? us_built_in(r->script.path) : r->script_file.text;
    r->net.hidden = r->hidden;
    us_script *script = us_script_open(&r->script, error);
    bool ok = script && us_script_inputs(script, &r->net, r->behaviour, error);
    us_script_close(script);
    return ok;
}

bool us_recipe_read(us_recipe *r, const char *path, us_error *error) {
    us_input input;
    *r = (us_recipe){0};
    bool ok =
        us_input_open(&input, path, LARGEST_FILE, error) && read_recipe(r, &input, false, error);
    us_input_close(&input);
    return ok;
}

bool us_recipe_built_in(us_recipe *r, int role, us_error *error) {
    char path[64];
    snprintf(path, sizeof path, "assets/animat/%s.json", us_behaviour_names[role]);
    *r = (us_recipe){0};
    return read_recipe(r, &(us_input){.path = path, .text = us_built_in(path)}, true, error);
}

void us_recipe_free(us_recipe *r) {
    json_decref(r->json);
    us_input_close(&r->script_file);
    us_pool_free(&r->pool);
}
