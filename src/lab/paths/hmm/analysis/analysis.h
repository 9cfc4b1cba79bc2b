/* The steps of `understudy hmm`, in order. Each has a file beside this, and none calls another. */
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

/* A run of the dataset's, or after those one that is set beside them. */
typedef struct us_ranked_run {
    const us_run *run;
    const char *label;
    bool fitted; /* The model was trained on it. */
    double log_likelihood, per_sample;
    int closest; /* The other run whose own model explains it best; -1 if none was sought. */
    int cluster; /* -1 unless they were clustered. */
} us_ranked_run;

typedef struct us_hmm_analysis {
    const us_hmm_options *options;
    const us_work *work;
    us_inputs inputs;
    us_beside beside;
    us_results results;
    const us_level_entry *level;

    us_ranked_run *runs;
    us_sequence *sequences; /* For each of those. */
    int run_count, fitted_count;
    int *order; /* The likeliest first. */

    us_path_model model;
    us_hmm_fit fit; /* It has no trials if the model was read. */
    us_chain chain;

    const us_grouping *grouping; /* NULL unless the runs are clustered. */
    int *modelled;               /* The runs that got models of their own. */
    const char **modelled_names;
    int modelled_count;

    us_memory_rates rates;
    double *lengths, usual_length; /* Of the paths that were kept; and the runs' median. */
    us_path shown[US_SAMPLES_SHOWN];
    int wanted, drawn; /* New paths. */
    int sampled;       /* Those drawn that are in the style, and so are kept. */
    int helped;        /* Those kept that had to go to some target directly. */
} us_hmm_analysis;

/* Prepares the runs, and trains the model unless one was read. */
bool us_hmm_analysis_train(us_hmm_analysis *m, us_error *error);

/* Scores the runs and, where asked, matches and clusters them. */
bool us_hmm_analysis_rank(us_hmm_analysis *m, us_error *error);

/* Writes new paths to their file. */
bool us_hmm_analysis_sample(us_hmm_analysis *m, us_error *error);

/* The answers, and then the report. */
void us_hmm_analysis_report(us_hmm_analysis *m);

/* Fills the summary, the tables and the model's file. */
void us_hmm_analysis_tabulate(us_hmm_analysis *m);

/* Whether the dataset's run is of the style that was chosen. */
static inline bool us_hmm_analysis_takes(const us_hmm_analysis *m, int run) {
    return m->options->style == 0 || m->inputs.dataset.styles->of_run[run] == m->options->style - 1;
}
