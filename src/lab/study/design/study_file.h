/* From a study's file, or from none, to the design that the server takes. */
#pragma once

#include "lab/command/call.h"
#include "lab/dataset/inputs.h"
#include "lab/recordings/recording.h"

typedef struct us_serve_options {
    us_call call;
    const char *database, *host;
    int port;
    us_paths people;                       /* For a study. */
    const char *levels, *opponent, *rules; /* For free play. */
} us_serve_options;

/* Both give NULL on failure. */
json_t *us_study_design(const us_serve_options *options, us_error *error);
json_t *us_free_play_design(const us_serve_options *options, us_error *error);

/* The rest is for the files of this folder. */
typedef struct us_study_reader {
    const us_serve_options *options;
    us_input input;
    json_t *root;
    json_t *levels;    /* From each name to its level, as saved. */
    json_t *questions; /* The ids that a participant may have met so far, as keys. */
    bool grouped;
    us_pool pool;
} us_study_reader;

/* Copies a member that is text, or with `paragraphs` text or a list of texts, which becomes a list.
 */
bool us_copy_text(const json_t *from, const char *key, bool paragraphs, bool needed, json_t *to,
                  us_error *error);

/* Sets `path` to the file that a member names, from the study's folder. */
bool us_study_path(us_study_reader *reader, const json_t *object, const char *key,
                   const char **path, us_error *error);

/* Each fills a node of the design, whose "body" is there already. */
bool us_read_play(us_study_reader *reader, const json_t *step, json_t *node, us_error *error);
bool us_read_judging(us_study_reader *reader, const json_t *step, json_t *node, us_error *error);
bool us_read_survey(us_study_reader *reader, const json_t *step, json_t *node, us_error *error);

/* Gives the node its "scene", and its body the "view": the one named or, with "", the usual one. */
bool us_set_scene(json_t *node, const char *name, const us_level *level,
                  const us_explore_rules *rules, const char *view, us_error *error);

/* The same for any other game. It takes over the scene, which is NULL after a failure. A game for
 * one passes over the opponent, which is as us_scene_seat() takes it. */
bool us_set_game(json_t *node, json_t *scene, const char *opponent, const char *beside,
                 us_error *error);

/* The step's own, or else the study's. NULL on failure. */
const us_game_entry *us_step_game(const us_study_reader *reader, const json_t *step,
                                  us_error *error);

/* Gives the node the scene that a step of any game but explore asks for. */
bool us_read_other_game(us_study_reader *reader, const json_t *step, const us_game_entry *entry,
                        json_t *node, us_error *error);

/* How a judging step is cut: so many clips of each kind, of which a participant sees `each`. */
enum { US_CLIPS_A_KIND = 24 };

/* Gives a judging step of walk its scene, and its "pools" their clips. `people` may be empty. */
bool us_cut_walks(us_study_reader *reader, const json_t *step, us_paths people, double seconds,
                  json_t *node, us_error *error);

/* Loads the step's level with its rules and the runs that `people` have on it. Free it in
 * any case. */
bool us_step_inputs(us_study_reader *reader, const json_t *step, us_paths people, us_inputs *inputs,
                    us_error *error);
