#include "lab/experiment/experiment.h"

#include "lab/platform/loop.h"
#include "lab/recordings/typed_bot.h"
#include "runtime/base/random.h"
#include "understudy/towers.h"

enum { MOST_LEARNT_BYTES = 4096 };

bool us_experiment_prepare(us_experiment *e, us_error *error) {
    const us_experiment_settings *s = e->settings;
    size_t count = (size_t)US_EXPERIMENT_GROUPS * s->players;
    if (!(e->players = US_NEW(&e->pool, us_runner_settings, count, error)) ||
        !(e->games = US_NEW(&e->pool, us_experiment_game, count * s->games, error)))
        return false;
    for (int group = 0; group < US_EXPERIMENT_GROUPS; group++) {
        us_setup *setup = &e->setups[group];
        if (!us_setup_create(setup, us_towers()->name, NULL, error))
            return false;
        if (!us_setup_seat_typed(setup, US_TOWERS_PLAYER, s->player ? s->player : "average", error))
            return US_FAIL_AT(error, US_PARAM "player");
        if (!us_setup_seat_typed(setup, US_TOWERS_ROBOT, s->robots[group], error))
            return US_FAIL_AT(error, US_PARAM "%s", group ? "robot" : "control");
        for (int i = 0; i < s->players; i++)
            e->players[group * s->players + i] =
                s->player ? *(const us_runner_settings *)setup->players[US_TOWERS_PLAYER].settings
                          : us_runner_among(i, s->players, us_seed_for(s->seed, group));
    }
    return true;
}

static us_experiment_game result_of(const us_game_loop *loop) {
    const us_towers_state *state = loop->game->inspect(loop->match);
    return (us_experiment_game){state->winner < 0                   ? US_DRAW
                                : state->winner == US_TOWERS_PLAYER ? US_WIN
                                                                    : US_LOSS,
                                loop->ticks * loop->game->tick(loop->match)};
}

typedef struct run {
    us_experiment *experiment;
    const us_work *work;
} run;

/* The robot takes what it has learnt of one player into that player's next game. */
static bool play_games(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    const run *r = context;
    const us_experiment *e = r->experiment;
    const us_setup *setup = &e->setups[index / e->settings->players];
    char learnt[MOST_LEARNT_BYTES];
    us_player players[] = {setup->players[0], setup->players[1]};
    players[US_TOWERS_PLAYER].settings = &e->players[index];
    players[US_TOWERS_ROBOT].learnt = (us_bytes){learnt, 0};
    bool ok = true;
    for (int game = 0; ok && game < e->settings->games; game++) {
        size_t number = index * e->settings->games + game;
        us_game_loop loop;
        uint64_t seed = us_seed_for(e->settings->seed, US_EXPERIMENT_GROUPS + number);
        ok = us_game_loop_start(
                 &loop,
                 &(us_match_plan){setup->game, setup->rules, NULL, seed, players, 2, NULL, NULL},
                 error) &&
             us_work_may_go_on(r->work, error);
        while (ok && loop.game->status(loop.match) == US_PLAYING)
            us_game_loop_step(&loop);
        if (ok) {
            e->games[number] = result_of(&loop);
            players[US_TOWERS_ROBOT].learnt.size =
                us_game_loop_save(&loop, US_TOWERS_ROBOT, learnt, sizeof learnt);
        }
        us_game_loop_free(&loop);
    }
    return ok;
}

bool us_experiment_run(us_experiment *e, const us_work *work, us_error *error) {
    size_t count = (size_t)US_EXPERIMENT_GROUPS * e->settings->players;
    return us_loop_run(work, &(us_loop){"Playing", count, &(run){e, work}, play_games, NULL},
                       error);
}

void us_experiment_free(us_experiment *e) {
    for (int group = 0; group < US_EXPERIMENT_GROUPS; group++)
        us_setup_free(&e->setups[group]);
    us_pool_free(&e->pool);
}
