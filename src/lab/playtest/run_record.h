/* One bot's run of a playtest, and its bytes in a shard. */
#pragma once

#include "lab/logs/table.h"
#include "lab/text/scan.h"
#include "runtime/playtest/explore/playthrough.h"
#include "runtime/playtest/findings/events.h"

/* Starts as {0}, and is used again and again. */
typedef struct us_take {
    us_playthrough playthrough;
    us_path detail;
    us_footprint footprint;
    us_bot_name name;
    us_text rows, bytes;
} us_take;

/* Of the footprint, only whether each event happened at each place is kept, and not when. */
void us_take_pack(const us_take *take, us_text *out);

/* False unless the bytes are of a run on the level of the tiling. */
bool us_take_unpack(us_take *take, us_span bytes, const us_tiling *tiling);

void us_take_free(us_take *take);
