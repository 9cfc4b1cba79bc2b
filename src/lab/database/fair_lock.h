/* A lock that threads get in the order of asking, so that a busy one cannot starve the others. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct us_turns {
    pthread_mutex_t lock;
    pthread_cond_t passed;
    uint64_t next, current; /* Tickets. */
} us_turns;

#define US_TURNS_START ((us_turns){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0, 0})

void us_turn_take(us_turns *turns);

/* Says whether another thread was waiting. */
bool us_turn_pass(us_turns *turns);
