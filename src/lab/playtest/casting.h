/* Which bots play a playtest. */
#pragma once

#include "lab/playtest/batch.h"

/* Settles who plays: the bots that were asked for, or ones fitted to the people. */
bool us_batch_cast(us_batch *batch, us_error *error);
