/* What a match starts from, as JSON: "game", "level_name", "level", "rules", "input_fields",
 * "state_fields" and, if some seats are bots', "bots". docs/formats.md has the details. */
#pragma once

#include "lab/text/json.h"
#include "runtime/match/catalogue.h"

json_t *us_scene_json(const us_game *game, const char *level_name, const char *level,
                      const void *rules);

/* With the level as the game loads it, and an object of rules that may be NULL. NULL on failure. */
json_t *us_scene_of_text(const char *game, const char *level_name, const char *level, json_t *rules,
                         us_error *error);

/* Release 1.0 played explore on the flat, whatever heights a level had. Takes those out of a stored
 * scene of its making, states the rules that a stored scene may leave out, and returns the scene.
 */
json_t *us_scene_as_played(json_t *scene);

/* Gives a seat to a bot, named as in "hard" or "quick:reaction=0.1,caution=0", or by a model's
 * path, which is from the folder of the file `beside`. */
bool us_scene_seat(json_t *scene, int seat, us_span bot, const char *beside, us_error *error);

/* Marks a seat as another program's. Its inputs are given, and recorded, as a person's are. */
bool us_scene_seat_program(json_t *scene, int seat, const char *name, us_error *error);

/* The name of a seat's bot, program or model's file; "" if it has none. */
const char *us_scene_bot(const json_t *scene, int seat);

/* Has each bot start from what it has learnt: a list by seat, as us_learnt_json() gives. */
void us_scene_teach(json_t *scene, const json_t *learnt);
json_t *us_learnt_json(const us_game_loop *game_loop);

/* Free it even after a failure. */
bool us_scene_setup(const json_t *scene, us_setup *setup, us_error *error);

/* The names and types by which a page reads a row of numbers. */
json_t *us_fields_json(const us_fields *fields);

/* A state as recordings have it: the seconds, and then the numbers to four decimals. Frees them.
 * NULL unless they are `whole`. */
json_t *us_state_row(double seconds, us_numbers *numbers, bool whole);

/* Those of the state, and then of what each bot shows, as in "seat1.speed". */
json_t *us_state_fields_json(const us_setup *setup);
/* All the tables that a page needs to play it. */
json_t *us_play_fields_json(const us_setup *setup);
