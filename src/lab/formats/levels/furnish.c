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
    const us_prop *start;
} furnisher;

static bool same(const us_plain *a, const us_plain *b) {
    return strcmp(a->text, b->text) == 0;
}

/* A key and the doors that are linked with it get a tag that no name gives. */
static void follow_links(furnisher *f, us_prop *door) {
    for (us_prop **key = f->keys; key < f->keys + f->key_count; key++) {
        bool to_key = *door->link.text && same(&door->link, &(*key)->id);
        if (to_key || (*(*key)->link.text && same(&(*key)->link, &door->id))) {
            snprintf((*key)->tag.text, sizeof door->tag.text, "#%d", (int)(key - f->keys));
            door->tag = (*key)->tag;
            door->latch = US_LATCH_LOCKED;
            return;
        }
    }
    if (*door->link.text)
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

/* One that was typed in replaces the file's own. Among the file's, the first counts. */
static bool place_start(furnisher *f, const us_prop *prop, us_cell cell, us_error *error) {
    us_draft *draft = f->draft;
    if (f->start && f->start->exact)
        return US_FAIL(error, "start: there are several; keep one");
    if (f->start && !prop->exact) {
        us_draft_note(draft, true, "passed over a further start, at (%d, %d); --start chooses",
                      cell.x, cell.y);
        return true;
    }
    if (*us_draft_cell(draft, cell.x, cell.y) == 'T')
        return US_FAIL(error, "the start and a target are both at (%d, %d); move one", cell.x,
                       cell.y);
    for (char *old = draft->symbols; (old = strchr(old, 'S')) != NULL;)
        *old = '.';
    *us_draft_cell(draft, cell.x, cell.y) = 'S';
    f->start = prop;
    return true;
}

static bool overlaps(int cell, double low, double high) {
    return cell == floor(low) || (cell > low && cell < high);
}

static bool place(furnisher *f, const us_prop *prop, us_error *error) {
    us_draft *draft = f->draft;
    us_cell cell, from, to;
    if (!find_floor(draft, prop, &cell))
        return misplaced(
            f, prop, us_cells_of_box(draft, prop->box, &from, &to) ? "in a wall" : "off the level",
            error);
    if (!overlaps(cell.x, prop->box.low.x, prop->box.high.x) ||
        !overlaps(cell.y, prop->box.low.y, prop->box.high.y))
        us_draft_note(draft, true, "moved the %s out of a wall, to (%d, %d)",
                      us_role_name(prop->role), cell.x, cell.y);
    if (prop->role == US_ROLE_START)
        return place_start(f, prop, cell, error);
    char *symbol = us_draft_cell(draft, cell.x, cell.y);
    if (prop->role == US_FIND_TARGET && *symbol == 'S')
        return US_FAIL(error, "the start and a target are both at (%d, %d); move one", cell.x,
                       cell.y);
    *symbol = prop->role == US_FIND_TARGET ? 'T' : *symbol == '-' ? '.' : *symbol;
    f->targets[f->target_count++] = (us_target){
        cell, prop->role, prop->role == US_FIND_KEY ? find_lock(f, &prop->tag) : 0, prop->name, 0};
    return true;
}

static bool furnish(furnisher *f, us_error *error) {
    us_prop *props = f->draft->props;
    size_t count = f->draft->prop_count;
    bool typed_start = false, ok = true;
    for (size_t i = 0; i < count; i++) {
        typed_start |= props[i].role == US_ROLE_START && props[i].exact;
        if (props[i].role == US_FIND_KEY)
            f->keys[f->key_count++] = &props[i];
    }
    if (f->key_count > US_MOST_TARGETS)
        return US_FAIL(error, "there are more than %d keys; remove some", US_MOST_TARGETS);
    for (size_t i = 0; i < count; i++)
        if (props[i].role == US_ROLE_DOOR)
            follow_links(f, &props[i]);
    for (size_t i = 0; ok && i < count; i++)
        ok = props[i].role != US_ROLE_DOOR || hang_door(f, &props[i], error);
    for (size_t i = 0; ok && i < count; i++)
        if (props[i].role == US_ROLE_START && props[i].exact == typed_start)
            ok = place(f, &props[i], error);
    for (size_t i = 0; ok && i < count; i++)
        ok = props[i].role >= US_FIND_KINDS || place(f, &props[i], error);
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
