/* The inside of a director, and the table behind which each method stands. All that a method learns
 * is in one array of numbers, so that director.c can save and load any of them. */
#pragma once

#include "understudy/director.h"

/* Every player's row starts with these. */
enum { US_GAMES_PLAYED, US_LAST_DIFFICULTY, US_GAMES_AT_IT, US_OWN_COLUMNS };

typedef struct us_director_method {
    /* How many numbers it keeps for all players together, and in each one's row. */
    void (*measure)(const us_director_settings *settings, size_t *shared, size_t *row);
    /* Fills the shared numbers and the newcomer's row, which arrive zeroed. */
    void (*begin)(us_director *director);
    double (*choose)(const us_director *director, const double *row);
    us_odds (*odds)(const us_director *director, const double *row, double difficulty);
    us_rating (*skill)(const us_director *director, const double *row);
    us_rating (*demand)(const us_director *director, const double *row, double difficulty);
    /* The row already counts this game. */
    void (*learn)(us_director *director, double *row, double difficulty, us_outcome outcome);
} us_director_method;

extern const us_director_method us_probit_method, us_boriero_method;

struct us_director {
    us_director_settings settings;
    const us_director_method *method;
    size_t row_size;
    int used; /* Rows from this one on are all zero. */
    /* Parts of `numbers`. A row that has no games stands for the newcomer's. */
    double *shared, *newcomer, *rows;
    double numbers[];
};
