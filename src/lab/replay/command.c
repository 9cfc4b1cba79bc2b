/* understudy replay: one run as a page that plays it, or as a recording. */
#include "lab/command/command.h"
#include "lab/dataset/options.h"
#include "lab/logs/table.h"
#include "lab/output/output.h"
#include "lab/recordings/state_table.h"
#include "lab/replay/page.h"
#include "lab/replay/source.h"
#include "lab/text/tables/csv.h"
#include "runtime/world/saved_scene.h"

typedef struct replay_options {
    us_call call;
    us_input_settings input;
    const char *run;
} replay_options;

typedef struct placed {
    const json_t *recording;
    const us_level *level;
} placed;

/* In a scene's own coordinates, as the runs table has them. */
static json_t *placed_state(const void *context, size_t index) {
    static const char *const axes[] = {"position.x", "position.y", "z"};
    const placed *p = context;
    json_t *state = us_recorded_state(p->recording, index);
    double at[3], heading = us_json_get_number(state, "heading", 0);
    for (int i = 0; i < 3; i++)
        at[i] = us_json_get_number(state, axes[i], 0);
    if (us_table_place(p->level, (us_vec3){(float)at[0], (float)at[1], (float)at[2]}, at) < 0 &&
        heading > 0)
        state = us_json_with(state, "heading", us_json_number(360 - heading));
    for (int i = 0; i < 3; i++)
        state = us_json_with(state, axes[i], us_json_number(at[i]));
    return state;
}

static void put_states(us_text *out, const json_t *recording) {
    const char *saved = us_json_get_text(recording, "level");
    size_t count = json_array_size(json_object_get(recording, "states"));
    if (!us_is_saved_scene(saved)) {
        us_put_state_table(out, us_recorded_state, recording, count);
        return;
    }
    us_level *level = us_baked_level_load(saved, NULL);
    out->failed |= !level;
    if (level)
        us_put_state_table(out, placed_state, &(placed){recording, level}, count);
    us_level_free(level);
}

static bool list_runs(const us_call *call, const us_replay_source *source, us_error *error) {
    static const char *const keys[] = {"run", "player", "game", "level", "status"};
    us_inputs inputs = {0};
    us_text text = {0};
    json_t *runs = us_replay_list(source, &inputs, error);
    us_text_put(&text, "run,player,game,level,status\n");
    for (size_t i = 0; i < json_array_size(runs); i++)
        for (int k = 0; k < US_COUNT(keys); k++) {
            us_csv_put_name(&text, us_json_get_text(json_array_get(runs, i), keys[k]));
            us_text_put(&text, k + 1 < US_COUNT(keys) ? "," : "\n");
        }
    bool ok = runs && us_print(call->results, &text, error);
    json_decref(runs);
    us_text_free(&text);
    us_inputs_free(&inputs);
    return ok;
}

static bool write_run(const us_call *call, const us_replay_source *source, us_error *error) {
    us_inputs inputs = {0};
    us_output output = {.work = &call->work};
    us_text text = {0};
    json_t *recording = us_replay_find(source, &inputs, error);
    if (recording && us_has_extension(call->output, ".json"))
        us_json_write(&text, json_incref(recording), false);
    else if (recording && us_has_extension(call->output, ".csv"))
        put_states(&text, recording);
    else if (recording)
        us_replay_page(&text, recording, &call->work);
    bool ok = recording &&
              us_output_open_file(&output, call->command, call->output,
                                  inputs.files.count ? inputs.files : call->arguments, error) &&
              us_output_write(&output, 0, &text, error) && us_output_commit(&output, error);
    us_output_close(&output);
    us_text_free(&text);
    json_decref(recording);
    us_inputs_free(&inputs);
    return ok;
}

static bool run_replay(const void *given, us_error *error) {
    const replay_options *options = given;
    const us_call *call = &options->call;
    us_replay_source source = {call->arguments.items[0], options->run, &options->input,
                               &call->work};
    return (call->output ? write_run : list_runs)(call, &source, error);
}

static bool check_options(const void *given, us_error *error) {
    const us_call *call = given;
    return us_option_needs(call, "run", call->output != NULL, US_PARAM "output FILE", error);
}

#define US_OPTIONS replay_options

static const us_option option_table[] = {
    {"output", "FILE", "Write the page here, or with .json the recording, or with .csv its states",
     US_TAKE(us_take_text, call.output), .letter = 'o'},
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
        "RECORDING is a study's or a league's database, a recording, or with --levels any log.\n"
        "Without --output, it lists the runs.",
    .options = option_table,
    .size = sizeof(replay_options),
    .check = check_options,
    .run = run_replay,
};
