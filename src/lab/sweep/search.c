#include "lab/sweep/search.h"

#include "lab/platform/loop.h"
#include "runtime/base/random.h"
#include "runtime/base/sort.h"

#include <assert.h>

bool us_trial_replay(const us_search *search, const us_setting *settings, const us_trial *trial,
                     us_playthrough *out, const us_work *work, us_error *error) {
    const us_search_level *on = &search->levels[trial->level];
    us_bot_settings bot = us_space_settings(&search->space, settings[trial->setting].values);
    us_playthrough_plan plan = {.level = on->level->level,
                                .rules = &on->rules,
                                .player = {.kind = search->space.kind, .settings = &bot},
                                .seed = trial->seed,
                                .may_go_on = us_work_may_go_on,
                                .context = work};
    return us_playthrough_play(&plan, out, error);
}

bool us_trial_play(const us_search *search, const us_setting *settings, us_trial *trial,
                   const us_work *work, us_error *error) {
    const us_level_entry *level = search->levels[trial->level].level;
    us_playthrough run = {0};
    us_path recorded = {0};
    trial->played = us_trial_replay(search, settings, trial, &run, work, error) &&
                    us_resolution_apply(level->resolution, &run.path, &recorded, error) &&
                    us_measure_path(level->skeleton, &recorded, level->sampling, run.finished,
                                    &trial->measures, error);
    trial->finished = run.finished;
    us_path_free(&run.path);
    us_path_free(&recorded);
    return trial->played;
}

void us_round_lay_out(const us_search *search, us_round round, uint64_t seed, int first_run) {
    assert(round.runs % search->level_count == 0);
    for (int i = 0; i < round.count * round.runs; i++)
        round.trials[i] = (us_trial){.setting = round.first + i / round.runs,
                                     .level = i % search->level_count,
                                     .seed = us_seed_for(seed, first_run + i)};
}

typedef struct round_in_play {
    const us_search *search;
    us_round round;
    const us_work *work;
} round_in_play;

static bool play_trial(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    const round_in_play *p = context;
    us_trial *trial = &p->round.trials[index];
    return trial->played || us_trial_play(p->search, p->round.settings, trial, p->work, error);
}

bool us_round_play(const us_search *search, us_round round, const char *label, const us_work *work,
                   us_error *error) {
    us_work shown = *work;
    shown.progress = label ? work->progress : NULL;
    round_in_play in_play = {search, round, work};
    us_loop loop = {label, (size_t)round.count * round.runs, &in_play, play_trial, NULL};
    return us_loop_run(&shown, &loop, error);
}

void us_round_score(const us_search *search, us_round round) {
    for (int i = 0; i < round.count; i++)
        round.settings[round.first + i].mean = (us_measures){0};
    for (int i = 0; i < round.count * round.runs; i++) {
        us_trial *trial = &round.trials[i];
        assert(trial->played);
        trial->features = us_features(&search->levels[trial->level].level->norm,
                                      &search->dataset->list, &trial->measures);
        for (int m = 0; m < search->dataset->list.count; m++) {
            double weight = search->dataset->list.weights[m],
                   limit = weight > 0 ? search->feature_limit * weight : 0;
            round.settings[trial->setting].mean.of[m] +=
                US_CLAMP(trial->features.of[m], -limit, limit) / round.runs;
        }
    }
}

static int nearest_first(const void *first, const void *second) {
    const us_setting *a = *(const us_setting *const *)first,
                     *b = *(const us_setting *const *)second;
    return a->distance != b->distance ? (a->distance > b->distance) - (a->distance < b->distance)
                                      : (a > b) - (a < b);
}

/* The mean distance between runs would favour whichever setting varies least, whatever the aim. So
 * the distance is that of the mean. */
void us_rank_settings(us_setting *settings, int count, const us_measures *aim,
                      const us_setting **ranked) {
    for (int i = 0; i < count; i++) {
        settings[i].distance = us_feature_distance(&settings[i].mean, aim);
        ranked[i] = &settings[i];
    }
    us_stable_sort(ranked, count, sizeof(const us_setting *), nearest_first);
}
