/*
 * From a scene's devices to its logic. Until then, a door that more than a key may work has a
 * device, and its marker's lock is US_KEY_LOCKS plus the index of that. A key that is used up has
 * one too, which is a relay with `uses_key`.
 */
#pragma once

#include "lab/levels/draft/draft.h"
#include "lab/levels/logic/fixtures.h"

/* Gives the lock for its marker. */
bool us_scene_add_door(us_draft *draft, const us_fixture *door, int32_t *lock, us_error *error);

bool us_scene_use_up_key(us_draft *draft, int key, us_error *error);

/* `metre` is in the scene's units. With `ways_only`, all is left out that is no way, and no way
 * waits for anything. */
bool us_scene_wire(us_draft *draft, double metre, bool ways_only, us_error *error);

/* Warns of the devices that no floor of the baked level is near. */
void us_scene_doubt_devices(us_draft *draft, const us_level *level);
