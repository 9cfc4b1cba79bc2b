/* understudy level: any level as level text. */
#include "lab/formats/level_file.h"
#include "lab/formats/output.h"
#include "lab/jobs/jobs.h"

bool us_level_job(const us_request *request, us_error *error) {
    us_level *level = us_level_read(request->inputs.items[0], &request->work, error);
    if (!level)
        return false;
    us_text text = {0};
    us_level_write(&text, level);
    bool ok = us_print(request->results, &text, error);
    us_text_free(&text);
    us_level_free(level);
    return ok;
}
