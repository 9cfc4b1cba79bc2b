/* Cutting what was watched into primitives, and making examples of them. It needs only places and
 * times. */
#pragma once

#include "runtime/games/hockey/player.h"
#include "runtime/games/marble/players.h"

typedef struct us_segment {
    int recording, primitive;
    double from, to; /* Seconds. */
} us_segment;

/* Starts as {0}. */
typedef struct us_demonstrations {
    int recordings;
    double seconds;
    us_segment *segments;
    size_t segment_count, segment_capacity, capacities[US_EXAMPLE_SETS];
    us_model model;
    /* For hockey: how long the paddle took to answer a shot, and its speeds. */
    struct us_readings {
        double *of;
        size_t count, capacity;
    } reactions, speeds;
} us_demonstrations;

void us_demonstrations_free(us_demonstrations *shown);
bool us_demonstrations_add_segment(us_demonstrations *shown, int primitive, double from, double to,
                                   us_error *error);
bool us_demonstrations_add_example(us_demonstrations *shown, int set, const us_example *example,
                                   us_error *error);

/* How many segments have each primitive. */
void us_demonstrations_count(const us_demonstrations *shown, int counts[US_PRIMITIVES]);

/* As the player sees it. */
typedef struct us_hockey_frame {
    double time;
    us_hockey_observation table;
    us_hockey_collision
        collision; /* The last that was not with a side; else `met` is US_HOCKEY_MET_SIDE. */
} us_hockey_frame;

us_hockey_frame us_hockey_frame_of(const us_hockey_rules *rules, const us_hockey_state *state,
                                   int seat, double time);
bool us_watch_hockey(us_demonstrations *shown, const us_hockey_rules *rules,
                     const us_hockey_frame *frames, size_t count, us_error *error);
/* Fills the model's facts, once all is watched. */
void us_conclude_hockey(us_demonstrations *shown, const us_hockey_rules *rules);

typedef struct us_marble_frame {
    double time;
    us_vec ball, velocity;
} us_marble_frame;

bool us_watch_marble(us_demonstrations *shown, const us_way *way, const us_marble_frame *frames,
                     size_t count, us_error *error);
void us_conclude_marble(us_demonstrations *shown);
