/* For a build without Lua. */
#include "lab/evolution/animat/script.h"

static bool refuse(us_error *error) {
    return US_FAIL_AS(
        error, US_ERROR_UNSUPPORTED,
        "this build of Understudy cannot run Lua scripts; build it with -DUNDERSTUDY_LUA=ON");
}

us_script *us_script_open(const us_script_source *source, us_error *error) {
    (void)source;
    refuse(error);
    return NULL;
}

void us_script_close(us_script *script) {
    (void)script;
}

bool us_script_inputs(us_script *script, us_behaviour *net, int role, us_error *error) {
    (void)script, (void)net, (void)role;
    return refuse(error);
}

bool us_script_fitness(us_script *script, const us_drill_step *step, double *fitness,
                       us_error *error) {
    (void)script, (void)step, (void)fitness;
    return refuse(error);
}
