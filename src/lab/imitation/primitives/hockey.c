/* Each flight of the puck, from one paddle or end to the next, is one primitive: what the player
 * did about it. */
#include "lab/imitation/primitives/demonstrations.h"
#include "lab/maths/statistics.h"

/* A hit is a shot if the paddle drove into the puck this fast, and sent it away. Touches this close
 * are one. */
static const float least_drive = 0.3f, least_shot = 0.3f, same_hit_seconds = 0.1f;
/* A paddle further than this from the passing puck was not blocking it. */
static const float widest_block = 0.15f, least_hurry = 0.8f;
static const double quickest_reaction = 0.18;

us_hockey_frame us_hockey_frame_of(const us_hockey_rules *rules, const us_hockey_state *state,
                                   int seat, double time) {
    us_hockey_frame frame = {time,
                             seat ? us_hockey_turned_table(rules, &state->table) : state->table,
                             {.met = US_HOCKEY_MET_SIDE}};
    const us_hockey_collision *all = state->collisions.items;
    for (int i = 0; i < state->collisions.count; i++)
        frame.collision = all[i].met != US_HOCKEY_MET_SIDE ? all[i] : frame.collision;
    us_hockey_collision *c = &frame.collision;
    if (seat)
        *c = (us_hockey_collision){c->before,
                                   c->met == US_HOCKEY_MET_PADDLE     ? US_HOCKEY_MET_OPPONENT
                                   : c->met == US_HOCKEY_MET_OPPONENT ? US_HOCKEY_MET_PADDLE
                                                                      : c->met,
                                   us_hockey_turned(rules, c->position), us_scale(c->velocity, -1)};
    return frame;
}

static us_vec paddle_velocity(const us_hockey_frame *from, const us_hockey_frame *to) {
    return us_scale(us_subtract(to->table.paddle, from->table.paddle),
                    (float)(1 / fmax(to->time - from->time, 1e-3)));
}

static bool add_reading(struct us_readings *readings, double value, us_error *error) {
    if (!us_grow(&readings->of, &readings->capacity, readings->count + 1, sizeof *readings->of,
                 error))
        return false;
    readings->of[readings->count++] = value;
    return true;
}

typedef struct flight {
    const us_hockey_frame *first, *last, *release; /* The third is the last touch of a hit. */
    const us_hockey_frame *after; /* Where the player can first have noticed that it ended. */
} flight;

static bool is_shot(const us_hockey_rules *rules, flight f, us_example *example) {
    const us_hockey_collision *hit = &f.last->collision;
    us_puck away = {f.release->collision.position, f.release->collision.velocity};
    us_vec normal = us_unit(us_subtract(hit->velocity, f.last[-1].table.puck_velocity));
    if (hit->met != US_HOCKEY_MET_PADDLE || away.velocity.y > -least_shot ||
        us_dot(paddle_velocity(f.last - 1, f.last), normal) < least_drive)
        return false;
    float aim = us_puck_aim(rules, away);
    example->primitive = aim < rules->puck_radius                  ? US_LEFT_BANK
                         : aim > rules->width - rules->puck_radius ? US_RIGHT_BANK
                                                                   : US_STRAIGHT_SHOT;
    example->goals[US_GOAL_AIM] = us_limited(aim, 5 * rules->width);
    example->goals[US_GOAL_SPEED] = us_length(away.velocity);
    return true;
}

/*
 * Where the paddle was when the puck came level with it, or else once the flight was over. Returns
 * that frame. One that was still hurrying towards the puck meant to be there: the imitator will be
 * late by itself.
 */
static const us_hockey_frame *place_paddle(const us_hockey_rules *rules, flight f,
                                           us_example *example) {
    float touching = rules->puck_radius + rules->paddle_radius;
    const us_hockey_frame *at = f.first + 1;
    while (at < f.last &&
           !(at->table.puck_velocity.y > 0 && at->table.puck.y >= at->table.paddle.y - touching))
        at++;
    us_vec paddle = at->table.paddle;
    us_puck puck = {f.first->table.puck, f.first->table.puck_velocity};
    float arrival = us_puck_time_to(rules, puck, paddle.y - touching),
          off = paddle.x - us_puck_after(rules, puck, US_MIN(arrival, 10)).at.x;
    bool hurrying = paddle_velocity(at - 1, at).x * (off > 0 ? -1.0f : 1.0f) > least_hurry;
    bool blocks = puck.velocity.y > 0 &&
                  arrival < f.last->time - f.first->time + same_hit_seconds &&
                  (hurrying || fabsf(off) < widest_block);
    at = blocks || at < f.last ? at : f.after;
    example->primitive = blocks ? US_BLOCK : US_PREPARE;
    example->goals[US_GOAL_X] = !blocks ? at->table.paddle.x : hurrying ? 0 : off;
    example->goals[US_GOAL_Y] = at->table.paddle.y;
    return at;
}

static bool time_reaction(us_demonstrations *shown, flight f, us_error *error) {
    const float resting = 0.2f, moving = 0.45f;
    if (f.first->collision.met != US_HOCKEY_MET_OPPONENT || f.last - f.first < 4 ||
        us_length(paddle_velocity(f.first, f.first + 2)) > resting)
        return true;
    for (const us_hockey_frame *at = f.first; at + 2 <= f.last; at++)
        if (us_length(paddle_velocity(at, at + 2)) > moving)
            return add_reading(&shown->reactions, at[1].time - f.first->time, error);
    return true;
}

static bool watch_flight(us_demonstrations *shown, const us_hockey_rules *rules, flight f,
                         us_error *error) {
    us_example example = {0};
    bool shot = is_shot(rules, f, &example), ok = time_reaction(shown, f, error);
    double done =
        shot ? f.last->time - f.last->collision.before : place_paddle(rules, f, &example)->time;
    ok = ok && us_demonstrations_add_segment(shown, example.primitive, f.first->time,
                                             f.release->time, error);
    /* An example for each time that the imitator would think. */
    double next = f.first->time;
    for (const us_hockey_frame *at = f.first; ok && at < f.last; at++) {
        if (at->time < next - 1e-3 ||
            (at > f.first && f.last->time - at->time < 2 * same_hit_seconds))
            continue;
        next += US_THINKING_SECONDS;
        example.goals[US_GOAL_TIME] = (float)(done - at->time);
        us_hockey_features(rules, &at->table, example.features);
        ok = us_demonstrations_add_example(shown, 0, &example, error);
    }
    return ok;
}

bool us_watch_hockey(us_demonstrations *shown, const us_hockey_rules *rules,
                     const us_hockey_frame *frames, size_t count, us_error *error) {
    const us_hockey_frame *end = frames + count;
    bool ok = true;
    for (const us_hockey_frame *at = frames + 2; ok && at < end; at++) {
        float speed = us_length(paddle_velocity(at - 2, at));
        ok = speed < 0.3f || add_reading(&shown->speeds, speed, error);
    }
    for (flight f = {frames, frames, frames, frames}; ok && f.first < end; f.first = f.release) {
        for (f.last = f.first + 1; f.last < end && f.last->collision.met == US_HOCKEY_MET_SIDE;)
            f.last++;
        if (f.last >= end)
            break;
        f.release = f.last;
        for (const us_hockey_frame *at = f.last;
             f.last->collision.met == US_HOCKEY_MET_PADDLE && at < end &&
             at->time - f.last->time <= same_hit_seconds;
             at++)
            f.release = at->collision.met == US_HOCKEY_MET_PADDLE ? at : f.release;
        for (f.after = f.last;
             f.after + 1 < end && f.after->time - f.last->time < quickest_reaction;)
            f.after++;
        ok = watch_flight(shown, rules, f, error);
    }
    shown->seconds += count > 0 ? end[-1].time - frames->time : 0;
    shown->recordings++;
    return ok;
}

static float quantile_of(struct us_readings *readings, double share, float usual) {
    if (readings->count < 5)
        return usual;
    us_sort(readings->of, readings->count);
    return (float)readings->of[(size_t)(share * (double)(readings->count - 1))];
}

/* A player sometimes waits by choice, and seldom hurries. So the reaction time is a low quantile of
 * those seen, and the speed a high one. */
void us_conclude_hockey(us_demonstrations *shown, const us_hockey_rules *rules) {
    float *facts = shown->model.facts;
    facts[US_FACT_WIDTH] = rules->width;
    facts[US_FACT_LENGTH] = rules->length;
    facts[US_FACT_REACTION] = fminf(quantile_of(&shown->reactions, 0.3, 0.25f), 0.5f);
    facts[US_FACT_SPEED] = quantile_of(&shown->speeds, 0.97, rules->paddle_speed);
    /* What was over before the player could react shows no choice of theirs. */
    us_examples *examples = &shown->model.sets[0];
    int kept = 0;
    for (int i = 0; i < examples->count; i++)
        if (examples->of[i].primitive < US_BLOCK ||
            examples->of[i].goals[US_GOAL_TIME] > facts[US_FACT_REACTION] + 0.03f)
            examples->of[kept++] = examples->of[i];
    examples->count = kept;
}
