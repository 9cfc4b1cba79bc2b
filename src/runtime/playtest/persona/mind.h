/* What a persona knows and wants, and so where it goes next. */
#pragma once

#include "runtime/playtest/persona/choice.h"
#include "runtime/playtest/persona/errands.h"
#include "runtime/playtest/persona/resemblance.h"

enum { US_MOST_BAITS = 4 };

typedef struct us_mind {
    const us_traits *traits;
    const us_explore_rules *rules;
    us_random *random;
    us_player_memory memory;
    us_regions regions;
    us_way_search search;
    us_leads leads;
    us_resemblance resemblance;
    us_chooser chooser;
    bool has_logic;
    us_errands errands; /* Only with logic. */

    int finds, keys, pickups_left; /* As it last took them in. */
    bool keen_on_pickups;          /* It has seen one. */
    bool convinced;                /* That like places hold the same. */
    bool doubting;                 /* Since its last find, one did not. */
    bool misled;       /* It ran out of leads while convinced, and trusts no likeness any more. */
    float compared_at; /* When it last looked for like places. */
    bool brave;        /* It has no lead left but in hazards. */
    float entered_at;  /* When it came to a door that had opened, if it is still looking beyond. */
    int pickup;        /* The floor of the last that it set out for. */
    int baits[US_MOST_BAITS]; /* Those of the last few after which it was caught. */
    int rounds;               /* How often it has run out of leads. */
    float hunt_until; /* It puts off the way onward until then, for pickups. NAN before that. */
} us_mind;

/* The mind must stay where it is. */
bool us_mind_create(us_mind *mind, const us_traits *traits, const us_seat *seat,
                    const us_explore_observation *now, us_random *random, us_pool *pool,
                    us_error *error);

/* Notes what is in sight to be found. Returns which of US_MEMORY_THINGS were news. */
int us_mind_note_sightings(us_mind *mind, const us_explore_observation *now);

/* Takes in its view, and whatever it has found since the last. Returns whether that shows a new
 * switch, or a gate that has opened. */
bool us_mind_look(us_mind *mind, const us_seat *seat, const us_explore_observation *now);

/* It has been back to the door that has this floor, if any. */
void us_mind_reach_door(us_mind *mind, int floor, float time);

/* It has died, and is back. */
void us_mind_respawn(us_mind *mind, const us_explore_observation *now);

typedef struct us_plan {
    int goal;    /* A floor. */
    int things;  /* Which of US_MEMORY_THINGS it goes for; 0 for a lead. */
    int length;  /* Of the way. */
    bool stroll; /* With nothing left to try, it only goes to stand elsewhere. */
    us_errand errand;
    /* For a lead. */
    bool poor;      /* It is a nook, or old ground. */
    bool teleports; /* The way goes on from the goal, by a teleporter that it has never taken. */
    int fork;       /* These two are as in us_choice. */
    float turn;
    bool at_a_glance; /* It need only turn to see in, as far as it knows. */
    us_vec look_at;
} us_plan;

/* Writes off the goal of a plan, which turns out to be beyond reach. */
void us_mind_dismiss(us_mind *mind, const us_plan *plan);

/* Decides where to go, and lists the way there in `floors`. */
us_plan us_mind_plan(us_mind *mind, const us_explore_observation *now, int *floors);
