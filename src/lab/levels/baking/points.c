#include "lab/levels/baking/points.h"

#include "runtime/world/flood.h"

#include <stdlib.h>
#include <string.h>

/* In cells, of which a body is three wide: room enough to stand clear of an edge. */
enum { CLEAR = 6 };
/* Of the largest area: what is smaller is a nook, or the inside of a crate. */
static const double least_share = 0.03;

const char *const us_link_names[] = {[US_LINK_DROP] = "drop",
                                     [US_LINK_JUMP] = "jump",
                                     [US_LINK_LEAP] = "leap",
                                     [US_LINK_LADDER] = "ladder",
                                     [US_LINK_LIFT] = "lift",
                                     [US_LINK_TELEPORT] = "teleporter",
                                     [US_LINK_ONE_WAY] = "one-way step",
                                     [US_LINK_JUMP_PAD] = "jump pad",
                                     [US_LINK_RIDE] = "lift",
                                     [US_LINK_SWIM] = "swim"};

us_place_words us_floor_text(const us_level *level, int floor) {
    const us_placement *p = &level->placement;
    double point[3];
    us_level_to_scene(level, us_grid_place(&level->grid, floor), point);
    us_place_words words;
    snprintf(words.text, sizeof words.text, "%.24s,%.24s,%.24s", us_length_words(p, point[0]).text,
             us_length_words(p, point[1]).text, us_length_words(p, point[2]).text);
    return words;
}

typedef struct search {
    const us_grid *grid;
    int *queue;
    uint8_t *room; /* By floor: the steps to an edge, from 1 to CLEAR. */
    uint8_t *seen;
} search;

static bool enter_unseen(void *context, int from, int to, int side) {
    search *s = context;
    if (s->seen[to] || !us_grid_can_step(s->grid, from, to, side))
        return false;
    s->seen[to] = 1;
    return true;
}

static bool enter_inwards(void *context, int from, int to, int side) {
    (void)side;
    search *s = context;
    if (s->room[to] <= s->room[from] + 1)
        return false;
    s->room[to] = (uint8_t)(s->room[from] + 1);
    return true;
}

static bool begin(search *s, const us_level *level, us_pool *pool, us_error *error) {
    const us_grid *grid = &level->grid;
    size_t count = us_grid_size(grid);
    *s = (search){grid, US_NEW(pool, int, count, error), US_NEW(pool, uint8_t, count, error),
                  US_NEW(pool, uint8_t, count, error)};
    if (!s->queue || !s->room || !s->seen)
        return false;
    us_flood flood = us_flood_on_grid(grid, 4, s->queue);
    flood.on_foot = true;
    for (int floor = 1; floor < (int)count; floor++) {
        const int32_t *next = grid->floors->next[floor];
        s->room[floor] = next[0] && next[1] && next[2] && next[3] ? CLEAR : 1;
        if (s->room[floor] == 1)
            us_flood_seed(&flood, floor);
    }
    us_flood_fill(&flood, enter_inwards, s);
    return true;
}

/* Of the first `count` floors in the queue. */
static int middle_of(const search *s, int count) {
    double centre[3] = {0, 0, 0}, least = INFINITY;
    int most_room = 0, middle = s->queue[0];
    for (int i = 0; i < count; i++) {
        us_vec3 place = us_grid_place(s->grid, s->queue[i]);
        centre[0] += (double)place.x / count;
        centre[1] += (double)place.y / count;
        centre[2] += (double)place.z / count;
        most_room = US_MAX(most_room, s->room[s->queue[i]]);
    }
    for (int i = 0; i < count; i++) {
        us_vec3 place = us_grid_place(s->grid, s->queue[i]);
        double x = place.x - centre[0], y = place.y - centre[1], z = place.z - centre[2];
        if (s->room[s->queue[i]] == most_room && x * x + y * y + z * z < least) {
            least = x * x + y * y + z * z;
            middle = s->queue[i];
        }
    }
    return middle;
}

double us_height_in_scene(const us_level *level, float height) {
    return level->placement.origin[2] + height * level->placement.cell_size;
}

static us_area describe(const us_level *level, const search *s, int count) {
    float low = INFINITY, high = -INFINITY;
    int covered = 0, on_top = 0;
    us_cell from = level->floor_to, to = level->floor_from;
    for (int i = 0; i < count; i++) {
        us_floor_spot spot = s->grid->floors->spots[s->queue[i]];
        us_solid_range solids = us_solids_in(s->grid->floors, spot.x, spot.y);
        bool overhead = false, below = false;
        for (const us_solid *solid = solids.first; solid < solids.end; solid++) {
            overhead |=
                solid->floor >= 0 && solid->floor != s->queue[i] && solid->low > spot.height;
            below |= solid->floor > 0 && solid->floor < s->queue[i];
        }
        covered += overhead;
        on_top += below && !overhead;
        from = (us_cell){US_MIN(from.x, spot.x), US_MIN(from.y, spot.y)};
        to = (us_cell){US_MAX(to.x, spot.x), US_MAX(to.y, spot.y)};
        low = fminf(low, spot.height);
        high = fmaxf(high, spot.height);
    }
    double side = us_level_scene(level)->cell_size;
    return (us_area){.middle = middle_of(s, count),
                     .size = count * side * side,
                     .low = us_height_in_scene(level, low),
                     .high = us_height_in_scene(level, high),
                     .indoors = 2 * covered > count,
                     .ground = high - low <= level->body.step &&
                               to.x - from.x >= 0.95 * (level->floor_to.x - level->floor_from.x) &&
                               to.y - from.y >= 0.95 * (level->floor_to.y - level->floor_from.y),
                     .roof = 2 * on_top > count};
}

/* Keeps the list in order of size. */
static void consider(us_areas *areas, us_area area) {
    int i = areas->count;
    for (; i > 0 && areas->of[i - 1].size < area.size; i--)
        if (i < US_MOST_AREAS)
            areas->of[i] = areas->of[i - 1];
    if (i < US_MOST_AREAS)
        areas->of[i] = area;
    areas->count = US_MIN(areas->count + 1, US_MOST_AREAS);
}

bool us_find_areas(const us_level *level, us_areas *areas, us_error *error) {
    us_pool pool = {0};
    search s;
    us_areas kinds[3] = {{.count = 0}}; /* The likely, the ground and the roofs. */
    bool ok = begin(&s, level, &pool, error);
    for (int floor = 1; ok && floor < (int)us_grid_size(&level->grid); floor++) {
        if (s.seen[floor])
            continue;
        us_flood flood = us_flood_on_grid(s.grid, 4, s.queue);
        flood.on_foot = true;
        s.seen[floor] = 1;
        us_flood_seed(&flood, floor);
        us_area area = describe(level, &s, us_flood_fill(&flood, enter_unseen, &s));
        consider(&kinds[area.roof ? 2 : area.ground], area);
    }
    us_pool_free(&pool);
    double least =
        least_share * fmax(fmax(kinds[0].of[0].size, kinds[1].of[0].size), kinds[2].of[0].size);
    areas->count = 0;
    for (int kind = 0; kind < US_COUNT(kinds); kind++)
        for (int i = 0; i < kinds[kind].count && areas->count < US_MOST_AREAS; i++)
            if (kinds[kind].of[i].size >= least)
                areas->of[areas->count++] = kinds[kind].of[i];
    return ok;
}

bool us_find_farthest(const us_level *level, int from, int *farthest, us_error *error) {
    us_pool pool = {0};
    search s;
    bool ok = begin(&s, level, &pool, error);
    if (ok) {
        us_flood flood = us_flood_on_grid(s.grid, 8, s.queue);
        s.seen[from] = 1;
        us_flood_seed(&flood, from);
        int count = us_flood_fill(&flood, enter_unseen, &s);
        /* Of the farthest tenth, the last that is not on a ledge or in a corner. */
        *farthest = s.queue[count - 1];
        for (int i = count - 1; i >= count - count / 10 && s.room[*farthest] < CLEAR / 2; i--)
            *farthest = s.room[s.queue[i]] > s.room[*farthest] ? s.queue[i] : *farthest;
    }
    us_pool_free(&pool);
    return ok;
}

void us_put_area(us_text *text, const us_level *level, const us_area *area) {
    us_place_words low = us_length_words(&level->placement, area->low),
                   high = us_length_words(&level->placement, area->high);
    us_text_print(text, "%.*f square units%s", area->size < 10, area->size,
                  area->roof      ? " of roof"
                  : area->indoors ? " indoors"
                                  : "");
    if (strcmp(low.text, high.text) == 0)
        us_text_print(text, ", at height %s", low.text);
    else
        us_text_print(text, ", at heights %s to %s", low.text, high.text);
}

static bool put_starts(us_text *text, const us_level *level, int *first, us_error *error) {
    us_areas areas;
    if (!us_find_areas(level, &areas, error))
        return false;
    *first = areas.count > 0 ? areas.of[0].middle : 0;
    us_text_put(text, "the level has no start; name an object \"start\", or give a point, such as");
    for (int i = 0; i < areas.count; i++) {
        us_text_print(text, "%s " US_PARAM "start %s (", i == 0 ? "" : " or",
                      us_floor_text(level, areas.of[i].middle).text);
        us_put_area(text, level, &areas.of[i]);
        us_text_put(text, ")");
    }
    return true;
}

bool us_ask_for_places(const us_level *level, us_error *error) {
    us_text text = {0};
    int from = level->start_floor, farthest = 0;
    bool aimless = !us_level_has_goal(level);
    bool ok = (level->has_start || put_starts(&text, level, &from, error)) &&
              (!aimless || !from || us_find_farthest(level, from, &farthest, error));
    if (ok && farthest)
        us_text_print(&text, "%s" US_PARAM "target %s",
                      level->has_start && level->scene && level->scene->brush_count > 0
                          ? "the map has no exit; add a trigger_changelevel, or give a point. The "
                            "farthest from the start is "
                      : level->has_start
                          ? "the level has no target; name an object \"target\", or "
                            "give a point. The farthest from the start is "
                          : ". It has no target either; the farthest from the first is ",
                      us_floor_text(level, farthest).text);
    if (ok && us_text_check(&text, error))
        us_error_set_as(error, US_ERROR_CHOICE,
                        "%s. \"understudy level FILE -o preview.svg\" draws the floors",
                        us_text_string(&text));
    us_text_free(&text);
    return false;
}
