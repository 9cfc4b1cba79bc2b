/* understudy rate: standings and histories from results. */
#include "lab/command/command.h"
#include "lab/rating/matches/table.h"
#include "lab/rating/page.h"
#include "lab/rating/report.h"
#include "lab/text/settings.h"

#include <math.h>
#include <stdlib.h>

typedef struct rate_options {
    us_call call;
    us_rating_settings settings;
    const char *prior, *follow;
    us_match_choices choices;
} rate_options;

static bool run_rate(const void *given, us_error *error) {
    const rate_options *options = given;
    const us_call *call = &options->call;
    const char *inputs[] = {call->arguments.items[0], options->prior};
    /* Earlier standings are on one method's scale, so with those no other is tried. */
    us_rating_plan plan = {.settings = options->settings,
                           .other_methods =
                               !options->prior && (call->output || call->format == US_AS_JSON),
                           .history = call->output != NULL};
    us_matches matches = {0};
    us_ratings ratings;
    us_results results = {0};
    bool ok = (!options->prior ||
               us_standings_read(&plan.earlier, options->prior, &plan.settings, &matches, error)) &&
              us_matches_read(&matches, inputs[0], options->choices, &call->work, error) &&
              us_results_open(&results, call, (const char *const[]){"standings.csv", "history.csv"},
                              2, (us_paths){inputs, 1 + (options->prior != NULL)}, error) &&
              us_rate_matches(&ratings, &matches, &plan, &call->work, error);
    if (ok)
        us_rating_report(&results, &ratings);
    ok = ok && (!call->output || us_rating_page(&results, &ratings, options->follow, error)) &&
         us_results_deliver(&results, error);
    us_results_close(&results);
    us_matches_free(&matches);
    free(plan.earlier.of);
    return ok;
}

static bool take_rating(us_value value, void *member, us_error *error) {
    us_rating_settings *settings = member;
    us_span changes = us_span_of(value.text), method = us_span_take(&changes, ':');
    char name[64];
    snprintf(name, sizeof name, "%.*s", US_QUOTED(method));
    if (!us_take_word((us_value){value.option, name, value.pool}, &settings->method, error) ||
        !us_settings_parse(changes, &us_rating_fields, "setting", settings, error))
        return false;
    return (settings->method == US_RATING_ELO
                ? isnan(settings->sigma) && isnan(settings->beta) && isnan(settings->tau)
                : settings->k == us_rating_defaults().k) ||
           US_FAIL(error, "k is only for elo, and sigma, beta and tau only for the others");
}

static void fill_defaults(void *options) {
    ((rate_options *)options)->settings = us_rating_defaults();
}

static bool check_options(const void *given, us_error *error) {
    const us_call *call = given;
    return us_option_needs(call, "follow", call->output != NULL, "-o DIR", error);
}

#define US_OPTIONS rate_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call)},
    {"method", "NAME", "weng-lin, trueskill or elo, then perhaps :KEY=VALUE,... (weng-lin)",
     US_TAKE(take_rating, settings), .words = us_rating_names},
    {"prior", "FILE", "Start from these earlier standings", US_TAKE(us_take_text, prior),
     .kinds = US_INPUT},
    {"follow", "A,B,...", "Plot these players' histories (the leaders')",
     US_TAKE(us_take_text, follow)},
    {"lower-wins", NULL, "The lower score wins, as in golf or a race",
     US_TAKE(us_take_switch, choices.lower_wins)},
    {"columns", "LIST", "Which column is what, by name or number: a=Red,b=Blue,result=3",
     US_TAKE(us_take_text, choices.columns)},
    {US_SHARED(us_format_options, call)},
    {0},
};

const us_command us_rate_command = {
    .name = "rate",
    .argument = "MATCHES",
    .summary = "Rate players from their results",
    .details =
        "MATCHES is a CSV with a row a match (home,away,home_score,away_score; "
        "white,black,result;\n"
        "winner,loser), or a row a player (match,player,team,rank). Prints the standings. With -o, "
        "DIR gets\n"
        "standings.csv, history.csv, summary.json, and report.html with each method's forecasts.\n"
        "\"understudy help ratings\" lists the methods' settings.",
    .options = option_table,
    .size = sizeof(rate_options),
    .fill_defaults = fill_defaults,
    .check = check_options,
    .run = run_rate,
};
