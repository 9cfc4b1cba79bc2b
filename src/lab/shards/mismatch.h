/* Whether two shards are of one job. Where their files lay, and on how many threads, is no matter.
 */
#pragma once

#include "lab/shards/file.h"

/* Fails, saying how, unless both are of one job. */
bool us_shards_agree(const us_shard_file *shard, const us_shard_file *first, us_error *error);
