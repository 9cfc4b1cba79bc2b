/* What the studio's page may ask for, and do. */
#pragma once

#include "lab/studio/session/studio.h"

/* Answers the request of this name, such as "place". NULL on failure; and if there is no such
 * request, as US_ERROR_UNSUPPORTED. */
json_t *us_studio_answer(us_studio *studio, const char *name, json_t *asked, us_error *error);
