/* Sectors move at once, but a door that shuts ahead of a player takes long enough to be run under.
 */
#include "lab/levels/doom/reading.h"

/* In units, and units in a second. */
enum { HEIGHT = 56, STEP = 24, RUNNING = 583, CREEPING = 35 };

static int highest_neighbour(const us_wad_map *wad, int sector) {
    int highest = INT16_MIN;
    for (int i = 0; i < wad->sectors[sector].line_count; i++) {
        int other = us_sector_across(&wad->lines[wad->sectors[sector].lines[i]], sector);
        highest = other < 0 ? highest : US_MAX(highest, wad->sectors[other].floor);
    }
    return highest;
}

/* How far the sector moves until nobody can enter it; 0 if that never comes. */
static int travel_until_shut(const us_wad_map *wad, int sector, us_position from, us_position to) {
    int room = from.ceiling - from.high - HEIGHT,
        climb = highest_neighbour(wad, sector) + STEP - from.high;
    bool shuts = to.ceiling - to.high < HEIGHT;
    bool towers = climb > 0 && to.high - from.high > climb;
    return room < 0 ? 0 : towers ? US_MIN(room, climb) : shuts ? room : 0;
}

static bool is_in_range(const us_doom_reading *r, const us_mechanism *trigger, int sector,
                        float seconds) {
    us_mechanism box = {0};
    us_doom_cover_sector(r, &box, sector);
    double apart[2];
    for (int axis = 0; axis < 2; axis++)
        apart[axis] =
            fmax(fmax(box.low[axis] - trigger->high[axis], trigger->low[axis] - box.high[axis]), 0);
    return hypot(apart[0], apart[1]) < RUNNING * seconds;
}

static void find_race(us_doom_reading *r, const us_trigger *trigger, us_group *group, int member) {
    us_action *action = &r->actions[trigger->action];
    int sector = group->members[member];
    for (int state = 0; !r->trips[sector] && state < group->state_count; state++) {
        if (action->next[state] == US_NO_STATE || action->next[state] == state)
            continue;
        size_t after = (size_t)action->next[state] * group->member_count + member;
        us_position from = group->postures[(size_t)state * group->member_count + member].position;
        float seconds =
            (float)travel_until_shut(&r->wad, sector, from, group->postures[after].position) /
            (float)(trigger->special.speed ? trigger->special.speed : CREEPING);
        r->draft->effort -= 4 * r->wad.sectors[sector].line_count;
        if (seconds == 0 || !is_in_range(r, &trigger->mechanism, sector, seconds))
            continue;
        group->on_trip[after] = from;
        action->raced_from |= 1ull << state;
        action->race_seconds =
            action->race_seconds > 0 ? fminf(action->race_seconds, seconds) : seconds;
    }
}

bool us_doom_find_races(us_doom_reading *r) {
    for (size_t n = 0; n < r->trigger_count; n++) {
        const us_trigger *t = &r->triggers[n];
        const us_action *action = &r->actions[t->action];
        us_group *group =
            action->move_count > 0 && !action->is_trip && t->mechanism.kind == US_PLATE
                ? r->groups[action->moves[0].sector]
                : NULL;
        for (int i = 0; group && i < group->member_count && r->draft->effort > 0; i++)
            find_race(r, t, group, i);
    }
    return us_doom_spend(r, 0);
}
