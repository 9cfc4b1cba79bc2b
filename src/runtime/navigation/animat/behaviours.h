/* The evolved behaviours (Champandard, chapters 5 and 6). Each is a perceptron. A host turns the
 * lengths of whiskers into a turn or a speed, and so avoids obstacles. A parasite alters those
 * lengths before the host sees them, and so draws it to a goal or away from one. A cue is a kind of
 * input. */
#pragma once

#include "runtime/base/saved.h"

typedef enum us_behaviour_role {
    US_STEER, /* Hosts. The first two avoid obstacles between them. */
    US_BRAKE,
    US_HUG,
    US_SEEK, /* Parasites, which give the change to one whisker of a host. */
    US_FLEE,
    US_BEHAVIOUR_COUNT
} us_behaviour_role;

/* docs/behaviours.md says what each means. Their order is that of saved models. */
typedef enum us_cue {
    US_CUE_WHISKER, /* For hosts. */
    US_CUE_TURN,    /* For all. */
    US_CUE_SPEED,
    US_CUE_BUMPS,
    US_CUE_LENGTH, /* For parasites. */
    US_CUE_ANGLE,
    US_CUE_BEARING,
    US_CUE_SIDE,
    US_CUE_OFFSET,
    US_CUE_DISTANCE,
    US_CUE_PREVIOUS,
    US_CUES
} us_cue;

/* Each then has NULL. */
extern const char *const us_behaviour_names[], *const us_cue_names[];

enum { US_MOST_INPUTS = 10, US_MOST_HIDDEN = 16 };
enum { US_MOST_WEIGHTS = US_MOST_HIDDEN * (US_MOST_INPUTS + 2) + 1 };

typedef struct us_net_input {
    us_cue cue;
    float angle, range; /* Of a whisker: degrees from the way that it travels, and paces. */
    us_vec direction;   /* Follows from the angle. */
} us_net_input;

typedef struct us_behaviour {
    int inputs, hidden;
    us_net_input input[US_MOST_INPUTS];
    /* A row of `hidden` for each input, one of biases and one to the output; then its bias. */
    float weights[US_MOST_WEIGHTS];
} us_behaviour;

typedef struct us_behaviours {
    us_behaviour of[US_BEHAVIOUR_COUNT];
} us_behaviours;

static inline bool us_is_parasite(int role) {
    return role >= US_SEEK;
}

static inline int us_behaviour_weights(const us_behaviour *net) {
    return net->hidden * (net->inputs + 2) + 1;
}

/* Fails for an input that the role cannot have. */
bool us_behaviour_add_input(us_behaviour *net, int role, us_net_input input, us_error *error);

/* The perceptron's output, before us_squash(). */
float us_behaviour_output(const us_behaviour *net, const float *inputs);

/* Into (-1, 1). */
static inline float us_squash(float x) {
    return x / (1 + (x < 0 ? -x : x));
}

size_t us_behaviours_save(const us_behaviours *behaviours, void *bytes, size_t capacity);
/* Whether the bytes begin as saved behaviours do. */
bool us_are_saved_behaviours(us_bytes bytes);
/* A failure changes nothing. */
bool us_behaviours_load(us_behaviours *behaviours, us_bytes bytes, us_error *error);

us_bytes us_built_in_behaviours(void);
