#include "runtime/playtest/persona/regions.h"

/* In beats: nothing that was just seen is forgotten. */
static const float least_life = 5;
/* A gap that has this share of the room on both sides of it is no doorway. */
static const float no_doorway = 0.75f;
/* In spans: a long corridor or a field is several regions of about this length. */
static const float longest = 2;
/* How fast it forgets in a clear view, and how much faster where all looks alike. In fog it is 1.
 */
static const float in_the_clear = 0.1f, in_sameness = 0.5f;

bool us_regions_create(us_regions *regions, us_player_memory *memory, const us_traits *traits,
                       const us_explore_rules *rules, us_pool *pool, us_error *error) {
    *regions =
        (us_regions){memory, traits, rules, .list = US_NEW(pool, us_region, US_MOST_REGIONS, error),
                     .of = US_NEW(pool, uint16_t, us_grid_size(&memory->grid), error)};
    if (!regions->list || !regions->of)
        return false;
    regions->list[0].life = least_life + traits->memory;
    return true;
}

/* The neighbour with the most room, if that is more than the floor's own; else the floor.
 * Out of a room's corner only a slanting step leads up. */
static int uphill(const us_player_memory *memory, int floor) {
    int best = floor;
    for (int s = 0; s < 4; s++) {
        int next = us_grid_beside(&memory->grid, floor, memory->sides[s]);
        best = memory->room[next] > memory->room[best] ? next : best;
    }
    for (int s = 0; s < 4 && best == floor; s++) {
        int next = us_grid_beside(&memory->grid, floor, memory->sides[s]);
        if (memory->room[next] == memory->room[floor])
            next = us_grid_beside(&memory->grid, next, memory->sides[(s + 1) % 4]);
        best = memory->room[next] > memory->room[floor] ? next : floor;
    }
    return best;
}

/*
 * Gives a region the free floors along the crest from `top`, and all downhill of them. They are
 * left in the memory's queue. Returns how many, and in `joined` a region that no doorway parts
 * them from.
 */
static int claim(us_regions *regions, int top, int region, int *joined) {
    const us_player_memory *memory = regions->memory;
    const uint16_t *room = memory->room;
    int *queue = memory->queue, count = 0, width = room[top];
    int steps = (int)(longest / 2 * us_span_cells(regions->rules)) + width;
    regions->of[queue[count++] = top] = (uint16_t)region;
    for (int i = 0; i < count && steps-- > 0;)
        for (int end = count; i < end; i++)
            for (int s = 0; s < 4; s++) {
                int floor = queue[i], next = us_grid_beside(&memory->grid, floor, memory->sides[s]);
                int other = regions->of[next];
                if (other && other != region &&
                    (float)US_MIN(room[floor], room[next]) >=
                        no_doorway * (float)US_MAX(width, regions->list[other].width))
                    *joined = other;
                if (!other && room[next] &&
                    (room[next] < room[floor] ||
                     (room[next] == width && room[floor] == width && uphill(memory, next) == next)))
                    regions->of[queue[count++] = next] = (uint16_t)region;
            }
    return count;
}

static int region_of(us_regions *regions, int floor) {
    const us_player_memory *memory = regions->memory;
    int top = floor, joined = 0;
    while (!regions->of[top] && uphill(memory, top) != top)
        top = uphill(memory, top);
    if (regions->of[top])
        return regions->of[floor] = regions->of[top];
    int region = 1 + regions->made % (US_MOST_REGIONS - 1), width = memory->room[top];
    int area = claim(regions, top, region, &joined);
    float most_area = longest * us_span_cells(regions->rules) * (float)(2 * width);
    if (joined && (float)(regions->list[joined].area + area) <= most_area) {
        for (int i = 0; i < area; i++)
            regions->of[memory->queue[i]] = (uint16_t)joined;
        regions->list[joined].area += area;
        return regions->of[floor] = (uint16_t)joined;
    }
    regions->made++;
    regions->list[region] = (us_region){.width = width, .area = area};
    return regions->of[floor] = (uint16_t)region;
}

static bool look_alike(const us_region *a, const us_region *b) {
    return 4 * US_MIN(a->width, b->width) >= 3 * US_MAX(a->width, b->width) &&
           3 * US_MIN(a->area, b->area) >= 2 * US_MAX(a->area, b->area);
}

void us_regions_enter(us_regions *regions, int floor, us_random *random) {
    int entered = regions->memory->room[floor] ? region_of(regions, floor) : regions->current;
    us_region *region = &regions->list[entered];
    float clock = regions->memory->clock;
    /* Each search of a region makes it harder to forget, so nobody circles for ever. */
    if (entered > 0 && clock >= region->known_until)
        region->life = ++region->searches *
                       (least_life + regions->traits->memory * us_random_exponential(random));
    region->known_until = clock + region->life;
    if (entered == regions->current)
        return;
    regions->current = entered;
    int count = US_MIN(regions->made, US_MOST_REGIONS - 1), alike = 0;
    for (int other = 1; other <= count; other++)
        alike += other != entered && look_alike(region, &regions->list[other]);
    regions->sameness = (float)alike / (float)count;
}

void us_regions_confuse(us_regions *regions, float walked, float turned) {
    const us_explore_rules *rules = regions->rules;
    if (rules->minimap || rules->layout_known)
        return;
    float beat = US_BEAT * rules->speed;
    regions->memory->clock += (in_the_clear + us_fog(rules) + in_sameness * regions->sameness) *
                              (walked / beat + turned / 360);
}
