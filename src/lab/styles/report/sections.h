/* The parts of a report that show styles. A level's map has the level's index as its id. */
#pragma once

#include "lab/styles/report/findings.h"

/* Opens a style's card, an <article>, and the <div> of its text. The caller closes both. */
void us_style_card_begin(us_text *out, const us_style_findings *findings, int style);

/* The style's most typical run, as a figure. */
void us_style_typical_run(us_text *out, const us_style_findings *findings, int style);

/* The dendrogram, the knee, and how both were made. */
void us_style_method(us_text *out, const us_style_findings *findings);

/* A bar that shows how many runs there are of each style. */
void us_style_mix(us_text *out, const us_style_findings *findings, const int *runs_in);

/* Each player's styles across levels. */
void us_style_players(us_text *out, const us_style_findings *findings);
