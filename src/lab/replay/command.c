/* understudy replay: one run as a page that plays it, or as a recording. */
#include "lab/command/command.h"
#include "lab/dataset/options.h"
#include "lab/output/output.h"
#include "lab/recordings/state_table.h"
#include "lab/replay/page.h"
#include "lab/replay/source.h"

typedef struct replay_options {
    us_call call;
    us_input_settings input;
    const char *run;
} replay_options;

static bool run_replay(const void *given, us_error *error) {
    const replay_options *options = given;
    const us_call *call = &options->call;
    us_inputs inputs = {0};
    us_output output = {.work = &call->work};
    us_text text = {0};
    us_replay_source source = {call->arguments.items[0], options->run, &options->input,
                               &call->work};
    json_t *recording = us_replay_find(&source, &inputs, error);
    if (recording && us_has_extension(call->output, ".json"))
        us_json_write(&text, json_incref(recording), false);
    else if (recording && us_has_extension(call->output, ".csv"))
        us_put_state_table(&text, us_recorded_state, recording,
                           json_array_size(json_object_get(recording, "states")));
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
