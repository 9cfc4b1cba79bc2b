/* The settings of ratings and of the director by name, for reading and showing them. */
#pragma once

#include "runtime/base/field.h"
#include "understudy/director.h"

/* By US_RATING_* and by US_DIRECTOR_*; each then has NULL. */
extern const char *const us_rating_names[], *const us_director_names[];

/* Of us_rating_settings: all but the method. */
extern const us_fields us_rating_fields;
