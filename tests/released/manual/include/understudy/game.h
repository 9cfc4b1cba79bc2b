/** The table behind which every game stands. A game is rules only: no drawing, files or clock. */
#ifndef UNDERSTUDY_GAME_H
#define UNDERSTUDY_GAME_H

#include "understudy/field.h"

typedef enum us_status {
    US_PLAYING,
    US_FINISHED,    /**< The game reached its own end. */
    US_OUT_OF_TIME, /**< The rules' time limit ended it. */
    US_GIVEN_UP,    /**< A player left. */
    US_LOST         /**< A game for one reached its own end, and the player failed. */
} us_status;

/** Something that a seat may learn but that costs too much to work out on every tick. */
typedef struct us_sense {
    const char *name;
    const us_fields *request; /**< NULL if the sense takes none. */
    const us_fields *items;
    /** The reply lasts until the match is next asked, stepped or destroyed. Changes no state. */
    us_list (*ask)(void *match, int32_t seat, const void *request);
} us_sense;

/** Only `senses` may be NULL. */
typedef struct us_game {
    size_t size; /**< sizeof(us_game), so that later releases can add members. */
    const char *name;
    const us_fields *rules, *observation, *input, *state;
    const us_sense *senses;
    int32_t sense_count;

    /** Starts a match, or returns NULL. The level, of the game's own type, must outlive it. */
    void *(*create)(const void *rules, const void *level, uint64_t seed, us_error *error);
    /** An independent match in the same state, or NULL. */
    void *(*copy)(const void *match, us_error *error);
    void (*destroy)(void *match);

    /** The seconds that one step takes; fixed for a match. */
    double (*tick)(const void *match);
    /** How many players it takes, up to 32; fixed for a match. */
    int32_t (*seats)(const void *match);
    /** The seats whose input the next step reads: bit 0 is seat 0. */
    uint32_t (*acting)(const void *match);
    /** All that a seat may know without asking a sense. Lists last until the next step. Give it the
     * `struct_size` of the game's `observation`, which a later release may make larger. */
    void (*observe)(const void *match, int32_t seat, void *observation);
    /** Advances one tick. `inputs` holds one input for each seat. Allocates nothing. */
    void (*step)(void *match, const void *inputs);
    us_status (*status)(const void *match);
    /** A seat's points so far. The highest wins. */
    double (*score)(const void *match, int32_t seat);
    /** The struct that `state` describes: for recordings and spectators, never for players. */
    const void *(*inspect)(const void *match);
    /** Equal for matches in the same state, on every compiler and processor. */
    uint64_t (*hash)(const void *match);
} us_game;

#endif
