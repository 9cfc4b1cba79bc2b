/**
 * What is proved of a level with no bots: whether it can be finished, how, and where its traps are.
 * A playtest's result has one. Places and lengths are in cells.
 *
 * Each search has a budget, which follows from the level's size alone. One that runs out claims
 * nothing, and says so in its own member here.
 */
#ifndef UNDERSTUDY_PROOF_H
#define UNDERSTUDY_PROOF_H

#include "understudy/base.h"

typedef enum us_proof_answer { US_UNDECIDED, US_PROVED_YES, US_PROVED_NO } us_proof_answer;

typedef struct us_way_point {
    us_vec position;
    float z;     /**< Of the feet; 0 on a flat level. */
    bool jumped; /**< A teleporter or a death brings the player here. */
} us_way_point;

typedef enum us_step_kind {
    US_STEP_TAKE,  /**< A key, a target or the exit. */
    US_STEP_PRESS, /**< A switch. */
    US_STEP_ENTER, /**< A plate or a checkpoint. */
    US_STEP_BEAT,  /**< An enemy. */
    US_STEP_WAIT,
    US_STEP_DIE,
    US_STEP_GO /**< By a teleporter, or into a trap. */
} us_step_kind;

typedef struct us_way_step {
    us_step_kind kind;
    int32_t point;        /**< Of the way, at which it is done. */
    int32_t move;         /**< Steps that happen at once, as by one press, have the same. */
    const char *name;     /**< Of what is taken, pressed, entered or beaten; else NULL. */
    const char *sentence; /**< As "press Lever at (3, 4)". */
    double seconds;       /**< Of a wait. */
} us_way_step;

/** A way from the start. */
typedef struct us_proof_way {
    double length;
    const us_way_point *points; /**< Each cell on a grid, and otherwise the bends. */
    int32_t point_count;
    const us_way_step *steps;
    int32_t step_count;
} us_proof_way;

/** A target, a key, a switch or the like. */
typedef struct us_proof_thing {
    const char *name; /**< The designer's, or else as "key 2". */
    us_vec position;
    float z;
} us_proof_thing;

/** Later releases may add members to this, but not to the structs above. */
typedef struct us_proof {
    us_proof_answer completable;
    const us_proof_way *way; /**< That finishes. NULL if none was found. */
    /** Each is the way to a place and a state from which the level cannot be finished, not even by
     * dying. A level that is not known to be completable has none. */
    const us_proof_way *traps;
    int32_t trap_count;
    const us_proof_thing *unreachable;
    int32_t unreachable_count;
    const us_proof_thing *skippable; /**< The keys, switches and doors that it can do without. */
    int32_t skippable_count;

    bool is_shortest; /**< No way is shorter, unless it takes more deaths. */
    bool all_traps, all_unreachable, all_skippable; /**< Each list is proved to be whole. */

    /** Sentences on what the level's file holds that was not understood, and might open a way. With
     * any, a level with no way is undecided, and its traps may have ways out. */
    const char *const *unknowns;
    int32_t unknown_count;
    /** NULL, or why the shortest way cannot be played: it takes too much health, or a fight or a
     * find outlasts a timer. Nothing is proved then, but for another way if one was found. */
    const char *doubt;
} us_proof;

#endif
