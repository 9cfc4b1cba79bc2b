/* The speed of hockey and marble, and of an imitator's choices. One core. */
#include "clock.h"
#include "lab/imitation/primitives/demonstrations.h"
#include "lab/text/files/built_in.h"
#include "runtime/match/roster.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH = 64, TICKS = 1800, ROUNDS = 100, HOUR = 3600, DECISIONS = 20000 };

static bool seat_experts(us_setup *setup, const char *game) {
    bool ok = us_setup_create(setup, game, us_built_in("examples/mazes/snail.maze").bytes, NULL);
    for (int seat = 0; ok && seat < setup->entry->seats; seat++)
        ok = us_setup_seat(setup, seat, "expert", NULL);
    return ok;
}

/* Through the game table, on the inputs that experts gave, so that the steps are those of real
 * play. */
static bool time_steps(const us_setup *setup, double aim) {
    const us_game *game = setup->game;
    size_t size = game->input->struct_size * setup->entry->seats;
    char *inputs = calloc((size_t)BATCH * TICKS, size);
    void *matches[BATCH] = {0};
    bool ok = inputs != NULL;
    for (size_t i = 0; ok && i < BATCH; i++) {
        us_game_loop game_loop;
        us_match_plan plan = us_setup_plan(setup, i);
        ok = us_game_loop_start(&game_loop, &plan, NULL);
        for (size_t tick = 0; ok && tick < TICKS; tick++) {
            us_game_loop_step(&game_loop);
            memcpy(inputs + (tick * BATCH + i) * size, game_loop.inputs, size);
        }
        ok = ok && game->status(game_loop.match) == US_PLAYING;
        us_game_loop_free(&game_loop);
    }
    double start = now();
    for (int round = 0; ok && round < ROUNDS; round++) {
        for (int i = 0; i < BATCH; i++)
            ok &= (matches[i] = game->create(setup->rules, setup->level, i, NULL)) != NULL;
        for (size_t step = 0; ok && step < (size_t)BATCH * TICKS; step++)
            game->step(matches[step % BATCH], inputs + step * size);
        for (int i = 0; i < BATCH; i++)
            game->destroy(matches[i]);
    }
    double rate = (double)ROUNDS * BATCH * TICKS / (now() - start) / 1e6;
    if (ok)
        printf("%s: %.1f million steps a second, in a batch of %d; %.0f: %s\n", game->name, rate,
               BATCH, aim, rate >= aim ? "met" : "MISSED");
    free(inputs);
    return ok;
}

static bool watch_game(us_setup *setup, const us_way *way, us_demonstrations *lesson) {
    static us_hockey_frame hockey[60 * HOUR];
    static us_marble_frame marble[60 * HOUR];
    us_game_loop game_loop;
    us_match_plan plan = us_setup_plan(setup, lesson->recordings);
    bool ok = us_game_loop_start(&game_loop, &plan, NULL);
    for (; ok && setup->game->status(game_loop.match) == US_PLAYING;
         us_game_loop_step(&game_loop)) {
        const us_marble_state *ball = setup->game->inspect(game_loop.match);
        if (way)
            marble[game_loop.ticks] =
                (us_marble_frame){game_loop.ticks / 60.0, ball->ball, ball->ball_velocity};
        else
            hockey[game_loop.ticks] = us_hockey_frame_of(
                setup->rules, setup->game->inspect(game_loop.match), 0, game_loop.ticks / 60.0);
    }
    ok = ok && (way ? us_watch_marble(lesson, way, marble, game_loop.ticks, NULL)
                    : us_watch_hockey(lesson, setup->rules, hockey, game_loop.ticks, NULL));
    us_game_loop_free(&game_loop);
    return ok;
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* In situations from further games: the features, the search and the regression, in every set. */
static bool time_decisions(us_setup *setup, const us_way *way, us_model *model) {
    static double times[DECISIONS];
    int count = 0;
    us_random random = {1};
    float mark = way ? us_maze_mark(&way->maze) : 0, features[US_FEATURES];
    bool ok = true;
    for (int seed = 1000000; ok && count < DECISIONS; seed++) {
        us_game_loop game_loop;
        us_match_plan plan = us_setup_plan(setup, seed);
        for (ok = us_game_loop_start(&game_loop, &plan, NULL);
             ok && count < DECISIONS && setup->game->status(game_loop.match) == US_PLAYING;
             us_game_loop_step(&game_loop)) {
            const us_marble_state *marble = setup->game->inspect(game_loop.match);
            const us_hockey_state *hockey = setup->game->inspect(game_loop.match);
            double start = now();
            for (int set = 0; game_loop.ticks % 10 == 0 && set < (way ? US_EXAMPLE_SETS : 1);
                 set++) {
                if (way)
                    us_marble_features(way, mark, set, marble->ball, marble->ball_velocity,
                                       features);
                else
                    us_hockey_features(setup->rules, &hockey->table, features);
                ok &= us_examples_decide(&model->sets[set], features, 1, &random).example != NULL;
            }
            if (game_loop.ticks % 10 == 0)
                times[count++] = (now() - start) * 1e6;
        }
        us_game_loop_free(&game_loop);
    }
    qsort(times, count, sizeof *times, by_size);
    double most = times[DECISIONS * 99 / 100];
    printf("  an imitator that watched an hour decides in %.0f us, and 99 times in 100 within "
           "%.0f; under 100: %s\n",
           times[DECISIONS / 2], most, most < 100 ? "met" : "MISSED");
    return ok;
}

static bool time_game(const char *name, const us_saved_kind *kind, double aim) {
    us_setup setup;
    us_demonstrations lesson = {0};
    us_way way;
    bool ok = seat_experts(&setup, name) && time_steps(&setup, aim);
    if (ok && setup.level) {
        way.maze = *(const us_maze *)setup.level;
        ok = us_way_find(&way, &setup.pool, NULL);
    }
    while (ok && lesson.seconds < HOUR)
        ok = watch_game(&setup, setup.level ? &way : NULL, &lesson);
    if (ok && !setup.level)
        us_conclude_hockey(&lesson, setup.rules);
    else
        us_conclude_marble(&lesson);
    size_t size = us_model_save(kind, &lesson.model, NULL, NULL, 0);
    double *scratch = US_NEW(&setup.pool, double, us_model_numbers(&lesson.model), NULL);
    void *bytes = us_pool_alloc(&setup.pool, size, 1, NULL);
    us_model model;
    ok = ok && scratch && bytes &&
         us_model_load(kind,
                       (us_bytes){bytes, us_model_save(kind, &lesson.model, scratch, bytes, size)},
                       &model, &setup.pool, NULL) &&
         time_decisions(&setup, setup.level ? &way : NULL, &model);
    us_demonstrations_free(&lesson);
    us_setup_free(&setup);
    return ok;
}

int main(void) {
    return !(time_game("hockey", &us_hockey_model, 20) &&
             time_game("marble", &us_marble_model, 10));
}
