#include "lab/study/design/each.h"

#include "lab/page/words.h"

bool us_fit_each(json_t *node, int runs, const char *level, double seconds, const us_work *work,
                 us_error *error) {
    int each = (int)us_json_get_number(node, "each", 0);
    if (runs == 0)
        return US_FAIL(
            error,
            "people made no run on \"%s\", by the same rules, that was finished or lasted "
            "%g s; have someone play it for so long, or lower \"seconds\"",
            level, seconds);
    if (runs >= each)
        return true;
    us_warn(work,
            "people made only %s on \"%s\" that can be shown, so judges get %d of each kind, and "
            "not %d",
            us_counted(runs, "run").text, level, runs, each);
    return json_object_set_new(node, "each", json_integer(runs)) == 0 || US_NO_MEMORY(error);
}
