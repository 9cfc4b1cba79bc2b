#include "lab/levels/maps/doors.h"

#include "runtime/base/sort.h"

#include <stdlib.h>

static const char *const meanings[US_DOOR_KINDS] = {
    [US_PLAIN_DOOR] = "Door",
    [US_KEY_DOOR] = "Locked door, in its key's colour",
    [US_REMOTE_DOOR] = "Door that is worked from elsewhere",
    [US_TIMED_DOOR] = "Timed door",
    [US_SECRET_DOOR] = "Secret door"};

static int by_lock(const void *first, const void *second) {
    const us_door *a = first, *b = second;
    return a->lock != b->lock ? a->lock - b->lock : a->floor - b->floor;
}

static void put_title(us_text *out, const us_level *level, int lock, us_door_look look) {
    const char *name = lock < US_KEY_LOCKS ? NULL : level->logic.locks[lock - US_KEY_LOCKS].name;
    us_markup(out, name ? "<title>\"%s\": " : "<title>%s", name ? name : "");
    int key = look.kind == US_KEY_DOOR ? us_level_key_to(level, look.key) : -1;
    if (look.kind == US_KEY_DOOR)
        us_markup(out, "A door that %s opens",
                  key >= 0 ? us_target_words(level, key).text : "no key");
    else
        us_markup(out, "%s", meanings[look.kind]);
    us_markup(out, "%s</title>", look.starts_open ? ". It is open at first" : "");
}

/* The doors of one lock, in reading order. */
static void put_door(us_text *out, const us_level *level, const us_door *doors, int count,
                     us_door_look look) {
    us_markup(out,
              "<path class=\"door%s\" color=\"%s\" opacity=\"%.1f\" "
              "style=\"opacity:var(--shut-%d,%.1f)\" d=\"",
              level->scene ? " thin" : "", look.colour, look.starts_open ? 0.3 : 1, doors->lock,
              look.starts_open ? 0.3 : 1);
    for (int i = 0, length; i < count; i += length) {
        us_cell from = doors[i].cell;
        for (length = 1; i + length < count &&
                         us_same_cell(doors[i + length].cell, (us_cell){from.x + length, from.y});)
            length++;
        us_markup(out, "M%d %dh%dv1h%dz", from.x, from.y, length, -length);
    }
    us_markup(out, "\">");
    put_title(out, level, doors->lock, look);
    us_markup(out, "</path>");
}

void us_plan_put_doors(us_text *out, const us_sheet *sheet, const us_plan *plan,
                       const us_door_look *looks) {
    const us_level *level = sheet->level;
    us_door *doors = us_alloc(level->door_count, sizeof *doors, NULL);
    out->failed |= !doors;
    int count = 0;
    for (int i = 0; doors && i < level->door_count; i++)
        if (us_grid_storey(&level->grid, level->doors[i].floor) == plan->storey)
            doors[count++] = level->doors[i];
    if (count > 0)
        us_stable_sort(doors, count, sizeof *doors, by_lock);
    us_plan_enter(out, plan);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && doors[end].lock == doors[first].lock)
            end++;
        put_door(out, level, doors + first, end - first, looks[doors[first].lock]);
    }
    us_markup(out, "</g>");
    free(doors);
}

void us_doors_list_keys(const us_level *level, const us_door_look *looks, us_legend *legend) {
    const char *colours[US_DOOR_KINDS] = {0};
    for (int i = level->door_count - 1; i >= 0; i--)
        colours[looks[level->doors[i].lock].kind] = looks[level->doors[i].lock].colour;
    for (int kind = 0; kind < US_DOOR_KINDS; kind++)
        if (colours[kind]) {
            us_markup(&legend->icon, "<path class=\"door\" color=\"%s\" d=\"M-6 -6h12v12h-12z\"/>",
                      colours[kind]);
            us_legend_add(legend, meanings[kind]);
        }
}
