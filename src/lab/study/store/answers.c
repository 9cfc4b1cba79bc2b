#include "lab/study/store/answers.h"

#include <stdio.h>
#include <string.h>

#define ANSWERS                                                                                    \
    "FROM answers a JOIN tasks t ON t.id = task JOIN participants p ON p.id = participant "

typedef struct catalogue {
    json_t *by_step; /* From a step's number, and then an id, to the first wording that is alike. */
    json_t *by_id;   /* To the list of its different wordings. */
} catalogue;

typedef struct step_key {
    char text[24];
} step_key;

static step_key key_of(const json_t *row) {
    step_key key;
    snprintf(key.text, sizeof key.text, "%lld", (long long)us_whole(row, "step"));
    return key;
}

static bool agree(const json_t *a, const json_t *b, const char *key) {
    return json_equal(json_object_get(a, key), json_object_get(b, key));
}

/* A choice is stored as its words, which mean the same in any list. A scale's number does not. */
static bool are_alike(const json_t *a, const json_t *b) {
    return agree(a, b, "kind") && agree(a, b, "text") &&
           (!us_json_says(a, "kind", "likert") || agree(a, b, "options"));
}

static json_t *first_alike(catalogue *c, json_t *question) {
    const char *id = us_json_get_text(question, "id");
    if (!json_object_get(c->by_id, id))
        json_object_set_new(c->by_id, id, json_array());
    json_t *wordings = json_object_get(c->by_id, id);
    for (size_t i = 0; i < json_array_size(wordings); i++)
        if (are_alike(json_array_get(wordings, i), question))
            return json_array_get(wordings, i);
    json_array_append(wordings, question);
    return question;
}

/* Numbers those whose text does not tell them apart either. */
static json_t *long_name(us_store *store, const json_t *question, const json_t *taken) {
    const char *id = us_json_get_text(question, "id"), *text = us_json_get_text(question, "text");
    json_t *stem = us_store_hold(store, strcmp(id, text) ? json_sprintf("%s: %s", id, text)
                                                         : json_string(id)),
           *name = stem;
    for (int n = 2; name && json_object_get(taken, json_string_value(name)); n++)
        name = us_store_hold(store, json_sprintf("%s (%d)", json_string_value(stem), n));
    return name;
}

/* Gives each wording its "name". */
static void name_all(us_store *store, const catalogue *c) {
    json_t *taken = us_store_hold(store, json_object()), *wordings;
    const char *id;
    json_object_foreach(c->by_id, id, wordings) {
        if (json_array_size(wordings) == 1)
            json_object_set_new(taken, id, json_true());
    }
    json_object_foreach(c->by_id, id, wordings) {
        for (size_t i = 0; i < json_array_size(wordings); i++) {
            json_t *question = json_array_get(wordings, i);
            json_object_set(question, "name",
                            json_array_size(wordings) == 1 ? json_object_get(question, "id")
                                                           : long_name(store, question, taken));
            json_object_set_new(taken, us_json_get_text(question, "name"), json_true());
        }
    }
}

/* Read it after the rows that it is to name, so that it has the step of each. */
static catalogue read_catalogue(us_store *store) {
    const json_t *steps = us_store_rows(store,
                                        "SELECT id AS step, body AS '[body]' FROM steps WHERE id "
                                        "IN (SELECT step " ANSWERS ") ORDER BY id",
                                        "");
    catalogue c = {us_store_hold(store, json_object()), us_store_hold(store, json_object())};
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i),
                     *list = json_object_get(json_object_get(step, "body"), "questions");
        json_t *own = us_store_hold(store, json_object());
        json_object_set(c.by_step, key_of(step).text, own);
        for (size_t at = 0; at < json_array_size(list); at++)
            json_object_set(own, us_json_get_text(json_array_get(list, at), "id"),
                            first_alike(&c, json_array_get(list, at)));
    }
    name_all(store, &c);
    return c;
}

/* For a row with a "step", and an id as its "question". */
static json_t *question_of(const catalogue *c, const json_t *row) {
    return json_object_get(json_object_get(c->by_step, key_of(row).text),
                           us_json_get_text(row, "question"));
}

json_t *us_store_answers(us_store *store, bool by_step) {
    json_t *rows = us_store_rows(store,
                                 "SELECT name AS player, step, question, answer " ANSWERS
                                 "ORDER BY iif(?, step, p.id), a.rowid",
                                 "i", (int64_t)by_step);
    catalogue c = read_catalogue(store);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        json_object_set(row, "question", json_object_get(question_of(&c, row), "name"));
    }
    return rows;
}

json_t *us_questions_answered(us_store *store) {
    const json_t *rows = us_store_rows(store,
                                       "SELECT step, question, answer, count(*) AS count " ANSWERS
                                       "GROUP BY 1, 2, 3 ORDER BY max(a.rowid) DESC",
                                       "");
    catalogue c = read_catalogue(store);
    json_t *questions = us_store_hold(store, json_object()), *wordings;
    const char *id;
    json_object_foreach(c.by_id, id, wordings) {
        for (size_t i = 0; i < json_array_size(wordings); i++) {
            json_t *question = json_array_get(wordings, i);
            json_object_set_new(question, "counts", json_object());
            json_object_set(questions, us_json_get_text(question, "name"), question);
        }
    }
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        json_t *counts = json_object_get(question_of(&c, row), "counts");
        const char *answer = us_json_get_text(row, "answer");
        json_object_set_new(counts, answer,
                            json_integer(us_whole(counts, answer) + us_whole(row, "count")));
    }
    return questions;
}
