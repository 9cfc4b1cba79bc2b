#include "runtime/world/sectors/map.h"

#include "runtime/world/bake/mesh.h"

static bool is_within(int32_t value, int32_t least, int32_t most) {
    return value >= least && value <= most;
}

static bool is_near(double value) {
    return fabs(value) <= US_FARTHEST_LINE;
}

static bool is_own_counter(const us_logic *logic, int32_t counter) {
    return counter == 0 || is_within(counter, US_KEY_LOCKS, us_counter_count(logic) - 1);
}

static bool is_sound_sector(const us_sector_source *source, const us_sector *s) {
    return is_within(s->pair_count, 1, US_FULL_COUNTER) &&
           is_within(s->first_pair, 0, source->map.pair_count - s->pair_count) &&
           is_own_counter(&source->scene.logic, s->counter) &&
           is_own_counter(&source->scene.logic, s->trip) && s->speed >= 0 && s->wait >= 0;
}

static bool is_sound_position(us_position p) {
    return is_near(p.low) && is_near(p.high) && is_near(p.ceiling) && p.low <= p.high;
}

static bool is_sound_line(const us_sector_map *map, const us_sector_line *line) {
    bool ok = true;
    for (int i = 0; i < 2; i++)
        ok = ok && is_near(line->from[i]) && is_near(line->to[i]) &&
             is_within(line->sides[i], -1, map->sector_count - 1);
    return ok;
}

static bool is_sound_site(const us_sector_source *source, int index) {
    const us_sector_site *s = &source->map.sites[index];
    const us_mechanism *m = &source->scene.logic.mechanisms[index];
    int count = s->how == US_SITE_POINT    ? 1
                : s->how == US_SITE_SECTOR ? source->map.sector_count
                                           : source->map.line_count;
    return is_within(s->how, US_SITE_POINT, US_SITE_SHOT) && is_within(s->index, 0, count - 1) &&
           is_own_counter(&source->scene.logic, s->spent) && m->kind <= US_TELEPORTER &&
           (m->kind != US_TELEPORTER || (s->how == US_SITE_CROSSED && !s->is_exit));
}

static bool check_markers(const us_scene *scene, us_error *error) {
    for (int i = 0; i < scene->marker_count; i++) {
        const us_marker *m = &scene->markers[i];
        if (m->kind != US_MARKER_START && !is_within(m->kind, 0, US_FIND_KINDS - 1))
            return US_FAIL(error, "doors, ladders and teleporters cannot be added to a map of "
                                  "sectors; draw them in its editor");
        if (!is_near(m->at[0]) || !is_near(m->at[1]) || !is_within(m->lock, 0, US_KEY_LOCKS - 1))
            return US_FAIL(error, "a start or a target lies far outside the map");
    }
    return true;
}

bool us_sector_source_check(const us_sector_source *source, us_error *error) {
    const us_sector_map *map = &source->map;
    if (!us_body_rules_check(&source->scene.body, error) ||
        !us_logic_check(&source->scene.logic, error) || !check_markers(&source->scene, error))
        return false;
    bool ok = is_within(map->sector_count, 1, US_MOST_SECTORS) &&
              is_within(map->line_count, 1, US_MOST_LINES) && source->scene.cell_size >= 0 &&
              map->site_count == source->scene.logic.mechanism_count;
    for (int i = 0; ok && i < map->sector_count; i++)
        ok = is_sound_sector(source, &map->sectors[i]);
    for (int i = 0; ok && i < map->pair_count; i++)
        ok = is_sound_position(map->pairs[i][0]) && is_sound_position(map->pairs[i][1]);
    for (int i = 0; ok && i < map->line_count; i++)
        ok = is_sound_line(map, &map->lines[i]);
    for (int i = 0; ok && i < map->site_count; i++)
        ok = is_sound_site(source, i);
    return ok || US_FAIL(error, "the sectors are damaged");
}

us_sector_source *us_sector_source_copy(const us_sector_source *source, us_pool *pool,
                                        us_error *error) {
    us_sector_source *copy = us_pool_copy(pool, source, 1, sizeof *source, error);
    const us_scene *scene = copy ? us_scene_copy(&source->scene, pool, error) : NULL;
    if (!scene)
        return NULL;
    copy->scene = *scene;
    us_sector_map *m = &copy->map;
    m->sectors = us_pool_copy(pool, m->sectors, m->sector_count, sizeof *m->sectors, error);
    m->pairs = (const us_position(*)[2])us_pool_copy(pool, m->pairs, m->pair_count,
                                                     sizeof *m->pairs, error);
    m->lines = us_pool_copy(pool, m->lines, m->line_count, sizeof *m->lines, error);
    m->sites = us_pool_copy(pool, m->sites, m->site_count, sizeof *m->sites, error);
    return m->sectors && m->pairs && m->lines && m->sites ? copy : NULL;
}

bool us_line_crosses_row(const us_sector_line *l, double y, double *x) {
    if ((l->from[1] < y) == (l->to[1] < y) || (l->sides[0] < 0 && l->sides[1] < 0))
        return false;
    *x = l->from[0] + (y - l->from[1]) * (l->to[0] - l->from[0]) / (l->to[1] - l->from[1]);
    return true;
}

int us_sector_at(const us_sector_map *map, double x, double y) {
    double nearest = -INFINITY, at;
    int sector = -1;
    for (const us_sector_line *line = map->lines; line < map->lines + map->line_count; line++)
        if (us_line_crosses_row(line, y + US_OFF_Y, &at) && at < x + US_OFF_X && at > nearest) {
            nearest = at;
            sector = us_sector_east_of(line);
        }
    return sector;
}
