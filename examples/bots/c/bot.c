/* Your bot. As it stands, it tries each move and takes the one that looks best. Print your own
 * notes with fprintf(stderr, ...). */
#include "protocol.h"

#include <limits.h>
#include <stdlib.h>

/* Higher is better: the ball far to the east, and this player just behind it. */
static int value(const State *state, int player) {
    if (state->scorer >= 0)
        return state->scorer == 0 ? 1000 : -1000;
    Ball ball = state->ball;
    Place own = state->teams[0][player];
    return 4 * (ball.x + (ball.flight + ball.roll) * ball.dx) - abs(own.x - (ball.x - 1)) -
           abs(own.y - ball.y);
}

static Move choose(const State *state, double seconds) {
    (void)seconds;
    Move best = STAY;
    int most = INT_MIN;
    for (Move move = STAY; move < MOVES; move++) {
        State next = *state;
        make_move(&next, move);
        int worth = value(&next, state->movers[0]);
        if (worth > most) {
            most = worth;
            best = move;
        }
    }
    return best;
}

int main(void) {
    play(choose);
    return 0;
}
