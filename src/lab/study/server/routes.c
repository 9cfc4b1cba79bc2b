/* Every route under api/, and the few that are too short for a file. */
#include "lab/recordings/result.h"
#include "lab/study/server/exchange.h"
#include "lab/study/store/participants.h"
#include "lab/study/store/runs.h"
#include "runtime/base/maths.h"

static void handle_study(us_backend *backend, us_exchange *exchange) {
    us_reply(exchange, json_incref(json_object_get(backend->design, "front")));
}

static void handle_standing(us_backend *backend, us_exchange *exchange) {
    (void)backend;
    us_reply(exchange,
             json_pack("{ss sI sb}", "participant", us_json_get_text(exchange->participant, "name"),
                       "joined", (json_int_t)us_whole(exchange->participant, "joined"), "completed",
                       us_whole(exchange->participant, "completed") != 0));
}

static void handle_picture(us_backend *backend, us_exchange *exchange) {
    json_t *picture = us_store_picture_row(
        &backend->store, (int64_t)US_CLAMP(us_json_get_number(exchange->asked, "id", 0), 0, 1e9));
    if (picture)
        us_reply(exchange, json_incref(picture));
    else
        us_refuse(exchange, 404, "there is no such picture");
}

static void handle_replay(us_backend *backend, us_exchange *exchange) {
    const json_t *attempt =
        us_store_attempt_called(&backend->store, us_json_get_text(exchange->asked, "run"));
    json_t *recording = attempt ? us_store_recording(&backend->store, attempt, true) : NULL;
    if (!recording) {
        us_refuse(exchange, 404, "there is no such run");
        return;
    }
    us_text caption = {0};
    us_put_caption(&caption, recording, false);
    us_recording_expand(recording);
    us_reply(exchange, us_json_with(json_incref(recording), "caption",
                                    json_string(us_text_string(&caption))));
    us_text_free(&caption);
}

static void handle_forgetting(us_backend *backend, us_exchange *exchange) {
    int count = us_store_forget(&backend->store, us_json_get_text(exchange->asked, "participant"));
    if (count > 0)
        us_reply(exchange, json_pack("{si}", "deleted", count));
    else
        us_refuse(exchange, 404, "there is no such participant");
}

const us_http_route us_routes[] = {
    {"GET", "/api/study", US_ANYONE, US_FETCHING, handle_study},
    {"POST", "/api/join", US_NEWCOMER, US_WRITING, us_handle_join},
    {"GET", "/api/standing", US_PARTICIPANT, US_FETCHING, handle_standing},
    {"GET", "/api/task", US_PARTICIPANT, US_FETCHING, us_handle_task},
    {"GET", "/api/picture", US_PARTICIPANT, US_FETCHING, handle_picture},
    {"POST", "/api/step", US_PARTICIPANT, US_WRITING, us_handle_step},
    {"POST", "/api/choose", US_PARTICIPANT, US_WRITING, us_handle_choice},
    {"POST", "/api/inputs", US_PARTICIPANT, US_WRITING, us_handle_inputs},
    {"POST", "/api/withdraw", US_PARTICIPANT, US_WRITING, us_handle_withdrawal},
    {"GET", "/api/dashboard", US_OWNER, US_WATCHING, us_handle_dashboard},
    {"GET", "/api/answers", US_OWNER, US_WATCHING, us_handle_answers},
    {"GET", "/api/export", US_OWNER, US_WATCHING, us_handle_export},
    {"GET", "/api/replay", US_OWNER, US_WATCHING, handle_replay},
    {"POST", "/api/forget", US_OWNER, US_WRITING, handle_forgetting},
    {0},
};
