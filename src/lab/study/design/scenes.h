/* The level, rules and view of a step. */
#pragma once

#include "lab/dataset/inputs.h"
#include "lab/recordings/recording.h"
#include "lab/study/design/reader.h"

/* Fills a node of the design, whose "body" is there already. */
bool us_read_play(us_study_reader *reader, const json_t *step, json_t *node, us_error *error);

/* Those of the first level. In first person the field of view is 90 degrees, unless it is stated.
 */
us_explore_rules us_rules_in_view(const us_inputs *inputs, const char *view);

/* Gives the node its "scene", and its body the "view". */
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

/* Loads the step's level with its rules and the runs that `people` have on it. Free it in
 * any case. */
bool us_step_inputs(us_study_reader *reader, const json_t *step, us_paths people, us_inputs *inputs,
                    us_error *error);
