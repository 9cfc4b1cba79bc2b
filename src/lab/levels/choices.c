#include "lab/levels/choices.h"

#include "lab/levels/logic/conventions.h"
#include "lab/levels/logic/fixtures.h"
#include "lab/levels/places.h"
#include "lab/levels/role.h"
#include "lab/platform/extras.h"
#include "understudy/scene.h"

#include <stdlib.h>
#include <string.h>

static const char *const keys =
    "format_version file level walls floor bridges objects cell_size threshold start_colour "
    "target_colour heights units mesh up origin scale flip preset rules relief maps conventions "
    "death_resets " US_PLACE_LISTS;

bool us_json_pair(const json_t *json, double pair[2]) {
    if (json_is_string(json))
        return us_read_numbers(us_span_of(json_string_value(json)), pair, 2) == 2;
    for (int i = 0; i < 2; i++) {
        const json_t *number = json_array_size(json) == 2 ? json_array_get(json, i)
                                                          : json_object_get(json, i ? "y" : "x");
        pair[i] = json_is_number(number) ? json_number_value(number) : NAN;
    }
    return !isnan(pair[0]) && !isnan(pair[1]);
}

static bool read_size(const json_t *json, const char *key, double least, double most, double *value,
                      us_error *error) {
    *value = us_json_get_number(json, key, NAN);
    return !json_object_get(json, key) || (*value >= least && *value <= most) ||
           US_FAIL(error, "%s must be a number from %g to %g", key, least, most);
}

static bool read_pair(const json_t *json, const char *key, double pair[2], us_error *error) {
    pair[0] = pair[1] = NAN;
    const json_t *value = json_object_get(json, key);
    return !value || (us_json_pair(value, pair) && fabs(pair[0]) <= 1e9 && fabs(pair[1]) <= 1e9) ||
           US_FAIL(error, "%s must be two numbers, such as 3,12", key);
}

static bool read_scale(us_choices *c, us_error *error) {
    if (!read_pair(c->json, "scale", c->scale, NULL))
        c->scale[0] = c->scale[1] = us_json_get_number(c->json, "scale", NAN);
    bool fits = true;
    for (int axis = 0; axis < 2; axis++)
        fits &= c->scale[axis] >= 1e-6 && c->scale[axis] <= 1e9;
    return !json_object_get(c->json, "scale") || fits ||
           US_FAIL(error, "scale must be a number above 0, or one for each axis");
}

/* Gives the word's place in a list such as "y z", or -1 if it is not given. */
static bool read_word(const json_t *json, const char *key, const char *words, int *place,
                      us_error *error) {
    *place = -1;
    if (!json_object_get(json, key))
        return true;
    us_span rest = us_span_of(words), word;
    for (*place = 0; (word = us_span_word(&rest)).length > 0; ++*place)
        if (us_span_is(word, us_json_get_text(json, key)))
            return true;
    return US_FAIL(error, "%s must be one of: %s", key, words);
}

static bool read_colour(const json_t *json, const char *key, int32_t *colour, us_error *error) {
    const char *text = us_json_get_text(json, key);
    text += *text == '#';
    *colour = us_span_is(us_span_of(text), "none") ? US_NO_COLOUR : US_USUAL_COLOUR;
    if (strlen(text) == 6 && strspn(text, "0123456789abcdefABCDEF") == 6)
        *colour = (int32_t)strtol(text, NULL, 16);
    return !json_object_get(json, key) || *colour != US_USUAL_COLOUR ||
           US_FAIL(error, "%s must be six hexadecimal digits, such as ff8000, or none", key);
}

static bool read_units(const json_t *json, double *metres, us_error *error) {
    static const double named[] = {1, 0.01, 0.001, 0.0254};
    int place;
    if (read_word(json, "units", "m cm mm inch", &place, NULL)) {
        *metres = place < 0 ? NAN : named[place];
        return true;
    }
    return read_size(json, "units", 1e-4, 1e4, metres, NULL) ||
           US_FAIL(error,
                   "units must be m, cm, mm, inch, or the metres in one unit, from 0.0001 to "
                   "10000");
}

static bool check_texts(json_t *json, us_error *error) {
    static const char *const named[] = {"file",    "level",  "walls", "floor",
                                        "bridges", "relief", "maps"};
    for (int i = 0; i < US_COUNT(named); i++) {
        const json_t *value = json_object_get(json, named[i]);
        bool fits = !value || json_is_string(value) || (i >= 2 && json_array_size(value) > 0);
        for (size_t item = 0; item < json_array_size(value); item++)
            fits &= json_is_string(json_array_get(value, item));
        if (!fits)
            return US_FAIL(error, "%s must be a name in quotes%s", named[i],
                           i >= 2 ? ", or a list of them" : "");
    }
    json_t *objects = json_object_get(json, "objects");
    bool fits = !objects || json_is_object(objects);
    for (void *at = json_object_iter(objects); at; at = json_object_iter_next(objects, at)) {
        const char *role = us_json_get_text(objects, json_object_iter_key(at));
        fits &= us_role_called(role) >= 0 || us_mechanism_called(role) >= 0;
    }
    return fits || US_FAIL(error, "each kind of object must be given one of these roles: start, "
                                  "target, exit, key, door, pickup, wall, none, switch, plate, "
                                  "teleporter, enemy, hazard, checkpoint, secret, region");
}

static bool parse(us_choices *c, us_error *error) {
    int up, mesh, preset;
    if (!check_texts(c->json, error) || !us_json_check_flag(c->json, "death_resets", error) ||
        !us_conventions_check(c->json, error) ||
        !read_size(c->json, "cell_size", 1e-6, 1e9, &c->cell_size, error) ||
        !read_size(c->json, "threshold", 1, 255, &c->threshold, error) ||
        !read_pair(c->json, "heights", c->heights, error) ||
        !read_pair(c->json, "origin", c->origin, error) || !read_scale(c, error) ||
        !read_colour(c->json, "start_colour", &c->colours[0], error) ||
        !read_colour(c->json, "target_colour", &c->colours[1], error) ||
        !read_units(c->json, &c->metres, error) ||
        !read_word(c->json, "mesh", "geometry navigation", &mesh, error) ||
        !read_word(c->json, "preset", US_PRESET_WORDS, &preset, error) ||
        !read_word(c->json, "up", "y z", &up, error) ||
        !read_word(c->json, "flip", "none x y xy z xz", &c->flip, error))
        return false;
    c->up = (us_up)(up + 1);
    c->mesh = US_MESH_GEOMETRY + mesh;
    c->preset = (us_preset)(preset + 1);
    c->flip -= c->flip > 3 ? 2 : 0; /* Where y is up, the second axis is z. */
    return !(c->heights[0] > c->heights[1]) || US_FAIL(error, "heights must give the lower first");
}

static json_t *exact_number(double value) {
    return value == floor(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value)
                                                       : json_real(value);
}

/* As one would write it in the file. */
static json_t *given_json(const char *key, const char *text) {
    double numbers[3];
    int count = us_is_among(key, "cell_size threshold heights units origin scale start target")
                    ? us_read_numbers(us_span_of(text), numbers, 3)
                    : 0;
    if (count < 2)
        return count == 1 ? exact_number(numbers[0]) : json_string(text);
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        list = us_json_push(list, exact_number(numbers[i]));
    return list;
}

/* The member `key` as a list that can be added to; made afresh unless `keep`. */
static json_t *list_for(json_t *json, const char *key, bool keep) {
    json_t *old = keep ? json_object_get(json, key) : NULL;
    if (json_is_array(old) && !us_place_of_json(old, &(us_place){0}))
        return old;
    json_t *list = json_array();
    if (old)
        json_array_append(list, old);
    return json_object_set_new(json, key, list) == 0 ? list : NULL;
}

static int append_once(json_t *list, json_t *value) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), value)) {
            json_decref(value);
            return 0;
        }
    return json_array_append_new(list, value);
}

/* Cells of another size would move the places that the file gives as cells. */
static bool check_places(const us_choices *c, json_t *file, us_error *error) {
    const char *key = us_places_in_cells(file);
    return !key || isnan(c->cell_size) ||
           c->cell_size == us_json_get_number(file, "cell_size", NAN) ||
           US_FAIL(error,
                   "its \"%s\" is in cells of the size that it was written for, which " US_PARAM
                   "cell-size would move; remove its places and give them afresh",
                   key);
}

/* Names are in any case, so the file's spelling of this one has to go. */
static int set_role(json_t *json, us_span name, const char *word) {
    if (!json_is_object(json_object_get(json, "objects")))
        json_object_set_new(json, "objects", json_object());
    json_t *objects = json_object_get(json, "objects"), *role;
    const char *key;
    void *next;
    json_object_foreach_safe(objects, next, key, role) {
        if (us_span_is(name, key))
            json_object_del(objects, key);
    }
    return json_object_setn_new(objects, name.bytes, name.length, json_string(word));
}

/* Refuses the last of the choices if it gives an object a second role. */
static bool check_one_role(us_given_choices given_choices, us_error *error) {
    us_given_choice last = given_choices.items[given_choices.count - 1];
    const char *sign = strcmp(last.name, "object") == 0 ? strrchr(last.value, '=') : NULL;
    for (const us_given_choice *choice = given_choices.items;
         sign && choice < given_choices.items + given_choices.count - 1; choice++) {
        int length = (int)(sign - last.value);
        if (strcmp(choice->name, "object") == 0 &&
            us_caseless_compare_start(choice->value, last.value, length + 1) == 0 &&
            us_caseless_compare(choice->value, last.value) != 0)
            return US_FAIL(error,
                           US_PARAM "object: \"%.*s\" is given twice, as %s and as %s; keep one",
                           length, last.value, choice->value + length + 1, sign + 1);
    }
    return true;
}

/* `first` says that no earlier choice had this name. */
static bool apply_given(json_t *json, us_given_choice choice, bool first, us_error *error) {
    char key[32];
    snprintf(key, sizeof key, "%s", choice.name);
    for (char *dash; (dash = strchr(key, '-')) != NULL;)
        *dash = '_';
    if (us_is_among(key, "start target") && !us_place_of_text(choice.value, &(us_place){0}, error))
        return false;
    json_t *value = given_json(key, choice.value);
    int fault;
    if (strcmp(key, "object") == 0) {
        json_decref(value);
        const char *sign = strrchr(choice.value, '=');
        if (!sign)
            return US_FAIL(error, "\"%s\" is not such as Chest=target", choice.value);
        fault = set_role(json, (us_span){choice.value, sign - choice.value}, sign + 1);
    } else if (strcmp(key, "target") == 0) {
        fault = append_once(list_for(json, "targets", true), value);
    } else if (us_is_among(key, "walls floor bridges maps")) {
        fault = json_array_append_new(list_for(json, key, !first), value);
    } else {
        fault = json_object_set_new(json, key, value);
    }
    return fault == 0 || US_FAIL(error, "\"%s\" is not UTF-8", choice.value);
}

bool us_choices_read(us_choices *c, json_t *file, us_given_choices given_choices, us_error *error) {
    *c = (us_choices){.json = file ? json_deep_copy(file) : json_object()};
    c->guesses = json_number_value(json_object_get(file, "format_version")) == 1;
    c->in_cells = c->guesses || (!json_object_get(file, "format_version") &&
                                 json_object_get(file, "cell_size") && us_places_in_cells(file));
    if (!us_json_check_version(file, c->guesses ? 1 : US_CHOICES_VERSION, true, error) ||
        !us_json_check_keys(c->json, keys, error))
        return false;
    for (int i = 0; i < given_choices.count; i++) {
        bool first = !us_given_choice_value((us_given_choices){given_choices.items, i},
                                            given_choices.items[i].name);
        if (!check_one_role((us_given_choices){given_choices.items, i + 1}, error) ||
            !apply_given(c->json, given_choices.items[i], first, error))
            return false;
    }
    return parse(c, error) && check_places(c, file, error);
}

static bool lay_over(json_t *json, const us_choices *over, us_error *error) {
    const char *key, *name;
    json_t *value, *role;
    int fault = 0;
    /* Places that come with a cell size are in cells of that size. */
    json_object_foreach(over->json, key, value) {
        if (!us_is_among(key, "rules objects cell_size"))
            json_object_del(json, key);
    }
    if (!check_places(over, json, error))
        return false;
    json_object_foreach(over->json, key, value) {
        json_t *own = json_object_get(json, key);
        if (strcmp(key, "objects") == 0) {
            json_object_foreach(value, name, role) {
                fault |= set_role(json, us_span_of(name), json_string_value(role));
            }
        } else if (strcmp(key, "rules") == 0 && json_is_object(own)) {
            fault |= json_object_update(own, value);
        } else {
            fault |= json_object_set(json, key, value);
        }
    }
    return fault == 0 || US_NO_MEMORY(error);
}

json_t *us_choices_lay_over(json_t *file, json_t *over, us_error *error) {
    us_choices read;
    json_t *json = file ? json_deep_copy(file) : json_object();
    bool ok = us_choices_read(&read, over, (us_given_choices){0}, error) &&
              (json || US_NO_MEMORY(error)) && us_json_check_keys(json, keys, error) &&
              lay_over(json, &read, error);
    us_choices_free(&read);
    if (!ok)
        json_decref(json);
    return ok ? json : NULL;
}

json_t *us_choices_share(json_t *own, json_t *folder, us_error *error) {
    json_t *json = own ? json_deep_copy(own) : json_object(), *value;
    const char *key;
    int fault = !json;
    json_object_foreach(folder, key, value) {
        json_t *same = json_object_get(json, key);
        fault |= same ? json_is_object(same) && json_object_update_missing(same, value)
                      : json_object_set(json, key, value);
    }
    if (fault == 0)
        return json;
    json_decref(json);
    us_error_set(error, "it must be an object, as {...}");
    return NULL;
}

void us_choices_unshare(json_t *own, json_t *folder) {
    const char *key;
    json_t *value;
    json_object_foreach(folder, key, value) {
        json_t *same = json_object_get(own, key);
        if (json_equal(same, value))
            json_object_del(own, key);
        else if (json_is_object(same))
            us_choices_unshare(same, value);
    }
}

bool us_choice_check(us_given_choice choice, us_error *error) {
    us_choices choices;
    bool ok = us_choices_read(&choices, NULL, (us_given_choices){&choice, 1}, error);
    us_choices_free(&choices);
    return ok;
}

void us_choices_free(us_choices *choices) {
    json_decref(choices->json);
    choices->json = NULL;
}

const char *us_given_choice_value(us_given_choices given_choices, const char *name) {
    for (int i = given_choices.count - 1; i >= 0; i--)
        if (strcmp(given_choices.items[i].name, name) == 0)
            return given_choices.items[i].value;
    return NULL;
}

const char *us_choices_text(const us_choices *choices, const char *key, size_t index) {
    const json_t *value = json_object_get(choices->json, key);
    return json_string_value(json_is_array(value) ? json_array_get(value, index)
                             : index == 0         ? value
                                                  : NULL);
}

void us_choices_adjust(const us_choices *c, us_frame *frame) {
    frame->up = c->up ? c->up : frame->up;
    for (int axis = 0; axis < 2; axis++) {
        frame->origin[axis] = isnan(c->origin[axis]) ? frame->origin[axis] : c->origin[axis];
        frame->scale[axis] = isnan(c->scale[axis]) ? frame->scale[axis] : c->scale[axis];
        frame->flip[axis] = c->flip < 0 ? frame->flip[axis] : c->flip >> axis & 1;
    }
}
