/*
 * The method of simulated moments, by Gauss-Newton steps. Each round plays bots on the people's
 * levels. The step then closes the gaps between their moments and the people's, against a pull to
 * the prior. So few runs leave the prior nearly as it was, and many outweigh it.
 */
#include "lab/playtest/fit/population.h"

#include "lab/playtest/fit/budget.h"
#include "lab/playtest/fit/evidence.h"

static const double longest_step = 0.4;
/* As a logarithm: how far a speed may be above that which is read off runs, in which people turn
 * and stop. */
static const double most_above_the_reading = 0.12;
/* As a logarithm: how closely the bots' time is held. */
static const double time_within = 0.015;

typedef struct fit {
    const us_population_plan *plan;
    us_fit_parameters parameters;
    double settings[US_MOST_PARAMETERS], prior[US_MOST_PARAMETERS];
    us_trials trials;
    int rounds;
} fit;

/*
 * People hold the key down. If they go slower than a game's `speed`, that is the speed of a sprint
 * or of two keys at once, and says nothing of the next game. So among several games each is played
 * at its own people's pace, lest other traits be bent to explain it.
 */
static void match_paces(us_trials *trials) {
    const us_fit_data *data = trials->data;
    for (int first = 0, end; first < data->level_count; first = end) {
        end = us_game_end(data, first);
        double gap = us_trials_compare(trials, first, end - first, US_SIGN_TOP_SPEED).gap;
        for (us_level_trials *g = trials->levels + first; g < trials->levels + end; g++)
            if (us_controls_of(&g->level->rules) == US_STEERING)
                g->pace = US_CLAMP(g->pace + gap, 0.1, 1);
    }
}

/*
 * A game may hold what no level does, such as hints, and then no persona matches its people in
 * every way. Their time must not be what gives. So a step that would leave the bots over a standard
 * error from it is found again, with that asked for above all else. Returns whether this is such a
 * step. The first round is too early, as the speed is yet to be read.
 */
static bool hold_time(const fit *f, const double *change, us_equations *equations) {
    const us_fit_data *data = f->plan->data;
    us_moment_gap time = us_trials_compare(&f->trials, 0, data->level_count, US_SIGN_TIME);
    double allowed = sqrt(us_time_noise(data, time.variance)), left = time.gap;
    for (int i = 0; i < f->parameters.count; i++)
        left -= time.slopes[i] * change[i];
    if (fabs(left) <= allowed)
        return false;
    us_equations_add(equations, time.slopes, time.gap - copysign(allowed, left),
                     1 / (time_within * time_within));
    return true;
}

/* Later steps are shorter, so that the noise of the runs averages out. */
static void take_step(fit *f) {
    us_equations equations = {.count = f->parameters.count};
    us_evidence_add(&f->trials, &equations);
    double low[US_MOST_PARAMETERS], high[US_MOST_PARAMETERS], change[US_MOST_PARAMETERS];
    for (int i = 0; i < f->parameters.count; i++) {
        us_equations_pull(&equations, i, f->prior[i] - f->settings[i], f->parameters.of[i].leeway);
        low[i] = US_MAX(f->parameters.of[i].low - f->settings[i], -longest_step);
        high[i] = US_MIN(f->parameters.of[i].high - f->settings[i], longest_step);
    }
    us_equations_solve(&equations, low, high, change);
    if (f->plan->data->game_count > 1)
        match_paces(&f->trials);
    else if (f->trials.round > 1 && hold_time(f, change, &equations))
        us_equations_solve(&equations, low, high, change);
    for (int i = 0; i < f->parameters.count; i++)
        f->settings[i] += change[i] * (f->trials.round <= f->rounds / 3 ? 1 : 0.6);
}

/* The logarithm of a share of the speed, or of its spread, as the runs show it; NAN if none does.
 */
static double speed_read_off(const fit *f, const us_fit_parameter *parameter) {
    double sum = 0, weight = 0;
    for (const us_level_trials *g = f->trials.levels;
         g < f->trials.levels + f->plan->data->level_count; g++) {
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
        double read = us_is_of_speed(parameter) ? speed_read_off(f, parameter) : NAN;
        if (isnan(read))
            continue;
        f->settings[i] = US_CLAMP(read, parameter->low, parameter->high);
        /* Where `caution` holds the bots back, nothing else would keep this from drifting up. */
        if (!parameter->of_spread)
            parameter->high = fmin(f->settings[i] + most_above_the_reading, parameter->high);
    }
}

/* `share` is this round's, of the rounds that are averaged. */
static void note_time_gaps(const us_trials *trials, double share, us_time_gap *gaps) {
    for (int i = 0; i < trials->data->level_count; i++) {
        us_moment_gap c = us_trials_compare(trials, i, 1, US_SIGN_TIME);
        if (trials->round == 1)
            gaps[i] = (us_time_gap){.before = c.gap};
        gaps[i].after += share * c.gap;
        gaps[i].variance += share * c.variance;
    }
}

/* The result is the mean of the last two fifths of the rounds. */
static bool play_rounds(fit *f, us_persona *out, us_time_gap *gaps, us_error *error) {
    double mean[US_MOST_PARAMETERS] = {0};
    int averaged = (2 * f->rounds + 2) / 5;
    for (int round = 0; round < f->rounds; round++) {
        double share = round >= f->rounds - averaged ? 1.0 / averaged : 0;
        if (!us_trials_play(&f->trials, f->settings, error))
            return false;
        note_time_gaps(&f->trials, share, gaps);
        take_step(f);
        if (round == 0)
            start_at_their_speed(f);
        for (int i = 0; i < f->parameters.count; i++)
            mean[i] += share * f->settings[i];
        us_show_progress(f->plan->work, "Fitting", round + 1, f->rounds);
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
    f.trials = (us_trials){plan->data, &f.parameters, plan->seed, .work = plan->work};
    us_pool pool = {0};
    us_fit_budget budget = {0};
    bool ok = us_fit_budget_for(plan->data, &plan->prior, plan->effort, plan->work, &budget, &pool,
                                error);
    f.rounds = budget.rounds;
    ok = ok && us_trials_prepare(&f.trials, budget.runs, &pool, error) &&
         play_rounds(&f, out, gaps, error);
    us_trials_free(&f.trials);
    us_pool_free(&pool);
    return ok;
}
