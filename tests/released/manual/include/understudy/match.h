/** A match of any game, with a player in each seat: one of yours, or a built-in bot. */
#ifndef UNDERSTUDY_MATCH_H
#define UNDERSTUDY_MATCH_H

#include "understudy/cast.h"
#include "understudy/game.h"

/** One thread at a time. The same seed and inputs give the same match on every machine. */
typedef struct us_match us_match;

/**
 * Starts a match of a built-in game, or of yours. NULL rules are the defaults. The table and the
 * level must outlive it. Returns NULL and fills `error` on failure.
 */
US_API us_match *us_match_create(const us_game *game, const void *rules, const void *level,
                                 uint64_t seed, us_error *error);
US_API void us_match_free(us_match *match);

/** A player's only way to the match. */
typedef struct us_seat us_seat;

/** The game's own type of observation. It lasts until the next step. */
US_API const void *us_seat_observe(const us_seat *seat);
/** Asks one of the game's senses. The reply is empty for a sense that the game lacks. */
US_API us_list us_seat_sense(const us_seat *seat, int32_t sense, const void *request);

/** A player of yours. It fills the game's own type of input, which arrives zeroed. */
typedef void us_actor(void *context, const us_seat *seat, void *input);

/*
 * Seats count from 0, and are filled before the first step. An empty one gives a zeroed input.
 * Each of these changes nothing if it fails.
 */

US_API bool us_match_seat(us_match *match, int32_t seat, us_actor *act, void *context,
                          us_error *error);
/** One that `understudy help GAME` lists, such as "minimax", with its usual settings. */
US_API bool us_match_seat_bot(us_match *match, int32_t seat, const char *name, us_error *error);
/** The bytes of a model that `understudy imitate` or `understudy evolve soccer` made. */
US_API bool us_match_seat_model(us_match *match, int32_t seat, const void *bytes, size_t size,
                                us_error *error);
/** In `explore`: a player of this persona, or with -1 of one that the seed draws by its share. */
US_API bool us_match_seat_persona(us_match *match, int32_t seat, const us_cast *cast,
                                  int32_t persona, us_error *error);

/** Asks the seats that act now, and advances one tick. Once it is over, does nothing. */
US_API us_status us_match_step(us_match *match);

/** The game's own type of state, for drawing. It lasts until the next step. */
US_API const void *us_match_state(const us_match *match);
/** On the game's clock. */
US_API double us_match_seconds(const us_match *match);
/** The highest wins. NAN for a seat that the game lacks. */
US_API double us_match_score(const us_match *match, int32_t seat);

#endif
