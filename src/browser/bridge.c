/* One match in WebAssembly, as web/study/match.js drives it. Everything crosses as text or numbers.
 */
#include "runtime/base/flat.h"
#include "runtime/games/catalogue.h"

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name)))
#else
#define EXPORT(name)
#endif

enum { STATE = -2, OBSERVATION = -1 };

/* The page makes a new instance for each match, so nothing is ever freed. */
static us_setup setup;
static void *match, *input, *observation;
static us_numbers reply;
static us_error error;

EXPORT(reserve) void *us_reserve(int bytes);
EXPORT(start)
bool us_start(const char *game, const char *level, const double *rules, uint64_t seed);
EXPORT(step) bool us_step(const double *numbers);
EXPORT(read) const double *us_read(int what);
EXPORT(status) int us_status_now(void);
EXPORT(tick) double us_tick(void);
EXPORT(hash) uint64_t us_hash(void);
EXPORT(error) const char *us_last_error(void);

void *us_reserve(int bytes) {
    return us_alloc(bytes, 1, &error);
}

bool us_start(const char *game, const char *level, const double *rules, uint64_t seed) {
    return us_setup_create(&setup, game, level, &error) &&
           us_unflatten(setup.game->rules, rules, setup.rules, &error) &&
           (input = us_alloc(1, setup.game->input->struct_size, &error)) &&
           (observation = us_alloc(1, setup.game->observation->struct_size, &error)) &&
           (match = setup.game->create(setup.rules, setup.level, seed, &error));
}

bool us_step(const double *numbers) {
    if (!us_unflatten(setup.game->input, numbers, input, &error))
        return false;
    setup.game->step(match, input);
    return true;
}

/* The state, the observation, or from 0 up a sense that takes no request. NULL on failure. */
const double *us_read(int what) {
    const us_game *game = setup.game;
    reply.count = 0;
    if (what == OBSERVATION)
        game->observe(match, 0, observation);
    bool ok = what == STATE ? us_flatten(game->state, game->inspect(match), &reply, &error)
              : what == OBSERVATION
                  ? us_flatten(game->observation, observation, &reply, &error)
                  : us_flatten_list(game->senses[what].items,
                                    game->senses[what].ask(match, 0, NULL), &reply, &error);
    return ok ? reply.of : NULL;
}

int us_status_now(void) {
    return setup.game->status(match);
}

double us_tick(void) {
    return setup.game->tick(match);
}

uint64_t us_hash(void) {
    return setup.game->hash(match);
}

const char *us_last_error(void) {
    return error.message;
}
