/*
 * Bots are recorded as the people were. Half play the current persona, which shows the gaps between
 * their moments and the people's. The other half play in pairs on one seed, with every parameter
 * nudged up in one and down in the other, which shows all the slopes at once.
 */
#include "lab/playtest/fit/trials.h"

#include "lab/platform/loop.h"
#include "lab/playtest/fit/budget.h"
#include "runtime/base/random.h"
#include "runtime/playtest/explore/playthrough.h"

enum { RUNS_A_BATCH = 4 };
/* What a slope keeps of earlier rounds. */
static const double slope_memory = 0.92;
/* A slope counts only as far as its square exceeds this many times its variance. */
static const double doubt = 3;
/* The bots' variance counts as much as this many people's. */
static const double borrowed_runs = 8;

_Static_assert(US_MOST_PARAMETERS <= 64, "a batch has one bit of a word for each nudge");

struct us_trial_batch {
    us_level_trials *level;
    int number;
};

struct us_trial_buffer {
    us_playthrough playthrough;
    us_path recorded;
};

bool us_trials_prepare(us_trials *t, const int *runs, us_pool *pool, us_error *error) {
    const us_fit_data *data = t->data;
    size_t batches = 0;
    for (int i = 0; i < data->level_count; i++)
        batches += runs[i] / RUNS_A_BATCH;
    t->levels = US_NEW(pool, us_level_trials, data->level_count, error);
    t->batches = US_NEW(pool, struct us_trial_batch, batches, error);
    t->buffers = US_NEW(pool, struct us_trial_buffer, us_loop_slots(t->work), error);
    if (!t->levels || !t->batches || !t->buffers)
        return false;
    for (int i = 0; i < data->level_count; i++) {
        us_level_trials *g = &t->levels[i];
        g->level = &data->levels[i];
        g->worth = us_fit_worth(data, i) / g->level->count;
        g->pace = 1;
        g->batches = runs[i] / RUNS_A_BATCH;
        g->plain = US_NEW(pool, us_signature, 2 * (size_t)g->batches, error);
        g->nudged = US_NEW(pool, us_signature, 2 * (size_t)g->batches, error);
        g->nudges = US_NEW(pool, uint64_t, g->batches, error);
        if (!g->plain || !g->nudged || !g->nudges)
            return false;
        us_moments_of(data->signatures + g->level->first, g->level->count,
                      g->level->reader.tile_count, &g->people);
        for (int number = 0; number < g->batches; number++)
            t->batches[t->batch_count++] = (struct us_trial_batch){g, number};
    }
    return true;
}

void us_trials_free(us_trials *t) {
    for (int slot = 0; t->buffers && slot < us_loop_slots(t->work); slot++) {
        us_path_free(&t->buffers[slot].playthrough.path);
        us_path_free(&t->buffers[slot].recorded);
    }
}

static double nudge_of(const us_trials *t, uint64_t nudges, int parameter) {
    return (nudges >> parameter & 1 ? 1 : -1) * t->parameters->of[parameter].nudge;
}

/* Two runs of the current persona, and then a pair on one seed that is nudged both ways. */
static bool play_batch(void *context, size_t index, int slot, us_error *error) {
    const us_trials *t = context;
    us_level_trials *g = t->batches[index].level;
    int number = t->batches[index].number;
    us_random random = {us_seed_for(us_seed_for(t->seed, t->round), index)};
    uint64_t nudges = g->nudges[number] = us_random_bits(&random), seed = 0;
    struct us_trial_buffer *buffer = &t->buffers[slot];
    for (int run = 0; run < RUNS_A_BATCH; run++) {
        double settings[US_MOST_PARAMETERS], way = run < 2 ? 0 : run == 2 ? 1 : -1;
        for (int parameter = 0; parameter < t->parameters->count; parameter++)
            settings[parameter] = t->settings[parameter] + way * nudge_of(t, nudges, parameter);
        us_persona persona = us_fit_parameters_persona(t->parameters, settings);
        persona.traits.pace *= (float)g->pace;
        seed = way < 0 ? seed : us_random_bits(&random);
        us_playthrough_plan plan = {g->level->reader.level,
                                    &g->level->rules,
                                    {.kind = &us_persona_player, .settings = &persona},
                                    seed,
                                    us_work_may_go_on,
                                    t->work};
        us_signature *signature = &(run < 2 ? g->plain : g->nudged)[2 * number + run % 2];
        if (!us_playthrough_play(&plan, &buffer->playthrough, error) ||
            !us_fit_level_signature(g->level, &buffer->playthrough.path,
                                    buffer->playthrough.finished, &buffer->recorded, signature,
                                    error))
            return false;
    }
    return true;
}

/* A slope that is known to be 0 is kept so, as its noise would hold the parameter back. And speed
 * goes by the signs of speed alone, lest standing be taken for slow walking. */
static bool may_explain(const us_fit_parameter *parameter, bool shown, int moment) {
    int sign = moment < US_FIRST_ROUTE_MOMENT ? moment % US_SIGN_COUNT : -1;
    return shown && (!us_is_of_speed(parameter) || sign == US_SIGN_PACE ||
                     sign == US_SIGN_CRUISING || sign == US_SIGN_TOP_SPEED);
}

/* Takes the bots' moments on one level, and blends the slopes that this round shows into those of
 * earlier rounds. */
static bool measure_level(void *context, size_t index, int slot, us_error *error) {
    (void)slot, (void)error;
    const us_trials *t = context;
    us_level_trials *g = &t->levels[index];
    us_moments_of(g->plain, 2 * g->batches, g->level->reader.tile_count, &g->bots);
    bool shown[US_MOST_PARAMETERS];
    for (int parameter = 0; parameter < t->parameters->count; parameter++)
        shown[parameter] = us_fit_level_shows(g->level, t->parameters->of[parameter].trait);
    double fresh = US_MAX(1.0 / (t->round + 1), 1 - slope_memory);
    for (int moment = 0; moment < g->bots.count; moment++) {
        double sums[US_MOST_PARAMETERS] = {0}, total = 0, squares = 0;
        for (int batch = 0; batch < g->batches; batch++) {
            double up_weight, down_weight;
            double difference =
                us_moment_of_run(&g->bots, &g->nudged[2 * batch], moment, &up_weight) -
                us_moment_of_run(&g->bots, &g->nudged[2 * batch + 1], moment, &down_weight);
            double weight = US_MIN(up_weight, down_weight);
            total += weight;
            squares += weight * weight * difference * difference / 4;
            for (int parameter = 0; difference != 0 && parameter < t->parameters->count;
                 parameter++)
                sums[parameter] +=
                    g->nudges[batch] >> parameter & 1 ? weight * difference : -weight * difference;
        }
        if (total > 0)
            g->noise[moment] = (1 - fresh) * (1 - fresh) * g->noise[moment] +
                               fresh * fresh * squares / total / total;
        for (int parameter = 0; total > 0 && parameter < t->parameters->count; parameter++)
            if (may_explain(&t->parameters->of[parameter], shown[parameter], moment))
                g->slopes[moment][parameter] +=
                    fresh * (sums[parameter] / total / 2 / t->parameters->of[parameter].nudge -
                             g->slopes[moment][parameter]);
    }
    return true;
}

bool us_trials_play(us_trials *t, const double *settings, us_error *error) {
    /* Progress goes by rounds, so the loops within them keep quiet. */
    us_work silent = us_work_unseen(t->work);
    t->settings = settings;
    bool ok =
        us_loop_run(&silent, &(us_loop){"", t->batch_count, t, play_batch, NULL}, error) &&
        us_loop_run(&silent, &(us_loop){"", t->data->level_count, t, measure_level, NULL}, error);
    t->round++;
    return ok;
}

us_moment_gap us_trials_compare(const us_trials *t, int first_level, int count, int moment) {
    us_moment_gap c = {0};
    double theirs = 0, ours = 0, freedom = 0, noise = 0;
    for (const us_level_trials *g = t->levels + first_level; g < t->levels + first_level + count;
         g++) {
        double weight = g->bots.weight[moment] > 0 ? g->people.weight[moment] : 0;
        c.weight += weight;
        c.gap += weight * (g->people.mean[moment] - g->bots.mean[moment]);
        theirs += weight * g->people.variance[moment];
        ours += weight * g->bots.variance[moment];
        noise += weight * weight * g->noise[moment];
        freedom += US_MAX(weight - 1, 0);
        for (int parameter = 0; parameter < t->parameters->count; parameter++)
            c.slopes[parameter] += weight * g->slopes[moment][parameter];
    }
    if (c.weight == 0)
        return c;
    c.gap /= c.weight;
    /* A slope that is only noise, times a gap that cannot be closed, would drag its parameter
     * about. */
    for (int parameter = 0; parameter < t->parameters->count; parameter++) {
        double effect = c.slopes[parameter] * t->parameters->of[parameter].nudge;
        c.slopes[parameter] *= US_MAX(1 - doubt * noise / (effect * effect + 1e-30), 0) / c.weight;
    }
    c.variance = (theirs + borrowed_runs * ours / c.weight) / (freedom + borrowed_runs);
    return c;
}
