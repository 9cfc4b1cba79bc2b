/**
 * The robot of `towers`: scans and encoder counts in, wheel speeds out. It knows nothing of the
 * simulation, so it could drive a real one.
 *
 * Lengths are in metres. Places are in the frame in which it started: x ahead, and y at 90 degrees,
 * to whichever side you count angles. Towers are numbered by their bearing from there. They are
 * 0.15 m across, and the walls are within 3 m along either axis.
 */
#ifndef UNDERSTUDY_ROBOT_H
#define UNDERSTUDY_ROBOT_H

#include "understudy/director.h"
#include "understudy/steering.h"

/** Allocates nothing once it is made. */
typedef struct us_robot us_robot;

/** What the robot believes. Later releases may add members at the end. */
typedef struct us_situation {
    us_vec position, velocity;
    float heading;
    bool mapped; /**< It has found four towers. Until then it will not play. */
    us_vec towers[4];
    bool taken[4]; /**< Fully lit. */
    bool player_found;
    us_vec player, player_velocity;
    us_vec obstacle; /**< The nearest point of anything. */

    /** The names of the rows in force; "" before the first plan. */
    const char *state, *intention, *action;
    float state_seconds, action_seconds;

    /** How many have ended, and how the last went. An attack lasts until the next begins. */
    int32_t attacks;
    bool attack_lit;      /**< The player lit a light meanwhile. */
    float attack_nearest; /**< That the robot came to its tower. */
    int32_t microgames;
    us_outcome outcome; /**< For the player. */

    /** With the setting `habits`: "guards" or "lingers", once it can tell. Else "none". */
    const char *habit;
} us_situation;

/** Where an action is heading. It arrives as the robot's own place. */
typedef struct us_aim {
    us_vec target, target_velocity;
    float haste; /**< Times the profile's speed. It arrives as 1. */
} us_aim;

typedef enum us_layer {
    US_LAYER_STATE,
    US_LAYER_INTENTION,
    US_LAYER_ACTION,
    US_LAYER_BEHAVIOUR
} us_layer;

/**
 * A row of the planner's table. In each layer it takes, of the rows that serve the one above, that
 * with the most merit. An action is kept until it is done or the intention changes.
 */
typedef struct us_plan_row {
    us_layer layer;
    us_steering steering; /**< For a behaviour. */
    const char *serves;   /**< The name of a row in the layer above; NULL for a state. */
    const char *name;
    /** 0 rules the row out, and NULL is always 1. The built-in rows have up to 2. */
    float (*merit)(const us_situation *situation, void *context);
    /** For an action: called 30 times a second, until it returns false for done. */
    bool (*aim)(const us_situation *situation, us_aim *aim, void *context);
    void *context;
} us_plan_row;

/** Start from us_robot_defaults(), which are the simulated robot's. */
typedef struct us_robot_settings {
    size_t size; /**< Set by the defaults, so that later releases can add fields. */
    float arm;   /**< From the centre to each wheel. They stand at 60, 180 and 300 degrees. */
    float counts_a_metre;
    float fastest_rim; /**< Metres a second. */
    us_vec laser;      /**< Where the first is. The second has the opposite y and heading. */
    float laser_heading;
    int32_t beams;  /**< Of each, by rising angle, evenly about its heading. */
    float spacing;  /**< Degrees between beams. */
    int32_t lights; /**< On each tower. */
    int32_t row_count;
    const us_plan_row
        *rows;       /**< Added to the built-in table. Their texts must outlive the robot. */
    size_t row_size; /**< Set by the defaults. */
    uint64_t seed;
    bool habits; /**< Whether it watches for the player's habits, and counters them. */
} us_robot_settings;

typedef enum us_robot_phase {
    US_ROBOT_IDLE,    /**< It stops, and keeps watching. */
    US_ROBOT_MAPPING, /**< The field is empty. It turns in a small circle, for which 2 s will do. */
    US_ROBOT_PLAYING
} us_robot_phase;

/** What the hardware reports at one moment. */
typedef struct us_robot_senses {
    size_t size; /**< sizeof(us_robot_senses), so that later releases can add fields. */
    us_robot_phase phase;
    float seconds; /**< Since the last step; about 1 / 60. */
    /** The first laser's and then the second's; NULL if there is no new scan. 0 is no echo. */
    const float *ranges;
    int32_t counts[3]; /**< The encoders' totals. They may wrap. */
    int32_t lit[4];
} us_robot_senses;

/** Writes no more than `size` bytes. Call us_robot_defaults() instead. */
US_API void us_robot_fill_defaults(us_robot_settings *settings, size_t size);

/** The default settings, to change as you need. */
static inline us_robot_settings us_robot_defaults(void) {
    us_robot_settings settings;
    us_robot_fill_defaults(&settings, sizeof settings);
    settings.row_size = sizeof(us_plan_row);
    return settings;
}

/**
 * Makes a robot for one game, which must start near the middle of the field. Returns NULL and fills
 * `error` if a setting or a row is unusable, or memory runs out.
 */
US_API us_robot *us_robot_create(const us_robot_settings *settings, us_error *error);

/** Frees the robot. NULL is allowed. */
US_API void us_robot_free(us_robot *robot);

/**
 * Sets its top speed in metres a second, which is limited to between 0.1 and 2. Easy is 0.6, medium
 * 0.75 and hard 1. It starts at medium.
 */
US_API void us_robot_set_speed(us_robot *robot, float speed);

/**
 * Takes what the hardware reports, and writes the speed for each wheel's rim to `wheels`: in metres
 * a second, positive the way that angles grow. It brakes after half a second without a scan.
 */
US_API void us_robot_step(us_robot *robot, const us_robot_senses *senses, float wheels[3]);

/** What it believes. The pointer lasts as long as the robot, and each step changes the contents. */
US_API const us_situation *us_robot_situation(const us_robot *robot);

#endif
