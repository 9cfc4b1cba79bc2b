#include "lab/levels/doom/reading.h"

#include <string.h>

enum { SECRET = 9, SHUTS_LATER = 10, ENDS_LEVEL = 11, OPENS_LATER = 14, BOOMS_SECRET = 128 };
enum { DRAWN_AS_WALL = 32 };

/* A floor hurts once in 32 of the 35 ticks of a second. */
static const float hurts_a_second = 35.0f / 32;

static bool is_secret(const us_wad_sector *s) {
    return s->type == SECRET || s->type & BOOMS_SECRET;
}

/* One that the automap draws as a wall counts too. */
bool us_doom_is_hidden(const us_wad_map *wad, int sector) {
    const us_wad_sector *own = &wad->sectors[sector];
    bool hidden = is_secret(own);
    for (int i = 0; i < own->line_count; i++) {
        const us_wad_line *line = &wad->lines[own->lines[i]];
        int other = us_sector_across(line, sector);
        if (other < 0)
            continue;
        if (us_special_of(line->type).keys ||
            strstr(line->upper[line->sides[0] == sector].text, "DOOR"))
            return false;
        hidden |= line->flags & DRAWN_AS_WALL || is_secret(&wad->sectors[other]);
    }
    return hidden;
}

/* Sectors that go on their trips only together share a counter. */
static int trip_counter(us_doom_reading *r, const us_group *group, int member) {
    bool alone = false;
    for (int i = 0; i < group->action_count; i++) {
        const us_action *action = &r->actions[group->actions[i]];
        alone |= action->is_trip && action->sector >= 0;
    }
    int sector = group->members[member];
    for (int i = 0; !alone && i < member; i++)
        if (r->trips[group->members[i]] == r->trips[sector] && r->sectors[group->members[i]].trip)
            return r->sectors[group->members[i]].trip;
    return us_doom_add_counter(r);
}

static bool add_pairs(us_doom_reading *r, us_sector *sector, us_position (*pairs)[2], int count) {
    sector->pair_count = count;
    sector->first_pair = r->map.pair_count;
    if (!us_grow(&r->pairs, &r->pair_capacity, r->map.pair_count + count, sizeof *pairs, r->error))
        return false;
    memcpy(r->pairs + r->map.pair_count, pairs, count * sizeof *pairs);
    r->map.pair_count += count;
    r->map.pairs = (const us_position(*)[2])r->pairs;
    return true;
}

static void time_lift(const us_doom_reading *r, const us_group *group, int index) {
    for (int i = 0; i < group->action_count; i++) {
        const us_action *a = &r->actions[group->actions[i]];
        if ((a->special.deed == US_LIFT_TRIP || a->special.deed == US_STARTS_PLATFORM) &&
            (a->sector >= 0 ? a->sector == index : a->tag == r->wad.sectors[index].tag)) {
            r->sectors[index].speed = a->special.speed;
            r->sectors[index].wait = a->special.wait;
        }
    }
}

static bool add_mover(us_doom_reading *r, const us_group *group, int member) {
    int index = group->members[member];
    us_sector *sector = &r->sectors[index];
    us_position pairs[US_MOST_STATES][2] = {0};
    bool varies = false, travels = false;
    for (int state = 0; state < group->state_count; state++) {
        size_t at = (size_t)state * group->member_count + member;
        pairs[state][0] = group->postures[at].position;
        pairs[state][1] = group->on_trip[at];
        varies |= memcmp(pairs[state], pairs[0], sizeof *pairs) != 0;
        travels |= memcmp(&pairs[state][0], &pairs[state][1], sizeof **pairs) != 0;
    }
    int count = varies ? group->state_count : 1;
    sector->counter = varies ? group->counter : 0;
    sector->trip = travels ? trip_counter(r, group, member) : 0;
    sector->hidden = travels && us_doom_is_hidden(&r->wad, index);
    time_lift(r, group, index);
    if (sector->trip < 0 || !us_doom_spend(r, 4.0 * (member + group->action_count)))
        return false;
    for (int i = 0; i < member; i++) {
        const us_sector *other = &r->sectors[group->members[i]];
        if (other->pair_count == count &&
            memcmp(r->pairs + other->first_pair, pairs, count * sizeof *pairs) == 0) {
            sector->first_pair = other->first_pair;
            sector->pair_count = count;
            return true;
        }
    }
    return add_pairs(r, sector, pairs, count);
}

static bool add_in_sector(us_doom_reading *r, int sector, us_mechanism m, bool is_exit) {
    us_doom_cover_sector(r, &m, sector);
    return us_doom_add_mechanism(r, m,
                                 (us_sector_site){US_SITE_SECTOR, sector, .is_exit = is_exit});
}

/* One for each damage that the sector has in some of its states. */
static bool add_hazards(us_doom_reading *r, int sector, const us_posture *postures, int stride,
                        int count, int counter) {
    bool ok = true;
    for (int first = 0; ok && first < count; first++) {
        us_condition states[US_MOST_STATES];
        int damage = postures[first * stride].damage, listed = 0;
        for (int state = 0; state < count; state++)
            if (postures[state * stride].damage == damage)
                states[listed++] = (us_condition){counter, state, state, true};
        if (damage == 0 || states[0].least != first)
            continue;
        us_mechanism m =
            us_doom_name(r, US_HAZARD, postures[first * stride].is_running ? "crusher" : "hazard",
                         "sector", sector);
        m.strength = (float)damage * hurts_a_second;
        m.lock = us_doom_add_lock(r, states, listed < count ? listed : 0);
        ok = add_in_sector(r, sector, m, false);
    }
    return ok;
}

static bool add_group(us_doom_reading *r, us_group *group) {
    bool ok = group->state_count == 1 || (group->counter = us_doom_add_counter(r)) > 0;
    for (int i = 0; ok && i < group->member_count; i++)
        ok = add_mover(r, group, i) &&
             add_hazards(r, group->members[i], group->postures + i, group->member_count,
                         group->state_count, group->counter);
    return ok;
}

static bool add_sector(us_doom_reading *r, int index) {
    const us_wad_sector *s = &r->wad.sectors[index];
    us_posture posture = {{s->floor, s->floor, s->ceiling}, us_doom_damage(s->type), false};
    us_group *group = r->groups[index];
    r->sectors[index].open_sky = strcmp(s->ceiling_flat.text, "F_SKY1") == 0;
    if (s->type == SHUTS_LATER || s->type == OPENS_LATER)
        us_draft_unknown(r->draft,
                         "sector %d is a door that %s by the clock, which is not followed", index,
                         s->type == SHUTS_LATER ? "shuts" : "opens");
    if (group ? group->members[0] == index && !add_group(r, group)
              : !add_pairs(r, &r->sectors[index],
                           &(us_position[2]){posture.position, posture.position}, 1) ||
                    !add_hazards(r, index, &posture, 0, 1, 0))
        return false;
    if (s->type == ENDS_LEVEL)
        return add_in_sector(r, index, us_doom_name(r, US_PLATE, "exit", "sector", index), true);
    return !is_secret(s) ||
           add_in_sector(r, index, us_doom_name(r, US_SECRET, "secret", "sector", index), false);
}

bool us_doom_read_sectors(us_doom_reading *r) {
    r->map.sector_count = r->wad.sector_count;
    r->map.sectors = r->sectors = US_NEW(r->draft->pool, us_sector, r->wad.sector_count, r->error);
    bool ok = r->sectors != NULL;
    for (int i = 0; ok && i < r->wad.sector_count; i++)
        ok = add_sector(r, i);
    return ok;
}
