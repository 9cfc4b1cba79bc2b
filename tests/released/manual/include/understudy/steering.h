/** Reynolds's steering behaviours, for anything that moves in a plane, in any unit of length. */
#ifndef UNDERSTUDY_STEERING_H
#define UNDERSTUDY_STEERING_H

#include "understudy/base.h"

typedef enum us_steering {
    US_STEER_STOP,
    US_STEER_SEEK, /**< At full speed, and so past the target. */
    US_STEER_FLEE,
    US_STEER_ARRIVE, /**< To rest on the target. */
    US_STEER_PURSUE, /**< Seek, and evade flee, where a moving target will be. */
    US_STEER_EVADE
} us_steering;

typedef struct us_vehicle {
    us_vec position, velocity;
    float speed;        /**< The most, in units a second. */
    float acceleration; /**< The most, in units a second squared: the force over the mass. */
    float slowing;      /**< Arriving slows from this far, or from further if it must. */
} us_vehicle;

/** The velocity at which to move for the next so many seconds. */
US_API us_vec us_steer(const us_vehicle *vehicle, us_steering steering, us_vec target,
                       us_vec target_velocity, float seconds);

#endif
