/* The speed of soccer's search, on the positions of its own matches. One core. */
#include "clock.h"
#include "runtime/games/soccer/players.h"

#include <stdio.h>

enum { MATCHES = 20, NODES = 3000, AIM = 20 };

int main(void) {
    const us_game *game = us_soccer();
    us_pitch pitch = {.rules = us_soccer_defaults()};
    us_random random = {1};
    double positions = 0, depth = 0, start = now();
    for (int seed = 0; seed < MATCHES; seed++) {
        void *match = game->create(&pitch.rules, NULL, seed, NULL);
        if (!match)
            return 1;
        for (int turn = 0; turn < pitch.rules.turns; turn++) {
            us_soccer_observation seen;
            game->observe(match, turn % 2, &seen);
            us_pitch_take(&pitch, &seen);
            us_search_result found = us_search_moves(&pitch, NODES, US_DEEPEST_SEARCH, &random);
            positions += found.positions;
            depth += found.depth;
            game->step(match, (us_soccer_input[2]){{found.move, false}, {found.move, false}});
        }
        game->destroy(match);
    }
    double rate = positions / (now() - start) / 1e6;
    printf("minimax: %.1f million positions a second, %.1f turns deep in %d; %d: %s\n", rate,
           depth / MATCHES / pitch.rules.turns, NODES, AIM, rate >= AIM ? "met" : "MISSED");
    return 0;
}
