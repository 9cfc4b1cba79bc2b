#include "runtime/playtest/persona/scope.h"

#include "runtime/playtest/explore/danger.h"

/* A level is unlike the known ones from this many times their most. */
static const float far_beyond = 2;

us_scope us_scope_of(const us_level *level, const us_explore_rules *rules) {
    const us_grid *grid = &level->grid;
    int64_t walls = 0;
    for (int floor = 0; floor < (int)us_grid_size(grid); floor++)
        for (int side = 0; grid->open[floor] && side < 4; side++)
            walls += !grid->open[us_grid_beside(grid, floor, side)];
    bool on_grid = rules->move == US_MOVE_GRID, window = rules->sight_rule == US_SIGHT_WINDOW;
    float floors = (float)level->floor_count;
    return (us_scope){
        .area = floors / (rules->speed * rules->speed),
        .openness = floors / (float)US_MAX(walls, 1) / rules->speed,
        .targets = level->of_kind[US_FIND_TARGET],
        .keys = level->of_kind[US_FIND_KEY],
        .heights = grid->floors && (grid->floors->storey_count > 1 ||
                                    grid->floors->first_link[grid->floors->count] > 0),
        .first_person = !on_grid && !window && rules->field_of_view <= 180,
        .all_round = !on_grid && !window && rules->field_of_view > 180,
        .from_above = !on_grid && window,
        .grid_with_map = on_grid && rules->layout_known,
        .grid_without_map = on_grid && !rules->layout_known,
        .mechanisms =
            us_count_mechanisms(level, US_SWITCH) + us_count_mechanisms(level, US_PLATE) > 0,
        .danger = us_level_is_dangerous(level)};
}

void us_scope_widen(us_scope *scope, const us_scope *by) {
    scope->seconds = US_MAX(scope->seconds, by->seconds);
    scope->area = US_MAX(scope->area, by->area);
    scope->openness = US_MAX(scope->openness, by->openness);
    scope->targets = US_MAX(scope->targets, by->targets);
    scope->keys = US_MAX(scope->keys, by->keys);
    scope->heights |= by->heights;
    scope->first_person |= by->first_person;
    scope->all_round |= by->all_round;
    scope->from_above |= by->from_above;
    scope->grid_with_map |= by->grid_with_map;
    scope->grid_without_map |= by->grid_without_map;
}

static const char *unknown_view(const us_scope *level, const us_scope *known) {
    if (level->first_person && !known->first_person)
        return "It is played in first person.";
    if (level->all_round && !known->all_round)
        return "Players see all round them; for a game in first person or from above, say so in "
               "the rules.";
    if (level->from_above && !known->from_above)
        return "It is seen through a camera above.";
    if (level->grid_with_map && !known->grid_with_map)
        return "It is played from cell to cell, with a map.";
    return level->grid_without_map && !known->grid_without_map
               ? "It is played from cell to cell, without a map."
               : NULL;
}

static int times(float value, float most) {
    return (int)US_MIN(value / US_MAX(most, 1e-6f) + 0.5f, 1e9f);
}

int us_scope_differences(const us_scope *level, const us_scope *known, us_words *sentences) {
    us_words *next = sentences;
    if (unknown_view(level, known))
        *next++ = us_words_of(unknown_view(level, known));
    if (level->heights && !known->heights)
        *next++ = us_words_of("It has storeys, drops or jumps.");
    if (level->mechanisms)
        *next++ =
            us_words_of("It has switches or plates, and how players go about those is assumed.");
    if (level->danger)
        *next++ = us_words_of("It has enemies or hazards, and what those cost is assumed.");
    if (level->seconds > far_beyond * known->seconds)
        *next++ = us_phrase("It takes %d times as long as the longest.",
                            times(level->seconds, known->seconds));
    if (level->area > far_beyond * known->area)
        *next++ = us_phrase("For its speed, it is %d times as large as the largest.",
                            times(level->area, known->area));
    if (level->openness > far_beyond * known->openness)
        *next++ = us_words_of("It is far more open ground, with few walls to go by.");
    if ((float)level->targets > far_beyond * (float)US_MAX(known->targets, 1))
        *next++ =
            us_phrase("It has %d targets, where the most were %d.", level->targets, known->targets);
    if ((float)level->keys > far_beyond * (float)known->keys)
        *next++ = us_phrase("It has %s, where the most were %d.",
                            us_counted(level->keys, "key").text, known->keys);
    return (int)(next - sentences);
}
