/* What a map offers to choose its walls from. */
#pragma once

#include "lab/levels/tiled/map.h"

/* Adds a choice as a key of a JSON object, which keeps them in order and once each. */
void us_tiled_offer(json_t *choices, const char *prefix, const char *name, const char *suffix);

/* Adds the properties, classes and shapes in use: `all`, or those that suggest walls. */
void us_tiled_offer_sorts(const us_tiled *map, json_t *choices, bool all);

/* With `all`, every property; else those that say that something is solid. */
void us_tiled_offer_properties(json_t *choices, json_t *properties, bool all);

/* Gives the draft all of those, and the layers. */
void us_tiled_list_offers(const us_tiled *map);
/* As a list in words. */
void us_tiled_put_offers(us_text *out, json_t *choices);

/* Fails with a cause, and with all that this map offers to choose from. */
bool us_tiled_fail_to_choose(us_tiled *map, const char *cause, us_error *error);
