/* One turn of soccer, by Hill and van den Hengel's section 2.1. Inline, as searches spend their
 * time here. */
#pragma once

#include "runtime/base/maths.h"
#include "understudy/soccer.h"

#include <stdlib.h>

enum { US_LARGEST_TEAM = 64 };

/* All that a turn can change, but for the place of the player who takes it. */
typedef struct us_pitch_state {
    us_soccer_ball ball;
    us_soccer_place goalies[2];
    int32_t side; /* Whose turn it is. Side 0 attacks towards +x. */
    int32_t movers[2];
} us_pitch_state;

typedef struct us_pitch {
    us_soccer_rules rules;
    us_pitch_state now;
    us_soccer_place teams[2][US_LARGEST_TEAM];
} us_pitch;

static const us_soccer_place us_soccer_steps[US_SOCCER_MOVES] = {
    {0, 0}, {0, 0}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

static inline us_soccer_place *us_pitch_mover(us_pitch *pitch) {
    return &pitch->teams[pitch->now.side][pitch->now.movers[pitch->now.side]];
}

/* The first of the goals' rows. */
static inline int us_goal_top(const us_soccer_rules *rules) {
    return (rules->height - rules->goal) / 2;
}

static inline bool us_is_at(us_soccer_place place, int x, int y) {
    return ((place.x ^ x) | (place.y ^ y)) == 0;
}

/* In moves, on an empty field. */
static inline int us_steps_to(us_soccer_place from, int x, int y) {
    return US_MAX(abs(from.x - x), abs(from.y - y));
}

static inline bool us_pitch_is_taken(const us_pitch *pitch, int x, int y) {
    bool taken = us_is_at(pitch->now.goalies[0], x, y);
    taken |= us_is_at(pitch->now.goalies[1], x, y);
    for (int i = 0; i < pitch->rules.players; i++) {
        taken |= us_is_at(pitch->teams[0][i], x, y);
        taken |= us_is_at(pitch->teams[1][i], x, y);
    }
    return taken;
}

static inline bool us_can_kick(const us_soccer_ball *ball, us_soccer_place from) {
    return ball->flight == 0 && (unsigned)(ball->x - from.x + 1) <= 2 &&
           (unsigned)(ball->y - from.y + 1) <= 2;
}

static inline bool us_pitch_can_enter(const us_pitch *pitch, int x, int y) {
    const us_soccer_ball *ball = &pitch->now.ball;
    return (unsigned)x < (unsigned)pitch->rules.width &&
           (unsigned)y < (unsigned)pitch->rules.height &&
           (ball->x != x || ball->y != y || ball->flight > 0) && !us_pitch_is_taken(pitch, x, y);
}

/* Whether a move does something that staying does not. */
static inline bool us_pitch_allows(const us_pitch *pitch, us_soccer_place from, int move) {
    return move == US_SOCCER_KICK ? us_can_kick(&pitch->now.ball, from)
                                  : us_pitch_can_enter(pitch, from.x + us_soccer_steps[move].x,
                                                       from.y + us_soccer_steps[move].y);
}

static inline void us_pitch_kick(us_pitch *pitch, us_soccer_place from, int flight) {
    us_soccer_ball *ball = &pitch->now.ball;
    *ball = (us_soccer_ball){ball->x,          ball->y, ball->x - from.x,
                             ball->y - from.y, flight,  pitch->rules.roll};
}

/* A goalie clears the ball if it can, and else keeps to its goal, as level with the ball as that
 * allows. */
static inline void us_pitch_keep_goal(us_pitch *pitch, us_soccer_place *goalie) {
    int top = us_goal_top(&pitch->rules);
    int row = US_CLAMP(pitch->now.ball.y, top, top + pitch->rules.goal - 1);
    int next = goalie->y + (row > goalie->y ? 1 : -1);
    if (us_can_kick(&pitch->now.ball, *goalie))
        us_pitch_kick(pitch, *goalie, pitch->rules.goalie_flight);
    else if (row != goalie->y && !us_pitch_is_taken(pitch, goalie->x, next))
        goalie->y = next;
}

/* Moves a ball that is not at rest by one cell. Returns the side that scored, or -1. */
static inline int us_pitch_move_ball(us_pitch *pitch) {
    const us_soccer_rules *rules = &pitch->rules;
    us_soccer_ball *ball = &pitch->now.ball;
    int x = ball->x + ball->dx, y = ball->y + ball->dy;
    bool taken = us_pitch_is_taken(pitch, x, y), flying = ball->flight > 0;
    bool at_end = x == 0 || x == rules->width - 1, at_side = y == 0 || y == rules->height - 1;
    if ((at_end || at_side) && (flying || !taken)) {
        if (at_end && (unsigned)(y - us_goal_top(rules)) < (unsigned)rules->goal)
            return x == 0;
        ball->dx = at_end ? -ball->dx : ball->dx;
        ball->dy = at_side ? -ball->dy : ball->dy;
        x = ball->x + ball->dx;
        y = ball->y + ball->dy;
        taken = us_pitch_is_taken(pitch, x, y);
    }
    if (flying || !taken) {
        ball->x = x;
        ball->y = y;
    }
    if (flying)
        ball->flight -= ball->flight > 1 || !taken;
    else
        ball->roll = taken ? 0 : ball->roll - 1;
    if (ball->flight + ball->roll == 0)
        ball->dx = ball->dy = 0;
    return -1;
}

/* Plays a move that is allowed, or staying. Returns the side that scored, or -1. */
static inline int us_pitch_play(us_pitch *pitch, int move) {
    us_pitch_state *now = &pitch->now;
    us_soccer_place *mover = us_pitch_mover(pitch);
    int side = now->side;
    if (move == US_SOCCER_KICK)
        us_pitch_kick(pitch, *mover, pitch->rules.flight);
    mover->x += us_soccer_steps[move].x;
    mover->y += us_soccer_steps[move].y;
    if (++now->movers[side] == pitch->rules.players) {
        now->movers[side] = 0;
        us_pitch_keep_goal(pitch, &now->goalies[side]);
    }
    now->side = !side;
    return now->ball.flight + now->ball.roll > 0 ? us_pitch_move_ball(pitch) : -1;
}

/* The pitch as a seat observes it, with that seat as side 0. Keeps its rules. */
static inline void us_pitch_take(us_pitch *pitch, const us_soccer_observation *seen) {
    pitch->now = (us_pitch_state){seen->ball,
                                  {seen->goalie, seen->opponent_goalie},
                                  !seen->our_turn,
                                  {seen->mover, seen->opponent_mover}};
    for (int i = 0; i < pitch->rules.players; i++) {
        pitch->teams[0][i] = ((const us_soccer_place *)seen->team.items)[i];
        pitch->teams[1][i] = ((const us_soccer_place *)seen->opponents.items)[i];
    }
}
