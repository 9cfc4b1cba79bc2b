/* The C kit's rules and protocol, as a bot of any strength and speed. usage: graded_bot BLUNDER
 * MICROSECONDS */
#include "../examples/bots/c/protocol.h"
#include "clock.h"
#include "runtime/base/random.h"

#include <stdlib.h>
#include <unistd.h>

static float blunder;
static int thinking;
static us_random chance;

static Move choose(const State *state, double seconds) {
    (void)seconds;
    if (thinking > 0)
        usleep(thinking);
    if (us_random_unit(&chance) < blunder)
        return (Move)us_random_below(&chance, MOVES);
    static const Move compass[3][3] = {{NW, N, NE}, {W, KICK, E}, {SW, S, SE}};
    Place own = state->teams[0][state->movers[0]];
    int across = state->ball.x - 1 - own.x, down = state->ball.y - own.y;
    Move move = across == 0 && abs(down) <= 1
                    ? KICK
                    : compass[1 + US_CLAMP(down, -1, 1)][1 + US_CLAMP(across, -1, 1)];
    return allows(state, move) ? move : NW;
}

int main(int count, char **words) {
    if (count != 3)
        return 2;
    blunder = strtof(words[1], NULL);
    thinking = (int)strtol(words[2], NULL, 10);
    chance.state = (uint64_t)(1e9 * now());
    play(choose);
    return 0;
}
