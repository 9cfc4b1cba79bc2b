/** The director: picks each player's difficulty from how their games have gone. */
#ifndef UNDERSTUDY_DIRECTOR_H
#define UNDERSTUDY_DIRECTOR_H

#include "understudy/rating.h"

/** Allocates nothing once it is made. One thread at a time, or any number that only read. */
typedef struct us_director us_director;

enum {
    US_DIRECTOR_PROBIT,          /**< Learns the difficulties and the draws from all players. */
    US_DIRECTOR_CLASSIC,         /**< Boriero's last procedure, on TrueSkill. */
    US_DIRECTOR_CLASSIC_ORDERED, /**< The same without the guard on switching, */
    US_DIRECTOR_CLASSIC_PLAIN    /**< and also without the invented games. */
};

/** For the player. An unrated game is counted as played, and says nothing of skill. */
typedef enum us_outcome { US_WIN, US_DRAW, US_LOSS, US_UNRATED } us_outcome;

/** Start from us_director_defaults(). */
typedef struct us_director_settings {
    size_t size; /**< Set by the defaults, so that later releases can add fields. */
    int32_t method;
    /** So many, numbered from 0 for the easiest. 0 is a dial, from 0 to 1 for the hardest. */
    int32_t difficulties;
    int32_t players; /**< Room for so many, numbered from 0. */
    float win_rate;  /**< The player's, to aim at. A draw counts half. */
} us_director_settings;

/** Writes no more than `size` bytes. Call us_director_defaults() instead. */
US_API void us_director_fill_defaults(us_director_settings *settings, size_t size);

static inline us_director_settings us_director_defaults(void) {
    us_director_settings settings;
    us_director_fill_defaults(&settings, sizeof settings);
    return settings;
}

/** Returns NULL and fills `error` on failure. */
US_API us_director *us_director_create(const us_director_settings *settings, us_error *error);
US_API void us_director_free(us_director *director);

/** From 0.01 to 0.99, as in the settings. Changes nothing if it fails. */
US_API bool us_director_set_win_rate(us_director *director, float win_rate, us_error *error);

/** The difficulty for a player's next game. A player that there is no room for is a newcomer. */
US_API double us_director_choose(const us_director *director, int32_t player);

/** The player's chances at a difficulty, or at the nearest that there is. */
US_API us_odds us_director_odds(const us_director *director, int32_t player, double difficulty);

/** A player's skill, and the skill that is even with a difficulty, on one scale. */
US_API us_rating us_director_skill(const us_director *director, int32_t player);
US_API us_rating us_director_demand(const us_director *director, int32_t player, double difficulty);

/** Learns from a game, at any difficulty. Changes nothing if it fails. */
US_API bool us_director_report(us_director *director, int32_t player, double difficulty,
                               us_outcome outcome, us_error *error);

/** Makes the player a newcomer. What they taught about the difficulties stays. */
US_API void us_director_forget(us_director *director, int32_t player);

/** Returns the size of all that it has learnt, and writes that only if `capacity` holds it. */
US_API size_t us_director_save(const us_director *director, void *bytes, size_t capacity);

/**
 * Takes up what a director with the same method and difficulties saved, on any machine. The room
 * and the win rate may differ. Changes nothing if it fails.
 */
US_API bool us_director_load(us_director *director, const void *bytes, size_t size,
                             us_error *error);

#endif
