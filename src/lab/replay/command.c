/* understudy replay: one run as a page that plays it, or as a recording. */
#include "lab/command/command.h"
#include "lab/dataset/inputs.h"
#include "lab/dataset/labels.h"
#include "lab/dataset/options.h"
#include "lab/league/store/store.h"
#include "lab/logs/recorded.h"
#include "lab/logs/table.h"
#include "lab/output/output.h"
#include "lab/page/words.h"
#include "lab/recordings/page.h"
#include "lab/recordings/state_table.h"
#include "lab/study/store/runs.h"
#include "runtime/world/saved_level.h"

#include <stdlib.h>
#include <string.h>

typedef struct replay_options {
    us_call call;
    us_input_settings input;
    const char *run;
} replay_options;

static bool ask_which(const replay_options *options, size_t count, const char *first,
                      us_error *error) {
    const char *path = options->call.arguments.items[0];
    if (count == 0)
        return US_FAIL(error, "%s: holds no run yet", path);
    return options->run
               ? US_FAIL(error, "%s: no run is called \"%s\"; the first is \"%s\"", path,
                         options->run, first)
               : US_FAIL(error, "%s: holds %zu runs; choose one with --run, such as \"%s\"", path,
                         count, first);
}

static json_t *from_store(const replay_options *options, us_error *error) {
    us_store store;
    json_t *recording = NULL;
    if (us_store_open_to_read(&store, options->call.arguments.items[0], &options->call.work,
                              error)) {
        us_store_begin(&store, false);
        const json_t *all = us_store_attempts(&store), *first = json_array_get(all, 0);
        const json_t *attempt = options->run ? us_store_attempt_called(&store, options->run)
                                : json_array_size(all) == 1 ? first
                                                            : NULL;
        if (attempt ||
            ask_which(options, json_array_size(all), us_json_get_text(first, "run"), error))
            recording = json_incref(us_store_recording(&store, attempt, true));
        us_store_end(&store, error);
    }
    us_store_close(&store);
    return recording;
}

static json_t *from_league(const replay_options *options, us_error *error) {
    const char *path = options->call.arguments.items[0], *run = options->run ? options->run : "";
    us_store store;
    json_t *recording = NULL;
    if (us_league_store_open_to_read(&store, path, &options->call.work, error)) {
        us_error_set(error, "%s: choose a match with --run, by the number on its bots' pages",
                     path);
        us_store_begin(&store, false);
        if (!run[strspn(run, "0123456789")])
            recording = json_incref(us_store_match_recording(&store, strtoll(run, NULL, 10)));
        us_store_end(&store, error);
    }
    us_store_close(&store);
    return recording;
}

static json_t *from_run(us_inputs *inputs, const us_run *run, us_error *error) {
    const us_level_entry *entry = &inputs->dataset.levels[us_inputs_level_of(inputs, run->level)];
    const char *level = us_level_save(entry->level, &inputs->pool, error);
    if (!level)
        return NULL;
    json_t *scene = us_json_with(us_scene_json(us_explore(), entry->name, level, &entry->rules),
                                 "state_fields", us_path_state_fields());
    json_t *recording = us_recording_of(scene, us_path_states(run, entry->level, &entry->rules));
    json_object_update_new(
        recording,
        json_pack("{ss ss ss ss}", "run", run->name, "player", run->player, "view", "above",
                  "status",
                  us_status_names[run->ending == US_ENDING_FINISHED ? US_FINISHED : US_PLAYING]));
    us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
    return recording;
}

static json_t *from_log(const replay_options *options, us_inputs *inputs, us_error *error) {
    if (!us_inputs_load(inputs, &options->input, (us_paths){0}, options->call.arguments, false,
                        &options->call.work, error))
        return NULL;
    if (!options->input.levels) {
        us_error_set(error, "%s: is a log, which does not hold its level; give --levels DIR",
                     options->call.arguments.items[0]);
        return NULL;
    }
    const us_run *runs = inputs->recordings.runs;
    size_t count = inputs->recordings.count;
    const char **labels = us_run_labels(runs, (int)count, &inputs->pool, error);
    for (size_t i = 0; labels && i < count; i++)
        if (options->run ? strcmp(labels[i], options->run) == 0 : count == 1)
            return from_run(inputs, &runs[i], error);
    if (labels)
        ask_which(options, count, count ? labels[0] : "", error);
    return NULL;
}

typedef struct search {
    const char *run;
    json_t *first, *found;
    size_t count;
} search;

static bool consider(void *context, json_t *recording, us_error *error) {
    (void)error;
    search *s = context;
    s->first = s->count++ == 0 ? json_incref(recording) : s->first;
    if (!s->found && s->run && us_json_says(recording, "run", s->run))
        s->found = json_incref(recording);
    return true;
}

static json_t *from_recordings(const replay_options *options, us_error *error) {
    search s = {.run = options->run};
    bool ok = us_recordings_read(options->call.arguments.items[0], consider, &s, error);
    json_t *recording = json_incref(!ok ? NULL : !s.run && s.count == 1 ? s.first : s.found);
    if (ok && !recording)
        ask_which(options, s.count, us_json_get_text(s.first, "run"), error);
    json_decref(s.first);
    json_decref(s.found);
    return recording;
}

static json_t *find_recording(const replay_options *options, us_inputs *inputs, us_error *error) {
    const char *path = options->call.arguments.items[0];
    if (us_is_store(path))
        return us_is_league_store(path) ? from_league(options, error) : from_store(options, error);
    us_stream stream = {0};
    bool recorded =
        us_is_file(path) && us_stream_open(&stream, path, error) && us_is_recording(stream.ahead);
    us_stream_close(&stream);
    return recorded ? from_recordings(options, error) : from_log(options, inputs, error);
}

static void put_page(us_text *out, json_t *recording, const us_work *work) {
    static const char *const endings[] = {"not finished", "finished", "out of time", "given up",
                                          "lost"};
    if (!us_recording_develop(recording))
        us_warn(work, "its inputs give another run under this release's rules, so the sampled "
                      "states that were recorded are shown");
    const json_t *states = json_object_get(recording, "states");
    const char *player = us_json_get_text(recording, "player");
    int status = US_LOST;
    while (status > 0 &&
           strcmp(us_status_names[status], us_json_get_text(recording, "status")) != 0)
        status--;
    us_text facts = {0};
    const char *opponent = us_scene_bot(recording, 1);
    const char *seated = us_scene_bot(recording, 0);
    bool bot = *seated || us_is_bot_run(&(us_run){.player = player});
    if (*opponent)
        us_text_print(&facts, "%s%s (blue) against the bot %s", bot ? "The bot " : "",
                      *seated ? seated : player, opponent);
    else
        us_text_print(&facts, "%s%s on %s", player, bot ? " (a bot)" : "",
                      us_json_get_text(recording, "level_name"));
    us_text_print(&facts, ": %s, %s",
                  us_duration(json_number_value(json_array_get(
                                  json_array_get(states, json_array_size(states) - 1), 0)))
                      .text,
                  endings[status]);
    const char *run = us_json_get_text(recording, "run");
    us_text title = {0};
    us_text_print(&title, "%s%s", run[strspn(run, "0123456789")] ? "" : "Run ", run);
    us_recording_page(out, recording, us_text_string(&title), us_text_string(&facts));
    us_text_free(&title);
    us_text_free(&facts);
}

static bool run_replay(const void *given, us_error *error) {
    const replay_options *options = given;
    us_inputs inputs = {0};
    us_output output = {.work = &options->call.work};
    us_text text = {0};
    json_t *recording = find_recording(options, &inputs, error);
    if (recording && us_has_extension(options->call.output, ".json"))
        us_json_write(&text, json_incref(recording), false);
    else if (recording && us_has_extension(options->call.output, ".csv"))
        us_put_state_table(&text, us_recorded_state, recording,
                           json_array_size(json_object_get(recording, "states")));
    else if (recording)
        put_page(&text, recording, &options->call.work);
    bool ok =
        recording &&
        us_output_open_file(&output, options->call.command, options->call.output,
                            inputs.files.count ? inputs.files : options->call.arguments, error) &&
        us_output_write(&output, 0, &text, error) && us_output_commit(&output, error);
    us_output_close(&output);
    us_text_free(&text);
    json_decref(recording);
    us_inputs_free(&inputs);
    return ok;
}

#define US_OPTIONS replay_options

static const us_option option_table[] = {
    {"output", "FILE", "Write the page here, or with .json the recording, or with .csv its states",
     US_TAKE(us_take_text, call.output), .letter = 'o', .kinds = US_REQUIRED},
    {"run", "NAME", "Which, if there are several", US_TAKE(us_take_text, run)},
    {US_SHARED(us_levels_option, input)},
    {US_SHARED(us_rules_option, input.rules)},
    {US_SHARED(us_reading_options, input)},
    {0},
};

const us_command us_replay_command = {
    .name = "replay",
    .argument = "RECORDING",
    .summary = "Write one run as a page that plays it",
    .details =
        "RECORDING is a study's or a league's database, a recording, or with --levels any log.",
    .options = option_table,
    .size = sizeof(replay_options),
    .run = run_replay,
};
