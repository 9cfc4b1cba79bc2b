#include "runtime/game/play.h"

#include "runtime/base/random.h"

#include <assert.h>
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

void *us_seat_match(const us_seat *seat) {
    return seat->match;
}

double us_seat_tick(const us_seat *seat) {
    return seat->game->tick(seat->match);
}

bool us_game_loop_open(us_game_loop *game_loop, const us_game *game, const void *rules,
                       const void *level, uint64_t seed, us_error *error) {
    *game_loop = (us_game_loop){.game = game};
    if (!(game_loop->match = game->create(rules, level, seed, error)))
        return false;
    int count = game_loop->count = game->seats(game_loop->match);
    if (count < 1 || count > MOST_SEATS)
        return US_FAIL(error, "a match takes 1 to %d players", MOST_SEATS);
    bool ok = (game_loop->seats = US_NEW(&game_loop->pool, us_seat, count, error)) &&
              (game_loop->inputs =
                   us_pool_alloc(&game_loop->pool, count, game->input->struct_size, error));
    for (int i = 0; ok && i < count; i++) {
        void *observation =
            us_pool_alloc(&game_loop->pool, 1, game->observation->struct_size, error);
        game_loop->seats[i] = (us_seat){game, game_loop->match, i, NULL, NULL, observation};
        ok = observation != NULL;
    }
    return ok;
}

bool us_game_loop_seat(us_game_loop *game_loop, int index, const us_player *player,
                       const void *rules, uint64_t seed, us_error *error) {
    assert(index >= 0 && index < game_loop->count && game_loop->ticks == 0);
    const us_player_kind *kind = player->kind;
    us_seat *seat = &game_loop->seats[index];
    void *mind = NULL;
    if (kind && !(us_fields_check(kind->settings, player->settings, error) &&
                  (mind = kind->create(player->settings, rules, seat, us_seed_for(seed, index),
                                       &game_loop->pool, error)) &&
                  (player->learnt.size == 0 || !kind->load ||
                   kind->load(mind, player->learnt, &game_loop->pool, error))))
        return false;
    seat->kind = kind;
    seat->mind = mind;
    return true;
}

bool us_game_loop_start(us_game_loop *game_loop, const us_match_plan *plan, us_error *error) {
    bool ok =
        us_game_loop_open(game_loop, plan->game, plan->rules, plan->level, plan->seed, error) &&
        (plan->player_count == game_loop->count ||
         US_FAIL(error, "%s takes %d players, not %d", plan->game->name, game_loop->count,
                 plan->player_count));
    for (int i = 0; ok && i < game_loop->count; i++)
        ok = us_game_loop_seat(game_loop, i, &plan->players[i], plan->rules, plan->seed, error);
    return ok;
}

void us_game_loop_free(us_game_loop *game_loop) {
    us_pool_free(&game_loop->pool);
    if (game_loop->match)
        game_loop->game->destroy(game_loop->match);
    *game_loop = (us_game_loop){0};
}

void *us_game_loop_input(const us_game_loop *game_loop, int seat) {
    assert(seat >= 0 && seat < game_loop->count);
    return game_loop->seats[seat].kind
               ? NULL
               : game_loop->inputs + seat * game_loop->game->input->struct_size;
}

bool us_game_loop_give(const us_game_loop *game_loop, const double *numbers, us_error *error) {
    for (int seat = 0; seat < game_loop->count; seat++) {
        void *input = us_game_loop_input(game_loop, seat);
        if (input && !us_unflatten(game_loop->game->input, numbers, input, error))
            return false;
        numbers += input ? game_loop->game->input->count : 0;
    }
    return true;
}

void us_game_loop_step(us_game_loop *game_loop) {
    assert(game_loop->match && game_loop->seats);
    const us_game *game = game_loop->game;
    const us_seat *seats = game_loop->seats, *end = seats + game_loop->count;
    if (game->status(game_loop->match) != US_PLAYING)
        return;
    /* Every player acts on the same state, before the game takes any of their inputs. A seat with
     * no player keeps the input that the caller gave it. */
    uint32_t acting = game->acting(game_loop->match);
    for (const us_seat *seat = seats; seat < end; seat++) {
        void *input = game_loop->inputs + seat->index * game->input->struct_size;
        if (seat->kind)
            memset(input, 0, game->input->struct_size);
        if (seat->kind && acting >> seat->index & 1)
            seat->kind->act(seat->mind, seat, input);
    }
    game->step(game_loop->match, game_loop->inputs);
    game_loop->ticks++;
    for (const us_seat *seat = seats; seat < end; seat++)
        if (seat->kind && seat->kind->finish && game->status(game_loop->match) != US_PLAYING)
            seat->kind->finish(seat->mind, seat);
}

void *us_game_loop_mind(const us_game_loop *game_loop, int seat) {
    assert(seat >= 0 && seat < game_loop->count);
    return game_loop->seats[seat].mind;
}

const void *us_game_loop_shown(const us_game_loop *game_loop, int seat) {
    assert(seat >= 0 && seat < game_loop->count);
    const us_seat *own = &game_loop->seats[seat];
    return own->kind && own->kind->show ? own->kind->show(own->mind) : NULL;
}

size_t us_game_loop_save(const us_game_loop *game_loop, int seat, void *bytes, size_t capacity) {
    assert(seat >= 0 && seat < game_loop->count);
    const us_seat *own = &game_loop->seats[seat];
    return own->kind && own->kind->save ? own->kind->save(own->mind, bytes, capacity) : 0;
}

bool us_game_loop_flatten(const us_game_loop *game_loop, us_numbers *out, us_error *error) {
    bool ok =
        us_flatten(game_loop->game->state, game_loop->game->inspect(game_loop->match), out, error);
    for (int seat = 0; ok && seat < game_loop->count; seat++) {
        const void *shown = us_game_loop_shown(game_loop, seat);
        ok = !shown || us_flatten(game_loop->seats[seat].kind->shown, shown, out, error);
    }
    return ok;
}

bool us_play(const us_match_plan *plan, us_error *error) {
    us_game_loop game_loop;
    bool ok = us_game_loop_start(&game_loop, plan, error);
    while (ok && (ok = plan->watch(plan->watcher, game_loop.match, error)) &&
           plan->game->status(game_loop.match) == US_PLAYING)
        us_game_loop_step(&game_loop);
    us_game_loop_free(&game_loop);
    return ok;
}
