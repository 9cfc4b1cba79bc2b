#include "lab/imitation/trials.h"

#include "lab/platform/loop.h"
#include "lab/recordings/maze_file.h"
#include "runtime/match/roster.h"

#include <stdlib.h>
#include <string.h>

enum { HOCKEY_TRIALS = 60, MARBLE_TRIALS = 100, USUAL_PRACTICE = 1000 };
enum { FOR_TRIALS, FOR_PRACTICE, FOR_THE_MIX };
static const float hockey_seconds = 60, hockey_rate = 0.25f, marble_rate = 0.5f;

/* The first is the one that it practises against. */
static bool add_opponents(us_imitation *im, us_error *error) {
    const char *names[] = {im->settings->opponent, "regular", "novice", "expert"};
    us_hockey_rules rules = im->rules;
    rules.points = 10000;
    rules.time_limit = hockey_seconds;
    for (int i = !names[0]; i < US_COUNT(names); i++) {
        if (i > 0 && names[0] && strcmp(names[i], names[0]) == 0)
            continue;
        json_t *scene = us_scene_json(us_hockey(), im->game, "", &rules);
        if (!us_scene_seat(scene, 1, us_span_of(names[i]), "", error)) {
            json_decref(scene);
            return US_FAIL_AT(error, US_PARAM "opponent");
        }
        us_imitation_add_trial(im, scene, im->trial_count == 0, error);
    }
    return true;
}

static bool add_mazes(us_imitation *im, us_error *error) {
    json_t *rules = json_object_get(im->trials->scene, "rules");
    bool ok = true;
    for (int i = 0; ok && i < im->settings->mazes.count; i++)
        ok = (im->trial_count < US_MOST_IMITATOR_TRIALS ||
              US_FAIL(error,
                      US_PARAM
                      "level: at most %d mazes are tried, with those that were watched; give fewer",
                      US_MOST_IMITATOR_TRIALS)) &&
             us_imitation_add_trial(im, us_maze_scene(im->settings->mazes.items[i], rules, error),
                                    false, error);
    for (int i = 0; ok && us_built_in_maze(i); i++)
        ok = us_imitation_add_trial(im, us_maze_scene(us_built_in_maze(i), rules, error), false,
                                    error);
    return ok;
}

static bool make_model(us_imitation *im, us_error *error) {
    const us_saved_kind *kind = im->hockey ? &us_hockey_model : &us_marble_model;
    const us_model *model = &im->shown.model;
    double *scratch = US_NEW(&im->pool, double, us_model_numbers(model), error);
    size_t size = us_model_save(kind, model, scratch, NULL, 0);
    void *bytes = scratch ? us_pool_alloc(&im->pool, size, 1, error) : NULL;
    im->model = (us_bytes){bytes, us_model_save(kind, model, scratch, bytes, size)};
    return bytes != NULL;
}

typedef struct outcome {
    double won, lost;
    int counts[US_PRIMITIVES];
} outcome;

typedef struct games {
    us_imitation *imitation;
    us_setup setup;
    int purpose;
    outcome *slots, all;
} games;

static bool seat_imitator(const us_imitation *im, const json_t *scene, float practice,
                          us_setup *setup, us_error *error) {
    us_imitator_settings *settings =
        us_scene_setup(scene, setup, error) ? us_setup_seat(setup, 0, US_IMITATOR, error) : NULL;
    if (settings)
        settings->practice = practice;
    setup->players[0].learnt = im->model;
    return settings != NULL;
}

static bool start_game(const us_imitation *im, const us_setup *setup, int purpose, size_t index,
                       us_game_loop *game_loop, us_error *error) {
    us_match_plan plan =
        us_setup_plan(setup, us_seed_for(us_seed_for(im->settings->seed, purpose), index));
    return us_game_loop_start(game_loop, &plan, error);
}

static bool play_trial(void *context, size_t index, int slot, us_error *error) {
    games *g = context;
    const us_hockey_rules *rules = g->setup.rules;
    us_game_loop game_loop;
    us_demonstrations shown = {0};
    us_hockey_frame *frames = NULL;
    size_t capacity = 0;
    bool ok = start_game(g->imitation, &g->setup, g->purpose, index, &game_loop, error);
    for (; ok && game_loop.game->status(game_loop.match) == US_PLAYING;
         us_game_loop_step(&game_loop))
        if (g->imitation->hockey &&
            (ok = us_grow(&frames, &capacity, game_loop.ticks + 1, sizeof *frames, error)))
            frames[game_loop.ticks] =
                us_hockey_frame_of(rules, game_loop.game->inspect(game_loop.match), 0,
                                   (double)game_loop.ticks / rules->tick_rate);
    if ((ok = ok && (!frames || us_watch_hockey(&shown, rules, frames, game_loop.ticks, error)))) {
        g->slots[slot].won = game_loop.game->score(game_loop.match, 0);
        g->slots[slot].lost =
            frames ? game_loop.game->score(game_loop.match, 1) : 1 - g->slots[slot].won;
        us_demonstrations_count(&shown, g->slots[slot].counts);
    }
    free(frames);
    us_demonstrations_free(&shown);
    us_game_loop_free(&game_loop);
    return ok;
}

static bool count_trial(void *context, size_t index, int slot, us_error *error) {
    (void)index, (void)error;
    games *g = context;
    g->all.won += g->slots[slot].won;
    g->all.lost += g->slots[slot].lost;
    for (int i = 0; i < US_PRIMITIVES; i++)
        g->all.counts[i] += g->slots[slot].counts[i];
    return true;
}

static bool play_all(us_imitation *im, const json_t *scene, int purpose, outcome *all,
                     us_error *error) {
    const us_work *work = im->work;
    games g = {.imitation = im,
               .purpose = purpose,
               .slots = US_NEW(&im->pool, outcome, us_loop_slots(work), error)};
    bool ok = g.slots && seat_imitator(im, scene, 0, &g.setup, error) &&
              us_loop_run(work,
                          &(us_loop){"Trying", im->hockey ? HOCKEY_TRIALS : MARBLE_TRIALS, &g,
                                     play_trial, count_trial},
                          error);
    us_setup_free(&g.setup);
    *all = g.all;
    return ok;
}

/* Its own mishits, on top of those that it copies, blur its mix of shots. So it leans back towards
 * what it watched. */
static bool settle_mix(us_imitation *im, us_error *error) {
    int watched[US_PRIMITIVES];
    us_demonstrations_count(&im->shown, watched);
    us_examples *examples = &im->shown.model.sets[0];
    for (int round = 0; round < 3; round++) {
        outcome own;
        if (!play_all(im, im->trials->scene, FOR_THE_MIX + round, &own, error))
            return false;
        double ratio = (own.counts[0] + own.counts[1] + own.counts[2] + 3.0) /
                       (watched[0] + watched[1] + watched[2] + 3.0);
        for (us_example *e = examples->of; e < examples->of + examples->count; e++)
            if (e->primitive < US_BLOCK)
                e->preference += us_limited((float)(1.5 * log(ratio * (watched[e->primitive] + 1) /
                                                              (own.counts[e->primitive] + 1))),
                                            0.8f);
        if (!make_model(im, error))
            return false;
    }
    return true;
}

static bool measure(us_imitation *im, int practised, us_error *error) {
    bool ok = true;
    for (us_imitator_trial *trial = im->trials; ok && trial < im->trials + im->trial_count;
         trial++) {
        outcome all;
        ok = play_all(im, trial->scene, FOR_TRIALS, &all, error);
        trial->shares[practised] = all.won / (all.won + all.lost);
        trial->count = practised ? trial->count : (int)(all.won + all.lost);
        if (trial == im->trials)
            memcpy(im->own_counts, all.counts, sizeof im->own_counts);
    }
    return ok;
}

/* On the mazes that it watched, or against one opponent. Each game starts from the one before. */
static bool practise(us_imitation *im, us_error *error) {
    const us_work *work = im->work;
    int watched = 0, count = im->settings->games ? im->settings->games : USUAL_PRACTICE;
    while (watched < im->trial_count && im->trials[watched].watched)
        watched++;
    bool ok = true;
    for (int game = 0; ok && watched > 0 && game < count; game++) {
        us_setup setup;
        us_game_loop game_loop = {0};
        ok = seat_imitator(im, im->trials[game % watched].scene,
                           im->hockey ? hockey_rate : marble_rate, &setup, error) &&
             start_game(im, &setup, FOR_PRACTICE, game, &game_loop, error) &&
             us_work_may_go_on(work, error);
        while (ok && game_loop.game->status(game_loop.match) == US_PLAYING)
            us_game_loop_step(&game_loop);
        if (ok)
            us_game_loop_save(&game_loop, 0, (void *)im->model.at, im->model.size);
        us_show_progress(work, "Practising", game + 1, count);
        us_game_loop_free(&game_loop);
        us_setup_free(&setup);
    }
    return ok;
}

bool us_imitation_try(us_imitation *im, us_error *error) {
    return (im->hockey ? add_opponents : add_mazes)(im, error) && make_model(im, error) &&
           (!im->hockey || settle_mix(im, error)) && measure(im, 0, error) &&
           (!im->settings->practice || (practise(im, error) && measure(im, 1, error)));
}
