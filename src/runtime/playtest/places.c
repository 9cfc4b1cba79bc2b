#include "runtime/playtest/places.h"

#include "runtime/playtest/persona/traits.h"
#include "runtime/world/straight.h"

/* In spans: how far "near" reaches, the widest corridor, and the narrowest open ground. */
static const float near = 0.75f, widest_corridor = 0.55f, least_open = 3;
/* A corridor is so many times as long as it is wide. */
static const float least_length = 2.5f;

/* The smallest that has a name; or NULL. */
static const char *region_at(const us_level *level, int floor) {
    const char *name = NULL;
    double least = INFINITY;
    us_zone_range here = us_zones_on(&level->zones, floor);
    for (const uint16_t *i = here.first; i != here.end; i++) {
        const us_mechanism *m = &level->logic.mechanisms[*i];
        double volume = 1;
        for (int axis = 0; axis < 3; axis++)
            volume *= m->high[axis] - m->low[axis] + 1;
        if (m->kind == US_REGION && m->name && volume < least) {
            name = m->name;
            least = volume;
        }
    }
    return name;
}

typedef struct landmark {
    const us_level *level;
    int floor, subject;
    float distance; /* Of the nearest so far. */
    us_words name;
} landmark;

/* Whether a floor is the nearest yet, with no wall between. */
static bool is_nearer(landmark *l, int floor) {
    const us_grid *grid = &l->level->grid;
    us_vec3 from = us_grid_place(grid, l->floor), to = us_grid_place(grid, floor);
    float distance = us_distance3(from, to);
    if (!floor || floor == l->subject || distance >= l->distance ||
        !us_straight_walk(grid, l->floor, us_flat(from), floor, us_flat(to), 0))
        return false;
    l->distance = distance;
    return true;
}

/* Its name is empty if nothing is near. */
static landmark landmark_near(const us_level *level, int floor, int subject, float within) {
    landmark l = {level, floor, subject, within, {""}};
    if (level->has_start && is_nearer(&l, level->start_floor))
        l.name = us_words_of("the start");
    for (int i = 0; i < level->target_count; i++)
        if ((level->targets[i].kind != US_FIND_PICKUP || level->targets[i].name) &&
            is_nearer(&l, level->targets[i].floor))
            l.name = us_target_words(level, i);
    for (int i = 0; i < level->logic.mechanism_count; i++) {
        const us_mechanism *m = &level->logic.mechanisms[i];
        bool shows = m->kind == US_REGION || m->kind == US_CHECKPOINT ||
                     (m->kind == US_SWITCH && !m->hidden);
        if (shows && m->name && is_nearer(&l, level->zones.floors[i]))
            l.name = us_words_of(m->kind == US_REGION ? m->name : us_mechanism_words_of(m).text);
    }
    return l;
}

typedef enum shape { CORRIDOR, ROOM, OPEN_GROUND } shape;

/* By the lines that can be walked through it in eight directions. */
static shape shape_of(const us_level *level, int floor, float span) {
    us_vec at = us_flat(us_grid_place(&level->grid, floor));
    float least = INFINITY, most = 0;
    for (int i = 0; i < 8; i++) {
        float through = level->grid.floors ? 2 * (float)level->grid.floors->margin : 0;
        for (int way = 0; way < 2; way++)
            through +=
                us_straight_room(&level->grid, floor, at,
                                 us_direction(22.5f * (float)(i + 8 * way)), least_open * span);
        least = US_MIN(least, through);
        most = US_MAX(most, through);
    }
    return least >= least_open * span ? OPEN_GROUND
           : least <= US_MAX(widest_corridor * span, 1.5f) && most >= least_length * least
               ? CORRIDOR
               : ROOM;
}

/* 0, 1 or 2. A level that is under half as long this way as the other has only a middle. */
static int third_of(int at, int from, int length, int other_length) {
    return 2 * length < other_length ? 1 : US_CLAMP(3 * (at - from) / length, 0, 2);
}

/* Of the level's floor, or of the one of its maps that the cell is on. */
static const char *compass_of(const us_level *level, us_cell cell) {
    static const char *const names[3][3] = {{"north-west", "north", "north-east"},
                                            {"west", "middle", "east"},
                                            {"south-west", "south", "south-east"}};
    const us_submap *map = level->maps.count > 1 ? us_submap_at(level->maps, cell) : NULL;
    us_cell from = map ? map->from : level->floor_from,
            end = map ? map->to : us_cell_step(level->floor_to, (us_cell){1, 1});
    int width = end.x - from.x, height = end.y - from.y;
    return names[third_of(cell.y, from.y, height, width)][third_of(cell.x, from.x, width, height)];
}

/* Of two storeys, the start's needs no name. */
static us_words storey_words(const us_level *level, int floor) {
    int count = us_storey_count(level->grid.floors), own = us_grid_storey(&level->grid, floor),
        first = us_grid_storey(&level->grid, level->start_floor);
    return count > 2      ? us_phrase(" on storey %d", own + 1)
           : own == first ? us_words_of("")
                          : us_words_of(own > first ? " upstairs" : " downstairs");
}

static us_words name_of(const us_level *level, const us_explore_rules *rules, int floor,
                        int subject) {
    float span = us_span_cells(rules);
    const char *region = region_at(level, floor);
    if (region)
        return us_phrase("in %s", region);
    landmark nearest = landmark_near(level, floor, subject, near * span);
    if (*nearest.name.text)
        return us_phrase("near %s", nearest.name.text);
    shape own = shape_of(level, floor, span);
    const char *way = compass_of(level, us_grid_cell(&level->grid, floor));
    return own == OPEN_GROUND
               ? us_phrase("on open ground in the %s%s", way, storey_words(level, floor).text)
               : us_phrase("in the %s %s%s", way, own == ROOM ? "room" : "corridor",
                           storey_words(level, floor).text);
}

us_words us_place_name(const us_level *level, const us_explore_rules *rules, int floor,
                       int subject) {
    return us_phrase("%s, at %s", name_of(level, rules, floor, subject).text,
                     us_level_floor_words(level, floor).text);
}
