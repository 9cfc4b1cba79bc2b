#include "lab/platform/thread.h"

#include "runtime/base/memory.h"

#include <pthread.h>
#include <stdlib.h>

struct us_thread {
    pthread_t id;
    void (*run)(void *context);
    void *context;
};

struct us_mutex {
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

static void *enter(void *self) {
    const us_thread *thread = self;
    thread->run(thread->context);
    return NULL;
}

us_thread *us_thread_start(void (*run)(void *context), void *context, us_error *error) {
    us_thread *thread = us_alloc(1, sizeof *thread, error);
    if (!thread)
        return NULL;
    *thread = (us_thread){.run = run, .context = context};
    if (pthread_create(&thread->id, NULL, enter, thread) == 0)
        return thread;
    free(thread);
    us_error_set_as(error, US_ERROR_SYSTEM, "cannot start a thread");
    return NULL;
}

void us_thread_join(us_thread *thread) {
    pthread_join(thread->id, NULL);
    free(thread);
}

us_mutex *us_mutex_create(us_error *error) {
    us_mutex *mutex = us_alloc(1, sizeof *mutex, error);
    if (mutex)
        *mutex = (us_mutex){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    return mutex;
}

void us_mutex_free(us_mutex *mutex) {
    if (!mutex)
        return;
    pthread_mutex_destroy(&mutex->lock);
    pthread_cond_destroy(&mutex->changed);
    free(mutex);
}

void us_mutex_lock(us_mutex *mutex) {
    pthread_mutex_lock(&mutex->lock);
}

void us_mutex_unlock(us_mutex *mutex) {
    pthread_mutex_unlock(&mutex->lock);
}

void us_mutex_wait(us_mutex *mutex) {
    pthread_cond_wait(&mutex->changed, &mutex->lock);
}

void us_mutex_wake_all(us_mutex *mutex) {
    pthread_cond_broadcast(&mutex->changed);
}
