/*
 * The rules "speed" and "time_limit" beside what the recorded runs did. Bots keep to both, so they
 * can be like the people only if the people did too.
 */
#pragma once

#include "lab/dataset/inputs.h"

/* Where nothing states the rule "speed", runs that are faster raise it. */
bool us_inputs_infer_speed(us_inputs *inputs, const us_work *work, us_error *error);

/* The same for "time_limit", which runs that all stop at one time also reveal. Needs the endings.
 */
bool us_inputs_infer_time_limits(us_inputs *inputs, const us_work *work, us_error *error);

/* Each fails if most runs on a level break its rule. */
bool us_inputs_check_speeds(const us_inputs *inputs, const us_work *work, us_error *error);
bool us_inputs_check_times(const us_inputs *inputs, const us_work *work, us_error *error);
