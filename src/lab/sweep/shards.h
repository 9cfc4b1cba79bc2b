/* A grid over several machines. A step is a trial: whether it finished, and its measures. */
#pragma once

#include "lab/command/call.h"
#include "lab/shards/shard.h"
#include "lab/sweep/sweep.h"

/* Both need the sweep laid out. `read` is the inputs' own, by which shards are checked to match. */
bool us_sweep_play_shard(us_sweep *sweep, const us_call *call, us_shard shard, us_paths read,
                         const us_work *work, us_error *error);
bool us_sweep_take_shards(us_sweep *sweep, const struct us_merger *merge, us_paths read,
                          const us_work *work, us_error *error);
