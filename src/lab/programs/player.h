/* A player that is another program: its side of the protocol, and its clock. */
#pragma once

#include "lab/programs/program.h"
#include "runtime/match/catalogue.h"

/* How a program did in one match. */
typedef struct us_conduct {
    us_fault fault;
    us_error reason; /* With the turn. This and `errors` are for its author alone. */
    us_text errors;
    int turns, missed;
    double starting, thinking,
        slowest; /* Seconds: before the first turn, in all turns, and in one. */
} us_conduct;

typedef struct us_external_player {
    us_program program;
    us_conduct *conduct;
    const us_game *game;
    void *match;
    int seat;
    double bank;
    int misses;    /* In a row. */
    bool owing;    /* It has yet to answer an earlier turn. */
    void *scratch; /* Holds an observation, or a sense's request. */
} us_external_player;

/* Starts it, and waits for it to be ready. A failure is ours, and a fault is its own. End it even
 * after a failure. */
bool us_external_player_start(us_external_player *player, const us_sandbox *sandbox,
                              const char *folder, const us_setup *setup, void *match, int seat,
                              uint64_t seed, us_conduct *conduct, us_error *error);

/* Fills an input that arrives zeroed, unless it misses the turn. It runs only within this call. */
void us_external_player_act(us_external_player *player, int turn, void *input);

/* Completes its conduct. */
void us_external_player_end(us_external_player *player);
