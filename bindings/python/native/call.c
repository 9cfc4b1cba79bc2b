/* What all calls from Python share. */
#include "native.h"

#include "lab/command/call.h"
#include "lab/platform/machine.h"
#include "runtime/base/maths.h"

#include <string.h>

static const char *const renamed[] = {"level",  "name",    "object", "objects",
                                      "target", "targets", NULL};
static const us_spelling as_keywords = {"", "", '_', "=", renamed};

us_work us_py_work(us_py_call *call) {
    return (us_work){
        .threads = US_MIN(call->threads ? call->threads : us_machine_cores(), US_MOST_THREADS),
        .stop = &call->stop,
        .warn = call->warn,
        .alert = call->warn,
        .spelling = &as_keywords};
}

bool us_py_end(us_py_call *call, bool ok) {
    if (!ok)
        us_error_spell(&call->error, &as_keywords);
    return ok;
}

int us_py_choose(us_py_call *call, const char *what, const char *word, const char *const *words) {
    us_error known = {0};
    for (int i = 0; words[i]; i++) {
        if (strcmp(words[i], word) == 0)
            return i;
        us_error before = known;
        us_error_set(&known, "%s%s %s", before.message, i > 0 ? "," : "", words[i]);
    }
    us_error_set(&call->error, "there is no %s \"%.40s\"; choose from%s", what, word,
                 known.message);
    return -1;
}

const char *us_py_version(void) {
    return US_VERSION;
}
