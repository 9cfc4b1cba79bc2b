/* A match of explore, as the game's own files share it. */
#pragma once

#include "runtime/world/locks.h"
#include "runtime/world/sight/view.h"
#include "understudy/explore.h"

typedef struct us_explore_match {
    const us_level *source;
    us_level level; /* With its doors as they stand. */
    us_explore_rules rules;
    double tick;
    int last_tick;
    int ticks_a_move; /* On a grid. */

    us_explore_state state;
    int32_t *found_at;

    /* These follow from the state. */
    int found[US_FIND_KINDS];
    us_explore_sighting *in_sight;
    int in_sight_count;
    us_keyring keyring;
    int32_t keys[US_MOST_LOCKS];
    int key_count;

    /* Room for a sense's reply, and for marking the cells that are already in it. */
    us_explore_cell *reply;
    uint8_t *replied;
    float felt;

    /* The floor that was in sight at the last look. It is no part of the state. */
    us_cell *viewed;
    int viewed_count;
    int viewed_at;   /* The tick, or -1. */
    bool view_asked; /* Whether the player has ever asked for its view. */
    us_wedge *wedges;
    us_pool pool;
} us_explore_match;

extern const us_fields us_explore_rule_fields, us_explore_input_fields;
extern const us_fields us_explore_observation_fields, us_explore_state_fields;
extern const us_fields us_explore_ray_fields, us_explore_cell_fields;
extern const us_fields us_explore_whisker_fields, us_explore_distance_fields;

extern const us_sense us_explore_senses[4];
bool us_explore_senses_create(us_explore_match *match, us_error *error);

/* Brings `viewed` up to date. A second look in one tick costs nothing. */
void us_explore_look(us_explore_match *match);

/*
 * The quick part of us_explore_check(): the rules, a start that the body fits, a target. Fills
 * `rules` from those given, which a program built against an earlier release has fewer of.
 */
bool us_explore_can_start(const us_level *level, const us_explore_rules *given,
                          us_explore_rules *rules, us_error *error);
