#include "lab/levels/maps/mechanisms.h"

#include "lab/levels/maps/looks.h"
#include "lab/levels/maps/wires.h"
#include "runtime/world/logic/placing.h"

#include <stdlib.h>

enum { MOST_SIGNS = 1500, CROWD = 40 };

/* The icons are about (0, 0), and 14 wide. */
static const struct look {
    const char *meaning, *icon;
} looks[US_TELEPORTER] = {
    [US_SWITCH] = {"Switch", "<circle class=\"switch\" r=\"6.5\"/><path class=\"way-icon\" "
                             "d=\"M-3.5 2.5h7M0 2.5L2.5 -3.5\"/>"},
    [US_PLATE] = {"Plate or trigger",
                  "<path class=\"switch\" d=\"M-5 -5h10v10h-10z\"/><path class=\"way-icon\" "
                  "d=\"M-2 -2h4v4h-4z\"/>"},
    [US_ENEMY] = {"Enemy", "<path class=\"enemy\" d=\"M0 -6L6 5h-12z\"/>"},
    [US_HAZARD] = {"Hazard", NULL},
    [US_CHECKPOINT] = {"Checkpoint", "<circle class=\"checkpoint\" r=\"6.5\"/><path "
                                     "class=\"way-icon\" d=\"M-2 4v-8l5.5 2.2L-2 .5\"/>"},
    [US_SECRET] = {"Secret", "<path class=\"secret\" d=\"M0 -7.5L2 -2.4L7.3 -2.2L3.2 "
                             "1.3L4.6 6.5L0 3.6L-4.6 6.5L-3.2 1.3L-7.3 -2.2L-2 "
                             "-2.4z\"/>"},
    [US_REGION] = {"Region", "<path class=\"region\" d=\"M-6 -6h12v12h-12z\"/>"},
};

/* What a floor is shown as. The last that applies counts. */
enum { IN_SECRET = 1, HURTS, KILLS };

static int zone_value(const us_mechanism *m) {
    return m->kind == US_HAZARD ? (m->strength >= US_DEADLY ? KILLS : HURTS)
                                : (m->kind == US_SECRET) * IN_SECRET;
}

/* `pixel` is the size of one in the units at hand. */
static void put_hatching(us_text *out, const char *id, int value, double pixel) {
    us_markup(out,
              "<pattern id=\"%s\" width=\"4\" height=\"4\" patternUnits=\"userSpaceOnUse\" "
              "patternTransform=\"rotate(45) scale(%.5f)\"><path class=\"hatch %s\" d=\"%s\"/>"
              "</pattern><path class=\"hazard\" fill=\"url(#%s)\" d=\"",
              id, pixel, value == KILLS ? "deadly" : "harmful",
              value == KILLS ? "M2 0v4M0 2h4" : "M2 0v4", id);
}

/* With `regions`, a block's value tells its region from most others. */
static uint32_t paint_zones(us_mosaic *m, const us_level *level, int storey, bool regions) {
    uint32_t used = 0;
    memset(m->values, 0, (size_t)m->columns * m->rows);
    for (int floor = 1; floor < (int)us_grid_size(&level->grid); floor++) {
        us_zone_range here = us_zones_on(&level->zones, floor);
        int value = 0;
        for (const uint16_t *i = here.first; i != here.end; i++) {
            const us_mechanism *own = &level->logic.mechanisms[*i];
            value = !regions                 ? US_MAX(value, zone_value(own))
                    : own->kind == US_REGION ? 1 + *i % 31
                                             : value;
        }
        int block = value && us_grid_storey(&level->grid, floor) == storey
                        ? us_block_at(m, us_grid_cell(&level->grid, floor))
                        : -1;
        if (block >= 0)
            m->values[block] = (uint8_t)value;
        used |= (uint32_t)(block >= 0) << value;
    }
    return used;
}

void us_plan_put_zones(us_text *out, const us_sheet *sheet, const us_plan *plan) {
    if (!sheet->level->zones.first)
        return;
    float pixel = us_sheet_pixel(sheet) / plan->scale;
    us_mosaic m = us_mosaic_over(plan->view, (int)ceilf(0.8f * pixel), out);
    us_plan_enter(out, plan);
    uint32_t used = m.values ? paint_zones(&m, sheet->level, plan->storey, false) : 0;
    if (used >> IN_SECRET & 1)
        us_mosaic_path(out, &m, IN_SECRET, "secret-floor");
    for (int value = HURTS; value <= KILLS; value++)
        if (used >> value & 1) {
            put_hatching(out, us_phrase("hatch-%d-%d-%d", sheet->id, plan->storey, value).text,
                         value, pixel);
            us_mosaic_outline(out, &m, value, value);
            us_markup(out, "\"/>");
        }
    used = m.values ? paint_zones(&m, sheet->level, plan->storey, true) : 0;
    for (int value = 1; value < 32; value++)
        if (used >> value & 1)
            us_mosaic_path(out, &m, value, "region");
    us_markup(out, "</g>");
    free(m.values);
}

static bool is_drawn(const us_level *level, int index) {
    const us_mechanism *m = &level->logic.mechanisms[index];
    return m->kind < US_TELEPORTER && level->zones.floors[index] && us_key_spent_by(m) < 0;
}

static us_vec point_of(const us_sheet *sheet, int index) {
    const us_level *level = sheet->level;
    us_plan plan = us_plan_of(sheet, us_grid_storey(&level->grid, level->zones.floors[index]));
    /* An enemy may stand on a ledge, far from any floor that a player comes to. */
    const us_mechanism *m = &level->logic.mechanisms[index];
    us_vec own = us_flat(us_mechanism_place(level, index));
    if (level->scene && m->kind == US_ENEMY) {
        double middle[3];
        for (int axis = 0; axis < 3; axis++)
            middle[axis] = (m->low[axis] + m->high[axis]) / 2;
        us_vec at = us_flat(us_level_from_scene(level, middle));
        us_cell from = plan.view.from, size = {plan.view.width, plan.view.height};
        own = us_cell_is_within(us_cell_at(at), from, us_cell_step(from, size)) ? at : own;
    }
    return us_plan_point(&plan, own);
}

static void put_title(us_text *out, const us_level *level, int index) {
    const us_mechanism *m = &level->logic.mechanisms[index];
    us_markup(out, "<title>%s at %s",
              us_capitalised(us_words_of(us_mechanism_words_of(m).text)).text,
              us_level_place_words(level, us_mechanism_place(level, index)).text);
    if (m->kind == US_ENEMY)
        us_markup(out, ", of strength %.1f", m->strength);
    if (m->effect_count > 0 && m->effects->seconds > 0)
        us_markup(out, ", for %.1f s", m->effects->seconds);
    us_markup(out, "</title>");
}

static void put_sign(us_text *out, const us_sheet *sheet, us_sign sign, float scale) {
    const us_mechanism *m = &sheet->level->logic.mechanisms[sign.mechanism];
    us_markup(out, "<g class=\"sign\" transform=\"translate(%.2f %.2f) scale(%.4f)\">", sign.at.x,
              sign.at.y, m->kind == US_REGION ? us_sheet_pixel(sheet) : scale);
    put_title(out, sheet->level, sign.mechanism);
    if (m->kind == US_REGION)
        us_markup(out, "<text class=\"region-name\" y=\"-12\">%s</text>", m->name ? m->name : "");
    else
        us_text_put(out, looks[m->kind].icon);
    us_markup(out, "</g>");
}

/* One that would hide another of its kind is left out. */
static bool is_clear(const us_level *level, const us_sign *signs, int count, float room) {
    const us_mechanism *all = level->logic.mechanisms;
    for (int i = 0; i < count; i++)
        if (all[signs[i].mechanism].kind == all[signs[count].mechanism].kind &&
            us_distance(signs[i].at, signs[count].at) < room)
            return false;
    return true;
}

void us_sheet_put_mechanisms(us_text *out, const us_sheet *sheet) {
    /* Where the signs run out, enemies are missed least. They are drawn first, under the rest. */
    static const int kinds[] = {US_SWITCH, US_PLATE, US_CHECKPOINT, US_SECRET, US_REGION, US_ENEMY};
    const us_level *level = sheet->level;
    us_sign *signs = us_alloc(MOST_SIGNS, sizeof *signs, NULL);
    out->failed |= !signs;
    int count = 0, enemies = 0;
    float scale = us_sheet_pixel(sheet);
    for (int k = 0; signs && k < US_COUNT(kinds); k++)
        for (int i = 0; i < level->logic.mechanism_count && count < MOST_SIGNS; i++) {
            if (level->logic.mechanisms[i].kind != kinds[k] || !is_drawn(level, i))
                continue;
            signs[count] = (us_sign){i, point_of(sheet, i)};
            if (is_clear(level, signs, count, 1.5f * scale))
                enemies += level->logic.mechanisms[signs[count++].mechanism].kind == US_ENEMY;
        }
    us_sheet_put_wires(out, sheet, signs, count);
    for (int i = count - 1; i >= 0; i--)
        put_sign(out, sheet, signs[i],
                 scale * (i >= count - enemies && enemies > CROWD / 2 ? 0.55f
                          : count > CROWD                             ? 0.7f
                                                                      : 1));
    free(signs);
}

void us_mechanisms_list_keys(const us_level *level, us_legend *legend) {
    unsigned kinds = 0, values = 0;
    bool wired = false;
    for (int i = 0; i < level->logic.mechanism_count; i++) {
        const us_mechanism *m = &level->logic.mechanisms[i];
        if (!is_drawn(level, i))
            continue;
        kinds |= 1u << m->kind;
        values |= 1u << zone_value(m);
        wired |= m->effect_count > 0;
    }
    for (int kind = 0; kind < US_TELEPORTER; kind++)
        if (kinds >> kind & 1 && looks[kind].icon) {
            us_text_put(&legend->icon, looks[kind].icon);
            us_legend_add(legend, looks[kind].meaning);
        }
    if (wired) {
        us_markup(&legend->icon, "<path class=\"wire\" d=\"M-12 0h22\"/><circle class=\"wire-end\" "
                                 "cx=\"10\" r=\"2\"/>");
        us_legend_add(legend, "Leads to what it works");
    }
    for (int value = HURTS; value <= KILLS; value++)
        if (values >> value & 1) {
            us_markup(&legend->icon,
                      "<path class=\"hatch %s\" d=\"M-6 0L0 -6M-6 6L6 -6M0 6L6 0%s\"/>",
                      value == KILLS ? "deadly" : "harmful",
                      value == KILLS ? "M-6 0L0 6M-6 -6L6 6M0 -6L6 0" : "");
            us_legend_add(legend, value == KILLS ? "Deadly floor" : "Floor that hurts");
        }
}
