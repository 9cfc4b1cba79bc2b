#include "lab/study/store/runs.h"

#include "lab/logs/recorded.h"
#include "lab/recordings/result.h"
#include "lab/study/store/participants.h"

#include <string.h>

json_t *us_store_progress(us_store *store, int64_t task) {
    return us_store_row(store,
                        "SELECT status, ticks, hash, notes AS '[notes]' FROM runs WHERE task = ?",
                        "i", task);
}

void us_store_batch(us_store *store, int64_t task, int first_tick, const json_t *inputs,
                    const json_t *states, const us_rerun *rerun, const json_t *notes) {
    const us_game_loop *game_loop = &rerun->game_loop;
    const json_t *last = us_store_hold(store, us_rerun_state(rerun));
    us_store_rows(store, "INSERT INTO batches VALUES (?, ?, ?, ?)", "iijj", task,
                  (int64_t)first_tick, inputs, states);
    us_store_rows(store, "INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
                  "isiffsjj", task, us_status_names[us_rerun_status(rerun)],
                  (int64_t)game_loop->ticks, json_number_value(json_array_get(last, 0)),
                  game_loop->game->score(game_loop->match, 0), us_rerun_hash(rerun).text, last,
                  notes);
    if (game_loop->count > 1 && us_rerun_status(rerun) != US_PLAYING)
        us_store_rows(store, "UPDATE runs SET opponents_score = ?, learnt = ? WHERE task = ?",
                      "fji", game_loop->game->score(game_loop->match, 1),
                      us_store_hold(store, us_learnt_json(game_loop)), task);
}

#define BOTS_OF(task)                                                                              \
    "(SELECT json_extract(c.body, '$.bots') FROM steps s JOIN scenes c ON c.id = scene WHERE "     \
    "s.id = " task ".step)"

void us_store_hand_on(us_store *store, int64_t participant, int64_t position) {
    us_store_rows(store,
                  "UPDATE tasks SET learnt = (SELECT r.learnt FROM runs r JOIN tasks t ON t.id = "
                  "r.task WHERE t.participant = ?1 AND "
                  "r.learnt IS NOT NULL AND " BOTS_OF("t") " = " BOTS_OF(
                      "tasks") " ORDER BY t.position DESC LIMIT 1) "
                               "WHERE participant = ?1 AND position = ?2",
                  "ii", participant, position);
}

json_t *us_store_task_scene(us_store *store, int64_t task) {
    const json_t *row = us_store_row(store,
                                     "SELECT scene, learnt AS '[learnt]' FROM tasks t JOIN steps s "
                                     "ON s.id = step WHERE t.id = ?",
                                     "i", task);
    const json_t *stored = us_store_scene(store, us_whole(row, "scene")),
                 *learnt = json_object_get(row, "learnt");
    if (!stored)
        return NULL;
    json_t *scene = us_store_hold(store, json_is_array(learnt) ? json_deep_copy(stored)
                                                               : json_copy((json_t *)stored));
    us_scene_teach(scene, learnt);
    return scene;
}

static json_t *joined(us_store *store, const json_t *batches) {
    json_t *all = json_array();
    for (size_t i = 0; all && i < json_array_size(batches); i++)
        if (json_array_extend(all, json_object_get(json_array_get(batches, i), "part")) != 0) {
            json_decref(all);
            all = NULL;
        }
    return us_store_hold(store, all);
}

json_t *us_store_inputs(us_store *store, int64_t task) {
    return joined(
        store,
        us_store_rows(store,
                      "SELECT inputs AS '[part]' FROM batches WHERE task = ? ORDER BY first_tick",
                      "i", task));
}

/* A scene of explore may be megabytes long, so it is not parsed for the opponent that it lacks. */
#define ATTEMPTS                                                                                   \
    "SELECT name || '-' || (t.position + 1) AS run, name AS player, level_name AS level, game, "   \
    "group_name AS 'group', "                                                                      \
    "coalesce(json_extract(s.body, '$.practice'), 0) AS practice, json_extract(s.body, '$.view') " \
    "AS view, status, seconds, score, iif(game = 'explore', NULL, coalesce(json_extract(c.body, "  \
    "'$.bots[1].model'), "                                                                         \
    "json_extract(c.body, '$.bots[1].name'))) AS opponent, "                                       \
    "opponents_score, score > opponents_score AS won, "                                            \
    "json_extract(notes, '$.hidden') AS hidden, json_extract(notes, '$.hidden_seconds') AS "       \
    "hidden_seconds, "                                                                             \
    "round(1.0 * json_extract(notes, '$.frames') / json_extract(notes, '$.frame_seconds'), 1) AS " \
    "frame_rate, json_extract(notes, '$.reloads') AS reloads, task, scene "                        \
    "FROM runs JOIN tasks t ON t.id = task JOIN participants p ON p.id = participant JOIN steps "  \
    "s ON s.id = step JOIN scenes c ON c.id = scene "

/* A game scores giving up as a walkover, which settles who won. Results show the points as they
 * stood. */
static void restore_points(us_store *store, json_t *attempt) {
    if (!us_json_says(attempt, "status", us_status_names[US_GIVEN_UP]) ||
        !*us_json_get_text(attempt, "opponent"))
        return;
    const json_t *run =
                     us_store_row(store, "SELECT last_state AS '[last]' FROM runs WHERE task = ?",
                                  "i", us_whole(attempt, "task")),
                 *scene = us_store_scene(store, us_whole(attempt, "scene"));
    double points[2];
    if (run &&
        us_points_in(us_json_get_text(attempt, "game"), json_object_get(scene, "state_fields"),
                     json_object_get(run, "last"), points))
        json_object_update_new(
            attempt, json_pack("{sf sf}", "score", points[0], "opponents_score", points[1]));
}

json_t *us_store_attempts(us_store *store) {
    json_t *attempts = us_store_rows(store, ATTEMPTS "ORDER BY p.id, t.position", "");
    for (size_t i = 0; i < json_array_size(attempts); i++)
        restore_points(store, json_array_get(attempts, i));
    return attempts;
}

json_t *us_store_endings(us_store *store) {
    return us_store_rows(
        store,
        "SELECT run, player, last_state AS '[last]', json_extract(body, '$.state_fields') "
        "AS '[fields]' FROM (" ATTEMPTS
        "ORDER BY p.id, t.position) JOIN runs USING (task) JOIN scenes ON "
        "scenes.id = scene WHERE opponent IS NOT NULL",
        "");
}

json_t *us_store_attempt_called(us_store *store, const char *run) {
    return us_store_row(store, ATTEMPTS "WHERE run = ?", "s", run);
}

json_t *us_store_recording(us_store *store, const json_t *attempt, bool with_inputs) {
    int64_t task = us_whole(attempt, "task");
    json_t *end = us_store_row(store,
                               "SELECT ticks, hash, seed, last_state AS '[last]' FROM runs JOIN "
                               "tasks ON id = task WHERE task = ?",
                               "i", task);
    json_t *states = joined(
        store,
        us_store_rows(store,
                      "SELECT states AS '[part]' FROM batches WHERE task = ? ORDER BY first_tick",
                      "i", task));
    json_t *last = json_object_get(end, "last");
    if (!json_equal(last, json_array_get(states, json_array_size(states) - 1)))
        json_array_append(states, last);
    json_t *recording =
        us_recording_of(json_incref(us_store_task_scene(store, task)), json_incref(states));
    static const char *const keys[] = {"run", "player", "view", "status", "seed", "ticks", "hash"};
    for (int i = 0; i < US_COUNT(keys); i++)
        recording = us_json_with(
            recording, keys[i],
            json_incref(json_object_get(json_object_get(end, keys[i]) ? end : attempt, keys[i])));
    if (with_inputs)
        recording = us_json_with(recording, "inputs", json_incref(us_store_inputs(store, task)));
    us_recording_trim(recording);
    return us_store_hold(store, recording);
}

bool us_is_explored(const json_t *attempt) {
    return us_json_says(attempt, "game", us_explore()->name) && !us_whole(attempt, "practice");
}

bool us_store_run(us_store *store, const json_t *attempt, us_run *run, us_error *error) {
    bool finished = us_json_says(attempt, "status", us_status_names[US_FINISHED]);
    *run = (us_run){us_json_get_text(attempt, "run"),
                    us_json_get_text(attempt, "player"),
                    us_json_get_text(attempt, "level"),
                    store->path,
                    finished ? US_ENDING_FINISHED : US_ENDING_UNFINISHED,
                    {0}};
    size_t held = us_store_held(store);
    const json_t *recording = us_store_recording(store, attempt, false);
    bool ok = recording ? us_recording_path(recording, &run->path, error)
                        : US_FAIL_AS(error, store->error.kind, "%s", store->error.message);
    us_store_release(store, held);
    return ok;
}

json_t *us_rules_pool(json_t *pooled, json_t *rules) {
    const char *key;
    json_t *value;
    json_object_foreach(rules, key, value) {
        json_t *known = json_object_get(pooled, key);
        bool listed = json_equal(known, value);
        for (size_t i = 0; i < json_array_size(known); i++)
            listed |= json_equal(json_array_get(known, i), value);
        if (!listed)
            pooled = us_json_with(pooled, key,
                                  !known ? json_incref(value)
                                  : json_is_array(known)
                                      ? us_json_push(json_incref(known), json_incref(value))
                                      : json_pack("[OO]", known, value));
    }
    return pooled;
}

static bool add_run(us_store *store, const json_t *attempt, const char *level, us_run_list *list,
                    us_error *error) {
    us_run stored;
    us_run *run = us_store_run(store, attempt, &stored, error)
                      ? us_run_list_find(list, us_span_of(stored.name), us_span_of(stored.player),
                                         us_span_of(level), error)
                      : NULL;
    bool ok = run != NULL;
    for (const us_sample *s = stored.path.samples;
         ok && s < stored.path.samples + stored.path.count; s++) {
        ok = us_run_list_extend(list, run, s->t, (double[]){s->at.x, s->at.y, NAN}, s->heading, 0,
                                error);
        if (ok)
            run->path.samples[run->path.count - 1].z = s->z;
    }
    if (ok)
        run->ending = stored.ending;
    us_path_free(&stored.path);
    return ok;
}

/* Whether the list has no level of this name yet, or has the scene's under the same rules. */
static bool may_be_called(const us_run_list *list, const json_t *scene, const char *name) {
    const json_t *rules = json_object_get(list->rules, name);
    return !rules ||
           (json_equal(rules, json_object_get(scene, "rules")) &&
            json_equal(json_object_get(list->levels, name), json_object_get(scene, "level")));
}

/* As "speed 5, sight 8". */
static void put_other_rules(us_text *out, json_t *rules, const json_t *usual) {
    const char *key, *comma = "";
    json_t *value;
    json_object_foreach(rules, key, value) {
        if (json_equal(value, json_object_get(usual, key)))
            continue;
        us_text_print(out, "%s%s ", comma, key);
        if (json_is_number(value))
            us_text_number(out, json_number_value(value), 4);
        else
            us_text_put(out, json_is_string(value) ? json_string_value(value)
                             : json_is_true(value) ? "on"
                                                   : "off");
        comma = ", ";
    }
}

static void name_level(us_text *name, const us_run_list *list, const json_t *scene,
                       const char *plain) {
    us_text_put(name, plain);
    json_t *rules = json_object_get(scene, "rules"), *usual = json_object_get(list->rules, plain);
    for (int version = 1; !name->failed && !may_be_called(list, scene, us_text_string(name));
         version++) {
        us_text_clear(name);
        us_text_print(name, "%s (", plain);
        if (version == 1 && !json_equal(rules, usual))
            put_other_rules(name, rules, usual);
        else
            us_text_print(name, "version %d", US_MAX(version, 2));
        us_text_put(name, ")");
    }
}

bool us_store_note_level(us_store *store, const json_t *attempt, us_run_list *list, us_text *name,
                         const us_work *work, us_error *error) {
    size_t held = us_store_held(store);
    const char *plain = us_json_get_text(attempt, "level");
    const json_t *scene = us_store_scene(store, us_whole(attempt, "scene"));
    us_text_clear(name);
    name_level(name, list, scene, plain);
    const char *own = us_text_string(name);
    if (!json_object_get(list->rules, own)) {
        if (strcmp(own, plain) != 0)
            us_warn(work,
                    "%s: \"%s\" was played under different rules or in different versions, so some "
                    "of its runs count as on a level of their own, \"%s\"",
                    store->path, plain, own);
        list->rules = us_json_with(list->rules ? list->rules : json_object(), own,
                                   json_incref(json_object_get(scene, "rules")));
        list->levels = us_json_with(list->levels ? list->levels : json_object(), own,
                                    json_incref(json_object_get(scene, "level")));
    }
    us_store_release(store, held);
    return us_text_check(name, error) &&
           ((list->rules && list->levels) ||
            US_FAIL(error, "%s: the level \"%s\" cannot be read", store->path, plain));
}

static bool add_runs(us_store *store, us_run_list *list, const us_work *work, us_error *error) {
    const json_t *attempts = us_store_attempts(store);
    us_text level = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(attempts); i++) {
        const json_t *attempt = json_array_get(attempts, i);
        ok = !us_is_explored(attempt) ||
             (us_store_note_level(store, attempt, list, &level, work, error) &&
              add_run(store, attempt, us_text_string(&level), list, error) &&
              us_work_may_go_on(work, error));
    }
    us_text_free(&level);
    return ok;
}

bool us_store_read_runs(const char *path, us_run_list *list, const us_work *work, us_error *error) {
    us_store store;
    bool ok = us_store_open_to_read(&store, path, work, error) &&
              us_run_list_begin_log(list, path, error);
    if (ok) {
        size_t before = list->count;
        us_run_list_log(list)->standard = true;
        us_store_begin(&store, false);
        ok = add_runs(&store, list, work, error);
        ok = us_store_end(&store, error) && ok &&
             (list->count > before ||
              US_FAIL(error, "%s: holds no run of explore yet, other than for practice", path)) &&
             us_run_list_end_log(list, error);
    }
    us_store_close(&store);
    return ok;
}
