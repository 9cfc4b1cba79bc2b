/* Runs ranked by likelihood, matched to each other's models (Zini, 5.10.1), and clustered (4.4.3).
 */
#include "lab/paths/hmm/analysis/analysis.h"
#include "lab/paths/hmm/cross_likelihood.h"
#include "runtime/base/sort.h"

static int likeliest_first(const void *first, const void *second) {
    const us_ranked_run *a = *(const us_ranked_run *const *)first,
                        *b = *(const us_ranked_run *const *)second;
    return a->per_sample != b->per_sample
               ? (a->per_sample < b->per_sample) - (a->per_sample > b->per_sample)
               : (a > b) - (a < b);
}

/* By the likelihood of a sample, since that of a whole run mostly tells its length. */
static bool score(us_hmm_analysis *m, us_error *error) {
    us_pool *pool = &m->inputs.pool;
    double *scores = US_NEW(pool, double, m->run_count, error);
    const us_ranked_run **sorted = US_NEW(pool, const us_ranked_run *, m->run_count, error);
    m->order = US_NEW(pool, int, m->run_count, error);
    if (!scores || !sorted || !m->order ||
        !us_hmm_score(&m->model.hmm,
                      (us_sequences){m->sequences, m->run_count, m->model.hmm.dimensions}, scores,
                      m->work, error))
        return false;
    for (int i = 0; i < m->run_count; i++) {
        m->runs[i].log_likelihood = scores[i];
        m->runs[i].per_sample = scores[i] / (double)m->sequences[i].count;
        sorted[i] = &m->runs[i];
    }
    us_stable_sort(sorted, m->run_count, sizeof(const us_ranked_run *), likeliest_first);
    for (int i = 0; i < m->run_count; i++)
        m->order[i] = (int)(sorted[i] - m->runs);
    return true;
}

static bool match(us_hmm_analysis *m, us_run_models *models, us_error *error) {
    const us_dataset *dataset = &m->inputs.dataset;
    us_pool *pool = &m->inputs.pool;
    m->modelled_count = US_MIN(dataset->run_count, US_MOST_RUN_MODELS);
    m->modelled =
        us_draw_sample(dataset->run_count, m->modelled_count, dataset->settings.seed, pool, error);
    m->modelled_names = US_NEW(pool, const char *, m->modelled_count, error);
    us_sequence *sequences = US_NEW(pool, us_sequence, m->modelled_count, error);
    int *own = US_NEW(pool, int, m->run_count, error),
        *closest = US_NEW(pool, int, m->run_count, error);
    if (!m->modelled || !m->modelled_names || !sequences || !own || !closest)
        return false;
    for (int i = 0; i < m->run_count; i++)
        own[i] = -1;
    for (int i = 0; i < m->modelled_count; i++) {
        own[m->modelled[i]] = i;
        sequences[i] = m->sequences[m->modelled[i]];
        m->modelled_names[i] = m->runs[m->modelled[i]].label;
    }
    if (!us_run_models_train(
            models, (us_sequences){sequences, m->modelled_count, m->model.hmm.dimensions},
            us_level_stride(m->level->level), dataset->settings.seed, m->work, pool, error) ||
        !us_run_models_closest(models,
                               (us_sequences){m->sequences, m->run_count, m->model.hmm.dimensions},
                               own, closest, m->work, error))
        return false;
    for (int i = 0; i < m->run_count; i++)
        m->runs[i].closest = closest[i] < 0 ? -1 : m->modelled[closest[i]];
    return true;
}

/* A run without a model of its own joins its closest. */
static bool cluster(us_hmm_analysis *m, const us_run_models *models, us_error *error) {

    us_pool *pool = &m->inputs.pool;
    us_merge *merges = US_NEW(pool, us_merge, m->modelled_count, error);
    float *pairs = US_NEW(pool, float, us_pair_index(m->modelled_count, 0), error);
    if (!merges || !pairs || !us_run_models_cluster(models, merges, pairs, m->work, error))
        return false;
    m->grouping = us_group(&(us_cloud){.count = m->modelled_count, .pairs = pairs}, merges,
                           m->options->grouping, m->work, pool, error);
    for (int i = 0; m->grouping && i < m->modelled_count; i++)
        m->runs[m->modelled[i]].cluster = m->grouping->labels[i];
    for (int i = 0, modelled = 0; m->grouping && i < m->run_count; i++)
        if (modelled < m->modelled_count && m->modelled[modelled] == i)
            modelled++;
        else
            m->runs[i].cluster = m->runs[m->runs[i].closest].cluster;
    return m->grouping != NULL;
}

bool us_hmm_analysis_rank(us_hmm_analysis *m, us_error *error) {
    bool clustered = m->options->cluster;
    us_run_models models;
    return score(m, error) &&
           ((!clustered && m->beside.count == 0) ||
            (match(m, &models, error) && (!clustered || cluster(m, &models, error))));
}
