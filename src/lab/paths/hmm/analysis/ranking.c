/* Runs ranked by likelihood, matched to each other's models (Zini, 5.10.1), and clustered (4.4.3).
 */
#include "lab/paths/hmm/analysis/analysis.h"
#include "lab/paths/hmm/cross_likelihood.h"

#include <stdlib.h>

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
        !us_hmm_score(&m->model.hmm, (us_sequences){m->sequences, m->run_count, US_PATH_DIMENSIONS},
                      scores, m->work, error))
        return false;
    for (int i = 0; i < m->run_count; i++) {
        m->runs[i].log_likelihood = scores[i];
        m->runs[i].per_sample = scores[i] / (double)m->sequences[i].count;
        sorted[i] = &m->runs[i];
    }
    qsort(sorted, m->run_count, sizeof(const us_ranked_run *), likeliest_first);
    for (int i = 0; i < m->run_count; i++)
        m->order[i] = (int)(sorted[i] - m->runs);
    return true;
}

static bool match(us_hmm_analysis *m, us_kinship *kinship, us_error *error) {
    const us_dataset *dataset = &m->inputs.dataset;
    us_pool *pool = &m->inputs.pool;
    m->kin_count = US_MIN(dataset->run_count, US_MOST_KIN);
    m->kin = us_draw_sample(dataset->run_count, m->kin_count, dataset->settings.seed, pool, error);
    m->kin_names = US_NEW(pool, const char *, m->kin_count, error);
    us_sequence *sequences = US_NEW(pool, us_sequence, m->kin_count, error);
    int *own = US_NEW(pool, int, m->run_count, error),
        *closest = US_NEW(pool, int, m->run_count, error);
    if (!m->kin || !m->kin_names || !sequences || !own || !closest)
        return false;
    for (int i = 0; i < m->run_count; i++)
        own[i] = -1;
    for (int i = 0; i < m->kin_count; i++) {
        own[m->kin[i]] = i;
        sequences[i] = m->sequences[m->kin[i]];
        m->kin_names[i] = m->runs[m->kin[i]].label;
    }
    if (!us_kinship_of(kinship, (us_sequences){sequences, m->kin_count, US_PATH_DIMENSIONS},
                       dataset->settings.seed, m->work, pool, error) ||
        !us_closest_kin(kinship, (us_sequences){m->sequences, m->run_count, US_PATH_DIMENSIONS},
                        own, closest, m->work, error))
        return false;
    for (int i = 0; i < m->run_count; i++)
        m->runs[i].closest = closest[i] < 0 ? -1 : m->kin[closest[i]];
    return true;
}

/* A run without a model of its own joins its closest. */
static bool cluster(us_hmm_analysis *m, const us_kinship *kinship, us_error *error) {

    us_pool *pool = &m->inputs.pool;
    us_merge *merges = US_NEW(pool, us_merge, m->kin_count, error);
    float *pairs = US_NEW(pool, float, us_pair_index(m->kin_count, 0), error);
    if (!merges || !pairs || !us_cluster_kin(kinship, merges, pairs, m->work, error))
        return false;
    m->grouping = us_group(&(us_cloud){.count = m->kin_count, .pairs = pairs}, merges,
                           m->options->grouping, m->work, pool, error);
    for (int i = 0; m->grouping && i < m->kin_count; i++)
        m->runs[m->kin[i]].cluster = m->grouping->labels[i];
    for (int i = 0, kin = 0; m->grouping && i < m->run_count; i++)
        if (kin < m->kin_count && m->kin[kin] == i)
            kin++;
        else
            m->runs[i].cluster = m->runs[m->runs[i].closest].cluster;
    return m->grouping != NULL;
}

bool us_hmm_analysis_rank(us_hmm_analysis *m, us_error *error) {
    bool clustered = m->options->cluster;
    us_kinship kinship;
    return score(m, error) &&
           ((!clustered && m->guests.count == 0) ||
            (match(m, &kinship, error) && (!clustered || cluster(m, &kinship, error))));
}
