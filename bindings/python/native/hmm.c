/* Hidden Markov models, whose arrays are Python's. */
#include "native.h"

#include "lab/paths/hmm/selection.h"

#include <string.h>

/* Its `of` is NULL on failure. */
static us_sequences split(const us_py_sequences *given, int dimensions, us_pool *pool,
                          us_error *error) {
    us_sequence *of = US_NEW(pool, us_sequence, given->count, error);
    for (int64_t i = 0, at = 0; of && i < given->count; at += given->lengths[i++])
        of[i] = (us_sequence){given->samples + at * dimensions, (size_t)given->lengths[i]};
    return (us_sequences){of, given->count, dimensions};
}

static void hand_over(us_hmm *to, const us_hmm *from) {
    size_t row = sizeof(double) * (to->states = from->states);
    memcpy(to->start, from->start, row);
    memcpy(to->transitions, from->transitions, row * from->states);
    memcpy(to->means, from->means, row * from->dimensions);
    memcpy(to->variances, from->variances, row * from->dimensions);
}

bool us_py_hmm_fit(us_py_call *call, us_hmm *model, const us_py_sequences *sequences,
                   int32_t fewest, double least_variance, uint64_t seed) {
    us_pool pool = {0};
    us_work work = us_py_work(call);
    us_sequences all = split(sequences, model->dimensions, &pool, &call->error);
    us_hmm_search search = {fewest, model->states, us_bic_patience(all.count), least_variance,
                            seed};
    us_hmm_fit fit;
    bool ok = all.of && us_hmm_select(&fit, all, &search, &work, &pool, &call->error);
    if (ok)
        hand_over(model, &fit.model);
    us_pool_free(&pool);
    return us_py_end(call, ok);
}

bool us_py_hmm_train(us_py_call *call, us_hmm *model, const us_py_sequences *sequences,
                     const us_training *training) {
    us_pool pool = {0};
    us_work work = us_py_work(call);
    us_sequences all = split(sequences, model->dimensions, &pool, &call->error);
    bool ok = all.of && us_hmm_train(model, all, training, &(double){0}, &work, &call->error);
    us_pool_free(&pool);
    return us_py_end(call, ok);
}

bool us_py_hmm_score(us_py_call *call, const us_hmm *model, const us_py_sequences *sequences,
                     double *out) {
    us_pool pool = {0};
    us_work work = us_py_work(call);
    us_sequences all = split(sequences, model->dimensions, &pool, &call->error);
    bool ok = all.of && us_hmm_score(model, all, out, &work, &call->error);
    us_pool_free(&pool);
    return us_py_end(call, ok);
}

bool us_py_hmm_decode(us_py_call *call, const us_hmm *model, const us_py_sequences *sequences,
                      int32_t *out) {
    us_pool pool = {0};
    us_work work = us_py_work(call);
    us_sequences all = split(sequences, model->dimensions, &pool, &call->error);
    bool ok = all.of != NULL;
    for (int i = 0; ok && i < all.count; out += all.of[i++].count)
        ok = us_work_may_go_on(&work, &call->error) &&
             us_hmm_decode(model, all.of[i], out, &call->error);
    us_pool_free(&pool);
    return us_py_end(call, ok);
}
