#include "lab/levels/doom/motion.h"

/* A door stops so far under the ceiling. Heights stay within those that a map can have. */
enum { LINTEL = 4, FARTHEST = 32000 };

/* That of a crusher, which comes down only now and then. It is an assumption. */
enum { CRUSHING = 20 };

static int height_of(const us_posture *posture, bool ceiling) {
    return ceiling ? posture->position.ceiling : posture->position.high;
}

/* The least, with `sign` 1, or the greatest of the neighbours' heights that lie past a bound. */
static int extreme(const us_wad_map *wad, const us_posture *now, int sector, bool ceiling, int sign,
                   int bound, int otherwise) {
    const us_wad_sector *own = &wad->sectors[sector];
    bool found = false;
    for (int i = 0; i < own->line_count; i++) {
        int other = us_sector_across(&wad->lines[own->lines[i]], sector);
        if (other < 0)
            continue;
        int height = height_of(&now[other], ceiling);
        if (sign * height > sign * bound && (!found || sign * height < sign * otherwise)) {
            otherwise = height;
            found = true;
        }
    }
    return otherwise;
}

static int aimed_at(const us_wad_map *wad, const us_posture *now, int sector, us_aim aim,
                    int model) {
    enum { PAST = 4 * FARTHEST };
    int floor = now[sector].position.high, ceiling = now[sector].position.ceiling, lowest;
    switch (aim) {
    case US_OWN_CEILING:
        return ceiling;
    case US_LOWEST_FLOOR:
        lowest = extreme(wad, now, sector, false, 1, -PAST, floor);
        return US_MIN(lowest, floor);
    case US_HIGHEST_FLOOR:
        return extreme(wad, now, sector, false, -1, PAST, floor);
    case US_NEXT_FLOOR_UP:
    case US_NEXT_FLOOR_DOWN:
        return extreme(wad, now, sector, false, aim == US_NEXT_FLOOR_UP ? 1 : -1, floor, floor);
    case US_LOWEST_CEILING:
        return extreme(wad, now, sector, true, 1, -PAST, ceiling);
    case US_HIGHEST_CEILING:
        return extreme(wad, now, sector, true, -1, PAST, ceiling);
    case US_NEXT_CEILING_UP:
    case US_NEXT_CEILING_DOWN:
        return extreme(wad, now, sector, true, aim == US_NEXT_CEILING_UP ? 1 : -1, ceiling,
                       ceiling);
    case US_MODEL_FLOOR:
        return now[model].position.high;
    default:
        return floor;
    }
}

static int damage_after(const us_wad_map *wad, const us_posture *now, const us_sector_move *move,
                        int floor) {
    const us_wad_sector *own = &wad->sectors[move->sector];
    if (move->change == US_CLEARS || move->change == US_COPIES_FRONT)
        return move->change == US_CLEARS ? 0 : now[move->model].damage;
    for (int i = 0; move->change == US_COPIES_NEIGHBOUR && i < own->line_count; i++) {
        int other = us_sector_across(&wad->lines[own->lines[i]], move->sector);
        if (other >= 0 && now[other].position.high == floor)
            return now[other].damage;
    }
    return now[move->sector].damage;
}

static int floor_after(us_position p, const us_sector_move *move, int aim) {
    aim = move->aim == US_LOWEST_CEILING ? US_MIN(aim, p.ceiling) : aim;
    /* A floor that is already level with the highest does not stop short of it. */
    aim += move->aim == US_HIGHEST_FLOOR && aim == p.high ? 0 : move->amount;
    return US_CLAMP(aim, -FARTHEST, US_MAX(p.ceiling, p.high));
}

us_posture us_sector_after(const us_wad_map *wad, const us_posture *now, const us_action *action,
                           const us_sector_move *move) {
    us_posture posture = now[move->sector];
    us_position *p = &posture.position;
    us_deed deed = action->special.deed;
    /* Nobody need use a door that stands open. */
    if (posture.is_running || deed == US_LIFT_TRIP || (action->is_trip && action->sector >= 0))
        return posture;
    int aim = aimed_at(wad, now, move->sector, move->aim, move->model);
    if (deed == US_OPENS_DOOR) {
        aim = aimed_at(wad, now, move->sector, US_LOWEST_CEILING, -1) - LINTEL;
        p->ceiling = US_MAX(aim, p->high);
    } else if (deed == US_SHUTS_DOOR || deed == US_DOOR_TRIP) {
        p->ceiling = p->high;
    } else if (deed == US_MOVES_CEILING) {
        p->ceiling = US_CLAMP(aim + move->amount, p->high, FARTHEST);
    } else if (deed == US_MOVES_BOTH) {
        *p = (us_position){aim, aim, p->ceiling + aim - p->high};
    } else if (deed == US_STARTS_PLATFORM) {
        aim = aimed_at(wad, now, move->sector, US_HIGHEST_FLOOR, -1);
        *p = (us_position){aimed_at(wad, now, move->sector, US_LOWEST_FLOOR, -1),
                           US_MAX(aim, p->high), p->ceiling};
        posture.is_running = true;
    } else if (deed == US_STARTS_CRUSHER) {
        posture.damage = CRUSHING;
        posture.is_running = true;
    } else {
        p->low = p->high = floor_after(*p, move, aim);
        posture.damage = damage_after(wad, now, move, p->high);
    }
    return posture;
}

us_position us_position_on_trip(const us_wad_map *wad, const us_posture *now, const us_action *trip,
                                int sector) {
    us_position p = now[sector].position;
    if (!trip || now[sector].is_running)
        return p;
    bool is_lift = trip->special.deed == US_LIFT_TRIP;
    int aim = aimed_at(wad, now, sector, is_lift ? trip->special.aim : US_LOWEST_CEILING, -1);
    p.low = is_lift ? US_MIN(p.low, aim) : p.low;
    p.ceiling = is_lift ? p.ceiling : US_MAX(p.ceiling, aim - LINTEL);
    return p;
}

bool us_action_adds_up(const us_action *action) {
    const us_special *s = &action->special;
    bool of_floor = s->deed == US_MOVES_FLOOR || s->deed == US_MOVES_BOTH;
    if (s->deed == US_BUILDS_STAIRS)
        return true;
    return (of_floor || s->deed == US_MOVES_CEILING) &&
           (s->aim == US_NEXT_FLOOR_UP || s->aim == US_NEXT_FLOOR_DOWN ||
            s->aim == US_NEXT_CEILING_UP || s->aim == US_NEXT_CEILING_DOWN ||
            s->aim == US_BY_TEXTURE ||
            (s->aim == (of_floor ? US_OWN_FLOOR : US_OWN_CEILING) && s->amount != 0));
}
