#include "lab/levels/scene/grouping.h"

#include "lab/levels/scene/claims.h"
#include "lab/levels/scene/locks.h"
#include "lab/levels/scene/mechanisms.h"

#include <stdlib.h>

/* What lies within a node. */
typedef struct family {
    us_bounds bounds;
    size_t triangles;
    int alike;     /* Children that claim its role. */
    bool is_group; /* Each child is a marker, and it is none itself. */
} family;

static bool has_role(const us_node *node) {
    return node->role != US_ROLE_NONE && node->role != US_ROLE_WALL;
}

static void measure_families(const us_model *model, family *families) {
    for (size_t i = 0; i < model->node_count; i++)
        families[i] = (family){.bounds = us_no_bounds()};
    for (size_t i = model->node_count; i-- > 0;) {
        const us_node *node = &model->nodes[i];
        if (node->ignored)
            continue;
        us_bounds_join(&families[i].bounds, &node->bounds);
        families[i].triangles += node->count;
        if (node->parent < 0)
            continue;
        family *above = &families[node->parent];
        us_bounds_join(&above->bounds, &families[i].bounds);
        above->triangles += families[i].triangles;
        above->alike += node->role == model->nodes[node->parent].role;
    }
}

static double narrower_side(const us_model *model, const us_bounds *bounds) {
    return fmin(us_bounds_side(bounds, 0), us_bounds_side(bounds, us_model_across(model)));
}

static double wider_side(const us_model *model, const us_bounds *bounds) {
    return fmax(us_bounds_side(bounds, 0), us_bounds_side(bounds, us_model_across(model)));
}

static bool is_plural(const us_node *node) {
    us_plain name = us_plain_of(us_without_number(us_span_of(node->label.bare)));
    return us_is_among(name.text, "targets goals objectives exits keys pickups items collectibles "
                                  "coins loot doors ladders");
}

static bool is_group(const us_model *model, const us_node *node, const family *own) {
    if (!has_role(node) || node->count > 0 || node->children == 0)
        return false;
    if (is_plural(node))
        return true;
    bool spread = us_bounds_are_empty(&own->bounds) ||
                  wider_side(model, &own->bounds) > us_model_metres(model, 4);
    return node->role < US_ROLE_START && spread &&
           (own->alike > 1 || (node->certainty == US_CHOSEN && node->children > 1));
}

/* A room or a gatehouse may be named for what happens in it. A plain box of any size is a trigger.
 */
static bool is_too_large(const us_model *model, const us_node *node, const family *own) {
    double metre = us_model_metres(model, 1);
    /* Blender's new cube is two metres. */
    if (node->loosely_named)
        return us_bounds_longest(&own->bounds) > 2.01 * metre;
    /* In units that are unknown and small, nothing can be told from a size. */
    if (!model->scene->states_units &&
        us_bounds_side(&own->bounds, us_model_up(model)) > 100 * metre)
        return false;
    bool wide = narrower_side(model, &own->bounds) > 4 * metre;
    if (node->role == US_ROLE_DOOR)
        return wide || wider_side(model, &own->bounds) > 10 * metre;
    return node->role != US_ROLE_LADDER && wide && own->triangles > 12;
}

static void pass_roles_down(us_model *model, family *families) {
    us_node_list large = {0};
    for (size_t i = 0; i < model->node_count; i++) {
        us_node *node = &model->nodes[i];
        if (node->ignored || node->role == US_ROLE_WALL)
            continue;
        const us_node *parent = node->parent >= 0 ? &model->nodes[node->parent] : NULL;
        bool in_group = parent && families[node->parent].is_group;
        if (in_group && (!has_role(node) || node->role == parent->role) &&
            node->certainty != US_CHOSEN && !us_node_is_building(node)) {
            node->role = parent->role;
            node->certainty = parent->certainty;
        }
        /* The mesh of a key, or a collision mesh, is no second marker. */
        if (node->collides_for >= 0 ||
            (parent && !in_group && node->role == parent->role && node->role != US_ROLE_DOOR))
            node->role = US_ROLE_NONE;
        families[i].is_group = is_group(model, node, &families[i]);
        if (has_role(node) && !families[i].is_group && node->certainty != US_CHOSEN &&
            is_too_large(model, node, &families[i])) {
            if (node->certainty == US_SURE || node->certainty == US_SURE_IF_ALONE)
                us_node_list_add(&large, node);
            node->role = US_ROLE_NONE;
        }
    }
    for (size_t i = 0; i < model->node_count; i++)
        if (families[i].is_group)
            model->nodes[i].role = US_ROLE_NONE;
    us_node_list_note(&large, model, true,
                      "these are named as markers, but are too large, and stay solid",
                      ". If one is a marker, give " US_PARAM "object NAME=ROLE");
}

/* A bare "Spawn" is the player's only if nothing else is. */
static void drop_doubtful(us_model *model) {
    int sure = 0, loose = 0;
    us_node *end = model->nodes + model->node_count;
    for (const us_node *node = model->nodes; node < end; node++) {
        sure += node->role == US_ROLE_START && node->certainty <= US_CHOSEN;
        loose += node->role == US_ROLE_START && node->certainty == US_SURE_IF_ALONE;
    }
    for (us_node *node = model->nodes; node < end; node++)
        if (node->certainty == US_DOUBTFUL ||
            (node->certainty == US_SURE_IF_ALONE && (sure > 0 || loose > 1)))
            node->role = US_ROLE_NONE;
}

static void assign_parts(us_model *model) {
    for (size_t i = 0; i < model->node_count; i++) {
        us_node *node = &model->nodes[i];
        int32_t above = node->parent >= 0 ? model->nodes[node->parent].marker : -1;
        const us_node *owner = above >= 0 ? &model->nodes[above] : NULL;
        /* The leaves of a locked door are locked with it. */
        if (owner && node->role == owner->role && (node->lock < 0 || node->lock == owner->lock))
            node->role = US_ROLE_NONE;
        if (has_role(node))
            node->marker = (int32_t)i;
        else if (!node->ignored && node->role != US_ROLE_WALL && !us_node_is_building(node))
            node->marker = above;
    }
    for (us_node *node = model->nodes; node < model->nodes + model->node_count; node++)
        if (node->collides_for >= 0)
            node->marker = model->nodes[node->collides_for].marker;
}

bool us_markers_group(us_model *model, us_error *error) {
    family *families = us_alloc(model->node_count, sizeof *families, error);
    if (!families)
        return false;
    measure_families(model, families);
    pass_roles_down(model, families);
    free(families);
    drop_doubtful(model);
    us_mechanisms_find(model);
    if (!us_locks_pair(model, error))
        return false;
    assign_parts(model);
    return true;
}
