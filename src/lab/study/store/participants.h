/* A study's steps, its participants, and what they answer. Rows that are given are held by the
 * store. */
#pragma once

#include "lab/database/store.h"

/* Each gives the id of an equal one that is there already, or adds it. `scene` may be NULL. */
int64_t us_store_step(us_store *store, const json_t *body, const json_t *scene);
int64_t us_store_clip(us_store *store, const char *kind, const char *source, const json_t *states);
int64_t us_store_picture(us_store *store, const char *link);

bool us_store_has_scene(us_store *store, const json_t *scene);
int64_t us_store_step_count(us_store *store);

/* The "link" of a picture, which is a data: URL; NULL if there is none. */
json_t *us_store_picture_row(us_store *store, int64_t picture);

/* The "level" that was given out under this name, if it is not this one. Else NULL. */
json_t *us_store_other_level(us_store *store, const json_t *scene);

/* The "title" of the study that the latest participant joined, which is "" for free play. NULL if
 * there is none. */
json_t *us_store_latest_study(us_store *store);

/* For each "group_name" and "ordering": how many were "given" it, and how many of those completed
 * or are still "playing". */
json_t *us_store_assignments(us_store *store);

typedef struct us_newcomer {
    const char *name, *secret, *recruit, *group, *code;
    int64_t ordering, consent; /* The second is a step, or 0. */
} us_newcomer;

/* Only a hash of the secret is stored. */
int64_t us_store_enrol(us_store *store, const us_newcomer *newcomer);

/* "id", "name", "recruit", "code", "position", "joined" and "completed"; NULL if nobody has this
 * secret. */
json_t *us_store_participant(us_store *store, const char *secret);

/* At the end of their list, and gives its position. `clip` may be 0. */
int64_t us_store_add_task(us_store *store, int64_t participant, int64_t step, int64_t clip,
                          int64_t seed);

/* "id", "seed", "scene", whether its bots were "taught", the step's "body", a clip's "states", how
 * many "tasks" there are, and its "place" among the "replays" of its step. NULL if none. */
json_t *us_store_task(us_store *store, int64_t participant, int64_t position);
const json_t *us_store_scene(us_store *store, int64_t scene);

/* Also notes that they were seen. */
void us_store_move(us_store *store, int64_t participant, int64_t position, bool completed);

void us_store_answer(us_store *store, int64_t task, const char *question, const char *kind,
                     const char *answer);
void us_store_judgement(us_store *store, int64_t task, int64_t realism, bool person);

/* What was stored of a task: an object from each question's id to its answer, or with a judgement's
 * "realism" and "person". */
json_t *us_store_given(us_store *store, int64_t task);

/* Deletes a participant, with all that they did. */
void us_store_erase(us_store *store, int64_t participant);

/* Deletes the one with this name or else all with this recruiting id, and says how many they were.
 */
int us_store_forget(us_store *store, const char *id);
