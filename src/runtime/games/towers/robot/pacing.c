/* A microgame is the thesis's unit of play: two attacks, judged by the lights that the player lit.
 * But a game is lost by one late save, so even microgames do not make even games. The dial
 * therefore judges each attack by how near it came, and moves its aim by who wins the games. Its
 * constants were chosen on simulated players. */
#include "runtime/games/towers/robot/pacing.h"

#include "runtime/rating/director/in_place.h"

/* The dial is even in the logarithm of the speed. */
static const float slowest = 0.36f, fastest = 1.4f;
/* Too fast a robot ends the game before anything is learnt, so it starts easy and gains slowly. */
static const float most_gain = 1.2f, opening = 0.9f;
/* In metres from the tower: an attack that comes within the first is the robot's, and one that
 * stays beyond the second is the player's. */
static const float close_call = 1, held_off = 1.4f;
/* The player's share of attacks, and how far the first game's result moves that. */
static const double first_aim = 0.55, aim_step = 0.05;

/* What each game by which the player leads or trails adds to a result, as a share of it. */
static const double lead_weight = 0.2;
/* Some players hold the dial at its bottom whether they win or lose, so there results scale the
 * whole dial. This is how far one moves the scale's logarithm, and the scale's range. */
static const float scale_step = 0.2f, least_scale = 0.5f, most_scale = 1.4f;

enum { MOST_UNLIT = 12, LONGEST_LEAD = 5 };

/* Version 1 ends before the lead. */
enum { SPEED, GAMES, AIM, LEAD, SCALE, OWN_NUMBERS };
static const us_saved_kind saved = {"USPC", 2, false, "what a robot has learnt"};

static double difficulty_at(const us_pacing *p, float speed) {
    if (p->adapt == US_ADAPT_DIAL)
        return US_CLAMP(us_log(speed / (p->scale * slowest)) / us_log(fastest / slowest), 0, 1);
    return (speed > us_profile_speeds[0]) + (speed > us_profile_speeds[1]);
}

static void choose_speed(us_pacing *p) {
    us_director_set_win_rate(p->director, (float)p->aim, NULL);
    double choice = us_director_choose(p->director, 0);
    if (p->adapt == US_ADAPT_DIAL)
        p->speed = US_MIN(p->scale * slowest * us_exp((float)choice * us_log(fastest / slowest)),
                          p->speed * most_gain);
    else
        p->speed = us_profile_speeds[(int)choice];
}

bool us_pacing_create(us_pacing *p, int adapt, float speed, us_pool *pool, us_error *error) {
    bool dial = adapt == US_ADAPT_DIAL;
    *p = (us_pacing){.adapt = adapt,
                     .speed = adapt == US_ADAPT_NEVER ? speed : us_profile_speeds[dial ? 0 : 1],
                     .scale = 1,
                     .aim = dial ? first_aim : 0.5};
    us_director_settings settings = us_director_defaults();
    settings.method = adapt == US_ADAPT_CLASSIC ? US_DIRECTOR_CLASSIC : US_DIRECTOR_PROBIT;
    settings.difficulties = dial ? 0 : US_COUNT(us_profile_speeds);
    void *room = us_pool_alloc(pool, 1, us_director_size(&settings, NULL), error);
    if (room)
        p->first_belief = us_director_skill(p->director = us_director_place(room, &settings), 0);
    return room != NULL;
}

static void count_round(us_pacing *p, us_outcome outcome) {
    us_round *round = &p->rounds[US_MIN(p->counted, US_ROUNDS_KEPT - 1)];
    for (int i = 1; p->counted >= US_ROUNDS_KEPT && i < US_ROUNDS_KEPT; i++)
        p->rounds[i - 1] = p->rounds[i];
    p->counted++;
    *round = (us_round){.speed = p->speed, .outcome = outcome};
    if (p->adapt == US_ADAPT_NEVER)
        return;
    us_director_report(p->director, 0, difficulty_at(p, p->speed), outcome, NULL);
    us_rating skill = us_director_skill(p->director, 0);
    round->skill = (float)skill.mu;
    round->doubt = (float)skill.sigma;
    choose_speed(p);
}

/* A player who keeps saving but never lights anything is not winning either. */
static us_outcome judged(us_pacing *p, const us_situation *s) {
    p->unlit = s->attack_lit ? 0 : p->unlit + 1;
    if (s->attack_nearest < close_call || p->unlit > MOST_UNLIT)
        return US_LOSS;
    return s->attack_lit || s->attack_nearest > held_off ? US_WIN : US_DRAW;
}

void us_pace(us_pacing *p, us_robot *robot) {
    const us_situation *s = &robot->situation;
    /* With one tower left to guard, a player seems better than they are. */
    bool telling = s->taken[0] + s->taken[1] + s->taken[2] + s->taken[3] < 3;
    if (p->adapt == US_ADAPT_DIAL && s->attacks > p->attacks && telling)
        count_round(p, judged(p, s));
    else if (p->adapt != US_ADAPT_DIAL && s->microgames > p->counted)
        count_round(p, s->outcome);
    p->attacks = s->attacks;
    if (robot->tactics.speed != p->speed)
        us_robot_set_speed(robot, p->speed);
}

/* Returns how hard a result pushes towards a harder game. A draw counts as a loss, as the aim is
 * that the player wins half. Results alone would leave a player as far behind as they fell while
 * the aim was wrong, so their lead counts too. */
static double count_result(us_pacing *p, bool won) {
    p->lead = US_CLAMP(p->lead + (won ? 1 : -1), -LONGEST_LEAD, LONGEST_LEAD);
    return (won ? 1 : -1) + lead_weight * p->lead;
}

/* Off the bottom of the dial, the scale only goes back towards 1. */
static void rescale(us_pacing *p, double push, bool at_bottom) {
    float scale = US_CLAMP(p->scale * us_exp((float)push * scale_step),
                           at_bottom ? least_scale : US_MIN(p->scale, 1),
                           at_bottom ? most_scale : US_MAX(p->scale, 1));
    p->speed *= scale / p->scale;
    p->scale = scale;
}

/* The game's end cuts a round short, and whoever won the one has won the other. */
void us_pacing_end_game(us_pacing *p, us_outcome outcome) {
    bool dial = p->adapt == US_ADAPT_DIAL;
    float played = p->speed;
    double push = dial ? count_result(p, outcome == US_WIN) : 0;
    p->games++;
    /* Robbins and Monro's steps, which shrink only so far, as people change. */
    p->aim = US_CLAMP(p->aim - push * aim_step / sqrt(US_MIN(p->games, 9)), 0.1, 0.95);
    if (outcome != US_DRAW)
        count_round(p, outcome);
    if (dial)
        rescale(p, push, difficulty_at(p, played) < 0.1);
    /* The speed lags behind the belief, and could otherwise rise after the player has lost. */
    if (dial && outcome == US_LOSS)
        p->speed = US_MIN(p->speed, played);
}

float us_pacing_demand(const us_pacing *p, int profile) {
    return (float)us_director_demand(p->director, 0, difficulty_at(p, us_profile_speeds[profile]))
        .mu;
}

/* Our own numbers, and then the director's state. */
size_t us_pacing_save(const us_pacing *p, void *bytes, size_t capacity) {
    const double numbers[OWN_NUMBERS] = {p->speed, p->games, p->aim, p->lead, p->scale};
    size_t own = us_saved_write(&saved, numbers, OWN_NUMBERS, NULL, 0),
           size = own + us_director_save(p->director, NULL, 0);
    if (p->adapt == US_ADAPT_NEVER)
        return 0;
    if (bytes && capacity >= size) {
        us_saved_write(&saved, numbers, OWN_NUMBERS, bytes, own);
        us_director_save(p->director, (char *)bytes + own, size - own);
    }
    return size;
}

bool us_pacing_load(us_pacing *p, us_bytes learnt, us_error *error) {
    size_t count, first_size = us_saved_write(&saved, NULL, LEAD, NULL, 0);
    bool first = learnt.size >= first_size && us_saved_version(learnt) == 1;
    us_bytes own = {
        learnt.at, first ? first_size
                         : US_MIN(learnt.size, us_saved_write(&saved, NULL, OWN_NUMBERS, NULL, 0))};
    if (!us_saved_open(&saved, own, &count, error) ||
        !us_director_load(p->director, (const char *)own.at + own.size, learnt.size - own.size,
                          error))
        return false;
    if (!first) {
        p->lead = (int)US_CLAMP(us_saved_number(&saved, own, LEAD), -LONGEST_LEAD, LONGEST_LEAD);
        p->scale = (float)US_CLAMP(us_saved_number(&saved, own, SCALE), least_scale, most_scale);
    }
    float least = p->scale * slowest;
    p->speed = (float)US_CLAMP(us_saved_number(&saved, own, SPEED), least, p->scale * fastest);
    p->speed = p->adapt == US_ADAPT_DIAL ? US_MAX(p->speed * opening, least) : p->speed;
    p->first_belief = us_director_skill(p->director, 0);
    p->games = US_MAX(us_saved_number(&saved, own, GAMES), 0);
    p->aim = US_CLAMP(us_saved_number(&saved, own, AIM), 0.1, 0.95);
    return true;
}
