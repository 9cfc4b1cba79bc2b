/* The memory of floors in the making: making room, leaving some out, and handing them to a level.
 */
#include "runtime/world/bake/baker.h"

#include "runtime/base/sort.h"
#include "runtime/world/blocks.h"

#include <stdlib.h>
#include <string.h>

/* A step of exactly the rule's height is walked, whatever rounding did to it. */
static const float slack = 0.004f;

bool us_baker_start(us_baker *b, us_body_rules body, int width, int height, us_pool *pool,
                    us_error *error) {
    *b = (us_baker){.body = body, .climb = body.step + slack, .pool = pool};
    if (!(b->floors = US_NEW(pool, us_floors, 1, error)))
        return false;
    *b->floors = (us_floors){
        .width = width, .height = height, .count = 1, .step = US_MIN(body.step, body.height / 4)};
    b->grid = (us_grid){width, height, width + 2, NULL, b->floors, NULL};
    return true;
}

void us_baker_free(us_baker *b) {
    free(b->links);
    free(b->occluders);
    us_pool_free(&b->scratch);
    us_pool_free(&b->solids);
}

bool us_baker_reserve(us_baker *b, size_t floors, size_t solids, us_error *error) {
    us_floors *f = b->floors;
    size_t columns = (size_t)f->width * f->height;
    b->solid_capacity = solids + solids / 4; /* For occluders. */
    if (!((f->spots = US_NEW(b->pool, us_floor_spot, floors + 1, error)) &&
          (f->next = us_pool_alloc(b->pool, floors + 1, sizeof *f->next, error)) &&
          (f->first_link = US_NEW(b->pool, int32_t, floors + 2, error)) &&
          (b->grid.open = US_NEW(b->pool, uint8_t, floors + 1, error)) &&
          (f->first_solid = US_NEW(b->pool, int32_t, columns + 1, error)) &&
          (f->solids = US_NEW(&b->solids, us_solid, b->solid_capacity, error)) &&
          (b->ceilings = US_NEW(&b->scratch, float, floors + 1, error)) &&
          us_grow(&b->links, &b->link_capacity, 1, sizeof *b->links, error)))
        return false;
    memset(b->grid.open + 1, 1, floors);
    f->links = b->links;
    return true;
}

static int occluders_in_order(const void *first, const void *second) {
    const us_occluder *a = first, *b = second;
    if (a->y != b->y || a->x != b->x)
        return a->y != b->y ? a->y - b->y : a->x - b->x;
    if (a->solid.floor != b->solid.floor)
        return a->solid.floor - b->solid.floor;
    float one = a->solid.low != b->solid.low ? a->solid.low : a->solid.high,
          other = a->solid.low != b->solid.low ? b->solid.low : b->solid.high;
    return (one > other) - (one < other);
}

bool us_baker_add_occluder(us_baker *b, us_occluder occluder, us_error *error) {
    /* Neighbours ask for the same one, and the fewer there are the sooner they are sorted. */
    for (size_t i = b->occluder_count - US_MIN(b->occluder_count, 6); i < b->occluder_count; i++)
        if (occluders_in_order(&b->occluders[i], &occluder) == 0)
            return true;
    if (!us_grow(&b->occluders, &b->occluder_capacity, b->occluder_count + 1, sizeof occluder,
                 error))
        return false;
    b->occluders[b->occluder_count++] = occluder;
    return true;
}

void us_baker_keep(us_baker *b, int32_t *kept) {
    us_floors *f = b->floors;
    int count = 1;
    kept[0] = 0;
    for (int floor = 1; floor < f->count; floor++)
        kept[floor] = kept[floor] ? count++ : 0;
    if (count == f->count)
        return;
    for (int floor = 1; floor < f->count; floor++) {
        int to = kept[floor];
        if (!to)
            continue;
        f->spots[to] = f->spots[floor];
        b->ceilings[to] = b->ceilings[floor];
        if (f->wet)
            f->wet[to] = f->wet[floor];
        for (int side = 0; side < 4; side++)
            f->next[to][side] = kept[f->next[floor][side]];
    }
    f->count = count;
    for (int32_t i = 0, end = f->first_solid[(size_t)f->width * f->height]; i < end; i++)
        f->solids[i].floor = kept[f->solids[i].floor];
    size_t links = 0;
    for (size_t i = 0; i < b->link_count; i++) {
        us_link link = b->links[i];
        link.from = kept[link.from];
        link.to = kept[link.to];
        if (link.from && link.to)
            b->links[links++] = link;
    }
    b->link_count = links;
    us_baker_sort_links(b);
}

/* Appends the occluders of one column, and makes one of any that overlap. */
static int add_occluders(const us_baker *b, size_t *next, us_cell column, us_solid *solids,
                         int count) {
    for (int first = count; *next < b->occluder_count; ++*next) {
        const us_occluder *s = &b->occluders[*next];
        if (s->y > column.y || (s->y == column.y && s->x > column.x))
            break;
        if (s->y < column.y || s->x < column.x)
            continue;
        if (count > first && solids[count - 1].floor == s->solid.floor &&
            s->solid.low <= solids[count - 1].high)
            solids[count - 1].high = US_MAX(solids[count - 1].high, s->solid.high);
        else
            solids[count++] = s->solid;
    }
    return count;
}

/* `solids` may be the same array, if it starts lower by the number of occluders. */
static void move_solids(us_baker *b, us_cell from, us_cell to, us_solid *solids) {
    us_floors *f = b->floors;
    size_t next_occluder = 0;
    int count = 0, column = 0;
    for (int y = from.y; y <= to.y; y++) {
        const int32_t *first = f->first_solid + (size_t)y * f->width;
        /* The columns up to the next one that has an occluder move together. */
        for (int x = from.x, last; x <= to.x; x = last + 1) {
            const us_occluder *s =
                next_occluder < b->occluder_count ? &b->occluders[next_occluder] : NULL;
            last = !s || s->y > y ? to.x : s->y < y ? x : US_CLAMP(s->x, x, to.x);
            int start = first[x], end = first[last + 1];
            memmove(solids + count, f->solids + start, (size_t)(end - start) * sizeof *solids);
            for (int i = x; i <= last; i++)
                f->first_solid[column++] = first[i] - start + count;
            count =
                add_occluders(b, &next_occluder, (us_cell){last, y}, solids, count + end - start);
        }
    }
    f->first_solid[column] = count;
    f->solids = solids;
}

bool us_baker_finish(us_baker *b, us_cell from, us_cell to, us_error *error) {
    us_floors *f = b->floors;
    size_t most = b->occluder_count;
    for (int y = from.y; y <= to.y; y++)
        most += us_solids_in(f, to.x, y).end - us_solids_in(f, from.x, y).first;
    /* Copying frees the room of what was left out, which is worth it if that is most. */
    size_t all = (size_t)f->first_solid[(size_t)f->width * f->height];
    bool stay = all + b->occluder_count <= b->solid_capacity && 2 * most > all;
    us_solid *solids = stay ? f->solids : US_NEW(b->pool, us_solid, most, error);
    us_link *links = US_NEW(b->pool, us_link, b->link_count, error);
    if (!solids || !links)
        return false;
    f->links = memcpy(links, b->links, b->link_count * sizeof *links);
    if (stay) {
        us_pool_hand_over(&b->solids, b->pool);
        f->solids = memmove(solids + b->occluder_count, solids, all * sizeof *solids);
    }
    if (b->occluder_count > 0)
        us_stable_sort(b->occluders, b->occluder_count, sizeof *b->occluders, occluders_in_order);
    move_solids(b, from, to, solids);
    f->climb = b->climb;
    for (us_floor_spot *spot = f->spots + 1; spot < f->spots + f->count; spot++)
        *spot = (us_floor_spot){(uint16_t)(spot->x - from.x), (uint16_t)(spot->y - from.y),
                                spot->height};
    f->width = to.x - from.x + 1;
    f->height = to.y - from.y + 1;
    b->grid = (us_grid){f->width, f->height, f->width + 2, b->grid.open, f, NULL};
    return !f->baked || (f->blocks = us_blocks_create(f, b->pool, error));
}
