/* Langfelder, Zhang and Horvath's dynamic tree cut, in its hybrid form. */
#pragma once

#include "lab/statistics/clusters/linkage.h"

/*
 * Finds branches of `least_size` or more that have a tight core and stand clear of the rest, at
 * whatever height. Each other point joins the one that is nearest on average or, if that is further
 * than the tree's top, gets the label -1. Returns how many clusters there are, or -1 on failure.
 */
int us_dynamic_cut(const us_cloud *cloud, const us_merge *merges, int least_size, int *labels,
                   const us_work *work, us_error *error);
