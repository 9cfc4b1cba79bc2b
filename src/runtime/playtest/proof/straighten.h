/* Pulling a walk from place to place into straight lines. */
#pragma once

#include "runtime/playtest/proof/places.h"

/*
 * Clears `bends` for each of the walk's places that a line can leave out, but the first and last.
 * Lines keep to the sites that are `allowed`. `stack` is room for an index of each place.
 */
void us_straighten(const us_places *places, const int32_t *walk, int count, const bool *allowed,
                   bool *bends, int *stack);
