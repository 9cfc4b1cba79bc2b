#include "runtime/playtest/warnings.h"

#include "runtime/playtest/explore/reach.h"
#include "runtime/playtest/words.h"
#include "runtime/world/flood.h"

#include <string.h>

enum { UNWINNABLE, KEYS, DOORS, SPARE_KEYS, EXITS, PICKUPS, KINDS };
enum { MOST_NAMED = 3 };

#define LOOK_FOR                                                                                   \
    "Look for a way that cannot be taken back, a key that is used up, a deadly hazard or enemy, "  \
    "or too short a timer."

/* Names the first few that are picked, and returns how many there are. */
static int put_picked(us_sentence *text, const us_level *level, int kind, const bool *picked) {
    int count = 0;
    for (int i = 0; i < level->target_count; i++) {
        if (level->targets[i].kind != kind || !picked[i] || count++ >= MOST_NAMED)
            continue;
        us_words name = us_target_words(level, i);
        us_sentence_add(text, "%s%s at %s", count > 1 ? ", and " : "",
                        count > 1 ? name.text : us_capitalised(name).text,
                        us_level_floor_words(level, level->targets[i].floor).text);
    }
    if (count > MOST_NAMED)
        us_sentence_add(text, ", and %d more", count - MOST_NAMED);
    return count;
}

static void put_keyless_doors(us_sentence *text, const us_level *level) {
    uint64_t told = 0;
    int count = 0;
    for (const us_door *door = level->doors; door < level->doors + level->door_count; door++) {
        if (door->lock >= US_KEY_LOCKS || told >> door->lock & 1)
            continue;
        told |= 1ull << door->lock;
        if (us_level_key_to(level, door->lock) < 0 && count++ < MOST_NAMED)
            us_sentence_add(text, "%sThe door at %s is locked, and its key is not on this level.",
                            count > 1 ? " " : "", us_level_floor_words(level, door->floor).text);
    }
}

/* In a scene it is seldom plain why there is no way, so this says where to look. */
static void put_nearest_approach(us_sentence *text, const us_level *level, const us_grid *reached,
                                 us_vec3 goal) {
    int nearest = level->start_floor;
    for (int floor = 1; floor < (int)us_grid_size(reached); floor++)
        if (reached->open[floor] && us_distance3(us_grid_place(reached, floor), goal) <
                                        us_distance3(us_grid_place(reached, nearest), goal))
            nearest = floor;
    us_sentence_add(text,
                    " Players get no nearer than %s. If they should, check the rules \"step\", "
                    "\"jump\" and \"leap\", or use smaller cells for narrow gaps and steep stairs.",
                    us_level_floor_words(level, nearest).text);
}

static const char *no_way_words(const us_level *level) {
    return level->unknown_count > 0 ? "No way to finish was found" : "Nobody can finish";
}

/* Of the doors beside what is reached, the one that is fewest steps from the goal; or NULL. */
static const us_door *door_towards(const us_level *level, const us_grid *reached,
                                   const int *steps) {
    const us_door *best = NULL;
    for (const us_door *door = level->doors; door < level->doors + level->door_count; door++)
        for (int side = 0; side < 4 && !reached->open[door->floor]; side++)
            if (reached->open[us_grid_beside(&level->grid, door->floor, side)] &&
                steps[door->floor] >= 0 && (!best || steps[door->floor] < steps[best->floor]))
                best = door;
    return best;
}

/* For a goal that could be walked to if every lock were open. */
static bool put_cause(us_sentence *text, const us_level *level, const us_explore_rules *rules,
                      int goal, us_pool *pool, us_error *error) {
    us_reach reach;
    const int *steps = us_flood_steps(&level->grid, level->targets[goal].floor, 4, pool, error);
    if (!steps || !us_reach_find(&reach, level, rules, 0, pool, error))
        return false;
    const us_door *door = door_towards(level, &reach.standing, steps);
    int key =
        door ? door->lock < US_KEY_LOCKS ? door->lock : us_lock_key(&level->logic, door->lock) : -1;
    if (reach.targets[goal])
        us_sentence_add(
            text, "cannot be reached. " LOOK_FOR "%s",
            level->avoided
                ? " No way may cross a warp out of the level, or what was not understood."
                : "");
    else if (!door)
        us_sentence_add(text, "lies behind a door or a way that cannot be opened.");
    else
        us_sentence_add(text, "lies behind a door that cannot be opened, at %s.%s",
                        us_level_floor_words(level, door->floor).text,
                        key < 0                           ? ""
                        : us_level_key_to(level, key) < 0 ? " Its key is not on this level."
                        : reach.targets[us_level_key_to(level, key)]
                            ? ""
                            : " Its key cannot be reached.");
    return true;
}

static bool put_obstacle(us_sentence *text, const us_level *level, const us_explore_rules *rules,
                         const bool *reachable, us_error *error) {
    us_pool pool = {0};
    us_reach unlocked;
    bool ok = us_reach_find(&unlocked, level, rules, UINT64_MAX, &pool, error);
    int walled_in = ok ? us_explore_obstacle(level, unlocked.targets) : -1;
    int obstacle = walled_in >= 0 ? walled_in : us_explore_obstacle(level, reachable);
    us_sentence_add(text, "%s: %s at %s ", no_way_words(level),
                    us_target_words(level, obstacle).text,
                    us_level_floor_words(level, level->targets[obstacle].floor).text);
    if (walled_in < 0)
        ok = ok && put_cause(text, level, rules, obstacle, &pool, error);
    else
        us_sentence_add(text, "cannot be reached from the start at %s%s.",
                        us_level_floor_words(level, level->start_floor).text,
                        us_explore_is_wide(level, rules) ? " by a body of this radius" : "");
    if (walled_in >= 0 && level->scene)
        put_nearest_approach(text, level, &unlocked.standing,
                             us_target_place(level, &level->targets[obstacle]));
    us_pool_free(&pool);
    return ok;
}

static us_keyring keys_asked_for(const us_level *level) {
    us_keyring keys = 0;
    for (const us_door *door = level->doors; door < level->doors + level->door_count; door++)
        keys |= door->lock < US_KEY_LOCKS ? 1ull << door->lock : 0;
    for (int lock = 0; lock < level->logic.lock_count; lock++)
        for (int i = 0; i < level->logic.locks[lock].condition_count; i++) {
            int counter = level->logic.locks[lock].conditions[i].counter;
            keys |= counter < US_KEY_LOCKS ? 1ull << counter : 0;
        }
    return keys;
}

static bool keep(const us_sentence *drafts, us_level_warnings *out, us_pool *pool,
                 us_error *error) {
    out->count = 0;
    for (const us_sentence *draft = drafts; draft < drafts + KINDS; draft++) {
        size_t length = strlen(draft->text);
        if (length == 0)
            continue;
        out->of[out->count] = us_pool_string(pool, draft->text, length, error);
        if (!out->of[out->count++])
            return false;
    }
    return true;
}

bool us_level_warnings_of(const us_level *level, const us_explore_rules *rules,
                          const bool *reachable, bool has_no_way, us_level_warnings *out,
                          us_pool *pool, us_error *error) {
    us_sentence drafts[KINDS] = {0};
    bool beyond[US_MOST_TARGETS] = {0}, spare[US_MOST_TARGETS] = {0};
    us_keyring locks = keys_asked_for(level);
    for (int i = 0; i < level->target_count; i++) {
        beyond[i] = !reachable[i];
        spare[i] = !(us_keyring_of(&level->targets[i]) & locks);
    }
    int obstacle = us_explore_obstacle(level, reachable);
    if (obstacle >= 0 && !put_obstacle(&drafts[UNWINNABLE], level, rules, reachable, error))
        return false;
    if (obstacle < 0 && has_no_way)
        us_sentence_add(&drafts[UNWINNABLE], "%s: no one run gets to all that is needed. " LOOK_FOR,
                        no_way_words(level));
    const int kinds[KINDS] = {[KEYS] = US_FIND_KEY,
                              [EXITS] = obstacle < 0 ? US_FIND_EXIT : 0,
                              [PICKUPS] = US_FIND_PICKUP};
    for (int i = 0; i < KINDS; i++)
        if (kinds[i] && put_picked(&drafts[i], level, kinds[i], beyond) > 0)
            us_sentence_add(&drafts[i], " cannot be reached.");
    put_keyless_doors(&drafts[DOORS], level);
    int count = put_picked(&drafts[SPARE_KEYS], level, US_FIND_KEY, spare);
    us_sentence_add(&drafts[SPARE_KEYS], "%s",
                    count == 0   ? ""
                    : count == 1 ? " opens no door on this level."
                                 : " open no door on this level.");
    return keep(drafts, out, pool, error);
}
