/* From what a user chose to what a sweep will try, and what it will aim at. */
#pragma once

#include "lab/dataset/inputs.h"
#include "lab/sweep/sweep.h"

typedef struct us_sweep_choices {
    const char *bot; /* As us_choose_bot() takes it. */
    us_paths ranges; /* As us_space_add_range() takes them; none for the bot's usual. */
    us_search_method method;
    int tries, runs; /* The second may be 0, for the bot's usual. */
} us_sweep_choices;

/* On the inputs' first level. The plan has no aim yet. */
bool us_sweep_plan_of(const us_sweep_choices *choices, us_inputs *inputs, us_sweep_plan *plan,
                      const us_work *work, us_error *error);

/* Aims at the centre of the people's runs on the level: those in `style`, from 1, or with 0 all.
 * The inputs must be analysed. Without runs there, which fails if `has_people`, it has no aim. */
bool us_sweep_take_aim(us_sweep_plan *plan, us_inputs *inputs, bool has_people, int style,
                       us_error *error);
