/* understudy navigate: how well a bot finds its way about a level. */
#include "lab/command/command.h"
#include "lab/dataset/options.h"
#include "lab/navigation/navigation.h"
#include "lab/platform/loop.h"

#include <stdlib.h>

enum { USUAL_RUNS = 50, MAP_FILE = US_TABLE_FILE + 1 };

/* What a replay shows after the exploring. */
static const double replayed_seconds = 240;

static bool go(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    us_navigation *n = context;
    us_trip *trip = &n->trips[index];
    bool kept = index == 0 && n->options->call.output;
    *trip = (us_trip){.attempts = n->attempts + index,
                      .replay = kept ? &n->replay : NULL,
                      .map = kept ? &n->learnt : NULL};
    trip->attempts->shortest = n->course;
    return us_trip_run(&n->plan, us_seed_for(n->options->seed, index), trip, error);
}

static bool set_out(us_navigation *n, us_error *error) {
    int runs = n->options->runs;
    n->trip_count = n->plan.goals ? 1 : runs ? runs : USUAL_RUNS;
    n->attempt_count = n->plan.goals ? n->plan.goals : n->trip_count;
    n->replay = (us_trip_replay){
        .with_mind = true, .exploring = n->plan.exploring, .going = replayed_seconds};
    return (n->trips = US_NEW(&n->pool, us_trip, n->trip_count, error)) &&
           (n->attempts = US_NEW(&n->pool, us_attempt, n->attempt_count, error)) &&
           us_loop_run(&n->options->call.work, &(us_loop){"Walking", n->trip_count, n, go, NULL},
                       error);
}

static bool open_results(us_navigation *n, us_results *results, us_error *error) {
    static const char *const files[] = {"goals.csv", "animat.map"};
    const us_navigate_options *options = n->options;
    results->call = &options->call;
    return options->call.output && us_has_extension(options->call.output, ".html")
               ? us_output_open_file(&results->output, options->call.command, options->call.output,
                                     n->files, error)
               : us_results_open(results, &options->call, files,
                                 1 + (n->plan.player.kind == &us_walking_animat), n->files, error);
}

static bool run_navigate(const void *given, us_error *error) {
    const us_navigate_options *options = given;
    us_navigation n = {.options = options};
    us_results results = {0};
    bool ok = us_navigation_read(&n, error) && open_results(&n, &results, error) &&
              set_out(&n, error) && us_navigation_tell(&n, &results, error);
    results.files[MAP_FILE] = n.learnt;
    ok = ok && us_results_deliver_words(&results, error);
    us_results_close(&results);
    us_trip_replay_free(&n.replay);
    free(n.footprints);
    us_input_close(&n.behaviours);
    us_input_close(&n.map);
    us_setup_free(&n.setup);
    us_level_free(n.trial);
    us_inputs_free(&n.inputs);
    us_pool_free(&n.pool);
    return ok;
}

static void fill_defaults(void *options) {
    ((us_navigate_options *)options)->exploring = -1;
}

#define US_OPTIONS us_navigate_options

static const us_option option_table[] = {
    {"output", "DIR", "Write the results in this folder, or with FILE.html the replay alone",
     US_TAKE(us_take_text, call.output), .letter = 'o'},
    {"goals", "N", "Go to so many random places, in place of the level's targets",
     US_TAKE_WHOLE(goals, 1, 100000), .excludes = "runs"},
    {"runs", "N", "Runs to the level's targets, each by a new bot (50)",
     US_TAKE_WHOLE(runs, 1, 100000)},
    {"explore", "SECONDS", "The longest that it explores first (the floor's cells / speed)",
     US_TAKE_WHOLE(exploring, 0, 10000000)},
    {"bot", "BOT", "animat or reynolds, then perhaps :KEY=VALUE,...; see \"understudy help walk\"",
     US_TAKE(us_take_text, bot), .suggestions = "animat reynolds"},
    {"model", "FILE", "Behaviours that \"understudy evolve\" made", US_TAKE(us_take_text, model)},
    {"map", "FILE", "Start from an earlier walk's animat.map", US_TAKE(us_take_text, map)},
    {US_SHARED(us_people_option, people)},
    {US_SHARED(us_rules_option, input.rules)},
    {US_SHARED(us_seed_option, seed)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_format_options, call)},
    {US_SHARED(us_reading_options, input)},
    {0},
};

const us_command us_navigate_command = {
    .name = "navigate",
    .argument = "LEVEL",
    .summary = "Let the animat learn a level, and see how well it finds its way",
    .details =
        "LEVEL is a file, or a trial: lobby, garden, cellar, atrium or roaming. The bot explores, "
        "and "
        "then\n"
        "runs from the start to the targets. With --goals, or where there are none, it goes to "
        "random\n"
        "places. With --map or --people it learns from those, and explores only if --explore says "
        "so.\n"
        "DIR gets report.html with a replay, summary.json, goals.csv (which --csv prints) and "
        "animat.map.",
    .options = option_table,
    .size = sizeof(us_navigate_options),
    .fill_defaults = fill_defaults,
    .run = run_navigate,
};
