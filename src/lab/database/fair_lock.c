#include "lab/database/fair_lock.h"

void us_turn_take(us_turns *turns) {
    pthread_mutex_lock(&turns->lock);
    for (uint64_t ticket = turns->next++; ticket != turns->current;)
        pthread_cond_wait(&turns->passed, &turns->lock);
    pthread_mutex_unlock(&turns->lock);
}

bool us_turn_pass(us_turns *turns) {
    pthread_mutex_lock(&turns->lock);
    bool awaited = ++turns->current != turns->next;
    pthread_cond_broadcast(&turns->passed);
    pthread_mutex_unlock(&turns->lock);
    return awaited;
}
