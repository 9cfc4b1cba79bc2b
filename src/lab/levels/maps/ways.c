#include "lab/levels/maps/ways.h"

enum { MOST_MARKS = 400 };

static const struct look {
    const char *name, *meaning;
    const char *icon; /* Path data. An arrow's points along +x. */
    bool arrow;
    float spacing; /* In pixels: within it, the floors that have such a way share a mark. */
} looks[US_WAY_KINDS] = {
    [US_LINK_DROP] = {"A drop", "Drop", "M-1 -3.5L5 0L-1 3.5z", true, 30},
    [US_LINK_JUMP] = {"A jump", "Jump", "M-3 -3L0 0L-3 3M1 -3L4 0L1 3", true, 30},
    [US_LINK_LADDER] = {"A ladder", "Ladder", "M-2.5 -5v10M2.5 -5v10M-2.5 -2.5h5m0 2.5h-5m0 2.5h5",
                        false, 24},
    [US_LINK_LIFT] = {"A lift", "Lift", "M-3 -1.5L0 -4L3 -1.5M-3 1.5L0 4L3 1.5", false, 48},
    [US_LINK_TELEPORT] = {"A teleporter", "Teleporter, with a line to where it leads",
                          "M0 -4a4 4 0 1 0 .1 0M0 -1a1 1 0 1 0 .1 0", false, 40},
    [US_LINK_ONE_WAY] = {"A one-way step", "One way only", "M-4 0h8M1 -3L4 0L1 3", true, 20},
    [US_LINK_JUMP_PAD] = {"A jump pad", "Jump pad", "M-4 4h8M0 4v-8M-3 -1L0 -4L3 -1", false, 40},
    [US_LINK_SWIM] = {"A swim", "Swim up or down",
                      "M-4.5 -1.5q2.25 -3 4.5 0t4.5 0M-4.5 2q2.25 -3 4.5 0t4.5 0", false, 60},
    [US_WAY_STAIRS] = {"Stairs or a ramp", "Stairs or a ramp, and the storey that it leads to",
                       "M-4.5 3.5h3v-3h3v-3h3", false, 48},
};

typedef struct mark {
    int kind, to, side; /* `to` is a floor. */
    us_vec first, at;
    int count;
} mark;

typedef struct marks {
    const us_sheet *sheet;
    const us_plan *plan;
    mark of[MOST_MARKS];
    int count;
} marks;

/* Leaps are shown as jumps, and all lifts alike. */
static int kind_of(const us_link *link) {
    return link->kind == US_LINK_LEAP   ? US_LINK_JUMP
           : link->kind == US_LINK_RIDE ? US_LINK_LIFT
                                        : link->kind;
}

/* Such a step is one way only because the step back teleports. */
static bool leaves_a_pad(const us_floors *floors, const us_link *link) {
    us_link_range back = us_links_from(floors, link->to);
    for (const us_link *b = back.first; link->kind == US_LINK_ONE_WAY && b < back.end; b++)
        if (b->kind == US_LINK_TELEPORT && b->side == (link->side ^ 2))
            return true;
    return false;
}

unsigned us_ways_of(const us_level *level) {
    const us_floors *floors = level->grid.floors;
    unsigned kinds = 0;
    for (int i = 0; i < floors->first_link[floors->count]; i++)
        kinds |= (unsigned)!leaves_a_pad(floors, &floors->links[i]) << kind_of(&floors->links[i]);
    return kinds | (unsigned)(floors->storey_count > 1) << US_WAY_STAIRS;
}

const char *us_way_meaning(int kind) {
    return looks[kind].meaning;
}

/* A label goes to the middle of its floors. An arrow stays on the first, which is at the edge. */
static void add_mark(marks *m, int kind, int from, int to, int side) {
    const us_grid *grid = &m->sheet->level->grid;
    const struct look *look = &looks[kind];
    us_vec at = us_plan_point(m->plan, us_cell_centre(us_grid_cell(grid, from)));
    /* On a drawn level a pad is the next cell, and large enough to be missed. */
    if (kind == US_LINK_TELEPORT && !grid->floors->baked)
        at = us_add(at, us_scale(us_side_direction(side), m->plan->scale));
    for (int i = m->count - 1; i >= 0; i--) {
        mark *near = &m->of[i];
        /* All the floors round a ladder's foot or a pad lead to the same one. */
        bool same_end = near->to == to && us_distance(near->first, at) < 3 * look->spacing;
        if (near->kind != kind || (!same_end && us_distance(near->first, at) > look->spacing) ||
            (kind == US_LINK_TELEPORT && near->to != to) ||
            (!look->arrow && us_grid_storey(grid, near->to) != us_grid_storey(grid, to)))
            continue;
        near->at = look->arrow ? near->at : us_between(near->at, at, 1 / (float)++near->count);
        return;
    }
    /* Arrows may be thousands, and must leave room for the labels. */
    if (m->count < (look->arrow ? MOST_MARKS * 3 / 4 : MOST_MARKS))
        m->of[m->count++] = (mark){kind, to, side, at, at, 1};
}

static void find_marks(marks *m) {
    const us_floors *f = m->sheet->level->grid.floors;
    float low = f->storeys[m->plan->storey].least.height,
          high = f->storeys[m->plan->storey].most.height;
    for (int floor = 1; floor < f->count; floor++) {
        if (f->spots[floor].height < low || f->spots[floor].height > high)
            continue;
        for (int side = 0; side < 4 && f->storey_count > 1; side++) {
            int to = f->next[floor][side];
            if (to && (f->spots[to].height < low || f->spots[to].height > high))
                add_mark(m, US_WAY_STAIRS, floor, to, side);
        }
        us_link_range links = us_links_from(f, floor);
        for (const us_link *link = links.first; link < links.end; link++)
            if (!leaves_a_pad(f, link))
                add_mark(m, kind_of(link), floor, link->to, link->side);
    }
}

/* `rise` is in storeys, to that numbered `storey`. */
static void put_symbol(us_text *out, int kind, int side, int rise, int storey) {
    if (looks[kind].arrow) {
        us_markup(out, "<path class=\"%s\" transform=\"rotate(%d)\" d=\"%s\"/>",
                  kind == US_LINK_DROP ? "drop" : "jump", 90 * side, looks[kind].icon);
        return;
    }
    int half = rise == 0 ? 7 : storey < 10 ? 14 : 17;
    us_markup(out,
              "<rect class=\"way\" x=\"%d\" y=\"-6.5\" width=\"%d\" height=\"13\" rx=\"3\"/><path "
              "class=\"way-icon\" transform=\"translate(%d)\" d=\"%s\"/>",
              -half, 2 * half, 7 - half, looks[kind].icon);
    if (rise != 0)
        us_markup(out, "<text class=\"way-to\" x=\"5.5\" y=\"3.3\">%s%d</text>",
                  rise > 0 ? "\u2191" : "\u2193", storey);
}

void us_way_put_sample(us_text *out, int kind) {
    put_symbol(out, kind, 0, kind == US_WAY_STAIRS, 2);
}

/* Stairs up and stairs down are often in one well, so a label moves down until it hides none. */
static void make_room(const marks *m, mark *own) {
    for (const mark *other = m->of; other < own; other++)
        if (!looks[other->kind].arrow && fabsf(other->at.x - own->at.x) < 28 &&
            fabsf(other->at.y - own->at.y) < 13)
            own->at.y = other->at.y + 14;
}

static void put_mark(us_text *out, const marks *m, const mark *own) {
    const us_level *level = m->sheet->level;
    int storey = us_grid_storey(&level->grid, own->to), rise = storey - m->plan->storey;
    if (own->kind == US_LINK_TELEPORT) {
        us_vec end = us_sheet_floor_point(m->sheet, own->to);
        us_markup(out, "<path class=\"beam\" d=\"M%.1f %.1fL%.1f %.1f\"/>", own->at.x, own->at.y,
                  end.x, end.y);
    }
    us_markup(out, "<g class=\"sign\" transform=\"translate(%.1f %.1f)\"><title>%s to %s",
              own->at.x, own->at.y, looks[own->kind].name,
              us_level_floor_words(level, own->to).text);
    if (rise != 0)
        us_markup(out, " on storey %d", storey + 1);
    us_markup(out, "</title>");
    put_symbol(out, own->kind, own->side, rise, storey + 1);
    us_markup(out, "</g>");
}

void us_plan_put_ways(us_text *out, const us_sheet *sheet, const us_plan *plan) {
    marks m = {sheet, plan, .count = 0};
    find_marks(&m);
    for (const mark *own = m.of; own < m.of + m.count; own++)
        if (looks[own->kind].arrow)
            put_mark(out, &m, own);
    for (mark *own = m.of; own < m.of + m.count; own++)
        if (!looks[own->kind].arrow) {
            make_room(&m, own);
            put_mark(out, &m, own);
        }
}
