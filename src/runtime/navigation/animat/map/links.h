/* The links between pebbles, and what each costs. */
#pragma once

#include "runtime/navigation/animat/map/graph.h"

/* Opens the way from one to the other, and back unless the crossing is one-way. A pebble with no
 * room gives up a link that a detour makes up for; without one, the result is false. */
bool us_pebbles_link(us_pebble_map *map, int from, int to, int crossing);
void us_pebbles_unlink(us_pebble_map *map, int a, int b);
/* Shuts the way from one to the other for good. The link stays, as a record that it was tried. */
void us_link_close(us_pebble_map *map, int from, int to);
void us_link_doubt(us_pebble_map *map, int a, int b, int doubt);

/* NULL unless they are linked. Either may be US_NO_NODE. */
const us_passage *us_passage_of(const us_pebble_map *map, int from, int to);

/* The cost of the best way through one other pebble; else US_UNREACHED. */
int us_detour_cost(const us_pebble_map *map, int from, int to);

/* Works out afresh what each link of a pebble costs, both ways. */
void us_links_reprice(us_pebble_map *map, int pebble);
