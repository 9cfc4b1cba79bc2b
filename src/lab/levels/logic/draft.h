/* A level's logic, as a reader puts it together. */
#pragma once

#include "runtime/world/logic/logic.h"

/* Starts as zeros. All that is added is copied into the pool, and stays where it is until more of
 * its kind is added. */
typedef struct us_logic_draft {
    us_logic built;
    us_counter *counters; /* The same three lists, which may be changed. */
    us_lock *locks;
    us_mechanism *mechanisms;
} us_logic_draft;

/* Each returns the number by which the logic knows it, or -1 on failure. */
int us_logic_add_counter(us_logic_draft *draft, us_counter counter, us_pool *pool, us_error *error);
int us_logic_add_lock(us_logic_draft *draft, us_lock lock, us_pool *pool, us_error *error);
int us_logic_add_mechanism(us_logic_draft *draft, us_mechanism mechanism, us_pool *pool,
                           us_error *error);
