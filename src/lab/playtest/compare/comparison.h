/* What a playtest of two versions shows of the edit between them. */
#pragma once

#include "lab/page/words.h"
#include "lab/playtest/batch.h"
#include "lab/playtest/compare/change.h"
#include "lab/playtest/compare/edit.h"

typedef struct us_comparison {
    const us_batch_level *levels; /* The old and the new. */
    us_edit edit;
    bool renumbered; /* Whether the new version's things took other numbers, to match the old's. */
    const us_change *changes;
    int count;
} us_comparison;

/* Fails for a scene and a level of cells, and for scenes in different units. */
bool us_check_like_units(const us_level *old, const us_level *new, us_error *error);
/* The first finds what was edited, and the second what that changes in the runs, of which both
 * versions must have as many. */
bool us_comparison_match(us_comparison *comparison, us_pool *pool, us_error *error);
bool us_comparison_measure(us_comparison *comparison, us_pool *pool, us_error *error);

/* "Old" and "New". */
extern const char *const us_version_labels[2];

/* "Median time"; "Search for target 2". */
us_words us_change_words(const us_comparison *comparison, const us_change *change);
bool us_change_is_share(const us_change *change);
/* Its value in the old version, for 0, or in the new. */
us_words us_change_amount(const us_comparison *comparison, const us_change *change, int version);

/* A line for what the edit does to the level, one for each real change, and one for the rest. */
void us_comparison_put_answers(us_text *out, const us_comparison *comparison);

void us_comparison_put_report(us_text *out, const us_batch *batch, const us_comparison *comparison);
