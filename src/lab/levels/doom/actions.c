/* Which sectors a trigger moves. */
#include "lab/levels/doom/reading.h"

#include <stdlib.h>
#include <string.h>

typedef struct listing {
    us_doom_reading *reading;
    const us_action *action;
    us_sector_move *moves;
    size_t count, capacity;
} listing;

static bool is_listed(const listing *l, int sector) {
    l->reading->draft->effort -= (double)l->count;
    for (size_t i = 0; i < l->count; i++)
        if (l->moves[i].sector == sector)
            return true;
    return false;
}

static bool add_move(listing *l, us_sector_move move) {
    if (!us_grow(&l->moves, &l->capacity, l->count + 1, sizeof move, l->reading->error))
        return false;
    l->moves[l->count++] = move;
    return us_doom_spend(l->reading, 1000);
}

/* Each next step is behind the first line that faces the last, and has the same floor. */
static bool add_stairs(listing *l, int first) {
    const us_wad_map *wad = &l->reading->wad;
    const us_special *s = &l->action->special;
    bool ok = true;
    for (int step = first, rise = s->amount; ok && step >= 0; rise += s->amount) {
        const us_wad_sector *own = &wad->sectors[step];
        int last = step;
        ok = add_move(l, (us_sector_move){step, US_MODEL_FLOOR, rise, first, US_KEEPS});
        step = -1;
        for (int i = 0; step < 0 && i < own->line_count; i++) {
            const int *sides = wad->lines[own->lines[i]].sides;
            if (sides[0] == last && sides[1] >= 0 && !is_listed(l, sides[1]) &&
                (s->any_flat ||
                 strcmp(wad->sectors[sides[1]].floor_flat.text, own->floor_flat.text) == 0))
                step = sides[1];
        }
    }
    return ok;
}

/* A pillar and the pool round it both go to the floor that lies round the pool. */
static bool add_donut(listing *l, int pillar) {
    const us_wad_map *wad = &l->reading->wad;
    const us_wad_sector *own = &wad->sectors[pillar];
    int pool = own->line_count > 0 ? us_sector_across(&wad->lines[own->lines[0]], pillar) : -1;
    for (int i = 0; pool >= 0 && i < wad->sectors[pool].line_count; i++) {
        int model = wad->lines[wad->sectors[pool].lines[i]].sides[1];
        if (model >= 0 && model != pillar)
            return add_move(l, (us_sector_move){pool, US_MODEL_FLOOR, 0, model, US_CLEARS}) &&
                   add_move(l, (us_sector_move){pillar, US_MODEL_FLOOR, 0, model, US_KEEPS});
    }
    return true;
}

static bool add_move_by_texture(listing *l, int sector) {
    us_doom_reading *r = l->reading;
    const us_wad_sector *own = &r->wad.sectors[sector];
    bool is_floor = l->action->special.deed == US_MOVES_FLOOR, known = true;
    int least = INT16_MAX;
    for (int i = 0; i < 2 * own->line_count && r->draft->effort > 0; i++) {
        const us_wad_line *line = &r->wad.lines[own->lines[i / 2]];
        if (line->sides[0] < 0 || line->sides[1] < 0)
            continue;
        int height = us_wad_texture_height(
            r->wad.file, (is_floor ? line->lower : line->upper)[i % 2], &r->draft->effort);
        known &= height >= 0;
        least = US_MIN(least, height);
    }
    if (known)
        return add_move(l, (us_sector_move){sector, is_floor ? US_OWN_FLOOR : US_OWN_CEILING,
                                            least * l->action->special.amount, -1, US_KEEPS});
    us_draft_unknown(r->draft,
                     "sector %d moves by the height of a texture that this file does not define",
                     sector);
    return us_doom_spend(r, 0);
}

static bool add_sector(listing *l, int sector) {
    const us_special *s = &l->action->special;
    if (is_listed(l, sector))
        return true;
    if (s->deed == US_BUILDS_STAIRS)
        return add_stairs(l, sector);
    if (s->deed == US_RAISES_DONUT)
        return add_donut(l, sector);
    if (s->aim == US_BY_TEXTURE)
        return add_move_by_texture(l, sector);
    return add_move(l, (us_sector_move){sector, s->aim, s->amount, l->action->front, s->change});
}

static bool list_moves(us_doom_reading *r, us_action *action) {
    listing l = {r, action, .count = 0};
    bool ok = action->sector < 0 || add_sector(&l, action->sector);
    for (int i = 0; ok && action->sector < 0 && i < r->wad.sector_count; i++)
        ok = r->wad.sectors[i].tag != action->tag || add_sector(&l, i);
    action->move_count = (int)l.count;
    ok =
        ok && us_doom_spend(r, r->wad.sector_count) &&
        (action->moves = us_pool_copy(r->draft->pool, l.moves, l.count, sizeof *l.moves, r->error));
    free(l.moves);
    return ok;
}

static bool is_same(const us_action *a, const us_action *b) {
    const us_special *s = &a->special, *t = &b->special;
    return a->tag == b->tag && a->sector == b->sector && a->front == b->front &&
           s->deed == t->deed && s->aim == t->aim && s->amount == t->amount &&
           s->change == t->change && s->any_flat == t->any_flat;
}

bool us_doom_add_trigger(us_doom_reading *r, us_trigger trigger, int tag, int line) {
    us_special s = trigger.special;
    us_action action = {s, tag, -1, -1,
                        .is_trip = s.deed == US_DOOR_TRIP || s.deed == US_LIFT_TRIP};
    if (line >= 0) {
        const int *sides = r->wad.lines[line].sides;
        if (sides[0] < 0 || (s.trigger == US_BY_HAND && sides[1] < 0))
            return true;
        action.sector = s.trigger == US_BY_HAND ? sides[1] : -1;
        action.tag = s.trigger == US_BY_HAND ? 0 : tag;
        action.front = s.aim == US_MODEL_FLOOR || s.change == US_COPIES_FRONT ? sides[0] : -1;
    }
    while ((size_t)trigger.action < r->action_count &&
           !is_same(&r->actions[trigger.action], &action))
        trigger.action++;
    if ((size_t)trigger.action == r->action_count) {
        if (!list_moves(r, &action) || !us_grow(&r->actions, &r->action_capacity,
                                                r->action_count + 1, sizeof action, r->error))
            return false;
        r->actions[r->action_count++] = action;
    }
    /* Whichever monster dies last, that happens once. */
    r->actions[trigger.action].triggers += line >= 0 || r->actions[trigger.action].triggers == 0;
    r->actions[trigger.action].repeats |= !s.once;
    if (!us_grow(&r->triggers, &r->trigger_capacity, r->trigger_count + 1, sizeof trigger,
                 r->error))
        return false;
    r->triggers[r->trigger_count++] = trigger;
    return us_doom_spend(r, 4.0 * trigger.action);
}
