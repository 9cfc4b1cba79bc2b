/*
 * Floors in the making, and the stages that make them. bake.c takes them for a scene, and
 * relief_floors.c for level text with heights. All lengths are in cells.
 */
#pragma once

#include "runtime/world/bake/raster.h"
#include "runtime/world/grid.h"
#include "understudy/scene.h"

/* A solid that blocks sight and bears no floor, to be added when the floors are finished. */
typedef struct us_occluder {
    int x, y;
    us_solid solid;
} us_occluder;

typedef struct us_baker {
    us_body_rules body;
    float climb;     /* The step, or what the slope rises in a cell if that is more. */
    bool navigation; /* The triangles are a navigation mesh. */

    us_floors *floors;
    us_grid grid;    /* Of those floors, all open. */
    float *ceilings; /* By floor. */
    uint16_t *locks; /* NULL, or by floor: the lock without which it is not there, or 0. */

    us_link *links; /* In any order, until us_baker_sort_links(). */
    size_t link_count, link_capacity;
    bool has_had_links;
    us_occluder *occluders;
    size_t occluder_count, occluder_capacity;

    us_pool *pool; /* Of the level. */
    us_pool scratch;
    us_pool solids; /* Holds those alone, as the level may take them. */
    size_t solid_capacity;
} us_baker;

/* Free it even after a failure. */
bool us_baker_start(us_baker *baker, us_body_rules body, int width, int height, us_pool *pool,
                    us_error *error);
void us_baker_free(us_baker *baker);

/* Makes room for so many floors and solids. */
bool us_baker_reserve(us_baker *baker, size_t floors, size_t solids, us_error *error);

/* ground.c: makes solids of the spans, and a floor on each that is walkable and has headroom. */
bool us_baker_lay_floors(us_baker *baker, const us_raster *raster, us_error *error);

/* Joins floors that are walked between. */
void us_baker_join(us_baker *baker);

/* Leaves out ledges, and then the floors within the margin of a wall or a ledge. */
bool us_baker_erode(us_baker *baker, us_error *error);

/* A navigation mesh has no walls, so it gets one to block sight wherever it ends. */
bool us_baker_wall_edges(us_baker *baker, us_error *error);

/* links.c: finds the drops, jumps and leaps that the body can make. */
bool us_baker_find_links(us_baker *baker, us_error *error);

/* Works out its `seconds`, except for a lift. */
bool us_baker_add_link(us_baker *baker, us_link link, us_error *error);

/* Each floor for which `leads_to` is not 0 becomes a pad that teleports to that one. */
bool us_baker_make_pads(us_baker *baker, const int32_t *leads_to, us_error *error);

/* Parts a floor from the one on its side. */
void us_baker_cut(us_baker *baker, int floor, int side);

/* Lets searches follow the links so far. */
void us_baker_sort_links(us_baker *baker);

/* baker.c */
bool us_baker_add_occluder(us_baker *baker, us_occluder occluder, us_error *error);

/* Keeps the floors for which `kept` is not 0, and leaves each one's new number there. */
void us_baker_keep(us_baker *baker, int32_t *kept);

/* Moves the links, the occluders and the solids of a rectangle of cells to the level's pool. That
 * rectangle becomes the grid, and must hold every floor. */
bool us_baker_finish(us_baker *baker, us_cell from, us_cell to, us_error *error);

/* storeys.c */
bool us_baker_find_storeys(us_baker *baker, us_error *error);
