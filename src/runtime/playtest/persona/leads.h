/* The leads that a persona could follow: doorways, corners, and the edges of its view. */
#pragma once

#include "runtime/playtest/persona/search.h"

enum { US_MOST_LEADS = 10 };

/* A stretch of unsearched ground that can be walked to, or a teleporter that it has never taken. */
typedef struct us_lead {
    int nearest, goal; /* Its first floor, and the one to head for. */
    int from;          /* The searched floor before the goal. */
    int place;         /* The goal; or that floor, if a link leads from it to somewhere unseen. */
    us_vec outward;    /* Away from the searched floor: a unit vector, or zero. */
    float area;        /* That it may show, in cells. */
    float depth;    /* When planning in cells: the mean steps from its nearest floor to the rest. */
    float enclosed; /* From 0 to 1: how far it is known to end soon. */
    bool by_a_wall; /* When going by eye. */
    bool at_a_glance; /* Nothing seems to hide it: the player has only not looked that way. */
    bool door;        /* A plain one, which it has yet to open. */
    const us_link *teleporter; /* From the goal, which is then searched floor; or NULL. */
    int first, count;          /* Its floors, among those gathered. */

    /* These two stay with a lead as it shifts from one look to the next. */
    float whim;    /* The noise in the player's liking for it. */
    float promise; /* What like places held, from -1 for nothing to 1 for a target. NAN untested. */
} us_lead;

typedef struct us_leads {
    us_way_search *search;
    us_lead of[US_MOST_LEADS];
    int count;
    int *gathered; /* The floors of them all. */
    uint8_t *taken;
} us_leads;

bool us_leads_create(us_leads *leads, us_way_search *search, us_pool *pool, us_error *error);

/* Finds the nearest leads. Slivers of less area than `least` are passed up at once. */
void us_leads_find(us_leads *leads, us_player_memory *memory, const us_explore_observation *now,
                   float least, us_random *random);

/* Drops one of them, which is no lead again until the memory recalls it. */
void us_leads_pass_up(us_leads *leads, us_player_memory *memory, int index);
