/* The role that a node claims for itself: by the choices, its properties or its name. */
#pragma once

#include "lab/levels/draft/prop.h"
#include "lab/levels/scene/model.h"

/* Whether the choice "NAME=ignore" can be typed, and would leave out no other node's mesh. */
bool us_node_can_be_chosen(const us_model *model, const us_node *node);

/* What the choice "objects" makes of it, or NULL. */
const char *us_node_chosen_word(const us_model *model, const us_node *node);

/* Sets each node's role and certainty, and marks those that are ignored. */
void us_claims_read(us_model *model);

/* Whether its kind or its name is one of the words, or begins with one, as "Lift_North" does. */
bool us_node_is_called(const us_node *node, const char *words);

/* Whether its name is that of a part of a building, as "Door_Frame" and "Secret_Wall" are. */
bool us_node_is_building(const us_node *node);

/* What pairs a key with a door, or a teleporter with its twin. */
us_prop us_node_lock(const us_node *node);
