/* Level is always found from below and a step at a time, so that slack in the drive is always the
 * same. */
#include "runtime/base/maths.h"
#include "understudy/rig.h"

#include <stdlib.h>

enum { GOING_DOWN, CREEPING_UP, SETTLING };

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

int32_t us_knob_step(us_knob *knob, int32_t count, bool above) {
    /* The encoder may wrap. */
    uint32_t turned = (uint32_t)count - (uint32_t)knob->first_count;
    float steps = us_limited((turned <= INT32_MAX ? (float)turned : -(float)(0 - turned)) *
                                 knob->steps_a_count,
                             (float)knob->furthest);
    int32_t wanted = knob->levelled ? knob->level + us_floor(steps + 0.5)
                     : knob->failed ? 0
                                    : find_level(knob, count, above);
    return knob->command += US_CLAMP(wanted - knob->command, -knob->fastest, knob->fastest);
}
