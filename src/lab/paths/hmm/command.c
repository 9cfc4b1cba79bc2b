/* understudy hmm: a model of the paths on one level. */
#include "lab/command/command.h"
#include "lab/dataset/options.h"
#include "lab/logs/table.h"
#include "lab/paths/hmm/cross_likelihood.h"
#include "lab/paths/hmm/steps/modelling.h"
#include "lab/paths/options.h"
#include "lab/statistics/clusters/options.h"
#include "lab/statistics/clusters/plots.h"
#include "lab/styles/options.h"
#include "lab/text/tables/csv.h"

#include <string.h>

enum { USUAL_SAMPLES = 20 };
static const char *const tables[] = {"ranking.csv", "states.csv", "samples.csv", "model.json"};

static void put_ranking(us_text *out, const us_modelling *m) {
    us_text_put(out, "run,player,level,rank,finished,fitted,samples,log_likelihood,per_sample,"
                     "closest_run,cluster\n");
    for (int rank = 0; rank < m->run_count; rank++) {
        const us_ranked_run *r = &m->runs[m->order[rank]];
        us_put_run_names(out, r->run);
        us_text_print(out, ",%d,%d,%d,%zu", rank + 1, r->run->ending == US_ENDING_FINISHED,
                      r->fitted, m->sequences[m->order[rank]].count);
        us_put_figure_cell(out, r->log_likelihood);
        us_put_figure_cell(out, r->per_sample);
        us_text_put(out, ",");
        if (r->closest >= 0)
            us_csv_put_name(out, m->runs[r->closest].label);
        us_put_figure_cell(out, m->grouping ? r->cluster + 1 : (double)NAN);
        us_text_put(out, "\n");
    }
}

static void put_states(us_text *out, const us_modelling *m) {
    const us_hmm *hmm = &m->model.hmm;
    us_text_put(out,
                "state,x,y,heading,deviation_x,deviation_y,start,long_run_share,final,absorbing\n");
    for (int state = 0; state < hmm->states; state++) {
        const double *mean = hmm->means + state * hmm->dimensions,
                     *variance = hmm->variances + state * hmm->dimensions;
        const double cells[] = {mean[0],
                                mean[1],
                                fmod(atan2(mean[3], mean[2]) * 180 / M_PI + 360, 360),
                                sqrt(variance[0]),
                                sqrt(variance[1]),
                                hmm->start[state],
                                m->chain.stable[state]};
        us_text_print(out, "%d", state + 1);
        for (int i = 0; i < US_COUNT(cells); i++) {
            us_text_put(out, ",");
            us_text_number(out, cells[i], 4);
        }
        us_text_print(out, ",%d,%d\n", m->model.final[state], m->chain.absorbing[state]);
    }
}

static json_t *clusters_json(const us_modelling *m) {
    json_t *json = us_json_with(us_with_grouping(json_object(), m->grouping), "method",
                                json_string("likelihood"));
    return us_json_with(json, "clusters", us_groups_json(m->grouping, m->kin_names));
}

static json_t *summary_of(const us_modelling *m) {
    json_t *trials = json_array();
    for (const us_hmm_trial *t = m->fit.trials; t < m->fit.trials + m->fit.trial_count; t++)
        trials = us_json_push(trials, json_pack("{si so so}", "states", t->states, "log_likelihood",
                                                us_json_figure(t->log_likelihood), "bic",
                                                us_json_figure(t->bic)));
    json_t *samples = m->wanted == 0 ? json_null()
                                     : json_pack("{si si si so so so}", "kept", m->sampled, "drawn",
                                                 m->drawn, "finished_directly", m->helped,
                                                 "decrease", us_json_figure(m->rates.decrease),
                                                 "increase", us_json_figure(m->rates.increase),
                                                 "notice", us_json_figure(m->rates.notice));
    return json_pack("{ss si si si si so so so}", "level", m->entry->name, "runs", m->run_count,
                     "bot_runs", m->inputs.bot_runs + m->guests.inputs.bot_runs, "fitted_runs",
                     m->fitted_count, "states", m->model.hmm.states, "trials", trials, "samples",
                     samples, "clustering", m->grouping ? clusters_json(m) : json_null());
}

/* Whether the model that was given is the folder's own model.json. */
static bool is_in_place(us_modelling *m) {
    const char *own = us_join_path(m->options->call.output, "model.json", &m->inputs.pool, NULL);
    return own && m->options->model && us_same_file(own, m->options->model);
}

/* A saved model says which level to take, unless --level does. */
static bool read_model(us_modelling *m, us_hmm_options *options, us_pool *pool, us_error *error) {
    us_choice_flags *flags = &options->input.choices;
    us_choice_flag *more = US_NEW(pool, us_choice_flag, flags->count + 1, error);
    if (!more || !us_path_model_read(options->model, &m->model, pool, error))
        return false;
    memcpy(more, flags->items, flags->count * sizeof *more);
    more[flags->count] = (us_choice_flag){"level", m->model.level};
    *flags = (us_choice_flags){more, flags->count + !us_choice_flag_value(*flags, "level")};
    return true;
}

/* Styles are only looked for if one is asked for. */
static bool analyse(us_modelling *m, us_error *error) {
    const us_hmm_options *options = m->options;
    us_inputs *inputs = &m->inputs;
    inputs->dataset.settings = us_style_settings_of(options->styles);
    return options->style
               ? us_inputs_analyse(inputs, options->styles, &options->call.work, error) &&
                     us_inputs_check_style(inputs, options->style, error)
               : us_dataset_prepare(&inputs->dataset, &options->call.work, &inputs->pool, error);
}

static bool load(us_modelling *m, us_error *error) {
    const us_hmm_options *options = m->options;
    us_inputs *inputs = &m->inputs;
    if (!us_inputs_load(inputs, &options->input, (us_paths){0}, options->call.arguments, false,
                        &options->call.work, error) ||
        !us_inputs_check_one_level(inputs, "a model is of one level", error) ||
        !us_inputs_add_file(inputs, options->model, error) ||
        !us_beside_load(&m->guests, inputs, options->beside, error))
        return false;
    m->entry = inputs->dataset.levels;
    const us_level *level = m->entry->level;
    m->wanted = options->samples >= 0                          ? options->samples
                : level->has_start && us_level_has_goal(level) ? USUAL_SAMPLES
                                                               : 0;
    int most = US_MIN(inputs->dataset.run_count, US_MOST_KIN);
    if (options->grouping.cut == US_CUT_GIVEN && options->grouping.groups > most)
        return US_FAIL(
            error, "--cluster-cut %d: only %d runs are clustered; ask for no more groups than that",
            options->grouping.groups, most);
    return (m->wanted == 0 || us_inputs_check_playable(inputs, error)) &&
           us_results_open(&m->results, &options->call, tables, US_COUNT(tables) - is_in_place(m),
                           inputs->files, error);
}

static bool write_results(us_modelling *m, us_error *error) {
    us_results *results = &m->results;
    us_modelling_report(m);
    us_results_summarise(results, summary_of(m));
    put_ranking(&results->files[US_TABLE_FILE], m);
    put_states(&results->files[US_STATES_FILE], m);
    us_json_write(&results->files[US_MODEL_FILE], us_path_model_json(&m->model), true);
    return us_results_deliver(results, error);
}

static bool run_hmm(const void *given, us_error *error) {
    us_hmm_options options = *(const us_hmm_options *)given;
    us_pool pool = {0};
    us_modelling m = {.options = &options};
    bool ok = (!options.model || read_model(&m, &options, &pool, error)) && load(&m, error) &&
              analyse(&m, error) && us_modelling_train(&m, error) && us_modelling_rank(&m, error) &&
              us_modelling_sample(&m, error) && write_results(&m, error);
    for (int i = 0; i < US_SAMPLES_SHOWN; i++)
        us_path_free(&m.shown[i]);
    us_results_close(&m.results);
    us_inputs_free(&m.guests.inputs);
    us_inputs_free(&m.inputs);
    us_pool_free(&pool);
    return ok;
}

static void fill_defaults(void *options) {
    ((us_hmm_options *)options)->samples = -1;
}

static bool check_options(const void *given, us_error *error) {
    const us_hmm_options *options = given;
    const us_call *call = &options->call;
    /* Here styles serve only to pick one. */
    bool styled = options->style > 0, sampled = styled || !options->model;
    const char *own_sampling = "--style, as a saved model has its own sampling";
    return us_path_options_check(call, &options->styles, options->input.levels, error) &&
           us_grouping_options_check(call, &options->styles.grouping, error) &&
           us_option_needs(call, "cut", styled,
                           "--style; --cluster-cut cuts the tree of likelihoods", error) &&
           us_option_needs(call, "styles", styled, "--style", error) &&
           us_option_needs(call, "method", styled, "--style", error) &&
           us_option_needs(call, "features", styled, "--style", error) &&
           us_option_needs(call, "sample-time", sampled, own_sampling, error) &&
           us_option_needs(call, "sample-distance", sampled, own_sampling, error);
}

#define US_OPTIONS us_hmm_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call), .kinds = US_REQUIRED},
    {US_SHARED(us_levels_option, input), .kinds = US_REQUIRED},
    {US_SHARED(us_rules_option, input.rules)},
    {US_SHARED(us_beside_option, beside)},
    {"model", "FILE", "Use this saved model.json, and train none", US_TAKE(us_take_text, model),
     .excludes = "states paths"},
    {"states", "N", "The number of states (that with the least BIC)",
     US_TAKE_WHOLE(states, 1, US_MOST_STATES)},
    {"samples", "N", "New paths to draw from the model (20)", US_TAKE_WHOLE(samples, 0, 100000)},
    {"cluster", NULL, "Also cluster the runs by likelihood", US_TAKE(us_take_switch, cluster)},
    {"cluster-cut", "HOW", "For --cluster: knee, silhouette, dynamic, or a number of groups (knee)",
     US_TAKE(us_take_cut, grouping), .least = 1, .most = US_MOST_RUNS, .words = us_cut_names,
     .needs = "cluster"},
    {US_SHARED(us_one_style_option, style)},
    {US_SHARED(us_paths_option, styles)},
    {US_SHARED(us_grouping_options, styles.grouping)},
    {US_SHARED(us_style_options, styles)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_format_options, call)},
    {US_SHARED(us_reading_options, input)},
    {0},
};

const us_command us_hmm_command = {
    .name = "hmm",
    .argument = "RUNS...",
    .summary = "Model the paths on a level, rank runs, and draw new ones",
    .details =
        "Trains a hidden Markov model. DIR gets report.html, summary.json, model.json, ranking.csv "
        "(a\n"
        "row a run), states.csv and the new paths, samples.csv. Unless told otherwise, runs are\n"
        "sampled at every cell walked, and paths are voronoi.",
    .options = option_table,
    .size = sizeof(us_hmm_options),
    .fill_defaults = fill_defaults,
    .check = check_options,
    .run = run_hmm,
};
