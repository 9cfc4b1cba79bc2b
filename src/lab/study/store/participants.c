#include "lab/study/store/participants.h"

#include "lab/recordings/scene.h"

#include <stdio.h>

int64_t us_store_step(us_store *store, const json_t *body, const json_t *scene) {
    int64_t scene_id = 0;
    if (scene) {
        us_store_rows(
            store, "INSERT OR IGNORE INTO scenes (game, level_name, body) VALUES (?, ?, ?)", "ssj",
            us_json_get_text(scene, "game"), us_json_get_text(scene, "level_name"), scene);
        scene_id =
            us_whole(us_store_row(store, "SELECT id FROM scenes WHERE body = ?", "j", scene), "id");
    }
    const json_t *row =
        us_store_row(store, "SELECT id FROM steps WHERE scene IS nullif(?, 0) AND body = ?", "ij",
                     scene_id, body);
    return us_whole(
        row ? row
            : us_store_row(store,
                           "INSERT INTO steps (scene, body) VALUES (nullif(?, 0), ?) RETURNING id",
                           "ij", scene_id, body),
        "id");
}

bool us_store_has_scene(us_store *store, const json_t *scene) {
    return us_store_row(store, "SELECT id FROM scenes WHERE body = ?", "j", scene) != NULL;
}

int64_t us_store_step_count(us_store *store) {
    return us_whole(us_store_row(store, "SELECT count(*) AS count FROM steps", ""), "count");
}

int64_t us_store_clip(us_store *store, const char *kind, const char *source, const json_t *states) {
    const json_t *row =
        us_store_row(store, "SELECT id FROM clips WHERE kind = ? AND source = ? AND states = ?",
                     "ssj", kind, source, states);
    return us_whole(
        row ? row
            : us_store_row(store,
                           "INSERT INTO clips (kind, source, states) VALUES (?, ?, ?) RETURNING id",
                           "ssj", kind, source, states),
        "id");
}

int64_t us_store_picture(us_store *store, const char *link) {
    const json_t *row = us_store_row(store, "SELECT id FROM pictures WHERE link = ?", "s", link);
    return us_whole(
        row ? row
            : us_store_row(store, "INSERT INTO pictures (link) VALUES (?) RETURNING id", "s", link),
        "id");
}

json_t *us_store_picture_row(us_store *store, int64_t picture) {
    return us_store_row(store, "SELECT link FROM pictures WHERE id = ?", "i", picture);
}

json_t *us_store_other_level(us_store *store, const json_t *scene) {
    return us_store_row(store,
                        "SELECT json_extract(c.body, '$.level') AS level FROM scenes c JOIN steps "
                        "s ON scene = c.id JOIN tasks ON step = s.id "
                        "WHERE level_name = ? AND clip IS NULL AND level != ? LIMIT 1",
                        "ss", us_json_get_text(scene, "level_name"),
                        us_json_get_text(scene, "level"));
}

json_t *us_store_latest_study(us_store *store) {
    return us_store_row(
        store,
        "SELECT coalesce(json_extract(body, '$.title'), '') AS title FROM participants p LEFT JOIN "
        "steps s ON s.id = consent ORDER BY p.id DESC LIMIT 1",
        "");
}

/* Someone who has not been seen for half an hour has most likely left. */
json_t *us_store_assignments(us_store *store) {
    return us_store_rows(store,
                         "SELECT group_name, ordering, count(*) AS given, sum(completed OR seen > "
                         "strftime('%s') - 1800) AS playing FROM participants GROUP BY 1, 2",
                         "");
}

int64_t us_store_enrol(us_store *store, const us_newcomer *n) {
    return us_whole(us_store_row(store,
                                 "INSERT INTO participants (name, secret_hash, recruit, "
                                 "group_name, code, ordering, consent, "
                                 "joined, seen) "
                                 "VALUES (?, sha256(?), ?, ?, ?, ?, nullif(?, 0), strftime('%s'), "
                                 "strftime('%s')) RETURNING id",
                                 "sssssii", n->name, n->secret, n->recruit, n->group, n->code,
                                 n->ordering, n->consent),
                    "id");
}

json_t *us_store_participant(us_store *store, const char *secret) {
    return us_store_row(store,
                        "SELECT id, name, recruit, code, position, joined, completed FROM "
                        "participants WHERE secret_hash = sha256(?)",
                        "s", secret);
}

int64_t us_store_add_task(us_store *store, int64_t participant, int64_t step, int64_t clip,
                          int64_t seed) {
    return us_whole(us_store_row(store,
                                 "INSERT INTO tasks (participant, position, step, clip, seed) "
                                 "VALUES (?1, (SELECT count(*) FROM tasks WHERE participant = ?1), "
                                 "?2, nullif(?3, 0), ?4) RETURNING position",
                                 "iiii", participant, step, clip, seed),
                    "position");
}

json_t *us_store_task(us_store *store, int64_t participant, int64_t position) {
    return us_store_row(
        store,
        "SELECT t.id, seed, scene, learnt IS NOT NULL AS taught, body AS '[body]', states AS "
        "'[states]', (SELECT count(*) FROM "
        "tasks WHERE participant = ?1) AS tasks, "
        "(SELECT count(*) FROM tasks WHERE participant = ?1 AND step = t.step) AS replays, "
        "(SELECT count(*) FROM tasks WHERE participant = ?1 AND step = t.step AND position <= ?2) "
        "AS place "
        "FROM tasks t JOIN steps s ON s.id = step LEFT JOIN clips c ON c.id = clip WHERE "
        "participant = ?1 AND position = ?2",
        "ii", participant, position);
}

/* One may be megabytes long, and every run needs it, so it is read once. */
const json_t *us_store_scene(us_store *store, int64_t scene) {
    char key[24];
    snprintf(key, sizeof key, "%lld", (long long)scene);
    json_t *body = json_object_get(store->scenes, key);
    if (body)
        return body;
    body = us_scene_as_played(json_object_get(
        us_store_row(store, "SELECT body AS '[body]' FROM scenes WHERE id = ?", "i", scene),
        "body"));
    store->scenes = store->scenes ? store->scenes : json_object();
    json_object_set(store->scenes, key, body);
    return body;
}

void us_store_move(us_store *store, int64_t participant, int64_t position, bool completed) {
    us_store_rows(
        store,
        "UPDATE participants SET position = ?, completed = ?, seen = strftime('%s') WHERE id = ?",
        "iii", position, (int64_t)completed, participant);
}

void us_store_answer(us_store *store, int64_t task, const char *question, const char *kind,
                     const char *answer) {
    us_store_rows(store, "INSERT INTO answers VALUES (?, ?, ?, ?)", "isss", task, question, kind,
                  answer);
}

void us_store_judgement(us_store *store, int64_t task, int64_t realism, bool person) {
    us_store_rows(store, "INSERT INTO judgements VALUES (?, ?, ?)", "iii", task, realism,
                  (int64_t)person);
}

json_t *us_store_given(us_store *store, int64_t task) {
    json_t *judgement =
        us_store_row(store, "SELECT realism, person FROM judgements WHERE task = ?", "i", task);
    return judgement ? judgement
                     : json_object_get(us_store_row(store,
                                                    "SELECT json_group_object(question, answer) AS "
                                                    "'[all]' FROM answers WHERE task = ?",
                                                    "i", task),
                                       "all");
}

void us_store_erase(us_store *store, int64_t participant) {
    us_store_rows(store, "DELETE FROM participants WHERE id = ?", "i", participant);
}

int us_store_forget(us_store *store, const char *id) {
    const json_t *rows =
        us_store_rows(store, "SELECT id FROM participants WHERE name = ?", "s", id);
    if (json_array_size(rows) == 0 && *id)
        rows = us_store_rows(store, "SELECT id FROM participants WHERE recruit = ?", "s", id);
    for (size_t i = 0; i < json_array_size(rows); i++)
        us_store_erase(store, us_whole(json_array_get(rows, i), "id"));
    return (int)json_array_size(rows);
}
