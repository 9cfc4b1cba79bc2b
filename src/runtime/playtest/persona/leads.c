#include "runtime/playtest/persona/leads.h"

#include "runtime/world/sight/line.h"

#include <stdlib.h>
#include <string.h>

/* Leads further than so many times the nearest, and so many spans, are not thought of. */
enum { HORIZON_TIMES = 3, HORIZON_SPANS = 1 };

bool us_survey_create(us_survey *survey, const us_recall *recall, const us_explore_rules *rules,
                      float span, int frame, us_pool *pool, us_error *error) {
    size_t size = us_grid_size(&recall->grid);
    *survey = (us_survey){.recall = recall,
                          .span = span,
                          .reach = US_MIN(rules->reach, rules->sight),
                          .layout_known = rules->layout_known,
                          .on_grid = rules->move == US_MOVE_GRID,
                          .cell_by_cell = rules->move == US_MOVE_GRID && rules->layout_known,
                          .marks = US_NEW(pool, int32_t, size, error),
                          .queue = US_NEW(pool, int, size, error),
                          .gathered = US_NEW(pool, int, size, error),
                          .taken = US_NEW(pool, uint8_t, size, error)};
    for (int i = 0; i < 8; i++) {
        us_cell step =
            frame & 4 ? (us_cell){us_neighbours[i].y, us_neighbours[i].x} : us_neighbours[i];
        survey->sides[i] = (us_cell){frame & 1 ? -step.x : step.x, frame & 2 ? -step.y : step.y};
        survey->offsets[i] = us_grid_offset(&recall->grid, survey->sides[i]);
    }
    return survey->marks && survey->queue && survey->gathered && survey->taken;
}

/* Raising the base unmarks every cell at once. */
static void begin(us_survey *survey, us_cell from) {
    const us_grid *grid = &survey->recall->grid;
    if (survey->highest > INT32_MAX / 2) {
        memset(survey->marks, 0, us_grid_size(grid) * sizeof *survey->marks);
        survey->highest = 0;
    }
    survey->base = survey->highest = survey->highest + 2;
    survey->origin = us_grid_index(grid, from);
    survey->marks[survey->origin] = survey->base;
    survey->queue[0] = survey->origin;
}

/* A wide body keeps to cells with room, unless it has edged out of them and must first get back. */
static bool is_too_tight(const us_survey *survey, int from, int to) {
    const uint8_t *flags = survey->recall->flags;
    return flags[to] & US_RECALL_TIGHT &&
           !(from == survey->origin && flags[from] & US_RECALL_TIGHT);
}

/* A target in a tight cell that a wide body could take from this one; -1 if there is none. */
static int target_in_reach(const us_survey *survey, int from) {
    const us_recall *recall = survey->recall;
    us_cell cell = us_grid_cell(&recall->grid, from);
    for (const int *target = recall->targets; target < recall->targets + recall->target_count;
         target++)
        for (int i = 0; recall->flags[*target] & US_RECALL_TIGHT && i < 9; i++) {
            us_cell point = us_lattice_point(cell, i);
            us_vec eye = us_lattice_place(point),
                   centre = us_cell_centre(us_grid_cell(&recall->grid, *target));
            if (us_distance(eye, centre) <= survey->reach &&
                us_clearance_fits(&recall->clearance, point) &&
                us_line_clear(&recall->grid, eye, centre, 0))
                return *target;
        }
    return -1;
}

/*
 * Spreads out breadth first over ground searched as of `time`, and lists the unsearched cells that
 * it meets from the far end of the queue backwards. For a target, all is searched ground
 * and it stops at one. Returns the count of edges, or the cell to go to for the target, or -1.
 */
static inline int spread(us_survey *survey, float time, bool for_target) {
    const us_recall *recall = survey->recall;
    const int offsets[4] = {survey->offsets[0], survey->offsets[1], survey->offsets[2],
                            survey->offsets[3]};
    const bool wide = recall->clearance.nearness != NULL;
    int32_t *marks = survey->marks, base = survey->base, horizon = INT32_MAX;
    int *queue = survey->queue, *edge = queue + us_grid_size(&recall->grid), queued = 1, edges = 0;
    for (int i = 0; i < queued && marks[queue[i]] < horizon; i++) {
        int cell = queue[i];
        int32_t mark = marks[cell] + 1;
        survey->highest = mark;
        if (for_target && (recall->flags[cell] & US_RECALL_WANTED ||
                           (wide && target_in_reach(survey, cell) >= 0)))
            return cell;
        for (int side = 0; side < 4; side++) {
            int next = cell + offsets[side];
            if (marks[next] >= base || !recall->grid.open[next] ||
                (wide && is_too_tight(survey, cell, next)))
                continue;
            marks[next] = mark;
            if (for_target || recall->searched_until[next] > time) {
                queue[queued++] = next;
                continue;
            }
            if (edges++ == 0)
                horizon =
                    base + HORIZON_TIMES * (mark - base) + (int)(HORIZON_SPANS * survey->span);
            *--edge = next;
        }
    }
    return for_target ? -1 : edges;
}

int us_survey_target(us_survey *survey, us_cell from, int *approach) {
    begin(survey, from);
    *approach = spread(survey, 0, true);
    return *approach < 0 || survey->recall->flags[*approach] & US_RECALL_WANTED
               ? *approach
               : target_in_reach(survey, *approach);
}

/*
 * Gathers the unsearched cells joined to `seed`, and near it. With the layout known that is the
 * room behind; otherwise only the edge can be told, and a wide edge promises more.
 */
static int gather(us_survey *survey, int seed, float time, int first, us_lead *lead) {
    const us_recall *recall = survey->recall;
    const us_grid *grid = &recall->grid;
    us_cell centre = us_grid_cell(grid, seed);
    int *cells = survey->gathered, count = first, reach = (int)survey->span;
    us_cell sum = {0, 0};
    int depths = 0;
    cells[count++] = seed;
    survey->taken[seed] = 1;
    *lead = (us_lead){.goal = seed};
    for (int i = first; i < count; i++) {
        us_cell cell = us_grid_cell(grid, cells[i]);
        sum = us_cell_step(sum, (us_cell){cell.x - centre.x, cell.y - centre.y});
        depths += abs(cell.x - centre.x) + abs(cell.y - centre.y);
        for (int side = 0; side < (survey->layout_known ? 4 : 8); side++) {
            us_cell step = survey->sides[side];
            int next = cells[i] + survey->offsets[side];
            lead->by_a_wall |= !grid->open[next];
            if ((survey->layout_known || survey->marks[next] >= survey->base) && grid->open[next] &&
                !survey->taken[next] && !(recall->searched_until[next] > time) &&
                abs(cell.x + step.x - centre.x) + abs(cell.y + step.y - centre.y) <= reach) {
                survey->taken[next] = 1;
                cells[count++] = next;
            }
        }
    }
    int size = count - first;
    lead->depth = (float)depths / (float)size;
    lead->area = (float)size * (survey->layout_known ? 1 : survey->span);

    /* By eye, a player makes for the middle of an opening, and not for its nearest end. */
    int64_t least = INT64_MAX;
    for (int i = first; !survey->cell_by_cell && i < count; i++) {
        us_cell cell = us_grid_cell(grid, cells[i]);
        int64_t off = llabs((int64_t)(cell.x - centre.x) * size - sum.x) +
                      llabs((int64_t)(cell.y - centre.y) * size - sum.y);
        if (off < least && survey->marks[cells[i]] >= survey->base) {
            least = off;
            lead->goal = cells[i];
        }
    }
    return count;
}

void us_survey_leads(us_survey *survey, us_cell from, float time) {
    begin(survey, from);
    int edges = spread(survey, time, false), count = 0;
    const int *end = survey->queue + us_grid_size(&survey->recall->grid);
    survey->lead_count = 0;
    for (int i = 1; i <= edges && survey->lead_count < US_MOST_LEADS; i++)
        if (!survey->taken[end[-i]])
            count = gather(survey, end[-i], time, count, &survey->leads[survey->lead_count++]);
    while (count > 0)
        survey->taken[survey->gathered[--count]] = 0;
}

/* Whether the spread could have come to `index`, at so many steps, from its neighbour. */
static bool leads_back(const us_survey *survey, int index, int side, int step, float time) {
    int next = index + survey->offsets[side];
    return us_survey_steps(survey, next) == step - 1 &&
           (step == 1 || time < 0 || survey->recall->searched_until[next] > time) &&
           !is_too_tight(survey, next, index);
}

static int along(us_cell step, us_cell axis) {
    return step.x * axis.x + step.y * axis.y;
}

int us_survey_trace(const us_survey *survey, int goal, float time, us_random *random, us_cell *way,
                    int most) {
    /* On a grid people keep straight for as long as they can, but for a few needless bends. */
    const us_grid *grid = &survey->recall->grid;
    us_cell home = us_grid_cell(grid, survey->origin), cell = us_grid_cell(grid, goal);
    int steps = us_survey_steps(survey, goal), index = goal;
    int side = random ? us_random_below(random, 2) : 0;
    for (int step = steps; step > 0; step--) {
        if (step < most)
            way[step] = cell;
        us_cell back = {home.x - cell.x, home.y - cell.y};
        int x = along(back, survey->sides[0]), y = along(back, survey->sides[1]);
        if (!survey->on_grid || (!random && !survey->cell_by_cell))
            side = abs(x) >= abs(y) ? (x < 0 ? 2 : 0) : (y < 0 ? 3 : 1);
        else if (random && us_random_unit(random) * survey->span < survey->bends_a_span)
            side ^= 1;
        /* That way, or else along the same axis, or else along the other. */
        static const int alternatives[4] = {0, 2, 1, 3};
        int tried = 0;
        while (tried < 3 && !leads_back(survey, index, side ^ alternatives[tried], step, time))
            tried++;
        side ^= alternatives[tried];
        index += survey->offsets[side];
        cell = us_cell_step(cell, survey->sides[side]);
    }
    way[0] = home;
    return US_MIN(steps + 1, most);
}
