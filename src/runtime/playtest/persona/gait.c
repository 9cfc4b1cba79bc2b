#include "runtime/playtest/persona/gait.h"

#include "runtime/playtest/persona/ground.h"

/* The beats over which drift and surge change. */
static const float drift_beats = 0.7f, surge_beats = 1;
/* The deviations of the logarithms of a thought and of a pause. */
static const float thought_spread = 0.5f, pause_spread = 0.9f;
/* A straight passage counts as no narrower than its length over this. */
static const float straight_widths = 5;
/* In beats: how often one who steers measures the width of its way. Its speed follows the mean of
 * the last beat, so more often would change little. */
static const float gauge_every = 0.15f;
/* In spans, on a grid. */
static const float stride = 0.05f;
/* In steering: the degrees off course that it lets be, and the share of the rest that it mends in a
 * tick. */
static const float dead_band = 3, turn_gain = 0.4f;
/* In degrees: a change of course within one tick that takes thought. */
static const float sharp_change = 80;

/* A factor with a mean near 1. People's delays have a longer tail than a lognormal's, and so has
 * the exponential of a Gumbel draw. */
static float delay_factor(us_random *random, float spread) {
    float z = (us_random_gumbel(random) - 0.5772f) / 1.2825f;
    return us_exp(spread * US_MIN(z, 4) - spread * spread / 2);
}

/* The same for one move on a grid. People keep a rhythm, which they break only to slow down. A wide
 * spread makes the mean larger, so it is kept to 1. */
static float rhythm_factor(us_random *random, float spread) {
    float z = 0.35f * us_random_bell(random), slip = us_random_exponential(random);
    return us_exp(spread * US_MIN(z + 0.4f * (slip * sqrtf(slip) - 1.33f), 5) -
                  spread * spread / 2);
}

/* Counting from when the last wait ended keeps ticks from rounding every wait up. */
static void add_wait(us_gait *gait, float time, float seconds) {
    gait->wait_until = US_MAX(gait->wait_until, time - gait->tick) + seconds;
}

void us_gait_wait(us_gait *gait, float time, float beats) {
    add_wait(gait, time, beats * US_BEAT * delay_factor(gait->random, thought_spread));
}

void us_gait_change_course(us_gait *gait, float time, float turn) {
    float beats =
        sqrtf(2 * turn) * gait->traits->thought * delay_factor(gait->random, thought_spread);
    /* One who steers thinks as the view comes round. */
    if (us_controls_of(gait->rules) == US_STEERING)
        beats -= 0.5f * 180 * turn / gait->traits->turn_rate;
    add_wait(gait, time, US_MAX(beats, 0) * US_BEAT);
}

void us_gait_dawdle(us_gait *gait, float time) {
    if (time < gait->next_pause)
        return;
    if (time > 0)
        gait->wait_until =
            US_MAX(gait->wait_until, time) +
            gait->traits->pause_length * US_BEAT * delay_factor(gait->random, pause_spread);
    float gap = US_BEAT * us_random_exponential(gait->random) / US_MAX(gait->traits->pauses, 1e-9f);
    gait->next_pause = US_MAX(gait->wait_until, time) + gap;
}

float us_gait_room(const us_gait *gait, const us_explore_observation *now, us_vec direction,
                   float range) {
    return us_ground_room(gait->way->memory, now->floor, now->position, direction, range);
}

/* In cells: the width of a passage that it takes at full speed. */
static float wide_enough(const us_gait *gait) {
    return gait->traits->caution * US_BEAT * gait->rules->speed;
}

/* Takes the width just here into its narrowness, with the weight `fresh`. */
static void gauge_width(us_gait *gait, const us_explore_observation *now, us_vec along,
                        float fresh) {
    float enough = wide_enough(gait);
    /* Across its way, and slantwise, which at a crossing is the narrower. */
    float width = 4 * enough;
    for (int slant = -1; slant <= 1; slant++) {
        us_vec across = us_unit(us_add((us_vec){along.y, -along.x}, us_scale(along, (float)slant)));
        float left = us_gait_room(gait, now, across, width);
        width = left + us_gait_room(gait, now, us_scale(across, -1), width - left);
    }
    width += gait->way->level->scene ? 2 * gait->rules->radius : 0;
    /* Down a long, straight passage there is nothing to steer, however narrow it is. */
    float straight = straight_widths * 2 * enough;
    width = US_MAX(width, (us_gait_room(gait, now, along, US_MIN(straight, gait->rules->sight)) +
                           us_gait_room(gait, now, us_scale(along, -1), straight)) /
                              straight_widths);
    gait->narrowness +=
        (gait->narrowness > 0 ? fresh : 1) * (1 / US_MAX(width, 1) - gait->narrowness);
}

/*
 * The share of the speed that it dares. People steer along a passage at a speed that goes with its
 * width (Accot and Zhai's steering law), so a game that is quick for its corridors is not played at
 * full speed.
 */
static float daring(const us_gait *gait) {
    return US_MIN(gait->traits->pace, 1 / US_MAX(wide_enough(gait) * gait->narrowness, 1));
}

static us_vec step_of(const us_way *way, int index) {
    const us_grid *grid = &way->memory->grid;
    return us_flat(us_subtract3(us_grid_place(grid, way->floors[index + 1]),
                                us_grid_place(grid, way->floors[index])));
}

void us_gait_schedule_move(us_gait *gait, const us_explore_observation *now) {
    const us_way *way = gait->way;
    us_vec along =
        way->passed + 1 < way->length ? us_unit(step_of(way, way->passed)) : (us_vec){1, 0};
    /* With a map, on a grid finer than its stride, it could shave every corner. It takes the time
     * of the middle way instead, so that drawing a level finer does not make it shorter. */
    bool bend = us_plans_in_cells(gait->rules) && way->passed > 0 &&
                us_dot(along, step_of(way, way->passed - 1)) == 0;
    float span = us_span_cells(gait->rules),
          steps = 1 + (bend ? US_MAX(stride * span - 1, 0) / 2 : 0);
    gauge_width(gait, now, along, US_MIN(2 / span, 1));
    add_wait(gait, now->time,
             steps * rhythm_factor(gait->random, US_MIN(US_TAPPING * gait->traits->unevenness, 1)) /
                 (gait->rules->speed * daring(gait)));
}

/* Advances noise that forgets its past over `lifetimes` of its time constant. */
static float wander(us_random *random, float value, float lifetimes) {
    float kept = 1 / (1 + lifetimes);
    return kept * value + sqrtf(1 - kept * kept) * us_random_bell(random);
}

static float turn_in_a_tick(const us_gait *gait, float off) {
    return us_limited(off, gait->traits->turn_rate * gait->tick / US_BEAT);
}

bool us_gait_cross(us_gait *gait, const us_explore_observation *now, us_explore_input *input) {
    us_way *way = gait->way;
    const us_link *link = way->crossing.link;
    if (us_link_cross(&way->crossing, way->level, now, gait->rules->speed * gait->tick, input)) {
        input->move =
            way->crossing.begun ? input->move : us_shortened(input->move, gait->traits->pace);
        input->turn = turn_in_a_tick(gait, us_turn_between(now->heading, 90 * (float)link->side));
        return true;
    }
    way->astray = now->floor != link->to;
    way->passed += !way->astray;
    return false;
}

static void set_course(us_gait *gait, const us_explore_observation *now, float seconds) {
    const us_traits *traits = gait->traits;
    const us_way *way = gait->way;
    us_vec towards = us_subtract(gait->aim, now->position), facing = us_direction(now->heading);
    float distance = us_length(towards), span = us_span_cells(gait->rules);
    gait->ungauged += seconds / US_BEAT;
    if (gait->ungauged >= gauge_every || gait->narrowness == 0) {
        gauge_width(gait, now, us_unit(towards), gait->ungauged);
        gait->ungauged = 0;
    }
    gait->share_of_speed *= daring(gait);
    /* Close to its aim, as in a doorway, it goes straight for it. */
    float freedom = way->careful ? 0 : US_MIN(2 * distance / span, 1);
    gait->course = us_heading(towards) + freedom * traits->wobble * gait->drift;
    float off = fabsf(us_turn_between(now->heading, gait->course));
    if (off < dead_band * freedom)
        gait->course = now->heading;

    /* It walks on through a turn if there is room for the arc. */
    float speed = gait->share_of_speed * gait->rules->speed;
    float arc = speed * US_BEAT / traits->turn_rate * 57.3f,
          sideways = fabsf(us_cross(facing, us_unit(towards)));
    float needed = arc * (off < 90 ? sideways : 1) * 0.8f + gait->rules->radius;
    gait->blocked = us_gait_room(gait, now, facing, needed) < needed ||
                    (way->exact && distance < 2 * arc * sideways);
}

/* A key is down or it is not: people cruise, and now and then ease off. */
static float cruise(us_gait *gait, float seconds) {
    gait->surge = wander(gait->random, gait->surge, seconds / US_BEAT / surge_beats);
    float surge = US_MAX(gait->surge, 0);
    return US_MAX(1 - gait->traits->unevenness * surge * surge * surge / 2, 0.2f);
}

float us_gait_follow(us_gait *gait, float time, float heading, float course, float *turn) {
    float change = fabsf(us_turn_between(gait->course, course));
    if (change >= sharp_change)
        us_gait_change_course(gait, time, change / 180);
    gait->course = course;
    us_gait_dawdle(gait, time);
    *turn = 0;
    if (time < gait->wait_until)
        return 0;
    gait->drift = wander(gait->random, gait->drift, gait->tick / US_BEAT / drift_beats);
    float off = us_turn_between(heading, course + gait->traits->wobble * gait->drift);
    bool steers = us_controls_of(gait->rules) == US_STEERING;
    *turn = steers ? turn_in_a_tick(gait, off * turn_gain) : off;
    return fabsf(off - *turn) > gait->traits->agility
               ? 0
               : cruise(gait, gait->tick) * us_top_speed(gait->traits, gait->rules) /
                     gait->rules->speed;
}

void us_gait_steer(us_gait *gait, const us_explore_observation *now, float seconds) {
    gait->drift = wander(gait->random, gait->drift, seconds / US_BEAT / drift_beats);
    gait->aim = us_way_aim(gait->way, now);
    gait->glancing = false;
    if (us_controls_of(gait->rules) == US_FOUR_KEYS) {
        us_keys_choose(gait, now, seconds);
        return;
    }
    gait->share_of_speed = cruise(gait, seconds);
    set_course(gait, now, seconds);
}

void us_gait_glance(us_gait *gait, const us_explore_observation *now, us_vec point, float seconds) {
    gait->glancing = true;
    gait->aim = point;
    gait->share_of_speed = 1;
    set_course(gait, now, seconds);
}

static void move_on_grid(const us_gait *gait, const us_explore_observation *now,
                         us_explore_input *input) {
    const us_way *way = gait->way;
    if (now->time + gait->tick < gait->wait_until || way->passed + 1 >= way->length)
        return;
    input->move = step_of(way, way->passed);
    const us_link *link = us_way_link_after(way, way->passed);
    if (link)
        us_link_hop(way->level, link, input);
    input->turn = us_turn_between(now->heading, us_heading(input->move));
}

/* It walks the way it faces. The hand slows as the view comes round to its course. */
static void move_by_steering(us_gait *gait, const us_explore_observation *now,
                             us_explore_input *input) {
    const float aligned = 20;
    float off = us_turn_between(now->heading, gait->course);
    input->turn = turn_in_a_tick(gait, off * (gait->way->careful ? 1 : turn_gain));
    float most_off = gait->blocked || gait->way->careful ? US_MIN(aligned, gait->traits->agility)
                                                         : gait->traits->agility;
    if (fabsf(off - input->turn) > most_off ||
        (gait->glancing && (gait->blocked || gait->coast <= 0)))
        return;
    float step = gait->share_of_speed * gait->rules->speed * gait->tick,
          most_coast = gait->traits->follow_through * us_span_cells(gait->rules);
    gait->coast = US_MIN(gait->coast + (gait->glancing ? -step : step), most_coast);
    /* In a very fast game a single tick could carry it past its aim. */
    float share = US_MIN(gait->share_of_speed,
                         us_distance(gait->aim, now->position) / (gait->rules->speed * gait->tick));
    input->move = us_scale(us_direction(now->heading + input->turn), share);
}

void us_gait_move(us_gait *gait, const us_explore_observation *now, us_explore_input *input) {
    us_controls controls = us_controls_of(gait->rules);
    if (controls == US_STEPPING) {
        move_on_grid(gait, now, input);
        return;
    }
    if (now->time < gait->wait_until)
        return;
    input->careful = true;
    if (controls == US_FOUR_KEYS)
        us_keys_move(gait, now, input);
    else
        move_by_steering(gait, now, input);
}
