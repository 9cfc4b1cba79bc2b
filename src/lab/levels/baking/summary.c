#include "lab/levels/baking/summary.h"

#include "lab/levels/baking/points.h"
#include "lab/levels/scene/bounds.h"
#include "runtime/playtest/words.h"
#include "runtime/world/bake/bake.h"

enum { MOST_LISTED = 12 };

static double area_of(const us_level *level, int floors) {
    return floors * level->placement.cell_size * level->placement.cell_size;
}

static void put_extent(us_text *text, const us_level *level) {
    us_bounds bounds = us_no_bounds();
    for (int floor = 1; floor < level->grid.floors->count; floor++) {
        double point[3];
        us_level_to_scene(level, us_grid_place(&level->grid, floor), point);
        us_bounds_add(&bounds, point);
    }
    double size = area_of(level, level->grid.floors->count - 1);
    us_text_print(text, "Floor: %.*f square units", size < 10, size);
    for (int axis = 0; axis < 3; axis++)
        us_text_print(text, ", %c from %s to %s", "xyz"[axis],
                      us_length_words(&level->placement, bounds.low[axis]).text,
                      us_length_words(&level->placement, bounds.high[axis]).text);
    us_text_put(text, "\n");
}

static void put_storeys(us_text *text, const us_level *level) {
    const us_floors *floors = level->grid.floors;
    for (int storey = 0; storey < US_MIN(floors->storey_count, MOST_LISTED); storey++) {
        int count = 0;
        float low = INFINITY, high = -INFINITY;
        for (int floor = 1; floor < floors->count; floor++)
            if (us_grid_storey(&level->grid, floor) == storey) {
                count++;
                low = fminf(low, floors->spots[floor].height);
                high = fmaxf(high, floors->spots[floor].height);
            }
        us_text_print(text, "Storey %d of %d: ", storey + 1, floors->storey_count);
        us_put_area(text, level,
                    &(us_area){.size = area_of(level, count),
                               .low = us_height_in_scene(level, low),
                               .high = us_height_in_scene(level, high)});
        us_text_put(text, "\n");
    }
}

/* The level has forgotten them, so the scene is baked again without a start. */
static bool put_left_out(us_text *text, const us_level *level, us_error *error) {
    if (!level->has_start)
        return true;
    us_level *whole = us_level_bake_whole(level, error);
    if (!whole)
        return false;
    double size = area_of(level, whole->grid.floors->count - level->grid.floors->count);
    if (size > 0)
        us_text_print(text, "Left out: %.*f square units that cannot be reached from the start\n",
                      size < 10, size);
    us_level_free(whole);
    return true;
}

static void put_links(us_text *text, const us_level *level) {
    const us_floors *floors = level->grid.floors;
    bool has[US_COUNT(us_link_names)] = {false}, any = false;
    for (int i = 0; i < floors->first_link[floors->count]; i++)
        has[floors->links[i].kind] = true;
    for (int kind = 0; kind < US_COUNT(has); kind++)
        if (has[kind]) {
            us_text_print(text, "%s%ss",
                          any ? ", " : "Ways other than walking: ", us_link_names[kind]);
            any = true;
        }
    us_text_put(text, any ? "\n" : "");
}

static void put_markers(us_text *text, const us_level *level) {
    int doors = 0;
    for (int i = 0; i < level->scene->marker_count; i++)
        doors += level->scene->markers[i].kind == US_DOOR;
    if (level->has_start)
        us_text_print(text, "Start: %s\n", us_floor_text(level, level->start_floor).text);
    for (int i = 0; i < US_MIN(level->target_count, MOST_LISTED); i++)
        us_text_print(text, "%s: %s\n", us_capitalised(us_target_words(level, i)).text,
                      us_floor_text(level, level->targets[i].floor).text);
    if (level->target_count > MOST_LISTED)
        us_text_print(text, "And %d more to find\n", level->target_count - MOST_LISTED);
    if (doors > 0)
        us_text_print(text, "Locked doors: %d\n", doors);
}

static bool put_suggestions(us_text *text, const us_level *level, us_error *error) {
    us_areas areas = {.count = 0};
    if (!level->has_start && !us_find_areas(level, &areas, error))
        return false;
    us_text_put(text,
                areas.count > 0 ? "\nIt has no start. The middles of its largest areas:\n" : "");
    for (int i = 0; i < areas.count; i++) {
        us_text_print(text, "  " US_PARAM "start %-22s ",
                      us_floor_text(level, areas.of[i].middle).text);
        us_put_area(text, level, &areas.of[i]);
        us_text_put(text, "\n");
    }
    if (us_level_has_goal(level))
        return true;
    int farthest;
    if (!us_find_farthest(level, level->has_start ? level->start_floor : areas.of[0].middle,
                          &farthest, error))
        return false;
    us_text_print(
        text, "\nIt has no target. The farthest place from the %s:\n  " US_PARAM "target %s\n",
        level->has_start ? "start" : "first of those", us_floor_text(level, farthest).text);
    return true;
}

bool us_put_scene_summary(us_text *text, const us_level_file *file, const us_work *work,
                          us_error *error) {
    us_text_put_printable(text, file->name);
    us_text_print(text, ": %s\n", file->format);
    for (size_t i = 0; i < json_array_size(file->notes); i++) {
        const char *note = json_string_value(json_array_get(file->notes, i));
        bool lower = *note >= 'a' && *note <= 'z';
        us_text_print(text, "%.*s%s.\n", lower, (char[]){(char)(*note - 'a' + 'A')}, note + lower);
    }
    us_text_put(text, "\n");
    put_extent(text, file->level);
    put_storeys(text, file->level);
    if (!put_left_out(text, file->level, error))
        return false;
    put_links(text, file->level);
    put_markers(text, file->level);
    us_text advice = {0};
    us_error spelled;
    bool ok = put_suggestions(&advice, file->level, error);
    us_error_set(&spelled, "%s", us_text_string(&advice));
    us_error_spell(&spelled, work->spelling);
    us_text_put(text, spelled.message);
    us_text_free(&advice);
    return ok;
}
