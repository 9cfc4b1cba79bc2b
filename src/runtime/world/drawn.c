#include "runtime/world/drawn.h"

#include "runtime/world/logic/placing.h"
#include "runtime/world/relief_text.h"

bool us_level_finish(us_level *level, const char *relief, const us_body_rules *body, int *line,
                     us_error *error) {
    for (int i = 0; !relief && i < level->logic.mechanism_count; i++)
        relief = us_mechanism_is_of_links(&level->logic.mechanisms[i]) ? "" : NULL;
    return (!relief || us_level_add_relief(level, relief, body, line, error)) &&
           us_level_place_mechanisms(level, error);
}

static bool add_piece(us_furniture *furniture, us_target *targets, us_door *doors, us_piece p,
                      us_cell size, us_error *error) {
    int locks =
        p.kind == US_DOOR && furniture->logic ? us_lock_count(furniture->logic) : US_KEY_LOCKS;
    if (((p.kind < US_FIND_EXIT || p.kind > US_FIND_PICKUP) && p.kind != US_DOOR) || p.lock < 0 ||
        p.lock >= locks)
        return US_FAIL(
            error,
            "piece %d must be of the kind exit, key, pickup or door, with a lock from 0 to %d",
            furniture->target_count + furniture->door_count, locks - 1);
    if (p.x < 0 || p.x >= size.x || p.y < 0 || p.y >= size.y)
        return US_FAIL(error, "piece %d, at (%d, %d), is outside the level",
                       furniture->target_count + furniture->door_count, p.x, p.y);
    if (p.kind == US_DOOR)
        doors[furniture->door_count++] = (us_door){.cell = {p.x, p.y}, .lock = p.lock};
    else
        targets[furniture->target_count++] =
            (us_target){.cell = {p.x, p.y}, .kind = p.kind, .lock = p.lock};
    return true;
}

us_level *us_level_create_with_logic(int32_t width, int32_t height, const char *symbols,
                                     const us_piece *pieces, int32_t count, const us_logic *logic,
                                     us_error *error) {
    us_pool pool = {0};
    bool ok =
        ((count >= 0 && (pieces || count == 0)) || US_FAIL(error, "the pieces are missing")) &&
        (!logic || us_logic_check(logic, error));
    us_target *targets = ok ? US_NEW(&pool, us_target, count, error) : NULL;
    us_door *doors = targets ? US_NEW(&pool, us_door, count, error) : NULL;
    us_furniture furniture = {targets, 0, doors, 0, logic};
    ok = doors != NULL;
    for (int i = 0; ok && i < count; i++)
        ok = add_piece(&furniture, targets, doors, pieces[i], (us_cell){width, height}, error);
    us_level *level =
        ok ? us_level_create_furnished(width, height, symbols, &furniture, error) : NULL;
    us_pool_free(&pool);
    if (!level || us_level_finish(level, NULL, NULL, &(int){0}, error))
        return level;
    us_level_free(level);
    return NULL;
}

us_level *us_level_create_with(int32_t width, int32_t height, const char *symbols,
                               const us_piece *pieces, int32_t count, us_error *error) {
    return us_level_create_with_logic(width, height, symbols, pieces, count, NULL, error);
}
