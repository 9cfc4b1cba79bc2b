#include "lab/platform/machine.h"

bool us_machine_check_memory(double bytes, const char *what, us_error *error) {
    double available = us_machine_memory();
    if (bytes > available)
        return bytes < 1e9 ? US_FAIL_AS(error, US_ERROR_MEMORY,
                                        "%s needs %.0f MB of memory, and there are %.0f MB here",
                                        what, bytes / 1e6, available / 1e6)
                           : US_FAIL_AS(error, US_ERROR_MEMORY,
                                        "%s needs %.1f GB of memory, and there are %.1f GB here",
                                        what, bytes / 1e9, available / 1e9);
    return true;
}
