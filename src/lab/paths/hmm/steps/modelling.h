/* The steps of `understudy hmm`, and what they share. */
#pragma once

#include "lab/command/results.h"
#include "lab/dataset/beside.h"
#include "lab/paths/hmm/file.h"
#include "lab/paths/hmm/selection.h"
#include "lab/paths/hmm/walker.h"
#include "lab/statistics/clusters/grouping.h"

typedef struct us_hmm_options {
    us_call call;
    us_input_settings input;
    us_style_settings styles;
    int style; /* From 1; 0 for all. */
    us_paths beside;
    const char *model;
    int states;  /* 0 leaves it to BIC. */
    int samples; /* -1 for a few, if the level can be played. */
    bool cluster;
    us_grouping_settings grouping; /* Of the tree of likelihoods. */
} us_hmm_options;

enum { US_STATES_FILE = US_TABLE_FILE + 1, US_SAMPLES_FILE, US_MODEL_FILE };
enum { US_SAMPLES_SHOWN = 6 };

/* A run of the dataset's, or after those a guest's. */
typedef struct us_ranked_run {
    const us_run *run;
    const char *label;
    bool fitted; /* The model was trained on it. */
    double log_likelihood, per_sample;
    int closest; /* The other run whose own model explains it best; -1 if none was sought. */
    int cluster; /* -1 unless they were clustered. */
} us_ranked_run;

typedef struct us_modelling {
    const us_hmm_options *options;
    us_inputs inputs;
    us_beside guests;
    us_results results;
    const us_level_entry *entry;

    us_ranked_run *runs;
    us_sequence *sequences; /* For each of those. */
    int run_count, fitted_count;
    int *order; /* The likeliest first. */

    us_path_model model;
    us_hmm_fit fit; /* It has no trials if the model was read. */
    us_chain chain;

    const us_grouping *grouping; /* NULL unless --cluster. */
    int *kin;                    /* The runs that got models of their own. */
    const char **kin_names;
    int kin_count;

    us_memory_rates rates;
    double *lengths, usual_length; /* Of the paths that were kept; and the runs' median. */
    us_path shown[US_SAMPLES_SHOWN];
    int wanted, sampled, drawn,
        helped; /* Paths. Of those drawn, only those in the style are kept. */
} us_modelling;

/* Prepares the runs, and trains the model unless one was read. */
bool us_modelling_train(us_modelling *modelling, us_error *error);

/* Scores the runs and, where asked, matches and clusters them. */
bool us_modelling_rank(us_modelling *modelling, us_error *error);

/* Writes new paths to their file. */
bool us_modelling_sample(us_modelling *modelling, us_error *error);

/* The answers, and then the report. */
void us_modelling_report(us_modelling *modelling);

/* Whether the dataset's run is among those that --style chose. */
static inline bool us_modelling_takes(const us_modelling *m, int run) {
    return m->options->style == 0 || m->inputs.dataset.styles->of_run[run] == m->options->style - 1;
}
