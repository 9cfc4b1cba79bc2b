#include "lab/programs/player.h"

#include "lab/platform/machine.h"
#include "lab/programs/protocol.h"
#include "lab/text/settings.h"
#include "runtime/base/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NULL if none came in time, or after a fault. */
static json_t *hear_object(us_external_player *player, double deadline) {
    us_span line;
    us_error reason;
    if (!us_program_listen(&player->program, deadline, &line))
        return NULL;
    json_t *object = us_protocol_parse(line, &reason);
    if (!object)
        us_program_blame(&player->program, US_NONSENSE, "%s", reason.message);
    return object;
}

static void note_fault(us_external_player *player, int turn) {
    const us_program *p = &player->program;
    player->conduct->fault = p->fault;
    if (p->fault && turn < 0)
        us_error_set(&player->conduct->reason, "at the start, %s", p->reason.message);
    else if (p->fault)
        us_error_set(&player->conduct->reason, "on turn %d, %s", turn, p->reason.message);
}

bool us_external_player_start(us_external_player *player, const us_sandbox *sandbox,
                              const char *folder, const us_setup *setup, void *match, int seat,
                              uint64_t seed, us_conduct *conduct, us_error *error) {
    const us_game *game = setup->game;
    size_t size = game->observation->struct_size;
    for (int i = 0; i < game->sense_count; i++)
        size = US_MAX(size, game->senses[i].request ? game->senses[i].request->struct_size : 0);
    *player = (us_external_player){.conduct = conduct,
                                   .game = game,
                                   .match = match,
                                   .seat = seat,
                                   .bank = sandbox->limits.bank,
                                   .scratch = us_alloc(1, size, error)};
    double began = us_machine_seconds();
    if (!player->scratch ||
        !us_program_start(&player->program, sandbox, &(us_launch){folder, "./run", false}, error))
        return false;
    /* Its seed has too few of the match's bits to foretell the game's own chances. */
    us_json_write(&player->program.unsent,
                  json_pack("{ss si ss si si so so so}", "type", "start", "protocol",
                            US_PROTOCOL_VERSION, "game", game->name, "seat", seat, "seed",
                            (int)(us_seed_for(seed, seat) >> 40), "rules",
                            us_settings_json(game->rules, setup->rules), "tick",
                            us_json_figure(game->tick(match)), "limits",
                            us_settings_json(&us_limit_fields, &sandbox->limits)),
                  false);
    json_t *ready = hear_object(player, us_machine_seconds() + sandbox->limits.start);
    us_process_freeze(&player->program.process, true);
    conduct->starting = us_machine_seconds() - began;
    char what[64];
    snprintf(what, sizeof what, "did not answer the first line within %g s",
             (double)sandbox->limits.start);
    if (!ready)
        us_program_blame_silence(&player->program, what);
    json_decref(ready);
    note_fault(player, -1);
    return us_text_check(&player->program.unsent, error);
}

static void ask(us_external_player *player, int turn) {
    us_text *out = &player->program.unsent;
    us_program_expect_silence(&player->program);
    player->game->observe(player->match, player->seat, player->scratch);
    us_text_put(out, "{\"type\":\"turn\",\"turn\":");
    us_text_number(out, turn, 0);
    us_text_put(out, ",\"bank\":");
    us_text_number(out, player->bank, 4);
    us_text_put(out, ",\"observation\":");
    us_protocol_put_struct(out, player->game->observation, player->scratch);
    us_text_put(out, "}\n");
    player->owing = true;
}

static bool answer_sense(us_external_player *player, json_t *request, us_error *reason) {
    const us_sense *sense = player->game->senses;
    int index = 0;
    while (index < player->game->sense_count &&
           strcmp(sense[index].name, us_json_get_text(request, "sense")) != 0)
        index++;
    if (index == player->game->sense_count)
        return US_FAIL(reason, "%s has no sense \"%.40s\"", player->game->name,
                       us_json_get_text(request, "sense"));
    sense += index;
    json_object_del(request, "sense");
    if (sense->request)
        us_fields_defaults(sense->request, player->scratch);
    if (!us_protocol_take_struct(request, sense->request ? sense->request : &(us_fields){0},
                                 player->scratch, reason))
        return false;
    us_program_expect_silence(&player->program);
    us_text_put(&player->program.unsent, "{\"type\":\"sense\",\"items\":");
    us_protocol_put_list(&player->program.unsent, sense->items,
                         sense->ask(player->match, player->seat, player->scratch));
    us_text_put(&player->program.unsent, "}\n");
    return true;
}

/* Answers its senses until it gives its input. Returns whether it did. */
static bool hear_input(us_external_player *player, double deadline, void *input) {
    for (json_t *object; player->owing && (object = hear_object(player, deadline));) {
        us_error reason;
        player->owing = json_object_get(object, "sense") != NULL;
        if (!(player->owing ? answer_sense(player, object, &reason)
                            : us_protocol_take_struct(object, player->game->input, input, &reason)))
            us_program_blame(&player->program, US_NONSENSE, "its answer is wrong: %s",
                             reason.message);
        json_decref(object);
        if (player->owing && us_machine_seconds() >= deadline)
            break;
    }
    return !player->owing;
}

void us_external_player_act(us_external_player *player, int turn, void *input) {
    const us_limits *limits = &player->program.sandbox->limits;
    us_conduct *conduct = player->conduct;
    double began = us_machine_seconds(), deadline = began + limits->turn + player->bank;
    if (player->owing && limits->late == US_LATE_DROP && hear_input(player, deadline, input))
        memset(input, 0, player->game->input->struct_size);
    if (!player->owing)
        ask(player, turn);
    bool moved = hear_input(player, deadline, input);
    us_process_freeze(&player->program.process, true);
    double taken = us_machine_seconds() - began;
    player->bank = US_CLAMP(player->bank + limits->turn - taken, 0, player->bank);
    player->misses = moved ? 0 : player->misses + 1;
    conduct->turns++;
    conduct->missed += !moved && !player->program.fault;
    conduct->thinking += taken;
    conduct->slowest = US_MAX(conduct->slowest, taken);
    if (player->misses >= limits->misses) {
        char what[80];
        snprintf(what, sizeof what, "missed %d turn%s, with %g s for each", player->misses,
                 player->misses > 1 ? "s in a row" : "", (double)limits->turn);
        us_program_blame_silence(&player->program, what);
    }
    note_fault(player, turn);
}

void us_external_player_end(us_external_player *player) {
    us_program_end(&player->program);
    if (player->conduct)
        us_text_put(&player->conduct->errors, us_text_string(&player->program.errors));
    us_program_free(&player->program);
    free(player->scratch);
    *player = (us_external_player){0};
}
