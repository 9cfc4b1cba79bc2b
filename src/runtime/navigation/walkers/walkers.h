/* The animat as a player of walk and of explore, and the bots with no map that it is measured
 * beside. */
#pragma once

#include "runtime/navigation/walk/match.h"
#include "understudy/animat.h"

/* Those of the animat's settings that the rules do not fix. */
typedef struct us_walker_settings {
    float pace, noise, drift, memory;
    int32_t pebbles, thought;
    bool flinch;
    int32_t gait;
} us_walker_settings;

enum { US_GAIT_OWN, US_GAIT_PERSONA };

extern const us_fields us_walker_fields;

/* The mind of any player of walk. A caller may take over from the game's marks. */
typedef struct us_walker {
    us_animat *animat; /* NULL for a bot with no map. */
    bool commanded;    /* The animat then has the caller's orders, and another bot this goal. */
    bool has_goal;
    us_vec3 goal;
} us_walker;

/* The animats take a saved map or behaviours as what they have learnt. */
extern const us_player_kind us_walking_animat, us_exploring_animat, us_reactive, us_reynolds;

/* For a bot with no map: unless it is commanded, its goal is the nearest mark. */
void us_walker_aim(us_walker *walker, const us_walk_observation *seen);

/* The senses of a seat of walk, as an animat takes them. The caller keeps `seen` up to date. */
typedef struct us_walker_view {
    const us_seat *seat;
    us_walk_observation seen;
} us_walker_view;

us_animat_senses us_walker_senses(us_walker_view *view);

/* What the rules say of the body, in cells. The level gives only its size and its pace. */
typedef struct us_walker_frame {
    float radius, speed, sight;
    const us_level *level;
} us_walker_frame;

us_animat *us_walker_animat(const us_walker_settings *settings, us_walker_frame frame,
                            const us_animat_senses *senses, uint64_t seed, us_pool *pool,
                            us_error *error);
