#include "lab/levels/maps/pins.h"

#include <assert.h>

/* In a pin's own units: the radius of its head, and the shortest way from its point to that. */
enum { HEAD = 10, STEM = 19 };
/* It tries so many directions, and then the same on longer stems. */
enum { DIRECTIONS = 12, STEMS = 4 };

static float pin_scale(const us_sheet *sheet) {
    return sheet->level->grid.floors ? 0.85f : fmaxf(sheet->size.x, sheet->size.y) / 400;
}

static float overlap(us_vec a, us_vec b, float least) {
    return fmaxf(least - us_distance(a, b), 0);
}

/* How much a head there would hide, or stick out. Another head counts the most. */
static float clutter_at(const us_pins *pins, us_vec head) {
    const us_sheet *sheet = &pins->sheet;
    const us_level *level = sheet->level;
    float radius = (HEAD + 1) * pin_scale(sheet);
    us_vec corner = level->grid.floors ? (us_vec){0, 0} : us_plan_of(sheet, 0).corner,
           inside = us_subtract(head, corner);
    float clutter = us_distance(inside, us_kept_inside(inside, sheet->size, radius / 2));
    for (int i = 0; i < pins->count; i++)
        clutter += 100 * overlap(head, pins->heads[i], 2 * radius) +
                   overlap(head, pins->points[i], radius);
    for (int i = level->has_start ? -1 : 0; i < level->target_count; i++)
        clutter += overlap(
            head, us_sheet_floor_point(sheet, i < 0 ? level->start_floor : level->targets[i].floor),
            radius + sheet->marker);
    return clutter;
}

/* From its point, in its own units. Upright is tried first, and then ever further to each side. */
static us_vec clearest_lean(const us_pins *pins, us_vec point) {
    us_vec best = {0, -STEM};
    float least = INFINITY;
    for (int i = 0; i < STEMS * DIRECTIONS && least > 0; i++) {
        int aside = (i % DIRECTIONS + 1) / 2 * (i % 2 ? 1 : -1),
            stem = STEM + i / DIRECTIONS * (2 * HEAD + 2);
        us_vec lean = us_scale(us_direction(270 + 360.0f * (float)aside / DIRECTIONS), (float)stem);
        float clutter = clutter_at(pins, us_add(point, us_scale(lean, pin_scale(&pins->sheet))));
        best = clutter < least ? lean : best;
        least = fminf(clutter, least);
    }
    return best;
}

void us_pin_put(us_text *out, us_pins *pins, int floor, char letter, const char *title) {
    assert(pins->count < US_MOST_PINS);
    float scale = pin_scale(&pins->sheet);
    us_vec point = us_sheet_floor_point(&pins->sheet, floor), lean = clearest_lean(pins, point);
    pins->points[pins->count] = point;
    pins->heads[pins->count++] = us_add(point, us_scale(lean, scale));
    us_vec neck =
        us_scale(us_unit((us_vec){-lean.y, lean.x}), (float)HEAD * STEM / 1.4f / us_length(lean));
    us_markup(
        out,
        "<g class=\"finding\" transform=\"translate(%.1f %.1f) scale(%.4f)\"><title>%s</title>"
        "<path d=\"M0 0L%.1f %.1fL%.1f %.1fz\"/><circle cx=\"%.1f\" cy=\"%.1f\" r=\"%d\"/>"
        "<text x=\"%.1f\" y=\"%.1f\">%s</text></g>",
        point.x, point.y, scale, title, lean.x + neck.x, lean.y + neck.y, lean.x - neck.x,
        lean.y - neck.y, lean.x, lean.y, HEAD, lean.x, lean.y + 4.2, (char[]){letter, '\0'});
}
