#include "lab/levels/draft/mechanisms.h"

#include "lab/levels/draft/loose_ends.h"
#include "lab/levels/draft/paint.h"
#include "lab/levels/places.h"

/* Marks a cell while doors are laid. */
enum { TAKEN = 1 };

/* A warp that is drawn all in a wall is a doorway in it. */
static void open_pad(us_draft *draft, us_cell from, us_cell to) {
    for (int y = from.y; y < to.y; y++)
        for (int x = from.x; x < to.x; x++)
            if (*us_draft_cell(draft, x, y) != '#')
                return;
    for (int y = from.y; y < to.y; y++)
        memset(us_draft_cell(draft, from.x, y), '.', to.x - from.x);
}

/* Gives it whole cells. One that is off the level is then left out. */
static bool place(us_draft *draft, us_device *device, bool *stays, us_error *error) {
    us_mechanism *m = &device->fixture.mechanism;
    us_cell from = {0, 0}, to = {0, 0};
    *stays = m->kind == US_FIXTURE_RELAY || (us_cells_of_box(draft, device->box, &from, &to) &&
                                             (m->kind != US_TELEPORTER || device->arrives));
    if (!*stays)
        return true;
    m->low[0] = from.x;
    m->low[1] = from.y;
    m->high[0] = to.x;
    m->high[1] = to.y;
    double across = fmin(to.x - from.x + 2.0 * m->range, draft->width),
           down = fmin(to.y - from.y + 2.0 * m->range, draft->height);
    if (m->kind == US_TELEPORTER)
        open_pad(draft, from, to);
    return us_draft_spend(draft, across * down * (1 + fmin(m->range, across + down)), error);
}

static bool is_floor(const us_draft *draft, us_cell cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < draft->width && cell.y < draft->height &&
           *us_draft_cell(draft, cell.x, cell.y) != '#';
}

/* Games put a player down in a doorway that is wall, and let them step out of it. */
static bool land(us_draft *draft, us_device *device) {
    us_mechanism *m = &device->fixture.mechanism;
    us_cell aim = {(int)m->to[0], (int)m->to[1]};
    for (int side = -1; side < 4; side++) {
        us_cell cell = side < 0 ? aim : us_cell_step(aim, us_neighbours[(side + 1) % 4]);
        if (is_floor(draft, cell) && us_submaps_show(draft->maps, aim, cell)) {
            m->to[0] = cell.x + 0.5;
            m->to[1] = cell.y + 0.5;
            return true;
        }
    }
    us_draft_unknown(draft, "the warp %s leads to %s, where there is no floor, so it was left out",
                     us_whereabouts_of(draft, m->name, device->box).text,
                     us_map_tile_words(draft->maps, aim).text);
    return false;
}

static bool bears_a_goal(const us_draft *draft, const us_furniture *placed,
                         const us_device *device) {
    us_cell from = {0, 0}, to = {0, 0}, end;
    us_cells_of_box(draft, device->box, &from, &to);
    bool bears = draft->ends && draft->ends[1].count == 2 &&
                 us_place_cell(draft->maps, &draft->ends[1], &end, NULL) &&
                 us_cell_is_within(end, from, to);
    for (int i = 0; i < placed->target_count; i++)
        bears |= placed->targets[i].kind <= US_FIND_EXIT &&
                 us_cell_is_within(placed->targets[i].cell, from, to);
    return bears;
}

/* Nobody stays on a warp, so a goal there could never be reached. */
static bool may_warp(us_draft *draft, const us_furniture *placed, us_device *device) {
    if (!bears_a_goal(draft, placed, device))
        return land(draft, device);
    us_draft_note(draft, true, "a goal lies on the warp %s, so that was left out",
                  us_whereabouts_of(draft, device->fixture.mechanism.name, device->box).text);
    return false;
}

static bool list_fixtures(us_draft *draft, const us_furniture *placed, us_fixture **fixtures,
                          size_t *count, us_error *error) {
    bool *stays = US_NEW(draft->pool, bool, draft->device_count, error);
    for (size_t i = 0; stays && i < draft->device_count; i++)
        if (!place(draft, &draft->devices[i], &stays[i], error))
            return false;
    for (size_t i = 0; stays && i < draft->device_count; i++) {
        us_device *device = &draft->devices[i];
        if (device->leaves && !*device->fixture.needs && !device->fixture.has_key &&
            !bears_a_goal(draft, placed, device) && !us_draft_avoid(draft, device->box, error))
            return false;
        if (stays[i] && (!device->arrives || may_warp(draft, placed, device)))
            fixtures[(*count)++] = &device->fixture;
    }
    return stays != NULL;
}

static bool is_plain(const us_draft *draft, const us_fixture *door) {
    return us_lock_opens(&draft->logic.built, door->lock) == US_OPENS_AT_HAND;
}

/* Where doors overlap, the first keeps the cell. Plain ones past the limit stay open doorways. */
static bool lay_door(us_draft *draft, us_locks *locks, const us_fixture *door, uint8_t *taken,
                     us_error *error) {
    const us_mechanism *m = &door->mechanism;
    for (int y = (int)m->low[1]; y < m->high[1]; y++)
        for (int x = (int)m->low[0]; x < m->high[0]; x++) {
            uint8_t *own = &taken[(size_t)y * draft->width + x];
            if (*own || *us_draft_cell(draft, x, y) == '#')
                continue;
            if (locks->door_count == US_MOST_DOORS)
                return is_plain(draft, door) ||
                       US_FAIL(error, "doors cover more than %d cells; remove some", US_MOST_DOORS);
            *own = TAKEN;
            locks->doors[locks->door_count++] = (us_door){.cell = {x, y}, .lock = door->lock};
        }
    return true;
}

static bool lay_doors(us_draft *draft, us_locks *locks, us_fixture *const *fixtures, size_t count,
                      const us_furniture *placed, us_error *error) {
    size_t width = draft->width;
    uint8_t *taken = US_NEW(draft->pool, uint8_t, width * draft->height, error);
    if (!taken)
        return false;
    for (int i = 0; i < locks->door_count; i++)
        taken[locks->doors[i].cell.y * width + locks->doors[i].cell.x] = TAKEN;
    if (strchr(draft->symbols, 'S'))
        taken[strchr(draft->symbols, 'S') - draft->symbols] = TAKEN;
    for (int plain = 0; plain < 2; plain++) {
        for (int i = 0; plain && i < placed->target_count; i++)
            taken[placed->targets[i].cell.y * width + placed->targets[i].cell.x] = TAKEN;
        for (size_t i = 0; i < count; i++)
            if (fixtures[i]->mechanism.kind == US_FIXTURE_DOOR &&
                is_plain(draft, fixtures[i]) == plain &&
                !lay_door(draft, locks, fixtures[i], taken, error))
                return false;
    }
    return true;
}

static void tell_of_old_choices(us_draft *draft) {
    for (size_t i = 0; i < draft->device_count; i++)
        if (!draft->devices[i].fixture.optional) {
            us_draft_unknown(draft,
                             "its warps, switches and the like are left out, as they were when its "
                             "choices were saved; to play them, set \"format_version\" to %d there",
                             US_CHOICES_VERSION);
            return;
        }
}

bool us_mechanisms_finish(us_draft *draft, us_locks *locks, const us_target *targets, int count,
                          us_error *error) {
    if (draft->choices->guesses)
        tell_of_old_choices(draft);
    if (draft->choices->guesses || draft->device_count == 0)
        return true;
    const char *on = us_given_flags(draft, error);
    us_fixture **fixtures =
        on ? US_NEW(draft->pool, us_fixture *, draft->device_count, error) : NULL;
    size_t listed = 0;
    const us_furniture placed = {.targets = targets, .target_count = count};
    bool ok = fixtures && list_fixtures(draft, &placed, fixtures, &listed, error) &&
              us_fixtures_wire(fixtures, listed, (us_givens){on, locks->tags, locks->count},
                               &draft->logic, draft->pool, error) &&
              lay_doors(draft, locks, fixtures, listed, &placed, error);
    if (ok)
        us_tell_of_loose_ends(draft, fixtures, listed);
    return ok;
}
