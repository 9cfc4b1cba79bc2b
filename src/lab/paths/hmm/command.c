/* understudy hmm: a model of the paths on one level. */
#include "lab/logs/table.h"
#include "lab/paths/hmm/cross_likelihood.h"
#include "lab/paths/hmm/steps/modelling.h"
#include "lab/statistics/clusters/plots.h"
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
    const char *own = us_join_path(m->request->output, "model.json", &m->inputs.pool, NULL);
    return own && m->request->hmm.model && us_same_file(own, m->request->hmm.model);
}

/* A saved model says which level to take, unless --level does. */
static bool read_model(us_modelling *m, us_request *request, us_pool *pool, us_error *error) {
    us_choice_flags *flags = &request->choices;
    us_choice_flag *more = US_NEW(pool, us_choice_flag, flags->count + 1, error);
    if (!more || !us_path_model_read(request->hmm.model, &m->model, pool, error))
        return false;
    memcpy(more, flags->items, flags->count * sizeof *more);
    more[flags->count] = (us_choice_flag){"level", m->model.level};
    *flags = (us_choice_flags){more, flags->count + !us_choice_flag_value(*flags, "level")};
    return true;
}

/* Styles are only looked for if one is asked for. */
static bool analyse(us_modelling *m, us_error *error) {
    const us_request *request = m->request;
    us_inputs *inputs = &m->inputs;
    inputs->dataset.settings = us_style_settings_of(request);
    return request->style
               ? us_inputs_analyse(inputs, request, error) &&
                     us_inputs_check_style(inputs, request->style, error)
               : us_dataset_prepare(&inputs->dataset, &request->work, &inputs->pool, error);
}

static bool load(us_modelling *m, us_error *error) {
    const us_request *request = m->request;
    us_inputs *inputs = &m->inputs;
    if (!us_inputs_load(inputs, request, (us_paths){0}, request->inputs, false, error) ||
        !us_inputs_check_one_level(inputs, "a model is of one level", error) ||
        !us_beside_load(&m->guests, inputs, request, error))
        return false;
    m->entry = inputs->dataset.levels;
    const us_level *level = m->entry->level;
    m->wanted = request->hmm.samples >= 0                      ? request->hmm.samples
                : level->has_start && us_level_has_goal(level) ? USUAL_SAMPLES
                                                               : 0;
    int most = US_MIN(inputs->dataset.run_count, US_MOST_KIN);
    if (request->hmm.grouping.cut == US_CUT_GIVEN && request->hmm.grouping.groups > most)
        return US_FAIL(
            error, "--cluster-cut %d: only %d runs are clustered; ask for no more groups than that",
            request->hmm.grouping.groups, most);
    return (m->wanted == 0 || us_inputs_check_playable(inputs, error)) &&
           us_results_open(&m->results, request, tables, US_COUNT(tables) - is_in_place(m),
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

bool us_hmm_job(const us_request *given, us_error *error) {
    us_request request = *given;
    us_pool pool = {0};
    us_modelling m = {.request = &request};
    bool ok = (!request.hmm.model || read_model(&m, &request, &pool, error)) && load(&m, error) &&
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
