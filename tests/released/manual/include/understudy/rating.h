/** Ratings: what results say of players' skill, and what skills say of the next result. */
#ifndef UNDERSTUDY_RATING_H
#define UNDERSTUDY_RATING_H

#include "understudy/base.h"

enum {
    US_RATING_WENG_LIN,  /**< Weng and Lin's update for the Plackett-Luce model. */
    US_RATING_TRUESKILL, /**< Microsoft's trademark; see docs/ratings.md before selling with it. */
    US_RATING_ELO
};

enum { US_MOST_SIDES = 256 };

/** Start from us_rating_defaults(). NAN takes the value in brackets. */
typedef struct us_rating_settings {
    size_t size; /**< Set by the defaults, so that later releases can add fields. */
    int32_t method;
    float mu;    /**< A newcomer's skill (25; for Elo 1500). */
    float sigma; /**< The doubt about it (25 / 3). */
    float beta;  /**< The spread of one player's form from match to match (25 / 6). */
    float tau;   /**< How far a skill may drift between matches (25 / 300). */
    float draws; /**< The chance that two known equals draw. */
    float k;     /**< For Elo: the most that one match can change. */
} us_rating_settings;

/** A belief about a skill: its mean and standard deviation. Elo keeps sigma at 0. */
typedef struct us_rating {
    double mu, sigma;
} us_rating;

/** A team, or one player. */
typedef struct us_side {
    us_rating *players;
    int32_t count;
    int32_t rank; /**< The lowest wins, and equal ones drew. */
} us_side;

/** Chances that sum to 1. */
typedef struct us_odds {
    double win, draw, loss;
} us_odds;

/** Writes no more than `size` bytes. Call us_rating_defaults() instead. */
US_API void us_rating_fill_defaults(us_rating_settings *settings, size_t size);

static inline us_rating_settings us_rating_defaults(void) {
    us_rating_settings settings;
    us_rating_fill_defaults(&settings, sizeof settings);
    return settings;
}

US_API us_rating us_rating_newcomer(const us_rating_settings *settings);

/**
 * Updates the players of 2 to US_MOST_SIDES sides after a match. Like the two below, it allocates
 * nothing, and changes nothing if it fails.
 */
US_API bool us_rating_update(const us_rating_settings *settings, const us_side *sides,
                             int32_t count, us_error *error);

/** The first of two sides' chances against the second. Ranks are not read. */
US_API bool us_rating_forecast(const us_rating_settings *settings, const us_side sides[2],
                               us_odds *odds, us_error *error);

/** How even a match would be: 1 for known equals, and towards 0 for a foregone one. Doubt also
 * lowers it, to 0.447 for two newcomers, except under Elo, which has none. */
US_API bool us_rating_quality(const us_rating_settings *settings, const us_side *sides,
                              int32_t count, double *quality, us_error *error);

#endif
