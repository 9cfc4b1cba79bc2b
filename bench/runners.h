/* Simulated players of towers, for the benchmarks that need a population. None is a person. */
#pragma once

#include "runtime/base/random.h"
#include "runtime/games/towers/robot/opponent.h"
#include "runtime/games/towers/runner.h"
#include "understudy/towers.h"

static inline us_opponent_settings usual_robot(void) {
    us_opponent_settings robot;
    us_fields_defaults(us_towers_opponent.settings, &robot);
    return robot;
}

/* Free the game loop even after a failure. */
static inline bool sit_down(us_game_loop *game_loop, const us_runner_settings *runner,
                            const us_opponent_settings *robot, us_bytes learnt, uint64_t seed,
                            us_error *error) {
    us_towers_rules rules = us_towers_defaults();
    const us_player players[] = {{.kind = &us_towers_runner, .settings = runner},
                                 {&us_towers_opponent, robot, learnt}};
    return us_game_loop_start(
        game_loop, &(us_match_plan){us_towers(), &rules, NULL, seed, players, 2, NULL, NULL},
        error);
}

static inline bool is_playing(const us_game_loop *game_loop) {
    return game_loop->game->status(game_loop->match) == US_PLAYING;
}
