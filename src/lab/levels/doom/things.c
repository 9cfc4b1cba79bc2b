#include "lab/levels/doom/reading.h"
#include "lab/levels/scene/scene.h"

#include <stdio.h>
#include <string.h>

enum { PLAYER = 1, BIG_TREE = 54, KEEN = 72, MOST_PICKUPS = 500, TALL = 56 };
enum { AT_MIDDLE_SKILL = 2, ONLY_IN_COMPANY = 16 };

/* Cards, and then skulls, in the order of the colours. */
static const int key_types[2 * US_COLOURS] = {5, 6, 13, 40, 39, 38};
static const char *const key_names[2 * US_COLOURS] = {"blue key",   "yellow key",   "red key",
                                                      "blue skull", "yellow skull", "red skull"};

/* What players go out of their way for. */
static const struct {
    int type;
    const char *name;
} pickups[] = {{2001, "shotgun"},
               {82, "super shotgun"},
               {2002, "chaingun"},
               {2003, "rocket launcher"},
               {2004, "plasma gun"},
               {2005, "chainsaw"},
               {2006, "BFG"},
               {8, "backpack"},
               {2018, "armour"},
               {2019, "megaarmour"},
               {2013, "soulsphere"},
               {83, "megasphere"},
               {2022, "invulnerability"},
               {2023, "berserk"},
               {2024, "invisibility"},
               {2026, "computer map"}};

/* No recording backs the figures. A strength is the health that a fight is assumed to cost. */
static const struct monster {
    int type;
    const char *name;
    float range, strength;
} monsters[] = {{3004, "zombieman", 512, 1},
                {9, "shotgun guy", 512, 3},
                {65, "chaingunner", 512, 5},
                {84, "SS guard", 512, 3},
                {3001, "imp", 512, 2},
                {3002, "demon", 256, 3},
                {58, "spectre", 256, 3},
                {3006, "lost soul", 384, 2},
                {3005, "cacodemon", 512, 6},
                {71, "pain elemental", 512, 6},
                {69, "hell knight", 512, 8},
                {3003, "baron", 768, 12},
                {68, "arachnotron", 768, 10},
                {66, "revenant", 768, 10},
                {67, "mancubus", 768, 12},
                {64, "arch-vile", 768, 20},
                {7, "spiderdemon", 1024, 35},
                {16, "cyberdemon", 1024, 45},
                {KEEN, "Commander Keen", 512, 0},
                {US_BOSS_BRAIN, "boss brain", 1024, 0}};

/* What the death of the last monster of a type does: as a type of line, to the sectors of a tag. */
enum { EXIT = 11, OPEN = 2, LOWER = 38, RAISE = 30 };
static const struct boss {
    const char *map; /* NULL for any. */
    int type, line_type, tag;
} bosses[] = {{"E1M8", 3003, LOWER, 666}, {"E2M8", 16, EXIT, 0},   {"E3M8", 7, EXIT, 0},
              {"E4M6", 16, OPEN, 666},    {"E4M8", 7, LOWER, 666}, {"MAP07", 67, LOWER, 666},
              {"MAP07", 68, RAISE, 667},  {NULL, KEEN, OPEN, 666}, {NULL, US_BOSS_BRAIN, EXIT, 0}};

/* Lamps, pillars, trees and bodies, which are in the way at any height. A barrel can be shot. */
static const int16_t obstacles[] = {25, 26, 27, 28, 29, 30, 31, 32, 33, 35, 36, 37, 41,
                                    42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, BIG_TREE,
                                    55, 56, 57, 70, 73, 74, 75, 76, 77, 78, 85, 86, 2028};

typedef struct placing {
    us_doom_reading *reading;
    int pickups;
    us_condition deaths[US_COUNT(bosses)]; /* That all of a kind are dead. */
} placing;

bool us_doom_thing_is_there(const us_wad_thing *thing) {
    return thing->flags & AT_MIDDLE_SKILL && !(thing->flags & ONLY_IN_COMPANY);
}

static bool find_point(us_doom_reading *r, const us_wad_thing *thing, double point[3]) {
    int sector = us_sector_at(&r->map, thing->x, thing->y);
    point[0] = thing->x;
    point[1] = thing->y;
    point[2] = sector >= 0 ? r->wad.sectors[sector].floor : 0;
    return us_doom_spend(r, r->map.line_count);
}

static bool add_marker(us_doom_reading *r, const us_wad_thing *thing, us_marker marker) {
    return find_point(r, thing, marker.at) &&
           us_scene_add_marker(r->draft->scene, &marker, r->error);
}

static bool add_obstacle(us_doom_reading *r, const us_wad_thing *thing) {
    static const int corners[5][2] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}, {-1, -1}};
    int radius = thing->type == BIG_TREE ? 32 : 16;
    bool ok = true;
    for (int i = 0; ok && i < 4; i++)
        ok = us_doom_add_line(
            r, (us_sector_line){
                   {thing->x + radius * corners[i][0], thing->y + radius * corners[i][1]},
                   {thing->x + radius * corners[i + 1][0], thing->y + radius * corners[i + 1][1]},
                   {-1, -1},
                   US_LINE_BLOCKS});
    return ok;
}

static const struct boss *boss_of(const us_doom_reading *r, int type) {
    for (const struct boss *boss = bosses; boss < bosses + US_COUNT(bosses); boss++)
        if (boss->type == type && (!boss->map || strcmp(boss->map, r->wad.name.text) == 0))
            return boss;
    return NULL;
}

/* The first death of a boss brain is enough. */
static bool count_deaths(placing *p, const struct boss *boss) {
    us_doom_reading *r = p->reading;
    us_condition *all = &p->deaths[boss - bosses];
    *all = (us_condition){us_doom_add_counter(r), 0, US_FULL_COUNTER, false};
    for (int i = 0; i < r->wad.thing_count; i++)
        all->least +=
            r->wad.things[i].type == boss->type && us_doom_thing_is_there(&r->wad.things[i]);
    all->least = boss->type == US_BOSS_BRAIN ? 1 : US_MIN(all->least, US_FULL_COUNTER);
    if (boss->type == US_BOSS_BRAIN)
        us_draft_unknown(r->draft, "the boss brain may die of a blast or a teleporter, and only "
                                   "shots in plain sight and crushers are followed");
    return all->counter > 0;
}

/* What follows the last death is an enemy of no strength, which wakes then in each one's place. */
static bool add_aftermath(placing *p, const struct boss *boss, us_mechanism m, const char *kind) {
    us_doom_reading *r = p->reading;
    us_condition deaths = p->deaths[boss - bosses];
    char name[80];
    snprintf(name, sizeof name, boss->line_type == EXIT ? "the %s's death" : "the last %s", kind);
    m.name = us_pool_string(r->draft->pool, name, strlen(name), r->error);
    m.strength = 0;
    m.effect_count = 0;
    if (boss->line_type != EXIT)
        return us_doom_add_trigger(
            r, (us_trigger){0, us_special_of(boss->line_type), m, .deaths = deaths}, boss->tag, -1);
    m.kind = US_PLATE;
    m.lock = us_doom_add_lock(r, &deaths, 1);
    return us_doom_add_mechanism(r, m, (us_sector_site){.is_exit = true});
}

static bool add_monster(placing *p, int index, const struct monster *monster) {
    us_doom_reading *r = p->reading;
    const struct boss *boss = boss_of(r, monster->type);
    us_mechanism m = us_doom_name(r, US_ENEMY, monster->name, "thing", index);
    m.range = monster->range;
    m.strength = monster->strength;
    m.once = true;
    if (!find_point(r, &r->wad.things[index], m.low))
        return false;
    memcpy(m.high, m.low, sizeof m.high);
    m.high[2] += TALL;
    if (!boss)
        return us_doom_add_mechanism(r, m, (us_sector_site){0});
    if (!p->deaths[boss - bosses].counter && !count_deaths(p, boss))
        return false;
    m.effects = &(us_effect){p->deaths[boss - bosses].counter, US_ADD, 1, 0};
    m.effect_count = 1;
    return us_doom_add_mechanism(r, m, (us_sector_site){0}) &&
           add_aftermath(p, boss, m, monster->name);
}

static bool add_thing(placing *p, int index) {
    us_doom_reading *r = p->reading;
    const us_wad_thing *thing = &r->wad.things[index];
    for (int i = 0; i < US_COUNT(key_types); i++)
        if (key_types[i] == thing->type) {
            r->key_things |= 1 << i;
            return add_marker(r, thing,
                              (us_marker){US_FIND_KEY, i % US_COLOURS, .name = key_names[i]});
        }
    for (int i = 0; i < US_COUNT(pickups); i++)
        if (pickups[i].type == thing->type && p->pickups++ < MOST_PICKUPS)
            return add_marker(r, thing, (us_marker){US_FIND_PICKUP, .name = pickups[i].name});
    for (int i = 0; i < US_COUNT(monsters); i++)
        if (monsters[i].type == thing->type)
            return add_monster(p, index, &monsters[i]);
    for (int i = 0; i < US_COUNT(obstacles); i++)
        if (obstacles[i] == thing->type)
            return add_obstacle(r, thing);
    return true;
}

bool us_doom_read_things(us_doom_reading *r) {
    placing p = {.reading = r};
    const us_wad_thing *start = NULL;
    bool ok = true;
    /* Of several starts the player has the last, and the others are dolls. */
    for (int i = 0; ok && i < r->wad.thing_count; i++) {
        start = r->wad.things[i].type == PLAYER ? &r->wad.things[i] : start;
        ok = !us_doom_thing_is_there(&r->wad.things[i]) || add_thing(&p, i);
    }
    return ok && (!start || add_marker(r, start, (us_marker){.kind = US_MARKER_START}));
}
