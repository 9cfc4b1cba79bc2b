/* One match in WebAssembly, as web/play/match.js drives it. Everything crosses as text or numbers.
 */
#include "runtime/base/flat.h"
#include "runtime/match/roster.h"

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name)))
#else
#define EXPORT(name)
#endif

enum { STATE = -2, OBSERVATION = -1 };

/* The page makes a new instance for each match, so nothing is ever freed. */
static us_setup setup;
static us_game_loop game_loop;
static void *observation;
static us_numbers reply;
static us_error error;

EXPORT(reserve) void *us_reserve(int bytes);
EXPORT(prepare) bool us_prepare(const char *game, const char *level, const double *rules);
EXPORT(seat)
bool us_seat_bot(int seat, const char *name, const double *settings, const void *learnt, int size);
EXPORT(start) bool us_start(uint64_t seed);
EXPORT(step) bool us_step(const double *numbers);
EXPORT(read) const double *us_read(int what);
EXPORT(status) int us_status_now(void);
EXPORT(tick) double us_tick(void);
EXPORT(hash) uint64_t us_hash(void);
EXPORT(error) const char *us_last_error(void);

void *us_reserve(int bytes) {
    return us_alloc(bytes, 1, &error);
}

bool us_prepare(const char *game, const char *level, const double *rules) {
    return us_setup_create(&setup, game, level, &error) &&
           us_unflatten(setup.game->rules, rules, setup.rules, &error);
}

bool us_seat_bot(int seat, const char *name, const double *settings, const void *learnt, int size) {
    void *own = us_setup_seat(&setup, seat, name, &error);
    if (own)
        setup.players[seat].learnt = (us_bytes){learnt, size};
    return own && us_unflatten(setup.players[seat].kind->settings, settings, own, &error);
}

bool us_start(uint64_t seed) {
    us_match_plan plan = us_setup_plan(&setup, seed);
    return (observation = us_alloc(1, setup.game->observation->struct_size, &error)) &&
           us_game_loop_start(&game_loop, &plan, &error);
}

bool us_step(const double *numbers) {
    if (!us_game_loop_give(&game_loop, numbers, &error))
        return false;
    us_game_loop_step(&game_loop);
    return true;
}

/* For the first seat: the state, the observation, or from 0 up a sense that takes no request. NULL
 * on failure. */
const double *us_read(int what) {
    const us_game *game = setup.game;
    reply.count = 0;
    if (what == OBSERVATION)
        game->observe(game_loop.match, 0, observation);
    bool ok =
        what == STATE ? us_game_loop_flatten(&game_loop, &reply, &error)
        : what == OBSERVATION
            ? us_flatten(game->observation, observation, &reply, &error)
            : us_flatten_list(game->senses[what].items,
                              game->senses[what].ask(game_loop.match, 0, NULL), &reply, &error);
    return ok ? reply.of : NULL;
}

int us_status_now(void) {
    return setup.game->status(game_loop.match);
}

double us_tick(void) {
    return setup.game->tick(game_loop.match);
}

uint64_t us_hash(void) {
    return setup.game->hash(game_loop.match);
}

const char *us_last_error(void) {
    return error.message;
}
