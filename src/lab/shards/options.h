/* The option that makes a command play one shard. */
#pragma once

#include "lab/command/option.h"
#include "lab/shards/shard.h"

/* Of a us_shard. */
extern const us_option us_shard_option[];
