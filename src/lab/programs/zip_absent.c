/* For a build without the sandbox, which has no use for a bot's files. */
#include "lab/programs/zip.h"

bool us_gather_zip(us_submission *submission, const char *path, us_span bytes, us_error *error) {
    (void)submission, (void)path, (void)bytes;
    return US_FAIL_AS(
        error, US_ERROR_UNSUPPORTED,
        "this build of Understudy cannot read zips; build it with -DUNDERSTUDY_SANDBOX=ON");
}
