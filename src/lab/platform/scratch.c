#include "lab/platform/scratch.h"

#include <string.h>

const char *const us_scratch_patterns[] = {[US_SCRATCH_BOTS] = "understudy-bots-XXXXXX",
                                           [US_SCRATCH_MERGE] = "understudy-merge-XXXXXX",
                                           [US_SCRATCH_RESULTS] = ".understudy-part-XXXXXX"};

bool us_is_scratch_name(const char *name) {
    for (int i = 0; i < US_COUNT(us_scratch_patterns); i++)
        if (strlen(name) == strlen(us_scratch_patterns[i]) &&
            strncmp(name, us_scratch_patterns[i], strcspn(us_scratch_patterns[i], "X")) == 0)
            return true;
    return false;
}
