/* The recordings at a path: a study's database, a file of them, or a folder of either. */
#pragma once

#include "lab/platform/work.h"
#include "lab/recordings/recording.h"

/* Whether a file is a database or has recordings. */
bool us_holds_recordings(const char *path);

/* Practice is passed over, and so are other files in a folder. */
bool us_recordings_at(const char *path, const us_work *work, us_recording_taker *take,
                      void *context, us_error *error);
