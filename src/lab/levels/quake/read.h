#pragma once

#include "lab/levels/quake/map.h"

bool us_quake_read(us_draft *draft, us_error *error);
