#include "lab/replay/source.h"

#include "lab/dataset/labels.h"
#include "lab/dataset/load.h"
#include "lab/league/store/store.h"
#include "lab/logs/recorded.h"
#include "lab/page/words.h"
#include "lab/recordings/recording.h"
#include "lab/study/store/runs.h"
#include "runtime/base/maths.h"
#include "runtime/world/saved_level.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED = 3 };

/* Each kind of file adds its runs to `listed`, and sets `found` if the one that is wanted is there.
 */
typedef struct search {
    const us_replay_source *source;
    bool only_lists;
    json_t *listed, *found;
    bool is_partial; /* Only the first runs are listed. */
} search;

static void list(search *s, const char *run, const json_t *facts, const char *level) {
    s->listed = us_json_push(s->listed, json_pack("{ss ss ss ss ss}", "run", run, "player",
                                                  us_json_get_text(facts, "player"), "game",
                                                  us_json_get_text(facts, "game"), "level", level,
                                                  "status", us_json_get_text(facts, "status")));
}

/* Of one of so many runs. */
static bool is_wanted(const search *s, const char *run, size_t count) {
    return !s->only_lists && !s->found &&
           (s->source->run ? strcmp(run, s->source->run) == 0 : count == 1);
}

static bool search_study(search *s, us_error *error) {
    us_store store;
    bool ok = us_store_open_to_read(&store, s->source->path, s->source->work, error);
    if (ok) {
        us_store_begin(&store, false);
        const json_t *all = us_store_attempts(&store);
        for (size_t i = 0; i < json_array_size(all); i++) {
            const json_t *attempt = json_array_get(all, i);
            const char *run = us_json_get_text(attempt, "run");
            list(s, run, attempt, us_json_get_text(attempt, "level"));
            if (is_wanted(s, run, json_array_size(all)))
                s->found = json_incref(us_store_recording(&store, attempt, true));
        }
        ok = us_store_end(&store, error);
    }
    us_store_close(&store);
    return ok;
}

/* It may hold a million matches, so no more are listed than are needed. */
static bool search_league(search *s, us_error *error) {
    const char *run = s->only_lists || !s->source->run ? "" : s->source->run;
    us_store store;
    bool ok = us_league_store_open_to_read(&store, s->source->path, s->source->work, error);
    if (ok) {
        us_store_begin(&store, false);
        if (*run && !run[strspn(run, "0123456789")])
            s->found = json_incref(us_store_match_recording(&store, strtoll(run, NULL, 10)));
        s->is_partial = !s->only_lists;
        if (!s->found)
            json_array_extend(s->listed,
                              us_store_match_list(&store, s->only_lists ? -1 : MOST_NAMED));
        ok = us_store_end(&store, error);
    }
    us_store_close(&store);
    return ok;
}

static const char *status_of(const us_run *run) {
    return us_status_names[run->ending == US_ENDING_FINISHED ? US_FINISHED : US_PLAYING];
}

static json_t *from_run(us_inputs *inputs, const us_run *run, us_error *error) {
    const us_level_entry *entry = &inputs->dataset.levels[us_inputs_level_of(inputs, run->level)];
    const char *level = us_level_save(entry->level, &inputs->pool, error);
    if (!level)
        return NULL;
    json_t *scene = us_json_with(us_scene_json(us_explore(), entry->name, level, &entry->rules),
                                 "state_fields", us_path_state_fields(entry->level));
    json_t *recording = us_recording_of(scene, us_path_states(run, entry->level, &entry->rules));
    json_object_update_new(recording,
                           json_pack("{ss ss ss ss}", "run", run->name, "player", run->player,
                                     "view", "above", "status", status_of(run)));
    us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
    return recording;
}

static bool search_log(search *s, us_inputs *inputs, us_error *error) {
    const us_replay_source *source = s->source;
    if (!us_inputs_load(inputs, source->input, (us_paths){0},
                        (us_paths){(const char **)&source->path, 1}, false, source->work, error))
        return false;
    if (!source->input->levels && !s->only_lists)
        return US_FAIL(error,
                       "%s: is a log, which does not hold its level; give " US_PARAM "levels DIR",
                       source->path);
    const us_run *runs = inputs->recordings.runs;
    size_t count = inputs->recordings.count;
    const char **labels = us_run_labels(runs, (int)count, &inputs->pool, error);
    for (size_t i = 0; labels && i < count; i++) {
        json_t *facts = json_pack("{ss ss ss}", "player", runs[i].player, "game",
                                  us_explore()->name, "status", status_of(&runs[i]));
        list(s, labels[i], facts, runs[i].level);
        json_decref(facts);
        if (is_wanted(s, labels[i], count) && !(s->found = from_run(inputs, &runs[i], error)))
            return false;
    }
    return labels != NULL;
}

/* Their number is not known yet, so the first is taken for the only one until a second comes. */
static bool consider(void *context, json_t *recording, us_error *error) {
    (void)error;
    search *s = context;
    const char *run = us_json_get_text(recording, "run");
    list(s, run, recording, us_json_get_text(recording, "level_name"));
    if (!s->source->run) {
        json_decref(s->found);
        s->found = NULL;
    }
    if (is_wanted(s, run, json_array_size(s->listed)))
        s->found = json_incref(recording);
    return true;
}

static bool search_file(search *s, us_inputs *inputs, us_error *error) {
    const char *path = s->source->path;
    us_stream stream = {0};
    bool stored = us_is_store(path), recorded = !stored && us_is_file(path) &&
                                                us_stream_open(&stream, path, error) &&
                                                us_is_recording(stream.ahead);
    us_stream_close(&stream);
    bool ok = stored     ? (us_is_league_store(path) ? search_league : search_study)(s, error)
              : recorded ? us_recordings_read(path, consider, s, error)
                         : search_log(s, inputs, error);
    return ok && (s->listed || US_NO_MEMORY(error)) &&
           (s->found || json_array_size(s->listed) > 0 ||
            US_FAIL(error, "%s: holds no run yet", path));
}

json_t *us_replay_list(const us_replay_source *source, us_inputs *inputs, us_error *error) {
    search s = {source, true, json_array(), NULL, false};
    if (search_file(&s, inputs, error))
        return s.listed;
    json_decref(s.listed);
    return NULL;
}

static bool ask_which(const search *s, us_error *error) {
    size_t count = json_array_size(s->listed);
    us_text names = {0};
    for (size_t i = 0; i < US_MIN(count, (size_t)MOST_NAMED); i++)
        us_text_print(&names, "%s\"%.100s\"", i ? ", " : "",
                      us_json_get_text(json_array_get(s->listed, i), "run"));
    const char *rest = "Without " US_PARAM "output, all are listed";
    if (s->source->run)
        us_error_set(error, "%s: no run is called \"%s\"; the first are %s. %s", s->source->path,
                     s->source->run, us_text_string(&names), rest);
    else if (s->is_partial)
        us_error_set(error, "%s: choose a match with " US_PARAM "run, by its number. %s",
                     s->source->path, rest);
    else
        us_error_set(error, "%s: holds %s; choose one with " US_PARAM "run, such as %s. %s",
                     s->source->path, us_counted((int)count, "run").text, us_text_string(&names),
                     rest);
    us_text_free(&names);
    return false;
}

json_t *us_replay_find(const us_replay_source *source, us_inputs *inputs, us_error *error) {
    search s = {source, false, json_array(), NULL, false};
    bool ok = search_file(&s, inputs, error) && (s.found || ask_which(&s, error));
    json_decref(s.listed);
    if (!ok)
        json_decref(s.found);
    return ok ? s.found : NULL;
}
