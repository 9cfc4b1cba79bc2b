/* Doom's WAD files, with maps in Doom's own format or Boom's. */
#pragma once

#include "lab/levels/doom/wad.h"

bool us_doom_read(us_draft *draft, us_error *error);
