/*
 * A study as the server has it, and each participant's way through it. It is JSON with:
 *   front   what anyone may see: "title", "consent", "recruit_parameter" and, in free play,
 * "offers" code    the completion code, if all get the same nodes   the steps, in order offers  a
 * play step for each of the front's A node is a step, {"body", "scene"}; a judging step, which also
 * has "pools" of clips and how many of "each"; counterbalanced {"blocks"} of nodes; or {"groups"},
 * each with a "name" and "nodes".
 */
#pragma once

#include "lab/store/participants.h"

enum { US_MOST_BLOCKS = 12 };

/* Puts its steps and clips in the store, and gives each its "id". */
void us_design_register(json_t *design, us_store *store);

/* Enrols them in the least played group and order, and lists their tasks. `seed` makes the other
 * choices. */
void us_design_enrol(const json_t *design, us_store *store, us_newcomer newcomer, uint64_t seed);

/* The block at a place in an order. Over all orders, each block comes as often at each place, and
 * after each other. */
int us_counterbalanced(int blocks, int64_t order, int place);
