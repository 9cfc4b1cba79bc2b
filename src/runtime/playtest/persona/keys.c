/* The gait of a persona under a camera above, who holds one of four keys, and seldom two. */
#include "runtime/playtest/persona/gait.h"

#include "runtime/playtest/persona/ground.h"

/* In seconds of walking: no key is pressed for less. */
static const float shortest_press = 0.15f;
/* In degrees of agility: at which it would always take two keys where they help, and under which it
 * always fumbles a change of keys. */
static const float always_two_keys = 600, always_fumbles = 20;
/* The degrees of wobble at which it would step aside at every moment. */
static const float always_slips = 35;

/* How far some keys would bring it nearer its aim, before a wall stops the body. */
static float use_of(const us_gait *gait, const us_explore_observation *now, us_vec keys) {
    const us_player_memory *memory = gait->way->memory;
    us_vec along = us_unit(keys), to_go = us_subtract(gait->aim, now->position);
    float radius = us_explore_radius(gait->way->level, gait->rules);
    float use = keys.x != 0 && keys.y != 0
                    ? US_MIN(keys.x * to_go.x, keys.y * to_go.y) * us_length(keys)
                    : us_dot(along, to_go);
    int flanks = memory->grid.floors ? 0 : 1;
    for (int flank = -flanks; flank <= flanks && use > 0; flank++) {
        us_vec from = us_add(now->position,
                             us_scale((us_vec){along.y, -along.x}, 0.9f * radius * (float)flank));
        use = US_MIN(use, us_ground_room(memory, now->floor, from, along, use + radius) - radius);
    }
    return use;
}

/* Now and then it steps aside for no need, if there is room and its aim is not near. */
static us_vec slip_of(us_gait *gait, const us_explore_observation *now) {
    us_vec side = us_scale((us_vec){gait->keys.y, -gait->keys.x}, gait->drift < 0 ? -1 : 1);
    float needed = 1.5f * gait->rules->radius +
                   2 * shortest_press * us_top_speed(gait->traits, gait->rules),
          chance = gait->traits->wobble / always_slips;
    return us_random_unit(gait->random) < chance * chance && us_length(side) == 1 &&
                   us_distance(gait->aim, now->position) > us_span_cells(gait->rules) / 2 &&
                   us_gait_room(gait, now, side, needed) >= needed
               ? side
               : (us_vec){0, 0};
}

void us_keys_choose(us_gait *gait, const us_explore_observation *now, float seconds) {
    float least = shortest_press * us_top_speed(gait->traits, gait->rules);
    us_vec held = gait->keys, to_go = us_subtract(gait->aim, now->position);
    float use = us_length(held) > 0 && !gait->way->careful ? use_of(gait, now, held) : 0;
    if (use < least / 2) {
        us_vec across = {to_go.x < 0 ? -1 : 1, 0}, down = {0, to_go.y < 0 ? -1 : 1};
        float uses[2] = {use_of(gait, now, across), use_of(gait, now, down)},
              both = use_of(gait, now, us_add(across, down));
        bool two = both > 2 * least &&
                   us_random_unit(gait->random) < gait->traits->agility / always_two_keys;
        use = two ? both : US_MAX(uses[0], uses[1]);
        gait->keys = two ? us_add(across, down) : uses[0] > uses[1] ? across : down;
        /* Where no key helps, a few taps bring it round the corner. */
        if (use < least / 2 || gait->way->careful)
            gait->keys = (us_vec){0, 0};
        /* The clumsy let go of one key before they find the next. */
        if (us_length(held) > 0 && us_distance(held, gait->keys) > 0 &&
            us_random_unit(gait->random) * gait->traits->agility < always_fumbles)
            us_gait_wait(gait, now->time, seconds / US_BEAT + gait->traits->thought);
    }
    gait->slip = seconds > gait->tick ? slip_of(gait, now) : (us_vec){0, 0};
    gait->release_at = us_add(now->position, us_scale(us_unit(gait->keys), use));
}

void us_keys_move(us_gait *gait, const us_explore_observation *now, us_explore_input *input) {
    float step = gait->rules->speed * gait->tick,
          share = us_top_speed(gait->traits, gait->rules) / gait->rules->speed;
    if (us_length(gait->keys) > 0 &&
        us_dot(us_unit(gait->keys), us_subtract(gait->release_at, now->position)) <
            share * step / 2)
        us_keys_choose(gait, now, gait->tick);
    if (now->time < gait->wait_until)
        return;
    input->move =
        us_length(gait->keys) > 0
            ? us_shortened(us_scale(us_length(gait->slip) > 0 ? gait->slip : gait->keys, share),
                           gait->traits->pace)
            : us_shortened(us_scale(us_subtract(gait->aim, now->position), 1 / step), share);
    if (us_length(input->move) > 0)
        input->turn = us_turn_between(now->heading, us_heading(input->move));
}
