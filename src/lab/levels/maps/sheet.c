#include "lab/levels/maps/sheet.h"

#include "lab/levels/baking/points.h"
#include "runtime/world/relief.h"

#include <string.h>

/* In pixels. A slot is wide enough for a title. */
enum { TOP = 34, GAP = 8, LEAST_SLOT = 150, TICK_SPACING = 42, LARGEST_CELL = 40 };

us_map_view us_map_view_of(const us_level *level) {
    us_map_view whole = {{0, 0}, level->grid.width, level->grid.height};
    us_map_view floor = {level->floor_from, level->floor_to.x - level->floor_from.x + 1,
                         level->floor_to.y - level->floor_from.y + 1};
    /* A flat level has no margin of its own for its maps' names and numbers. */
    int margin = level->grid.floors ? 0 : whole.width / 20 + 1;
    if (level->maps.count > 1)
        return (us_map_view){{-margin, -margin}, whole.width + 2 * margin, whole.height + margin};
    if (level->floor_count == 0 || level->scene ||
        2.0 * (floor.width + 2) * (floor.height + 2) > (double)whole.width * whole.height)
        return whole;
    return (us_map_view){{floor.from.x - 1, floor.from.y - 1}, floor.width + 2, floor.height + 2};
}

double us_file_height(const us_level *level, float height) {
    return level->scene ? us_height_in_scene(level, height) : height / US_STAIR;
}

us_words us_height_words(const us_level *level, float height) {
    double value = us_file_height(level, height);
    return level->scene ? us_words_of(us_length_words(&level->placement, value).text)
                        : us_phrase("%d", (int)lround(value));
}

double us_round_step(double least) {
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/* The file's coordinate at so many cells across a plan, for axis 0, or down it. */
static double coordinate(const us_level *level, int axis, double cells) {
    const us_placement *p = &level->placement;
    if (!level->scene)
        return cells - 0.5;
    return (p->origin[axis] + cells * p->cell_size) * (axis == 1 && p->up == US_UP_Z ? -1 : 1);
}

/* Floor that is scattered over the level could not be read at an inset's size. */
static bool is_inset(const us_sheet *s, int storey) {
    const us_storey *own = &s->level->grid.floors->storeys[storey];
    return own->floor_count < s->least_floor &&
           3 * US_MAX(own->most.x - own->least.x, own->most.y - own->least.y) <=
               US_MAX(s->view.width, s->view.height);
}

/* Takes the number of columns that draws the plans largest. More plans may take a longer page. */
static void arrange(us_sheet *s, int plans) {
    float tallest = s->size.x * fminf(0.9f + 0.32f * (float)plans, 2.6f);
    int best = 1;
    for (int columns = 1; columns <= US_MIN(plans, s->inset_columns); columns++) {
        int rows = (plans - 1) / columns + 1;
        float wide = s->size.x / (float)columns - s->ruler - GAP,
              tall = fmaxf(tallest / (float)rows - TOP - GAP, LEAST_SLOT - TOP);
        float scale = fminf(wide / (float)s->view.width, tall / (float)s->view.height);
        if (scale >= s->scale) {
            s->scale = fminf(scale, LARGEST_CELL);
            best = columns;
        }
    }
    s->slot = (us_vec){fmaxf((float)s->view.width * s->scale + s->ruler + GAP, LEAST_SLOT),
                       (float)s->view.height * s->scale + TOP + GAP};
    s->left = fminf((s->size.x - (float)best * s->slot.x) / 2,
                    s->size.x - s->size.x / (float)s->inset_columns);
}

static float inset_side(const us_sheet *s) {
    return s->size.x / (float)s->inset_columns - s->ruler - GAP;
}

/* The corner of a storey's slot. `bottom` gets the foot of its row, as filled so far. */
static us_vec slot_corner(const us_sheet *s, int storey, float *bottom) {
    float side = inset_side(s), next = 0;
    us_vec at = {0, 0};
    *bottom = 0;
    for (int i = 0; i <= storey; i++) {
        bool inset = is_inset(s, i);
        us_vec slot = inset ? (us_vec){side + s->ruler + GAP, side + TOP + GAP} : s->slot;
        /* Main plans keep to their columns. The small terms allow for rounding. */
        at.x = inset ? next : ceilf(next / slot.x - 0.001f) * slot.x;
        if (s->left + at.x + slot.x > s->size.x + 0.5f)
            at = (us_vec){0, *bottom};
        next = at.x + slot.x;
        *bottom = fmaxf(*bottom, at.y + slot.y);
    }
    return (us_vec){s->left + at.x, at.y};
}

us_sheet us_sheet_of(const us_level *level, int id, float width) {
    us_sheet s = {.level = level, .id = id, .view = us_map_view_of(level)};
    const us_floors *floors = level->grid.floors;
    bool crowded = level->target_count - level->of_kind[US_FIND_PICKUP] > 20;
    if (!floors) {
        s.size = (us_vec){(float)s.view.width, (float)s.view.height};
        s.marker = fmaxf(s.size.x, s.size.y) / (crowded                            ? 70.0f
                                                : level->logic.mechanism_count > 0 ? 52.0f
                                                                                   : 36.0f);
        return s;
    }
    s.size.x = width;
    s.marker = crowded ? 6 : 8.5f;
    double farthest =
        fmax(fabs(coordinate(level, 1, 0)), fabs(coordinate(level, 1, floors->height)));
    s.ruler = 20 + 5.5f * floorf(log10f((float)farthest + 10));
    s.inset_columns = (int)width / LEAST_SLOT;
    int insets = 0;
    for (int i = 0; i < floors->storey_count; i++)
        s.least_floor = US_MAX(s.least_floor, floors->storeys[i].floor_count / 10);
    for (int i = 0; i < floors->storey_count; i++)
        insets += is_inset(&s, i);
    arrange(&s, floors->storey_count - insets);
    slot_corner(&s, floors->storey_count - 1, &s.size.y);
    return s;
}

/* A square round the storey's floor, with enough of what is near to tell where it is. */
static us_map_view inset_view(const us_level *level, int storey) {
    const us_storey *own = &level->grid.floors->storeys[storey];
    int side = US_MAX(own->most.x - own->least.x, own->most.y - own->least.y) +
               2 * (int)(level->body.height + 2);
    side = US_MAX(side, (int)(8 * level->body.height));
    return (us_map_view){
        {(own->least.x + own->most.x - side) / 2, (own->least.y + own->most.y - side) / 2},
        side,
        side};
}

us_plan us_plan_of(const us_sheet *s, int storey) {
    if (!s->level->grid.floors)
        return (us_plan){0, s->view, {(float)s->view.from.x, (float)s->view.from.y}, 1};
    bool inset = is_inset(s, storey);
    float bottom;
    us_plan plan = {storey, inset ? inset_view(s->level, storey) : s->view,
                    us_add(slot_corner(s, storey, &bottom), (us_vec){s->ruler, TOP}), s->scale};
    plan.scale = inset ? inset_side(s) / (float)plan.view.width : plan.scale;
    return plan;
}

us_vec us_sheet_floor_point(const us_sheet *sheet, int floor) {
    const us_grid *grid = &sheet->level->grid;
    us_plan plan = us_plan_of(sheet, us_grid_storey(grid, floor));
    return us_plan_point(&plan, us_cell_centre(us_grid_cell(grid, floor)));
}

void us_plan_enter(us_text *out, const us_plan *plan) {
    us_vec origin = us_plan_point(plan, (us_vec){0, 0});
    us_markup(out, "<g transform=\"translate(%.2f %.2f) scale(%.6f)\">", origin.x, origin.y,
              plan->scale);
}

/* The axis's letter stands at its far end, so no number does. */
static void put_axis(us_text *out, const us_level *level, const us_plan *plan, int axis) {
    int from = axis ? plan->view.from.y : plan->view.from.x,
        cells = axis ? plan->view.height : plan->view.width;
    double first = coordinate(level, axis, from), last = coordinate(level, axis, from + cells),
           length = (double)cells * plan->scale,
           step = us_round_step(
               fmax(fabs(last - first) * fmin(TICK_SPACING / length, 0.22), !level->scene));
    us_vec at = plan->corner;
    for (int i = 0; i * step < fabs(last - first); i++) {
        double value = (ceil(fmin(first, last) / step) + i) * step,
               along = (value - first) / (last - first) * length;
        if (along < 0 || along > length - (axis ? 14 : 24))
            continue;
        us_markup(out,
                  axis ? "<path class=\"tick\" d=\"M%.1f %.1fh-3\"/>"
                       : "<path class=\"tick\" d=\"M%.1f %.1fv-3\"/>",
                  at.x + (axis ? 0 : along), at.y + (axis ? along : 0));
        us_markup(out, "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\">%.4f</text>",
                  axis ? "down" : "across", at.x + (axis ? -5 : along),
                  at.y + (axis ? along + 3 : -5), value);
    }
    bool z = axis && level->scene && level->placement.up == US_UP_Y;
    us_markup(out, "<text class=\"down axis-name\" x=\"%.1f\" y=\"%.1f\">%s</text>",
              at.x + (axis ? -5 : length), at.y + (axis ? length : -5),
              z      ? "z"
              : axis ? "y"
                     : "x");
}

static void put_title(us_text *out, const us_sheet *sheet, const us_plan *plan) {
    const us_level *level = sheet->level;
    const us_floors *floors = level->grid.floors;
    us_words low = us_height_words(level, floors->storeys[plan->storey].least.height),
             high = us_height_words(level, floors->storeys[plan->storey].most.height);
    us_markup(out, "<text class=\"storey\" x=\"%.1f\" y=\"%.1f\">",
              plan->corner.x - sheet->ruler + 4, plan->corner.y - 20);
    if (floors->storey_count > 1)
        us_markup(out, "<tspan font-weight=\"700\">Storey %d</tspan> ", plan->storey + 1);
    us_markup(out, "%s %s",
              !level->scene                    ? "height"
              : level->placement.up == US_UP_Z ? "z"
                                               : "y",
              low.text);
    if (strcmp(low.text, high.text) != 0)
        us_markup(out, " to %s", high.text);
    us_markup(out, "</text>");
}

void us_plan_put_frame(us_text *out, const us_sheet *sheet, const us_plan *plan) {
    if (us_submaps_differ(sheet->level->maps))
        return;
    if (!us_relief_is_empty(sheet->level))
        put_title(out, sheet, plan);
    put_axis(out, sheet->level, plan, 0);
    put_axis(out, sheet->level, plan, 1);
}

us_words us_size_words(const us_level *level) {
    const us_placement *p = &level->placement;
    const us_floors *floors = level->grid.floors;
    if (level->maps.count > 1)
        return us_counted(level->maps.count, "map");
    if (!level->scene)
        return us_phrase("%d \u00d7 %d cells", level->grid.width, level->grid.height);
    us_cell from = level->floor_from, to = level->floor_to;
    int rim = 1 + 2 * floors->margin;
    return us_phrase("%s \u00d7 %s units on %s",
                     us_length_words(p, (to.x - from.x + rim) * p->cell_size).text,
                     us_length_words(p, (to.y - from.y + rim) * p->cell_size).text,
                     us_counted(floors->storey_count, "storey").text);
}

void us_legend_add(us_legend *legend, const char *meaning) {
    legend->take(legend->context, us_text_string(&legend->icon), meaning);
    us_text_clear(&legend->icon);
}
