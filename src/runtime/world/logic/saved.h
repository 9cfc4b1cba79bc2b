/* A level's logic, as the numbers of a saved level. */
#pragma once

#include "runtime/world/logic/logic.h"
#include "runtime/world/saved_numbers.h"

/* How many it takes. */
size_t us_logic_numbers(const us_logic *logic);

/* Returns where the next number goes. */
double *us_put_logic(double *out, const us_logic *logic);

/* It fails for want of memory alone. Damage sets the reader's `failed`, or shows when the logic is
 * checked. */
bool us_take_logic(us_saved_reader *reader, us_logic *logic, us_pool *pool, us_error *error);
