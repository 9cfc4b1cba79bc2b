#include "runtime/games/play.h"

#include "runtime/base/random.h"

#include <string.h>

enum { MOST_SEATS = 32 };

struct us_seat {
    const us_game *game;
    void *match;
    int index;
    const us_player_kind *kind;
    void *mind;
    void *observation;
};

void us_seat_copy_observation(const us_seat *seat, void *observation) {
    seat->game->observe(seat->match, seat->index, observation);
}

const void *us_seat_observe(const us_seat *seat) {
    us_seat_copy_observation(seat, seat->observation);
    return seat->observation;
}

us_list us_seat_sense(const us_seat *seat, int32_t sense, const void *request) {
    if (sense < 0 || sense >= seat->game->sense_count)
        return (us_list){NULL, 0};
    return seat->game->senses[sense].ask(seat->match, seat->index, request);
}

double us_seat_tick(const us_seat *seat) {
    return seat->game->tick(seat->match);
}

bool us_sitting_open(us_sitting *sitting, const us_game *game, const void *rules, const void *level,
                     uint64_t seed, us_error *error) {
    *sitting = (us_sitting){.game = game};
    if (!(sitting->match = game->create(rules, level, seed, error)))
        return false;
    int count = sitting->count = game->seats(sitting->match);
    if (count < 1 || count > MOST_SEATS)
        return US_FAIL(error, "a match takes 1 to %d players", MOST_SEATS);
    bool ok =
        (sitting->seats = US_NEW(&sitting->pool, us_seat, count, error)) &&
        (sitting->inputs = us_pool_alloc(&sitting->pool, count, game->input->struct_size, error));
    for (int i = 0; ok && i < count; i++) {
        void *observation = us_pool_alloc(&sitting->pool, 1, game->observation->struct_size, error);
        sitting->seats[i] = (us_seat){game, sitting->match, i, NULL, NULL, observation};
        ok = observation != NULL;
    }
    return ok;
}

bool us_sitting_seat(us_sitting *sitting, int index, const us_player *player, const void *rules,
                     uint64_t seed, us_error *error) {
    const us_player_kind *kind = player->kind;
    us_seat *seat = &sitting->seats[index];
    void *mind = NULL;
    if (kind && !(us_fields_check(kind->settings, player->settings, error) &&
                  (mind = kind->create(player->settings, rules, seat, us_seed_for(seed, index),
                                       &sitting->pool, error)) &&
                  (player->learnt.size == 0 || !kind->load ||
                   kind->load(mind, player->learnt, &sitting->pool, error))))
        return false;
    seat->kind = kind;
    seat->mind = mind;
    return true;
}

bool us_sitting_start(us_sitting *sitting, const us_match_plan *plan, us_error *error) {
    bool ok = us_sitting_open(sitting, plan->game, plan->rules, plan->level, plan->seed, error) &&
              (plan->player_count == sitting->count ||
               US_FAIL(error, "%s takes %d players, not %d", plan->game->name, sitting->count,
                       plan->player_count));
    for (int i = 0; ok && i < sitting->count; i++)
        ok = us_sitting_seat(sitting, i, &plan->players[i], plan->rules, plan->seed, error);
    return ok;
}

void us_sitting_free(us_sitting *sitting) {
    us_pool_free(&sitting->pool);
    if (sitting->match)
        sitting->game->destroy(sitting->match);
    *sitting = (us_sitting){0};
}

void *us_sitting_input(const us_sitting *sitting, int seat) {
    return sitting->seats[seat].kind ? NULL
                                     : sitting->inputs + seat * sitting->game->input->struct_size;
}

bool us_sitting_give(const us_sitting *sitting, const double *numbers, us_error *error) {
    for (int seat = 0; seat < sitting->count; seat++) {
        void *input = us_sitting_input(sitting, seat);
        if (input && !us_unflatten(sitting->game->input, numbers, input, error))
            return false;
        numbers += input ? sitting->game->input->count : 0;
    }
    return true;
}

void us_sitting_step(us_sitting *sitting) {
    const us_game *game = sitting->game;
    const us_seat *seats = sitting->seats, *end = seats + sitting->count;
    if (game->status(sitting->match) != US_PLAYING)
        return;
    uint32_t acting = game->acting(sitting->match);
    for (const us_seat *seat = seats; seat < end; seat++) {
        void *input = sitting->inputs + seat->index * game->input->struct_size;
        if (seat->kind)
            memset(input, 0, game->input->struct_size);
        if (seat->kind && acting >> seat->index & 1)
            seat->kind->act(seat->mind, seat, input);
    }
    game->step(sitting->match, sitting->inputs);
    sitting->ticks++;
    for (const us_seat *seat = seats; seat < end; seat++)
        if (seat->kind && seat->kind->finish && game->status(sitting->match) != US_PLAYING)
            seat->kind->finish(seat->mind, seat);
}

void *us_sitting_mind(const us_sitting *sitting, int seat) {
    return sitting->seats[seat].mind;
}

const void *us_sitting_shown(const us_sitting *sitting, int seat) {
    const us_seat *own = &sitting->seats[seat];
    return own->kind && own->kind->show ? own->kind->show(own->mind) : NULL;
}

size_t us_sitting_save(const us_sitting *sitting, int seat, void *bytes, size_t capacity) {
    const us_seat *own = &sitting->seats[seat];
    return own->kind && own->kind->save ? own->kind->save(own->mind, bytes, capacity) : 0;
}

bool us_sitting_flatten(const us_sitting *sitting, us_numbers *out, us_error *error) {
    bool ok = us_flatten(sitting->game->state, sitting->game->inspect(sitting->match), out, error);
    for (int seat = 0; ok && seat < sitting->count; seat++) {
        const void *shown = us_sitting_shown(sitting, seat);
        ok = !shown || us_flatten(sitting->seats[seat].kind->shown, shown, out, error);
    }
    return ok;
}

bool us_play(const us_match_plan *plan, us_error *error) {
    us_sitting sitting;
    bool ok = us_sitting_start(&sitting, plan, error);
    while (ok && (ok = plan->watch(plan->watcher, sitting.match, error)) &&
           plan->game->status(sitting.match) == US_PLAYING)
        us_sitting_step(&sitting);
    us_sitting_free(&sitting);
    return ok;
}
