#include "understudy/steering.h"

#include "runtime/base/maths.h"

/* A target is led by no more than this, as it will have turned by then. */
static const float longest_lead = 2;

/* Slow enough to stop in time when braking comes a step at a time, and not to step past. */
static float arriving_speed(const us_vehicle *vehicle, float distance, float seconds) {
    float brake = vehicle->acceleration * seconds;
    float stoppable = sqrtf(brake * brake + 2 * vehicle->acceleration * distance) - brake;
    float ramp = distance < vehicle->slowing ? distance / vehicle->slowing : 1;
    return US_MIN(US_MIN(stoppable, distance / seconds), vehicle->speed * ramp);
}

us_vec us_steer(const us_vehicle *vehicle, us_steering steering, us_vec target,
                us_vec target_velocity, float seconds) {
    if (!(seconds > 0 && vehicle->acceleration > 0))
        return vehicle->velocity;
    us_vec way = us_subtract(target, vehicle->position);
    if ((steering == US_STEER_PURSUE || steering == US_STEER_EVADE) && vehicle->speed > 0) {
        /* One that comes head on is met sooner, and must not be taken to have passed. */
        float closing = vehicle->speed + US_MAX(-us_dot(target_velocity, us_unit(way)), 0);
        way =
            us_add(way, us_scale(target_velocity, US_MIN(us_length(way) / closing, longest_lead)));
    }
    bool away = steering == US_STEER_FLEE || steering == US_STEER_EVADE;
    float speed = steering == US_STEER_ARRIVE ? arriving_speed(vehicle, us_length(way), seconds)
                  : steering == US_STEER_STOP ? 0
                                              : US_MAX(vehicle->speed, 0);
    /* From right on top of a threat, any way is away. */
    us_vec direction = away && us_length(way) == 0 ? (us_vec){1, 0} : us_unit(way);
    us_vec change = us_subtract(us_scale(direction, away ? -speed : speed), vehicle->velocity);
    return us_add(vehicle->velocity, us_shortened(change, vehicle->acceleration * seconds));
}
