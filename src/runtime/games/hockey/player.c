#include "runtime/games/hockey/player.h"

static const us_field shown_list[] = {
    US_CHOICE(us_hockey_shown, primitive, us_stroke_names, "In hand"),
    US_READING(REAL, us_hockey_shown, shoulder, "degrees", "The upper arm's heading"),
    US_READING(REAL, us_hockey_shown, elbow, "degrees", "Added to that for the forearm"),
    US_READING(REAL, us_hockey_shown, wrist, "degrees", "Added again for the hand"),
};
const us_fields us_hockey_shown_fields = US_FIELDS(us_hockey_shown, shown_list);

/* As a person would pose it: the elbow out to the right, and the hand pointing from the shoulder.
 * The upper arm and the forearm are each 0.47 of the reach, and the hand 0.1. */
static us_taught_pose teach(const us_hockey_rules *rules, us_vec place) {
    us_vec way = us_subtract(place, (us_vec){rules->width / 2, rules->length + US_SHOULDER_GAP});
    float half = US_CLAMP((us_length(way) / rules->reach - 0.1f) / 2, 0, 0.47f),
          bend = us_heading((us_vec){half, sqrtf(0.47f * 0.47f - half * half)});
    return (us_taught_pose){place, {us_heading(way) + bend, -2 * bend, bend}};
}

bool us_hockey_player_start(us_hockey_player *p, const void *rules, uint64_t seed,
                            us_hockey_chooser *choose, us_error *error) {
    if (!us_sized_take(&us_hockey_rule_fields, rules, &p->rules, error))
        return false;
    p->choose = choose;
    p->random.state = seed;
    p->flight = -1;
    for (int row = 0; row < US_ARM_ROWS; row++)
        for (int column = 0; column < US_ARM_COLUMNS; column++) {
            /* Angles change fastest near the shoulder, so the rows are closer there. */
            float out = 1 - (float)row / (US_ARM_ROWS - 1), margin = p->rules.paddle_radius;
            p->poses[row * US_ARM_COLUMNS + column] = teach(
                &p->rules, (us_vec){margin + (p->rules.width - 2 * margin) * (float)column /
                                                 (US_ARM_COLUMNS - 1),
                                    p->rules.length - margin -
                                        (p->rules.length / 2 - 2 * margin) * out * (1 + out) / 2});
        }
    p->arm = us_arm_of(p->poses, US_ARM_COLUMNS, US_ARM_ROWS);
    return true;
}

void us_hockey_player_act(void *player, const us_seat *seat, void *input) {
    us_hockey_player *p = player;
    us_hockey_observation now;
    us_seat_copy_observation(seat, &now);
    p->frames[now.ticks % US_FRAMES_REMEMBERED] = now;
    float step = 1 / (float)p->rules.tick_rate;
    int delay =
        US_MIN((int)(p->reaction / step + 0.5f), US_MIN(now.ticks, US_FRAMES_REMEMBERED - 1));
    const us_hockey_observation *seen = &p->frames[(now.ticks - delay) % US_FRAMES_REMEMBERED];
    us_puck puck =
        us_puck_after(&p->rules, (us_puck){seen->puck, seen->puck_velocity}, (float)delay * step);

    bool shooting = p->stroke.primitive < US_BLOCK;
    if (seen->flight != p->flight || (!shooting && p->since_choice >= US_THINKING_SECONDS)) {
        p->stroke = p->choose(p, seen, puck, now.paddle);
        p->flight = seen->flight;
        p->since_choice = 0;
    } else if (shooting && p->stroke.time < -step) {
        /* Until it sees how the shot went, it falls back. */
        p->stroke = (us_stroke){.primitive = US_PREPARE, .place = p->stroke.place};
        p->since_choice = 0;
    }
    us_vec velocity = us_stroke_velocity(&p->rules, &p->stroke, puck, now.paddle,
                                         US_MIN(p->top_speed, p->rules.paddle_speed));
    ((us_hockey_input *)input)->move = us_scale(velocity, 1 / p->rules.paddle_speed);
    p->stroke.time -= step;
    p->since_choice += step;

    /* The arm makes one short move after another, each to where the paddle will then be. */
    const float move_seconds = 0.04f;
    if (p->arm.step == p->arm.steps) {
        us_vec next = us_add(now.paddle, us_scale(velocity, move_seconds));
        us_arm_move(&p->arm, next, us_distance(p->arm.now.place, next) / move_seconds);
    }
    for (int commands = (int)(step * US_ARM_RATE + 0.5f); commands > 0; commands--)
        us_arm_step(&p->arm);
}

const void *us_hockey_player_show(void *player) {
    us_hockey_player *p = player;
    const float *angles = p->arm.now.angles;
    p->shown = (us_hockey_shown){p->stroke.primitive, angles[0], angles[1], angles[2]};
    return &p->shown;
}
