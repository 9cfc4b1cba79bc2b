/**
 * A playtest in memory: bots play a level many times, and their runs are summed up.
 *
 *     us_playtest *test = us_playtest_create(level, cast, &settings, &error);
 *     while (us_playtest_step(test, 20))
 *         draw(us_playtest_result(test));
 *     us_playtest_free(test);
 *
 * Times are in seconds from the start of a run, places and lengths in cells, and shares from 0 to
 * 1. On a baked level us_level_to_scene() turns a place into the scene's coordinates. The result
 * depends on the level, the cast, the rules, the seed and the number of runs played, and not on the
 * steps, the threads or the machine.
 */
#ifndef UNDERSTUDY_PLAYTEST_H
#define UNDERSTUDY_PLAYTEST_H

#include "understudy/cast.h"
#include "understudy/proof.h"

typedef struct us_playtest us_playtest;

/** Where a bot was at one moment. */
typedef struct us_path_point {
    double time;
    us_vec position;
    float z;       /**< Of the feet, in cells; 0 on a flat level. */
    float heading; /**< Degrees: 0 along +x, 90 along +y. */
} us_path_point;

/** One bot's run. */
typedef struct us_bot_run {
    int32_t number;  /**< From 0. */
    int32_t persona; /**< Of the cast. */
    bool finished;
    const float *found_at; /**< For each of the result's `targets`; INFINITY if it never was. */
    /** Four points a second, or one for each move on a grid; always the first and the last. */
    const us_path_point *path;
    int32_t point_count;
} us_bot_run;

/** A piece of work for the host's threads. */
typedef void us_task(void *work, int32_t index);

/** Start from us_playtest_defaults(). Any pointer may be NULL. */
typedef struct us_playtest_settings {
    size_t size; /**< Set by the defaults, so that later releases can add fields. */
    /** Paths, for the lab's us_playtest_run(). us_playtest_create() reads no files. */
    const char *cast, *rules;
    int32_t runs; /**< From 1 to 100,000,000; 200 by default. */
    /** How many `parallel_for` has, up to 1,024, if known. In us_playtest_run(), 0 is all. */
    int32_t threads;
    uint64_t seed; /**< Below 2 to the 63; 1 by default, as in the command. */
    /** Gets each warning, before us_playtest_create() or us_playtest_run() returns. */
    void (*warn)(void *context, const char *message);
    /** Asked often, on the threads that play. True ends the step, or us_playtest_run(), at once. */
    bool (*should_stop)(void *context);
    void *context; /**< Given to each function here. */

    /* The rest are for us_playtest_create() alone. */

    /**
     * The game's speed, sight and so on, which are copied and used as they are. NULL takes the
     * cast's, and over them those that the level's files state, as the command does.
     */
    const us_explore_rules *game_rules;
    /**
     * Calls `task(work, i)` once for each i from 0 to `count` - 1, on any threads and in any order,
     * and returns when all have ended. Without it a step plays on the thread that called it.
     */
    void (*parallel_for)(void *context, int32_t count, us_task *task, void *work);
    /** Gets each run once, in order, on the thread that steps. The run lasts until it returns. */
    void (*on_run)(void *context, const us_bot_run *run);
} us_playtest_settings;

/** Writes no more than `size` bytes. Call us_playtest_defaults() instead. */
US_API void us_playtest_fill_defaults(us_playtest_settings *settings, size_t size);

static inline us_playtest_settings us_playtest_defaults(void) {
    us_playtest_settings settings;
    us_playtest_fill_defaults(&settings, sizeof settings);
    return settings;
}

/** A 95% confidence interval, unless it says otherwise. */
typedef struct us_interval {
    double low, high;
} us_interval;

/** A quarter, half, three quarters and nine tenths of the runs. */
enum { US_QUARTER, US_HALF, US_THREE_QUARTERS, US_NINE_TENTHS, US_MILESTONE_COUNT };

/** When runs reached some end: the finish, or one target. All is 0 while `runs` is. */
typedef struct us_arrivals {
    int32_t runs, arrived;
    double share;                  /**< That arrived. */
    us_interval interval;          /**< Of that share. */
    double by[US_MILESTONE_COUNT]; /**< When so many had arrived; INFINITY if they never did. */
    us_interval median;            /**< Of `by[US_HALF]`. */
    double mean;                   /**< With the time limit for each run that never arrived. */
    double mean_arrived;           /**< Of those that did; INFINITY if none did. */
} us_arrivals;

/** How some runs went. */
typedef struct us_figures {
    us_arrivals finish;
    const us_arrivals *targets; /**< For each of the result's `targets`. */
    /** Those of US_FIND_TARGET with the two highest means; the same if there is only one. */
    int32_t hardest, runner_up;
    bool clearly_hardest;   /**< Whether the two differ by more than chance would give. */
    int32_t gave_up;        /**< Runs that were left before the time limit. */
    double mean_to_give_up; /**< How long those lasted; 0 if there are none. */
    double longest;         /**< The duration of the longest run, finished or not. */
    double seldom_visited;  /**< The share of the reachable floor that under 10% of runs pass. */
    const double *finish_times; /**< Of every run, in rising order; INFINITY if unfinished. */
} us_figures;

/**
 * What enemies and hazards cost some runs, and the secrets that they found. No recording backs it:
 * it follows from the level's strengths and from the rules `health` to `respawn_time`.
 */
typedef struct us_danger_figures {
    double died;         /**< The share of runs that died at all. */
    double found_secret; /**< And that found any secret. */
    /** The means of a run. */
    double deaths, health_lost, fight_seconds, secrets;
} us_danger_figures;

/** How one persona's runs went. */
typedef struct us_persona_figures {
    const char *name;
    double share; /**< Of the runs, that it is meant to play. */
    us_arrivals finish;
    const us_arrivals *targets;      /**< For each of the result's `targets`. */
    const us_danger_figures *danger; /**< NULL just if the result's is. */
} us_persona_figures;

/** Where the runs went. Each array has `columns` x `rows` square tiles, row after row, for each of
 * the `storeys` from the lowest. */
typedef struct us_heat_map {
    int32_t columns, rows;
    int32_t runs;              /**< That are added up here. */
    int32_t tile_size;         /**< Cells a side: 1, unless the level is over 160 cells long. */
    const int32_t *floor;      /**< The cells of the tile that can be reached. */
    const int32_t *passed;     /**< The runs that came near it: 1.5 cells, by the default rules. */
    const int32_t *saw;        /**< The runs that saw it. */
    const double *seconds;     /**< Spent there, by all runs together. */
    const bool *mostly_unseen; /**< It has floor that can be reached, and most runs never saw it. */
    int32_t storeys; /**< Bands of height in which no floor lies over another; 1 on a flat level. */
    const int32_t *died; /**< The runs that died on it. NULL with no enemy or hazard. */
} us_heat_map;

typedef enum us_finding_kind {
    US_FINDING_LOST,       /**< Old ground: bots pass here long after they saw anything new. */
    US_FINDING_TURN_BACK,  /**< They go back the way they came from here, away from any target. */
    US_FINDING_UNSEEN,     /**< Most never see the area around here. */
    US_FINDING_CHOKEPOINT, /**< Most go through this gap, on which the way to a target depends. */
    US_FINDING_TRAPPED,    /**< By a drop or a switch here, they can no longer finish. */
    US_FINDING_DEATH,      /**< They die around here. */
    US_FINDING_KIND_COUNT  /**< Later releases may add kinds. */
} us_finding_kind;

/** Something that a designer would want to be told, and that is more than chance. */
typedef struct us_finding {
    us_finding_kind kind;
    const char *sentence; /**< As the report has it, in English and UTF-8. */
    int32_t x, y;         /**< The cell. */

    int32_t runs;           /**< Of which it is true. */
    double share;           /**< Those, of all runs played. */
    us_interval interval;   /**< Of that share. */
    const int32_t *runs_in; /**< Those of each of the result's `personas`. */
    double weight;          /**< By which findings are ranked. */

    int32_t example;     /**< A run that shows it, for us_playtest_replay(). */
    double example_time; /**< When to start watching that run. */

    double floor_share; /**< Unseen: the area, as a share of the floor that can be reached. */
    int32_t gap_width;  /**< Chokepoint: in cells. */
    int32_t target;     /**< Chokepoint: of the result's `targets`, the one behind it. */
    bool all_finishers; /**< Chokepoint: every run that finished went through. */

    float z;        /**< The height of the floor, in cells. */
    int32_t storey; /**< As in the heat map, from 0. */

    /** Old ground, turning back and deaths: the time in which the runs that this is true of then
     * see nothing new, averaged over all runs. Two findings may count the same time. */
    double seconds;
} us_finding;

/** Something that a level has to find. */
typedef struct us_playtest_target {
    int32_t kind;     /**< US_FIND_TARGET and so on. */
    int32_t number;   /**< Among those of its kind, from 1, as sentences have it. */
    const char *name; /**< The designer's, or NULL. */
    int32_t x, y;     /**< The cell. */
    bool reachable;
    float z;        /**< The height of its floor, in cells. */
    int32_t storey; /**< As in the heat map, from 0. */
} us_playtest_target;

typedef enum us_goal_kind {
    US_GOAL_START,
    US_GOAL_FIND, /**< A target, an exit or a key. */
    US_GOAL_DOOR, /**< The first that a run passes of the doors that one key opens. */
    US_GOAL_SECRET
} us_goal_kind;

/** Something that a run comes to, with when it does and what leads up to it and follows. */
typedef struct us_goal {
    us_goal_kind kind;
    int32_t target;   /**< Of the result's `targets`: what is found, or the door's key. Else -1. */
    const char *name; /**< As "key 2 (Gold key)", "the door for key 2 (Gold key)". */
    double share;     /**< Of the runs, that come to it. */
    /** The seconds by which a quarter, half and three quarters of those do; infinite if none does.
     */
    double by[3];
    /** Of those runs: the median of their longest time with nothing new to see, from here to their
     * next goal that is no secret. */
    double lull;

    /* These are for what is found. Lengths are in cells. */
    double seen;   /**< The share of runs that ever have it in sight. */
    double passed; /**< The share that come within a short walk, and leave without seeing it. */
    double seen_distance;  /**< The median from which those first see it. */
    us_vec3 seen_from;     /**< The most usual place for that. */
    const char *seen_name; /**< That place in words; NULL if no run sees it. */
} us_goal;

/** How a run unfolds. Its times and lengths are right to within 1%. */
typedef struct us_level_pacing {
    const us_goal *const *goals; /**< The start, and then by the median time. */
    int32_t goal_count;
    /** How many times as long as the proof's way the walks of half and of nine in ten of the runs
     * that finish are: 1 or more. Infinite with no such runs or no such way. */
    double stray, far_stray;
    double longest_lull; /**< The median of each run's longest time with nothing new to see. */
    const us_goal *before_lull; /**< The goal that this most often follows. */
} us_level_pacing;

/**
 * What is expected of people, where all else is about bots. Each range is meant to hold four times
 * in five. It allows for how far the cast was from people in games or levels that it had not seen.
 */
typedef struct us_forecast {
    us_interval median_time; /**< With the time limit for each run that does not finish. */
    us_interval finished;    /**< The share of players, if none gives up sooner than the bots do. */
    /** Sentences on how the level is unlike all that the cast was fitted to. With any, the ranges
     * may be too narrow. */
    const char *const *unlike;
    int32_t unlike_count;
} us_forecast;

typedef enum us_playtest_status {
    US_PLAYTEST_UNDER_WAY, /**< Runs are left to play. */
    US_PLAYTEST_DONE,      /**< All are played. */
    US_PLAYTEST_STOPPED, /**< `should_stop` ended the last step. Another would go on from there. */
    US_PLAYTEST_FAILED   /**< The last step failed. Another would try again. */
} us_playtest_status;

/**
 * All that is known so far. Later releases may add members to it and to each struct that it points
 * at, except us_arrivals and us_interval. That is why its lists are lists of pointers.
 */
typedef struct us_playtest_summary {
    us_playtest_status status;
    const us_error *error; /**< Why it stopped or failed; else NULL. */
    int32_t runs_played, runs_wanted;

    /* These follow from the level and the rules, and are there before any step. */
    const us_level *level;
    const us_explore_rules *rules; /**< That are played by, in cells. */
    bool can_be_finished;
    const bool
        *reachable; /**< For each cell, row after row: whether a player can get to a floor of it. */
    double cut_off; /**< The share of the floor that cannot be reached. */
    double least_seconds; /**< No run can finish sooner. It is a bound, and not the best time. */
    const us_playtest_target *const *targets; /**< By kind, and then in reading order. */
    int32_t target_count;
    /** The playtest's own, then the level reader's. If nobody can finish, the first says why. */
    const char *const *warnings;
    int32_t warning_count;

    const us_figures *figures; /**< Of all runs played. */
    double seen;               /**< The mean share of the reachable floor that one sees. */
    const us_persona_figures *const *personas; /**< In the order of the cast. */
    int32_t persona_count;
    const us_heat_map *heat;
    const us_finding *const *findings; /**< The weightiest first. */
    int32_t finding_count;
    const us_forecast *forecast;     /**< NULL until a run is played. */
    const us_proof *proof;           /**< It is there before any step. */
    const us_danger_figures *danger; /**< NULL on a level with no enemy, hazard or secret. */
    int32_t secret_count;
    const us_level_pacing *pacing; /**< NULL until a run is played. */
} us_playtest_summary;

/**
 * Prepares a playtest, and plays nothing yet. The level must outlive it; the cast is copied. A NULL
 * cast is the built-in one, and NULL settings are the defaults. A level that nobody can finish is
 * played all the same. Returns NULL and fills `error` on failure, as for a level with no start.
 */
US_API us_playtest *us_playtest_create(const us_level *level, const us_cast *cast,
                                       const us_playtest_settings *settings, us_error *error);

/** Ends a playtest, done or not. Takes NULL. */
US_API void us_playtest_free(us_playtest *test);

/**
 * Plays up to `runs` more runs, 1 or more, and sums up all so far. Returns true if it did, and so
 * also for the last of them. Returns false if none were left, or it was stopped, or it failed: the
 * result's `status` says which. A NULL playtest has no steps. Runs that were counted before a stop
 * or a failure stay.
 */
US_API bool us_playtest_step(us_playtest *test, int32_t runs);

/** It and all that it points at are the playtest's, and change with each step. NULL for NULL. */
US_API const us_playtest_summary *us_playtest_result(const us_playtest *test);

/**
 * Plays the run of this number again, or ahead of its turn: from 0 to `runs_wanted` - 1. It changes
 * no result, and lasts until the next replay. Returns NULL and fills `error` on failure.
 */
US_API const us_bot_run *us_playtest_replay(us_playtest *test, int32_t run, us_error *error);

#endif
