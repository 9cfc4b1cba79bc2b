/*
 * What a persona sets out to do about the devices that it knows of: to try a switch, to see whether
 * a gate has opened, or to try the walls. The longer it has found nothing new, the more it tries.
 */
#pragma once

#include "runtime/playtest/persona/devices.h"
#include "runtime/playtest/persona/search.h"
#include "runtime/playtest/persona/traits.h"

typedef enum us_errand {
    US_ERRAND_NONE,
    US_ERRAND_DEVICES, /* To a device or a gate that is `wanted`. */
    US_ERRAND_THROUGH, /* Through the gate that it has opened. */
    US_ERRAND_WALLS,
    US_ERRAND_ESCAPE, /* Out of a hazard. */
    US_ERRAND_GIVE_IN /* Into one, to die: it is caught where nothing else leads out. */
} us_errand;

typedef struct us_errands {
    us_devices devices;
    us_way_search *search;
    const us_traits *traits;
    us_random *random;

    float news_at;    /* When it last saw or found anything new. */
    int64_t taken_in; /* How much floor it had seen by then. */
    float stirred_at; /* When it last started over. */
    /* After a search for the first errands or the second has failed, it makes none until then. */
    float next_try[2];

    int home; /* The floor on which this life began. */
    bool giving_in;

    uint8_t *tried_walls; /* By floor. NULL on a level with no secret door or switch. */
    int walls_tried_in;   /* The epoch in which it last began with them. */
    float walls_until;
} us_errands;

bool us_errands_create(us_errands *errands, us_way_search *search, us_player_memory *memory,
                       const us_traits *traits, us_random *random, us_pool *pool, us_error *error);

/* After each look. `found` is whether that brought a find, or a device or an open gate that is
 * news.
 */
void us_errands_note_news(us_errands *errands, bool found, float time);

/* The next four return the kind of errand, and leave its floor in `goal` and its way in the
 * search. This one is an escape, or the gate that it has set out to get through. */
us_errand us_errands_in_hand(us_errands *errands, const us_explore_observation *now, int *goal);

/* What comes before any lead. */
us_errand us_errands_first(us_errands *errands, const us_explore_observation *now, int *goal);

/* What comes before a poor one. */
us_errand us_errands_second(us_errands *errands, const us_explore_observation *now, int *goal);

/* What is left when there is no lead. With none, it starts over. */
us_errand us_errands_last(us_errands *errands, const us_explore_observation *now, int *goal);

void us_errands_note_respawn(us_errands *errands, const us_explore_observation *now);

/* At a dead end a few try the walls, for a moment. */
void us_errands_note_dead_end(us_errands *errands, float time);

/* For how many seconds it would rather get its health back than set out on this way. */
float us_errands_rest(const us_errands *errands, const us_explore_observation *now,
                      const int *floors, int length);

/* Whether there is still something to do on the floor. */
bool us_errand_stands(const us_errands *errands, us_errand errand, int floor,
                      const us_explore_observation *now);

/* For a floor that it cannot get to. */
void us_errand_dismiss(us_errands *errands, us_errand errand, int floor);

/* Whether to press `use` on this tick. */
bool us_errands_use(us_errands *errands, us_errand errand, const us_explore_observation *now);
