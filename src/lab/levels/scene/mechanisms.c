#include "lab/levels/scene/mechanisms.h"

#include "lab/levels/draft/devices.h"
#include "lab/levels/scene/claims.h"
#include "lab/levels/scene/markers.h"

#include <stdlib.h>

typedef enum body { SOLID, VOLUME, FIGURE } body;

#define SWITCHES "switch button lever"

/* A node's `mechanism` is an index of these. */
static const struct {
    const char *words, *plurals;
    int kind;
    body body;
} sorts[] = {
    {SWITCHES, "switches buttons levers", US_SWITCH, SOLID},
    {"plate trigger", "plates triggers", US_PLATE, VOLUME},
    {"lift elevator", "lifts elevators", US_LIFT, VOLUME},
    {"hazard", "hazards", US_HAZARD, VOLUME},
    {"enemy", "enemies", US_ENEMY, FIGURE},
    {"checkpoint", "checkpoints", US_CHECKPOINT, VOLUME},
    {"secret", "secrets", US_SECRET, VOLUME},
    {"region", "regions", US_REGION, VOLUME},
    {"landmark", "landmarks", US_REGION, SOLID},
};

static int sort_of(const us_model *model, const us_node *node) {
    const char *chosen = us_node_chosen_word(model, node);
    for (int i = 0; i < US_COUNT(sorts); i++)
        if (chosen ? us_mechanism_called(chosen) == sorts[i].kind
                   : us_node_is_called(node, sorts[i].words) ||
                         us_node_is_called(node, sorts[i].plurals))
            return i;
    return !chosen && us_name_has_word(node->label.bare, "door") &&
                   us_name_has_word(node->label.bare, SWITCHES)
               ? 0
               : -1;
}

static bool is_group(const us_node *node) {
    return node->mechanism >= 0 && node->count == 0 && node->children > 0 &&
           us_node_is_called(node, sorts[node->mechanism].plurals);
}

void us_mechanisms_find(us_model *model) {
    for (us_node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        const us_node *parent = node->parent >= 0 ? &model->nodes[node->parent] : NULL;
        int own = node->left_out ? -1 : sort_of(model, node);
        /* "Door_Switch" is no door. */
        if (own == 0 && node->role == US_ROLE_DOOR && node->certainty == US_SURE_IF_PAIRED)
            node->role = US_ROLE_NONE;
        node->in_marker = node->role != US_ROLE_NONE || (parent && parent->in_marker);
        if (node->left_out || node->in_marker)
            continue;
        bool inherits = parent && parent->mechanism >= 0 && !us_node_is_building(node) &&
                        (own < 0 || own == parent->mechanism);
        node->mechanism = inherits ? parent->mechanism : own;
        if (inherits && !is_group(parent))
            node->owner = parent->owner;
        else if (node->mechanism >= 0 && !is_group(node) && node->collides_for < 0)
            node->owner = (int32_t)(node - model->nodes);
    }
}

int us_node_mechanism(const us_model *model, const us_node *node) {
    return node->owner == node - model->nodes ? sorts[node->mechanism].kind : -1;
}

/* Plans name a region by what follows its word. */
static const char *name_of(const us_node *node, int kind) {
    const char *name = node->label.bare;
    return kind == US_REGION &&
                   (us_name_is_tagged(name, "region") || us_name_is_tagged(name, "landmark"))
               ? strchr(name, '_') + 1
               : name;
}

bool us_node_fixture(us_model *model, const us_node *node, int kind, us_fixture *fixture,
                     us_error *error) {
    us_draft *draft = model->draft;
    us_error fault;
    if (us_fixture_state(fixture, kind, name_of(node, kind), node->properties, draft->pool, &fault))
        return true;
    us_draft_unknown(draft, "the properties of \"%.60s\" were left out, as %s", node->name,
                     fault.message);
    return us_fixture_state(fixture, kind, name_of(node, kind), NULL, draft->pool, error);
}

bool us_scene_add_device(us_draft *draft, const us_fixture *fixture, us_bounds at, us_bounds to,
                         us_error *error) {
    us_device device = {.fixture = *fixture};
    us_mechanism *m = &device.fixture.mechanism;
    for (int axis = 0; axis < 3; axis++) {
        m->low[axis] = at.low[axis];
        m->high[axis] = at.high[axis];
        m->to[axis] =
            axis == us_height_axis(draft->scene->up) ? to.low[axis] : us_bounds_middle(&to, axis);
    }
    return us_devices_add(draft, &device, error);
}

/* A plain box that a body fits in. Anything flatter may be a floor, and anything finer a room. */
static bool is_volume(const us_model *model, const us_node *node) {
    return node->count == 12 &&
           us_bounds_side(&node->bounds, us_model_up(model)) > us_model_metres(model, 1.01);
}

static bool is_small(const us_model *model, const us_bounds *bounds) {
    return us_bounds_longest(bounds) < us_model_metres(model, 4);
}

/* An empty is a point, or else the box that Blender shows for it. */
static us_bounds bounds_of_empty(const us_model *model, const us_node *node) {
    double corners[8][3];
    us_empty_corners(model, node, corners);
    us_bounds box = us_no_bounds();
    if (sorts[node->mechanism].body != VOLUME || sorts[node->mechanism].kind == US_LIFT)
        us_transform_point(&node->transform, (double[3]){0}, corners[0]);
    else
        for (int i = 1; i < 8; i++)
            us_bounds_add(&box, corners[i]);
    us_bounds_add(&box, corners[0]);
    return box;
}

typedef struct adder {
    us_model *model;
    us_bounds *bounds; /* By owner, with its parts. */
    json_t *lifts;     /* From a name to the first lift of it that has found no other end. */
    us_node_list large;
} adder;

/* Where one stands on it: on top of a platform, and at the foot of a cabin or a shaft. */
static us_bounds deck_of(const us_model *model, us_bounds box) {
    int up = us_model_up(model);
    bool flat = us_bounds_side(&box, up) <= us_model_metres(model, 1.01);
    box.low[up] = box.high[up] = flat ? box.high[up] : box.low[up];
    return box;
}

/* It rises as its property says, or to the top of its volume, or to another of its name. */
static bool add_lift(adder *a, const us_node *node, const us_fixture *lift, us_error *error) {
    const us_model *model = a->model;
    int up = us_model_up(model);
    us_bounds from = deck_of(model, a->bounds[node->owner]), to = from;
    const json_t *said = us_property_called(node->properties, "rise");
    double rise = json_is_number(said)     ? json_number_value(said)
                  : is_volume(model, node) ? us_bounds_side(&node->bounds, up)
                                           : 0;
    to.low[up] = to.high[up] = from.low[up] + rise;
    if (rise == 0) {
        us_plain name = us_plain_of(us_without_number(us_span_of(node->label.bare)));
        const json_t *twin = json_object_get(a->lifts, name.text);
        if (!twin)
            return json_object_set_new_nocheck(a->lifts, name.text, json_integer(node->owner)) ==
                       0 ||
                   US_NO_MEMORY(error);
        to = deck_of(model, a->bounds[json_integer_value(twin)]);
        json_object_del(a->lifts, name.text);
    }
    return us_scene_add_device(model->draft, lift, from, to, error) &&
           (!us_leads_back(US_LIFT, node->properties) ||
            us_scene_add_device(model->draft, lift, to, from, error));
}

static bool add_device(adder *a, const us_node *node, us_error *error) {
    us_model *model = a->model;
    int kind = sorts[node->mechanism].kind;
    us_bounds *box = &a->bounds[node->owner];
    if (us_bounds_are_empty(box) && !node->placed)
        return true;
    if (us_bounds_are_empty(box))
        *box = bounds_of_empty(model, node);
    if ((kind == US_SWITCH || kind == US_ENEMY) && !is_small(model, box) &&
        !us_node_chosen_word(model, node)) {
        us_node_list_add(&a->large, node);
        return true;
    }
    us_fixture fixture;
    if (!us_node_fixture(model, node, kind, &fixture, error))
        return false;
    /* Most triggers play a sound, and most plates are for dinner. */
    fixture.optional = kind == US_PLATE;
    return kind == US_LIFT ? add_lift(a, node, &fixture, error)
                           : us_scene_add_device(model->draft, &fixture, *box, *box, error);
}

/* A box within "Region_North" is a house there. */
static bool is_passed(const us_model *model, const us_node *node) {
    body own = sorts[node->mechanism].body;
    bool is_part = node->owner >= 0 && node->owner != node - model->nodes;
    return own == FIGURE ? node->count > 0 && is_small(model, &node->bounds)
                         : own == VOLUME && is_volume(model, node) &&
                               (!is_part || sort_of(model, node) == node->mechanism);
}

static void tell(adder *a) {
    us_model *model = a->model;
    us_node_list passed = {0}, unused = {0}, stuck = {0};
    for (const us_node *node = model->nodes; node < model->nodes + model->node_count; node++)
        if (node->mechanism >= 0 && node->left_out)
            us_node_list_add(&passed, node);
        else if (node->mechanism < 0 && !node->left_out && node->marker < 0 &&
                 node->role == US_ROLE_NONE && node->count == 0 && node->children == 0 &&
                 *node->name && !us_name_has_word(node->label.bare, "light lamp sun camera"))
            us_node_list_add(&unused, node);
    for (void *at = json_object_iter(a->lifts); at; at = json_object_iter_next(a->lifts, at))
        us_node_list_add(&stuck, &model->nodes[json_integer_value(json_object_iter_value(at))]);
    if (stuck.count > 0)
        us_draft_unknown(model->draft,
                         "these lifts stay where they are: %s. Give one the property \"rise\", or "
                         "put another of its name where it stops",
                         us_text_string(&stuck.names));
    us_text_free(&stuck.names);
    us_node_list_note(&a->large, model, true, "these are too large for a switch or an enemy",
                      ". If one is that, give " US_PARAM "object NAME=ROLE");
    us_node_list_note(&passed, model, false, "these are in nobody's way", "");
    us_node_list_note(&unused, model, false, "these empties have no role",
                      ". To give one, use " US_PARAM "object NAME=ROLE");
}

bool us_mechanisms_add(us_model *model, us_error *error) {
    adder a = {model, us_alloc(model->node_count, sizeof(us_bounds), error), json_object(),
               .large = {.count = 0}};
    bool ok = a.bounds != NULL;
    for (size_t i = 0; ok && i < model->node_count; i++) {
        us_node *node = &model->nodes[i];
        a.bounds[i] = us_no_bounds();
        if (node->owner >= 0)
            us_bounds_join(&a.bounds[node->owner], &node->bounds);
        node->left_out |= node->mechanism >= 0 && is_passed(model, node);
    }
    for (size_t i = 0; ok && i < model->node_count; i++)
        ok = model->nodes[i].owner != (int32_t)i || add_device(&a, &model->nodes[i], error);
    tell(&a);
    json_decref(a.lifts);
    free(a.bounds);
    return ok;
}
