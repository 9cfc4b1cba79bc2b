#include "runtime/navigation/walkers/manner.h"

#include "runtime/playtest/persona/cast.h"

void us_manner_start(us_manner *m, const us_explore_rules *rules, float heading, float tick,
                     uint64_t seed) {
    us_cast cast;
    us_builtin_cast(*rules, &cast);
    us_persona pooled = us_cast_pooled(&cast);
    *m = (us_manner){.on = true, .rules = *rules, .random = {us_scramble(seed)}, .course = heading};
    m->traits = us_persona_draw(&pooled, &m->random);
    m->gait = (us_gait){.traits = &m->traits,
                        .rules = &m->rules,
                        .random = &m->random,
                        .tick = tick,
                        .course = heading};
    us_gait_wait(&m->gait, tick, m->traits.first_thought);
}

float us_manner_share(us_manner *m, float time, float heading, bool crossing, float *turn) {
    *turn = 0;
    if (!m->on)
        return 1;
    float share = us_gait_follow(&m->gait, time, heading, m->course, turn);
    return crossing ? 1 : share;
}
