/* Health, fights and death in a match of explore. No recording backs any of it. */
#pragma once

#include "runtime/base/random.h"
#include "runtime/world/visit.h"
#include "understudy/explore.h"

/* What a level has cost one player, and the secrets that it gave up. */
typedef struct us_toll {
    int32_t deaths;
    int32_t secrets; /* The most that were found in one life, if dying resets the level. */
    float health_lost, fight_seconds;
} us_toll;

typedef struct us_danger {
    us_random random;
    float health; /* 0 while the player is dead. */
    float dead_for;
    int respawns;
    float foe_left; /* The strength that the first foe still has; 0 until the fight begins. */
    float luck;     /* The factor of that fight's damage. */
    us_terrain_body respawn;
    int checkpoint; /* That `respawn` is at; or -1. */
    us_toll toll;
} us_danger;

static inline int us_count_mechanisms(const us_level *level, int kind) {
    int count = 0;
    for (int i = 0; i < level->logic.mechanism_count; i++)
        count += level->logic.mechanisms[i].kind == kind;
    return count;
}

static inline bool us_level_is_dangerous(const us_level *level) {
    return us_count_mechanisms(level, US_ENEMY) + us_count_mechanisms(level, US_HAZARD) > 0;
}

/* Whether a hazard of this strength kills before a cell of it is crossed. */
bool us_harm_is_deadly(float harm, const us_explore_rules *rules);

/* Whether an enemy kills the best and luckiest player. */
bool us_enemy_is_unbeatable(const us_mechanism *enemy, const us_explore_rules *rules);

/* With the visit's body at the start. */
us_danger us_danger_start(const us_visit *visit, const us_explore_rules *rules, uint64_t seed);

/* A fight waits until the body has come down, or a jump would fall short. */
static inline bool us_danger_is_fighting(const us_danger *danger, const us_visit *visit) {
    return visit->workings.foe_count > 0 && danger->health > 0 &&
           !us_terrain_is_aloft(&visit->terrain);
}

/* Whether the player cannot move. */
static inline bool us_danger_holds(const us_danger *danger, const us_visit *visit) {
    return danger->health == 0 || us_danger_is_fighting(danger, visit);
}

/* A tick of so many seconds, after us_visit_work(). Returns whether the player respawned. */
bool us_danger_step(us_danger *danger, us_visit *visit, const us_explore_rules *rules,
                    float seconds, bool strikes);
