#include "soccer.h"

#include <stdlib.h>

static const Place steps[MOVES] = {{0, 0},  {0, 0},  {1, 0},   {1, 1},  {0, 1},
                                   {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

static bool is_taken(const State *state, int x, int y) {
    for (int side = 0; side < 2; side++) {
        if (state->goalies[side].x == x && state->goalies[side].y == y)
            return true;
        for (int i = 0; i < state->rules->players; i++)
            if (state->teams[side][i].x == x && state->teams[side][i].y == y)
                return true;
    }
    return false;
}

static bool can_kick(const Ball *ball, Place from) {
    return ball->flight == 0 && abs(ball->x - from.x) <= 1 && abs(ball->y - from.y) <= 1;
}

bool allows(const State *state, Move move) {
    Place from = state->teams[state->side][state->movers[state->side]];
    if (move == STAY || move == KICK)
        return move == STAY || can_kick(&state->ball, from);
    int x = from.x + steps[move].x, y = from.y + steps[move].y;
    return x >= 0 && x < state->rules->width && y >= 0 && y < state->rules->height &&
           !is_taken(state, x, y) &&
           (state->ball.flight > 0 || x != state->ball.x || y != state->ball.y);
}

static void kick(State *state, Place from, int flight) {
    int x = state->ball.x, y = state->ball.y;
    state->ball = (Ball){x, y, x - from.x, y - from.y, flight, state->rules->roll};
}

/* The nearest of the goals' rows. */
static int goal_row(const Rules *rules, int y) {
    int top = (rules->height - rules->goal) / 2, bottom = top + rules->goal - 1;
    return y < top ? top : y > bottom ? bottom : y;
}

static void keep_goal(State *state, Place *goalie) {
    int row = goal_row(state->rules, state->ball.y),
        nearer = goalie->y + (row > goalie->y) - (row < goalie->y);
    if (can_kick(&state->ball, *goalie))
        kick(state, *goalie, state->rules->goalie_flight);
    else if (!is_taken(state, goalie->x, nearer))
        goalie->y = nearer;
}

static void move_ball(State *state) {
    Ball *ball = &state->ball;
    int x = ball->x + ball->dx, y = ball->y + ball->dy;
    if (ball->flight > 0 || !is_taken(state, x, y)) {
        bool at_end = x == 0 || x == state->rules->width - 1;
        if (at_end && y == goal_row(state->rules, y)) {
            state->scorer = x == 0;
            return;
        }
        if (at_end)
            ball->dx = -ball->dx;
        if (y == 0 || y == state->rules->height - 1)
            ball->dy = -ball->dy;
    }
    bool blocked = is_taken(state, ball->x + ball->dx, ball->y + ball->dy);
    if (ball->flight > 0 || !blocked) {
        ball->x += ball->dx;
        ball->y += ball->dy;
    }
    if (ball->flight == 0)
        ball->roll = blocked ? 0 : ball->roll - 1;
    else if (ball->flight > 1 || !blocked)
        ball->flight--;
    if (ball->flight + ball->roll == 0)
        ball->dx = ball->dy = 0;
}

void make_move(State *state, Move move) {
    int side = state->side;
    Place *mover = &state->teams[side][state->movers[side]];
    if (allows(state, move)) {
        *mover = (Place){mover->x + steps[move].x, mover->y + steps[move].y};
        if (move == KICK)
            kick(state, *mover, state->rules->flight);
    }
    state->movers[side] = (state->movers[side] + 1) % state->rules->players;
    if (state->movers[side] == 0)
        keep_goal(state, &state->goalies[side]);
    if (state->ball.flight + state->ball.roll > 0)
        move_ball(state);
    state->side = !side;
}
