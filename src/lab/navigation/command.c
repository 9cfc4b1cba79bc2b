/* understudy navigate: how well a bot finds its way about a level. */
#include "lab/command/command.h"
#include "lab/dataset/options.h"
#include "lab/navigation/plan.h"
#include "lab/navigation/report.h"

typedef struct navigate_options {
    us_call call;
    us_navigation_settings settings;
} navigate_options;

enum { MAP_FILE = US_TABLE_FILE + 1 };

/* An output that ends in .html is the page alone. */
static bool open_results(us_results *results, const us_call *call, const us_navigation *n,
                         us_error *error) {
    static const char *const files[] = {"goals.csv", "animat.map"};
    bool has_map = n->plan.player.kind == &us_walking_animat;
    return call->output && us_has_extension(call->output, ".html")
               ? us_output_open_file(&results->output, call->command, call->output, n->files, error)
               : us_results_open(results, call, files, 1 + has_map, n->files, error);
}

static bool run_navigate(const void *given, us_error *error) {
    const navigate_options *options = given;
    const us_call *call = &options->call;
    us_navigation_settings settings = options->settings;
    settings.level = call->arguments.items[0];
    us_navigation n = {.settings = &settings, .work = &call->work};
    us_results results = {.call = call};
    bool ok = us_navigation_read(&n, error) && open_results(&results, call, &n, error) &&
              us_navigation_run(&n, call->output != NULL, error) &&
              us_navigation_report(&n, &results, error);
    results.files[MAP_FILE] = n.learnt;
    n.learnt = (us_text){0};
    ok = ok && us_results_deliver_words(&results, error);
    us_results_close(&results);
    us_navigation_free(&n);
    return ok;
}

static void fill_defaults(void *options) {
    ((navigate_options *)options)->settings.exploring = -1;
}

#define US_OPTIONS navigate_options

static const us_option option_table[] = {
    {"output", "DIR", "Write the results in this folder, or with FILE.html the replay alone",
     US_TAKE(us_take_text, call.output), .letter = 'o'},
    {"goals", "N", "Go to so many random places, in place of the level's targets",
     US_TAKE_WHOLE(settings.goals, 1, 100000), .excludes = "runs"},
    {"runs", "N", "Runs to the level's targets, each by a new bot (50)",
     US_TAKE_WHOLE(settings.runs, 1, 100000)},
    {"explore", "SECONDS",
     "The longest that it explores first (the floor's cells / speed, or three times that on a "
     "level with mechanisms)",
     US_TAKE_WHOLE(settings.exploring, 0, 10000000)},
    {"bot", "BOT",
     "animat, reactive or reynolds, and perhaps :KEY=VALUE,... from \"understudy help walk\"",
     US_TAKE(us_take_text, settings.bot), .suggestions = "animat reactive reynolds"},
    {"model", "FILE", "Behaviours that \"understudy evolve\" made",
     US_TAKE(us_take_text, settings.model)},
    {"map", "FILE", "Start from an earlier walk's animat.map; may be repeated, to pool several",
     US_TAKE(us_take_another, settings.maps), .kinds = US_REPEATED},
    {US_SHARED(us_people_option, settings.people)},
    {US_SHARED(us_rules_option, settings.input.rules)},
    {US_SHARED(us_seed_option, settings.seed)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_format_options, call)},
    {US_SHARED(us_reading_options, settings.input)},
    {0},
};

const us_command us_navigate_command = {
    .name = "navigate",
    .argument = "LEVEL",
    .summary = "Let the animat learn a level, and see how well it finds its way",
    .details =
        "LEVEL is a file, or a trial: lobby, garden, cellar, atrium or roaming. The bot explores, "
        "and then\n"
        "runs from the start to the targets. It goes to random places instead with --goals, or if "
        "the level\n"
        "has no targets, or has mechanisms. With --map or --people it learns from those, and "
        "explores only\n"
        "if --explore says so.\n"
        "DIR gets report.html with a replay, summary.json, goals.csv (which --csv prints) and "
        "animat.map.",
    .options = option_table,
    .size = sizeof(navigate_options),
    .fill_defaults = fill_defaults,
    .run = run_navigate,
};
