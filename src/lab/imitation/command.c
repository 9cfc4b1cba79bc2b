/* understudy imitate: from recordings to a model that plays as they do, and a report beside it. */
#include "lab/command/command.h"
#include "lab/command/model_files.h"
#include "lab/imitation/imitation.h"

#include <string.h>

void us_imitation_free(us_imitation *im) {
    for (int i = 0; i < im->trial_count; i++)
        json_decref(im->trials[i].scene);
    json_decref(im->runs);
    json_decref(im->players);
    json_decref(im->others);
    us_demonstrations_free(&im->shown);
    us_results_close(&im->results);
    us_pool_free(&im->pool);
}

static bool run_imitate(const void *given, us_error *error) {
    const us_imitate_options *options = given;
    const char *game = options->call.arguments.items[0];
    us_imitation im = {.options = options,
                       .results.call = &options->call,
                       .game = game,
                       .hockey = strcmp(game, us_hockey()->name) == 0,
                       .runs = json_array(),
                       .players = json_object(),
                       .others = json_object()};
    us_model_files files = {0};
    bool ok =
        (im.hockey || strcmp(game, us_marble()->name) == 0 ||
         US_FAIL(error,
                 "\"%.60s\" is neither hockey nor marble; for explore there is \"understudy fit\"",
                 game)) &&
        (!(im.hockey ? options->mazes.count > 0 : options->opponent != NULL) ||
         US_FAIL(error, "--opponent is for hockey, and --level for marble")) &&
        us_imitation_watch(&im, error) &&
        us_model_files_open(&files, &options->call, options->call.arguments, error) &&
        us_imitation_try(&im, error);
    if (ok)
        us_imitation_report(&im);
    ok = ok && us_model_files_deliver(
                   &files, &(us_text){.bytes = (char *)im.model.at, .length = im.model.size},
                   &im.results, error);
    us_model_files_close(&files);
    us_imitation_free(&im);
    return ok;
}

#define US_OPTIONS us_imitate_options

static const us_option option_table[] = {
    {US_SHARED(us_model_option, call), .kinds = US_REQUIRED},
    {"player", "NAME", "Watch only this participant or bot (whoever has the first seat)",
     US_TAKE(us_take_text, player)},
    {"practice", NULL, "Then improve its choices by playing", US_TAKE(us_take_switch, practice)},
    {"games", "N", "Of practice (1000)", US_TAKE_WHOLE(games, 1, 10000000), .needs = "practice"},
    {"opponent", "BOT", "In hockey, to practise and be tried against (regular)",
     US_TAKE(us_take_text, opponent)},
    {"level", "FILE", "In marble, also try it on this maze; may be repeated",
     US_TAKE(us_take_another, mazes), .kinds = US_INPUT | US_REPEATED},
    {US_SHARED(us_seed_option, seed)},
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
    .size = sizeof(us_imitate_options),
    .suggestions = "hockey marble",
    .run = run_imitate,
};
