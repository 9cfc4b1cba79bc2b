#include "runtime/games/play.h"

#include "runtime/base/random.h"

#include <string.h>

enum { MOST_SEATS = 32 };

struct us_seat {
    const us_game *game;
    void *match;
    int index;
};

void us_seat_observe(const us_seat *seat, void *observation) {
    seat->game->observe(seat->match, seat->index, observation);
}

us_list us_seat_sense(const us_seat *seat, int sense, const void *request) {
    if (sense < 0 || sense >= seat->game->sense_count)
        return (us_list){NULL, 0};
    return seat->game->senses[sense].ask(seat->match, seat->index, request);
}

double us_seat_tick(const us_seat *seat) {
    return seat->game->tick(seat->match);
}

static bool play_out(const us_match_plan *plan, void *match, us_pool *pool, us_error *error) {
    const us_game *game = plan->game;
    us_seat seats[MOST_SEATS];
    void *minds[MOST_SEATS];
    const int count = plan->player_count;
    if (count != game->seats(match))
        return US_FAIL(error, "%s takes %d players, not %d", game->name, game->seats(match), count);
    size_t input_size = game->input->struct_size;
    char *inputs = us_pool_alloc(pool, count, input_size, error);
    if (!inputs)
        return false;
    for (int i = 0; i < count; i++) {
        const us_player *player = &plan->players[i];
        seats[i] = (us_seat){game, match, i};
        if (!us_fields_check(player->kind->settings, player->settings, error))
            return false;
        minds[i] = player->kind->create(player->settings, plan->rules, &seats[i],
                                        us_seed_for(plan->seed, i), pool, error);
        if (!minds[i])
            return false;
    }

    while (plan->watch(plan->watcher, match, error)) {
        if (game->status(match) != US_PLAYING)
            return true;
        uint32_t acting = game->acting(match);
        memset(inputs, 0, count * input_size);
        for (int i = 0; i < count; i++)
            if (acting >> i & 1)
                plan->players[i].kind->act(minds[i], &seats[i], inputs + i * input_size);
        game->step(match, inputs);
    }
    return false;
}

bool us_play(const us_match_plan *plan, us_error *error) {
    if (plan->player_count < 1 || plan->player_count > MOST_SEATS)
        return US_FAIL(error, "a match takes 1 to %d players", MOST_SEATS);
    void *match = plan->game->create(plan->rules, plan->level, plan->seed, error);
    if (!match)
        return false;
    us_pool pool = {0};
    bool played = play_out(plan, match, &pool, error);
    us_pool_free(&pool);
    plan->game->destroy(match);
    return played;
}
