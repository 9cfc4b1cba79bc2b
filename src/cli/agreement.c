#include "cli/agreement.h"

#include "lab/database/store.h"
#include "lab/evolution/animat/recipe.h"

#include <string.h>

static bool check_pairs(const bool *given, us_error *error) {
    static const struct {
        us_option_id option, other;
        bool together;
    } pairs[] = {{US_OPTION_CSV, US_OPTION_JSON, false},
                 {US_OPTION_SAMPLE_TIME, US_OPTION_SAMPLE_DISTANCE, false},
                 {US_OPTION_SCENARIOS, US_OPTION_FROM, false},
                 {US_OPTION_CAST, US_OPTION_PRIOR, false},
                 {US_OPTION_STYLES, US_OPTION_CUT, false},
                 {US_OPTION_DIAL, US_OPTION_DIFFICULTIES, false},
                 {US_OPTION_PRACTICE_GAMES, US_OPTION_PRACTICE, true},
                 {US_OPTION_OPPONENT, US_OPTION_OFFERED, false},
                 {US_OPTION_MODEL, US_OPTION_STATES, false},
                 {US_OPTION_MODEL, US_OPTION_PATHS, false},
                 {US_OPTION_MOUNT, US_OPTION_NO_SANDBOX, false},
                 {US_OPTION_GENETIC, US_OPTION_OPTIMISER, false},
                 {US_OPTION_GOALS, US_OPTION_COURSE_RUNS, false},
                 {US_OPTION_SCHEDULE, US_OPTION_CHECK, false},
                 {US_OPTION_ROUNDS, US_OPTION_CHECK, false},
                 {US_OPTION_BUDGET, US_OPTION_CHECK, false},
                 {US_OPTION_RETRY, US_OPTION_CHECK, false},
                 {US_OPTION_DRY_RUN, US_OPTION_CHECK, false},
                 {US_OPTION_WITH, US_OPTION_CHECK, false},
                 {US_OPTION_ALIASES, US_OPTION_CHECK, false},
                 {US_OPTION_SHARD, US_OPTION_CHECK, false},
                 {US_OPTION_SHARD, US_OPTION_DRY_RUN, false},
                 {US_OPTION_FROM, US_OPTION_TO, true},
                 {US_OPTION_TO, US_OPTION_FROM, true}};
    for (int i = 0; i < US_COUNT(pairs); i++)
        if (given[pairs[i].option] && given[pairs[i].other] != pairs[i].together)
            return US_FAIL(error, "--%s %s --%s", us_options[pairs[i].option].name,
                           pairs[i].together ? "needs" : "cannot go with",
                           us_options[pairs[i].other].name);
    return true;
}

/* An option that would do nothing is refused, lest it seem to have been obeyed. */
static bool check_conditions(const us_command *command, const bool *given,
                             const us_request *request, us_error *error) {
    const us_style_settings *study = &request->study;
    bool by_metric = study->by_metric || !us_command_takes(command, US_OPTION_STYLE_METRIC);

    /* In hmm, styles serve only to pick one. */
    bool styled = request->style || !us_command_takes(command, US_OPTION_MODEL),
         sampled = styled || !request->hmm.model;
    const us_director_settings *directing = &request->director.settings;
    us_metric_kind metric = study->metric.kind;
    const struct {
        us_option_id option;
        bool met;
        const char *need;
    } conditions[] = {
        {US_OPTION_BAND, by_metric && metric == US_METRIC_DTW, "--metric dtw"},
        {US_OPTION_TOLERANCE, metric >= US_METRIC_LCSS && metric <= US_METRIC_LCSS_INTER_LIN,
         "--metric lcss, or another form of it"},
        {US_OPTION_PATHS, by_metric, "--metric"},
        {US_OPTION_PATHS, study->paths == US_PATHS_RAW || request->levels,
         "--levels, unless it is raw"},
        {US_OPTION_LEAST_SIZE, study->grouping.cut == US_CUT_DYNAMIC, "--cut dynamic"},
        {US_OPTION_MODEL_CUT, request->hmm.cluster, "--cluster"},
        {US_OPTION_CUT, styled, "--style; --cluster-cut cuts the tree of likelihoods"},
        {US_OPTION_STYLES, styled, "--style"},
        {US_OPTION_LINKAGE, styled, "--style"},
        {US_OPTION_FEATURES, styled, "--style"},
        {US_OPTION_SAMPLE_TIME, sampled, "--style, as a saved model has its own sampling"},
        {US_OPTION_SAMPLE_DISTANCE, sampled, "--style, as a saved model has its own sampling"},
        {US_OPTION_JUDGED, request->inputs.count > 0, "a study"},
        {US_OPTION_OFFERED, request->inputs.count == 0,
         "free play, as a study names its own levels"},
        {US_OPTION_RULES, request->inputs.count == 0 || !us_command_takes(command, US_OPTION_PORT),
         "free play, as a study has its own rules"},
        {US_OPTION_OPPONENT, request->inputs.count == 0, "free play, as a study names its own"},
        {US_OPTION_PACK, request->output != NULL, "-o FILE"},
        {US_OPTION_FOLLOW, request->output != NULL, "-o DIR"},
        {US_OPTION_DIAL, directing->method == US_DIRECTOR_PROBIT,
         "--method probit, as the thesis has no dial"},
        {US_OPTION_WIN_RATE, directing->method == US_DIRECTOR_PROBIT || directing->win_rate == 0.5f,
         "--method probit, as the thesis aims only at even games"},
        {US_OPTION_PERPLEXITY, request->table.projection == US_PROJECT_TSNE, "--method tsne"},
        {US_OPTION_BESIDE_TABLE, request->table.projection == US_PROJECT_PCA,
         "--method pca, as t-SNE cannot place other rows"},
        {US_OPTION_SHARD, request->sweep.search == US_SEARCH_GRID,
         "--search grid, as the other searches depend on earlier results"},
        {US_OPTION_SHARD, request->league.schedule == US_ROUND_ROBIN,
         "--schedule round-robin, as the other schedules depend on earlier results"},
        {US_OPTION_SHARD, !given[US_OPTION_BUDGET],
         "a fixed schedule, and --budget makes it depend on the clock and on earlier results"},
        {US_OPTION_TRIES, request->sweep.search != US_SEARCH_GRID, "--search anneal or explore"},
        {US_OPTION_SEARCH, request->sweep.search == US_SEARCH_GRID || given[US_OPTION_PEOPLE],
         "--people to come near, unless it is grid"}};
    for (int i = 0; i < US_COUNT(conditions); i++)
        if (given[conditions[i].option] && !conditions[i].met)
            return US_FAIL(error, "--%s needs %s", us_options[conditions[i].option].name,
                           conditions[i].need);
    return true;
}

bool us_options_agree(const us_command *command, const bool *given, const us_request *request,
                      us_error *error) {
    for (const us_option_id *id = command->required; *id; id++)
        if (!given[*id] && !(*id == US_OPTION_LEVELS && us_is_store(request->inputs.items[0])))
            return US_FAIL(error, "%s needs --%s %s", command->name, us_options[*id].name,
                           us_options[*id].value);
    if (us_command_takes(command, US_OPTION_PORT) && request->inputs.count > 0 &&
        !given[US_OPTION_DATABASE])
        return US_FAIL(error, "a study needs --db FILE, to keep its results in");
    if (us_command_takes(command, US_OPTION_DIAL) && !given[US_OPTION_DIAL] &&
        !given[US_OPTION_DIFFICULTIES])
        return US_FAIL(error, "director needs --difficulties A,B,C or --dial MIN,MAX");
    if (us_command_takes(command, US_OPTION_CHECK) && !request->output && !request->league.check &&
        !request->league.dry_run)
        return US_FAIL(error, "league needs --output DIR");
    if (us_command_takes(command, US_OPTION_OPTIMISER) &&
        !request->output != !strcmp(request->inputs.items[0], "functions"))
        return US_FAIL(error, request->output
                                  ? "evolve functions writes no model, and takes no --output"
                                  : "evolve needs --output MODEL");
    for (int i = 0; us_command_takes(command, US_OPTION_OPTIMISER) && i < request->inputs.count;
         i++)
        if (request->inputs.count > 1 && !us_is_recipe_path(request->inputs.items[i]))
            return US_FAIL(error, "evolve takes one BEHAVIOUR, unless all are recipes (FILE.json)");
    bool peopleless = us_command_takes(command, US_OPTION_PEOPLE) && !given[US_OPTION_PEOPLE];
    for (int i = 0; peopleless && i < US_OPTION_COUNT; i++)
        if (given[i] && us_options[i].kinds & US_OF_PEOPLE)
            return US_FAIL(error, "--%s needs --people", us_options[i].name);
    return check_pairs(given, error) && check_conditions(command, given, request, error);
}
