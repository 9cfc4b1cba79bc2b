/* A playtest's settings, as a caller gives them. */
#pragma once

#include "understudy/playtest.h"

/* Widens them, or for NULL the defaults, into `own`, and checks them. */
bool us_playtest_settings_take(const us_playtest_settings *given, us_playtest_settings *own,
                               us_error *error);
