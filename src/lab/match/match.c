#include "lab/match/match.h"

#include "lab/platform/machine.h"
#include "lab/platform/sandbox/core.h"
#include "lab/recordings/recording.h"
#include "lab/text/settings.h"

#include <assert.h>
#include <string.h>

enum { WARMING_TICKS = 16 };

typedef struct match_in_play {
    const us_match_spec *plan;
    us_match_result *result;
    us_setup setup;
    us_rerun rerun;
    us_external_player externals[US_MOST_BUILT_IN_SEATS];
    us_feeding feeding;
} match_in_play;

/* A forfeit is the game's own way of giving up, so that its recording replays. */
static json_t *add_input(match_in_play *a, int seat, json_t *row) {
    const us_game *game = a->setup.game;
    const us_game_loop *game_loop = &a->rerun.game_loop;
    us_conduct *conduct = a->result->conduct;
    void *input = memset(us_game_loop_input(game_loop, seat), 0, game->input->struct_size);
    if (!conduct[0].fault && !conduct[1].fault && game->acting(game_loop->match) >> seat & 1)
        us_external_player_act(&a->externals[seat], game_loop->ticks, input);
    const us_field *give_up = conduct[seat].fault
                                  ? us_settings_field(game->input, us_span_of("give_up"), "", NULL)
                                  : NULL;
    for (const us_field *field = game->input->fields;
         field < game->input->fields + game->input->count; field++)
        row = us_json_push(row, json_real(field == give_up ? 1 : us_field_get(field, input)));
    return row;
}

/* Takes over the row. */
static bool feed(match_in_play *a, json_t *row, us_error *error) {
    json_t *rows = us_json_push(json_array(), row);
    bool ok = rows ? us_rerun_feed(&a->rerun, rows, a->feeding, error) : US_NO_MEMORY(error);
    json_decref(rows);
    return ok;
}

static bool play_programs(match_in_play *a, us_error *error) {
    const us_match_spec *plan = a->plan;
    int seats = a->setup.entry->seats;
    us_core core = us_core_take();
    bool ok = true;
    for (int seat = 0; ok && seat < seats; seat++)
        ok = !plan->folders[seat] ||
             us_external_player_start(&a->externals[seat], plan->sandbox, plan->folders[seat],
                                      &a->setup, a->rerun.game_loop.match, seat, plan->seed,
                                      &a->result->conduct[seat], error);
    double began = 0, timed = 0;
    while (ok && us_rerun_status(&a->rerun) == US_PLAYING &&
           (plan->timed_seconds == 0 || timed < plan->timed_seconds)) {
        json_t *row = us_json_push(json_array(), json_integer(1));
        for (int seat = 0; seat < seats; seat++)
            row = plan->folders[seat] ? add_input(a, seat, row) : row;
        ok = feed(a, row, error) && us_work_may_go_on(plan->sandbox->work, error);
        int ticks = a->rerun.game_loop.ticks - WARMING_TICKS;
        if (ticks == 0)
            began = us_machine_seconds();
        /* Over whole rounds, as only every other tick may be a program's. */
        if (ticks > 0 && ticks % seats == 0)
            a->result->pace = (timed = us_machine_seconds() - began) / ticks;
    }
    for (int seat = 0; seat < seats; seat++)
        us_external_player_end(&a->externals[seat]);
    us_core_leave(&core);
    return ok;
}

static json_t *recording_of(const match_in_play *a) {
    json_t *states = a->feeding.states, *last = us_rerun_state(&a->rerun);
    if (!json_equal(last, json_array_get(states, json_array_size(states) - 1)))
        json_array_append(states, last);
    json_decref(last);
    json_t *recording = us_recording_of(json_deep_copy(a->plan->scene), json_incref(states));
    const us_conduct *conduct = a->result->conduct;
    if (conduct[0].fault || conduct[1].fault)
        recording = us_json_with(
            recording, "faults",
            json_pack("[ss]", us_fault_names[conduct[0].fault], us_fault_names[conduct[1].fault]));
    if (json_object_update_new(
            recording, json_pack("{ss ss sI si ss sO}", "view", "above", "status",
                                 us_status_names[a->result->status], "seed",
                                 (json_int_t)a->plan->seed, "ticks", a->result->ticks, "hash",
                                 us_rerun_hash(&a->rerun).text, "inputs", a->feeding.kept)) == 0)
        return recording;
    json_decref(recording);
    return NULL;
}

bool us_play_match(us_match_result *result, const us_match_spec *plan, us_error *error) {
    *result = (us_match_result){0};
    match_in_play a = {.plan = plan, .result = result, .feeding.most_ticks = INT32_MAX};
    double began = us_machine_seconds();
    bool ok = us_scene_setup(plan->scene, &a.setup, error) &&
              us_rerun_start(&a.rerun, &a.setup, plan->seed, error);
    if (ok && plan->recorded)
        ok = ((a.feeding.kept = json_array()) &&
              (a.feeding.states = us_json_push(json_array(), us_rerun_state(&a.rerun)))) ||
             US_NO_MEMORY(error);
    ok =
        ok && (plan->folders[0] || plan->folders[1] ? play_programs(&a, error)
                                                    : feed(&a, json_pack("[i]", INT32_MAX), error));
    if (ok) {
        const us_game_loop *game_loop = &a.rerun.game_loop;
        result->status = us_rerun_status(&a.rerun);
        result->ticks = game_loop->ticks;
        result->seconds = game_loop->ticks * game_loop->game->tick(game_loop->match);
        for (int seat = 0; seat < game_loop->count; seat++)
            result->scores[seat] = result->conduct[0].fault && result->conduct[1].fault
                                       ? 0
                                       : game_loop->game->score(game_loop->match, seat);
        ok = ((result->learnt = us_learnt_json(game_loop)) &&
              (!plan->recorded || (result->recording = recording_of(&a)))) ||
             US_NO_MEMORY(error);
    }
    json_decref(a.feeding.kept);
    json_decref(a.feeding.states);
    us_rerun_free(&a.rerun);
    us_setup_free(&a.setup);
    result->spent = us_machine_seconds() - began;
    return ok;
}

void us_match_result_free(us_match_result *result) {
    for (int seat = 0; seat < US_MOST_BUILT_IN_SEATS; seat++)
        us_text_free(&result->conduct[seat].errors);
    json_decref(result->recording);
    json_decref(result->learnt);
    *result = (us_match_result){0};
}

us_outcome us_match_outcome(const us_match_result *result, int seat) {
    assert(seat == 0 || seat == 1);
    double lead = result->scores[seat] - result->scores[!seat];
    return result->conduct[seat].fault                ? US_LOSS
           : result->conduct[!seat].fault || lead > 0 ? US_WIN
           : lead < 0                                 ? US_LOSS
                                                      : US_DRAW;
}
