/**
 * The animat: a walker that learns its way about by its own senses, with no navigation mesh.
 *
 * Lengths are in your world's units, and z is up. Places are on its map, which is your world once
 * us_animat_place() has said where it stands. They are on the floor, to within two radii.
 */
#ifndef UNDERSTUDY_ANIMAT_H
#define UNDERSTUDY_ANIMAT_H

#include "understudy/senses.h"

/** One walker with all that it has learnt. One thread at a time. */
typedef struct us_animat us_animat;

/** Start from us_animat_defaults(). docs/animat.md has the ranges. */
typedef struct us_animat_settings {
    size_t size;     /**< Set by the defaults, so that later releases can add fields. */
    float radius;    /**< Of the body. It gives the scale of everything else. */
    float speed;     /**< The fastest that it can go, in units a second. */
    float range;     /**< Of its whiskers, in radii. */
    float noise;     /**< The error of whiskers and sight, as a share of the distance. */
    float drift;     /**< The error of odometry, as a share of each step. */
    float memory;    /**< Seconds for which it believes that a way is still barred. */
    int32_t pebbles; /**< The most places that it keeps, at 81 bytes each. */
    int32_t thought; /**< The places whose distances it corrects in a tick. */
    bool flinch;     /**< Whether it holds back from what it is about to touch. */
    uint64_t seed;   /**< Of its errors and its random choices. */
} us_animat_settings;

typedef enum us_animat_status {
    US_ANIMAT_IDLE,      /**< It has no order, and no reward is worth the walk. */
    US_ANIMAT_GOING,     /**< By a way that it knows. */
    US_ANIMAT_SEARCHING, /**< It knows no way yet, and looks for one. */
    US_ANIMAT_DONE,      /**< It has arrived, or has explored all that it can reach. */
    US_ANIMAT_NO_WAY     /**< It has looked everywhere, or a door is shut. It goes on trying. */
} us_animat_status;

/** Writes no more than `size` bytes. Call us_animat_defaults() instead. */
US_API void us_animat_fill_defaults(us_animat_settings *settings, size_t size);

/** The default settings, to change as you need. */
static inline us_animat_settings us_animat_defaults(void) {
    us_animat_settings settings;
    us_animat_fill_defaults(&settings, sizeof settings);
    return settings;
}

/**
 * Makes an animat at the origin, facing along +x, with all the memory that its ticks will use. It
 * copies the settings and the senses. Returns NULL and fills `error` if a setting is out of range,
 * a needed sense is NULL, or memory runs out.
 */
US_API us_animat *us_animat_create(const us_animat_settings *settings,
                                   const us_animat_senses *senses, us_error *error);

/** Frees the animat. NULL is allowed. */
US_API void us_animat_free(us_animat *animat);

/**
 * Senses, learns, and returns what the body should do for the next `seconds`, which are limited to
 * between 0.0001 and 1. Allocates nothing.
 */
US_API us_animat_action us_animat_step(us_animat *animat, float seconds);

/** How its current order is going. */
US_API us_animat_status us_animat_progress(const us_animat *animat);

/**
 * Tells it where it stands and faces, as of its next tick. The heading is in degrees, 0 along +x
 * and 90 along +y. If the body was moved there, that tick's odometry must say `teleported`. An
 * unusable position or heading is ignored.
 */
US_API void us_animat_place(us_animat *animat, us_vec3 position, float heading);
/** Where it believes that it stands. NAN after a teleport, until it learns where it came out. */
US_API us_vec3 us_animat_position(const us_animat *animat);

/*
 * Orders. Each replaces the last, and may be repeated in every tick. A place is unusable if it is
 * not finite, or is four million radii from the origin. Seeking or fleeing one stops the animat.
 */

/** Cancels its order. It still collects the rewards that are worth the walk. */
US_API void us_animat_stop(us_animat *animat);

/** Goes to a place, and explores towards it if it knows no way. */
US_API void us_animat_seek(us_animat *animat, us_vec3 place);

/** Keeps at least 48 radii from a place, or as far as it can. */
US_API void us_animat_flee(us_animat *animat, us_vec3 place);

/** Stays about 6 radii from the nearest mover of a `kind`, as the sense `look` reports it. */
US_API void us_animat_follow(us_animat *animat, int32_t kind);

/** Flees from the nearest mover of a `kind`, until it has seen none for `memory` seconds. */
US_API void us_animat_evade(us_animat *animat, int32_t kind);
/** Goes to the nearest landmark or item of a kind, exploring until it has seen one. */
US_API void us_animat_visit(us_animat *animat, int32_t kind);

/**
 * Goes round 1 to 32 places for ever, and skips any that it finds no way to. It copies them.
 * Returns false, fills `error` and changes nothing for another count or an unusable place.
 */
US_API bool us_animat_patrol(us_animat *animat, const us_vec3 *places, int32_t count,
                             us_error *error);

/**
 * The same, but it chooses the order. In each round it goes once to every place, and always to the
 * one that is nearest by its map.
 */
US_API bool us_animat_patrol_unordered(us_animat *animat, const us_vec3 *places, int32_t count,
                                       us_error *error);

/** Walks wherever it has not been. Its status is US_ANIMAT_DONE once it knows of no more. */
US_API void us_animat_explore(us_animat *animat);

/** Keeps its eyes on a place while it walks. With NULL, it faces the way that it goes. */
US_API void us_animat_face(us_animat *animat, const us_vec3 *place);

/*
 * Incentives, which bend any order and last until they are set to 0. Worth and cost are lengths,
 * from 0: how much farther it would walk. An incentive is known by its place or kind, so to move
 * one, first set the old one to 0. Each returns false and fills `error` if a number is unusable, or
 * the animat already has 32 of that sort.
 */

/** Puts a reward on a place, until it has been reached. */
US_API bool us_animat_reward(us_animat *animat, us_vec3 place, float worth, us_error *error);

/** Puts a reward on every item of a `kind`, from 0, that it has seen or sees later. */
US_API bool us_animat_want(us_animat *animat, int32_t kind, float worth, us_error *error);

/** Makes a way through the sphere of this `radius` count as longer by `cost`. */
US_API bool us_animat_avoid(us_animat *animat, us_vec3 place, float radius, float cost,
                            us_error *error);

/*
 * What it knows of the way to a place, as of its last tick. Ways spread outwards over some ticks
 * after a load or a teleport. One through a door that it saw shut does not count.
 */

/**
 * The length of its way to a place, with extra for climbs, water and what it avoids. It may be too
 * high, but never too low. INFINITY if it knows no way.
 */
US_API float us_animat_distance(const us_animat *animat, us_vec3 place);

/** The direction in which that way starts: of length 1, on the map's axes. (0, 0) if none. */
US_API us_vec us_animat_direction(const us_animat *animat, us_vec3 place);
/**
 * Writes the first `most` points of the way, and returns how many it has: 0 without one. Those
 * beyond a teleporter are NAN until it learns where they lie.
 */
US_API int32_t us_animat_path(const us_animat *animat, us_vec3 place, us_vec3 *points,
                              int32_t most);

/**
 * Adds to its map the trail of someone who walked through `count` positions, in order. Two that are
 * more than 12 radii apart are a break in the trail. Returns false and fills `error` for an
 * unusable position, when it learns nothing, or if its pebbles run out, when it learns a part.
 */
US_API bool us_animat_learn(us_animat *animat, const us_vec3 *positions, int32_t count,
                            us_error *error);

/**
 * Returns the size of its map in bytes, or 0 if memory runs out. It writes them only if `capacity`
 * holds them all, so ask first with NULL and 0.
 */
US_API size_t us_animat_save(const us_animat *animat, void *bytes, size_t capacity);

/**
 * Takes `size` bytes of a saved map, or of behaviours that `understudy evolve` made. Returns false,
 * fills `error` and changes nothing if they are damaged or do not fit its settings.
 */
US_API bool us_animat_load(us_animat *animat, const void *bytes, size_t size, us_error *error);

/**
 * Adds to its map what another animat has saved, and keeps what it knew. Both must have been placed
 * in one world by us_animat_place(). Returns false and fills `error` if the bytes are damaged or
 * are for another radius, when it learns nothing, or if its pebbles run out, when it learns a part.
 */
US_API bool us_animat_merge(us_animat *animat, const void *bytes, size_t size, us_error *error);

#endif
