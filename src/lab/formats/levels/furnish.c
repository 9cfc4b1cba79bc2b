#include "lab/formats/levels/furnish.h"

#include "lab/formats/levels/paint.h"
#include "lab/formats/levels/props.h"

#include <string.h>

/* That of keys which open nothing. */
enum { SPARE_LOCK = US_MOST_LOCKS - 1 };

typedef struct furnisher {
    us_draft *draft;
    bool lenient;
    us_pool pool;
    us_prop **keys;
    int key_count;
    us_plain locks[SPARE_LOCK]; /* By tag. */
    int lock_count;
    us_target *targets;
    int target_count;
    us_door *doors;
    int door_count;
    int openings; /* Cells of wall that doors have made floor. */
    us_cell first_opening;
} furnisher;

static bool same(const us_plain *a, const us_plain *b) {
    return strcmp(a->text, b->text) == 0;
}

static bool is_namesake(const furnisher *f, const us_prop *key) {
    for (int i = 0; i < f->key_count; i++)
        if (f->keys[i] != key && same(&f->keys[i]->tag, &key->tag))
            return true;
    return false;
}

/* A linked door takes its key's tag. If other keys share that, this one gets a tag that no name
 * gives. */
static void follow_links(furnisher *f, us_prop *door) {
    for (us_prop **key = f->keys; key < f->keys + f->key_count; key++) {
        if (!us_is_among((*key)->id, door->links) && !us_is_among(door->id, (*key)->links))
            continue;
        if (!*(*key)->tag.text || is_namesake(f, *key))
            snprintf((*key)->tag.text, sizeof door->tag.text, "#%d", (int)(key - f->keys));
        door->tag = (*key)->tag;
        door->latch = US_LATCH_LOCKED;
        return;
    }
    if (*door->links)
        door->tag = (us_plain){"#"};
}

static int find_lock(const furnisher *f, const us_plain *tag) {
    for (int lock = 0; lock < f->lock_count; lock++)
        if (same(&f->locks[lock], tag))
            return lock;
    return SPARE_LOCK;
}

static bool is_locked(const furnisher *f, const us_prop *door) {
    for (int i = 0; door->latch == US_LATCH_BY_NAME && i < f->key_count; i++)
        if (same(&f->keys[i]->tag, &door->tag))
            return true;
    return door->latch == US_LATCH_LOCKED;
}

static bool misplaced(furnisher *f, const us_prop *prop, const char *where, us_error *error) {
    us_error fault;
    us_error_set(&fault, "the %s%s%s%s at (%.10g, %.10g) is %s", us_role_name(prop->role),
                 prop->name ? " \"" : "", prop->name ? prop->name : "", prop->name ? "\"" : "",
                 floor((prop->box.low.x + prop->box.high.x) / 2),
                 floor((prop->box.low.y + prop->box.high.y) / 2), where);
    if (!prop->exact && (f->lenient || prop->role == US_FIND_PICKUP)) {
        us_draft_note(f->draft, true, "%s, and was left out", fault.message);
        return true;
    }
    return US_FAIL(error, "%s; \"understudy level FILE -o preview.svg\" shows the cells",
                   fault.message);
}

/* A door makes a way through the wall that it is drawn on. */
static bool hang_door(furnisher *f, const us_prop *door, us_error *error) {
    us_cell from, to;
    if (!us_cells_of_box(f->draft, door->box, &from, &to))
        return misplaced(f, door, "off the level", error);
    bool locked = is_locked(f, door);
    if (locked && find_lock(f, &door->tag) == SPARE_LOCK) {
        if (f->lock_count == SPARE_LOCK)
            return US_FAIL(error, "there are more than %d locks; remove some", SPARE_LOCK);
        f->locks[f->lock_count++] = door->tag;
    }
    for (int y = from.y; y < to.y; y++)
        for (int x = from.x; x < to.x; x++) {
            char *symbol = us_draft_cell(f->draft, x, y);
            if (*symbol == '#' && f->openings++ == 0)
                f->first_opening = (us_cell){x, y};
            *symbol = *symbol == '#' ? '.' : *symbol;
            if (locked && f->door_count == US_MOST_DOORS)
                return US_FAIL(error, "doors cover more than %d cells; remove some", US_MOST_DOORS);
            if (locked)
                f->doors[f->door_count++] = (us_door){{x, y}, find_lock(f, &door->tag)};
        }
    return us_draft_spend(f->draft, (double)(to.x - from.x) * (to.y - from.y), error);
}

/* The floor nearest its centre, within it or, as an exit in a wall needs, a cell beyond. */
static bool find_floor(us_draft *draft, const us_prop *prop, us_cell *cell) {
    us_point centre = {(prop->box.low.x + prop->box.high.x) / 2,
                       (prop->box.low.y + prop->box.high.y) / 2};
    double margin = prop->exact ? 0 : 1, least = INFINITY;
    us_box around = {{fmax(floor(prop->box.low.x) - margin, centre.x - 16),
                      fmax(floor(prop->box.low.y) - margin, centre.y - 16)},
                     {fmin(ceil(prop->box.high.x) + margin, centre.x + 16),
                      fmin(ceil(prop->box.high.y) + margin, centre.y + 16)}};
    us_cell from, to;
    if (!us_cells_of_box(draft, around, &from, &to))
        return false;
    for (int y = from.y; y < to.y; y++)
        for (int x = from.x; x < to.x; x++) {
            /* A point on a border belongs to the cell after it. */
            double distance = hypot(x + 0.5 - centre.x - 1e-6, y + 0.5 - centre.y - 1e-6);
            if (*us_draft_cell(draft, x, y) != '#' && distance < least) {
                least = distance;
                *cell = (us_cell){x, y};
            }
        }
    return least < INFINITY;
}

static bool place_start(us_draft *draft, us_cell cell, us_error *error) {
    if (*us_draft_cell(draft, cell.x, cell.y) == 'T')
        return US_FAIL(error, "the start and a target are both at (%d, %d); move one", cell.x,
                       cell.y);
    for (char *old = draft->symbols; (old = strchr(old, 'S')) != NULL;)
        *old = '.';
    *us_draft_cell(draft, cell.x, cell.y) = 'S';

    return true;
}

static bool overlaps(int cell, double low, double high) {
    return cell == floor(low) || (cell > low && cell < high);
}

static bool place(furnisher *f, const us_prop *prop, us_error *error) {
    us_draft *draft = f->draft;
    us_cell cell = {0, 0}, from, to;
    if (!find_floor(draft, prop, &cell))
        return misplaced(
            f, prop, us_cells_of_box(draft, prop->box, &from, &to) ? "in a wall" : "off the level",
            error);
    if (!overlaps(cell.x, prop->box.low.x, prop->box.high.x) ||
        !overlaps(cell.y, prop->box.low.y, prop->box.high.y))
        us_draft_note(draft, true, "moved the %s out of a wall, to (%d, %d)",
                      us_role_name(prop->role), cell.x, cell.y);
    if (prop->role == US_ROLE_START)
        return place_start(draft, cell, error);
    char *symbol = us_draft_cell(draft, cell.x, cell.y);
    if (prop->role == US_FIND_TARGET && *symbol == 'S')
        return US_FAIL(error, "the start and a target are both at (%d, %d); move one", cell.x,
                       cell.y);
    *symbol = prop->role == US_FIND_TARGET ? 'T' : *symbol == '-' ? '.' : *symbol;
    f->targets[f->target_count++] = (us_target){
        cell, prop->role, prop->role == US_FIND_KEY ? find_lock(f, &prop->tag) : 0, prop->name, 0};
    return true;
}

/* One that was typed comes first, then one that is shown, then one that is called the player's. */
static int rank_start(const us_prop *prop) {
    bool own = prop->name && strstr(us_plain_name(prop->name).text, "player");
    return 4 * prop->exact + 2 * !prop->hidden + own;
}

static bool choose_start(furnisher *f, us_error *error) {
    const us_prop *best = NULL;
    int starts = 0, typed = 0;
    for (size_t i = 0; i < f->draft->prop_count; i++) {
        const us_prop *prop = &f->draft->props[i];
        if (prop->role != US_ROLE_START)
            continue;
        starts++;
        typed += prop->exact;
        best = !best || rank_start(prop) > rank_start(best) ? prop : best;
    }
    if (typed > 1)
        return US_FAIL(error, "start: there are several; keep one");
    if (starts > 1 && !typed)
        us_draft_note(f->draft, true, "of %d starts, took %s at (%.0f, %.0f); --start chooses",
                      starts, best->name ? best->name : "that", floor(best->box.low.x),
                      floor(best->box.low.y));
    return !best || place(f, best, error);
}

static bool furnish(furnisher *f, us_error *error) {
    us_prop *props = f->draft->props;
    size_t count = f->draft->prop_count;
    int hidden = 0;
    for (size_t i = 0; i < count; i++) {
        hidden += props[i].hidden && props[i].role != US_ROLE_START;
        if (props[i].role == US_FIND_KEY)
            f->keys[f->key_count++] = &props[i];
    }
    if (f->key_count > US_MOST_TARGETS)
        return US_FAIL(error, "there are more than %d keys; remove some", US_MOST_TARGETS);
    for (size_t i = 0; i < count; i++)
        if (props[i].role == US_ROLE_DOOR)
            follow_links(f, &props[i]);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = props[i].role != US_ROLE_DOOR || hang_door(f, &props[i], error);
    ok = ok && choose_start(f, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = props[i].role >= US_FIND_KINDS || place(f, &props[i], error);
    if (ok && f->openings > 0)
        us_draft_note(f->draft, true,
                      "a door makes a way through the wall at (%d, %d); such cells: %d",
                      f->first_opening.x, f->first_opening.y, f->openings);
    if (ok && hidden > 0)
        us_draft_note(f->draft, true,
                      "objects that are hidden in the editor count all the same (%d); --object "
                      "NAME=none leaves one out",
                      hidden);
    return ok;
}

us_level *us_draft_finish(us_draft *draft, bool lenient, us_error *error) {
    furnisher f = {.draft = draft, .lenient = lenient};
    f.keys = US_NEW(&f.pool, us_prop *, draft->prop_count, error);
    f.targets = US_NEW(&f.pool, us_target, draft->prop_count, error);
    f.doors = US_NEW(&f.pool, us_door, US_MOST_DOORS, error);
    us_level *level = NULL;
    if (f.keys && f.targets && f.doors && furnish(&f, error))
        level = us_level_create_furnished(
            draft->width, draft->height, draft->symbols,
            &(us_furniture){f.targets, f.target_count, f.doors, f.door_count}, error);
    us_pool_free(&f.pool);
    return level;
}
