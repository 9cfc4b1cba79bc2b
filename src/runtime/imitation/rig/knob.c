/* Level is always found from below and a step at a time, so that slack in the drive is always the
 * same. */
#include "runtime/base/encoder.h"
#include "runtime/base/maths.h"
#include "runtime/base/memory.h"
#include "understudy/rig.h"

#include <stdlib.h>

enum { GOING_DOWN, CREEPING_UP, SETTLING };

struct us_knob {
    float steps_a_count;
    int32_t fastest, furthest, sensor_error;
    bool levelled, failed;
    int32_t command, level, first_count, phase;
};

us_knob *us_knob_create(float steps_a_count, int32_t fastest, int32_t furthest,
                        int32_t sensor_error, us_error *error) {
    enum { MOST = 10000000 };
    bool sound = fabsf(steps_a_count) < MOST && fastest > 0 && fastest < MOST && furthest > 0 &&
                 furthest < MOST && sensor_error >= -furthest && sensor_error <= furthest;
    us_knob *knob = sound || US_FAIL(error,
                                     "a knob needs a speed and a range from 1 to %d steps, and a "
                                     "sensor within that range",
                                     MOST)
                        ? us_alloc(1, sizeof *knob, error)
                        : NULL;
    if (knob)
        *knob = (us_knob){.steps_a_count = steps_a_count,
                          .fastest = fastest,
                          .furthest = furthest,
                          .sensor_error = sensor_error};
    return knob;
}

void us_knob_free(us_knob *knob) {
    free(knob);
}

static int32_t find_level(us_knob *knob, int32_t count, bool above) {
    if (knob->phase == GOING_DOWN && !above && knob->command < 0)
        knob->phase = CREEPING_UP;
    if (knob->phase == CREEPING_UP && above) {
        knob->phase = SETTLING;
        knob->level = knob->command + knob->sensor_error;
    }
    knob->first_count = count;
    knob->levelled = knob->phase == SETTLING && knob->command == knob->level;
    knob->failed = knob->phase != SETTLING && abs(knob->command) / 2 >= knob->furthest;
    return knob->phase == SETTLING
               ? knob->level
               : knob->command + (knob->phase == CREEPING_UP ? 1 : -knob->fastest);
}

us_knob_phase us_knob_step(us_knob *knob, int32_t count, bool above, int32_t *position) {
    float steps = us_limited(us_counts_between(knob->first_count, count) * knob->steps_a_count,
                             (float)knob->furthest);
    int32_t wanted = knob->levelled ? knob->level + us_floor(steps + 0.5)
                     : knob->failed ? 0
                                    : find_level(knob, count, above);
    *position = knob->command += US_CLAMP(wanted - knob->command, -knob->fastest, knob->fastest);
    return knob->levelled ? US_KNOB_FOLLOWING : knob->failed ? US_KNOB_FAILED : US_KNOB_LEVELLING;
}
