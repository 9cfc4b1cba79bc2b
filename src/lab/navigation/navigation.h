/* understudy navigate: what its files share. */
#pragma once

#include "lab/command/results.h"
#include "lab/dataset/inputs.h"
#include "lab/navigation/trip.h"
#include "runtime/match/catalogue.h"

typedef struct us_navigate_options {
    us_call call;
    us_input_settings input;
    us_paths people;
    const char *bot, *model, *map;
    int goals, runs; /* 0 unless given. */
    int exploring;   /* In seconds; -1 unless given. */
    uint64_t seed;
} us_navigate_options;

typedef struct us_navigation {
    const us_navigate_options *options;
    const char *name;
    us_inputs inputs;
    us_level *trial; /* If the level is one. */
    us_level level;  /* Shares all but its start with the one that was read. */
    us_setup setup;
    us_input behaviours, map;
    us_footprints *footprints;
    size_t footprint_capacity;
    us_paths files; /* All that were read. */
    us_trip_plan plan;

    us_route_cost course;
    us_trip *trips; /* One for the goals, or one for each run of the course. */
    us_attempt *attempts;
    int trip_count, attempt_count;
    us_trip_replay replay; /* Of the first trip. */
    us_text learnt;
    us_pool pool;
} us_navigation;

/* Fills all down to the plan. */
bool us_navigation_read(us_navigation *navigation, us_error *error);

/* Fills the answers, the summary, the table and, with an output, the report. */
bool us_navigation_tell(us_navigation *navigation, us_results *results, us_error *error);
