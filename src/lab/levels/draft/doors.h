/* Which keys open which doors, and the ways that doors make through walls. */
#pragma once

#include "lab/levels/draft/props.h"

/* That of keys which open nothing. */
enum { US_SPARE_LOCK = US_KEY_LOCKS - 1 };

typedef struct us_locks {
    us_plain tags[US_SPARE_LOCK];
    int count;
    us_door *doors; /* The cells of those that are locked. */
    int door_count;
} us_locks;

/* Pairs the draft's doors and devices with its keys, and hangs the doors. Those that are not only
 * a key's become devices. What it allocates is in the draft's pool. */
bool us_doors_hang(us_draft *draft, us_locks *locks, us_error *error);

/* The lock that a key with this tag opens. */
int us_lock_of(const us_locks *locks, const us_plain *tag);
