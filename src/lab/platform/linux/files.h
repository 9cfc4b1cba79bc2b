/* For the rest of this folder, which holds files and folders by their descriptors. */
#pragma once

#include "lab/platform/files.h"

us_file_status us_status_of_handle(int handle);
us_file_status us_status_within(int folder, const char *name);
