#include "lab/study/store/export.h"

#include "lab/logs/table.h"
#include "lab/recordings/state_table.h"
#include "lab/study/store/runs.h"
#include "lab/study/store/tables.h"
#include "runtime/world/saved_level.h"
#include "runtime/world/saved_scene.h"

#include <stdlib.h>
#include <string.h>

const char *const us_export_names[] = {"runs.csv",         "rules.json",   "endings.csv",
                                       "participants.csv", "attempts.csv", "surveys.csv",
                                       "judgements.csv",   "judging.csv"};

/* Of rows that have a "player", those that are asked for. */
static json_t *own_rows(const us_export *e, const json_t *rows) {
    json_t *own = us_store_hold(e->store, json_array());
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (!e->participant || us_json_says(json_array_get(rows, i), "player", e->participant))
            json_array_append(own, json_array_get(rows, i));
    return own;
}

static json_t *explored_attempts(const us_export *e) {
    const json_t *all = own_rows(e, us_store_attempts(e->store));
    json_t *explored = us_store_hold(e->store, json_array());
    for (size_t i = 0; i < json_array_size(all); i++) {
        json_t *attempt = json_array_get(all, i);
        if (us_is_explored(attempt) && (!e->group || us_json_says(attempt, "group", e->group)))
            json_array_append(explored, attempt);
    }
    return explored;
}

static bool note_levels(us_store *store, const json_t *attempts, us_run_list *noted,
                        const us_work *work, us_error *error) {
    us_text name = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(attempts); i++)
        ok = us_store_note_level(store, json_array_get(attempts, i), noted, &name, work, error);
    us_text_free(&name);
    return ok;
}

/* The baked levels that were played, which give their runs the scenes' coordinates. */
typedef struct scenes {
    us_run_list noted;
    struct scene {
        const char *name;
        us_level *level;
    } * of;
    size_t count, capacity;
} scenes;

static const us_level *scene_called(const scenes *s, const char *name) {
    for (size_t i = 0; i < s->count; i++)
        if (strcmp(s->of[i].name, name) == 0)
            return s->of[i].level;
    return NULL;
}

static bool bake_scenes(const us_export *e, const json_t *attempts, scenes *s, us_error *error) {
    bool ok = note_levels(e->store, attempts, &s->noted, e->work, error);
    const char *key;
    json_t *saved;
    json_object_foreach(s->noted.levels, key, saved) {
        if (!ok || !json_is_string(saved) || !us_is_saved_scene(json_string_value(saved)))
            continue;
        us_level *level = us_grow(&s->of, &s->capacity, s->count + 1, sizeof *s->of, error)
                              ? us_level_load(json_string_value(saved), error)
                              : NULL;
        if (level)
            s->of[s->count++] = (struct scene){key, level};
        ok = level || US_FAIL_AT(error, "%s", e->store->path);
    }
    return ok;
}

static void free_scenes(scenes *s) {
    for (size_t i = 0; i < s->count; i++)
        us_level_free(s->of[i].level);
    free(s->of);
    us_run_list_free(&s->noted);
}

/* A run at a time, as together they may be large. */
static bool write_runs(us_export *e, us_error *error) {
    const json_t *attempts = explored_attempts(e);
    e->counts[US_EXPORT_RUNS] = (int)json_array_size(attempts);
    if (e->group && json_array_size(attempts) == 0)
        return US_FAIL(error, "%s: no run is in the group \"%s\"", e->store->path, e->group);
    us_text text = {0}, level = {0};
    scenes played = {0};
    bool ok = bake_scenes(e, attempts, &played, error);
    const us_runs_columns columns = {.finished = true, .heading = true, .z = played.count > 0};
    us_runs_table_put_header(&text, columns);
    ok = ok && e->write(e->context, US_EXPORT_RUNS, &text, error);
    for (size_t i = 0; ok && i < json_array_size(attempts); i++) {
        const json_t *attempt = json_array_get(attempts, i);
        us_run run;
        us_text_clear(&text);
        ok = us_store_run(e->store, attempt, &run, error) &&
             us_store_note_level(e->store, attempt, &played.noted, &level, e->work, error);
        run.level = us_text_string(&level);
        if (ok)
            us_runs_table_put_run(&text, columns, &run, scene_called(&played, run.level));
        us_path_free(&run.path);
        ok = ok && e->write(e->context, US_EXPORT_RUNS, &text, error) &&
             us_work_may_go_on(e->work, error);
    }
    free_scenes(&played);
    us_text_free(&level);
    us_text_free(&text);
    return ok;
}

static void warn_of_mixed_rules(json_t *rules, const us_work *work) {
    const char *key;
    json_t *values;
    json_object_foreach(rules, key, values) {
        if (json_is_array(values))
            us_warn(work,
                    "the runs were played under different rules, so rules.json lists each value of "
                    "\"%s\"; to analyse them give the database itself in place of runs.csv",
                    key);
    }
}

/* What there is to say of the levels' names is said with the runs. */
static bool put_rules(us_text *out, const us_export *e, us_error *error) {
    us_run_list noted = {0};
    bool ok = note_levels(e->store, explored_attempts(e), &noted, &(us_work){0}, error);
    json_t *pooled = json_object(), *rules;
    const char *level;
    json_object_foreach(noted.rules, level, rules) {
        pooled = us_rules_pool(pooled, rules);
    }
    warn_of_mixed_rules(pooled, e->work);
    us_json_write(out, pooled, true);
    us_run_list_free(&noted);
    return ok;
}

static json_t *ending_at(const void *endings, size_t index) {
    const json_t *row = json_array_get(endings, index);
    return us_state_by_name(json_pack("{ss}", "run", us_json_get_text(row, "run")),
                            json_object_get(row, "fields"), json_object_get(row, "last"));
}

static int put_endings(us_text *out, const us_export *e) {
    const json_t *endings = own_rows(e, us_store_endings(e->store));
    us_put_state_table(out, ending_at, endings, json_array_size(endings));
    us_text_put(out, out->length ? "" : "run,t\n");
    return (int)json_array_size(endings);
}

static int put_table(us_text *out, const us_export *e, us_export_file file) {
    static json_t *(*const tables[])(us_store *) = {[US_EXPORT_PARTICIPANTS] =
                                                        us_participants_table,
                                                    [US_EXPORT_ATTEMPTS] = us_attempts_table,
                                                    [US_EXPORT_SURVEYS] = us_answers_table,
                                                    [US_EXPORT_JUDGEMENTS] = us_judgements_table,
                                                    [US_EXPORT_JUDGING] = us_judging_table};
    json_t *table = tables[file](e->store);
    if (e->participant)
        table = us_table_of_player(e->store, table, e->participant);
    us_put_table_csv(out, table);
    return (int)json_array_size(table) - 1;
}

bool us_export_write(us_export *e, us_export_file file, us_error *error) {
    if (file == US_EXPORT_RUNS)
        return write_runs(e, error);
    us_text text = {0};
    bool ok = file != US_EXPORT_RULES || put_rules(&text, e, error);
    if (file != US_EXPORT_RULES)
        e->counts[file] =
            file == US_EXPORT_ENDINGS ? put_endings(&text, e) : put_table(&text, e, file);
    ok = ok && e->write(e->context, file, &text, error);
    us_text_free(&text);
    return ok;
}
