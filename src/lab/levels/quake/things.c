/* The start, items and monsters. */
#include "lab/levels/quake/reading.h"

enum { MOST_PICKUPS = 500, MEGAHEALTH = 2 };

/* What players go out of their way for. Plain health and ammunition are left out. */
static const struct {
    const char *class, *name;
} pickups[] = {{"weapon_supershotgun", "super shotgun"},
               {"weapon_nailgun", "nailgun"},
               {"weapon_supernailgun", "super nailgun"},
               {"weapon_grenadelauncher", "grenade launcher"},
               {"weapon_rocketlauncher", "rocket launcher"},
               {"weapon_lightning", "thunderbolt"},
               {"item_armor1", "green armour"},
               {"item_armor2", "yellow armour"},
               {"item_armorInv", "red armour"},
               {"item_artifact_envirosuit", "biosuit"},
               {"item_artifact_invisibility", "ring of shadows"},
               {"item_artifact_invulnerability", "pentagram"},
               {"item_artifact_super_damage", "quad damage"},
               {"item_sigil", "rune"}};

/* No recording backs the figures. A strength is the health that a fight is assumed to cost. */
static const struct monster {
    const char *class, *name;
    float range, strength;
} monsters[] =
    {{"monster_army", "grunt", 512, 1},         {"monster_dog", "dog", 256, 1},
     {"monster_fish", "rotfish", 128, 1},       {"monster_enforcer", "enforcer", 512, 2},
     {"monster_knight", "knight", 256, 1},      {"monster_wizard", "scrag", 512, 2},
     {"monster_zombie", "zombie", 384, 1},      {"monster_ogre", "ogre", 512, 3},
     {"monster_ogre_marksman", "ogre", 512, 3}, {"monster_hell_knight", "death knight", 512, 4},
     {"monster_tarbaby", "spawn", 256, 4},      {"monster_demon1", "fiend", 384, 5},
     {"monster_shalrath", "vore", 768, 8},      {"monster_shambler", "shambler", 600, 12}},
  any_monster = {"", "monster", 512, 3};

/* Such a zombie hangs on a wall. */
enum { CRUCIFIED = 1 };

static const struct monster *monster_of(const char *class) {
    for (int i = 0; i < US_COUNT(monsters); i++)
        if (strcmp(monsters[i].class, class) == 0)
            return &monsters[i];
    return &any_monster;
}

bool us_quake_knows_monster(const char *class) {
    return monster_of(class) != &any_monster;
}

static us_bounds box_round(const double at[3], double below, double above) {
    return (us_bounds){{at[0] - 16, at[1] - 16, at[2] - below},
                       {at[0] + 16, at[1] + 16, at[2] + above}};
}

static bool add_marker(us_quake_reading *r, const us_actor *a, us_marker marker) {
    memcpy(marker.at, a->origin, sizeof marker.at);
    return us_scene_add_marker(r->draft->scene, &marker, r->error);
}

bool us_quake_add_start(us_quake_reading *r) {
    static const char *const classes[] = {"info_player_start", "info_player_coop",
                                          "info_player_deathmatch"};
    for (int i = 0; i < US_COUNT(classes); i++)
        for (const us_actor *a = r->actors; a < r->end; a++)
            if (us_actor_is(a, classes[i]))
                return add_marker(r, a, (us_marker){.kind = US_MARKER_START});
    return true;
}

bool us_quake_add_item(us_quake_reading *r, us_actor *a) {
    us_marker marker = {
        US_FIND_PICKUP,
        .name = us_actor_is(a, "item_health") && a->flags & MEGAHEALTH ? "megahealth" : NULL};
    for (int i = 0; i < US_COUNT(pickups); i++)
        marker.name = us_actor_is(a, pickups[i].class) ? pickups[i].name : marker.name;
    if (us_actor_is(a, "item_key1"))
        marker = (us_marker){US_FIND_KEY, US_SILVER_KEY, .name = "silver key"};
    if (us_actor_is(a, "item_key2"))
        marker = (us_marker){US_FIND_KEY, US_GOLD_KEY, .name = "gold key"};
    if (marker.name && (marker.kind == US_FIND_KEY || r->pickups++ < MOST_PICKUPS) &&
        !add_marker(r, a, marker))
        return false;
    if (!a->targets && !a->kills)
        return true;
    /* An item drops to the floor first. */
    us_mechanism m = us_actor_mechanism(
        r, a, US_PLATE, marker.kind == US_FIND_KEY ? "key's trigger" : "item's trigger");
    us_mechanism_fill(&m, box_round(a->origin, US_QUAKE_WAIST, US_QUAKE_HEIGHT), 8);
    m.once = true;
    return us_quake_add_source(r, a, m, -1);
}

/* Whether a door that goes down has a monster on it, and takes that into a deadly trigger_hurt. */
static bool drowns(const us_quake_reading *r, const us_actor *door, const us_actor *monster) {
    double direction[3];
    us_actor_direction(door, direction);
    us_bounds body = box_round(monster->origin, 64, 0);
    if (direction[2] > -1 || us_bounds_gap(&door->box, &body) > 0)
        return false;
    body.low[2] = door->box.low[2] + us_actor_number(door, "lip", 8);
    for (const us_actor *a = r->actors; a < r->end; a++)
        if (us_actor_is_deadly(a) && us_bounds_gap(&a->box, &body) <= 0)
            return true;
    return false;
}

/* Mappers make a boss by giving a monster armour that no weapon is meant to get through. */
bool us_quake_find_victims(us_quake_reading *r) {
    for (us_actor *a = r->actors; a < r->end; a++) {
        if (a->part != US_AS_MONSTER || us_actor_number(a, "armorvalue", 0) <= 0)
            continue;
        for (us_actor *door = r->actors; door < r->end && !a->is_trapped; door++) {
            if (!us_draft_spend(r->draft,
                                door->part == US_AS_DOOR ? (double)(r->end - r->actors) : 1,
                                r->error))
                return false;
            if (door->part == US_AS_DOOR && !door->victim && (a->is_trapped = drowns(r, door, a)))
                door->victim = a;
        }
    }
    return true;
}

bool us_quake_add_monster(us_quake_reading *r, us_actor *a) {
    if (us_actor_is(a, "monster_zombie") && a->flags & CRUCIFIED)
        return true;
    const struct monster *kind = monster_of(a->class);
    us_mechanism m = us_actor_mechanism(r, a, US_ENEMY, kind->name);
    us_bounds box = box_round(a->origin, US_QUAKE_WAIST, 40);
    for (us_actor *t = r->actors; t < r->end && !m.lock; t++)
        if (us_quake_sends(t, a)) {
            box = box_round(t->targets->origin, 0, 64);
            m.lock = us_quake_lock(r, t, US_WAS_USED, true);
        }
    memcpy(m.low, box.low, sizeof m.low);
    memcpy(m.high, box.high, sizeof m.high);
    m.range = kind->range;
    m.strength = kind->strength;
    m.once = true;
    return us_draft_spend(r->draft, (double)(r->end - r->actors), r->error) &&
           us_quake_add_source(r, a, m, -1);
}
