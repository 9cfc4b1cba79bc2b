/*
 * The areas, for a player who surely can be in time. That player waits for every timer to run out,
 * but for **sprints**: the quickest ways from what starts a timer to each lock that tests it. A
 * sprint has a node of its own for each area that it passes, and true times between those.
 */
#pragma once

#include "runtime/playtest/proof/graph.h"

/* Its first nodes are the areas'. It is to be searched on the clock. If the budget runs out, it
 * only has fewer sprints. */
bool us_sprints_create(us_graph *sprints, const us_graph *areas, us_pool *pool, us_budget *budget);
