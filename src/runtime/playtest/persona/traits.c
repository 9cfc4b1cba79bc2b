/* The persona's traits, and the units that they are in. */
#include "runtime/playtest/persona/traits.h"
#include "runtime/base/field.h"
#include "runtime/base/maths.h"

/* The defaults are round guesses, from which a fit without a prior starts. They are not fitted. */
#define TRAIT(...) US_SETTING(REAL, us_traits, __VA_ARGS__)
static const us_field trait_list[US_TRAIT_COUNT] = {
    TRAIT(randomness, "", 0.02, 5, 0.4,
          "Noise in choosing; at 1, a lead twice as far is taken half as often"),
    TRAIT(curiosity, "", 0, 4, 0.4,
          "Pull of a lead that will show more; 1 trades area evenly for distance"),
    TRAIT(foresight, "", 0, 1, 0.5, "Weight of the walk that follows if a lead holds no target"),
    TRAIT(persistence, "", 0, 50, 1.5, "Reluctance to turn back while the way ahead goes on"),
    TRAIT(side_liking, "", 0.1, 10, 1, "How much nearer a lead to the side seems than one ahead"),
    TRAIT(wall_liking, "", 0.1, 10, 1,
          "How much nearer a lead along a wall seems than one in the open"),
    TRAIT(follow_through, "", 0, 1, 0.2,
          "Share of the way to a lead still walked once it is in sight"),
    TRAIT(memory, "beats", 2, 10000, 200,
          "Mean walk in fog until a searched room seems unsearched; longer in a clear view"),
    TRAIT(pace, "", 0.02, 1, 1, "The most that it uses of the rules' speed"),
    TRAIT(unevenness, "", 0, 1, 0.15, "Variation in pace from moment to moment"),
    TRAIT(turn_rate, "degrees/beat", 20, 2000, 400, "The fastest that it turns"),
    TRAIT(berth, "spans", 0, 1.5, 0.25, "How far from walls it keeps, where there is room"),
    TRAIT(wobble, "degrees", 0, 45, 5, "Drift about its way; on a grid, needless bends"),
    TRAIT(first_thought, "beats", 0, 20, 0.5, "Wait before the first move"),
    TRAIT(thought, "beats", 0, 10, 0.1, "Wait on changing course, or on seeing a target"),
    TRAIT(pauses, "per beat", 0, 2, 0.05, "How often it stops for no reason in the game"),
    TRAIT(pause_length, "beats", 0.1, 20, 0.7, "Of a usual such stop; a few are far longer"),
    TRAIT(patience, "beats", 1, 100000, NAN,
          "Time without a find until it gives up; unless given, never"),
    TRAIT(tidiness, "", 1, 10, 2,
          "With several targets left: its liking for clearing a room or a wing first"),
    TRAIT(nook, "square spans", 0, 2, 0.03,
          "Unseen floor that it passes up, until nothing larger is left"),
    TRAIT(learning, "", 0, 10, 0.7,
          "How soon it skips what was empty in a like place; at 1, often after one"),
    TRAIT(greed, "", 0, 100, 0.5,
          "The detour that the last pickup is worth, as a share of the time played"),
    TRAIT(agility, "degrees", 5, 180, 70, "How far off its course it can face and still walk"),
    TRAIT(caution, "beats", 0, 2, 0.2,
          "The least time in which it walks a winding passage's own width"),
    TRAIT(key_pace, "", 0.02, 1, 1, "Under a camera above: the share of the speed on one key"),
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

bool us_trait_applies(int index, const us_explore_rules *rules) {
    us_controls controls = us_controls_of(rules);
    if (index == US_TRAIT(key_pace))
        return controls == US_FOUR_KEYS;
    if (index == US_TRAIT(turn_rate))
        return controls == US_STEERING;
    if (index == US_TRAIT(memory))
        return !rules->minimap && !rules->layout_known;
    if (index == US_TRAIT(wall_liking) || index == US_TRAIT(tidiness) || index == US_TRAIT(nook))
        return !us_plans_in_cells(rules);
    if (index == US_TRAIT(caution) || index == US_TRAIT(unevenness))
        return controls != US_FOUR_KEYS;
    return controls != US_STEPPING || (index != US_TRAIT(berth) && index != US_TRAIT(agility));
}

/* Someone new to the controls is so in several ways at once, and so is someone thorough. */
const us_traits us_leanings[US_LEANING_COUNT] = {
    [US_HESITANCY] = {.memory = -0.6f,
                      .pace = -0.7f,
                      .unevenness = 0.7f,
                      .turn_rate = -0.8f,
                      .first_thought = 0.5f,
                      .thought = 0.9f,
                      .pauses = 0.8f,
                      .learning = -0.5f,
                      .agility = -0.8f,
                      .caution = 0.8f},
    [US_THOROUGHNESS] = {.follow_through = 0.5f, .nook = -0.8f, .learning = -0.6f, .greed = 0.9f}};

us_traits us_persona_draw(const us_persona *persona, us_random *random) {
    us_traits traits;
    float hesitancy = us_random_bell(random), thoroughness = us_random_bell(random);
    for (int i = 0; i < US_TRAIT_COUNT; i++) {
        float a = us_trait(&us_leanings[US_HESITANCY], i),
              b = us_trait(&us_leanings[US_THOROUGHNESS], i);
        float z =
            a * hesitancy + b * thoroughness + sqrtf(1 - a * a - b * b) * us_random_bell(random);
        us_trait_set(&traits, i,
                     us_trait(&persona->traits, i) * us_exp(us_trait(&persona->spread, i) * z));
    }
    return traits;
}

void us_persona_upgrade(us_persona *persona, uint32_t given, const us_explore_rules *rules) {
    /* Its beat was a span at full speed. */
    float beat = us_span_cells(rules) / rules->speed / US_BEAT;
    const us_traits factors = {.memory = beat,
                               .unevenness = rules->move == US_MOVE_GRID ? 1 / US_TAPPING : 1,
                               .turn_rate = 1 / beat,
                               .first_thought = beat,
                               .thought = beat,
                               .pauses = 1 / beat,
                               .pause_length = beat,
                               .patience = beat};
    for (int i = 0; i < US_TRAIT_COUNT; i++)
        if (given >> i & 1 && us_trait(&factors, i) > 0)
            us_trait_set(&persona->traits, i,
                         us_trait(&persona->traits, i) * us_trait(&factors, i));
    /* Its pace was the share of the speed everywhere, so nothing else may slow it. */
    if (given >> US_TRAIT(pace) & 1) {
        persona->traits.caution = persona->spread.caution = persona->spread.key_pace = 0;
        persona->traits.key_pace = 1;
    }
}
