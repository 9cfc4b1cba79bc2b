/* understudy merge: the command that the shards were given, run again on their results. */
#pragma once

#include "lab/command/jobs.h"

us_job us_merge_job;
