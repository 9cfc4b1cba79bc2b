/* From brushes to the stretches of columns that they fill. */
#include "runtime/base/sort.h"
#include "runtime/world/bake/brushes/brushwork.h"
#include "runtime/world/bake/mesh.h"

enum { MOST_PIECES = 10000000 };

static const us_span_node nothing = {INFINITY, -INFINITY, -INFINITY, 0};

/* One brush at a time, as seen from above. It reaches past the level by the body's width. */
typedef struct stencil {
    us_brushwork *work;
    us_raster raster;
    us_span_node *cells;
    us_cell from, to; /* The corners of those that it has touched. */
    bool walkable;
} stencil;

/* A brush where it is to be drawn, and what for. */
typedef struct placed {
    const us_brush *brush;
    int stop;
    us_vec3 by;
    int width;         /* In cells, of the square round a column's middle that it must touch. */
    us_raster *raster; /* Or NULL for a piece, or with a `lock` for an occluder. */
    int lock;
} placed;

us_vec3 us_stop_offset(const us_brushwork *w, const us_stop *stop) {
    us_placement scale = {.up = w->placement->up, .cell_size = w->placement->cell_size};
    return us_placement_cells(&scale, stop->by);
}

static us_span_node joined(us_span_node a, us_span_node b) {
    return (us_span_node){US_MIN(a.low, b.low), US_MAX(a.high, b.high),
                          US_MAX(a.walkable, b.walkable), 0};
}

static bool touch(void *context, int x, int y, float low, float high) {
    stencil *s = context;
    us_span_node *cell = &s->cells[(size_t)y * s->raster.width + x];
    *cell = joined(*cell, (us_span_node){low, high, s->walkable ? high : -INFINITY, 0});
    s->from = (us_cell){US_MIN(s->from.x, x), US_MIN(s->from.y, y)};
    s->to = (us_cell){US_MAX(s->to.x, x), US_MAX(s->to.y, y)};
    s->work->effort++;
    return true;
}

/* Triangles are shifted so that a column's square is its own cell and the next few. */
static void trace(stencil *s, const placed *stamp) {
    const us_brushwork *w = s->work;
    float shift = (float)(stamp->width - 1) / 2, least = us_least_flatness(w->scene->body.slope);
    s->from = (us_cell){s->raster.width, s->raster.height};
    s->to = (us_cell){-1, -1};
    for (int32_t i = 0; i < stamp->brush->triangle_count; i++) {
        us_vec3 c[3];
        us_scene_corners(w->scene, w->placement, stamp->brush->triangles + 3 * (size_t)i, c);
        us_vec3 normal = us_triangle_normal(c);
        for (int k = 0; k < 3; k++)
            c[k] = us_add3(us_add3(c[k], stamp->by), (us_vec3){shift, shift, 0});
        s->walkable = fabsf(normal.z) >= least * us_length3(normal);
        if (us_length3(normal) > 0 && US_MAX(c[0].x, US_MAX(c[1].x, c[2].x)) >= 0 &&
            US_MIN(c[0].x, US_MIN(c[1].x, c[2].x)) < (float)s->raster.width)
            us_raster_trace(&s->raster, c, touch, s);
    }
}

static bool add_piece(us_brushwork *w, const placed *stamp, us_cell cell, us_span_node span) {
    int32_t *first = &w->first_piece[us_column_index(w, cell)];
    if (w->piece_count == MOST_PIECES)
        return US_FAIL(w->error, "the movers cover over %d million cells; make them smaller",
                       MOST_PIECES / 1000000);
    if (!us_grow(&w->pieces, &w->piece_capacity, w->piece_count + 1, sizeof *w->pieces, w->error))
        return false;
    w->pieces[w->piece_count] = (us_piece_of_brush){span.low,
                                                    span.high,
                                                    stamp->brush->mover,
                                                    *first,
                                                    (uint8_t)stamp->stop,
                                                    span.high - span.walkable <= w->baker->climb};
    *first = (int32_t)w->piece_count++;
    return true;
}

static bool put(us_brushwork *w, const placed *stamp, us_cell cell, us_span_node span) {
    if (stamp->raster)
        return us_raster_add_span(stamp->raster, cell.x, cell.y, span, w->error);
    return stamp->lock
               ? us_baker_add_occluder(
                     w->baker, (us_occluder){cell.x, cell.y, {span.low, span.high, ~stamp->lock}},
                     w->error)
               : add_piece(w, stamp, cell, span);
}

static bool draw(stencil *s, placed stamp) {
    us_brushwork *w = s->work;
    trace(s, &stamp);
    int more = stamp.width - 1, stride = s->raster.width;
    bool ok = true;
    for (int y = US_MAX(s->from.y - more, 0); y <= US_MIN(s->to.y, w->hull.height - 1); y++)
        for (int x = US_MAX(s->from.x - more, 0); ok && x <= US_MIN(s->to.x, w->hull.width - 1);
             x++) {
            us_span_node span = nothing;
            for (int down = 0; down <= more; down++)
                for (int across = 0; across <= more; across++)
                    span = joined(span, s->cells[(size_t)(y + down) * stride + x + across]);
            w->effort += 2 + stamp.width * stamp.width;
            ok = span.low > span.high || put(w, &stamp, (us_cell){x, y}, span);
        }
    for (int y = s->from.y; y <= s->to.y; y++)
        for (int x = s->from.x; x <= s->to.x; x++)
            s->cells[(size_t)y * stride + x] = nothing;
    return ok && us_brushwork_spend(w, stamp.brush->triangle_count);
}

static bool draw_fixed(stencil *s, const us_brush *b, int width) {
    us_brushwork *w = s->work;
    if (b->kind == US_BRUSH_WATER)
        return draw(s, (placed){b, .width = 1, .raster = &w->water});
    return draw(s,
                (placed){b, .width = width, .raster = b->kind == US_BRUSH_NET ? NULL : &w->hull}) &&
           (b->kind != US_BRUSH_SOLID || draw(s, (placed){b, .width = 1, .raster = &w->sight}));
}

/* At a stop it hides what is behind it for as long as it can be at no other. */
static bool draw_moving(stencil *s, const us_brush *b, int width) {
    us_brushwork *w = s->work;
    const us_mover *m = &w->scene->movers[b->mover - 1];
    bool ok = true;
    for (int i = 0; ok && i < m->stop_count; i++) {
        us_vec3 by = us_stop_offset(w, &m->stops[i]);
        if (m->stops[i].gone || !(us_length3(by) < 1e6f))
            continue;
        us_gate elsewhere = us_gate_of_stops(w, b->mover, ~((uint64_t)1 << i));
        int lock = b->kind == US_BRUSH_SOLID && elsewhere.formula != US_NEVER
                       ? us_gate_lock(w, elsewhere)
                       : 0;
        ok = lock >= 0 && draw(s, (placed){b, i, by, width, NULL, 0}) &&
             (!lock || draw(s, (placed){b, i, by, 1, NULL, lock}));
    }
    return ok;
}

static int by_mover(const void *first, const void *second) {
    const us_brush *a = *(const us_brush *const *)first, *b = *(const us_brush *const *)second;
    return a->mover != b->mover ? a->mover - b->mover : (a > b) - (a < b);
}

static bool draw_all(stencil *s, int width, us_pool *pool) {
    const us_scene *scene = s->work->scene;
    const us_brush **order = US_NEW(pool, const us_brush *, scene->brush_count, s->work->error);
    if (!order)
        return false;
    for (int i = 0; i < scene->brush_count; i++)
        order[i] = &scene->brushes[i];
    us_stable_sort((void *)order, scene->brush_count, sizeof(const us_brush *), by_mover);
    bool ok = true;
    for (int i = 0; ok && i < scene->brush_count; i++)
        ok = order[i]->mover ? draw_moving(s, order[i], width) : draw_fixed(s, order[i], width);
    for (int32_t i = 0; ok && scene->mesh != US_MESH_FOR_SHOW && i < scene->triangle_count; i++)
        ok = draw_fixed(s, &(us_brush){US_BRUSH_SOLID, 0, scene->triangles + 3 * (size_t)i, 1},
                        width);
    return ok;
}

bool us_fill_hull(us_brushwork *w) {
    const us_grid *grid = &w->baker->grid;
    int width = (int)(2 * w->baker->body.radius + 0.5f);
    size_t count = (size_t)(grid->width + width) * (grid->height + width);
    us_pool pool = {0};
    stencil s = {w, .cells = US_NEW(&pool, us_span_node, count, w->error)};
    bool ok = s.cells &&
              us_raster_create(&s.raster, grid->width + width, grid->height + width, w->error) &&
              us_raster_create(&w->hull, grid->width, grid->height, w->error) &&
              us_raster_create(&w->sight, grid->width, grid->height, w->error) &&
              us_raster_create(&w->water, grid->width, grid->height, w->error) &&
              (w->first_piece = US_NEW(&w->baker->scratch, int32_t, count, w->error)) &&
              us_grow(&w->pieces, &w->piece_capacity, 1, sizeof *w->pieces, w->error);
    if (ok)
        w->pieces[w->piece_count++] = (us_piece_of_brush){0};
    for (size_t i = 0; ok && i < count; i++)
        s.cells[i] = nothing;
    ok = ok && draw_all(&s, width, &pool);
    us_raster_free(&s.raster);
    us_pool_free(&pool);
    return ok;
}

us_gap us_gap_under(const us_brushwork *w, us_cell cell, float feet) {
    us_gap best = {INFINITY, -INFINITY};
    if (!us_grid_holds(&w->baker->grid, cell))
        return best;
    float ground = -INFINITY;
    for (int32_t i = w->hull.lowest[us_column_index(w, cell)]; ground <= feet + US_HAIR;
         i = w->hull.spans[i].above) {
        float top = i ? w->hull.spans[i].low - w->baker->body.height + US_HAIR : INFINITY;
        best = top >= ground ? (us_gap){ground, top} : best;
        if (!i)
            break;
        ground = w->hull.spans[i].high;
    }
    return best;
}
