#include "lab/evolution/animat/training.h"

#include "lab/platform/loop.h"

static const double weight_limit = 4;

typedef struct trainer {
    const us_recipe *recipe;
    const us_behaviours *others;
    const us_work *work;
    us_drill drill;
    us_candidates candidates;
    double *costs;

    us_behaviour_training *record;
    int tried, counts[US_TRAINING_POINTS];
    us_behaviour best;
    double best_fitness;
} trainer;

typedef struct tally {
    us_script *script;
    us_drill_scores sums;
    int steps;
} tally;

static bool watch(void *context, const us_drill_step *step, us_error *error) {
    tally *t = context;
    double fitness;
    if (!us_script_fitness(t->script, step, &fitness, error))
        return false;
    t->sums.fitness += fitness;
    t->sums.collisions += step->collided;
    t->sums.speed += step->speed;
    t->steps++;
    return true;
}

/* The script starts afresh, so that nothing that it keeps passes from one candidate to the next. */
static bool score(const trainer *s, const us_drill *drill, const us_behaviour *net,
                  us_drill_scores *scores, us_error *error) {
    us_behaviours behaviours = *s->others;
    behaviours.of[s->recipe->behaviour] = *net;
    tally t = {.script = us_script_open(&s->recipe->script, error)};
    bool ok = t.script && us_drill_run(drill, &behaviours, s->recipe->behaviour, watch, &t, error);
    us_script_close(t.script);
    if (ok)
        *scores = (us_drill_scores){t.sums.fitness / t.steps, t.sums.collisions / t.steps,
                                    t.sums.speed / t.steps};
    return ok;
}

static us_behaviour net_of(const trainer *s, size_t candidate) {
    us_behaviour net = s->recipe->net;
    size_t genes = us_behaviour_weights(&net);
    for (size_t i = 0; i < genes; i++)
        net.weights[i] = (float)s->candidates.genes[candidate * genes + i];
    return net;
}

static bool try_one(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    trainer *s = context;
    us_behaviour net = net_of(s, index);
    us_drill_scores scores = {0};
    bool ok = score(s, &s->drill, &net, &scores, error);
    s->costs[index] = -scores.fitness;
    return ok;
}

static bool judge(void *context, us_candidates candidates, double *costs, us_error *error) {
    trainer *s = context;
    s->candidates = candidates;
    s->costs = costs;
    us_work silent = us_work_unseen(s->work);
    if (!us_loop_run(&silent, &(us_loop){"", candidates.count, s, try_one, NULL}, error))
        return false;
    for (int i = 0; i < candidates.count; i++) {
        int period = s->tried++ * US_TRAINING_POINTS / s->recipe->evaluations;
        if (-costs[i] > s->best_fitness) {
            s->best_fitness = -costs[i];
            s->best = net_of(s, i);
        }
        double mean = s->record->mean[period].y;
        s->record->mean[period] =
            (us_point){s->tried, mean - (costs[i] + mean) / ++s->counts[period]};
        s->record->best[period] = (us_point){s->tried, s->best_fitness};
    }
    return true;
}

bool us_train_behaviour(const us_recipe *recipe, const us_optimiser *optimiser, uint64_t seed,
                        us_behaviours *behaviours, us_behaviour_training *training,
                        const us_work *work, us_error *error) {
    trainer s = {recipe, behaviours, work, .record = training, .best_fitness = -INFINITY};
    us_drill fresh = {0};
    *training = (us_behaviour_training){0};
    seed = us_seed_for(seed, recipe->behaviour);
    us_problem problem = {us_behaviour_weights(&recipe->net), recipe->evaluations, -weight_limit,
                          weight_limit, seed};
    bool ok = us_drill_create(&s.drill, us_seed_for(seed, 1), error) &&
              us_drill_create(&fresh, us_seed_for(seed, 2), error) &&
              us_optimise(optimiser, &problem, judge, &s, work, error) &&
              score(&s, &s.drill, &s.best, &training->trained, error) &&
              score(&s, &fresh, &s.best, &training->fresh, error);
    if (ok)
        behaviours->of[recipe->behaviour] = s.best;
    us_drill_free(&s.drill);
    us_drill_free(&fresh);
    return ok;
}
