/* The lines that pass between a game and a bot that is another program. docs/protocol.md has them.
 */
#pragma once

#include "lab/text/json.h"
#include "runtime/base/field.h"
#include "understudy/game.h"

enum { US_PROTOCOL_VERSION = 1 };

/* As a JSON object. The fields "ball.x" and "ball.y" become one member "ball". */
void us_protocol_put_struct(us_text *out, const us_fields *fields, const void *object);
void us_protocol_put_list(us_text *out, const us_fields *items, us_list list);

/* NULL unless the line is one JSON object. */
json_t *us_protocol_parse(us_span line, us_error *error);

/* Sets the fields that an object names, nested or with dots. A number out of range is brought into
 * it. */
bool us_protocol_take_struct(json_t *members, const us_fields *fields, void *object,
                             us_error *error);

/* What a game's lines hold: its observation, its input and its senses. */
void us_protocol_put_reference(us_text *out, const us_game *game);
