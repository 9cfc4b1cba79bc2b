/* A bot on a level: what was read for it, the plan of its trips, and how they went. */
#pragma once

#include "lab/dataset/inputs.h"
#include "lab/navigation/trip.h"
#include "runtime/match/catalogue.h"

typedef struct us_navigation_settings {
    const char *level; /* A path, or a trial's name. */
    us_input_settings input;
    us_paths people, maps;
    const char *bot, *model;
    int goals, runs; /* 0 unless given. */
    int exploring;   /* In seconds; -1 unless given. */
    uint64_t seed;
} us_navigation_settings;

/* Starts as {settings, work}. */
typedef struct us_navigation {
    const us_navigation_settings *settings;
    const us_work *work;
    const char *name;
    us_inputs inputs;
    us_level *trial;   /* If the level is one. */
    us_level level;    /* Shares all but its start with the one that was read. */
    const char *saved; /* That level, as a recording has it. */
    us_setup setup;
    us_input behaviours, *maps; /* One for each in the plan. */
    us_footprints *footprints;
    size_t footprint_capacity;
    us_paths files; /* All that were read. */
    us_trip_plan plan;

    us_route_cost course;
    us_trip *trips; /* One for the goals, or one for each run of the course. */
    us_attempt *attempts;
    int trip_count, attempt_count;
    us_trip_replay replay; /* Of the first trip. */
    us_text learnt;        /* Its map. */
    bool keeps_first;
    us_pool pool;
} us_navigation;

/* Makes the trips that the plan asks for. With `keep_first`, the first one's replay and map are
 * kept. */
bool us_navigation_run(us_navigation *n, bool keep_first, us_error *error);

/* Even after a failure. */
void us_navigation_free(us_navigation *n);
