#include "lab/levels/scene/locks.h"

#include "lab/levels/places.h"
#include "lab/levels/scene/claims.h"
#include "lab/levels/scene/mechanisms.h"
#include "lab/levels/scene/wiring.h"

static void add_tag(json_t *tags, us_plain tag) {
    json_object_set_new_nocheck(tags, tag.text, json_null());
}

/* What the nodes and the choices have between them, as the keys of objects. */
typedef struct census {
    us_model *model;
    json_t *keys, *wanted; /* Tags: of the keys, and of those that something asks for. */
    json_t *sent;          /* Flags. */
} census;

static void count_fixture(census *c, const us_fixture *fixture) {
    us_need word;
    for (us_span rest = us_span_of(fixture->needs); us_take_need(&rest, &word);)
        add_tag(c->wanted, us_plain_of(word.flag));
    for (us_span rest = us_span_of(fixture->sends); us_take_need(&rest, &word);)
        json_object_setn_new_nocheck(c->sent, word.flag.bytes, word.flag.length, json_null());
}

static bool count_place(void *context, const us_chosen_place *place, us_error *error) {
    census *c = context;
    us_fixture fixture;
    if (place->kind == US_FIND_KEY || place->kind == US_DOOR)
        add_tag(place->kind == US_DOOR ? c->wanted : c->keys, us_lock_tag(place->lock));
    if (place->mechanism >= 0 && us_place_fixture(place, &fixture, c->model->draft->pool, error))
        count_fixture(c, &fixture);
    return true;
}

/* A fault in the choices is found again later, and then blamed on the right file. */
static void take_census(census *c) {
    us_model *model = c->model;
    us_places_visit(model->draft->choices->json, count_place, c, NULL);
    for (const us_node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        us_fixture fixture;
        int kind = node->role == US_ROLE_DOOR ? US_FIXTURE_DOOR : us_node_mechanism(model, node);
        if (node->role == US_FIND_KEY)
            add_tag(c->keys, us_node_lock(node).tag);
        if (kind >= 0 && us_fixture_state(&fixture, kind, node->label.bare, node->properties,
                                          model->draft->pool, NULL))
            count_fixture(c, &fixture);
    }
}

/* "Door_Red_02" goes with "Key_Red" if there is no "Key_Red_02". But "Door_02" is a plain door. */
static bool find_partner(const json_t *partners, us_plain *tag) {
    if (json_object_get(partners, tag->text))
        return true;
    us_plain shorter = us_plain_of(us_without_number(us_span_of(tag->text)));
    if (!*shorter.text || !json_object_get(partners, shorter.text))
        return false;
    *tag = shorter;
    return true;
}

static bool settle_door(census *c, us_node *node, us_node_list *solid, us_error *error) {
    us_model *model = c->model;
    us_prop door = us_node_lock(node);
    us_fixture fixture;
    if (!us_node_fixture(model, node, US_FIXTURE_DOOR, &fixture, error))
        return false;
    bool has_key = find_partner(c->keys, &door.tag),
         names_key = us_property_called(node->properties, "key");
    fixture.secret |= us_name_has_word(node->label.bare, "secret") && !us_node_is_building(node);
    /* A property "needs" may name just its key. */
    fixture.needs = has_key && !names_key &&
                            us_property_called(node->properties, "needs requires") &&
                            !us_property_called(node->properties, "unless")
                        ? ""
                        : fixture.needs;
    bool worked =
        *fixture.needs || (!has_key && fixture.secret) || us_flags_are_sent(c->sent, fixture.hears);
    fixture.has_key = door.latch == US_LATCH_LOCKED ? has_key || names_key || !worked
                                                    : door.latch == US_LATCH_BY_NAME && has_key &&
                                                          (!worked || *door.tag.text);
    if (fixture.has_key) {
        add_tag(c->wanted, door.tag);
        if (!us_scene_lock(model->scene, door.tag.text, &node->lock, error))
            return false;
        fixture.key = node->lock;
    }
    if (worked || (fixture.has_key && fixture.uses_key))
        return us_scene_add_door(model->draft, &fixture, &node->lock, error);
    if (fixture.has_key)
        return true;
    if (door.latch == US_LATCH_BY_NAME && node->certainty != US_CHOSEN &&
        (door.shut || node->certainty != US_SURE)) {
        node->role = US_ROLE_NONE;
        if (!us_node_is_building(node) && node->count > 0 &&
            (node->parent < 0 || model->nodes[node->parent].role != US_ROLE_DOOR))
            us_node_list_add(solid, node);
    }
    return true;
}

static bool settle_key(us_model *model, us_node *node, const json_t *doors, us_error *error) {
    us_plain tag = us_node_lock(node).tag;
    const json_t *used = us_property_called(node->properties, "usedup");
    if (find_partner(doors, &tag) || node->certainty <= US_CHOSEN ||
        us_is_among(tag.text, US_KEY_COLOURS))
        return us_scene_lock(model->scene, tag.text, &node->lock, error) &&
               (!us_says_yes(used) || us_scene_use_up_key(model->draft, node->lock, error));
    node->role = US_ROLE_NONE;
    return true;
}

bool us_locks_pair(us_model *model, us_error *error) {
    census c = {model, json_object(), json_object(), json_object()};
    take_census(&c);
    us_node *end = model->nodes + model->node_count;
    us_node_list solid = {0};
    bool ok = true;
    for (us_node *node = model->nodes; ok && node < end; node++)
        ok = node->role != US_ROLE_DOOR || settle_door(&c, node, &solid, error);
    for (us_node *node = model->nodes; ok && node < end; node++)
        ok = node->role != US_FIND_KEY || settle_key(model, node, c.wanted, error);
    us_node_list_note(&solid, model, true, "these may be doors, but have no key, and stay solid",
                      ". To open one, give " US_PARAM "object NAME=door");
    json_decref(c.keys);
    json_decref(c.wanted);
    json_decref(c.sent);
    return ok;
}
