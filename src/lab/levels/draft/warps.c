#include "lab/levels/draft/warps.h"

#include "lab/levels/logic/conventions.h"

/* Such objects are warps only if they say where to. A platform's destination is its own. */
static const char *const passages =
    "door doorway gate stairs stair staircase ladder exit entrance entry passage hole transition";

/* "X,Y" or "MAP,X,Y". Games put more before those and after, such as who goes and how fast. */
static bool read_arguments(us_span rest, us_warp *warp) {
    for (us_span before = {"", 0}; rest.length > 0;) {
        us_span word = us_span_take(&rest, ','), after = rest;
        double x, y, third;
        if (us_read_number(word, &x) && us_read_number(us_span_take(&after, ','), &y)) {
            /* A map may be called by a number. */
            bool numbered = before.length == 0 && us_read_number(us_span_take(&after, ','), &third);
            warp->map = numbered ? word : before.length > 0 ? before : warp->map;
            warp->point = numbered ? (us_point){y, third} : (us_point){x, y};
            return warp->has_point = true;
        }
        before = us_span_trimmed(word);
    }
    return false;
}

static bool read_actions(const json_t *choices, json_t *properties, us_warp *warp) {
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        us_span arguments;
        if (us_action_means(choices, json_object_iter_key(at), json_object_iter_value(at),
                            US_MEANS_WARP, &arguments) &&
            read_arguments(arguments, warp))
            return true;
    }
    return false;
}

/* A reference, a point of LDtk's, "MAP,X,Y", a map's file, or an object's name. */
static void read_destination(const json_t *to, us_warp *warp) {
    us_span ids = us_span_of(us_json_get_text(to, "ref"));
    const char *text = json_is_string(to) ? json_string_value(to) : "";
    if (ids.length > 0) {
        warp->mark = us_span_word(&ids);
        warp->by_id = true;
    } else if (json_object_get(to, "cx")) {
        warp->point = (us_point){us_json_get_number(to, "cx", 0), us_json_get_number(to, "cy", 0)};
        warp->has_point = true;
    } else if (us_has_extension(text, ".tmx") || us_has_extension(text, ".tmj")) {
        warp->map = us_span_of(text);
    } else if (!read_arguments(us_span_of(text), warp)) {
        warp->mark = us_span_of(text);
    }
}

static bool read_coordinate(const json_t *json, double *value) {
    *value = json_number_value(json);
    return json_is_number(json) ||
           (json_is_string(json) && us_read_number(us_span_of(json_string_value(json)), value));
}

/* `loose` names say so only on an object that is called a warp or a passage. */
static json_t *property(const json_t *choices, const us_editor_object *object, us_meaning meaning,
                        const char *loose) {
    json_t *value = us_property_meaning(choices, object->properties, meaning);
    return value || !loose ? value : us_object_property(object, loose);
}

bool us_warp_read(const us_draft *draft, const us_editor_object *object, us_warp *warp) {
    const json_t *choices = draft->choices->json;
    const char *label = *object->kind ? object->kind : object->name;
    *warp = (us_warp){.map = {"", 0}, .mark = {"", 0}};
    if (read_actions(choices, object->properties, warp))
        return true;
    bool named = us_name_has_word(label, "warp teleport teleporter portal") ||
                 us_word_means(choices, us_span_of(label), US_MEANS_WARP) ||
                 us_name_is_tagged(object->name, "teleporter");
    bool likely = named || us_name_has_word(label, passages);
    const json_t *map = property(choices, object, US_MEANS_TO_MAP, likely ? "map" : NULL);
    if (json_string_length(map) == 0 && !likely)
        return false;
    if (json_is_string(map))
        warp->map = us_span_trimmed(us_span_of(json_string_value(map)));
    const char *const x = named || map ? "x" : NULL, *const y = named || map ? "y" : NULL;
    warp->has_point =
        read_coordinate(property(choices, object, US_MEANS_TO_X, x), &warp->point.x) &&
        read_coordinate(property(choices, object, US_MEANS_TO_Y, y), &warp->point.y);
    if (!warp->has_point)
        read_destination(property(choices, object, US_MEANS_TO, named ? "target spawn" : NULL),
                         warp);
    return named || us_warp_says_where(warp);
}
