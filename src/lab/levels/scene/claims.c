#include "lab/levels/scene/claims.h"

#include "lab/levels/draft/props.h"
#include "runtime/base/maths.h"

#include <ctype.h>

static const char *const building =
    "frame floor wall walls room hall ceiling roof arch trim shaft hole sign stairs pillar jamb "
    "lintel sill mat house";
/* In a file these are empties too. */
static const char *const rigging = "light lamp camera cam sound audio fx vfx bone ik";
static const char *const teleporters = "teleporter teleport";

/* What may follow is a sign, a digit or, after a small letter, a capital. */
static size_t first_word_length(const char *name, const char *words) {
    us_span rest = us_span_of(words);
    for (us_span word; (word = us_span_word(&rest)).length > 0;) {
        us_span start = {name, US_MIN(strlen(name), word.length)};
        if (start.length == 0 || !us_span_is(start, us_plain_of(word).text))
            continue;
        unsigned char last = (unsigned char)name[start.length - 1],
                      next = (unsigned char)name[start.length];
        if (!isalpha(next) || (isupper(next) && islower(last)))
            return word.length;
    }
    return 0;
}

static us_editor_object object_of(const us_node *node, const char *name) {
    return (us_editor_object){.kind = "", .name = name, .id = "", .properties = node->properties};
}

static const char *kind_of(const us_node *node) {
    us_editor_object object = object_of(node, "");
    const char *kind = json_string_value(us_object_property(&object, "role class type kind"));
    return kind ? kind : "";
}

const char *us_node_chosen_word(const us_model *model, const us_node *node) {
    us_editor_object whole = object_of(node, node->name), bare = object_of(node, node->label.bare);
    const char *word = us_object_chosen_word(model->draft, &whole);
    return word ? word : us_object_chosen_word(model->draft, &bare);
}

bool us_node_is_building(const us_node *node) {
    return us_name_has_word(node->label.bare, building);
}

bool us_node_is_called(const us_node *node, const char *words) {
    return first_word_length(kind_of(node), words) > 0 ||
           (first_word_length(node->label.bare, words) > 0 && !us_node_is_building(node));
}

bool us_node_can_be_chosen(const us_model *model, const us_node *node) {
    if (!*node->name || strlen(node->name) > 60 || strpbrk(node->name, "\"=") || node->children > 0)
        return false;
    /* A choice for "Cube" holds for "Cube.001" too. */
    us_span name = us_span_of(node->name);
    for (const us_node *other = model->nodes; other < model->nodes + model->node_count; other++)
        if (other != node && !other->ignored &&
            (us_span_is(name, other->name) || us_span_is(name, other->label.bare)))
            return false;
    return true;
}

us_prop us_node_lock(const us_node *node) {
    const char *kind = kind_of(node), *name = node->label.bare;
    us_prop prop = {0};
    if (node->role == US_ROLE_TELEPORTER) {
        size_t length = first_word_length(kind, teleporters);
        name = length > 0 && kind[length] ? kind : name;
        prop.tag = us_plain_name(name + first_word_length(name, teleporters));
        return prop;
    }
    /* A cube whose role is "key" is not the key of the lock "cube". */
    const char *const words = "key keycard door gate";
    bool by_kind = us_name_has_word(kind, words) &&
                   (*us_lock_tag(kind).text || !us_name_has_word(name, words));
    us_editor_object object = object_of(node, by_kind ? kind : name);
    us_prop_read_lock(&object, &prop);
    return prop;
}

/* Blender before 3.5 has only numbers for yes and no. */
static void make_flags(json_t *properties) {
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        const json_t *value = json_object_iter_value(at);
        double number = json_is_number(value) ? json_number_value(value) : -1;
        if ((number == 0 || number == 1) &&
            us_is_among(us_plain_name(json_object_iter_key(at)).text,
                        "locked open closed start target exit pickup ladder ignore"))
            json_object_iter_set_new(properties, at, json_boolean(number == 1));
    }
}

/* One that is stated outright counts as chosen. */
static us_role_reading read_properties(const us_draft *draft, const us_node *node) {
    const char *kind = kind_of(node);
    int role = us_span_is(us_span_of(kind), "none") ? -1 : us_role_called(kind);
    if (role >= 0)
        return (us_role_reading){role, US_CHOSEN};
    if (first_word_length(kind, teleporters) > 0)
        return (us_role_reading){US_ROLE_TELEPORTER, US_CHOSEN};
    json_t *properties = node->properties;
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at))
        if (json_is_true(json_object_iter_value(at)) &&
            (role = us_role_called(json_object_iter_key(at))) >= 0)
            return (us_role_reading){role, US_CHOSEN};
    us_editor_object object = object_of(node, kind);
    us_role_reading reading = us_object_reading(draft, &object);
    if (reading.role != US_ROLE_NONE && reading.certainty != US_DOUBTFUL &&
        reading.certainty != US_SURE_IF_ALONE)
        reading.certainty = US_CHOSEN;
    return reading;
}

/* The words that only scenes have, and names that only begin with a role, as "target_well". */
static us_role_reading read_scene_words(us_node *node) {
    const char *name = node->label.bare;
    if (first_word_length(name, "ignore ignored") > 0)
        return (us_role_reading){US_ROLE_NONE, US_CHOSEN};
    if (us_name_has_word(name, rigging))
        return (us_role_reading){US_ROLE_NONE, US_SURE};
    if (us_node_is_called(node, "ladder ladders"))
        return (us_role_reading){US_ROLE_LADDER, US_SURE};
    if (us_node_is_called(node, teleporters))
        return (us_role_reading){US_ROLE_TELEPORTER, US_SURE};
    static const int roles[] = {US_FIND_TARGET, US_FIND_EXIT, US_FIND_PICKUP, US_ROLE_START};
    for (int i = 0; i < US_COUNT(roles); i++)
        if (us_node_is_called(node, us_role_name(roles[i]))) {
            node->loosely_named = true;
            return (us_role_reading){roles[i],
                                     roles[i] == US_ROLE_START ? US_SURE_IF_ALONE : US_SURE};
        }
    return (us_role_reading){US_ROLE_NONE, US_SURE};
}

static us_role_reading read_node(const us_draft *draft, us_node *node) {
    us_editor_object whole = object_of(node, node->name), bare = object_of(node, node->label.bare);
    us_role_reading named = us_object_reading(draft, &whole);
    if (named.certainty != US_CHOSEN && bare.name != whole.name)
        named = us_object_reading(draft, &bare);
    if (named.certainty == US_CHOSEN)
        return named;
    us_role_reading stated = read_properties(draft, node);
    /* Of a pickup, the name may say that it is a key. */
    if (stated.role != US_ROLE_NONE || stated.certainty == US_CHOSEN)
        return stated.role == US_FIND_PICKUP && named.role == US_FIND_KEY ? named : stated;
    /* Every mesh is a wall unless it is something else. */
    if (named.role == US_ROLE_NONE || named.role == US_ROLE_WALL)
        return read_scene_words(node);
    return named;
}

void us_claims_read(us_model *model) {
    for (us_node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        make_flags(node->properties);
        /* An object of OBJ with no faces is nowhere. */
        bool nowhere = !node->placed && node->count == 0 && node->children == 0;
        const char *chosen = us_node_chosen_word(model, node);
        us_role_reading reading = nowhere || (chosen && us_role_called(chosen) < 0)
                                      ? (us_role_reading){US_ROLE_NONE, US_SURE}
                                      : read_node(model->draft, node);
        const us_node *parent = node->parent >= 0 ? &model->nodes[node->parent] : NULL;
        if (parent && reading.certainty != US_CHOSEN &&
            (parent->ignored || (parent->role == US_ROLE_WALL && reading.role == US_ROLE_NONE)))
            reading = (us_role_reading){parent->role, US_CHOSEN};
        node->role = reading.role;
        node->certainty = reading.certainty;
        node->ignored = reading.role == US_ROLE_NONE && reading.certainty == US_CHOSEN;
        node->left_out = node->ignored;
        us_object_offer(model->draft, &(us_editor_object){.kind = "", .name = node->label.bare},
                        node->role);
    }
}
