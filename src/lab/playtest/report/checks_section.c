/* How each check came out, and what has changed since the baseline, in the report. */
#include "lab/page/page.h"
#include "lab/playtest/checks.h"
#include "lab/playtest/report/report.h"
#include "lab/playtest/trends.h"

void us_batch_put_checks(us_text *out, const us_batch *batch) {
    us_text outcome = {0};
    for (int i = 0; i < batch->check_count; i++) {
        const us_check *check = &batch->checks[i];
        us_text_clear(&outcome);
        us_batch_put_outcome(&outcome, batch, check);
        us_markup(out,
                  "<p class=\"note\"><span class=\"badge %s\">%s</span> <code>%s</code> %s.</p>",
                  check->result.met ? "good" : "bad", check->result.met ? "met" : "failed",
                  check->text, us_text_string(&outcome));
        out->failed |= outcome.failed;
    }
    us_text_clear(&outcome);
    us_batch_put_trends(&outcome, batch);
    if (batch->options.baseline)
        us_page_list(out, &outcome);
    us_text_free(&outcome);
}
