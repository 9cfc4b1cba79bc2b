/*
 * How a persona learns where things tend to be. It looks for places that it has been to whose
 * walls are those around it now, turned any way and on any storey, and expects here what it found
 * there.
 */
#pragma once

#include "runtime/playtest/persona/leads.h"

enum { US_MOST_CORNERS = 256, US_MOST_FINDS_IN_MIND = 16 };

/* The end of a wall, by which two places are laid on each other. */
typedef struct us_corner {
    int floor;
    uint8_t wall, end; /* The sides on which the wall is, and towards which it ends. */
    bool near_a_find;
    bool compared; /* With another, so that `unlike` may have bits for it. */
} us_corner;

typedef struct us_resemblance {
    const us_player_memory *memory;
    float span;
    us_corner corners[US_MOST_CORNERS]; /* The latest. */
    int corners_seen;
    uint8_t *in_mind; /* By floor: which of those it has, a bit for each way that one can lie. */
    /* By two corners, a bit each: whether their places were seen to differ. It compares those no
     * more until its next find. */
    uint8_t unlike[US_MOST_CORNERS][US_MOST_CORNERS / 8];
    us_vec3 finds[US_MOST_FINDS_IN_MIND]; /* The latest. */
    int find_count;
    int examined; /* The known floors that were looked over for corners. */

    /* Of one comparison. */
    int32_t *twin;      /* By floor: the one that it lies on, or -1 for none known; else 0. */
    uint8_t *covered;   /* By floor, of the other place. */
    int *here, *behind; /* Lists of floors. */
} us_resemblance;

bool us_resemblance_create(us_resemblance *resemblance, const us_player_memory *memory, float span,
                           us_pool *pool, us_error *error);

/* It has found a target or a key there. */
void us_resemblance_note_find(us_resemblance *resemblance, int floor);

/* What like places say of one lead: how many had a target behind it, and how many had theirs
 * elsewhere. */
typedef struct us_votes {
    int full, empty;
} us_votes;

/* Fills in the votes for each of the leads, which must be freshly found. Returns whether a like
 * place had a find where this one has none. */
bool us_resemblance_vote(us_resemblance *resemblance, const us_leads *leads, us_votes *votes);
