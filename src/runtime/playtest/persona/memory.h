/* What a persona remembers of a level. Walls stay, and doors and hazards are as it last saw them.
 * That a place was searched fades. */
#pragma once

#include "runtime/playtest/explore/match.h"

enum {
    US_MEMORY_TARGET = 1,   /* A target or a key was seen here, and not seen to go. */
    US_MEMORY_PICKUP = 2,   /* The same for a pickup. */
    US_MEMORY_EXIT = 4,     /* And for an exit. */
    US_MEMORY_UNLOCKED = 8, /* A door that it now has the key to, and has not been back to. */
    US_MEMORY_THINGS = 15,  /* Any of those. */
    US_MEMORY_KNOWN = 16,   /* It is known to be floor, from sight or from a map. */
    US_MEMORY_TIGHT = 32,   /* Known walls leave a wide body no room here. */
    US_MEMORY_PASSED = 64,  /* The edge of a lead that was passed up. */
    US_MEMORY_FOUND = 128   /* It found a target or a key here. */
};

/* A gate is all the doors and links of one lock. */
enum {
    US_GATE_OPEN,
    US_GATE_SHUT,
    US_GATE_OPENABLE /* Shut; but it knows what opens it, so its ways may lead through. */
};

/* The harm of a floor that it would die on. It counts as a wall. */
enum { US_MEMORY_DEADLY = 255 };

/* The familiar floors of one block that are sure to seem searched until so late. */
typedef struct us_fresh_floors {
    uint64_t word;
    float until;
} us_fresh_floors;

typedef struct us_player_memory {
    us_grid grid; /* Open unless known to be a wall. Floors are joined only if one is known. */
    const us_floors *true_floors; /* The level's, from which those joins are copied. */
    float level_within;           /* Floors that differ less in height seem to be one ground. */
    int sides[4]; /* Indices of us_neighbours, in the order in which they win ties. */
    uint8_t *flags;
    uint8_t *familiarity; /* By floor: whether a look at it can teach anything. */
    uint16_t *locks; /* Of a door that it has seen shut, plus 1: the key's, if that is lacking. */
    uint8_t *gates;  /* By lock. NULL on a level with no logic. */
    /* By floor: the steps that it would go round to keep off it. NULL with no hazards. */
    uint8_t *harm;
    bool sees_through_doors;
    float steps_a_harm; /* For each point of health that a hazard takes in a second. */
    /* By link: whether it knows where a teleporter leads. NULL if it does for all. */
    uint8_t *taken;

    /* The clock runs as the player gets confused, and not with time. A floor seems searched until
     * its own reading: for ever, if it is a wall or is known to hold no target. */
    float clock;
    float *searched_until;
    us_fresh_floors *fresh; /* By block. */
    float range;      /* Within which a cell must lie whole to be taken in, for one who steers. */
    int64_t searches; /* How often a floor has been searched that did not seem so. */

    bool any_passed;

    int *known;  /* The floors flagged so, in the order of their learning. */
    int *things; /* The floors that have any, in no order. */
    int known_count, thing_count;

    /* Steps to the nearest known wall or ledge, from 1 beside it up to `most_room`; 0 on a floor
     * that is not known. */
    uint16_t *room;
    int most_room;
    us_clearance clearance; /* The same exactly, for a wide body. */

    int *queue; /* Room for every floor, which anyone may borrow. */
} us_player_memory;

/* It takes the shape of the level's grid, and none of its walls. `frame`, from 0 to 7, is how the
 * order of the sides is turned and mirrored: with each as likely, players favour no side of a
 * drawing. */
bool us_memory_create(us_player_memory *memory, const us_level *level,
                      const us_explore_rules *rules, int frame, us_pool *pool, us_error *error);

static inline bool us_memory_is_searched(const us_player_memory *memory, int floor) {
    return memory->searched_until[floor] > memory->clock;
}

/* Takes in the walls of a map. All else on it is floor. */
void us_memory_note_layout(us_player_memory *memory, us_seen_cells walls);

/* A look at floor that it knows, and that never changes, only renews its search, for so long by the
 * clock. Returns the rest of a view, and the floor underfoot, in its queue. */
us_floor_list us_memory_renew(us_player_memory *memory, const us_floor_set *view, int underfoot,
                              us_vec eye, float life);

/* Takes in the reply for those. Its floor counts as empty, and as searched for so long. */
void us_memory_note(us_player_memory *memory, us_seen_cells view, us_vec eye, float life);

/* Before a view is taken in, on a level with logic: mends what that shows to have changed. */
void us_memory_revise(us_player_memory *memory, us_seen_cells view);

/* It has teleported. It now knows the like pads within `near` cells, there and back. */
void us_memory_note_teleport(us_player_memory *memory, us_vec3 from, us_vec3 to, float near);

static inline int us_memory_harm(const us_player_memory *memory, int floor) {
    return memory->harm ? memory->harm[floor] : 0;
}

static inline bool us_memory_is_shut(const us_player_memory *memory, const us_link *link) {
    return link->lock && memory->gates[link->lock] == US_GATE_SHUT;
}

static inline bool us_memory_is_untaken(const us_player_memory *memory, const us_link *link) {
    return link->kind == US_LINK_TELEPORT && memory->taken &&
           !memory->taken[link - memory->grid.floors->links];
}

/* A teleporter on this floor that it could take and never has; or NULL. A way is only its floors,
 * so it cannot lead by one that ends a step away. */
const us_link *us_memory_new_teleporter(const us_player_memory *memory, int floor);

/* Returns whether it is news. */
bool us_memory_note_sighting(us_player_memory *memory, int kind, int floor);

/* Which of US_MEMORY_THINGS it knows of anywhere. */
int us_memory_kinds(const us_player_memory *memory);

/* The doors that it remembers with this lock become places to go back to. */
void us_memory_unlock(us_player_memory *memory, int lock);

/* Takes those doors to be open or shut, with no wish to go there. */
void us_memory_set_doors(us_player_memory *memory, int lock, bool open);

/* The level has begun afresh: keys and targets are back where it found them, and their doors shut.
 */
void us_memory_start_afresh(us_player_memory *memory);

/* It has been back to the door that has this floor, if any. */
void us_memory_reach_door(us_player_memory *memory, int floor);

static inline void us_memory_pass_up(us_player_memory *memory, int floor) {
    memory->flags[floor] |= US_MEMORY_PASSED;
    memory->any_passed = true;
}

/* Treats a floor as empty and not worth a look: for one that turns out to be beyond reach. */
void us_memory_dismiss(us_player_memory *memory, int floor);

/* Whatever was passed up is a lead again. Returns whether there was any. */
bool us_memory_recall_passed(us_player_memory *memory);

void us_memory_forget_searches(us_player_memory *memory, const int *floors, int count);
