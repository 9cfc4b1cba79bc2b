#include "lab/formats/levels/props.h"

#include <string.h>

enum { MOST_PROPS = 20000, LONGEST_NAME = 60 };

/* The usual names are as us_plain_of() leaves them, without a number at the end. */
static const struct {
    const char *name, *key, *usual;
} roles[] = {
    [US_FIND_TARGET] = {"target", "targets", "target targets goal goals objective objectives"},
    [US_FIND_EXIT] = {"exit", "exits",
                      "exit exits levelexit exitdoor finish end levelend endpoint"},
    [US_FIND_KEY] = {"key", "keys", "key keys keycard"},
    [US_FIND_PICKUP] = {"pickup", "pickups",
                        "pickup pickups item items collectible collectibles collectable coin coins "
                        "gem treasure chest loot powerup"},
    [US_ROLE_START] = {"start", "start",
                       "start playerstart startpoint startingpoint startposition spawn spawnpoint "
                       "playerspawn player hero entrance"},
    [US_ROLE_DOOR] = {"door", "doors", "door doors gate lockeddoor"},
    [US_ROLE_WALL] = {"wall", NULL, US_WALL_WORDS},
    [US_ROLE_NONE] = {"none", NULL, ""},
};

static const char *const lock_properties =
    "key keyid keyname keytype lock lockid lockedwith lockedby requires requiredkey needs opens "
    "unlocks door colour color";
static const char *const kind_properties = "type kind itemtype item";

int us_role_called(const char *word) {
    for (int role = 0; role < US_COUNT(roles); role++)
        if (us_span_is(us_span_of(word), roles[role].name))
            return role;
    return -1;
}

const char *us_role_name(int role) {
    return roles[role].name;
}

/* Whether a name such as "KeyA", "red key" or "door_2" has the word at one end, standing apart. */
static bool has_word(const char *name, const char *word) {
    size_t length = strlen(word), total = strlen(name);
    while (total > 0 && strchr("0123456789 _-", name[total - 1]))
        total--;
    if (total < length)
        return false;
    const char *last = name + total - length;
    bool first =
        us_span_is((us_span){name, length}, word) && !(name[length] >= 'a' && name[length] <= 'z');
    return first || (us_span_is((us_span){last, length}, word) &&
                     (last == name || strchr(" _-", last[-1]) || (*last < 'a' && last[-1] >= 'a')));
}

static int usual_role(const char *name) {
    us_plain word = us_plain_name(name);
    for (size_t end = strlen(word.text); end > 0 && word.text[end - 1] <= '9';)
        word.text[--end] = '\0';
    for (int role = 0; role < US_COUNT(roles); role++)
        if (us_is_among(word.text, roles[role].usual))
            return role;
    return has_word(name, "key")    ? US_FIND_KEY
           : has_word(name, "door") ? US_ROLE_DOOR
                                    : US_ROLE_NONE;
}

/* The first property with one of the names, in their order; NULL if there is none. */
static json_t *property(const us_editor_object *object, const char *names) {
    us_span rest = us_span_of(names), name;
    while (json_object_size(object->properties) > 0 && (name = us_span_word(&rest)).length > 0)
        for (void *at = json_object_iter(object->properties); at;
             at = json_object_iter_next(object->properties, at))
            if (us_span_is(name, us_plain_name(json_object_iter_key(at)).text))
                return json_object_iter_value(at);
    return NULL;
}

static const char *text_of(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

static int chosen_role(const us_draft *draft, const char *name) {
    json_t *chosen = json_object_get(draft->choices->json, "objects");
    for (void *at = json_object_iter(chosen); *name && at; at = json_object_iter_next(chosen, at))
        if (us_span_is(us_span_of(name), json_object_iter_key(at)))
            return us_role_called(json_string_value(json_object_iter_value(at)));
    return -1;
}

int us_object_role(const us_draft *draft, const us_editor_object *object) {
    const char *sort = text_of(property(object, kind_properties));
    const char *const names[] = {object->name, sort, object->kind};
    for (int i = 0; i < US_COUNT(names); i++)
        if (chosen_role(draft, names[i]) >= 0)
            return chosen_role(draft, names[i]);
    int role = usual_role(object->kind);
    if (role == US_FIND_PICKUP &&
        (usual_role(sort) == US_FIND_KEY || usual_role(object->name) == US_FIND_KEY))
        return US_FIND_KEY;
    if (role == US_ROLE_NONE)
        role = usual_role(object->name);
    for (void *at = json_object_iter(object->properties); role == US_ROLE_NONE && at;
         at = json_object_iter_next(object->properties, at))
        if (json_is_true(json_object_iter_value(at)) &&
            chosen_role(draft, json_object_iter_key(at)) >= 0)
            role = chosen_role(draft, json_object_iter_key(at));
    return role;
}

/* "Red key" and "door_red" both have the tag "red". */
static us_plain tag_of(const char *name) {
    us_plain tag = us_plain_name(name);
    static const char *const words[] = {"keycard", "key", "lockeddoor", "door", "gate"};
    for (int i = 0; i < US_COUNT(words); i++) {
        size_t length = strlen(words[i]), total = strlen(tag.text);
        if (strncmp(tag.text, words[i], length) == 0)
            return us_plain_name(tag.text + length);
        if (total > length && strcmp(tag.text + total - length, words[i]) == 0)
            return us_plain_of((us_span){tag.text, total - length});
    }
    return tag;
}

static void read_lock(const us_editor_object *object, us_prop *prop) {
    json_t *lock = property(object, lock_properties), *locked = property(object, "locked");
    lock = json_is_array(lock) ? json_array_get(lock, 0) : json_is_boolean(lock) ? NULL : lock;
    char number[32];
    snprintf(number, sizeof number, "%.15g", json_number_value(lock));
    const char *stated = json_is_number(lock) ? number : text_of(lock);
    const char *sort = text_of(property(object, kind_properties));
    prop->links = us_json_get_text(lock, "ref");
    prop->tag = tag_of(*stated         ? stated
                       : *object->name ? object->name
                       : *sort         ? sort
                                       : object->kind);
    bool named = *stated || *prop->links;
    prop->latch = json_is_false(locked)           ? US_LATCH_OPEN
                  : named || json_is_true(locked) ? US_LATCH_LOCKED
                  : lock                          ? US_LATCH_OPEN
                                                  : US_LATCH_BY_NAME;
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
    const char **texts[] = {&added->id, &added->links};
    for (int i = 0; i < 2; i++) {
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

bool us_props_add_object(us_draft *draft, const us_editor_object *object, us_error *error) {
    us_prop prop = {.role = us_object_role(draft, object),
                    .box = object->box,
                    .id = object->id,
                    .hidden = object->hidden};
    const char *label = *object->kind ? object->kind : object->name;
    if (prop.role == US_ROLE_NONE && *label && chosen_role(draft, label) < 0)
        json_object_set_new(draft->unused, label, json_null());
    if (prop.role >= US_ROLE_WALL)
        return true;
    const char *const names[] = {object->name, text_of(property(object, "name")),
                                 text_of(property(object, kind_properties)), object->kind};
    for (int i = US_COUNT(names) - 1; i >= 0; i--)
        prop.name = *names[i] ? names[i] : prop.name;
    if (prop.role == US_FIND_KEY || prop.role == US_ROLE_DOOR)
        read_lock(object, &prop);
    return us_props_add(draft, &prop, error);
}

/* [3, 4], or {"name": "red", "at": [3, 4]}; a door also has "key", and "to" for its far corner. */
static bool add_one_chosen(us_draft *draft, int role, json_t *json, const char *name,
                           us_error *error) {
    bool door = role == US_ROLE_DOOR;
    if (json_is_object(json) &&
        !us_json_check_keys(json, door ? "key at to x y name" : "name at x y", error))
        return false;
    const json_t *at = json_object_get(json, "at"), *to = json_object_get(json, "to");
    double a[2], b[2];
    if (!us_json_pair(at ? at : json, a) || !us_json_pair(to ? to : at ? at : json, b))
        return US_FAIL(error,
                       "each needs a column and a row, such as [3, 12] or {\"at\": [3, 12]}");
    name = *us_json_get_text(json, "name") ? us_json_get_text(json, "name") : name;
    const char *lock = *us_json_get_text(json, "key") ? us_json_get_text(json, "key") : name;
    us_prop prop = {.role = role,
                    .box = {{floor(fmin(a[0], b[0])), floor(fmin(a[1], b[1]))},
                            {floor(fmax(a[0], b[0])) + 1, floor(fmax(a[1], b[1])) + 1}},
                    .name = name,
                    .exact = true,
                    .tag = tag_of(lock),
                    .latch = US_LATCH_LOCKED};
    return us_props_add(draft, &prop, error);
}

/* One place, a list of them, or an object from names to them. */
static bool add_chosen(us_draft *draft, int role, json_t *json, const char *name, us_error *error) {
    bool list = json_is_array(json) && !json_is_number(json_array_get(json, 0));
    bool by_name = json_is_object(json) && !*name && !json_object_get(json, "at") &&
                   !json_is_number(json_object_get(json, "x")) &&
                   !json_is_string(json_object_get(json, "name")) &&
                   !json_is_string(json_object_get(json, "key"));
    if (!list && !by_name)
        return add_one_chosen(draft, role, json, name, error);
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!add_chosen(draft, role, json_array_get(json, i), name, error))
            return false;
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        if (!add_chosen(draft, role, json_object_iter_value(at), json_object_iter_key(at), error))
            return false;
    return true;
}

bool us_props_add_chosen(us_draft *draft, us_error *error) {
    for (int role = 0; roles[role].key; role++) {
        json_t *json = json_object_get(draft->choices->json, roles[role].key);
        if (json && !add_chosen(draft, role, json, "", error))
            return US_FAIL_AT(error, "%s", roles[role].key);
    }
    return true;
}
