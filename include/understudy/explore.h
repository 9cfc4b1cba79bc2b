/** The game `explore`: one player looks for every target in a us_level, and then its exit. */
#ifndef UNDERSTUDY_EXPLORE_H
#define UNDERSTUDY_EXPLORE_H

#include "understudy/game.h"
#include "understudy/level.h"
#include "understudy/senses.h"

enum { US_MOVE_FREE, US_MOVE_GRID };
enum { US_SIGHT_LINE, US_SIGHT_BOX, US_SIGHT_WINDOW };

/**
 * Start from us_explore_defaults(). The game's `rules` table has the ranges and defaults. For a
 * level that was baked from a scene, go on with us_level_apply_rules(): there each length times
 * `cell_size` is in the scene's units, and the body's `radius` is the one that it was baked for.
 */
typedef struct us_explore_rules {
    size_t size;         /**< Set by the defaults, so that later releases can add fields. */
    int32_t move;        /**< US_MOVE_FREE in any direction, or US_MOVE_GRID from cell to cell. */
    float speed;         /**< The fastest that a player can move, in cells a second. */
    float radius;        /**< Of the body, in cells. It counts only in free movement. */
    float sight;         /**< How far a player sees, in cells. */
    float field_of_view; /**< In degrees, around the heading. */
    float cell_size;     /**< World units to a cell. Only logs and reports use it. */
    int32_t sight_rule;  /**< No wall on the line between, none in the box, or a camera above. */
    float reach;         /**< In cells: a target in sight this near is found. */
    bool layout_known;   /**< Whether players know the walls from the start. */
    float start_heading; /**< Degrees: 0 along +x, 90 along +y. NAN faces the most open way. */
    float time_limit;    /**< Seconds after which an unfinished run ends. */
    int32_t reserved;    /**< 0. */
    float eye;           /**< Above the feet. NAN is eight ninths of the body's height. */
    /**
     * As in us_body_rules. A level with heights is made for one body, so these only state it: each
     * must be the same, or NAN. A flat level ignores them.
     */
    float height, step, slope, jump, leap, drop;
    /**
     * Seconds that it takes to collect a target; keys, pickups and exits take none. A player who
     * stands within reach of one and sees it is held there, free only to turn, and has found it
     * when the time is up. Targets are collected one at a time.
     */
    float find_time;
    bool minimap; /**< Whether players see a map of what they have seen. */

    /* These count only on a level with enemies or hazards. No recording backs their defaults. */
    float health;  /**< That a player starts with. */
    float healing; /**< Health that comes back in each second out of fights and hazards. */
    /**
     * The health and the seconds that a point of an enemy's strength takes, on average, from a
     * player who presses `use` throughout the fight. One who never does loses twice as much of
     * each.
     */
    float fight_damage, fight_time;
    float respawn_time; /**< Seconds from dying to playing on. */
} us_explore_rules;

typedef struct us_explore_input {
    us_vec move; /**< Along the level's axes; a length of 1 or more is full speed. */
    float turn;  /**< Degrees added to the heading. */
    bool give_up;
    bool jump;    /**< Where there are heights, and the rules allow it. */
    bool careful; /**< Keeps to the floor: off ledges, ladders, platforms and teleporters. */
    bool use; /**< Presses the switches at hand, tries the walls for a secret door, or fights. */
} us_explore_input;

typedef struct us_explore_sighting {
    us_vec position; /**< In cells. */
    int32_t kind;    /**< US_FIND_TARGET and so on. */
    int32_t lock;    /**< That a key opens. */
} us_explore_sighting;

/** Where there are heights, a cell may hold several floors. */
typedef struct us_explore_floor {
    int32_t number; /**< That no other floor of the level has. */
    float z;        /**< Its height, in cells. */
} us_explore_floor;

typedef struct us_explore_observation {
    int32_t width, height; /**< Of the level, in cells. */
    float time;            /**< Seconds since the start. */
    us_vec position;       /**< In cells. */
    float heading;         /**< Degrees: 0 along +x, 90 along +y. */
    int32_t targets_left;  /**< Of US_FIND_TARGET. An exit cannot be used until there are none. */
    int32_t finds;         /**< Of every kind. */
    us_list in_sight;      /**< us_explore_sighting: what is not found yet. */
    us_list keys;          /**< int32_t: the locks that are open, in the order of their finding. */
    float z;               /**< Of the feet, in cells. */
    int32_t floor;         /**< The number of the floor under them. */
    bool aloft;            /**< In the air or on a ladder. */
    int32_t medium;        /**< US_MEDIUM_GROUND and so on. */
    int32_t teleports;     /**< So far, with each return after dying. */
    us_list floors_in_sight; /**< us_explore_floor, for each of `in_sight`. */
    float collecting;        /**< Seconds until the target in hand is found; 0 if there is none. */
    int32_t pickups_left;

    us_list at_hand;     /**< int32_t: the numbers of the switches that `use` would press. */
    int32_t changes;     /**< How often a switch, a plate or an enemy has changed anything. */
    int32_t last_change; /**< The number of the last one that did; -1 before the first. */
    bool ticking;        /**< Some change is running on a timer. */
    float health;        /**< 0 while the player is dead, and cannot move. */
    bool fighting;       /**< The player is held until the enemy is beaten. */
    int32_t respawns;    /**< So far. With `death_resets`, each takes back all finds and changes. */
} us_explore_observation;

typedef struct us_explore_state {
    int32_t ticks;
    us_vec position; /**< In cells. */
    float heading;   /**< Degrees: 0 along +x, 90 along +y. */
    int32_t rested;  /**< On a grid: the ticks since the last move. */
    bool given_up;
    us_list found_at; /**< int32_t for each thing to find, by kind and reading order: the tick, or
                         -1. */
    float z;          /**< Of the feet, in cells. */
    /**
     * Both are empty on a level with no logic. Each int32_t has 24 bits, from the lowest: one for
     * each lock that is shut, and one for each mechanism that has ever worked or been found.
     */
    us_list shut, worked;
} us_explore_state;

/** The game's senses, by index. The first three reply with a list of us_explore_cell. */
enum {
    US_EXPLORE_VIEW,   /**< The floor in sight, and the doors and a flat level's walls beside it. */
    US_EXPLORE_RAYS,   /**< What a fan of rays crosses and hits. Takes a us_explore_rays. */
    US_EXPLORE_LAYOUT, /**< Every wall, locked door and bare cell, if the rules say `layout_known`.
                        */
    US_EXPLORE_WHISKER, /**< One us_whisker. Takes a us_explore_whisker. */
    US_EXPLORE_FLOORS,  /**< A us_explore_floor for each cell of the last reply, which it leaves
                           valid. */
    US_EXPLORE_DEVICES  /**< A us_explore_device for each on those floors. It leaves both valid. */
};

enum {
    US_SEEN_FLOOR,
    US_SEEN_WALL,
    US_SEEN_BARE,        /**< Floor known to hold no target. */
    US_SEEN_DOOR,        /**< It needs a key. An open door is floor, and a secret one is wall. */
    US_SEEN_PLAIN_DOOR,  /**< It will open as the player comes up to it. */
    US_SEEN_REMOTE_DOOR, /**< Something else must open it. */
    US_SEEN_HAZARD,      /**< Floor that hurts. */
    US_SEEN_DEADLY       /**< Floor that nobody could cross alive. */
};

typedef struct us_explore_cell {
    int32_t x, y, kind;
    /** Of a door: its key, or a remote one's lock. Of a hazard: the health it takes a second. */
    int32_t lock;
} us_explore_cell;

enum {
    US_DEVICE_SWITCH,
    US_DEVICE_PLATE,
    US_DEVICE_ENEMY,
    US_DEVICE_WAY /**< Steps, drops, lifts or teleporters that can be shut. */
};

/** A mechanism in sight. It shows no wiring: what it opens must be found out. */
typedef struct us_explore_device {
    int32_t kind;
    int32_t number;  /**< Among the level's mechanisms; for a way, its lock. */
    us_vec position; /**< In cells: of a floor from which it is worked or taken. */
    int32_t floor;   /**< That floor's number. */
    int32_t key;     /**< That it asks for; or -1. */
    float strength;  /**< Of an enemy. */
    bool shut;       /**< Of a way. */
    bool spent;      /**< It has worked, or been beaten, and will do no more. */
    bool ticking;    /**< What it changes is running on a timer. */
} us_explore_device;

/** Rays spread evenly about the heading. Those outside the field of view see nothing. */
typedef struct us_explore_rays {
    int32_t count;
    float spacing; /**< Degrees between neighbours. */
} us_explore_rays;

/** It is felt in any direction, and as far as the sight unless the layout is known. */
typedef struct us_explore_whisker {
    us_vec direction; /**< Along the level's axes. */
    us_vec offset;    /**< From the player to where it starts, which must be in the same cell. */
    float range;      /**< In cells. */
} us_explore_whisker;

/** The game, for us_match_create(). Its rules are us_explore_rules, and its level a us_level. */
US_API const us_game *us_explore(void);

/** Writes no more than `size` bytes. Call us_explore_defaults() instead. */
US_API void us_explore_fill_defaults(us_explore_rules *rules, size_t size);

static inline us_explore_rules us_explore_defaults(void) {
    us_explore_rules rules;
    us_explore_fill_defaults(&rules, sizeof rules);
    return rules;
}

/**
 * Changes those of `rules` that the level's files state, as in its NAME.level.json. A baked level
 * gives all the lengths, for a game in first person with its body. Start from
 * us_explore_defaults(). Changes nothing if it fails.
 */
US_API bool us_level_apply_rules(const us_level *level, us_explore_rules *rules, us_error *error);

/**
 * Whether a level has a start, and a way to each target and an exit; if not, `error` says what is
 * lacking. NULL rules are the defaults.
 */
US_API bool us_explore_check(const us_level *level, const us_explore_rules *rules, us_error *error);

#endif
