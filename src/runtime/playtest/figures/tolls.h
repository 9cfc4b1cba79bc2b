/* The tolls of many runs, added up. */
#pragma once

#include "runtime/playtest/explore/danger.h"
#include "understudy/playtest.h"

/* Starts as {0}. */
typedef struct us_tolls {
    int runs;
    us_danger_figures sums, means;
} us_tolls;

void us_tolls_add(us_tolls *tolls, us_toll toll);
