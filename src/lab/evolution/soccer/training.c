/*
 * A candidate's cost is the number of rungs above its opponent, plus a part from 0 to 1 that falls
 * with its lead in goals. So a cost against a stronger opponent is always lower, and an optimiser
 * that remembers old costs is not held back by them.
 */
#include "lab/evolution/soccer/training.h"

#include "lab/platform/loop.h"
#include "runtime/match/roster.h"

#include <string.h>

const char *const us_rungs[US_RUNGS] = {"random", "chaser", "tactician", "minimax"};

/* Training meets a minimax that searches less, to save time. The trials meet the usual one. */
enum { TRAINING_GAMES = 4, FINALISTS = 10, FINAL_GAMES = 30, SPARRING_NODES = 200 };
enum { FOR_TRAINING, FOR_THE_FINAL, FOR_TRIALS, FOR_THE_OPTIMISER };
/* The next opponent comes once a period's candidates lead by so many goals a game, on average. */
static const double lead_to_pass = 0.5;

/* Each of some candidates plays so many games against one rung, changing sides on each seed. */
typedef struct fixture {
    const us_soccer_rules *rules;
    us_candidates candidates;
    int rung, games;
    bool sparring;
    uint64_t seed;
    us_game_record *records; /* For each candidate. */
    int (*scores)[2];        /* For each slot of the loop. */
} fixture;

typedef struct trainer {
    fixture fixture;
    us_work work;
    uint64_t seed;
    us_soccer_training *training;
    int evaluations;
    us_training_period period; /* So far. */
} trainer;

static bool play_game(void *context, size_t index, int slot, us_error *error) {
    const fixture *f = context;
    int game = (int)(index % f->games), seat = game % 2;
    uint8_t model[8 * (US_SOCCER_FEATURES + 2)];
    size_t size = us_weights_save(f->candidates.genes + index / f->games * US_SOCCER_FEATURES,
                                  model, sizeof model);
    us_setup setup;
    us_game_loop game_loop = {0};
    us_footballer_settings *opponent = NULL;
    bool ok = us_setup_create(&setup, us_soccer()->name, "", error) &&
              us_setup_seat(&setup, seat, US_IMITATOR, error) &&
              (opponent = us_setup_seat(&setup, !seat, us_rungs[f->rung], error));
    if (ok) {
        opponent->nodes = f->sparring ? SPARRING_NODES : opponent->nodes;
        setup.players[seat].learnt = (us_bytes){model, size};
        us_match_plan plan = us_setup_plan(&setup, us_seed_for(f->seed, game / 2));
        plan.rules = f->rules;
        ok = us_game_loop_start(&game_loop, &plan, error);
    }
    while (ok && setup.game->status(game_loop.match) == US_PLAYING)
        us_game_loop_step(&game_loop);
    for (int side = 0; ok && side < 2; side++)
        f->scores[slot][side] = (int)setup.game->score(game_loop.match, seat ^ side);
    us_game_loop_free(&game_loop);
    us_setup_free(&setup);
    return ok;
}

static bool count_game(void *context, size_t index, int slot, us_error *error) {
    (void)error;
    const fixture *f = context;
    us_game_record *record = &f->records[index / f->games];
    const int *score = f->scores[slot];
    *record = index % f->games ? *record : (us_game_record){0};
    ++*(score[0] > score[1]   ? &record->wins
        : score[0] < score[1] ? &record->losses
                              : &record->draws);
    record->goals += score[0];
    record->conceded += score[1];
    return true;
}

static bool play_fixture(trainer *c, us_error *error) {
    fixture *f = &c->fixture;
    return us_loop_run(
        &c->work,
        &(us_loop){"Playing", (size_t)f->candidates.count * f->games, f, play_game, count_game},
        error);
}

static void note_candidate(trainer *c, const double *genes, double lead) {
    us_soccer_training *training = c->training;
    us_training_period *period = &c->period;
    bool first = c->evaluations++ % US_TRAINING_PERIOD == 0;
    if (first)
        *period = (us_training_period){.rung = c->fixture.rung};
    if (first || lead > period->best) {
        period->best = lead;
        memcpy(period->genes, genes, sizeof period->genes);
    }
    period->mean += lead / US_TRAINING_PERIOD;
    period->evaluations = c->evaluations;
    if (c->evaluations % US_TRAINING_PERIOD == 0)
        training->periods[training->period_count++] = *period;
}

/* All that are judged together meet the same opponent on the same seeds. */
static bool judge(void *context, us_candidates candidates, double *costs, us_error *error) {
    trainer *c = context;
    fixture *f = &c->fixture;
    f->candidates = candidates;
    f->seed = us_seed_for(us_seed_for(c->seed, FOR_TRAINING), c->training->period_count);
    if (!play_fixture(c, error))
        return false;
    for (int i = 0; i < candidates.count; i++) {
        double lead = (double)(f->records[i].goals - f->records[i].conceded) / f->games;
        costs[i] = US_RUNGS - 1 - f->rung + 0.5 - 0.5 * lead / (fabs(lead) + 2);
        note_candidate(c, candidates.genes + (size_t)i * US_SOCCER_FEATURES, lead);
    }
    const us_training_period *last =
        &c->training->periods[US_MAX(c->training->period_count - 1, 0)];
    f->rung += last->rung == f->rung && last->mean >= lead_to_pass && f->rung + 1 < US_RUNGS;
    return true;
}

/* A period's best was often lucky, so the last few play again, against every rung that was met. So
 * does the last against each weaker opponent, as a player may since have learnt only to stall, or
 * forgotten how to beat that one. The winner climbs highest from chaser without missing a rung.
 * Among equals points count, and not goals, which come cheaply against the weakest. */
static bool hold_final(trainer *c, us_error *error) {
    fixture *f = &c->fixture;
    const us_soccer_training *t = c->training;
    double finalists[FINALISTS + US_RUNGS][US_SOCCER_FEATURES];
    int points[FINALISTS + US_RUNGS] = {0}, climbed[FINALISTS + US_RUNGS] = {0}, best = 0,
                           count = 0;
    for (int i = 0; i < t->period_count; i++)
        if (i >= t->period_count - FINALISTS || t->periods[i + 1].rung != t->periods[i].rung)
            memcpy(finalists[count++], t->periods[i].genes, sizeof *finalists);
    f->candidates = (us_candidates){*finalists, count};
    f->games = FINAL_GAMES;
    f->seed = us_seed_for(c->seed, FOR_THE_FINAL);
    for (f->rung = US_MAX(f->rung, 1); f->rung >= 0; f->rung--) {
        if (!play_fixture(c, error))
            return false;
        for (int i = 0; i < count; i++) {
            int margin = f->records[i].wins - f->records[i].losses;
            points[i] += margin;
            if (f->rung > 0)
                climbed[i] = margin >= FINAL_GAMES / 2 ? climbed[i] + 1 : 0;
        }
    }
    for (int i = 0; i < count; i++)
        if (climbed[i] != climbed[best] ? climbed[i] > climbed[best] : points[i] > points[best])
            best = i;
    memcpy(c->training->weights, finalists[best], sizeof *finalists);
    return true;
}

static bool hold_trials(trainer *c, us_error *error) {
    fixture *f = &c->fixture;
    f->candidates = (us_candidates){c->training->weights, 1};
    f->games = US_TRIAL_GAMES;
    f->seed = us_seed_for(c->seed, FOR_TRIALS);
    f->sparring = false;
    for (f->rung = 0; f->rung < US_RUNGS; f->rung++) {
        if (!play_fixture(c, error))
            return false;
        c->training->trials[f->rung] = *f->records;
    }
    return true;
}

bool us_train_footballer(const us_optimiser *optimiser, const us_soccer_rules *rules,
                         int evaluations, uint64_t seed, us_soccer_training *training,
                         const us_work *work, us_pool *pool, us_error *error) {
    trainer c = {.fixture = {.rules = rules, .games = TRAINING_GAMES, .sparring = true},
                 .work = *work,
                 .seed = seed,
                 .training = training};
    c.work.progress = NULL;
    evaluations = US_MAX(evaluations, US_TRAINING_PERIOD);
    *training = (us_soccer_training){
        .periods = US_NEW(pool, us_training_period, evaluations / US_TRAINING_PERIOD, error)};
    us_problem problem = {US_SOCCER_FEATURES, evaluations, -1, 1,
                          us_seed_for(seed, FOR_THE_OPTIMISER)};
    return training->periods &&
           (c.fixture.records = US_NEW(pool, us_game_record, evaluations, error)) &&
           (c.fixture.scores =
                us_pool_alloc(pool, us_loop_slots(work), sizeof *c.fixture.scores, error)) &&
           us_optimise(optimiser, &problem, judge, &c, work, error) && hold_final(&c, error) &&
           hold_trials(&c, error);
}
