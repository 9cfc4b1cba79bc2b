/* Steering for one tick: the host behaviours, the parasites that alter their whiskers, and the
 * flinch, which is the manual's word for holding back from what the body is about to touch. */
#pragma once

#include "runtime/navigation/animat/behaviours.h"
#include "runtime/navigation/animat/body.h"

/* The behaviours were evolved with steps of this many paces, and may turn so far in one. */
#define US_USUAL_STEP 0.15f
#define US_SHARPEST_TURN 30.f

enum { US_PARASITES = US_BEHAVIOUR_COUNT - US_SEEK, US_MOST_WHISKERS = 4 * US_MOST_INPUTS };

/* What it is drawn to, or driven from. */
typedef struct us_steering_goal {
    us_vec place; /* From the body. */
    float weight; /* From 0, for none, to 1. */
} us_steering_goal;

typedef struct us_intent {
    us_steering_goal goals[US_PARASITES]; /* Seek, and flee. */
    int wall_side;    /* 1 or -1 to follow a wall on that side; 0 to avoid obstacles. */
    uint32_t ignored; /* A bit for each US_STOP_ that it means to go through. */
    float most_speed; /* As a share of the top speed. */
    bool unbraked, flinch;
} us_intent;

typedef struct us_steering_whisker {
    float angle, range;
    us_vec direction;      /* On the map. */
    float length, altered; /* As shares of the range: before the parasites, and after. */
    float changes[US_PARASITES];
} us_steering_whisker;

/* Starts as {travel}. */
typedef struct us_steering_state {
    float travel; /* The heading along which it goes, which is not the way that it faces. */
    float turn, speed, bumps; /* The first is from -1 to 1, and the others from 0 to 1. */
    us_steering_whisker whiskers[US_MOST_WHISKERS];
    int whisker_count;
} us_steering_state;

/* `step` is how far the top speed would take it in this tick. Returns a share of that speed, along
 * the map's axes. */
us_vec us_steering_step(us_steering_state *steering, const us_behaviours *behaviours,
                        const us_animat_body *body, const us_intent *intent, float step);

/* Takes from a move what would bring the body against a point. */
us_vec us_flinch(const us_outline *outline, us_vec move, float step);
