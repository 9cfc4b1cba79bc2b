/* The maps of ROS's map_server: a YAML file that names a picture and says how to read it. */
#pragma once

#include "lab/levels/draft/draft.h"

bool us_is_ros_map(us_span text);
bool us_ros_map_read(us_draft *draft, us_error *error);
