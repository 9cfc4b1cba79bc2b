#include "lab/levels/maps/plan.h"

#include <stdlib.h>

/* What a block shows. From FIRST_BAND on it is floor, by its height. */
enum { NOTHING, BELOW, LOW_TOP, LOW_WALL, WALL, CUT_OFF, FIRST_BAND };
enum { MOST_CONTOURS = 24, MOST_LINES_ACROSS = 50, MOST_SPOT_HEIGHTS = 64 };

typedef struct painter {
    const us_level *level;
    const us_floors *floors;
    const us_grid *reached;
    const us_storey *storey;
    us_mosaic blocks;
    float *heights; /* By block, of its floor. */
    double contour_step;
} painter;

/* From a sample of the floors: the rise from one to the next. */
static float mean_slope(const us_floors *f) {
    double sum = 0;
    int count = 1;
    for (int floor = 1; floor < f->count; floor += f->count / 5000 + 1, count++)
        for (int side = 0; side < 2; side++)
            if (f->next[floor][side])
                sum += fabsf(f->spots[f->next[floor][side]].height - f->spots[floor].height);
    return (float)(sum / count);
}

double us_contour_step(const us_level *level) {
    const us_floors *floors = level->grid.floors;
    /* On hilly ground, more lines across a plan than this would hide what lies under them. */
    float crossing = mean_slope(floors) * (float)US_MAX(floors->width, floors->height);
    float rise = fmaxf(level->body.height / 5, crossing / MOST_LINES_ACROSS);
    for (const us_storey *s = floors->storeys; s < floors->storeys + floors->storey_count; s++)
        rise = fmaxf(rise, (s->most.height - s->least.height) / MOST_CONTOURS);
    return level->scene ? us_round_step(rise * level->placement.cell_size) : 1;
}

/* Floors are built at round heights, so those lie within a band and not between two. */
static int band_of(const painter *p, float height) {
    double band = floor(us_file_height(p->level, height) / p->contour_step + 0.45) -
                  floor(us_file_height(p->level, p->storey->least.height) / p->contour_step + 0.45);
    return FIRST_BAND + (int)US_CLAMP(band, 0, US_MOST_IN_MOSAIC - FIRST_BAND);
}

static void paint_floor(painter *p, int block, int floor, float height) {
    p->blocks.values[block] = (uint8_t)(p->reached->open[floor] ? band_of(p, height) : CUT_OFF);
    p->heights[block] = height;
}

/* What a body whose feet are at `*height` meets in a column: a wall, NOTHING, or FIRST_BAND for
 * ground that has no floor of its own, to whose height the feet then move. */
static int meet(const painter *p, us_cell cell, float *height) {
    float climb = p->floors->climb, body = p->level->body.height, feet = *height, ground = feet;
    int met = NOTHING;
    us_solid_range solids = us_solids_in(p->floors, cell.x, cell.y);
    for (const us_solid *s = solids.first; s < solids.end; s++) {
        if (s->floor < 0 || s->high < feet - climb || s->low >= feet + body * 0.999f)
            continue;
        if (s->high > feet + climb) {
            met = met == WALL || s->high > feet + body * 0.8f ? WALL : LOW_WALL;
        } else if (met == NOTHING || met == FIRST_BAND) {
            /* The highest counts, as a slab's underside may be a solid of its own. */
            met = s->floor ? NOTHING : FIRST_BAND;
            ground = s->high;
        }
    }
    *height = met == FIRST_BAND ? ground : feet;
    return met;
}

/* From the side of a table or a crate: fills in its top, and finds any wall behind it. */
static void paint_top(painter *p, us_cell cell, int side, float height) {
    float body = p->level->body.height;
    for (int i = 0, met = LOW_WALL; met == LOW_WALL && (float)i < 2 * body; i++) {
        cell = us_cell_step(cell, us_neighbours[side]);
        int block = us_block_at(&p->blocks, cell);
        met = meet(p, cell, &height);
        if (block < 0 || (met != WALL && met != LOW_WALL) ||
            us_floor_under(&p->level->grid, us_raised(us_cell_centre(cell), height + body), 0,
                           body))
            return;
        if (p->blocks.values[block] <= LOW_TOP)
            p->blocks.values[block] = met == WALL ? WALL : LOW_TOP;
    }
}

/* Paints the next cell on a side, and returns whether there is ground to go on over. */
static bool paint_step(painter *p, int floor, us_cell *cell, int side, float *height) {
    *cell = us_cell_step(*cell, us_neighbours[side]);
    int met = meet(p, *cell, height), block = us_block_at(&p->blocks, *cell);
    if (block < 0 || met == NOTHING)
        return false;
    uint8_t *value = &p->blocks.values[block];
    if (met != FIRST_BAND && *value != WALL)
        *value = (uint8_t)met;
    else if (*value <= LOW_TOP)
        paint_floor(p, block, floor, *height);
    if (met == LOW_WALL)
        paint_top(p, *cell, side, *height);
    return met == FIRST_BAND;
}

/*
 * Baked floors end short of walls and ledges, and leave out a teleporter's pad. So the plan goes on
 * from each side at which a floor ends until it meets something, and turns where that is a corner.
 */
static void paint_rim(painter *p, int floor, int side) {
    int reach = p->floors->margin + 3, ahead = reach;
    us_link_range links = us_links_from(p->floors, floor);
    for (const us_link *link = links.first; link < links.end; link++)
        if (link->kind == US_LINK_TELEPORT && link->side == side)
            ahead = reach + (int)(2 * p->level->body.height);
    us_cell cell = us_grid_cell(&p->level->grid, floor);
    float height = p->floors->spots[floor].height;
    for (int i = 0; i < ahead && paint_step(p, floor, &cell, side, &height); i++)
        for (int turn = (side + 1) % 2; turn < 4; turn += 2) {
            us_cell aside = cell;
            float there = height;
            for (int j = 0; !p->floors->next[floor][turn] && j < reach; j++)
                if (!paint_step(p, floor, &aside, turn, &there))
                    break;
        }
}

static bool is_own(const painter *p, float height) {
    return height >= p->storey->least.height && height <= p->storey->most.height;
}

/* No floor lies beside the block in which two walls meet. */
static void close_corners(us_mosaic *m) {
    for (int y = 0; y + 1 < m->rows; y++)
        for (int x = 0; x + 1 < m->columns; x++) {
            uint8_t *top = &m->values[y * m->columns + x], *bottom = top + m->columns;
            uint8_t *const round[4] = {top, top + 1, bottom + 1, bottom};
            for (int i = 0; i < 4; i++)
                if (*round[i] <= BELOW && *round[(i + 2) % 4] >= CUT_OFF &&
                    *round[(i + 1) % 4] == WALL && *round[(i + 3) % 4] == WALL)
                    *round[i] = WALL;
        }
}

static void paint(painter *p) {
    const us_floors *f = p->floors;
    for (int block = 0; !f->baked && block < p->blocks.columns * p->blocks.rows; block++)
        p->blocks.values[block] = WALL;
    for (int floor = 1; floor < f->count; floor++) {
        us_floor_spot spot = f->spots[floor];
        int block = spot.height <= p->storey->most.height
                        ? us_block_at(&p->blocks, (us_cell){spot.x, spot.y})
                        : -1;
        if (block >= 0 && is_own(p, spot.height))
            paint_floor(p, block, floor, spot.height);
        else if (block >= 0 && p->blocks.values[block] == NOTHING)
            p->blocks.values[block] = BELOW;
    }
    for (int floor = 1; f->baked && floor < f->count; floor++)
        for (int side = 0; side < 4 && is_own(p, f->spots[floor].height); side++)
            if (!f->next[floor][side])
                paint_rim(p, floor, side);
    close_corners(&p->blocks);
}

/* Whether a box of blocks about this one is floor, within so many bands of its height. */
static bool is_level(const painter *p, int column, int row, us_cell half, int bands) {
    const us_mosaic *m = &p->blocks;
    if (column < half.x || row < half.y || column + half.x >= m->columns || row + half.y >= m->rows)
        return false;
    int band = m->values[row * m->columns + column];
    for (int y = row - half.y; y <= row + half.y; y++)
        for (int x = column - half.x; x <= column + half.x; x++)
            if (m->values[y * m->columns + x] < FIRST_BAND ||
                abs(m->values[y * m->columns + x] - band) > bands)
                return false;
    return true;
}

/* The height is written where there is room, and the same one not again nearby. Level ground comes
 * first, and a second pass adds a few on slopes. */
static void put_spot_heights(us_text *out, const painter *p, const us_plan *plan) {
    const us_mosaic *m = &p->blocks;
    float block = plan->scale * (float)m->side;
    us_cell half = {(int)(13 / block), (int)(7 / block)};
    us_vec places[MOST_SPOT_HEIGHTS];
    int bands[MOST_SPOT_HEIGHTS], count = 0;
    for (int n = 0, blocks = m->columns * m->rows; n < 2 * blocks && count < MOST_SPOT_HEIGHTS;
         n++) {
        int i = n % blocks, sloping = n / blocks;
        us_cell at = {i % m->columns, i / m->columns};
        us_vec place = us_add(plan->corner, us_scale(us_cell_centre(at), block));
        bool clear = m->values[i] >= FIRST_BAND;
        for (int j = 0; clear && j < count; j++)
            clear = us_distance(place, places[j]) > (bands[j] == m->values[i] ? 240.0f
                                                     : sloping                ? 100.0f
                                                                              : 40.0f);
        if (!clear || !is_level(p, at.x, at.y, half, sloping))
            continue;
        us_markup(out, "<text class=\"spot\" x=\"%.1f\" y=\"%.1f\">%s</text>", place.x, place.y + 3,
                  us_height_words(p->level, p->heights[i]).text);
        places[count] = place;
        bands[count++] = m->values[i];
    }
}

static void define_shapes(us_text *defs, painter *p, const char *name) {
    us_markup(defs, "<path id=\"floor-%s\" d=\"", name);
    us_mosaic_outline(defs, &p->blocks, CUT_OFF, US_MOST_IN_MOSAIC);
    us_markup(defs,
              "\"/><clipPath id=\"within-%s\"><use href=\"#floor-%s\"/></clipPath><g "
              "id=\"bands-%s\">",
              name, name, name);
    int last = band_of(p, p->storey->most.height);
    for (int band = FIRST_BAND; band <= last; band++) {
        us_markup(defs, "<path class=\"band\" fill-opacity=\"%.2f\" d=\"",
                  0.42 * (band - FIRST_BAND) / US_MAX(last - FIRST_BAND, 8));
        us_mosaic_outline(defs, &p->blocks, band, band < last ? band : US_MOST_IN_MOSAIC);
        us_markup(defs, "\"/>");
    }
    us_markup(defs, "</g>");
}

void us_plan_draw(const us_sheet *sheet, const us_plan *plan, const us_grid *reached, us_text *defs,
                  us_text *under, us_text *over) {
    const us_floors *floors = sheet->level->grid.floors;
    /* Blocks of about half a pixel bear some zooming, and keep the page small at any size of level.
     */
    painter p = {sheet->level,
                 floors,
                 reached,
                 &floors->storeys[plan->storey],
                 us_mosaic_over(plan->view, (int)ceilf(0.4f / plan->scale), defs),
                 .contour_step = us_contour_step(sheet->level)};
    p.heights = us_alloc((size_t)p.blocks.columns * p.blocks.rows, sizeof *p.heights, NULL);
    defs->failed |= !p.heights;
    if (!defs->failed) {
        us_words name = us_phrase("%d-%d", sheet->id, plan->storey);
        paint(&p);
        define_shapes(defs, &p, name.text);
        us_plan_enter(under, plan);
        us_markup(under, "<rect class=\"nothing\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>",
                  plan->view.from.x, plan->view.from.y, plan->view.width, plan->view.height);
        us_mosaic_path(under, &p.blocks, BELOW, "below");
        us_markup(under,
                  "<use class=\"floor\" href=\"#floor-%s\"/><use class=\"tints\" "
                  "href=\"#bands-%s\"/>",
                  name.text, name.text);
        us_mosaic_path(under, &p.blocks, CUT_OFF, "cut-off");
        us_markup(under, "</g>");
        us_plan_enter(over, plan);
        us_markup(over, "<use class=\"contours\" href=\"#bands-%s\"/>", name.text);
        us_markup(over, "<path class=\"low-walls\" d=\"");
        us_mosaic_outline(over, &p.blocks, LOW_TOP, LOW_WALL);
        us_markup(over, "\"/>");
        us_mosaic_path(over, &p.blocks, WALL, floors->baked ? "thin-walls" : "walls");
        us_markup(over, "</g>");
        if (band_of(&p, p.storey->most.height) > FIRST_BAND)
            put_spot_heights(over, &p, plan);
    }
    free(p.blocks.values);
    free(p.heights);
}
