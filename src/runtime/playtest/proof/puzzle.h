/*
 * A level's logic, its keys and its targets in one form, apart from any place. A **state** is a
 * value for each variable. What can change nothing that a player needs is left out.
 */
#pragma once

#include "runtime/playtest/explore/rules.h"

/* In place of a variable's value. */
enum { US_ANY_VALUE = UINT16_MAX };

/* Lengths and times are whole ticks: those of a step to the next place, and of a diagonal one. */
enum { US_STEP_TICKS = 5, US_DIAGONAL_TICKS = 7 };

/* Variable 0 stands for none. */
typedef struct us_variable {
    int start, top;
    int counter; /* The level's; -1 for a timer, a flag, a target or the checkpoint. */
    int timer;   /* The variable that has its ticks left plus 1, or 0 while it does not run. */
    bool rising; /* Effects only raise it, and more of it never bars a way. */
    bool pinned; /* It says whether a thing is taken alive, so every search tracks it. */
} us_variable;

/* Then a state with more of it can do all that one with less can, so it is taken greedily. */
static inline bool us_is_helpful(const us_variable *variable) {
    return variable->rising && !variable->timer;
}

typedef struct us_assignment {
    int variable, how, value;
    int ticks; /* For its timer: 0 stops that, and -1 leaves it as it is. */
} us_assignment;

typedef enum us_rule_kind {
    US_ON_PRESS,
    US_ON_ENTRY,
    US_ON_MEETING, /* An enemy, a key or a target: it works as soon as it can. */
    US_RULE_DOOR,
    US_RULE_HAZARD,
    US_RULE_DEADLY,
    US_RULE_EXIT
} us_rule_kind;

typedef struct us_rule {
    us_rule_kind kind;
    int lock;
    int flag; /* The variable that says that it has worked, if a second time would differ. */
    us_assignment *changes;
    int change_count;
    int mechanism, target; /* What it is in the level; one or both are -1. */
} us_rule;

typedef struct us_puzzle {
    us_variable *variables;
    int variable_count;
    size_t state_size; /* In bytes, padded for a table. */
    int *timed;        /* The variables that have timers. */
    int timed_count;
    bool long_timer; /* One is cut short, as it has more ticks than a variable can. */
    float ticks_a_second;

    us_lock *locks; /* With conditions on variables. Lock 0 always holds. */
    int lock_count;
    int *lock_of; /* By the level's lock. */
    int goal;     /* The lock that holds once every target is found. */
    bool has_exit;

    us_rule *rules;
    int rule_count;
    int *rule_of_mechanism, *rule_of_target, *rule_of_door; /* The last is by lock. -1 for none. */

    /* A death leads to the start, which is number 0, or a checkpoint. Lock `first_respawn` plus
     * that number holds for the one that it is. */
    int checkpoint, first_respawn, respawn_count;
    bool death_resets;
} us_puzzle;

/* The rules are in cells. `shunned` says, by mechanism, which hazards are taken to be deadly. */
bool us_puzzle_create(us_puzzle *puzzle, const us_level *level, const us_explore_rules *rules,
                      const bool *shunned, us_pool *pool, us_error *error);

/* Finds which variables are rising, and gives flags to the rules that need them. */
bool us_puzzle_classify(us_puzzle *puzzle, const us_level *level, bool on_grid, us_error *error);

static inline int us_puzzle_add_variable(us_puzzle *puzzle, int top, bool rising) {
    puzzle->variables[puzzle->variable_count] = (us_variable){0, top, -1, 0, rising, false};
    return puzzle->variable_count++;
}
