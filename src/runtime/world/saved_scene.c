#include "runtime/world/saved_scene.h"

#include "runtime/world/bake/bake.h"
#include "runtime/world/logic/saved.h"
#include "runtime/world/sectors/bake.h"
#include "runtime/world/sectors/saved.h"

#include <string.h>

static const us_saved_kind kind = {"USsc", 1, true, "a saved scene"};
static const char first_line[] = "scene 1\n";

bool us_is_saved_scene(const char *text) {
    return strncmp(text, first_line, strlen(first_line)) == 0;
}

static double *put_triangles(double *out, const int32_t *triangles, int32_t count) {
    *out++ = count;
    for (int32_t i = 0; i < 3 * count; i++)
        *out++ = triangles[i];
    return out;
}

static double *put_brushes(double *out, const us_scene *s) {
    *out++ = s->brush_count;
    *out++ = s->mover_count;
    for (const us_brush *b = s->brushes; b < s->brushes + s->brush_count; b++) {
        *out++ = b->kind;
        *out++ = b->mover;
        out = put_triangles(out, b->triangles, b->triangle_count);
    }
    for (int i = 0; i < s->mover_count; i++) {
        const us_mover *m = &s->movers[i];
        *out++ = m->returns;
        *out++ = m->stop_count;
        for (const us_stop *stop = m->stops; stop < m->stops + m->stop_count; stop++) {
            out = us_put_point(out, stop->by);
            *out++ = stop->lock;
            *out++ = stop->seconds;
            *out++ = stop->gone;
        }
    }
    return out;
}

static double *put_scene(double *out, const us_scene *s) {
    const double head[] = {s->up,          s->mesh,      s->cell_size,    s->body.radius,
                           s->body.height, s->body.step, s->body.slope,   s->body.jump,
                           s->body.leap,   s->body.drop, s->marker_count, s->vertex_count};
    memcpy(out, head, sizeof head);
    out = us_put_point(out + US_COUNT(head), s->offset);
    /* A vertex that no triangle uses may be anything. */
    for (int32_t i = 0; i < 3 * s->vertex_count; i++)
        *out++ = fabsf(s->vertices[i]) <= US_FARTHEST_SAVED ? s->vertices[i] : 0;
    out = put_triangles(out, s->triangles, s->triangle_count);
    for (const us_marker *m = s->markers; m < s->markers + s->marker_count; m++) {
        bool placed = m->kind != US_DOOR && m->kind != US_MARKER_LADDER;
        *out++ = m->kind;
        *out++ = m->lock;
        out = put_triangles(us_put_point(out, placed ? m->at : s->offset), m->triangles,
                            m->triangle_count);
        out = us_put_name(out, m->name);
    }
    if (s->brush_count > 0)
        return put_brushes(us_put_logic(out, &s->logic), s);
    return us_logic_is_empty(&s->logic) ? out : us_put_logic(out, &s->logic);
}

char *us_baked_level_save(const us_level *level, us_pool *pool, us_error *error) {
    const us_sector_source *sectors = level->grid.floors->sectors;
    const us_scene *scene = sectors ? &sectors->scene : level->scene;
    size_t triangles = scene->triangle_count, most = 48 + us_logic_numbers(&scene->logic);
    for (int i = 0; i < scene->marker_count; i++) {
        triangles += scene->markers[i].triangle_count;
        most += 16 + us_name_numbers(scene->markers[i].name);
    }
    for (int i = 0; i < scene->brush_count; i++) {
        triangles += scene->brushes[i].triangle_count;
        most += 3;
    }
    for (int i = 0; i < scene->mover_count; i++)
        most += 2 + 12 * (size_t)scene->movers[i].stop_count;
    if (triangles > US_MOST_SAVED_TRIANGLES || scene->vertex_count > 3 * US_MOST_SAVED_TRIANGLES) {
        us_error_set(error,
                     "the scene has %zu triangles, and one that is played in a browser or recorded "
                     "may have %d; give its collision meshes, or a part of it",
                     triangles, US_MOST_SAVED_TRIANGLES);
        return NULL;
    }
    us_pool scratch = {0};
    double *numbers = US_NEW(&scratch, double, most + 3 * (triangles + scene->vertex_count), error);
    char *text =
        numbers ? us_numbers_line(&kind, first_line, numbers,
                                  put_scene(us_put_point(numbers, level->placement.origin), scene) -
                                      numbers,
                                  sectors ? &scratch : pool, error)
                : NULL;
    text = text && sectors ? us_sector_map_save(&sectors->map, text, pool, error) : text;
    us_pool_free(&scratch);
    return text;
}

/* A count of things that take three numbers each. It cannot be more than the numbers left allow. */
static int32_t take_count(us_saved_reader *r) {
    return us_saved_whole(r, 0, (int)US_MIN((r->count - r->next) / 3, 3 * US_MOST_SAVED_TRIANGLES));
}

static const int32_t *take_triangles(us_saved_reader *r, int32_t *count, us_pool *pool,
                                     us_error *error) {
    *count = take_count(r);
    int32_t *triangles = US_NEW(pool, int32_t, 3 * (size_t)*count, error);
    for (int32_t i = 0; triangles && i < 3 * *count; i++)
        triangles[i] = us_saved_whole(r, 0, INT32_MAX);
    return triangles;
}

static bool take_marker(us_saved_reader *r, us_marker *m, us_pool *pool, us_error *error) {
    m->kind = us_saved_whole(r, 0, INT16_MAX);
    m->lock = us_saved_whole(r, 0, UINT16_MAX);
    us_take_point(r, m->at);
    m->triangles = take_triangles(r, &m->triangle_count, pool, error);
    return m->triangles && us_take_name(r, &m->name, pool, error);
}

static bool take_mover(us_saved_reader *r, us_mover *m, us_pool *pool, us_error *error) {
    m->returns = us_saved_whole(r, 0, 1);
    m->stop_count = us_saved_whole(r, 0, US_MOST_STOPS);
    us_stop *stops = US_NEW(pool, us_stop, m->stop_count, error);
    for (int i = 0; stops && i < m->stop_count; i++) {
        us_take_point(r, stops[i].by);
        stops[i].lock = us_saved_whole(r, 0, UINT16_MAX);
        stops[i].seconds = (float)us_saved_real(r, US_FARTHEST_SAVED);
        stops[i].gone = us_saved_whole(r, 0, 1);
    }
    return (m->stops = stops) != NULL;
}

static bool take_brushes(us_saved_reader *r, us_scene *s, us_pool *pool, us_error *error) {
    s->brush_count = take_count(r);
    s->mover_count = take_count(r);
    us_brush *brushes = US_NEW(pool, us_brush, s->brush_count, error);
    us_mover *movers = US_NEW(pool, us_mover, s->mover_count, error);
    bool ok = (s->brushes = brushes) && (s->movers = movers);
    for (us_brush *b = brushes; ok && b < brushes + s->brush_count; b++) {
        b->kind = us_saved_whole(r, US_BRUSH_SOLID, US_BRUSH_NET);
        b->mover = us_saved_whole(r, 0, s->mover_count);
        ok = (b->triangles = take_triangles(r, &b->triangle_count, pool, error)) != NULL;
    }
    for (int i = 0; ok && i < s->mover_count; i++)
        ok = take_mover(r, &movers[i], pool, error);
    return ok;
}

static bool take_scene(us_saved_reader *r, us_scene *s, us_pool *pool, us_error *error) {
    s->up = us_saved_whole(r, US_UP_Y, US_UP_Z);
    s->mesh = us_saved_whole(r, US_MESH_GEOMETRY, US_MESH_FOR_SHOW);
    float *const reals[] = {&s->cell_size,  &s->body.radius, &s->body.height, &s->body.step,
                            &s->body.slope, &s->body.jump,   &s->body.leap,   &s->body.drop};
    for (int i = 0; i < US_COUNT(reals); i++)
        *reals[i] = (float)us_saved_real(r, US_FARTHEST_SAVED);
    s->marker_count = us_saved_whole(r, 0, US_MOST_MARKERS);
    s->vertex_count = take_count(r);
    us_take_point(r, s->offset);
    float *vertices = US_NEW(pool, float, 3 * (size_t)s->vertex_count, error);
    us_marker *markers = US_NEW(pool, us_marker, s->marker_count, error);
    for (int32_t i = 0; vertices && i < 3 * s->vertex_count; i++)
        vertices[i] = (float)us_saved_real(r, US_FARTHEST_SAVED);
    bool ok = (s->vertices = vertices) && (s->markers = markers) &&
              (s->triangles = take_triangles(r, &s->triangle_count, pool, error));
    for (int i = 0; ok && i < s->marker_count; i++)
        ok = take_marker(r, &markers[i], pool, error);
    /* What a scene lacks is left off its end, which may have a 0 that fills its last word. */
    ok = ok && (r->next + 1 >= r->count || us_take_logic(r, &s->logic, pool, error));
    ok = ok && (r->next + 1 >= r->count || take_brushes(r, s, pool, error));
    return ok && (!r->failed || US_FAIL(error, "the saved scene is damaged"));
}

bool us_saved_scene_read(us_bytes bytes, us_scene *scene, double origin[3], us_pool *pool,
                         us_error *error) {
    us_saved_reader r = {.kind = &kind, .bytes = bytes};
    *scene = us_scene_defaults();
    if (!us_saved_open(&kind, bytes, &r.count, error))
        return false;
    us_take_point(&r, origin);
    return take_scene(&r, scene, pool, error);
}

us_level *us_baked_level_load(const char *text, us_error *error) {
    us_pool pool = {0};
    us_sector_source source;
    double origin[3];
    us_bytes bytes = us_line_bytes(text + strlen(first_line), &pool, error);
    const char *sectors = us_saved_sector_map(text);
    bool ok = bytes.at && us_saved_scene_read(bytes, &source.scene, origin, &pool, error) &&
              (!sectors || us_sector_map_load(sectors, &source.map, &pool, error));
    us_level *level =
        !ok       ? NULL
        : sectors ? us_level_bake_sectors(&source, &(us_sector_losses){0}, error)
                  : us_level_bake_with(&source.scene, (us_bake_options){.origin = origin}, error);
    us_pool_free(&pool);
    return level;
}
