/* A match of explore, as the game's own files share it. */
#pragma once

#include "runtime/game/play.h"
#include "runtime/playtest/explore/danger.h"
#include "runtime/playtest/explore/rules.h"
#include "runtime/world/run.h"
#include "runtime/world/sight/view.h"
#include "runtime/world/visit.h"

typedef struct us_explore_match {
    us_explore_rules rules; /* In cells. */
    double tick;
    int last_tick;
    int ticks_a_move; /* On a grid. */
    int ticks_a_find;

    us_visit visit;
    us_danger danger;
    us_explore_state state;
    int teleports; /* So far. */
    int held;      /* The ticks left of collecting a target; 0 when the player is free to move. */
    int in_hand;   /* That target. */

    /* These follow from the state. */
    us_explore_sighting *in_sight;
    us_explore_floor *floors_in_sight;
    int32_t *at_hand;
    int in_sight_count, at_hand_count;
    int32_t *words; /* Of the state's `shut` and `worked`, as of the last inspection. */
    bool just_took; /* The last look took something, which may have opened a door or an exit. */
    bool has_hazards;

    /* Room for a sense's reply, and for marking the floors that are already in it. */
    us_explore_cell *reply;
    us_explore_floor *reply_floors;
    uint8_t *replied;
    int reply_count;
    us_whisker felt;
    us_explore_device *devices;
    uint8_t *devices_replied; /* By mechanism, and then by lock. */

    /* The floors that were in sight at the last look. They are no part of the state. */
    us_floor_set viewed;
    int viewed_at;   /* The tick, or -1. */
    bool view_asked; /* Whether the player has ever asked for its view. */
    us_wedge *wedges;
    us_floor_set scanned; /* Room for the floors that rays pass, where there are heights. */
    int *listed;          /* Room for the floors of either set. */
    us_pool pool;
} us_explore_match;

extern const us_fields us_explore_rule_fields, us_explore_input_fields;
extern const us_fields us_explore_observation_fields, us_explore_state_fields;
extern const us_fields us_explore_flat_state_fields; /* Without the logic and the height. */
extern const us_fields us_explore_ray_fields, us_explore_cell_fields, us_explore_floor_fields;
extern const us_fields us_explore_whisker_fields, us_explore_device_fields;

extern const us_sense us_explore_senses[6];
bool us_explore_senses_create(us_explore_match *match, us_error *error);

/* Where the player is now. */
static inline us_sample us_explore_sample(const us_explore_match *match) {
    const us_explore_state *state = &match->state;
    return (us_sample){.t = state->ticks * match->tick,
                       .at = state->position,
                       .heading = state->heading,
                       .z = state->z};
}

/*
 * For the built-in bots: the rules in cells, and the level. A reply could not say which floors are
 * joined without listing each one's neighbours and links, so bots read those from the level, but
 * only for floors that they have seen.
 */
static inline const us_explore_rules *us_explore_rules_at(const us_seat *seat) {
    return &((const us_explore_match *)us_seat_match(seat))->rules;
}

static inline const us_level *us_explore_level_at(const us_seat *seat) {
    return ((const us_explore_match *)us_seat_match(seat))->visit.source;
}

/* Whether a kind of cell is one to keep out of. */
static inline bool us_seen_is_barred(int kind) {
    return (1 << US_SEEN_WALL | 1 << US_SEEN_DOOR | 1 << US_SEEN_REMOTE_DOOR |
            1 << US_SEEN_DEADLY) >>
               kind &
           1;
}

/* A reply of cells, with the floor of each. */
typedef struct us_seen_cells {
    const us_explore_cell *cells;
    const us_explore_floor *floors;
    int count;
} us_seen_cells;

static inline us_seen_cells us_explore_ask(const us_seat *seat, int sense, const void *request) {
    us_list cells = us_seat_sense(seat, sense, request);
    return (us_seen_cells){cells.items, us_seat_sense(seat, US_EXPLORE_FLOORS, NULL).items,
                           cells.count};
}

typedef struct us_floor_list {
    const int *of;
    int count;
} us_floor_list;

/*
 * The sense "view" in two steps, for a bot that knows most of what it sees: the floors in sight,
 * and then the reply for some of those. "devices" goes by that reply.
 */
const us_floor_set *us_explore_glance(const us_seat *seat);
us_seen_cells us_explore_describe(const us_seat *seat, us_floor_list floors);

/* Sets to `mark` each floor whose reply can change during a match, or shows a device from afar. */
void us_explore_mark_changing(const us_level *level, uint8_t *floors, uint8_t mark);

/*
 * The quick part of us_explore_check(): the rules, a start that the body fits, a target. Fills
 * `rules`, in cells, from those given, which a program built against an earlier release has fewer
 * of.
 */
bool us_explore_can_start(const us_level *level, const us_explore_rules *given,
                          us_explore_rules *rules, us_error *error);
