/* For a build without the server. */
#include "lab/study/server/serve.h"

bool us_serve(const us_serve_options *options, us_error *error) {
    (void)options;
    return US_FAIL_AS(
        error, US_ERROR_UNSUPPORTED,
        "this build of Understudy has no server; build it with -DUNDERSTUDY_SERVER=ON");
}
