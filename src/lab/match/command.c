/* understudy match: bots play a game many times. */
#include "lab/command/command.h"
#include "lab/match/report.h"
#include "lab/match/setup.h"
#include "lab/programs/options.h"

typedef struct match_options {
    us_call call;
    const char *players, *level, *rules;
    int games;
    uint64_t seed;
    us_sandbox_choices sandbox;
} match_options;

static bool run_match(const void *given, us_error *error) {
    const match_options *options = given;
    const us_call *call = &options->call;
    us_seating seating = {.game = call->arguments.items[0]};
    us_match_series series = {.games = options->games, .seed = options->seed};
    us_results results = {0};
    const char *inputs[] = {options->rules ? options->rules : "",
                            options->level ? options->level : ""};
    bool ok = (seating.scene = us_scene_load(seating.game, options->level, options->rules,
                                             &call->work, error)) &&
              us_seating_fill(&seating, options->players, error) &&
              us_results_open(&results, call, us_match_series_files, 2 + seating.programs,
                              (us_paths){inputs, 2}, error) &&
              us_seating_prepare(&seating, &options->sandbox, &call->work, error) &&
              us_match_series_play(&series, &seating, &results, error);
    if (ok)
        us_match_report(&results, &series, &seating);
    ok = ok && us_results_deliver_words(&results, error);
    us_results_close(&results);
    us_seating_free(&seating);
    return ok;
}

static void fill_defaults(void *options) {
    us_program_fill_defaults(&((match_options *)options)->sandbox);
}

#define US_OPTIONS match_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call)},
    {"players", "A,B", "Folders, zips, models, or NAME:KEY=VALUE,... from \"understudy help GAME\"",
     US_TAKE(us_take_text, players)},
    {"games", "N", "How many they play (20)", US_TAKE_WHOLE(games, 1, 10000000), .initial = "20"},
    {US_SHARED(us_program_options, sandbox)},
    {"level", "FILE", "For a game that is played on one", US_TAKE(us_take_text, level)},
    {US_SHARED(us_rules_option, rules)},
    {US_SHARED(us_seed_option, seed)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_format_options, call)},
    {0},
};

const us_command us_match_command = {
    .name = "match",
    .argument = "GAME",
    .summary = "Have bots play a game many times",
    .details =
        "GAME is soccer, hockey, marble, towers or explore. Prints who won or, with --csv, a row "
        "a\n"
        "game. With -o, DIR gets that as games.csv, with recordings.jsonl, report.html and\n"
        "summary.json. A bot that adapts takes each game into the next. A folder or a zip is a\n"
        "program, which runs in a sandbox; its standard error goes to DIR/errors.txt.",
    .options = option_table,
    .size = sizeof(match_options),
    .fill_defaults = fill_defaults,
    .drops_warnings = true,
    .run = run_match,
};
