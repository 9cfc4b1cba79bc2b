/* How a recorded run ended, in words. Ask before us_recording_expand(), which drops the inputs. */
#pragma once

#include "lab/text/json.h"

/* For one of us_status_names, such as "given up". */
const char *us_status_words(const char *status);

/* Each seat's points in a row of states, as the board shows them. False if the game has none. */
bool us_points_in(const char *game, const json_t *fields, const json_t *state, double points[2]);

/* For a game for two, whose seats are called by the names: "Ann won 7-3, after 2 min." */
void us_put_result(us_text *out, const json_t *recording, const char *const names[2]);

/* The game, who played, and how it ended. `by_bot` is for a log's run, whose recording cannot tell.
 */
void us_put_caption(us_text *out, const json_t *recording, bool by_bot);
