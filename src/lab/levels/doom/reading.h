/* A map on its way from a WAD to sectors and their logic. read.c has the stages in order. */
#pragma once

#include "lab/levels/doom/specials.h"
#include "lab/levels/doom/wad.h"
#include "runtime/world/sectors/map.h"

/* That sectors which move together can be in. */
enum { US_MOST_STATES = 64, US_NO_STATE = 255 };

/* The type of a thing whose death ends any level. */
enum { US_BOSS_BRAIN = 88 };

/* How a sector stands. */
typedef struct us_posture {
    us_position position;
    int32_t damage;
    int32_t is_running; /* As a crusher or a platform, so that nothing else can move it. */
} us_posture;

/* An action's part in one sector. */
typedef struct us_sector_move {
    int sector;
    us_aim aim;
    int amount, model;
    us_change change;
} us_sector_move;

/* What lines of one type and tag do. */
typedef struct us_action {
    us_special special;
    int tag, sector, front; /* The last two are -1 unless it depends on them. */
    const us_sector_move *moves;
    int move_count;
    int triggers;
    bool repeats; /* One of those works more than once. */
    bool is_trip;
    uint8_t next[US_MOST_STATES]; /* By state of its group; US_NO_STATE once it is used up. */
    /* A bit for each state in which it bars a way that can be raced for, and for how long. */
    uint64_t raced_from;
    float race_seconds;
} us_action;

typedef struct us_trigger {
    int action;
    us_special special;
    us_mechanism mechanism; /* But for its lock and its effects. */
    us_sector_site site;
    us_condition deaths; /* For which it waits. Its counter is 0 if there are none. */
} us_trigger;

/* Sectors whose moves depend on each other, and every state that they can come to. */
typedef struct us_group {
    int *members, *actions, member_count, action_count, state_count;
    us_posture *postures; /* For each state, those of the members. */
    us_position *on_trip; /* The same. */
    int counter;
} us_group;

typedef struct us_doom_reading {
    us_draft *draft;
    us_error *error;
    us_wad_map wad;

    us_action *actions;
    us_trigger *triggers;
    size_t action_count, action_capacity, trigger_count, trigger_capacity;
    const us_action **trips; /* By sector: what takes it on a trip, or NULL. */
    us_group **groups;       /* By sector; NULL for one that nothing moves. */

    us_sector_map map; /* It points to these four. */
    us_sector *sectors;
    us_position (*pairs)[2];
    us_sector_line *lines;
    us_sector_site *sites;
    size_t pair_capacity, line_capacity, site_capacity;
    us_logic_draft logic;
    int key_things; /* Bits for the cards on the map, and above them for the skulls. */
} us_doom_reading;

/* reading.c. Fails once the map has caused far more work than any real one. */
bool us_doom_spend(us_doom_reading *reading, double effort);
bool us_doom_add_line(us_doom_reading *reading, us_sector_line line);
bool us_doom_add_mechanism(us_doom_reading *reading, us_mechanism mechanism, us_sector_site site);

/* These two give -1 on failure. */
int us_doom_add_counter(us_doom_reading *reading);
int us_doom_add_lock(us_doom_reading *reading, const us_condition *conditions, int count);

/* One that is called "door (line 12)". Its name is NULL on failure. */
us_mechanism us_doom_name(us_doom_reading *reading, int kind, const char *noun, const char *part,
                          int index);

/* Gives it the box of a line, or of a sector. */
void us_doom_cover_line(const us_doom_reading *reading, us_mechanism *mechanism, int index);
void us_doom_cover_sector(const us_doom_reading *reading, us_mechanism *mechanism, int index);

/* What a sector takes from a player's health, each time that it hurts. */
int us_doom_damage(int sector_type);

/* things.c: the start, keys, pickups, monsters and obstacles. */
bool us_doom_read_things(us_doom_reading *reading);
bool us_doom_thing_is_there(const us_wad_thing *thing);

/* lines.c: exits, teleporters, and the triggers of actions. */
bool us_doom_read_lines(us_doom_reading *reading);

/* actions.c. `line` is -1 for a monster's death. */
bool us_doom_add_trigger(us_doom_reading *reading, us_trigger trigger, int tag, int line);

/* groups.c: works out every state that the actions lead to. */
bool us_doom_find_groups(us_doom_reading *reading);

/* races.c: puts a sector that shuts near its trigger on a trip, on which it is still open. */
bool us_doom_find_races(us_doom_reading *reading);

/* sectors.c: gives each its positions and its counters, and adds hazards and secrets. */
bool us_doom_read_sectors(us_doom_reading *reading);

/* Whether a sector is a secret or borders on one, and no texture or lock gives it away. */
bool us_doom_is_hidden(const us_wad_map *wad, int sector);

/* triggers.c: makes mechanisms of them. */
bool us_doom_wire_triggers(us_doom_reading *reading);
