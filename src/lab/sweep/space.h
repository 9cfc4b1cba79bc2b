/* The settings that a search may try: a bot, and a range of values for some of its fields. */
#pragma once

#include "lab/text/scan.h"
#include "runtime/navigation/walkers/walkers.h"
#include "runtime/playtest/classic/classic.h"
#include "runtime/playtest/persona/persona.h"

enum { US_MOST_RANGES = 6, US_MOST_RANGE_STEPS = 101 };

typedef union us_bot_settings {
    us_classic_settings classic;
    us_persona persona;
    us_walker_settings animat;
} us_bot_settings;

/* A grid takes the values. Other searches go anywhere between the first and the last. */
typedef struct us_range {
    const us_field *field;
    double values[US_MOST_RANGE_STEPS]; /* Rising. */
    int count;
} us_range;

typedef struct us_search_space {
    const us_player_kind *kind;
    us_bot_settings base; /* Gives the fields that have no range. */
    us_range ranges[US_MOST_RANGES];
    int range_count;
} us_search_space;

/* The grid of the classic robot's alpha, beta and memory (Zini, 3.2.2), as texts for ranges. */
enum { US_CLASSIC_RANGES = 3 };
extern const char *us_classic_ranges[US_CLASSIC_RANGES];

/* `text` is NAME=FROM:TO:STEPS or NAME=A,B,C. `noun` is what an error calls a field. */
bool us_space_add_range(us_search_space *space, const char *text, const char *noun,
                        us_error *error);

/* The number of points on the grid, which may be too many for an int. */
double us_space_grid_size(const us_search_space *space);

/* Fills a value for each range. The first range changes fastest. */
void us_space_grid_point(const us_search_space *space, int index, double *values);

/* The bot's settings, with a value for each range. */
us_bot_settings us_space_settings(const us_search_space *space, const double *values);

/* From a share of the range to a value, and back. A range that spans a factor of ten is taken in
 * ratios. */
double us_range_value(const us_range *range, double share);
double us_range_share(const us_range *range, double value);
