/*
 * A finding must be more than chance. Three kinds can arise by it: old ground, turning back and
 * unseen floor. Each may do so in one report of a hundred, which holds the whole to under one in
 * twenty. Where the best of many places is taken, that chance is shared among the places.
 *
 * bench/findings.py tests each kind against people. Run it after changing what one means.
 */
#include "runtime/playtest/findings/findings.h"

#include "runtime/base/sort.h"
#include "runtime/playtest/explore/reach.h"
#include "runtime/playtest/figures/statistics.h"
#include "runtime/playtest/findings/sentence.h"
#include "runtime/playtest/persona/traits.h"
#include "runtime/world/flood.h"

#include <assert.h>
#include <string.h>

enum { MOST_OF_A_KIND = 2, MOST_UNSEEN = 3 };
_Static_assert(MOST_UNSEEN + (US_FINDING_KIND_COUNT - 1) * MOST_OF_A_KIND <= US_MOST_FINDINGS,
               "each kind needs room");
static const double chance_a_kind = 0.01;
/* The share of runs that must have an event at a place, and that must go through a gap. */
static const double least_share = 0.15, least_traffic = 0.5;
/* The share of runs that must die at a place. */
static const double least_dying = 0.05;
/* The share of the floor that an unseen area must cover. */
static const double least_area = 0.01;
/* Floor counts as unseen if surely no more than this share of runs see it. People and bots differ
 * too much for a bare majority of bots to speak for people. */
static const double most_seeing = 1.0 / 3;
/* An event must be so many times as common at a place as on the floor as a whole. */
static const double least_contrast = 1.5;
/* In beats: an example is watched from this long before its event. */
static const double lead_in = 2;

typedef struct search {
    const us_tally *tally;
    const us_event_counts *counts;
    const us_tiling *tiling;
    double sureness;     /* The standard errors by which the best of all places must stand out. */
    double *scores;      /* For each tile. */
    bool *mostly_unseen; /* The same. */
    int *queue;          /* Of tiles. */
    uint8_t *walked;     /* For each floor: whether the walk under way has come to it. */
    int *walk;           /* That walk's queue of floors. */
    us_kept_finding *found;
    int count;
} search;

static void put_at(us_finding *finding, const us_grid *grid, int floor) {
    finding->x = us_grid_cell(grid, floor).x;
    finding->y = us_grid_cell(grid, floor).y;
    finding->z = us_grid_height(grid, floor);
    finding->storey = us_grid_storey(grid, floor);
}

static us_kept_finding *add_finding(search *s, us_finding_kind kind, us_event event, int place,
                                    int floor) {
    const us_event_counts *counts = s->counts;
    int slot = us_event_slot(s->tiling, event, place);
    double start = counts->example_times[slot] - lead_in * US_BEAT;
    assert(s->count < US_MOST_FINDINGS && counts->examples[slot] >= 0);
    us_kept_finding *added = &s->found[s->count++];
    *added = (us_kept_finding){.finding = {.kind = kind,
                                           .runs = counts->totals[slot],
                                           .example = counts->examples[slot],
                                           .example_time = fmax(start, 0),
                                           .seconds = counts->lulls[slot] / counts->runs},
                               .slot = slot};
    put_at(&added->finding, &s->tiling->level->grid, floor);
    memcpy(added->runs_in, counts->by_group + (size_t)slot * counts->groups,
           counts->groups * sizeof(int));
    return added;
}

static us_interval sure_share(const search *s, us_event event, int tile) {
    return us_share_interval_at(us_runs_with(s->counts, event, tile), s->counts->runs, s->sureness);
}

/* A walk over floors with heights, from one of them. */
typedef struct walk {
    search *search;
    us_vec from;
    float radius;
    bool only_unseen;
} walk;

static bool step_to(void *context, int from, int to, int side) {
    (void)from, (void)side;
    const walk *w = context;
    const search *s = w->search;
    return !s->walked[to] &&
           us_distance(us_flat(us_grid_place(&s->tiling->level->grid, to)), w->from) <= w->radius &&
           (!w->only_unseen || s->mostly_unseen[us_tile_of(s->tiling, to)]) && (s->walked[to] = 1);
}

/* Walks up to `radius` cells from a floor, and sets the score of each tile on the way to 0. Queues
 * the tiles that had a score, and returns how many. */
static int take_by_walking(search *s, int floor, float radius, bool only_unseen) {
    const us_grid *grid = &s->tiling->level->grid;
    walk w = {s, us_flat(us_grid_place(grid, floor)), radius, only_unseen};
    us_flood flood = us_flood_on_grid(grid, 8, s->walk);
    flood.on_foot = true;
    s->walked[floor] = 1;
    us_flood_seed(&flood, floor);
    us_flood_within(&flood, radius, step_to, &w);
    int count = 0;
    for (int i = 0; i < flood.count; i++) {
        int tile = us_tile_of(s->tiling, s->walk[i]);
        s->walked[s->walk[i]] = 0;
        if (s->scores[tile] > 0)
            s->queue[count++] = tile;
        s->scores[tile] = 0;
    }
    return count;
}

/* Sets the scores round a floor to 0, so that nothing more is found there. Where there are heights
 * the distance is walked, so that no floor hides the one above it. */
static void rule_out(search *s, int floor, float radius) {
    const us_grid *grid = &s->tiling->level->grid;
    us_vec around = us_flat(us_grid_place(grid, floor));
    if (grid->floors)
        take_by_walking(s, floor, radius, false);
    for (int tile = 0; !grid->floors && tile < s->tiling->count; tile++)
        if (us_distance(us_cell_centre(s->tiling->middles[tile]), around) <= radius)
            s->scores[tile] = 0;
}

static int best_tile(const search *s) {
    int best = 0;
    for (int tile = 1; tile < s->tiling->count; tile++)
        if (s->scores[tile] > s->scores[best])
            best = tile;
    return best;
}

/* Scores each tile by the share of runs with the event there, and returns the floor's mean. */
static double score_tiles(search *s, us_event event) {
    const us_tiling *tiling = s->tiling;
    double usual = 0;
    for (int tile = 0; tile < tiling->count; tile++) {
        s->scores[tile] = tiling->reached[tile] > 0
                              ? (double)us_runs_with(s->counts, event, tile) / s->counts->runs
                              : 0;
        usual += s->scores[tile] * tiling->reached[tile] / tiling->reached_total;
    }
    return usual;
}

/* Adds the places at which an event is most common, well apart from each other. */
static void find_places(search *s, us_finding_kind kind, us_event event) {
    const us_tiling *tiling = s->tiling;
    double usual = score_tiles(s, event);
    /* Everyone turns back from a target, or a switch. */
    const us_level *level = tiling->level;
    for (int i = 0; event == US_EVENT_TURNED_BACK && i < level->logic.mechanism_count; i++)
        if (level->logic.mechanisms[i].kind == US_SWITCH && level->zones.floors[i])
            rule_out(s, level->zones.floors[i], 2 * tiling->place_radius);
    for (int i = 0; event == US_EVENT_TURNED_BACK && i < tiling->level->target_count; i++)
        rule_out(s, tiling->level->targets[i].floor,
                 tiling->rules->reach + 2 * tiling->place_radius);
    for (int i = 0; i < MOST_OF_A_KIND; i++) {
        int tile = best_tile(s);
        if (s->scores[tile] == 0 ||
            sure_share(s, event, tile).low < fmax(least_share, least_contrast * usual))
            break;
        add_finding(s, kind, event, tile, tiling->floors[tile]);
        rule_out(s, tiling->floors[tile], 5 * tiling->place_radius);
    }
}

/* One run in a trap proves it, so chance does not come into this. */
static void find_traps(search *s) {
    for (int tile = 0; tile < s->tiling->count; tile++)
        s->scores[tile] = (double)us_runs_with(s->counts, US_EVENT_TRAPPED, tile) / s->counts->runs;
    for (int i = 0, tile; i < MOST_OF_A_KIND && s->scores[tile = best_tile(s)] > 0; i++) {
        add_finding(s, US_FINDING_TRAPPED, US_EVENT_TRAPPED, tile, s->tiling->floors[tile]);
        s->scores[tile] = 0;
    }
}

/* Each is marked where some run did die, and counts all that died near there. */
static void find_deaths(search *s) {
    for (int tile = 0; tile < s->tiling->count; tile++)
        s->scores[tile] =
            us_runs_with(s->counts, US_EVENT_DIED, tile) > 0
                ? (double)us_runs_with(s->counts, US_EVENT_DIED_NEAR, tile) / s->counts->runs
                : 0;
    for (int i = 0, tile; i < MOST_OF_A_KIND && s->scores[tile = best_tile(s)] >= least_dying;
         i++) {
        add_finding(s, US_FINDING_DEATH, US_EVENT_DIED_NEAR, tile, s->tiling->floors[tile]);
        rule_out(s, s->tiling->floors[tile], 2 * s->tiling->place_radius);
        s->scores[tile] = 0;
    }
}

typedef struct area {
    int tile;  /* Where it is marked. */
    int cells; /* Its size; 0 if too many runs may see even that tile. */
} area;

/* Of the queued tiles that are seen about the least, the nearest to their centre. */
static int least_seen(const search *s, int count, us_vec centre) {
    int fewest = INT32_MAX, best = 0;
    for (int i = 0; i < count; i++)
        fewest = US_MIN(fewest, us_runs_with(s->counts, US_EVENT_SAW, s->queue[i]));
    float least = INFINITY;
    for (const int *tile = s->queue; tile < s->queue + count; tile++) {
        float distance = us_distance(us_cell_centre(s->tiling->middles[*tile]), centre);
        if (distance < least &&
            us_runs_with(s->counts, US_EVENT_SAW, *tile) <= fewest + s->counts->runs / 30) {
            least = distance;
            best = *tile;
        }
    }
    return best;
}

static bool take_if_scored(void *scores, int from, int to, int side) {
    (void)from, (void)side;
    double *score = (double *)scores + to;
    bool scored = *score > 0;
    *score = 0;
    return scored;
}

static int take_on_the_flat(search *s, int first) {
    us_flood flood = us_flood_on_array(s->tiling->columns, s->tiling->rows, 4, s->queue);
    s->scores[first] = 0;
    us_flood_seed(&flood, first);
    return us_flood_fill(&flood, take_if_scored, s->scores);
}

/* The area of scored tiles that `first` lies in. Their scores go to 0, so each area is taken once.
 */
static area take_area(search *s, int first) {
    const us_tiling *t = s->tiling;
    int count = t->level->grid.floors ? take_by_walking(s, t->floors[first], INFINITY, true)
                                      : take_on_the_flat(s, first),
        cells = 0;
    us_vec centre = {0, 0};
    for (int i = 0; i < count; i++) {
        cells += t->reached[s->queue[i]];
        centre = us_between(centre, us_cell_centre(t->middles[s->queue[i]]), 1 / (float)(i + 1));
    }
    int tile = least_seen(s, count, centre);
    return (area){tile, sure_share(s, US_EVENT_SAW, tile).high < most_seeing ? cells : 0};
}

static void add_unseen(search *s, area unseen) {
    us_kept_finding *added = add_finding(s, US_FINDING_UNSEEN, US_EVENT_SAW, unseen.tile,
                                         s->tiling->floors[unseen.tile]);
    us_finding *finding = &added->finding;
    finding->floor_share = (double)unseen.cells / s->tiling->reached_total;
    /* The finding is of those who do not see it. */
    finding->runs = s->counts->runs - finding->runs;
    for (int group = 0; group < s->counts->groups; group++)
        added->runs_in[group] = -added->runs_in[group];
    for (int run = 0; run < s->tally->count; run++)
        added->runs_in[s->tally->groups[run]]++;
}

/* Nobody is meant to see the bottom of a pool of slime. */
static bool is_in_a_hazard(const us_level *level, int floor) {
    us_zone_range here = us_zones_on(&level->zones, floor);
    for (const uint16_t *m = here.first; m != here.end; m++)
        if (level->logic.mechanisms[*m].kind == US_HAZARD && !level->logic.mechanisms[*m].lock)
            return true;
    return false;
}

static void find_unseen(search *s) {
    area largest[MOST_UNSEEN + 1] = {0};
    for (int tile = 0; tile < s->tiling->count; tile++)
        s->scores[tile] = s->mostly_unseen[tile] =
            s->tiling->reached[tile] > 0 &&
            !is_in_a_hazard(s->tiling->level, s->tiling->floors[tile]) &&
            2 * us_runs_with(s->counts, US_EVENT_SAW, tile) < s->counts->runs;
    for (int tile = 0; tile < s->tiling->count; tile++) {
        if (s->scores[tile] == 0)
            continue;
        area taken = take_area(s, tile);
        int place = MOST_UNSEEN;
        for (; place > 0 && largest[place - 1].cells < taken.cells; place--)
            largest[place] = largest[place - 1];
        largest[place] = taken;
    }
    for (int i = 0; i < MOST_UNSEEN && largest[i].cells >= least_area * s->tiling->reached_total;
         i++)
        add_unseen(s, largest[i]);
}

/* That everyone passes the only way to a goal is no news. */
static void find_chokepoints(search *s) {
    const us_event_counts *counts = s->counts;
    int finishers = s->tally->figures.finish.arrived;
    for (int i = 0, found = 0; i < counts->gaps.count && found < MOST_OF_A_KIND; i++) {
        const us_gap *gap = &counts->gaps.of[i];
        if (gap->only_way ||
            us_runs_with(counts, US_EVENT_THROUGH_GAP, i) < least_traffic * counts->runs)
            continue;
        us_finding *finding =
            &add_finding(s, US_FINDING_CHOKEPOINT, US_EVENT_THROUGH_GAP, i, gap->middle)->finding;
        finding->gap_width = us_gap_width(gap, s->tiling->level);
        finding->target = gap->target;
        finding->all_finishers = finishers > 0 && counts->finishers_through[i] == finishers;
        found++;
    }
}

/* A trap costs the whole game. What costs time comes next, then unseen floor, then chokepoints. */
static double weight_of(const us_finding *finding, double time_limit) {
    switch (finding->kind) {
    case US_FINDING_TRAPPED:
        return 3 + time_limit + finding->share;
    case US_FINDING_UNSEEN:
        return 1 + finding->share * finding->floor_share;
    case US_FINDING_CHOKEPOINT:
        return finding->share;
    default:
        return 2 + finding->seconds;
    }
}

static int weightiest_first(const void *first, const void *second) {
    const us_kept_finding *a = first, *b = second;
    if (a->finding.weight != b->finding.weight)
        return a->finding.weight < b->finding.weight ? 1 : -1;
    return a->finding.kind != b->finding.kind ? (int)a->finding.kind - (int)b->finding.kind
                                              : a->slot - b->slot;
}

bool us_findings_create(us_findings *findings, const us_tiling *tiling, us_pool *pool,
                        us_error *error) {
    findings->count = 0;
    findings->mostly_unseen = US_NEW(pool, bool, tiling->count, error);
    findings->scores = US_NEW(pool, double, tiling->count, error);
    findings->queue = US_NEW(pool, int, tiling->count, error);
    size_t floors = tiling->level->grid.floors ? us_grid_size(&tiling->level->grid) : 0;
    findings->walked = US_NEW(pool, uint8_t, floors, error);
    findings->walk = US_NEW(pool, int, floors, error);
    return findings->walked && findings->walk && findings->mostly_unseen && findings->scores &&
           findings->queue;
}

void us_findings_update(us_findings *findings, const us_tally *tally,
                        const us_event_counts *counts) {
    assert(counts->runs == tally->figures.finish.runs && counts->runs > 0);
    const us_tiling *tiling = counts->tiling;
    double places = tiling->reached_total / ((double)tiling->place_radius * tiling->place_radius);
    search s = {.tally = tally,
                .counts = counts,
                .tiling = tiling,
                .sureness = us_normal_bound(chance_a_kind / fmax(places, 1)),
                .scores = findings->scores,
                .queue = findings->queue,
                .walked = findings->walked,
                .walk = findings->walk,
                .mostly_unseen = findings->mostly_unseen,
                .found = findings->kept};
    /* Where nobody can finish, everyone ends up going over old ground. */
    if (us_explore_obstacle(tiling->level, tiling->reach->targets) < 0)
        find_places(&s, US_FINDING_LOST, US_EVENT_OLD_GROUND);
    find_places(&s, US_FINDING_TURN_BACK, US_EVENT_TURNED_BACK);
    if (us_may_have_traps(tiling->level))
        find_traps(&s);
    if (tiling->is_dangerous)
        find_deaths(&s);
    find_unseen(&s);
    find_chokepoints(&s);
    for (us_kept_finding *kept = s.found; kept < s.found + s.count; kept++) {
        kept->finding.share = (double)kept->finding.runs / counts->runs;
        kept->finding.weight = weight_of(&kept->finding, tiling->rules->time_limit);
    }
    us_stable_sort(s.found, s.count, sizeof *s.found, weightiest_first);

    findings->count = s.count;
    for (int i = 0; i < s.count; i++) {
        us_finding *finding = &findings->kept[i].finding;
        findings->listed[i] = finding;
        finding->runs_in = findings->kept[i].runs_in;
        finding->interval = us_share_interval(finding->runs, counts->runs);
        findings->sentences[i] = us_finding_sentence(finding, tiling, counts->runs);
        finding->sentence = findings->sentences[i].text;
    }
}
