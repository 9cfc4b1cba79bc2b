/* Level text, the maps of Zini's thesis, and Moving AI maps. */
#pragma once

#include "lab/levels/draft/draft.h"

bool us_text_level_read(us_draft *draft, us_error *error);
