/* Which of a draft's props is the start. */
#pragma once

#include "lab/levels/draft/props.h"

/* Sets `start` to it, or to NULL if there is none. Asks where the file leaves a doubt. */
bool us_start_choose(us_draft *draft, const us_prop **start, us_error *error);
