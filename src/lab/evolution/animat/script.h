/* A behaviour's Lua script. It can reach no file, and is stopped if it runs on or grows. */
#pragma once

#include "lab/evolution/animat/drill.h"
#include "lab/text/json.h"

typedef struct us_script_source {
    const char *path;
    us_span text;
    const json_t *parameters; /* An object of numbers, which the script sees as `parameters`. */
} us_script_source;

typedef struct us_script us_script;

/* Runs the script's top level. Every error names the script's line, where there is one. */
us_script *us_script_open(const us_script_source *source, us_error *error);
void us_script_close(us_script *script);

/* Calls inputs(), and adds what it lists to the net. */
bool us_script_inputs(us_script *script, us_behaviour *net, int role, us_error *error);

/* Calls fitness(step). */
bool us_script_fitness(us_script *script, const us_drill_step *step, double *fitness,
                       us_error *error);
