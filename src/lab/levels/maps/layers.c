#include "lab/levels/maps/layers.h"

#include "lab/levels/maps/doors.h"
#include "lab/levels/maps/flat.h"
#include "lab/levels/maps/mechanisms.h"
#include "lab/levels/maps/plan.h"
#include "lab/levels/maps/submaps.h"
#include "lab/levels/maps/ways.h"
#include "runtime/world/relief.h"

/* Only a level of cells has art, and so one storey. */
static void put_art(us_text *out, const us_sheet *sheet) {
    const us_grid *grid = &sheet->level->grid;
    us_plan plan = us_plan_of(sheet, 0);
    us_map_view v = plan.view;
    us_plan_enter(out, &plan);
    us_markup(out,
              "<svg x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" viewBox=\"%d %d %d %d\">"
              "<image class=\"art\" width=\"%d\" height=\"%d\" preserveAspectRatio=\"none\" "
              "href=\"%s\"/></svg></g>",
              v.from.x, v.from.y, v.width, v.height, v.from.x, v.from.y, v.width, v.height,
              grid->width, grid->height, sheet->art);
}

static void put_layer(us_text *out, const char *name, const us_sheet *sheet, us_text *layer) {
    us_markup(out, "<g id=\"%s-%d\"%s>", name, sheet->id, sheet->art ? " data-art" : "");
    us_text_put(out, us_text_string(layer));
    us_markup(out, "</g>");
    out->failed |= layer->failed;
    us_text_free(layer);
}

void us_layers_define(us_text *out, const us_sheet *sheet, const us_grid *reached) {
    const us_floors *floors = sheet->level->grid.floors;
    us_text under = {0}, over = {0};
    us_markup(out, "<svg class=\"defs\" aria-hidden=\"true\"><defs>");
    if (!floors)
        us_flat_draw(sheet, reached, &under, &over);
    for (int storey = 0; floors && storey < floors->storey_count; storey++) {
        us_plan plan = us_plan_of(sheet, storey);
        us_plan_draw(sheet, &plan, reached, out, &under, &over);
        us_plan_put_frame(&over, sheet, &plan);
    }
    us_pool pool = {0};
    const us_door_look *looks = us_door_looks(sheet->level, &pool);
    out->failed |= !looks;
    /* After all the plans, as a teleporter's line crosses them. */
    for (int storey = 0; looks && storey < us_storey_count(floors); storey++) {
        us_plan plan = us_plan_of(sheet, storey);
        if (sheet->level->maps.count > 1)
            us_plan_put_submaps(&over, sheet, &plan);
        if (us_relief_is_empty(sheet->level))
            us_plan_put_barriers(&over, sheet, &plan);
        us_plan_put_zones(&over, sheet, &plan);
        if (sheet->level->door_count > 0)
            us_plan_put_doors(&over, sheet, &plan, looks);
        if (floors)
            us_plan_put_ways(&over, sheet, &plan);
    }
    us_pool_free(&pool);
    us_sheet_put_mechanisms(&over, sheet);
    if (sheet->art)
        put_art(&under, sheet);
    put_layer(out, "under", sheet, &under);
    put_layer(out, "over", sheet, &over);
    us_markup(out, "</defs></svg>\n");
}

void us_layers_put_under(us_text *out, const us_sheet *sheet) {
    us_markup(out, "<use href=\"#under-%d\"/>", sheet->id);
}

void us_map_marker(us_text *out, int kind, int number) {
    static const char *const letters[] = {
        [US_FIND_TARGET] = "", [US_FIND_EXIT] = "E", [US_FIND_KEY] = "K"};
    if (kind == US_FIND_PICKUP) {
        us_markup(out, "<path d=\"M0 -7L7 0L0 7L-7 0z\"/>");
        return;
    }
    if (kind == US_MAP_START || kind == US_FIND_EXIT)
        us_markup(out, "<rect x=\"-9\" y=\"-9\" width=\"18\" height=\"18\" rx=\"4\"/>");
    else
        us_markup(out, "<circle r=\"10\"/>");
    us_markup(out, "<text y=\"4.2\">%s", kind == US_MAP_START ? "S" : letters[kind]);
    if (number > 0)
        us_markup(out, "%d", number);
    us_markup(out, "</text>");
}

/* `index` is a target's, or -1 for the start. */
static void put_marker(us_text *out, const us_sheet *sheet, int index,
                       const char *const *key_colours) {
    const us_level *level = sheet->level;
    const us_target *target = index < 0 ? NULL : &level->targets[index];
    int floor = target ? target->floor : level->start_floor;
    us_vec at = us_sheet_floor_point(sheet, floor);
    us_markup(out, "<g class=\"%s%s\"", target ? "target is-" : "start",
              target ? us_target_kinds[target->kind] : "");
    if (target && target->kind == US_FIND_KEY)
        us_markup(out, " color=\"%s\"", key_colours[target->lock]);
    us_markup(out, " transform=\"translate(%.1f %.1f) scale(%.4f)\"><title>%s at %s</title>", at.x,
              at.y, sheet->marker / 10,
              target ? us_capitalised(us_target_words(level, index)).text : "Start",
              us_level_floor_words(level, floor).text);
    bool numbered = target && (target->kind == US_FIND_TARGET || level->of_kind[target->kind] > 1);
    us_map_marker(out, target ? target->kind : US_MAP_START, numbered ? target->number : 0);
    us_markup(out, "</g>");
}

void us_layers_put_over(us_text *out, const us_sheet *sheet) {
    us_markup(out, "<use href=\"#over-%d\"/>", sheet->id);
    const char *key_colours[US_KEY_LOCKS];
    us_key_colours(sheet->level, key_colours);
    for (int i = sheet->level->has_start ? -1 : 0; i < sheet->level->target_count; i++)
        put_marker(out, sheet, i, key_colours);
}

static void list_plans_keys(const us_level *level, us_legend *legend) {
    bool mesh = level->scene && level->scene->mesh == US_MESH_NAVIGATION;
    const struct {
        bool shown;
        const char *kind, *meaning;
    } patches[] = {{level->scene != NULL, "thin-walls", mesh ? "Edge of the mesh" : "Wall"},
                   {level->scene && !mesh, "low-walls", "Low obstacle"},
                   {level->grid.floors->storey_count > 1, "below", "A lower storey"}};
    unsigned ways = us_ways_of(level);
    for (int i = 0; i < US_COUNT(patches); i++)
        if (patches[i].shown) {
            us_markup(&legend->icon, "<path class=\"%s\" d=\"M-6 -6h12v12h-12z\"/>",
                      patches[i].kind);
            us_legend_add(legend, patches[i].meaning);
        }
    for (int kind = US_WAY_KINDS - 1; kind >= 0; kind--)
        if (ways >> kind & 1) {
            us_way_put_sample(&legend->icon, kind);
            us_legend_add(legend, us_way_meaning(kind));
        }
}

bool us_layers_list_keys(const us_level *level, us_key_taker *take, void *context) {
    us_legend legend = {take, context, {0}};
    us_pool pool = {0};
    const us_door_look *looks = us_door_looks(level, &pool);
    if (level->grid.floors)
        list_plans_keys(level, &legend);
    if (looks)
        us_doors_list_keys(level, looks, &legend);
    us_mechanisms_list_keys(level, &legend);
    bool ok = looks && !legend.icon.failed;
    us_text_free(&legend.icon);
    us_pool_free(&pool);
    return ok;
}

us_words us_layers_note(const us_level *level) {
    if (us_relief_is_empty(level))
        return us_words_of(level->maps.count > 1 ? "Places are columns and rows of each map."
                                                 : "Places are columns and rows.");
    us_text step = {0};
    us_text_number(&step, us_contour_step(level), 6);
    us_words note = us_phrase(
        "%s Numbers on the floor are heights. Greener floor is higher within its plan, and thin "
        "lines are %s apart in height.",
        !level->scene                    ? "Places are columns and rows."
        : level->placement.up == US_UP_Z ? "Plans are in the file's own coordinates, with z up."
                                         : "Plans are in the file's own coordinates, with y up.",
        us_text_string(&step));
    us_text_free(&step);
    return note;
}
