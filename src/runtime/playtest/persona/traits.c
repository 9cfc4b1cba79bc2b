/* The persona's traits, and the units that they are in. */
#include "runtime/playtest/persona/traits.h"
#include "runtime/base/field.h"
#include "runtime/base/maths.h"

/* The defaults are round guesses, from which a fit without a prior starts. They are not fitted. */
#define TRAIT(...) US_SETTING(REAL, us_traits, __VA_ARGS__)
static const us_field trait_list[US_TRAIT_COUNT] = {
    TRAIT(randomness, "", 0.02, 5, 0.5,
          "Noise in choosing; at 1, a lead twice as far is taken half as often"),
    TRAIT(curiosity, "", 0, 4, 0.5,
          "Pull of a lead that will show more; 1 trades area evenly for distance"),
    TRAIT(foresight, "", 0, 1, 0.5, "Weight of the walk that follows if a lead holds no target"),
    TRAIT(persistence, "", 0, 50, 5, "Reluctance to turn back while the way ahead goes on"),
    TRAIT(side_liking, "", 0.1, 10, 1, "How much nearer a lead to the side seems than one ahead"),
    TRAIT(wall_liking, "", 0.1, 10, 1,
          "How much nearer a lead along a wall seems than one in the open"),
    TRAIT(follow_through, "", 0, 1, 0.3,
          "Share of the way to a lead still walked once it is in sight"),
    TRAIT(memory, "beats", 2, 10000, 100, "Mean time until a searched place seems unsearched"),
    TRAIT(pace, "", 0.02, 1, 0.5, "Share of the rules' speed"),
    TRAIT(unevenness, "", 0, 1, 0.2, "Variation in pace from moment to moment"),
    TRAIT(turn_rate, "degrees/beat", 20, 2000, 200, "The fastest that it turns"),
    TRAIT(berth, "spans", 0, 1.5, 0.5, "Distance within which it steers away from walls"),
    TRAIT(wobble, "degrees", 0, 45, 10, "Drift about its way; on a grid, needless bends"),
    TRAIT(first_thought, "beats", 0, 20, 0.5, "Wait before the first move"),
    TRAIT(thought, "beats", 0, 10, 0.2, "Wait on changing course, or on seeing a target"),
    TRAIT(pauses, "per beat", 0, 2, 0.02, "How often it stops for no reason in the game"),
    TRAIT(pause_length, "beats", 0.1, 20, 1, "Of a usual such stop; a few are far longer"),
    TRAIT(patience, "beats", 1, 100000, NAN,
          "Time without a find until it gives up; unless given, never"),
};
const us_fields us_trait_fields = US_FIELDS(us_traits, trait_list);

void us_trait_set(us_traits *traits, int index, float value) {
    const us_field *field = &trait_list[index];
    if (!isnan(value))
        value = US_CLAMP(value, (float)field->min, (float)field->max);
    us_spread_set(traits, index, value);
}

void us_spread_set(us_traits *spread, int index, float value) {
    *(float *)((char *)spread + trait_list[index].offset) = value;
}

bool us_trait_applies(int index, int move) {
    return move == US_MOVE_FREE ||
           (index != US_TRAIT(turn_rate) && index != US_TRAIT(berth) &&
            index != US_TRAIT(wall_liking) && index != US_TRAIT(side_liking));
}

/*
 * Someone unsure is so in several ways at once, and seldom in just one: these are the correlations
 * of each trait with that. Steering freely, it shows as easing off; on a grid, as slower moves.
 */
static const float goes_with_hesitancy[2][US_TRAIT_COUNT] = {
    [US_MOVE_FREE] = {[US_TRAIT(unevenness)] = 0.9f,
                      [US_TRAIT(turn_rate)] = -0.9f,
                      [US_TRAIT(first_thought)] = 0.5f,
                      [US_TRAIT(thought)] = 0.9f,
                      [US_TRAIT(pauses)] = 0.9f},
    [US_MOVE_GRID] = {
        [US_TRAIT(pace)] = -0.9f, [US_TRAIT(first_thought)] = 0.5f, [US_TRAIT(thought)] = 0.9f}};

us_traits us_persona_draw(const us_persona *persona, int move, us_random *random) {
    us_traits traits;
    float hesitancy = us_random_bell(random);
    for (int i = 0; i < US_TRAIT_COUNT; i++) {
        float shared = goes_with_hesitancy[move][i];
        float z = shared * hesitancy + sqrtf(1 - shared * shared) * us_random_bell(random);
        us_trait_set(&traits, i,
                     us_trait(&persona->traits, i) * us_exp(us_trait(&persona->spread, i) * z));
    }
    return traits;
}

float us_span_cells(const us_explore_rules *rules) {
    return US_MAX(US_MIN(rules->sight, 2 * rules->speed), 1);
}

float us_beat_seconds(const us_explore_rules *rules) {
    return us_span_cells(rules) / rules->speed;
}
