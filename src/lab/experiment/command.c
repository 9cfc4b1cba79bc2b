/* understudy experiment: a fixed robot against an adaptive one, with scripted players. */
#include "lab/command/command.h"
#include "lab/experiment/report.h"

typedef struct experiment_options {
    us_call call;
    us_experiment_settings settings;
} experiment_options;

static bool run_experiment(const void *given, us_error *error) {
    static const char *const files[] = {"players.csv"};
    const experiment_options *options = given;
    us_experiment experiment = {.settings = &options->settings};
    us_results results = {0};
    bool ok = us_experiment_prepare(&experiment, error) &&
              us_results_open(&results, &options->call, files, 1, (us_paths){0}, error) &&
              us_experiment_run(&experiment, &options->call.work, error) &&
              us_experiment_report(&experiment, &results, error) &&
              us_results_deliver_words(&results, error);
    us_results_close(&results);
    us_experiment_free(&experiment);
    return ok;
}

#define US_OPTIONS experiment_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call)},
    {"control", "BOT", "The robot of the first group, from \"understudy help towers\" (medium)",
     US_TAKE(us_take_text, settings.robots[0]), .initial = "medium"},
    {"robot", "BOT", "That of the second (adaptive)", US_TAKE(us_take_text, settings.robots[1]),
     .initial = "adaptive"},
    {"players", "N", "In each group (26)", US_TAKE_WHOLE(settings.players, 2, 10000),
     .initial = "26"},
    {"games", "N", "That each plays (2)", US_TAKE_WHOLE(settings.games, 1, 1000), .initial = "2"},
    {"player", "BOT", "Make all the players this one (a range, from slow to quick)",
     US_TAKE(us_take_text, settings.player)},
    {US_SHARED(us_seed_option, settings.seed)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_format_options, call)},
    {0},
};

const us_command us_experiment_command = {
    .name = "experiment",
    .argument = "",
    .summary = "Compare two robots of towers on groups of scripted players",
    .details = "This is Boriero's experiment, and the defaults are his: a fixed robot against one "
               "that adapts.\n"
               "DIR gets report.html, summary.json and players.csv, which --csv prints.",
    .options = option_table,
    .size = sizeof(experiment_options),
    .run = run_experiment,
};
