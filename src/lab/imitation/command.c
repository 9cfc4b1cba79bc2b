/* understudy imitate: from recordings to a model that plays as they do, and a report beside it. */
#include "lab/command/command.h"
#include "lab/command/model_files.h"
#include "lab/imitation/report.h"
#include "lab/imitation/trials.h"
#include "lab/imitation/watch.h"

typedef struct imitate_options {
    us_call call;
    us_imitation_settings settings;
} imitate_options;

static bool run_imitate(const void *given, us_error *error) {
    const imitate_options *options = given;
    const us_call *call = &options->call;
    us_paths recordings = {call->arguments.items + 1, call->arguments.count - 1};
    us_imitation im;
    us_results results = {.call = call};
    us_model_files files = {0};
    bool ok =
        us_imitation_start(&im, call->arguments.items[0], &options->settings, &call->work, error) &&
        us_imitation_watch(&im, recordings, error) &&
        us_model_files_open(&files, call, call->arguments, error) && us_imitation_try(&im, error);
    if (ok)
        us_imitation_report(&results, &im);
    us_text model = {.bytes = (char *)im.model.at, .length = im.model.size};
    ok = ok && us_model_files_deliver(&files, &model, &results, error);
    us_model_files_close(&files);
    us_results_close(&results);
    us_imitation_free(&im);
    return ok;
}

#define US_OPTIONS imitate_options

static const us_option option_table[] = {
    {US_SHARED(us_model_option, call), .kinds = US_REQUIRED},
    {"player", "NAME", "Watch only this participant or bot (whoever has the first seat)",
     US_TAKE(us_take_text, settings.player)},
    {"practice", NULL, "Then improve its choices by playing",
     US_TAKE(us_take_switch, settings.practice)},
    {"games", "N", "Of practice (1000)", US_TAKE_WHOLE(settings.games, 1, 10000000),
     .needs = "practice"},
    {"opponent", "BOT", "In hockey, to practise and be tried against (regular)",
     US_TAKE(us_take_text, settings.opponent)},
    {"level", "FILE", "In marble, also try it on this maze; may be repeated",
     US_TAKE(us_take_another, settings.mazes), .kinds = US_INPUT | US_REPEATED},
    {US_SHARED(us_seed_option, settings.seed)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_format_options, call)},
    {0},
};

const us_command us_imitate_command = {
    .name = "imitate",
    .argument = "GAME RECORDINGS...",
    .summary = "Make a bot that plays hockey or marble as someone does",
    .details = "RECORDINGS are studies' databases, recordings, or folders of them. \"match\" and "
               "\"serve\" "
               "take the\n"
               "model wherever they take a bot's name. --csv prints the primitives that it found.",
    .options = option_table,
    .size = sizeof(imitate_options),
    .suggestions = "hockey marble",
    .run = run_imitate,
};
