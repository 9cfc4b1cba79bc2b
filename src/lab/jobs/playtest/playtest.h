/* A playtest, as the steps of the job hand it on. */
#pragma once

#include "lab/analysis/figures.h"
#include "lab/formats/output.h"
#include "lab/jobs/material.h"
#include "lab/jobs/styles/findings.h"
#include "lab/learn/cast.h"
#include "lab/learn/reproduce.h"

enum { US_PLAYTEST_REPORT, US_PLAYTEST_SUMMARY, US_PLAYTEST_RUNS, US_PLAYTEST_FILES };
enum { US_MOST_LEVEL_ANSWERS = 4 };

/* How one level went. */
typedef struct us_level_result {
    const us_site *site;
    const us_figures *bots;
    const us_figures *people;          /* NULL if nobody played it. */
    us_arrivals parts[US_MOST_STYLES]; /* How each part of the cast finished. */
    const char *answers[US_MOST_LEVEL_ANSWERS];
    int answer_count;
} us_level_result;

typedef struct us_playtest {
    const us_request *request;
    us_material material;
    us_output output;

    us_cast cast;
    const us_style_findings *styles; /* NULL without recordings. */
    const us_reproduction
        *reproductions; /* NULL unless part i of the cast was fitted to style i. */

    us_level_result *levels;
    int level_count;
} us_playtest;

/* Settles the cast: the bot that was asked for, or one fitted to each of the people's styles. */
bool us_playtest_cast(us_playtest *playtest, us_error *error);

/* Plays every level, writes the runs as they end, and fills `levels` but for their answers. */
bool us_playtest_play(us_playtest *playtest, us_error *error);

bool us_playtest_answer(us_playtest *playtest, us_level_result *level, us_error *error);

/* A sentence on how far the bots can be taken for people. */
const char *us_playtest_caveat(const us_playtest *playtest);

/* "People", unless the recordings were made by bots. */
const char *us_playtest_recorded_label(const us_playtest *playtest);

void us_playtest_put_report(us_text *out, const us_playtest *playtest);
/* The report's section on one level. */
void us_playtest_put_level(us_text *out, const us_playtest *playtest, int index);
json_t *us_playtest_json(const us_playtest *playtest);
