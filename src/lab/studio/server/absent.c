/* For a build without the server. */
#include "lab/studio/server/server.h"

bool us_serve_studio(const us_studio_options *options, us_error *error) {
    (void)options;
    return US_FAIL_AS(
        error, US_ERROR_UNSUPPORTED,
        "this build of Understudy has no studio; build it with -DUNDERSTUDY_SERVER=ON");
}
