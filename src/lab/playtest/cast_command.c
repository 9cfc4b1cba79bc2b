/* understudy cast: a cast as JSON to edit, or packed for a game. */
#include "lab/command/command.h"
#include "lab/dataset/cast_file.h"
#include "lab/dataset/inputs.h"
#include "lab/dataset/load.h"
#include "lab/output/output.h"

typedef struct cast_options {
    us_call call;
    const char *rules;
    bool pack;
} cast_options;

static void put_cast(us_text *out, const us_cast *cast, bool packed) {
    if (!packed) {
        us_json_write(out, us_cast_json(cast), true);
        return;
    }
    size_t size = us_cast_save(cast, NULL, 0);
    char *room = us_text_room(out, size);
    if (room)
        us_text_extend(out, us_cast_save(cast, room, size));
}

static bool run_cast(const void *given, us_error *error) {
    const cast_options *options = given;
    us_input_settings reading = {.rules = options->rules};
    us_inputs inputs;
    us_text text = {0};
    us_cast cast;
    reading.cast = options->call.arguments.count > 0 ? options->call.arguments.items[0] : NULL;
    bool ok = us_inputs_load(&inputs, &reading, (us_paths){0}, (us_paths){0}, false,
                             &options->call.work, error);
    if (ok) {
        if (inputs.cast)
            cast = *inputs.cast;
        else
            us_builtin_cast(inputs.dataset.rules, &cast);
        cast.rules = inputs.dataset.rules;
        put_cast(&text, &cast, options->pack);
        ok = options->call.output ? us_write_file(options->call.command, options->call.output,
                                                  &text, inputs.files, &options->call.work, error)
                                  : us_print(options->call.results, &text, error);
    }
    us_text_free(&text);
    us_inputs_free(&inputs);
    return ok;
}

static bool check_options(const void *given, us_error *error) {
    const us_call *call = given;
    return us_option_needs(call, "pack", call->output != NULL, "-o FILE", error);
}

#define US_OPTIONS cast_options

static const us_option option_table[] = {
    {"output", "FILE", "Write the cast here", US_TAKE(us_take_text, call.output), .letter = 'o'},
    {"pack", NULL, "Write it as the bytes that us_cast_load() takes",
     US_TAKE(us_take_switch, pack)},
    {US_SHARED(us_rules_option, rules)},
    {0},
};

const us_command us_cast_command = {
    .name = "cast",
    .argument = "[FILE]",
    .summary = "Print a cast to edit, or pack it for a game",
    .details =
        "Prints FILE with every trait filled in or, without one, the built-in cast for the rules.",
    .options = option_table,
    .size = sizeof(cast_options),
    .check = check_options,
    .run = run_cast,
};
