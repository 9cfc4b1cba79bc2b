/* A finding in words. */
#pragma once

#include "runtime/playtest/figures/tiling.h"
#include "runtime/playtest/words.h"
#include "understudy/playtest.h"

/* Of so many runs. */
us_sentence us_finding_sentence(const us_finding *finding, const us_tiling *tiling, int runs);
