/*
 * A study as the server has it, and each participant's way through it.
 *
 * A design is JSON. Its "front" is what anyone may see, its "code" the completion code if all get
 * the same, and its "nodes" the steps in order. In free play it has "offers" instead, a node for
 * each.
 *
 * A node is a step, with a "body" and perhaps a "scene"; a judging step, which also has "pools" of
 * clips and how many of "each"; counterbalanced "blocks" of nodes; or "groups", each with a "name"
 * and its "nodes".
 */
#pragma once

#include "lab/study/store/participants.h"

enum { US_MOST_BLOCKS = 12 };

/* Puts its steps, pictures and clips in the store, and gives each its id. Fails if the store is
 * another study's. */
bool us_design_register(json_t *design, us_store *store, us_error *error);

/* Enrols them in the least played group and order, and lists their tasks. `seed` makes the other
 * choices. */
void us_design_enrol(const json_t *design, us_store *store, us_newcomer newcomer, uint64_t seed);
