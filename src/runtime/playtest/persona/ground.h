/* Straight lines over a level as a persona believes it to be: what it has not seen is level floor.
 */
#pragma once

#include "runtime/playtest/persona/memory.h"

/* The floor of a cell that it has seen, open or closed, at about this height; or 0. On a flat level
 * it is the cell's, seen or not, and the cell may be in the ring. */
int us_ground_in(const us_player_memory *memory, us_cell cell, float height);

/* As us_grid_beside(), for the first four sides. Two unseen floors are taken to be joined if the
 * seen ones along them are. */
int us_ground_beside(const us_player_memory *memory, int floor, int side);

/* As us_straight_room(). */
float us_ground_room(const us_player_memory *memory, int floor, us_vec origin, us_vec direction,
                     float range);

/* The worst harm on a line from `a`, which is on `floor`, up to the first wall. That floor's own
 * does not count. The level must have hazards. */
int us_ground_harm(const us_player_memory *memory, int floor, us_vec a, us_vec b);

/* As us_straight_walk(), but with heights a line may graze a corner, which the body slides round.
 */
bool us_ground_walk(const us_player_memory *memory, int from, us_vec a, int to, us_vec b,
                    float margin);
