#include "lab/levels/doom/reading.h"

#include <string.h>

enum { DESTINATION = 14, ARM = 64, GUNSHOT = 1024, MOST_TYPES_LISTED = 20 };

/* Returns the lowest sector of the tag that has such a thing in it, or -1. */
static int find_in_tag(us_doom_reading *r, const int *sectors, int type, int tag, double to[3]) {
    int best = -1;
    for (int i = 0; i < r->wad.thing_count; i++) {
        const us_wad_thing *thing = &r->wad.things[i];
        if (sectors[i] >= 0 && thing->type == type && r->wad.sectors[sectors[i]].tag == tag &&
            (best < 0 || sectors[i] < best)) {
            best = sectors[i];
            memcpy(to, (double[]){thing->x, thing->y, r->wad.sectors[best].floor}, 3 * sizeof *to);
        }
    }
    return best;
}

/* The player comes out by the middle of the other line, and clear of it. */
static int find_other_line(const us_doom_reading *r, int index, int way, double to[3]) {
    for (int i = 0; i < r->wad.line_count; i++) {
        const us_wad_line *l = &r->wad.lines[i];
        double x = l->to[0] - l->from[0], y = l->to[1] - l->from[1], length = sqrt(x * x + y * y);
        if (i == index || l->tag != r->wad.lines[index].tag || l->sides[0] < 0 || l->sides[1] < 0 ||
            length == 0)
            continue;
        to[0] = l->from[0] + x / 2 + 12 * way * y / length;
        to[1] = l->from[1] + y / 2 - 12 * way * x / length;
        to[2] = r->wad.sectors[l->sides[way < 0]].floor;
        return i;
    }
    return -1;
}

/* One that works once is turned off by a plate where it arrives. */
static bool add_teleporter(us_doom_reading *r, const int *sectors, int index, us_special s) {
    us_mechanism m = us_doom_name(r, US_TELEPORTER, "teleporter", "line", index);
    us_doom_cover_line(r, &m, index);
    if ((s.deed == US_TELEPORTS
             ? find_in_tag(r, sectors, DESTINATION, r->wad.lines[index].tag, m.to)
             : find_other_line(r, index, s.amount, m.to)) < 0)
        return true;
    int spent = s.once ? us_doom_add_counter(r) : 0;
    us_mechanism plate = {US_PLATE, m.name, .effects = &(us_effect){spent, US_SET, 1, 0},
                          .effect_count = 1};
    memcpy(plate.low, m.to, sizeof m.to);
    memcpy(plate.high, m.to, sizeof m.to);
    return spent >= 0 &&
           us_doom_add_mechanism(r, m, (us_sector_site){US_SITE_CROSSED, index, .spent = spent}) &&
           (!spent || us_doom_add_mechanism(r, plate, (us_sector_site){0}));
}

static const char *noun_of(us_special s) {
    switch (s.deed) {
    case US_ENDS_LEVEL:
        return s.amount ? "secret exit" : "exit";
    case US_OPENS_DOOR:
    case US_DOOR_TRIP:
        return "door";
    case US_SHUTS_DOOR:
        return "shutting door";
    case US_MOVES_CEILING:
        return "ceiling";
    case US_STARTS_CRUSHER:
        return "crusher";
    case US_BUILDS_STAIRS:
        return "stairs";
    case US_MOVES_FLOOR:
    case US_RAISES_DONUT:
        return "floor";
    default:
        return "lift";
    }
}

static bool only_helps(us_special s) {
    return s.deed == US_ENDS_LEVEL || s.deed == US_OPENS_DOOR || s.deed == US_LIFT_TRIP ||
           s.deed == US_STARTS_CRUSHER;
}

static bool add_line(us_doom_reading *r, const int *sectors, int index, us_special s) {
    static const int sites[] = {US_SITE_CROSSED, US_SITE_USED, US_SITE_SHOT, US_SITE_USED};
    if (!us_doom_spend(r,
                       r->wad.thing_count + (s.deed == US_TELEPORTS_TO_LINE) * r->wad.line_count))
        return false;
    if (s.deed == US_TELEPORTS || s.deed == US_TELEPORTS_TO_LINE)
        return add_teleporter(r, sectors, index, s);
    if (s.deed == US_STARTS_CRUSHER && s.trigger != US_BY_HAND &&
        find_in_tag(r, sectors, US_BOSS_BRAIN, r->wad.lines[index].tag, (double[3]){0}) >= 0)
        s.deed = US_ENDS_LEVEL;
    us_trigger t = {
        0, s,
        us_doom_name(r, s.trigger == US_WALKED ? US_PLATE : US_SWITCH, noun_of(s), "line", index),
        .site = {sites[s.trigger], index, s.deed == US_ENDS_LEVEL, .only_helps = only_helps(s)}};
    t.mechanism.range = s.trigger == US_WALKED ? 0 : s.trigger == US_SHOT ? GUNSHOT : ARM;
    t.mechanism.once = s.once;
    us_doom_cover_line(r, &t.mechanism, index);
    return t.site.is_exit ? us_doom_add_mechanism(r, t.mechanism, t.site)
                          : us_doom_add_trigger(r, t, r->wad.lines[index].tag, index);
}

typedef struct strangers {
    struct stranger {
        int type, first, count;
    } of[MOST_TYPES_LISTED];
    int count;
} strangers;

static void note_stranger(strangers *all, int type, int line) {
    int i = 0;
    while (i < all->count && all->of[i].type != type)
        i++;
    if (i == all->count && i < MOST_TYPES_LISTED)
        all->of[all->count++] = (struct stranger){type, line, 0};
    if (i < all->count)
        all->of[i].count++;
}

/* By thing: the sector of a teleporter's destination or a boss brain, or -1. */
static int *find_sectors(us_doom_reading *r) {
    int *sectors = US_NEW(r->draft->pool, int, r->wad.thing_count, r->error);
    for (int i = 0; sectors && i < r->wad.thing_count; i++) {
        const us_wad_thing *thing = &r->wad.things[i];
        bool is_one = (thing->type == DESTINATION || thing->type == US_BOSS_BRAIN) &&
                      us_doom_thing_is_there(thing);
        if (is_one && !us_doom_spend(r, r->map.line_count))
            return NULL;
        sectors[i] = is_one ? us_sector_at(&r->map, thing->x, thing->y) : -1;
    }
    return sectors;
}

bool us_doom_read_lines(us_doom_reading *r) {
    strangers all = {.count = 0};
    int untagged = 0, first_untagged = 0;
    const int *sectors = find_sectors(r);
    bool ok = sectors != NULL;
    for (int i = 0; ok && i < r->wad.line_count; i++) {
        const us_wad_line *line = &r->wad.lines[i];
        us_special s = us_special_of(line->type);
        if (s.deed == US_NOT_UNDERSTOOD || s.wrong_keys & r->key_things)
            note_stranger(&all, line->type, i);
        else if (s.deed > US_ENDS_LEVEL && s.trigger != US_BY_HAND && line->tag == 0)
            first_untagged = untagged++ ? first_untagged : i;
        else if (s.deed != US_NO_DEED)
            ok = add_line(r, sectors, i, s);
    }
    if (untagged > 0)
        us_draft_note(r->draft, true,
                      "lines that need a tag and have none are taken to do nothing: %d in all, "
                      "from line %d on",
                      untagged, first_untagged);
    for (const struct stranger *s = all.of; s < all.of + all.count; s++)
        if (s->count == 1)
            us_draft_unknown(r->draft, "line %d is of type %d, which is not understood", s->first,
                             s->type);
        else
            us_draft_unknown(r->draft,
                             "line %d and %d more are of type %d, which is not understood",
                             s->first, s->count - 1, s->type);
    return ok;
}
