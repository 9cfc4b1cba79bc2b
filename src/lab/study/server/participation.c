/* A participant's routes, but for their inputs: joining, the task in hand, answering it, and
 * leaving. */
#include "lab/recordings/scenery.h"
#include "lab/study/server/design.h"
#include "lab/study/server/exchange.h"
#include "lab/study/server/placeholders.h"
#include "lab/study/store/runs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_RECRUIT = 600, LONGEST_ANSWER = 8000, MOST_FREE_GAMES = 10000 };
/* Without the letters that are misread. */
static const char readable[] = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

static bool is_kind(const json_t *object, const char *kind) {
    return us_json_says(object, "kind", kind);
}

static json_t *with_play(json_t *reply, us_store *store, const json_t *task,
                         const us_setup *setup) {
    json_t *notes = json_object_get(us_store_progress(store, us_whole(task, "id")), "notes");
    reply = us_json_with(reply, "fields", us_play_fields_json(setup));
    reply = us_json_with(reply, "seed", json_integer(us_whole(task, "seed")));
    reply = us_json_with(reply, "notes", notes ? json_incref(notes) : json_object());
    return us_json_with(reply, "inputs", json_incref(us_store_inputs(store, us_whole(task, "id"))));
}

/* NULL if today's game cannot play the scene. */
static json_t *with_scene(json_t *reply, us_backend *backend, const json_t *task) {
    json_t *scene = us_store_task_scene(&backend->store, us_whole(task, "id"));
    bool plays = is_kind(json_object_get(task, "body"), "play");
    const us_setup *setup = us_setup_of_scene(backend, us_whole(task, "scene"), NULL);
    bool ok = setup && us_scene_add_scenery(scene, setup, plays);
    reply = us_json_with(reply, "scene", ok ? json_incref(scene) : NULL);
    return ok && plays ? with_play(reply, &backend->store, task, setup) : reply;
}

/* As the page gets it. NULL on failure. */
static json_t *task_at(us_backend *backend, const json_t *participant, int64_t position) {
    us_store *store = &backend->store;
    const json_t *task = us_store_task(store, us_whole(participant, "id"), position);
    json_t *body = json_object_get(task, "body"), *questions = json_object_get(body, "questions");
    /* A picture's label may say that it is the right one. */
    for (size_t i = 0; i < json_array_size(questions); i++)
        if (is_kind(json_array_get(questions, i), "picture"))
            json_object_del(json_array_get(questions, i), "options");
    if (is_kind(body, "end") && !us_placeholders_fill(body, participant))
        return NULL;
    json_t *reply = json_pack(
        "{ss sI sI sO? sn}", "participant", us_json_get_text(participant, "name"), "position",
        (json_int_t)position, "tasks", (json_int_t)us_whole(task, "tasks"), "step", body, "scene");
    if (us_whole(task, "scene"))
        reply = with_scene(reply, backend, task);
    static const char *const of_replays[] = {"states", "place", "replays"};
    for (int i = 0; is_kind(body, "judge") && i < US_COUNT(of_replays); i++)
        reply =
            us_json_with(reply, of_replays[i], json_incref(json_object_get(task, of_replays[i])));
    if (is_kind(body, "end"))
        reply = us_json_with(reply, "code", json_incref(json_object_get(participant, "code")));
    return reply;
}

void us_handle_task(us_backend *backend, us_exchange *exchange) {
    us_reply(exchange,
             task_at(backend, exchange->participant, us_whole(exchange->participant, "position")));
}

static bool draw_seed(uint64_t *seed, us_error *error) {
    char digits[17];
    bool ok = us_draw_secret(digits, 16, "0123456789abcdef", error);
    *seed = ok ? strtoull(digits, NULL, 16) : 0;
    return ok;
}

/* The page makes the secret, so that asking twice enrols once. */
void us_handle_join(us_backend *backend, us_exchange *exchange) {
    const char *recruit = us_json_get_text(exchange->asked, "recruit"),
               *shared_code = us_json_get_text(backend->design, "code");
    char name[2 + 9] = "p-", code[9];
    uint64_t seed;
    us_error error;
    if (strlen(recruit) > LONGEST_RECRUIT) {
        us_refuse(exchange, 400, "the id in the link is too long");
    } else if (!us_draw_secret(name + 2, 8, readable, &error) ||
               !us_draw_secret(code, 8, readable, &error) || !draw_seed(&seed, &error)) {
        us_refuse(exchange, 500, "%s", error.message);
    } else {
        if (!exchange->participant)
            us_design_enrol(backend->design, &backend->store,
                            (us_newcomer){.name = name,
                                          .secret = exchange->secret,
                                          .recruit = recruit,
                                          .code = *shared_code ? shared_code : code},
                            seed);
        exchange->participant = us_store_participant(&backend->store, exchange->secret);
        us_handle_task(backend, exchange);
    }
}

/* Adds its text, unless it is left out. */
static bool read_answer(const json_t *question, const json_t *answer, json_t *given,
                        us_error *error) {
    const char *id = us_json_get_text(question, "id"), *text = json_string_value(answer);
    const json_t *options = json_object_get(question, "options");
    char number[24];
    if (!answer || json_is_null(answer) || (text && us_span_trimmed(us_span_of(text)).length == 0))
        return json_is_true(json_object_get(question, "optional")) ||
               US_FAIL(error, "\"%s\" needs an answer", id);
    if (is_kind(question, "text")
            ? !text || strlen(text) > LONGEST_ANSWER
            : !json_is_integer(answer) || !json_array_get(options, json_integer_value(answer)))
        return US_FAIL(error, "the answer to \"%s\" is too long, or not one of its options", id);
    snprintf(number, sizeof number, "%d", (int)json_integer_value(answer) + 1);
    if (!is_kind(question, "text"))
        text = is_kind(question, "likert")
                   ? number
                   : json_string_value(json_array_get(options, json_integer_value(answer)));
    return json_object_set_new(given, id, json_string(text)) == 0 || US_NO_MEMORY(error);
}

/* What a request gives for a step, in the form of us_store_given(). NULL if it will not do. */
static json_t *read_given(us_store *store, const json_t *body, const json_t *asked,
                          us_error *error) {
    const json_t *questions = json_object_get(body, "questions"),
                 *person = json_object_get(asked, "person");
    json_int_t realism = us_whole(asked, "realism");
    if (is_kind(body, "judge")) {
        us_error_set(error, "\"realism\" must be from 1 to 5, and \"person\" true or false");
        return realism < 1 || realism > 5 || !json_is_boolean(person)
                   ? NULL
                   : us_store_hold(store, json_pack("{sI si}", "realism", realism, "person",
                                                    json_is_true(person)));
    }
    json_t *given = us_store_hold(store, json_object());
    us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
    for (size_t i = 0; i < json_array_size(questions); i++)
        if (!read_answer(json_array_get(questions, i),
                         json_array_get(json_object_get(asked, "answers"), i), given, error))
            return NULL;
    return given;
}

static bool finish_task(us_store *store, const json_t *task, us_exchange *exchange) {
    const json_t *body = json_object_get(task, "body"),
                 *questions = json_object_get(body, "questions");
    int64_t id = us_whole(task, "id");
    if (!task || is_kind(body, "end"))
        return us_refuse(exchange, 409, "there is no further step");
    if (is_kind(body, "play")) {
        const json_t *progress = us_store_progress(store, id);
        return (progress && !us_json_says(progress, "status", us_status_names[US_PLAYING])) ||
               us_refuse(exchange, 409, "the run has not ended");
    }
    us_error error;
    const json_t *given = read_given(store, body, exchange->asked, &error);
    if (!given)
        return us_refuse(exchange, 400, "%s", error.message);
    if (is_kind(body, "judge"))
        us_store_judgement(store, id, us_whole(given, "realism"), us_whole(given, "person"));
    for (size_t i = 0; i < json_array_size(questions); i++) {
        const json_t *question = json_array_get(questions, i);
        const char *name = us_json_get_text(question, "id");
        if (json_object_get(given, name))
            us_store_answer(store, id, name, us_json_get_text(question, "kind"),
                            us_json_get_text(given, name));
    }
    return true;
}

/* Whether a request for an earlier step gives other answers than were stored, as from a second tab.
 */
static bool is_at_odds(us_store *store, const json_t *task, const json_t *asked) {
    const json_t *given = read_given(store, json_object_get(task, "body"), asked, &(us_error){0});
    return task && given && !json_equal(given, us_store_given(store, us_whole(task, "id")));
}

/* For any step but the one in hand, as when it is sent twice, it only says which that is. */
void us_handle_step(us_backend *backend, us_exchange *exchange) {
    us_store *store = &backend->store;
    int64_t id = us_whole(exchange->participant, "id"),
            position = us_whole(exchange->participant, "position");
    double asked = us_json_get_number(exchange->asked, "position", -1);
    bool at_odds = asked >= 0 && asked < (double)position &&
                   is_at_odds(store, us_store_task(store, id, (int64_t)asked), exchange->asked);
    if (asked == (double)position) {
        if (!finish_task(store, us_store_task(store, id, position), exchange))
            return;
        position++;
        us_store_hand_on(store, id, position);
        us_store_move(store, id, position,
                      is_kind(json_object_get(us_store_task(store, id, position), "body"), "end"));
    }
    json_t *reply = task_at(backend, exchange->participant, position);
    us_reply(exchange, at_odds ? us_json_with(reply, "answered_before", json_true()) : reply);
}

void us_handle_choice(us_backend *backend, us_exchange *exchange) {
    const json_t *offer = json_array_get(json_object_get(backend->design, "offers"),
                                         us_whole(exchange->asked, "offer"));
    int64_t id = us_whole(exchange->participant, "id");
    uint64_t seed;
    if (!offer || us_whole(exchange->participant, "position") >= MOST_FREE_GAMES ||
        !draw_seed(&seed, NULL)) {
        us_refuse(exchange, 400, "that game is not on offer");
        return;
    }
    int64_t position =
        us_store_add_task(&backend->store, id, us_whole(offer, "id"), 0, (int64_t)(seed >> 16));
    us_store_hand_on(&backend->store, id, position);
    us_store_move(&backend->store, id, position, false);
    us_reply(exchange, task_at(backend, exchange->participant, position));
}

void us_handle_withdrawal(us_backend *backend, us_exchange *exchange) {
    us_store_erase(&backend->store, us_whole(exchange->participant, "id"));
    us_reply(exchange, json_object());
}
