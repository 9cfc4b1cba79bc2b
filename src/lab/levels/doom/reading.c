#include "lab/levels/doom/reading.h"

#include <stdio.h>
#include <string.h>

bool us_doom_spend(us_doom_reading *r, double effort) {
    if ((r->draft->effort -= effort) < 0)
        return US_FAIL(r->error, "it has too many things, specials and moving sectors");
    return us_work_may_go_on(r->draft->work, r->error);
}

bool us_doom_add_line(us_doom_reading *r, us_sector_line line) {
    if (!us_grow(&r->lines, &r->line_capacity, r->map.line_count + 1, sizeof line, r->error))
        return false;
    r->lines[r->map.line_count++] = line;
    r->map.lines = r->lines;
    return true;
}

bool us_doom_add_mechanism(us_doom_reading *r, us_mechanism mechanism, us_sector_site site) {
    if (!mechanism.name || mechanism.lock < 0 ||
        !us_grow(&r->sites, &r->site_capacity, r->map.site_count + 1, sizeof site, r->error))
        return false;
    r->sites[r->map.site_count++] = site;
    r->map.sites = r->sites;
    return us_logic_add_mechanism(&r->logic, mechanism, r->draft->pool, r->error) >= 0;
}

int us_doom_add_counter(us_doom_reading *r) {
    return us_logic_add_counter(&r->logic, (us_counter){0}, r->draft->pool, r->error);
}

int us_doom_add_lock(us_doom_reading *r, const us_condition *conditions, int count) {
    return count == 0
               ? 0
               : us_logic_add_lock(&r->logic, (us_lock){NULL, conditions, count, US_OPENS_AT_ONCE},
                                   r->draft->pool, r->error);
}

us_mechanism us_doom_name(us_doom_reading *r, int kind, const char *noun, const char *part,
                          int index) {
    char name[80];
    /* Reports put the name of an exit in brackets themselves. */
    snprintf(name, sizeof name, strstr(noun, "exit") ? "%s %s %d" : "%s (%s %d)", noun, part,
             index);
    return (us_mechanism){kind,
                          .name = us_pool_string(r->draft->pool, name, strlen(name), r->error)};
}

static void cover(us_mechanism *m, const us_wad_line *line, const us_wad_sector *sector,
                  bool first) {
    const int ends[2][3] = {{line->from[0], line->from[1], sector ? sector->floor : 0},
                            {line->to[0], line->to[1], sector ? sector->ceiling : 0}};
    for (int axis = 0; axis < 3; axis++) {
        int low = US_MIN(ends[0][axis], ends[1][axis]), high = US_MAX(ends[0][axis], ends[1][axis]);
        m->low[axis] = first ? low : fmin(m->low[axis], low);
        m->high[axis] = first ? high : fmax(m->high[axis], high);
    }
}

void us_doom_cover_line(const us_doom_reading *r, us_mechanism *m, int index) {
    const us_wad_line *line = &r->wad.lines[index];
    cover(m, line, line->sides[0] >= 0 ? &r->wad.sectors[line->sides[0]] : NULL, true);
}

void us_doom_cover_sector(const us_doom_reading *r, us_mechanism *m, int index) {
    const us_wad_sector *sector = &r->wad.sectors[index];
    for (int i = 0; i < sector->line_count; i++)
        cover(m, &r->wad.lines[sector->lines[i]], sector, i == 0);
}

/* From 32 on, the type is Boom's field of bits. */
int us_doom_damage(int type) {
    static const int amounts[] = {0, 5, 10, 20};
    if (type >= 32)
        return amounts[type >> 5 & 3];
    return type == 7 ? 5 : type == 5 ? 10 : type == 4 || type == 11 || type == 16 ? 20 : 0;
}
