/* Matches in which Python has one seat, stepped together for Gymnasium. */
#include "native.h"
#include "observation.h"

#include "lab/match/setup.h"
#include "lab/platform/plain_locale.h"
#include "lab/text/settings.h"
#include "runtime/base/maths.h"
#include "runtime/base/random.h"
#include "runtime/match/roster.h"

#include <assert.h>
#include <stdlib.h>

enum { MOST_CONTROLS = 8 };

typedef struct episode {
    us_game_loop loop;
    uint64_t seed;
    double lead; /* The seat's score less the other's, as last rewarded. */
} episode;

struct us_py_games {
    json_t *scene;
    us_setup setup;
    us_observer observer;
    const us_field *controls[MOST_CONTROLS];
    int seat, control_count, count;
    episode *episodes;
};

static bool is_playing(const episode *e) {
    return e->loop.match && e->loop.game->status(e->loop.match) == US_PLAYING;
}

/* Through the other's turns, and the time in which the robot of `towers` maps its field. */
static void wait_for_turn(const us_py_games *g, episode *e) {
    while (is_playing(e) && !(e->loop.game->acting(e->loop.match) >> g->seat & 1))
        us_game_loop_step(&e->loop);
}

static bool begin(const us_py_games *g, episode *e, uint64_t seed, us_error *error) {
    us_game_loop_free(&e->loop);
    *e = (episode){.seed = seed};
    us_match_plan plan = us_setup_plan(&g->setup, seed);
    if (!us_game_loop_start(&e->loop, &plan, error)) {
        us_game_loop_free(&e->loop);
        return false;
    }
    wait_for_turn(g, e);
    return true;
}

static bool set_up(us_py_games *g, const us_py_game_choices *c, const us_work *work,
                   us_error *error) {
    if (!(g->scene = us_scene_load(c->game, c->level, c->rules, work, error)))
        return false;
    const char *opponent = c->opponent ? c->opponent : us_usual_bot(c->game, !c->seat);
    if ((*opponent && !us_scene_seat(g->scene, !c->seat, us_span_of(opponent), "", error)) ||
        !us_scene_setup(g->scene, &g->setup, error))
        return false;
    us_span rest = us_span_of(c->controls);
    for (us_span name; (name = us_span_word(&rest)).length > 0; g->control_count++) {
        assert(g->control_count < MOST_CONTROLS);
        g->controls[g->control_count] =
            us_settings_field(g->setup.game->input, name, "control", error);
    }
    if (!(g->episodes = US_NEW(&g->setup.pool, episode, c->count, error)))
        return false;
    g->count = c->count;
    return begin(g, g->episodes, 0, error) &&
           us_observer_start(&g->observer, g->setup.game, g->episodes->loop.match, g->seat,
                             c->whiskers, &g->setup.pool, error);
}

us_py_games *us_py_games_create(void) {
    return us_alloc(1, sizeof(us_py_games), NULL);
}

bool us_py_games_start(us_py_call *call, us_py_games *g, const us_py_game_choices *choices) {
    us_work work = us_py_work(call);
    g->seat = choices->seat;
    void *before = us_locale_make_plain();
    bool ok = set_up(g, choices, &work, &call->error);
    us_locale_restore(before);
    return us_py_end(call, ok);
}

void us_py_games_free(us_py_games *g) {
    for (int i = 0; i < g->count; i++)
        us_game_loop_free(&g->episodes[i].loop);
    us_text_free(&g->observer.names);
    us_setup_free(&g->setup);
    json_decref(g->scene);
    free(g);
}

const char *us_py_games_names(const us_py_games *g) {
    return us_text_string(&g->observer.names);
}

static void report(us_py_games *g, int index, const us_py_game_arrays *arrays) {
    episode *e = &g->episodes[index];
    const us_game *game = e->loop.game;
    void *match = e->loop.match;
    double lead =
        game->score(match, g->seat) - (e->loop.count > 1 ? game->score(match, !g->seat) : 0);
    us_status status = game->status(match);
    us_observe(&g->observer, match, arrays->observations + (size_t)index * g->observer.length);
    arrays->rewards[index] = lead - e->lead;
    arrays->truncated[index] = status == US_OUT_OF_TIME;
    arrays->terminated[index] = status != US_PLAYING && status != US_OUT_OF_TIME;
    e->lead = lead;
}

bool us_py_games_reset(us_py_call *call, us_py_games *g, int32_t index, uint64_t seed,
                       const us_py_game_arrays *arrays) {
    if (!begin(g, &g->episodes[index], seed, &call->error))
        return us_py_end(call, false);
    report(g, index, arrays);
    return true;
}

/* A number from -1 to 1 spans a field's range, and a flag is set by one above 0. */
static double value_of(const us_field *control, float action) {
    return control->type == US_FIELD_REAL   ? fmin(fmax(action, -1), 1) * control->max
           : control->type == US_FIELD_FLAG ? action > 0
                                            : action;
}

static bool give_inputs(us_py_games *g, const float *actions, us_error *error) {
    for (int i = 0; i < g->count; i++, actions += g->control_count) {
        episode *e = &g->episodes[i];
        for (int n = 0; is_playing(e) && n < g->control_count; n++) {
            if (isnan(actions[n]))
                return US_FAIL(error, "an action is NaN");
            if (!us_field_set(g->controls[n], us_game_loop_input(&e->loop, g->seat),
                              value_of(g->controls[n], actions[n]), error))
                return false;
        }
    }
    return true;
}

bool us_py_games_step(us_py_call *call, us_py_games *g, const us_py_game_arrays *arrays) {
    /* All actions are checked first, so that a bad one leaves every match as it was. */
    if (!give_inputs(g, arrays->actions, &call->error))
        return us_py_end(call, false);
    for (int i = 0; i < g->count; i++) {
        episode *e = &g->episodes[i];
        if (is_playing(e)) {
            us_game_loop_step(&e->loop);
            wait_for_turn(g, e);
        } else if (!begin(g, e, us_scramble(e->seed + 1), &call->error)) {
            return us_py_end(call, false);
        }
        report(g, i, arrays);
    }
    return true;
}
