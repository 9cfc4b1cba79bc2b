/*
 * A study's questions and answers, under the names that results give them. Rows are held by the
 * store.
 *
 * A name is the question's id. Where groups, or versions of the study, ask different questions
 * under one id, each is named "id: text" instead, so that their answers are never added up.
 */
#pragma once

#include "lab/database/store.h"

/* A row an answer: "player", "question" and "answer". They come a participant at a time or, with
 * `by_step`, in the study's order. */
json_t *us_store_answers(us_store *store, bool by_step);

/* From each name to its question, in the study's order, with the "counts" of its answers. */
json_t *us_questions_answered(us_store *store);
