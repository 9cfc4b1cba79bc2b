#include "lab/levels/routes/printing.h"

#include "lab/levels/baking/points.h"

static double length_of(const us_level *level, const us_found_route *route) {
    return route->length * (level->scene ? level->placement.cell_size : 1);
}

/* On several maps, a place has its map's name after its two numbers. */
static json_t *floor_json(const us_level *level, int floor) {
    us_map_tile at = us_map_tile_at(level->maps, us_grid_cell(&level->grid, floor));
    if (us_submaps_differ(level->maps))
        return json_pack("[ffs*]", at.tile.x + 0.5, at.tile.y + 0.5, at.map);
    double point[3];
    us_level_to_scene(level, us_grid_place(&level->grid, floor), point);
    return level->scene ? json_pack("[ooo]", us_json_number(point[0]), us_json_number(point[1]),
                                    us_json_number(point[2]))
                        : json_pack("[ff]", point[0], point[1]);
}

static json_t *end_json(const us_level *level, us_cell cell, int floor) {
    us_map_tile at = us_map_tile_at(level->maps, cell);
    return level->scene ? floor_json(level, floor)
                        : json_pack("[iis*]", at.tile.x, at.tile.y, at.map);
}

static json_t *route_json(const us_level *level, const us_found_route *route) {
    const us_scenario *s = route->scenario;
    json_t *points = json_array(), *links = json_array();
    for (const us_route_point *p = route->points; p < route->points + route->count; p++) {
        points = us_json_push(points, floor_json(level, p->floor));
        if (p->link)
            links =
                us_json_push(links, json_pack("{ss so so}", "kind", us_link_names[p->link->kind],
                                              "from", floor_json(level, p->link->from), "to",
                                              floor_json(level, p->link->to)));
    }
    json_t *json =
        json_pack("{so so so so so}", "from", end_json(level, s->from, s->from_floor), "to",
                  end_json(level, s->to, s->to_floor), "length",
                  us_json_number(length_of(level, route)), "points", points, "links", links);
    if (!level->grid.floors)
        json_object_del(json, "links");
    return json;
}

static void put_sentence(us_text *text, const us_level *level, const us_found_route *route) {
    const us_scenario *s = route->scenario;
    if (level->scene)
        us_text_print(text, "%s to %s: ", us_level_floor_words(level, s->from_floor).text,
                      us_level_floor_words(level, s->to_floor).text);
    else
        us_text_print(text, "%s to %s: ", us_map_tile_words(level->maps, s->from).text,
                      us_map_tile_words(level->maps, s->to).text);
    if (isinf(route->length)) {
        us_text_put(text, "no route\n");
        return;
    }
    us_text_number(text, length_of(level, route), 3);
    us_text_put(text, level->scene ? " units\n" : " cells\n");
    for (const us_route_point *p = route->points; p < route->points + route->count; p++)
        if (p->link)
            us_text_print(text, "  %s from %s to %s\n", us_link_names[p->link->kind],
                          us_level_floor_words(level, p->link->from).text,
                          us_level_floor_words(level, p->link->to).text);
}

void us_put_routes(us_text *text, const us_level *level, const us_found_route *routes, int count,
                   us_output_format format) {
    if (format == US_AS_JSON) {
        json_t *list = json_array();
        for (int i = 0; i < count; i++)
            list = us_json_push(list, route_json(level, &routes[i]));
        us_json_write(text, list, false);
        return;
    }
    us_text_put(text, format == US_AS_CSV ? "length\n" : "");
    for (const us_found_route *route = routes; route < routes + count; route++) {
        if (format == US_AS_TEXT)
            put_sentence(text, level, route);
        else if (isinf(route->length))
            us_text_put(text, "inf");
        else
            us_text_number(text, length_of(level, route), 6);
        us_text_put(text, format == US_AS_CSV ? "\n" : "");
    }
}
