#include "runtime/games/towers/sensing/particles.h"

#include <string.h>

/* Neighbouring beams have the same error, so weighing only this many loses little. */
enum { POINTS_WEIGHED = 48 };
static const float point_deviation = 0.06f;

/* A leg lies about this far from its owner's centre, and one further than the second is not theirs.
 */
static const float leg_deviation = 0.11f, farthest_leg = 0.55f;
static const float walkers_acceleration = 6, walkers_speed = 3.5f;

static us_vec jitter(us_random *random, float deviation) {
    float x = us_random_bell(random);
    return us_scale((us_vec){x, us_random_bell(random)}, deviation);
}

/* Turns log weights into weights that sum to 1, and draws parents by them at even steps. */
static void resample(us_random *random, float *weights, int *parents) {
    float best = weights[0], sum = 0;
    for (int i = 1; i < US_PARTICLES; i++)
        best = US_MAX(best, weights[i]);
    for (int i = 0; i < US_PARTICLES; i++)
        sum += weights[i] = us_exp(weights[i] - best);
    for (int i = 0; i < US_PARTICLES; i++)
        weights[i] /= sum;
    float start = us_random_unit(random), passed = weights[0];
    for (int i = 0, parent = 0; i < US_PARTICLES; i++) {
        while (parent + 1 < US_PARTICLES && passed * US_PARTICLES < start + (float)i)
            passed += weights[++parent];
        parents[i] = parent;
    }
}

us_pose us_localise(us_localiser *localiser, const us_occupancy *map, us_pose move,
                    const us_vec *points, int count) {
    us_pose moved[US_PARTICLES];
    float weights[US_PARTICLES], length = us_length(move.at);
    int parents[US_PARTICLES], stride = count / POINTS_WEIGHED + 1;
    /* Wheels slip, and go on turning against what they cannot push. */
    float slip = 0.006f + 0.25f * length, skid = 0.25f + 0.1f * fabsf(move.heading) + 8 * length;
    for (int i = 0; i < US_PARTICLES; i++) {
        us_pose own = {us_add(move.at, jitter(&localiser->random, slip)), move.heading};
        own.heading += skid * us_random_bell(&localiser->random);
        moved[i] = us_pose_after(localiser->particles[i], own);
        us_vec facing = us_direction(moved[i].heading);
        float misfit = 0;
        for (int p = 0; p < count; p += stride)
            misfit +=
                us_occupancy_squared_gap(map, us_add(moved[i].at, us_turned(points[p], facing)));
        weights[i] = -misfit / (2 * point_deviation * point_deviation);
    }
    resample(&localiser->random, weights, parents);
    us_pose mean = {{0, 0}, moved[0].heading};
    for (int i = 0; i < US_PARTICLES; i++) {
        mean.at = us_add(mean.at, us_scale(moved[i].at, weights[i]));
        mean.heading += weights[i] * us_turn_between(moved[0].heading, moved[i].heading);
        localiser->particles[i] = moved[parents[i]];
    }
    return (us_pose){mean.at, us_wrap_degrees(mean.heading)};
}

/* The middle of the legs near a place. False if there are none. */
static bool middle_near(us_vec place, const us_vec *legs, int count, us_vec *middle) {
    us_vec sum = {0, 0};
    float near = 0;
    for (int i = 0; i < count; i++)
        if (us_distance(legs[i], place) < farthest_leg) {
            sum = us_add(sum, legs[i]);
            near++;
        }
    *middle = us_scale(sum, 1 / US_MAX(near, 1));
    return near > 0;
}

void us_track(us_tracker *tracker, float seconds, const us_vec *legs, int count) {
    const float patience = 0.25f;
    us_vec middle;
    bool seen = tracker->found &&
                middle_near(us_add(tracker->mean.at, us_scale(tracker->mean.velocity, seconds)),
                            legs, count, &middle);
    tracker->unseen = seen ? 0 : tracker->unseen + seconds;
    if (!seen && count > 0 && (!tracker->found || tracker->unseen > patience)) {
        seen = tracker->found = middle_near(legs[0], legs, count, &middle);
        for (int i = 0; i < US_PARTICLES; i++)
            tracker->particles[i] = (us_motion){middle, jitter(&tracker->random, 0.5f)};
    }
    us_motion moved[US_PARTICLES];
    float weights[US_PARTICLES];
    int parents[US_PARTICLES];
    for (int i = 0; i < US_PARTICLES; i++) {
        /* One who is hidden is most likely standing behind something. */
        us_vec velocity = us_scale(tracker->particles[i].velocity, seen ? 1 : 0.5f);
        velocity =
            us_shortened(us_add(velocity, jitter(&tracker->random, walkers_acceleration * seconds)),
                         walkers_speed);
        moved[i] =
            (us_motion){us_add(tracker->particles[i].at, us_scale(velocity, seconds)), velocity};
        us_vec off = seen ? us_subtract(moved[i].at, middle) : (us_vec){0, 0};
        weights[i] = -us_dot(off, off) / (leg_deviation * leg_deviation);
    }
    resample(&tracker->random, weights, parents);
    memset(&tracker->mean, 0, sizeof tracker->mean);
    for (int i = 0; i < US_PARTICLES; i++) {
        tracker->mean.at = us_add(tracker->mean.at, us_scale(moved[i].at, weights[i]));
        tracker->mean.velocity =
            us_add(tracker->mean.velocity, us_scale(moved[i].velocity, weights[i]));
        tracker->particles[i] = moved[parents[i]];
    }
}
