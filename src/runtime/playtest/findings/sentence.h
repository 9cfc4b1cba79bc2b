/* A finding in words. */
#pragma once

#include "runtime/playtest/words.h"
#include "understudy/playtest.h"

/* `runs` is how many were played. */
us_sentence us_finding_sentence(const us_finding *finding, const us_level *level, int runs);
