/* How things were clustered. */
#pragma once

#include "lab/page/markup.h"
#include "lab/statistics/clusters/grouping.h"
#include "lab/text/json.h"

/*
 * A figure. Of many points only the top of the tree is drawn, and each leaf has a bar for how many
 * it stands for. `names` are the points', and `noun` says what they are: "runs".
 */
void us_dendrogram(us_text *out, const us_grouping *grouping, const char *const *names,
                   const char *noun);

/* Two figures side by side: sums of squares, and silhouettes, against the number of groups. */
void us_cut_plots(us_text *out, const us_grouping *grouping);

/* Such as "at the knee of the sums of squares". */
const char *us_cut_words(const us_grouping *grouping);

/* Adds to an object the method, the cut and its curves. */
json_t *us_with_grouping(json_t *object, const us_grouping *grouping);

/* Each group's number, size and clustroid. `names` are the points'. */
json_t *us_groups_json(const us_grouping *grouping, const char *const *names);

/* As SciPy's linkage matrix, with the header a,b,height,size. */
void us_put_merges(us_text *out, const us_merge *merges, int point_count);
