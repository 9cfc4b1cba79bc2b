/* A director whose players have names, kept in a file if it has one. */
#pragma once

#include "lab/database/store.h"
#include "understudy/director.h"

typedef struct us_named_director {
    us_director_settings settings;
    us_director *director;
    json_t *numbers; /* From each player's name. */
    us_store store;
    size_t reports; /* Since the state was last saved whole. */
    int players;
    bool writing, forgot;
} us_named_director;

/*
 * `path` may be NULL. `identity` is what the difficulties are called, as flags; the file must have
 * been made with the same. No other director can use it until it is closed, which it must be even
 * after a failure.
 */
bool us_named_director_open(us_named_director *named, us_director_settings settings,
                            const char *identity, const char *path, us_error *error);
void us_named_director_close(us_named_director *named);

/* -1 for a newcomer, which the director takes as such. */
int us_named_director_player(const us_named_director *named, const char *name);

bool us_named_director_report(us_named_director *named, const char *name, double difficulty,
                              us_outcome outcome, us_error *error);

void us_named_director_forget(us_named_director *named, const char *name);

/* Puts the reports so far on the disk. With `last`, folds them into the state. */
bool us_named_director_commit(us_named_director *named, bool last, us_error *error);
