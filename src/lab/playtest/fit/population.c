/*
 * The method of simulated moments, by Gauss-Newton steps. Each round plays bots on the people's
 * levels and records them as the people were. Half play the current persona, which shows the gaps
 * between their moments and the people's. The other half play in pairs on one seed, with every
 * parameter nudged up in one and down in the other, which shows all the slopes at once. The step
 * closes the gaps, each weighted by how well the people's runs pin it down, against a pull to the
 * prior. So few runs leave the prior nearly as it was, and many outweigh it.
 */
#include "lab/playtest/fit/population.h"

#include "lab/platform/loop.h"
#include "lab/playtest/fit/budget.h"
#include "lab/playtest/fit/moments.h"
#include "runtime/base/random.h"
#include "runtime/playtest/explore/playthrough.h"

enum { RUNS_A_BATCH = 4 };
static const double longest_step = 0.4;
/* What a slope keeps of earlier rounds. */
static const double slope_memory = 0.92;
/* A slope counts only as far as its square exceeds this many times its variance. */
static const double doubt = 3;
/* The bots' variance counts as much as this many people's. */
static const double borrowed_runs = 8;
/* Tiles along one route rise and fall together; they are worth about this many separate signs. */
static const double route_signs = 6;
/* As a logarithm: how far a speed may be above that which is read off runs, in which people turn
 * and stop. */
static const double most_above_the_reading = 0.12;
/* In deviations between runs. */
static const double far_off = 1.4;
/* How long a level takes is what a playtest is for, and counts as this many signs. */
static const double time_signs = 4;

_Static_assert(US_MOST_PARAMETERS <= 64, "a batch has one bit of a word for each nudge");

typedef double slope_table[US_MOST_MOMENTS][US_MOST_PARAMETERS];

typedef struct level_trials {
    const us_fit_level *level;
    double worth; /* Of each of the people's runs: under 1 where there are many. */
    double pace;  /* Its game's, as a share of the persona's. */
    us_moments people, bots;
    slope_table slopes;
    double noise[US_MOST_MOMENTS]; /* The variance of a slope, times its nudge squared. */
    int batches;
    us_signature *plain, *nudged; /* Two of each for every batch. */
    uint64_t *nudges; /* A batch's pair has each parameter up or down by a bit of this. */
} level_trials;

typedef struct run_buffer {
    us_playthrough playthrough;
    us_path recorded;
} run_buffer;

typedef struct fit {
    const us_population_plan *plan;
    us_fit_parameters parameters;
    double settings[US_MOST_PARAMETERS], prior[US_MOST_PARAMETERS];
    level_trials *levels;
    int level_count;
    struct batch {
        level_trials *level;
        int number;
    } * batches;
    int batch_count;
    run_buffer *buffers;
    int round, rounds;
} fit;

static bool is_of_speed(const us_fit_parameter *parameter) {
    return parameter->trait == US_TRAIT(pace) || parameter->trait == US_TRAIT(key_pace);
}

static double nudge_of(const fit *f, uint64_t nudges, int parameter) {
    return (nudges >> parameter & 1 ? 1 : -1) * f->parameters.of[parameter].nudge;
}

/* Two runs of the current persona, and then a pair on one seed that is nudged both ways. */
static bool play_batch(void *context, size_t index, int slot, us_error *error) {
    const fit *f = context;
    level_trials *g = f->batches[index].level;
    int number = f->batches[index].number;
    us_random random = {us_seed_for(us_seed_for(f->plan->seed, f->round), index)};
    uint64_t nudges = g->nudges[number] = us_random_bits(&random), seed = 0;
    run_buffer *t = &f->buffers[slot];
    for (int run = 0; run < RUNS_A_BATCH; run++) {
        double settings[US_MOST_PARAMETERS], way = run < 2 ? 0 : run == 2 ? 1 : -1;
        for (int parameter = 0; parameter < f->parameters.count; parameter++)
            settings[parameter] = f->settings[parameter] + way * nudge_of(f, nudges, parameter);
        us_persona persona = us_fit_parameters_persona(&f->parameters, settings);
        persona.traits.pace *= (float)g->pace;
        seed = way < 0 ? seed : us_random_bits(&random);
        us_playthrough_plan plan = {g->level->reader.level,
                                    &g->level->rules,
                                    {.kind = &us_persona_player, .settings = &persona},
                                    seed,
                                    us_work_may_go_on,
                                    f->plan->work};
        us_signature *signature = &(run < 2 ? g->plain : g->nudged)[2 * number + run % 2];
        if (!us_playthrough_play(&plan, &t->playthrough, error) ||
            !us_fit_level_signature(g->level, &t->playthrough.path, t->playthrough.finished,
                                    &t->recorded, signature, error))
            return false;
    }
    return true;
}

/* A slope that is known to be 0 is kept so, as its noise would hold the parameter back. And speed
 * goes by the signs of speed alone, lest standing be taken for slow walking. */
static bool may_explain(const us_fit_parameter *parameter, const us_fit_level *level, int moment) {
    int sign = moment < US_FIRST_ROUTE_MOMENT ? moment % US_SIGN_COUNT : -1;
    return us_fit_level_shows(level, parameter->trait) &&
           (!is_of_speed(parameter) || sign == US_SIGN_PACE || sign == US_SIGN_CRUISING ||
            sign == US_SIGN_TOP_SPEED);
}

/* Takes the bots' moments on one level, and blends the slopes that this round shows into those of
 * earlier rounds. */
static bool measure_level(void *context, size_t index, int slot, us_error *error) {
    (void)slot, (void)error;
    const fit *f = context;
    level_trials *g = &f->levels[index];
    us_moments_of(g->plain, 2 * g->batches, g->level->reader.tile_count, &g->bots);
    double fresh = US_MAX(1.0 / (f->round + 1), 1 - slope_memory);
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
            for (int parameter = 0; difference != 0 && parameter < f->parameters.count; parameter++)
                sums[parameter] +=
                    g->nudges[batch] >> parameter & 1 ? weight * difference : -weight * difference;
        }
        if (total > 0)
            g->noise[moment] = (1 - fresh) * (1 - fresh) * g->noise[moment] +
                               fresh * fresh * squares / total / total;
        for (int parameter = 0; total > 0 && parameter < f->parameters.count; parameter++)
            if (may_explain(&f->parameters.of[parameter], g->level, moment))
                g->slopes[moment][parameter] +=
                    fresh * (sums[parameter] / total / 2 / f->parameters.of[parameter].nudge -
                             g->slopes[moment][parameter]);
    }
    return true;
}

/* A moment summed over some levels, each by the people's weight there. */
typedef struct comparison {
    double weight, gap, variance, slopes[US_MOST_PARAMETERS];
} comparison;

static comparison compare(const fit *f, int first_level, int count, int moment) {
    comparison c = {0};
    double theirs = 0, ours = 0, freedom = 0, noise = 0;
    for (const level_trials *g = f->levels + first_level; g < f->levels + first_level + count;
         g++) {
        double weight = g->bots.weight[moment] > 0 ? g->people.weight[moment] : 0;
        c.weight += weight;
        c.gap += weight * (g->people.mean[moment] - g->bots.mean[moment]);
        theirs += weight * g->people.variance[moment];
        ours += weight * g->bots.variance[moment];
        noise += weight * weight * g->noise[moment];
        freedom += US_MAX(weight - 1, 0);
        for (int parameter = 0; parameter < f->parameters.count; parameter++)
            c.slopes[parameter] += weight * g->slopes[moment][parameter];
    }
    if (c.weight == 0)
        return c;
    c.gap /= c.weight;
    /* A slope that is only noise, times a gap that cannot be closed, would drag its parameter
     * about. */
    for (int parameter = 0; parameter < f->parameters.count; parameter++) {
        double effect = c.slopes[parameter] * f->parameters.of[parameter].nudge;
        c.slopes[parameter] *= US_MAX(1 - doubt * noise / (effect * effect + 1e-30), 0) / c.weight;
    }
    c.variance = (theirs + borrowed_runs * ours / c.weight) / (freedom + borrowed_runs);
    return c;
}

/* From 1 down to 0. Among several games, one that is far from the bots in some way has a clock,
 * controls or tasks of its own, which say nothing of people. */
static double credence(const fit *f, comparison c) {
    double odd = f->plan->data->game_count > 1
                     ? c.gap * c.gap / (far_off * far_off * c.variance + 1e-12)
                     : 0;
    return 1 / (1 + odd * odd);
}

/* A gap far beyond the spread of runs is one that no persona closes, and must not rule the rest. */
static void add_comparison(const fit *f, us_equations *equations, comparison c, double share) {
    double variance = c.variance + c.gap * c.gap;
    if (c.weight > 0 && variance > 1e-9)
        us_equations_add(equations, c.slopes, c.gap, share * credence(f, c) * c.weight / variance);
}

static void add_level(const fit *f, int index, double share, us_equations *equations) {
    const us_moments *bots = &f->levels[index].bots;
    double varying = 0;
    for (int moment = US_FIRST_ROUTE_MOMENT; moment < bots->count; moment++)
        varying += 4 * bots->variance[moment];
    for (int moment = 0; moment < bots->count; moment++) {
        if (us_moment_is_of_manner(moment))
            continue;
        comparison c = compare(f, index, 1, moment);
        bool of_route = moment >= US_FIRST_ROUTE_MOMENT;
        /* A tile that nearly all pass, or nearly none, is known less well than it seems. */
        c.variance += of_route ? 0.05 : 0;
        c.weight *= share * f->levels[index].worth;
        add_comparison(f, equations, c,
                       of_route                 ? route_signs / US_MAX(varying, route_signs)
                       : moment == US_SIGN_TIME ? time_signs
                                                : 1);
    }
}

/*
 * People hold the key down. If they go slower than a game's `speed`, that is the speed of a sprint
 * or of two keys at once, and says nothing of the next game. So among several games each is played
 * at its own people's pace, lest other traits be bent to explain it.
 */
static void match_pace(fit *f, int first, int end) {
    double gap = compare(f, first, end - first, US_SIGN_TOP_SPEED).gap;
    for (level_trials *g = f->levels + first; g < f->levels + end; g++)
        if (f->plan->data->game_count > 1 && us_controls_of(&g->level->rules) == US_STEERING)
            g->pace = US_CLAMP(g->pace + gap, 0.1, 1);
}

/* Moments of manner are pooled over a game's levels, and the rest count level by level. Returns the
 * first level of the next game. */
static int add_game(fit *f, int first, us_equations *equations) {
    int end = first;
    double runs = 0, worth = 0;
    for (; end < f->level_count && f->levels[end].level->game == f->levels[first].level->game;
         end++) {
        runs += f->levels[end].level->count;
        worth += f->levels[end].level->count * f->levels[end].worth;
    }
    /* Where people were busy with what the level does not hold, their routes and stops show that
     * too, and would be matched by making every player aimless. */
    double share = fmin(credence(f, compare(f, first, end - first, US_SIGN_TIME)),
                        credence(f, compare(f, first, end - first, US_SIGN_STANDING)));
    for (int moment = 0; moment < US_FIRST_ROUTE_MOMENT; moment++)
        if (us_moment_is_of_manner(moment))
            add_comparison(f, equations, compare(f, first, end - first, moment),
                           share * worth / runs);
    for (int i = first; i < end; i++)
        add_level(f, i, share, equations);
    match_pace(f, first, end);
    return end;
}

/* Later steps are shorter, so that the noise of the runs averages out. */
static void take_step(fit *f) {
    us_equations equations = {.count = f->parameters.count};
    for (int first = 0; first < f->level_count;)
        first = add_game(f, first, &equations);

    double low[US_MOST_PARAMETERS], high[US_MOST_PARAMETERS], change[US_MOST_PARAMETERS];
    for (int i = 0; i < f->parameters.count; i++) {
        us_equations_pull(&equations, i, f->prior[i] - f->settings[i], f->parameters.of[i].leeway);
        low[i] = US_MAX(f->parameters.of[i].low - f->settings[i], -longest_step);
        high[i] = US_MIN(f->parameters.of[i].high - f->settings[i], longest_step);
    }
    us_equations_solve(&equations, low, high, change);
    for (int i = 0; i < f->parameters.count; i++)
        f->settings[i] += change[i] * (f->round < f->rounds / 3 ? 1 : 0.6);
}

static bool prepare(fit *f, us_pool *pool, us_error *error) {
    const us_fit_data *data = f->plan->data;
    us_fit_budget budget;
    if (!us_fit_budget_for(data, &f->plan->prior, f->plan->effort, f->plan->work, &budget, pool,
                           error))
        return false;
    size_t batches = 0;
    for (int i = 0; i < data->level_count; i++)
        batches += budget.runs[i] / RUNS_A_BATCH;
    f->rounds = budget.rounds;
    f->level_count = data->level_count;
    f->levels = US_NEW(pool, level_trials, f->level_count, error);
    f->batches = US_NEW(pool, struct batch, batches, error);
    f->buffers = US_NEW(pool, run_buffer, us_loop_slots(f->plan->work), error);
    if (!f->levels || !f->batches || !f->buffers)
        return false;
    for (int i = 0; i < f->level_count; i++) {
        level_trials *g = &f->levels[i];
        g->level = &data->levels[i];
        g->worth = us_fit_worth(data, i) / g->level->count;
        g->pace = 1;
        g->batches = budget.runs[i] / RUNS_A_BATCH;
        g->plain = US_NEW(pool, us_signature, 2 * (size_t)g->batches, error);
        g->nudged = US_NEW(pool, us_signature, 2 * (size_t)g->batches, error);
        g->nudges = US_NEW(pool, uint64_t, g->batches, error);
        if (!g->plain || !g->nudged || !g->nudges)
            return false;
        us_moments_of(data->signatures + g->level->first, g->level->count,
                      g->level->reader.tile_count, &g->people);
        for (int number = 0; number < g->batches; number++)
            f->batches[f->batch_count++] = (struct batch){g, number};
    }
    return true;
}

/* The logarithm of a share of the speed, or of its spread, as the runs show it; NAN if none does.
 */
static double speed_read_off(const fit *f, const us_fit_parameter *parameter) {
    double sum = 0, weight = 0;
    for (const level_trials *g = f->levels; g < f->levels + f->level_count; g++) {
        bool on_grid = g->level->rules.move == US_MOVE_GRID;
        int sign = on_grid ? US_SIGN_PACE : US_SIGN_TOP_SPEED;
        double mean = g->people.mean[sign], deviation = sqrt(g->people.variance[sign]);
        if (!us_fit_level_shows(g->level, parameter->trait) || g->people.weight[sign] == 0)
            continue;
        weight += g->people.weight[sign];
        sum +=
            g->people.weight[sign] *
            (parameter->of_spread ? us_log((float)(0.01 + 0.7 * deviation / (on_grid ? 1 : mean)))
             : on_grid            ? -mean - us_log(g->level->rules.speed)
                                  : us_log((float)mean));
    }
    return weight > 0 ? sum / weight : NAN;
}

/* Near the rules' speed a nudge shows nothing, so the search goes on from the people's own. */
static void start_at_their_speed(fit *f) {
    for (int i = 0; i < f->parameters.count; i++) {
        us_fit_parameter *parameter = &f->parameters.of[i];
        double read = is_of_speed(parameter) ? speed_read_off(f, parameter) : NAN;
        if (isnan(read))
            continue;
        f->settings[i] = US_CLAMP(read, parameter->low, parameter->high);
        /* Where `caution` holds the bots back, nothing else would keep this from drifting up. */
        if (!parameter->of_spread)
            parameter->high = fmin(f->settings[i] + most_above_the_reading, parameter->high);
    }
}

/* `share` is this round's, of the rounds that are averaged. */
static void note_time_gaps(const fit *f, double share, us_time_gap *gaps) {
    for (int i = 0; i < f->level_count; i++) {
        comparison c = compare(f, i, 1, US_SIGN_TIME);
        if (f->round == 0)
            gaps[i] = (us_time_gap){.before = c.gap};
        gaps[i].after += share * c.gap;
        gaps[i].variance += share * c.variance;
    }
}

static bool play_rounds(fit *f, us_persona *out, us_time_gap *gaps, us_error *error) {
    /* Progress goes by rounds, so the loops within them keep quiet. */
    const us_work *work = f->plan->work;
    us_work silent = us_work_unseen(work);
    double mean[US_MOST_PARAMETERS] = {0};
    int averaged = (2 * f->rounds + 2) / 5;
    for (f->round = 0; f->round < f->rounds; f->round++) {
        if (!us_loop_run(&silent, &(us_loop){"", f->batch_count, f, play_batch, NULL}, error) ||
            !us_loop_run(&silent, &(us_loop){"", f->level_count, f, measure_level, NULL}, error))
            return false;
        note_time_gaps(f, f->round >= f->rounds - averaged ? 1.0 / averaged : 0, gaps);
        take_step(f);
        if (f->round == 0)
            start_at_their_speed(f);
        for (int i = 0; f->round >= f->rounds - averaged && i < f->parameters.count; i++)
            mean[i] += f->settings[i] / averaged;
        us_show_progress(work, "Fitting", f->round + 1, f->rounds);
    }
    *out = us_fit_parameters_persona(&f->parameters, mean);
    return true;
}

bool us_population_fit(const us_population_plan *plan, us_persona *out, us_time_gap *gaps,
                       us_error *error) {
    fit f = {.plan = plan,
             .parameters = us_fit_parameters_for(&plan->prior, plan->guessed, plan->data)};
    us_fit_parameters_read(&f.parameters, &plan->prior, f.prior);
    us_fit_parameters_read(&f.parameters, &plan->prior, f.settings);
    us_pool pool = {0};
    bool ok = prepare(&f, &pool, error) && play_rounds(&f, out, gaps, error);
    for (int slot = 0; f.buffers && slot < us_loop_slots(plan->work); slot++) {
        us_path_free(&f.buffers[slot].playthrough.path);
        us_path_free(&f.buffers[slot].recorded);
    }
    us_pool_free(&pool);
    return ok;
}
