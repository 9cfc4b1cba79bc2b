#include "lab/analysis/findings.h"

#include "lab/analysis/chokepoint.h"

#include <stdlib.h>
#include <string.h>

const char *const us_finding_kind_names[] = {"lost", "turn_back", "unseen", "chokepoint", "order"};

enum { MOST_OF_A_KIND = 2, MOST_UNSEEN = 3, CHOKEPOINTS_TRIED = 16 };
/* The share of runs under which a place is not worth a word; for an area, its share of the floor.
 */
static const double least_share = 0.15, least_area = 0.01, least_traffic = 0.5;

typedef struct search {
    const us_tally *tally;
    const us_census *census;
    const int *steps; /* From the start. */
    float radius;
    us_cell *cells; /* For each tile, a floor cell joined to the start; x is -1 without one. */
    double *scores; /* For each tile. */
    int *queue;
    us_findings *out;
} search;

static us_finding *add_finding(search *s, us_finding_kind kind, us_event event, int tile,
                               double weight) {
    us_finding *finding = &s->out->of[s->out->count++];
    *finding = (us_finding){.kind = kind,
                            .cell = s->cells[tile],
                            .runs = us_census_total(s->census, event, tile),
                            .weight = weight,
                            .example = s->census->examples[event * s->census->tile_count + tile],
                            .event = event,
                            .tile = tile};
    memcpy(finding->runs_in, us_census_counts(s->census, event, tile),
           s->census->groups * sizeof(int));
    return finding;
}

static void rule_out(search *s, us_cell around, float radius) {
    for (int tile = 0; tile < s->census->tile_count; tile++)
        if (us_distance(us_cell_centre(s->cells[tile]), us_cell_centre(around)) <= radius)
            s->scores[tile] = 0;
}

/* Scores each tile by the share of runs with an event there. Everyone turns back from a target. */
static void score_tiles(search *s, us_event event, bool near_targets) {
    const us_level *level = s->tally->level;
    for (int tile = 0; tile < s->census->tile_count; tile++)
        s->scores[tile] = s->cells[tile].x < 0
                              ? 0
                              : (double)us_census_total(s->census, event, tile) / s->census->runs;
    for (int i = 0; !near_targets && i < level->target_count; i++)
        rule_out(s, level->targets[i].cell, s->tally->rules->reach + 2 * s->radius);
}

static int best_tile(const search *s) {
    int best = 0;
    for (int tile = 1; tile < s->census->tile_count; tile++)
        if (s->scores[tile] > s->scores[best])
            best = tile;
    return best;
}

static void find_places(search *s, us_finding_kind kind, us_event event, double weight) {
    score_tiles(s, event, event == US_EVENT_LOST);
    /* The best of many places is always somewhat above the rest, by chance. */
    double usual = 0;
    for (int tile = 0; tile < s->census->tile_count; tile++)
        usual += s->scores[tile] / s->tally->heat.floor_tiles;
    double least =
        fmax(least_share, 1.25 * usual + 4 * sqrt(usual * (1 - fmin(usual, 1)) / s->census->runs));
    for (int i = 0, tile; i < MOST_OF_A_KIND && s->scores[tile = best_tile(s)] >= least; i++) {
        add_finding(s, kind, event, tile, weight * s->scores[tile]);
        rule_out(s, s->cells[tile], 5 * s->radius);
    }
}

/* Takes the tiles joined to `first` that have a score, and returns how many. */
static int take_area(search *s, int first, us_vec *centre) {
    const us_heat *heat = &s->tally->heat;
    int count = 0;
    s->queue[count++] = first;
    s->scores[first] = 0;
    *centre = (us_vec){0, 0};
    for (int i = 0; i < count; i++) {
        *centre = us_between(*centre, us_cell_centre(s->cells[s->queue[i]]), 1 / (float)(i + 1));
        for (int side = 0; side < 4; side++) {
            int x = s->queue[i] % heat->columns + us_neighbours[side].x,
                y = s->queue[i] / heat->columns + us_neighbours[side].y;
            if (x >= 0 && y >= 0 && x < heat->columns && y < heat->rows &&
                s->scores[y * heat->columns + x] > 0) {
                s->scores[y * heat->columns + x] = 0;
                s->queue[count++] = y * heat->columns + x;
            }
        }
    }
    return count;
}

static void find_unseen(search *s) {
    struct area {
        int tile, size;
    } largest[MOST_UNSEEN + 1] = {0};
    score_tiles(s, US_EVENT_SAW, true);
    for (int tile = 0; tile < s->census->tile_count; tile++)
        s->scores[tile] = s->cells[tile].x >= 0 && s->scores[tile] < 0.5;
    for (int tile = 0; tile < s->census->tile_count; tile++) {
        if (s->scores[tile] == 0)
            continue;
        us_vec centre;
        struct area area = {tile, take_area(s, tile, &centre)};
        for (int i = 0; i < area.size; i++)
            if (us_distance(us_cell_centre(s->cells[s->queue[i]]), centre) <
                us_distance(us_cell_centre(s->cells[area.tile]), centre))
                area.tile = s->queue[i];
        int place = MOST_UNSEEN;
        for (; place > 0 && largest[place - 1].size < area.size; place--)
            largest[place] = largest[place - 1];
        largest[place] = area;
    }
    for (int i = 0; i < MOST_UNSEEN; i++) {
        double share = (double)largest[i].size / s->tally->heat.floor_tiles;
        if (share < least_area)
            break;
        us_finding *finding = add_finding(s, US_FINDING_UNSEEN, US_EVENT_SAW, largest[i].tile, 0);
        finding->floor_share = share;
        finding->weight =
            (1 - (double)finding->runs / s->census->runs) * fmin(0.5 + 8 * share, 1.5);
        /* The finding is of those who do not see it. */
        finding->runs = s->census->runs - finding->runs;
        for (int group = 0; group < s->census->groups; group++)
            finding->runs_in[group] = -finding->runs_in[group];
        for (int run = 0; run < s->tally->count; run++)
            finding->runs_in[s->tally->groups[run]]++;
    }
}

static bool find_chokepoints(search *s, us_error *error) {
    const us_level *level = s->tally->level;
    int widest = (int)(2 * s->radius), found = 0;
    score_tiles(s, US_EVENT_PASSED, false);
    rule_out(s, level->start, 2 * s->radius);
    for (int tile = 0; tile < s->census->tile_count; tile++) {
        int width = s->scores[tile] >= least_traffic
                        ? us_passage_width(&level->grid, s->cells[tile], widest)
                        : 0;
        s->scores[tile] = width > 0 ? s->scores[tile] / width : 0;
    }
    for (int tried = 0, tile;
         tried < CHOKEPOINTS_TRIED && found < MOST_OF_A_KIND && s->scores[tile = best_tile(s)] > 0;
         tried++) {
        us_closure closure;
        if (!us_close_passage(level, s->steps, s->cells[tile], widest, &closure, error))
            return false;
        bool repeats = found > 0 && s->out->of[s->out->count - 1].cut_off == closure.target;
        if (closure.target >= 0 && !repeats) {
            us_finding *finding = add_finding(s, US_FINDING_CHOKEPOINT, US_EVENT_PASSED, tile, 0);
            finding->weight = (closure.only_way ? 0.45 : 0.3) * finding->runs / s->census->runs;
            finding->width = us_passage_width(&level->grid, s->cells[tile], widest);
            finding->cut_off = closure.target;
            finding->only_way = closure.only_way;
            found++;
        }
        rule_out(s, s->cells[tile], 3 * s->radius);
    }
    return true;
}

/* The target that a run found next after `after` (-1 for the start); -1 if none. */
static int next_found(const us_tally *tally, int run, int after) {
    const float *times = tally->found_at + (size_t)run * tally->level->target_count;
    int next = -1;
    for (int i = 0; i < tally->level->of_kind[US_FIND_TARGET]; i++)
        if (isfinite(times[i]) &&
            (after < 0 || times[i] > times[after] || (times[i] == times[after] && i > after)) &&
            (next < 0 || times[i] < times[next]))
            next = i;
    return next;
}

static bool follows(const us_tally *tally, int run, const us_finding *order) {
    for (int i = 0; i < order->order_length; i++)
        if (next_found(tally, run, i ? order->order[i - 1] : -1) != order->order[i])
            return false;
    return true;
}

/* The likeliest first target, and then the likeliest next for as long as enough runs agree. */
static void find_order(search *s) {
    const us_tally *tally = s->tally;
    int targets = tally->level->of_kind[US_FIND_TARGET];
    us_finding order = {.kind = US_FINDING_ORDER, .event = US_EVENT_PASSED, .example = -1};
    while (order.order_length < US_MIN(targets, US_LONGEST_ORDER)) {
        int votes[US_MOST_TARGETS] = {0}, best = 0;
        for (int run = 0; run < tally->count; run++) {
            int next =
                follows(tally, run, &order)
                    ? next_found(tally, run,
                                 order.order_length ? order.order[order.order_length - 1] : -1)
                    : -1;
            if (next >= 0 && ++votes[next] > votes[best])
                best = next;
        }
        if (votes[best] == 0 ||
            (order.order_length > 0 && votes[best] < least_share * tally->count))
            break;
        order.order[order.order_length++] = best;
    }
    if (order.order_length == 0 || targets < 2)
        return;
    for (int run = tally->count - 1; run >= 0; run--)
        if (follows(tally, run, &order)) {
            order.runs++;
            order.runs_in[tally->groups[run]]++;
            order.example = run;
        }
    order.cell = tally->level->targets[order.order[0]].cell;
    order.tile = us_heat_tile(&tally->heat, tally->level->start);
    order.weight = 0.4 * order.runs / tally->count;
    s->out->of[s->out->count++] = order;
}

static int weightiest_first(const void *first, const void *second) {
    const us_finding *a = first, *b = second;
    if (a->weight != b->weight)
        return a->weight < b->weight ? 1 : -1;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : a->tile - b->tile;
}

bool us_findings_of(const us_tally *tally, const us_census *census, us_findings *out,
                    us_error *error) {
    const us_grid *grid = &tally->level->grid;
    us_pool pool = {0};
    search s = {.tally = tally,
                .census = census,
                .steps = us_grid_steps_from(grid, tally->level->start, &pool, error),
                .radius = us_place_radius(tally->level, tally->rules),
                .cells = US_NEW(&pool, us_cell, census->tile_count, error),
                .scores = US_NEW(&pool, double, census->tile_count, error),
                .queue = US_NEW(&pool, int, census->tile_count, error),
                .out = out};
    out->count = 0;
    bool ok = s.steps && s.cells && s.scores && s.queue;
    if (ok) {
        memset(s.cells, -1, census->tile_count * sizeof *s.cells);
        for (int y = 0; y < grid->height; y++)
            for (int x = 0; x < grid->width; x++)
                if (s.steps[us_grid_index(grid, (us_cell){x, y})] >= 0)
                    s.cells[us_heat_tile(&tally->heat, (us_cell){x, y})] = (us_cell){x, y};
        find_places(&s, US_FINDING_LOST, US_EVENT_LOST, 1.5);
        find_places(&s, US_FINDING_TURN_BACK, US_EVENT_TURNED_BACK, 0.8);
        find_unseen(&s);
        find_order(&s);
        ok = find_chokepoints(&s, error);
        qsort(out->of, out->count, sizeof *out->of, weightiest_first);
    }
    us_pool_free(&pool);
    return ok;
}
