/* Many matches between the same players. */
#pragma once

#include "lab/command/results.h"
#include "lab/match/seating.h"
#include "lab/maths/point_tree.h"

enum { US_DRAWN = 2, US_SHARES_PLOTTED = 1000 };

/* Lists are by player. Starts as {games, seed}. */
typedef struct us_match_series {
    int games;
    uint64_t seed;
    int wins[US_DRAWN + 1]; /* A lone player wins by finishing. */
    int forfeits[2], turns[2], missed[2];
    double seconds, scores[2];          /* Sums over the games. */
    us_point shares[US_SHARES_PLOTTED]; /* The first player's share of wins, by games played. */
} us_match_series;

/* The files that follow the summary. The last is only for programs. */
extern const char *const us_match_series_files[3];

/* Plays them all, and writes each one's row, recording and errors to `results` as it ends. */
bool us_match_series_play(us_match_series *series, us_seating *seating, us_results *results,
                          us_error *error);
