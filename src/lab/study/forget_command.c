/* understudy forget: deletes a participant from a study's database. */
#include "lab/command/jobs.h"
#include "lab/output/output.h"
#include "lab/page/words.h"
#include "lab/study/store/participants.h"

bool us_forget_job(const us_request *request, us_error *error) {
    const char *id = request->inputs.items[0];
    us_store store;
    us_text text = {0};
    bool ok = us_store_open(&store, request->serve.database, US_STORE_WRITE, error);
    if (ok) {
        us_store_begin(&store, true);
        int count = us_store_forget(&store, id);
        if (!request->quiet)
            us_text_print(
                &text,
                "Deleted %s, with their runs and answers. Exports and copies still have them.\n",
                us_counted(count, "participant").text);
        ok = us_store_end(&store, error) &&
             (count > 0 || US_FAIL(error,
                                   "%s: no participant has the id \"%s\"; participants.csv from "
                                   "\"understudy export\" lists them",
                                   store.path, id)) &&
             us_print(request->results, &text, error);
    }
    us_text_free(&text);
    us_store_close(&store);
    return ok;
}
