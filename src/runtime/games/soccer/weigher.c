/* A player that tries each move, lets the ball come to rest, and weighs what it then sees. */
#include "runtime/games/soccer/players.h"

/* Minor features are scaled to count about as much as one cell, so that all weights are of one
 * size. */
static const float flag = 0.1f;

const char *const us_soccer_feature_names[US_SOCCER_FEATURES] = {
    "A goal, for or against",
    "How far up the field the ball is",
    "How wide it is, near their goal",
    "Its steps to the ball",
    "Its way to the cell behind the ball",
    "Being behind the ball",
    "Having kicked",
    "The opponent's steps to the ball",
    "It could kick forwards",
    "That kick would score",
    "The opponent could kick forwards",
    "Their kick would score"};

static const us_saved_kind model_kind = {"USSW", 1, false, "a model of a soccer player"};

/* Plays on with nobody but the goalies moving. Returns the side that scored, or -1. */
static int settle(us_pitch *pitch, int scorer) {
    const us_soccer_ball *ball = &pitch->now.ball;
    /* Two goalies on a small field can keep it up for ever. */
    int most = pitch->rules.flight + pitch->rules.goalie_flight + 2 * pitch->rules.roll + 2;
    for (int turn = 0; scorer < 0 && ball->flight + ball->roll > 0 && turn < most; turn++)
        scorer = us_pitch_play(pitch, US_SOCCER_STAY);
    return scorer;
}

static bool would_score(us_pitch *pitch, int side, int player) {
    us_pitch_state before = pitch->now;
    pitch->now.side = side;
    pitch->now.movers[side] = player;
    bool scores = us_can_kick(&before.ball, pitch->teams[side][player]) &&
                  settle(pitch, us_pitch_play(pitch, US_SOCCER_KICK)) == side;
    pitch->now = before;
    return scores;
}

static void describe(us_pitch *pitch, int player, float *features) {
    const us_soccer_rules *rules = &pitch->rules;
    us_soccer_ball ball = pitch->now.ball;
    us_soccer_place own = pitch->teams[0][player];
    int nearest = 0;
    for (int i = 1; i < rules->players; i++)
        if (us_steps_to(pitch->teams[1][i], ball.x, ball.y) <
            us_steps_to(pitch->teams[1][nearest], ball.x, ball.y))
            nearest = i;
    us_soccer_place rival = pitch->teams[1][nearest];
    const float cell = 0.1f;
    float advance = (float)ball.x / (float)(rules->width - 1);
    features[1] = cell * (float)ball.x;
    features[2] = cell * advance * (float)abs(2 * ball.y - (rules->height - 1));
    features[3] = cell * (float)us_steps_to(own, ball.x, ball.y);
    features[4] = cell * (float)(abs(own.x - (ball.x - 1)) + abs(own.y - ball.y));
    features[5] = flag * (float)(own.x < ball.x);
    features[7] = cell * (float)US_MIN(us_steps_to(rival, ball.x, ball.y), 5);
    features[8] = flag * (float)(us_can_kick(&ball, own) && own.x < ball.x);
    features[9] = would_score(pitch, 0, player);
    features[10] = flag * (float)(us_can_kick(&ball, rival) && rival.x > ball.x);
    features[11] = would_score(pitch, 1, nearest);
}

int us_weigh_moves(us_pitch *pitch, const float *weights, us_random *random) {
    const us_pitch_state before = pitch->now;
    us_soccer_place *mover = us_pitch_mover(pitch), from = *mover;
    int best = US_SOCCER_STAY, first = us_random_below(random, US_SOCCER_MOVES);
    float most = -INFINITY;
    for (int i = 0; i < US_SOCCER_MOVES; i++) {
        int move = (first + i) % US_SOCCER_MOVES;
        if (move != US_SOCCER_STAY && !us_pitch_allows(pitch, from, move))
            continue;
        int scorer = settle(pitch, us_pitch_play(pitch, move));
        float features[US_SOCCER_FEATURES] = {scorer < 0 ? 0.0f : scorer ? -1.0f : 1.0f}, sum = 0;
        describe(pitch, before.movers[0], features);
        features[6] = flag * (float)(move == US_SOCCER_KICK);
        for (int f = 0; f < US_SOCCER_FEATURES; f++)
            sum += weights[f] * features[f];
        best = sum > most ? move : best;
        most = US_MAX(sum, most);
        pitch->now = before;
        *mover = from;
    }
    return best;
}

size_t us_weights_save(const double *weights, void *bytes, size_t capacity) {
    return us_saved_write(&model_kind, weights, US_SOCCER_FEATURES, bytes, capacity);
}

bool us_weights_load(us_bytes bytes, float *weights, us_error *error) {
    size_t count;
    if (!us_saved_open(&model_kind, bytes, &count, error))
        return false;
    for (size_t i = 0; i < US_SOCCER_FEATURES && i < count; i++)
        weights[i] = (float)US_CLAMP(us_saved_number(&model_kind, bytes, i), -1e9, 1e9);
    return count == US_SOCCER_FEATURES ||
           US_FAIL(error, "this is %s that is not whole; make it again", model_kind.noun);
}
