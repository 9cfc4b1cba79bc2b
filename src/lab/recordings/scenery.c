#include "lab/recordings/scenery.h"

#include "lab/recordings/logic.h"
#include "lab/recordings/walls.h"
#include "lab/text/settings.h"
#include "runtime/navigation/walk/match.h"
#include "runtime/playtest/explore/rules.h"

static void put_moved_vertex(us_text *out, const us_level *level, int32_t index, us_vec3 by) {
    const float *v = level->scene->vertices + 3 * (size_t)index;
    const double *o = level->scene->offset;
    us_vec3 place = us_level_from_scene(level, (double[3]){v[0] + o[0], v[1] + o[1], v[2] + o[2]});
    place = us_add3(place, by);
    us_text_add(out, (const char *)&place, sizeof place);
}

static void put_vertex(us_text *out, const us_level *level, int32_t index) {
    put_moved_vertex(out, level, index, (us_vec3){0, 0, 0});
}

static json_t *shape_of(const char *kind, int lock, us_text *corners) {
    return json_pack("{ss si so}", "kind", kind, "lock", lock, "corners", us_json_base64(corners));
}

/* Each stop is drawn while the lock of the next is shut, and always if that has none. */
static json_t *add_movers(json_t *shapes, const us_level *level) {
    const us_scene *scene = level->scene;
    us_vec3 origin = us_level_from_scene(level, (double[3]){0});
    for (int m = 0; m < scene->mover_count; m++)
        for (int i = 0; i < scene->movers[m].stop_count; i++) {
            const us_stop *stops = scene->movers[m].stops;
            int lock = stops[(i + 1) % scene->movers[m].stop_count].lock;
            if (stops[i].gone || (!lock && stops[i].lock))
                continue;
            us_vec3 by = us_subtract3(us_level_from_scene(level, stops[i].by), origin);
            us_text bytes = {0};
            for (const us_brush *b = scene->brushes; b < scene->brushes + scene->brush_count; b++)
                for (int32_t k = 0;
                     b->mover == m + 1 && b->kind == US_BRUSH_SOLID && k < 3 * b->triangle_count;
                     k++)
                    put_moved_vertex(&bytes, level, b->triangles[k], by);
            shapes = us_json_push(shapes, shape_of(lock ? "door" : "ground", lock, &bytes));
        }
    return shapes;
}

static json_t *shapes_of(const us_level *level) {
    const us_scene *scene = level->scene;
    const char *kind = scene->mesh == US_MESH_NAVIGATION ? "navigation" : "ground";
    us_text bytes = {0};
    for (int32_t i = 0; i < scene->vertex_count; i++)
        put_vertex(&bytes, level, i);
    json_t *ground = shape_of(kind, 0, &bytes);
    us_text_add(&bytes, (const char *)scene->triangles,
                3 * sizeof(int32_t) * scene->triangle_count);
    json_t *shapes =
        us_json_push(json_array(), us_json_with(ground, "order", us_json_base64(&bytes)));
    if (scene->mesh == US_MESH_NAVIGATION) {
        us_put_walls(&bytes, level);
        shapes = us_json_push(shapes, shape_of(kind, 0, &bytes));
    }
    for (const us_marker *m = scene->markers; m < scene->markers + scene->marker_count; m++) {
        if (m->kind != US_DOOR && m->kind != US_MARKER_LADDER)
            continue;
        for (int32_t i = 0; i < 3 * m->triangle_count; i++)
            put_vertex(&bytes, level, m->triangles[i]);
        shapes =
            us_json_push(shapes, shape_of(m->kind == US_DOOR ? "door" : "ladder", m->lock, &bytes));
    }
    return add_movers(shapes, level);
}

static json_t *thing_at(const char *kind, int lock, us_vec3 at) {
    return json_pack("{ss si so so so}", "kind", kind, "lock", lock, "x", us_json_number(at.x), "y",
                     us_json_number(at.y), "z", us_json_number(at.z));
}

/* A teleporter's marker goes to the floor under it, which may have been left out. */
static json_t *add_teleporters(json_t *list, const us_level *level) {
    for (int i = 0; level->scene && i < level->scene->marker_count; i++) {
        const us_marker *marker = &level->scene->markers[i];
        if (marker->kind != US_MARKER_TELEPORTER)
            continue;
        us_vec3 at = us_level_from_scene(level, marker->at);
        int floor =
            us_floor_under(&level->grid, at, (int)level->body.height, 2 * level->body.height);
        at.z = floor ? us_grid_height(&level->grid, floor) : at.z;
        list = us_json_push(list, thing_at("teleporter", 0, at));
    }
    return list;
}

static json_t *marks_of(const us_level *level) {
    const us_grid *grid = &level->grid;
    json_t *marks = json_array();
    for (const us_door *door = level->doors; door < level->doors + level->door_count; door++)
        marks = us_json_push(marks, thing_at("door", door->lock, us_grid_place(grid, door->floor)));
    for (int i = 0; i < grid->floors->first_link[grid->floors->count]; i++)
        if (grid->floors->links[i].kind == US_LINK_LADDER)
            marks = us_json_push(
                marks, thing_at("ladder", 0, us_grid_place(grid, grid->floors->links[i].from)));
    return add_teleporters(marks, level);
}

/* Stretches of a row that are about level, as x, y, length and height. */
static json_t *plan_of(const us_level *level, int storey) {
    const us_floors *floors = level->grid.floors;
    us_text bytes = {0};
    float run[4] = {0};
    for (const us_floor_spot *s = floors->spots + 1; s < floors->spots + floors->count; s++) {
        if (us_storey_at(floors, s->height) != storey)
            continue;
        if (s->y != run[1] || s->x != run[0] + run[2] ||
            fabsf(s->height - run[3]) > level->body.height / 12) {
            us_text_add(&bytes, (const char *)run, sizeof run);
            run[0] = s->x, run[1] = s->y, run[2] = 0, run[3] = s->height;
        }
        run[2]++;
    }
    us_text_add(&bytes, (const char *)run, sizeof run);
    return json_pack("{so so}", "top", us_json_number(floors->storey_tops[storey]), "plan",
                     us_json_base64(&bytes));
}

/* All that a view from above takes. */
static json_t *plans_of(const us_level *level) {
    json_t *things = json_array(), *storeys = json_array();
    for (const us_target *t = level->targets; t < level->targets + level->target_count; t++)
        things = us_json_push(
            things, thing_at(us_target_kinds[t->kind], t->lock, us_target_place(level, t)));
    for (int i = 0; i < level->grid.floors->storey_count; i++)
        storeys = us_json_push(storeys, plan_of(level, i));
    return json_pack("{si si sf sf so so so}", "width", level->grid.width, "height",
                     level->grid.height, "tall", (double)level->body.height, "pace",
                     (double)us_level_pace(level), "things", things, "marks", marks_of(level),
                     "storeys", storeys);
}

static json_t *for_explore(const us_level *level, const us_explore_rules *stated) {
    us_explore_rules rules = us_rules_in_cells(level, *stated);
    return json_pack("{sf sf sf sb so}", "eye", (double)us_explore_eye(level, &rules), "sight",
                     (double)rules.sight, "speed", (double)rules.speed, "jumps",
                     level->body.jump > 0 || level->body.leap > 0, "shapes",
                     level->scene ? shapes_of(level) : json_null());
}

bool us_scene_add_scenery(json_t *scene, const us_setup *setup, bool plays) {
    const us_level *level = setup->level;
    bool explores = setup->game == us_explore();
    /* A stored scene leaves out the rules that its level does not use, and a page needs them all.
     */
    if (explores && plays &&
        json_object_update_missing_new(json_object_get(scene, "rules"),
                                       us_settings_json(setup->game->rules, setup->rules)) != 0)
        return false;
    if (explores && us_level_shows_logic(level) &&
        json_object_set_new(scene, "logic", us_logic_json(level)) != 0)
        return false;
    if (!(explores ? level->grid.floors != NULL : setup->game == us_walk() && level->scene))
        return true;
    if (level->scene && !plays)
        json_object_del(scene, "level");
    json_t *scenery = plans_of(level);
    return json_object_set_new(scene, "scenery", scenery) == 0 &&
           (!explores || json_object_update_new(scenery, for_explore(level, setup->rules)) == 0);
}
