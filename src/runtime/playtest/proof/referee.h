/* What one move does to a state. This is the proof's one account of the rules of workings.c. */
#pragma once

#include "runtime/playtest/proof/graph.h"
#include "understudy/proof.h"

typedef enum us_timing {
    US_CLOCKED, /* Timers run as the moves take time. An exact graph has that right, and sprints. */
    US_HURRIED  /* They run only while the player waits, which allows all that a player can do. */
} us_timing;

/* Rules that follow each other in the puzzle's list. Zeros are none. */
typedef struct us_rule_range {
    const us_rule *first, *end;
} us_rule_range;

static inline bool us_rule_is_in(us_rule_range range, const us_rule *rule) {
    return range.first && rule >= range.first && rule < range.end;
}

typedef struct us_stance {
    /* A lock that depends on US_ANY_VALUE is as the player wants it, and such a value stays.
     * Otherwise it is against the player, and a value that is set is known from then on. */
    bool hopeful;
    us_timing timing;
    bool stepwise;         /* A wait may be of one step's time. */
    bool touches;          /* A thing is taken only where it lies, and not from within reach. */
    us_rule_range skipped; /* As if they were not there. */
} us_stance;

/* All that a variable may become. */
typedef struct us_value_range {
    int least, most;
} us_value_range;

typedef struct us_referee {
    const us_puzzle *puzzle;
    us_stance stance;
    const uint16_t *values; /* The state as it stands: the one loaded, or `own` once it changes. */
    uint16_t *own;
    bool passive; /* Helpful variables are left as they are. */
    /* Since the load: whether a helpful variable changed or would have, and any other. */
    bool helped, harmed;

    /* These may be NULL. The first two have a flag for each variable. */
    bool *blamed; /* A lock that bars a move flags its variables, and the move is made. */
    bool *read;   /* Each lock that is tried flags them. */
    int *fired, fired_count;      /* The rules that have changed anything since the load. */
    const us_value_range *ranges; /* For us_referee_admits(), in place of the values. */
} us_referee;

bool us_referee_start(us_referee *referee, const us_puzzle *puzzle, us_stance stance, us_pool *pool,
                      us_error *error);

/* The state is not copied until it changes. */
static inline void us_referee_load(us_referee *referee, const uint16_t *values) {
    referee->values = values;
    referee->helped = referee->harmed = false;
    referee->fired_count = 0;
}

/* Loads the state in which a run begins. Variables that are not `tracked` have any value. NULL
 * tracks all. */
void us_referee_begin(us_referee *referee, const us_graph *graph, const bool *tracked);

us_proof_answer us_referee_holds(us_referee *referee, int number);

/* Whether the move's locks allow it, with no time passing. */
bool us_referee_admits(us_referee *referee, const us_site *from, const us_site *to,
                       const us_move *move);

/* Returns false if it cannot be made, and the state is then of no use. */
bool us_referee_move(us_referee *referee, const us_site *from, const us_site *to,
                     const us_move *move);

/* Meets what lies at a site. */
void us_referee_settle(us_referee *referee, const us_site *site);

us_proof_answer us_referee_is_finished(us_referee *referee, const us_site *site);

/* The least value of a timer that is known to run; 0 if none is. */
int us_first_timer(const us_puzzle *puzzle, const uint16_t *values);

/* Whether, of the timers that are known, it may pay to start one later than another. */
bool us_timers_are_tangled(const us_puzzle *puzzle, const uint16_t *values);
