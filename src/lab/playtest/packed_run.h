/* One bot's run of a playtest, as bytes in a shard. */
#pragma once

#include "lab/text/scan.h"
#include "lab/text/text.h"
#include "runtime/playtest/stages.h"

/* It keeps whether each tile was seen, but not when, which nothing reports. */
void us_pack_run(const us_run_record *record, us_text *out);

/* False unless the bytes are of a run on the level of the tiling. */
bool us_unpack_run(us_run_record *record, us_span bytes, const us_goals *goals);
