/* The tiles of a level, as LDtk draws them. */
#pragma once

#include "lab/levels/ldtk/project.h"

/* Adds them to the draft's art, if any is wanted. */
void us_ldtk_stamp_art(const us_ldtk *r);
