#include "lab/programs/sandbox.h"

#include "lab/programs/program.h"
#include "runtime/base/maths.h"

static bool try_out(const us_sandbox *s, us_error *error) {
    us_program program;
    bool ok =
        us_program_start(&program, s, &(us_launch){s->folder.path, "/bin/true", false}, error);
    if (ok && !us_program_finish(&program, 30)) {
        us_span said = us_span_trimmed(us_span_of(us_text_string(&program.errors)));
        ok = said.length > 0 ? US_FAIL_AS(error, US_ERROR_SYSTEM, "%.*s",
                                          (int)US_MIN(said.length, 300), said.bytes)
                             : US_FAIL_AS(error, US_ERROR_SYSTEM, "%s", program.reason.message);
    }
    us_program_free(&program);
    return ok;
}

bool us_sandbox_open(us_sandbox *sandbox, const us_sandbox_choices *choices, us_paths secrets,
                     const us_work *work, us_error *error) {
    if (!us_sandbox_create(sandbox, choices, secrets, work, error))
        return false;
    if (sandbox->off || (us_sandbox_drop_root(sandbox) && try_out(sandbox, error)))
        return true;
    /* Some containers let root make a sandbox, and nobody else. */
    sandbox->owner = 0;
    return try_out(sandbox, error) || us_sandbox_refuse(error);
}
