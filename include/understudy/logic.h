/**
 * A level's logic: what opens its doors, moves its players and hurts them.
 *
 * A run keeps **counters**, such as the red keys in hand or the position of a lever.
 * **Mechanisms** change them, and **locks** test them. A door is a wall while its lock is shut.
 *
 * The first 64 counters and locks are those of keys, and every level has them: a key to lock 3 adds
 * 1 to counter 3, and lock 3 is open while that is above 0. A level's own are numbered from
 * US_KEY_LOCKS on, in the order of their lists.
 */
#ifndef UNDERSTUDY_LOGIC_H
#define UNDERSTUDY_LOGIC_H

#include "understudy/level.h"

enum { US_KEY_LOCKS = 64 };

/** A whole number that stays from 0 to 255. */
typedef struct us_counter {
    const char *name; /**< The designer's, or NULL. So are all the names here. */
    int32_t start;
} us_counter;

/** It holds while a counter is from `least` to `most`. */
typedef struct us_condition {
    int32_t counter, least, most;
    bool otherwise; /**< It begins another alternative. */
} us_condition;

/** When a lock opens, once its conditions hold. */
enum {
    US_OPENS_AT_ONCE,
    US_OPENS_AT_HAND, /**< As a player comes up to its door. */
    US_OPENS_IF_TRIED /**< Its door looks like a wall, until a player there presses `use`. */
};

/**
 * It can open while all the conditions of one of its alternatives hold, or if it has none. It shuts
 * when they cease to, as soon as the player is out of its door.
 */
typedef struct us_lock {
    const char *name;
    const us_condition *conditions;
    int32_t condition_count;
    int32_t opens;
} us_lock;

enum {
    US_SET,
    US_ADD,   /**< The value may be negative. */
    US_TOGGLE /**< From 0 to 1, and from anything else to 0. */
};

/** A change to a counter. */
typedef struct us_effect {
    int32_t counter, how, value;
    float seconds; /**< After which the counter goes back to its start; 0 for never. */
} us_effect;

/** The kinds of mechanism. */
enum {
    US_SWITCH, /**< Has its effects when a player beside it, or within `range`, presses `use`. */
    US_PLATE,  /**< Has its effects when a player comes into its box. */
    US_ENEMY,  /**< Meets a player in its sight and `range`. Has its effects when beaten. */
    US_HAZARD, /**< Takes `strength` from a player's health for each second in its box. */
    US_CHECKPOINT, /**< Where a player who has been in its box comes back after dying. */
    US_SECRET,     /**< Counts as found when a player comes into its box. */
    US_REGION,     /**< Only names its box. */
    US_TELEPORTER, /**< Sends a player who steps into its box to `to`. */
    US_JUMP_PAD,   /**< The same, but through the air, and `seconds` slower than walking there. */
    US_BARRIER,    /**< Bars some sides of its box, and hides nothing: a ledge, or a fence. */
    US_LIFT /**< Takes a player who steps into its box to the floor nearest `to`, in `seconds`. */
};

/** The sides of a barrier, as seen on a plan. They are bits. */
enum { US_EAST = 1, US_SOUTH = 2, US_WEST = 4, US_NORTH = 8 };

/** Start from zeros. Its lengths are in cells or, in a scene, in the scene's coordinates. */
typedef struct us_mechanism {
    int32_t kind;
    const char *name;
    /** Its box. Cell (3, 4) is from {3, 4} to {4, 5}. On a level of cells it has no height. */
    double low[3], high[3];
    const us_effect *effects;
    int32_t effect_count;
    bool once;   /**< It has its effects only the first time. */
    bool hidden; /**< A switch that players do not see, and press only by trying the walls. */
    /**
     * One of the level's own locks, or 0. While that is shut it does nothing; but a barrier stands
     * only then.
     */
    int32_t lock;
    float range, strength, seconds;
    double to[3];
    int32_t no_entry, no_exit; /**< A barrier's sides. */
} us_mechanism;

/** Start from zeros. */
typedef struct us_logic {
    const us_counter *counters;
    int32_t counter_count; /**< Up to 10,000. */
    const us_lock *locks;
    int32_t lock_count; /**< Up to 60,000. */
    const us_mechanism *mechanisms;
    int32_t mechanism_count; /**< Up to 60,000. */
    bool death_resets;       /**< Dying starts the level afresh, and not only moves the player. */
    bool one_key_each;       /**< A key stays where it is while one to its lock is in hand. */
} us_logic;

/**
 * As us_level_create_with(), and doors may have the logic's locks. Keeps no pointer to what it is
 * given. With a teleporter, a jump pad or a barrier, the body must be under a cell wide.
 */
US_API us_level *us_level_create_with_logic(int32_t width, int32_t height, const char *symbols,
                                            const us_piece *pieces, int32_t count,
                                            const us_logic *logic, us_error *error);

/** The level's copy. It lasts as long as the level. */
US_API const us_logic *us_level_logic(const us_level *level);

#endif
