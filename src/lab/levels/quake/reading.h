/* A Quake map on its way to a scene with logic, and the stages that read.c takes it through. */
#pragma once

#include "lab/levels/quake/map.h"
#include "lab/levels/scene/scene.h"

#include <string.h>

/* Those from a door to a counter pass it on when they are used. */
typedef enum us_part {
    US_AS_NOTHING,
    US_AS_WORLD,
    US_AS_WALL,
    US_AS_PLAT,
    US_AS_TRAIN,
    US_AS_DOOR,
    US_AS_SECRET_DOOR,
    US_AS_BUTTON,
    US_AS_TRIGGER,
    US_AS_RELAY,
    US_AS_COUNTER,
    US_AS_TELEPORTER,
    US_AS_PUSH,
    US_AS_HURT,
    US_AS_EXIT,
    US_AS_ITEM,
    US_AS_MONSTER
} us_part;

/* What a counter of the logic says of an entity. */
typedef enum us_signal {
    US_WAS_USED,
    US_IS_AWAY, /* It was used, and has not yet come back. */
    US_IS_TOGGLED,
    US_USE_COUNT,
    US_WAS_KILLED,
    US_SIGNALS
} us_signal;

typedef struct us_cause {
    struct us_actor *counter;
    const struct us_cause *next;
} us_cause;

/* An entity that is there for one player. */
typedef struct us_actor {
    const us_map_entity *entity;
    const char *class;
    us_part part;
    int flags;
    double origin[3];
    us_bounds box; /* Of its brushes; empty without any. */

    struct us_actor *targets, *kills, *namesake; /* The first of a name, and the next. */
    struct us_actor *leader, *partner; /* The first and the next of linked doors; else itself. */
    struct us_actor *victim;           /* A monster that this door carries to its death. */
    /* By signal: NULL, or one of the same name whose counter it shares. */
    struct us_actor *twins[US_SIGNALS];
    bool is_targeted, is_doomed; /* Another has it as its target, or its killtarget. */
    bool is_trapped;             /* It is some door's victim. */

    int counters[US_SIGNALS];           /* 0 until a lock asks. */
    const us_cause *causes[US_SIGNALS]; /* The trigger_counters that lead to each. */
    float away;                         /* For so many seconds. */
    int hand;                           /* The lock of a leader that opens on the spot. */
    int visit;
    float used_after; /* The delay with which that visit came. */
} us_actor;

/* A mechanism that is yet to get the effects of what its entity fires. */
typedef struct us_source {
    us_mechanism mechanism;
    us_actor *actor;
    int key; /* That it uses up, or -1. */
} us_source;

typedef struct us_obstacle {
    const us_map_brush *brush;
    us_bounds box;
} us_obstacle;

typedef struct us_quake_reading {
    us_draft *draft;
    us_error *error;
    us_actor *actors, *end;
    us_brush *brushes;
    us_mover *movers;
    us_source *sources;
    us_obstacle *obstacles; /* The world's solid brushes. */
    size_t brush_count, brush_capacity, mover_count, mover_capacity, source_count, source_capacity,
        obstacle_count, obstacle_capacity;
    int visit, pickups, unknowns;
} us_quake_reading;

enum { US_SILVER_KEY, US_GOLD_KEY };

/* The player's: half its width, how far its origin is above its feet, its height and its step. */
enum { US_QUAKE_RADIUS = 16, US_QUAKE_WAIST = 24, US_QUAKE_HEIGHT = 56, US_QUAKE_STEP = 18 };

static inline bool us_actor_is(const us_actor *a, const char *class) {
    return strcmp(a->class, class) == 0;
}

static inline double us_actor_number(const us_actor *a, const char *key, double usual) {
    return us_map_number(a->entity, key, usual);
}

static inline bool us_actor_is_named(const us_actor *a) {
    return *us_map_text(a->entity, "targetname") != 0;
}

/* It takes all of a player's health at one touch. */
static inline bool us_actor_is_deadly(const us_actor *a) {
    return a->part == US_AS_HURT && us_actor_number(a, "dmg", 5) >= 100;
}

/* actors.c: picks the entities, and finds whom each names. */
bool us_quake_cast(us_quake_reading *r, const us_map_entity *entities, int count);

/* Lists it for the proof, after its class and line. */
void us_quake_unknown(us_quake_reading *r, const us_actor *a, const char *fault);

/* Along its "angles" or "angle", where -1 is up and -2 is down. */
void us_actor_direction(const us_actor *a, double direction[3]);

/* Named as "button for gate (line 120)". A volume is one that the body must be in. */
us_mechanism us_actor_mechanism(us_quake_reading *r, const us_actor *a, int kind, const char *noun);
void us_mechanism_fill(us_mechanism *m, us_bounds volume, double margin);

/* solids.c */
bool us_quake_measure(us_quake_reading *r, us_actor *a);
bool us_quake_add_world(us_quake_reading *r, const us_actor *a);

/* Its brushes, all of one kind. With fewer than two stops it stays at the first, if any. */
bool us_quake_add_brushes(us_quake_reading *r, const us_actor *a, int kind, us_mover mover);

/* signals.c, in this order. The locks are -1 on failure, and pass that on. */
bool us_quake_find_causes(us_quake_reading *r);
int us_quake_lock(us_quake_reading *r, us_actor *a, us_signal signal, bool holds);
int us_quake_lock_until_moved(us_quake_reading *r, us_actor *a);
int us_quake_key_lock(us_quake_reading *r, us_actor *door, int key);

/* A lock, or 0, with the further condition that the entity has not been removed. */
int us_quake_while_there(us_quake_reading *r, us_actor *a, int lock);
bool us_quake_add_source(us_quake_reading *r, us_actor *a, us_mechanism mechanism, int key);
bool us_quake_wire(us_quake_reading *r);

/* movers.c. The first gives the key that a door takes, or -1. */
int us_actor_key(const us_actor *a);
bool us_quake_link_doors(us_quake_reading *r);
bool us_quake_add_door(us_quake_reading *r, us_actor *a);
bool us_quake_add_secret_door(us_quake_reading *r, us_actor *a);
bool us_quake_add_plat(us_quake_reading *r, us_actor *a);
bool us_quake_add_train(us_quake_reading *r, us_actor *a);
bool us_quake_add_wall(us_quake_reading *r, us_actor *a);

/* triggers.c */
bool us_quake_add_button(us_quake_reading *r, us_actor *a);
bool us_quake_add_trigger(us_quake_reading *r, us_actor *a);
bool us_quake_add_teleporter(us_quake_reading *r, us_actor *a);
bool us_quake_add_hurt(us_quake_reading *r, us_actor *a);
bool us_quake_add_exit(us_quake_reading *r, us_actor *a);

/* Whether a teleporter brings a monster in when it is fired. */
bool us_quake_sends(const us_actor *teleporter, const us_actor *monster);

/* A switch on the entity's box, which is touched or shot. */
us_mechanism us_quake_switch(us_quake_reading *r, const us_actor *a, const char *noun, bool shot);

/* pushes.c. It comes after the world. */
bool us_quake_add_push(us_quake_reading *r, us_actor *a);

/* things.c */
bool us_quake_knows_monster(const char *class);
bool us_quake_find_victims(us_quake_reading *r);
bool us_quake_add_start(us_quake_reading *r);
bool us_quake_add_item(us_quake_reading *r, us_actor *a);
bool us_quake_add_monster(us_quake_reading *r, us_actor *a);
