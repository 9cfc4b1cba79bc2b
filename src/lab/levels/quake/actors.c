/* Which entities take part, as what, and whom they name. */
#include "lab/levels/quake/reading.h"

#include <stdio.h>

enum { NOT_ON_NORMAL = 512, MOST_UNKNOWNS = 20, DEEPEST_GROUP = 100 };

static const char *const classes[] = {
    [US_AS_NOTHING] =
        "func_illusionary func_detail_illusionary func_illusionary_visblocker func_episodegate "
        "info_null info_notnull info_intermission info_teleport_destination path_corner "
        "air_bubbles viewthing "
        "misc_explobox misc_explobox2 misc_fireball misc_noisemaker trap_spikeshooter trap_shooter "
        "trigger_setskill trigger_monsterjump",
    [US_AS_WORLD] = "worldspawn func_group func_detail func_detail_wall func_detail_fence",
    [US_AS_WALL] = "func_wall func_bossgate",
    [US_AS_PLAT] = "func_plat",
    [US_AS_TRAIN] = "func_train",
    [US_AS_DOOR] = "func_door",
    [US_AS_SECRET_DOOR] = "func_door_secret",
    [US_AS_BUTTON] = "func_button",
    [US_AS_TRIGGER] = "trigger_once trigger_multiple trigger_secret trigger_onlyregistered",
    [US_AS_RELAY] = "trigger_relay",
    [US_AS_COUNTER] = "trigger_counter",
    [US_AS_TELEPORTER] = "trigger_teleport",
    [US_AS_PUSH] = "trigger_push",
    [US_AS_HURT] = "trigger_hurt",
    [US_AS_EXIT] = "trigger_changelevel",
    [US_AS_ITEM] =
        "item_key1 item_key2 item_sigil item_health item_armor1 item_armor2 item_armorInv "
        "item_shells item_spikes item_rockets item_cells item_weapon item_artifact_envirosuit "
        "item_artifact_invisibility item_artifact_invulnerability item_artifact_super_damage "
        "weapon_supershotgun weapon_nailgun weapon_supernailgun weapon_grenadelauncher "
        "weapon_rocketlauncher weapon_lightning"};

/* The game's own, and those of engines and compilers that change only looks and sounds. */
static const char known_keys[] = "classname origin angle angles spawnflags target targetname "
                                 "killtarget delay wait speed lip health dmg height "
                                 "count message sounds map t_width t_length style noise alpha "
                                 "effects model skin frame light mangle "
                                 "armortype armorvalue";

void us_quake_unknown(us_quake_reading *r, const us_actor *a, const char *fault) {
    if (++r->unknowns <= MOST_UNKNOWNS)
        us_draft_unknown(r->draft, "the %.60s on line %d %s%s", a->class, a->entity->line, fault,
                         r->unknowns == MOST_UNKNOWNS ? ". No more are listed" : "");
}

static bool is_only_for_show(const char *class) {
    us_span name = us_span_of(class);
    return us_span_starts(name, "light") || us_span_starts(name, "ambient_") ||
           us_span_starts(name, "info_player_");
}

static bool may_open_a_way(const us_actor *a) {
    us_span name = us_span_of(a->class);
    return a->entity->brushes || us_actor_is_named(a) || *us_map_text(a->entity, "target") ||
           *us_map_text(a->entity, "killtarget") || us_span_starts(name, "item_") ||
           us_span_starts(name, "key") || us_span_starts(name, "trigger_");
}

static us_part part_of(us_quake_reading *r, const us_actor *a) {
    for (int part = 0; part < US_COUNT(classes); part++)
        if (*a->class && !strchr(a->class, ' ') && us_is_among(a->class, classes[part]))
            return (us_part)part;
    if (us_quake_knows_monster(a->class))
        return US_AS_MONSTER;
    if (is_only_for_show(a->class))
        return US_AS_NOTHING;
    us_span name = us_span_of(a->class);
    bool solid = us_span_starts(name, "func_"), monster = us_span_starts(name, "monster_");
    if (may_open_a_way(a) || us_actor_is(a, "monster_oldone"))
        us_quake_unknown(r, a,
                         solid ? "is not understood, and is taken as a wall"
                               : "is not understood, and is left out");
    else if (monster)
        return US_AS_MONSTER;
    return solid ? US_AS_WALL : US_AS_NOTHING;
}

static void check_keys(us_quake_reading *r, const us_actor *a) {
    for (const us_map_pair *p = a->entity->pairs; p && a->part > US_AS_WORLD; p = p->next) {
        bool matters = a->part < US_AS_ITEM || strstr(p->key, "target");
        if (!matters || *p->key == '_' || !*p->key || !*p->value || us_is_among(p->key, known_keys))
            continue;
        char fault[100];
        snprintf(fault, sizeof fault, "has the key \"%.40s\", which is not understood", p->key);
        us_quake_unknown(r, a, fault);
    }
}

/* TrenchBroom saves a layer that is not for export too. `groups` has their numbers, by their ids.
 */
static bool is_omitted(const us_map_entity *entities, const us_map_entity *e,
                       const json_t *groups) {
    for (int depth = 0; depth < DEEPEST_GROUP; depth++) {
        /* That of the default layer is on worldspawn, and only an export drops what is in it. */
        if (e != entities && us_map_number(e, "_tb_layer_omit_from_export", 0) != 0)
            return true;
        const char *group = us_map_text(e, "_tb_group");
        const json_t *parent =
            json_object_get(groups, *group ? group : us_map_text(e, "_tb_layer"));
        if (!parent)
            break;
        e = entities + json_integer_value(parent);
    }
    return false;
}

static bool enter(json_t *index, const char *name, ptrdiff_t number, us_error *error) {
    return !*name || json_object_set_new_nocheck(index, name, json_integer(number)) == 0 ||
           US_NO_MEMORY(error);
}

static us_actor *named_by(const us_quake_reading *r, const json_t *names, const us_actor *a,
                          const char *key) {
    const json_t *found = json_object_get(names, us_map_text(a->entity, key));
    return found ? r->actors + json_integer_value(found) : NULL;
}

static bool find_names(us_quake_reading *r, json_t *names) {
    for (us_actor *a = r->end; a > r->actors;) {
        a--;
        a->namesake = named_by(r, names, a, "targetname");
        if (!enter(names, us_map_text(a->entity, "targetname"), a - r->actors, r->error))
            return false;
    }
    for (us_actor *a = r->actors; a < r->end; a++) {
        a->targets = named_by(r, names, a, "target");
        a->kills = named_by(r, names, a, "killtarget");
        const char *target = us_map_text(a->entity, "target");
        if (*target && !json_object_get(names, target) &&
            (a->part == US_AS_BUTTON || a->part == US_AS_COUNTER))
            us_draft_note(
                r->draft, true,
                "the %.40s on line %d has the target \"%.40s\", and nothing has that name",
                a->class, a->entity->line, target);
        for (us_actor *t = a->targets; t && !t->is_targeted; t = t->namesake)
            t->is_targeted = true;
        for (us_actor *t = a->kills; t && !t->is_doomed; t = t->namesake)
            t->is_doomed = true;
    }
    return true;
}

bool us_quake_cast(us_quake_reading *r, const us_map_entity *entities, int count) {
    json_t *groups = json_object(), *names = json_object();
    bool ok = (r->actors = r->end = US_NEW(r->draft->pool, us_actor, count, r->error)) &&
              ((groups && names) || US_NO_MEMORY(r->error));
    for (int i = 0; ok && i < count; i++)
        ok = enter(groups, us_map_text(&entities[i], "_tb_id"), i, r->error);
    for (const us_map_entity *e = entities; ok && e < entities + count; e++) {
        us_actor *a = r->end;
        *a = (us_actor){e, us_map_text(e, "classname"),
                        .flags = (int)us_map_number(e, "spawnflags", 0), .box = us_no_bounds(),
                        .leader = a};
        if (is_omitted(entities, e, groups) ||
            (a->flags & NOT_ON_NORMAL && !us_is_among(a->class, classes[US_AS_WORLD])))
            continue;
        a->part = part_of(r, a);
        if (a->part != US_AS_WORLD)
            us_map_vector(e, "origin", a->origin);
        check_keys(r, a);
        r->end++;
    }
    ok = ok && find_names(r, names);
    json_decref(groups);
    json_decref(names);
    return ok;
}

void us_actor_direction(const us_actor *a, double direction[3]) {
    double angles[3] = {0, us_actor_number(a, "angle", 0), 0};
    if (*us_map_text(a->entity, "angles"))
        us_map_vector(a->entity, "angles", angles);
    bool upright = angles[0] == 0 && (angles[1] == -1 || angles[1] == -2);
    us_vec yaw = us_direction((float)angles[1]),
           pitch = us_direction(upright ? (angles[1] == -1 ? -90.f : 90.f) : (float)angles[0]);
    const double along[3] = {pitch.x * yaw.x, pitch.x * yaw.y, -pitch.y};
    for (int axis = 0; axis < 3; axis++)
        direction[axis] = fabs(along[axis]) < 1e-5 ? 0 : along[axis];
}

us_mechanism us_actor_mechanism(us_quake_reading *r, const us_actor *a, int kind,
                                const char *noun) {
    const char *target = us_map_text(a->entity, "target");
    target = *target ? target : us_map_text(a->entity, "killtarget");
    target = kind <= US_PLATE && us_is_utf8(us_span_of(target)) ? target : "";
    char name[160];
    snprintf(name, sizeof name, "%s%s%.*s (line %d)", noun, *target ? " for " : "",
             (int)us_span_cut(us_span_of(target), 40).length, target, a->entity->line);
    return (us_mechanism){kind,
                          .name = us_pool_string(r->draft->pool, name, strlen(name), r->error)};
}

/* A box works on floors up to a step above it, and the game's volumes do not. */
void us_mechanism_fill(us_mechanism *m, us_bounds volume, double margin) {
    for (int axis = 0; axis < 2; axis++) {
        m->low[axis] = volume.low[axis] - margin;
        m->high[axis] = volume.high[axis] + margin;
    }
    m->high[2] = volume.high[2] - US_QUAKE_STEP + (m->kind == US_HAZARD ? -0.5 : 0.5);
    m->low[2] = fmin(volume.low[2], m->high[2]);
}
