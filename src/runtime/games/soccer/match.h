/* What the files of soccer share. */
#pragma once

#include "runtime/base/field.h"
#include "runtime/game/play.h"
#include "runtime/games/soccer/pitch.h"

extern const us_fields us_soccer_rule_fields, us_soccer_input_fields, us_soccer_observation_fields;
