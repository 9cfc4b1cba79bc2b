#include "lab/levels/draft/props.h"

#include "lab/levels/draft/paint.h"

#include <string.h>

enum { MOST_PROPS = 20000, LONGEST_NAME = 60 };

/* Properties that name a key, those that may name anything that a door waits for, and others that
 * pair the two. */
#define NAMES_KEY "key keyid keyname keytype requiredkey"
#define WAITS_FOR "lockedwith lockedby requires needs"
#define PAIRS "opens unlocks door"

static const char *const used_up = "usedup useskey consumes consumeskey consumed singleuse";

static const char *text_of(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

void us_prop_read_lock(const us_editor_object *object, us_prop *prop) {
    json_t *lock = us_object_property(object, prop->role == US_FIND_KEY
                                                  ? NAMES_KEY " lock lockid " PAIRS
                                                  : NAMES_KEY " lock lockid " WAITS_FOR " " PAIRS),
           *locked = us_object_property(object, "locked");
    /* A colour pairs a door with a key, but without one it is only paint. */
    bool by_colour = !lock;
    lock = lock ? lock : us_object_property(object, "colour color");
    lock = json_is_array(lock) ? json_array_get(lock, 0) : json_is_boolean(lock) ? NULL : lock;
    char number[32];
    snprintf(number, sizeof number, "%.15g", json_number_value(lock));
    const char *stated = json_is_number(lock) ? number : text_of(lock);
    const char *sort = us_object_sort(object);
    prop->links = us_json_get_text(lock, "ref");
    prop->tag = us_lock_tag(*stated         ? stated
                            : *object->name ? object->name
                            : *sort         ? sort
                                            : object->kind);
    bool named = !by_colour && (*stated || *prop->links);
    prop->latch = json_is_false(locked)           ? US_LATCH_OPEN
                  : named || json_is_true(locked) ? US_LATCH_LOCKED
                  : lock && !by_colour            ? US_LATCH_OPEN
                                                  : US_LATCH_BY_NAME;
    prop->fixture.has_key =
        prop->latch == US_LATCH_LOCKED && *stated &&
        (us_object_property(object, NAMES_KEY) || us_name_has_word(stated, "key"));
    prop->named_for_key = !lock && us_is_among(prop->tag.text, US_KEY_COLOURS);
    json_t *open = us_object_property(object, "open isopen opened"),
           *closed = us_object_property(object, "closed isclosed shut");
    const char *const shut = "locked closed shut sealed barred";
    prop->shut = us_name_has_word(object->name, shut) || us_name_has_word(object->kind, shut) ||
                 us_says_no(open) || us_says_yes(closed);
    if (*stated && !*object->name)
        prop->name = us_read_number(us_span_of(stated), &(double){0}) ? NULL : stated;
}

bool us_props_add(us_draft *draft, const us_prop *prop, us_error *error) {
    if (draft->prop_count == MOST_PROPS)
        return US_FAIL(error, "there are more than %d targets, doors and the like; remove some",
                       MOST_PROPS);
    if (!us_grow(&draft->props, &draft->prop_capacity, draft->prop_count + 1, sizeof *prop, error))
        return false;
    us_prop *added = &draft->props[draft->prop_count++];
    *added = *prop;
    added->name = NULL;
    const char **texts[] = {&added->id, &added->links, &added->label};
    for (int i = 0; i < US_COUNT(texts); i++) {
        const char *text = *texts[i] ? *texts[i] : "";
        if (!(*texts[i] = us_pool_string(draft->pool, text, strlen(text), error)))
            return false;
    }
    if (!prop->name || !*prop->name || us_role_called(prop->name) >= 0)
        return true;
    us_text name = {0};
    us_text_put_printable(&name, prop->name);
    us_span kept = us_span_cut(us_span_of(us_text_string(&name)), LONGEST_NAME);
    added->name = us_pool_string(draft->pool, kept.bytes, kept.length, error);
    us_text_free(&name);
    return added->name != NULL;
}

bool us_object_lifts(const us_draft *draft, const us_editor_object *object, int role) {
    const char *label = *object->kind ? object->kind : object->name;
    if (draft->choices->guesses || (role != US_ROLE_WALL && role != US_ROLE_NONE))
        return false;
    if (role == US_ROLE_WALL)
        return json_string_length(us_object_property(object, "key")) > 0 ||
               us_object_is_wired(draft, object->id);
    return !us_object_chosen_word(draft, object) && us_name_has_word(label, "wall barrier bars") &&
           (us_object_is_wired(draft, object->id) || us_name_has_word(label, "secret"));
}

us_mark us_mark_of(us_span name, bool is_id) {
    us_mark mark;
    if (is_id)
        snprintf(mark.text, sizeof mark.text, "@%.*s", US_QUOTED(name));
    else
        snprintf(mark.text, sizeof mark.text, "%s", us_plain_of(name).text);
    return mark;
}

static void add_marks(us_draft *draft, const us_editor_object *object) {
    us_point at = us_box_centre(us_object_footing(draft, object));
    const char *const names[] = {object->name, object->id};
    for (int is_id = 0; is_id < 2; is_id++) {
        us_mark mark = us_mark_of(us_span_of(names[is_id]), is_id);
        if (*names[is_id] && !json_object_get(draft->marks, mark.text))
            json_object_set_new_nocheck(draft->marks, mark.text, json_pack("[ff]", at.x, at.y));
    }
}

static bool read_door(us_draft *draft, const us_editor_object *object, us_prop *prop,
                      us_error *error) {
    us_prop_read_lock(object, prop);
    prop->fixture.uses_key = us_says_yes(us_object_property(object, used_up));
    if (prop->role == US_FIND_KEY)
        return true;
    prop->fixture.mechanism.kind = US_FIXTURE_DOOR;
    prop->fixture.secret = us_name_has_word(object->name, "secret") ||
                           us_name_has_word(object->kind, "secret") ||
                           us_says_yes(us_object_property(object, "secret"));
    prop->warps = !draft->choices->guesses && us_object_is_warp(draft, object);
    prop->referred = us_object_is_wired(draft, object->id);
    if (prop->fixture.secret && prop->certainty == US_SURE_IF_PAIRED)
        prop->certainty = US_SURE;
    return us_fixture_read_inputs(draft, object, &prop->fixture, error);
}

static bool add_prop(us_draft *draft, const us_editor_object *object, us_role_reading reading,
                     bool lifts, us_error *error) {
    us_prop prop = {.role = lifts ? US_ROLE_DOOR : reading.role,
                    .certainty = reading.certainty,
                    .label = *object->name ? object->name : object->kind,
                    .id = object->id,
                    .hidden = object->hidden,
                    .lifts = lifts,
                    .scope = draft->scope};
    prop.box = prop.role == US_ROLE_DOOR ? object->box : us_object_footing(draft, object);
    const char *const names[] = {object->name, text_of(us_object_property(object, "name")),
                                 us_object_sort(object), object->kind};
    for (int i = US_COUNT(names) - 1; i >= 0; i--)
        prop.name = *names[i] ? names[i] : prop.name;
    return ((prop.role != US_FIND_KEY && prop.role != US_ROLE_DOOR) ||
            read_door(draft, object, &prop, error)) &&
           us_props_add(draft, &prop, error);
}

/* An exit gets a door. Anything else may lie in a passage, which a door would shut. */
static bool add_conditions(us_draft *draft, const us_editor_object *object, int role,
                           us_error *error) {
    if (role > US_FIND_KEY || !us_object_has_conditions(draft, object, role == US_FIND_KEY))
        return true;
    us_editor_object own = *object;
    own.box = us_object_footing(draft, object);
    if (role == US_FIND_EXIT)
        return add_prop(draft, &own, (us_role_reading){US_ROLE_DOOR, US_CHOSEN}, false, error);
    us_draft_unknown(draft,
                     "the %s %s has a condition, which bots take no notice of. Put it behind a "
                     "door that has that condition",
                     us_role_name(role), us_whereabouts_of(draft, object->name, own.box).text);
    return us_draft_avoid(draft, own.box, error);
}

bool us_props_add_object(us_draft *draft, const us_editor_object *object, us_error *error) {
    us_role_reading reading = us_object_reading(draft, object);
    if (us_object_lifts(draft, object, reading.role))
        return add_prop(draft, object, reading, true, error);
    int kind = us_object_mechanism(draft, object);
    if (reading.role == US_ROLE_WALL)
        return true;
    add_marks(draft, object);
    /* A door or an exit that is also a warp stays what it is, if that leads off the level. */
    bool is_prop = reading.role < US_ROLE_WALL &&
                   (kind < 0 || kind == US_TELEPORTER || draft->choices->guesses);
    bool unknown = reading.role == US_ROLE_NONE && reading.certainty != US_CHOSEN, added = false;
    if ((is_prop && !add_prop(draft, object, reading, false, error)) ||
        (is_prop && kind < 0 && !add_conditions(draft, object, reading.role, error)) ||
        ((kind >= 0 || unknown) && !us_devices_add_object(draft, object, kind, &added, error)))
        return false;
    if (is_prop && added && reading.role != US_ROLE_START)
        draft->devices[draft->device_count - 1].prop = draft->prop_count;
    const char *label = *object->kind ? object->kind : object->name;
    if (unknown && kind < 0 && *label && !(added && us_object_is_wired(draft, object->id)))
        json_object_set_new(draft->unused, label, json_null());
    return true;
}

bool us_prop_ask(us_draft *draft, const us_prop *prop, const char *reason, us_error *error) {
    /* A hidden object must be told from those of its name that are shown. */
    char handle[80];
    bool by_id = prop->hidden && *prop->id;
    snprintf(handle, sizeof handle, "%s%.70s", by_id ? "id:" : "", by_id ? prop->id : prop->label);
    return us_draft_ask(
        draft, error, "%s %s; give " US_PARAM "object \"%s=%s\" or " US_PARAM "object \"%s=none\"",
        us_whereabouts_of(draft, prop->label, prop->box).text, reason, handle,
        us_role_name(prop->role), handle);
}

bool us_prop_misplaced(us_draft *draft, const us_prop *prop, const char *where, us_error *error) {
    us_whereabouts place = us_whereabouts_of(draft, prop->name ? prop->name : "", prop->box);
    if (prop->exact || (draft->leniency == US_STRICT && prop->role != US_FIND_PICKUP))
        return US_FAIL(error,
                       "the %s %s is %s; \"understudy level FILE -o preview.svg\" shows the cells",
                       us_role_name(prop->role), place.text, where);
    us_draft_note(draft, true, "the %s %s is %s, and was left out", us_role_name(prop->role),
                  place.text, where);
    return true;
}
