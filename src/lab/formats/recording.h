/* Recordings of any game, as JSON: a scene, the inputs, and sampled states. docs/formats.md has the
 * keys. */
#pragma once

#include "lab/formats/json.h"
#include "runtime/games/catalogue.h"

/* By us_status. */
extern const char *const us_status_names[];

/* What a match starts from: "game", "level_name", "level", "rules", "input_fields" and
 * "state_fields". */
json_t *us_scene_json(const us_game *game, const char *level_name, const char *level,
                      const void *rules);

/* Free it even after a failure. */
bool us_scene_setup(const json_t *scene, us_setup *setup, us_error *error);

/* The names and types by which a page reads a row of numbers. */
json_t *us_fields_json(const us_fields *fields);

/* A struct as such a row, to four decimals. */
json_t *us_row_json(const us_fields *fields, const void *object);

/* A match that is fed recorded inputs. */
typedef struct us_rerun {
    const us_setup *setup;
    void *match;
    int ticks;
} us_rerun;

/* Free it even after a failure. */
bool us_rerun_start(us_rerun *rerun, const us_setup *setup, uint64_t seed, us_error *error);
void us_rerun_free(us_rerun *rerun);

typedef struct us_feeding {
    int most_ticks;
    json_t
        *kept; /* If not NULL, gets the inputs that were played, exactly as the game took them. */
    json_t *states;  /* If not NULL, gets those that the game samples, */
    bool every_tick; /* or all. */
} us_feeding;

/* Each row is a number of ticks and then the player's input. What comes after the end is passed
 * over. */
bool us_rerun_feed(us_rerun *rerun, const json_t *inputs, us_feeding feeding, us_error *error);

/* The seconds, and then the state's row. */
json_t *us_rerun_state(const us_rerun *rerun);

typedef struct us_hash_text {
    char text[17];
} us_hash_text;

us_hash_text us_rerun_hash(const us_rerun *rerun);

/* Makes a scene into a recording with no inputs, and takes over both. */
json_t *us_recording_of(json_t *scene, json_t *states);

bool us_is_recording(us_span start);

/* NULL on failure. */
json_t *us_recording_read(const char *path, us_error *error);

/*
 * Readies a recording to be shown: drops its inputs, after playing them for a state at every tick.
 * Returns false, and leaves the sampled states, if today's rules make something else of them.
 */
bool us_recording_develop(json_t *recording);
