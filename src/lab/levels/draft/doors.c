#include "lab/levels/draft/doors.h"

#include "lab/levels/draft/paint.h"
#include "lab/levels/logic/stated.h"

#include <string.h>

typedef struct joiner {
    us_draft *draft;
    us_locks *locks;
    us_prop **keys;
    int key_count;
    json_t *sent; /* The flags that devices can send. */
    int openings; /* Doors that have made floor of wall. */
    us_cell first_opening;
    us_text standing; /* The walls that nothing lifts. */
    us_text unpaired; /* The doors that are named after something that is not there. */
} joiner;

static bool same(const us_plain *a, const us_plain *b) {
    return strcmp(a->text, b->text) == 0;
}

int us_lock_of(const us_locks *locks, const us_plain *tag) {
    for (int lock = 0; lock < locks->count; lock++)
        if (same(&locks->tags[lock], tag))
            return lock;
    return US_SPARE_LOCK;
}

/* Whether any key but `apart` has the tag. */
static bool has_key(const joiner *j, const us_plain *tag, const us_prop *apart) {
    for (int i = 0; i < j->key_count; i++)
        if (j->keys[i] != apart && same(&j->keys[i]->tag, tag))
            return true;
    return false;
}

/* A linked door takes its key's tag. If other keys share that, this one gets a tag that no name
 * gives. */
static bool follow_links(joiner *j, us_prop *door) {
    for (us_prop **key = j->keys; key < j->keys + j->key_count; key++) {
        if ((*key)->scope != door->scope ||
            (!us_is_among((*key)->id, door->links) && !us_is_among(door->id, (*key)->links)))
            continue;
        if (!*(*key)->tag.text || has_key(j, &(*key)->tag, *key))
            snprintf((*key)->tag.text, sizeof door->tag.text, "#%d", (int)(key - j->keys));
        door->tag = (*key)->tag;
        door->latch = US_LATCH_LOCKED;
        return true;
    }
    return false;
}

/* Beside what it hears already: its tag, unless that names a key, and the objects that it asks for.
 */
static bool add_inputs(us_draft *draft, us_prop *door, bool by_links, us_error *error) {
    us_text hears = {0}, needs = {0};
    us_text_put(&hears, door->fixture.hears ? door->fixture.hears : "");
    if (!door->fixture.has_key)
        us_put_name_heard(&hears, door->tag);
    us_put_opening(&hears, door->name ? door->name : door->label);
    us_put_addresses(&hears, US_TO_WALL, door->scope, us_span_of(door->tag.text));
    us_text_put(&needs, door->fixture.needs ? door->fixture.needs : "");
    us_put_addresses(&needs, US_FROM_OBJECT, door->scope, us_span_of(by_links ? door->links : ""));
    door->fixture.hears = us_draft_keep_text(draft, &hears, error);
    door->fixture.needs = us_draft_keep_text(draft, &needs, error);
    return door->fixture.hears && door->fixture.needs;
}

static bool is_worked(const joiner *j, const us_prop *door) {
    return us_flags_are_sent(j->sent, door->fixture.hears) ||
           (j->draft->choices->guesses
                ? door->referred || us_flags_are_sent(j->sent, door->fixture.needs)
                : *door->fixture.needs);
}

/* A door that something else opens takes a key only if it names one. */
static bool find_key(joiner *j, us_prop *door, us_error *error) {
    bool linked = follow_links(j, door);
    if (!add_inputs(j->draft, door, !linked, error))
        return false;
    bool names_key = *door->tag.text && !*door->links && has_key(j, &door->tag, NULL);
    if (!linked && !names_key && !door->fixture.has_key && is_worked(j, door))
        door->latch = US_LATCH_OPEN;
    if (door->latch != US_LATCH_BY_NAME || names_key || door->warps || door->lifts ||
        door->fixture.secret || door->fixture.starts_open || j->draft->choices->guesses)
        return true;
    if (door->named_for_key)
        door->latch = US_LATCH_LOCKED;
    else if (us_name_is_tagged(door->label, "door") &&
             strspn(door->tag.text, "0123456789") < strlen(door->tag.text))
        us_put_listed(&j->unpaired, "%s", us_whereabouts_of(j->draft, door->label, door->box).text);
    return true;
}

static bool is_locked(const joiner *j, const us_prop *door) {
    return door->latch == US_LATCH_LOCKED ||
           (door->latch == US_LATCH_BY_NAME && has_key(j, &door->tag, NULL));
}

static bool find_wall(const us_draft *draft, us_cell from, us_cell to, us_cell *wall) {
    for (wall->y = from.y; wall->y < to.y; wall->y++)
        for (wall->x = from.x; wall->x < to.x; wall->x++)
            if (*us_draft_cell(draft, wall->x, wall->y) == '#')
                return true;
    return false;
}

static bool add_lock(us_locks *locks, const us_plain *tag, us_error *error) {
    if (us_lock_of(locks, tag) != US_SPARE_LOCK)
        return true;
    if (locks->count == US_SPARE_LOCK)
        return US_FAIL(error, "there are more than %d locks; remove some", US_SPARE_LOCK);
    locks->tags[locks->count++] = *tag;
    return true;
}

/* The keys that a fixture needs get locks, though no door may have them. */
static bool add_needed_locks(const joiner *j, const us_fixture *fixture, us_error *error) {
    us_need need;
    for (us_span rest = us_span_of(fixture->needs ? fixture->needs : "");
         us_take_need(&rest, &need);) {
        us_plain tag = us_plain_of(need.flag);
        if (fixture->strict && has_key(j, &tag, NULL) && !add_lock(j->locks, &tag, error))
            return false;
    }
    return true;
}

static bool lock_cells(us_locks *locks, const us_plain *tag, us_cell from, us_cell to,
                       us_error *error) {
    if (locks->door_count + (to.x - from.x) * (to.y - from.y) > US_MOST_DOORS)
        return US_FAIL(error, "doors cover more than %d cells; remove some", US_MOST_DOORS);
    for (int y = from.y; y < to.y; y++)
        for (int x = from.x; x < to.x; x++)
            locks->doors[locks->door_count++] =
                (us_door){.cell = {x, y}, .lock = us_lock_of(locks, tag)};
    return true;
}

static bool is_used_up(const joiner *j, const us_plain *tag) {
    for (int i = 0; i < j->key_count; i++)
        if (j->keys[i]->fixture.uses_key && same(&j->keys[i]->tag, tag))
            return true;
    return false;
}

/* Under choices of version 1, a door is its key's or else a doorway. So is one that is in doubt. */
static bool lock_door(joiner *j, const us_prop *door, us_cell from, us_cell to, us_error *error) {
    us_device device = {.fixture = door->fixture, .box = door->box};
    us_fixture *fixture = &device.fixture;
    bool old = j->draft->choices->guesses, worked = is_worked(j, door);
    fixture->mechanism.name = door->name;
    fixture->mechanism.kind = US_FIXTURE_DOOR;
    fixture->has_key = is_locked(j, door);
    fixture->uses_key |= fixture->has_key && is_used_up(j, &door->tag);
    if ((fixture->has_key && !add_lock(j->locks, &door->tag, error)) ||
        !add_needed_locks(j, fixture, error))
        return false;
    fixture->key = us_lock_of(j->locks, &door->tag);
    if (fixture->has_key && door->referred && !worked && !has_key(j, &door->tag, NULL))
        us_draft_unknown(j->draft,
                         "the door %s stays shut, as no switch is known to open it; if an object "
                         "that refers to it is one, say so with " US_PARAM "object NAME=switch",
                         us_whereabouts_of(j->draft, "", door->box).text);
    if (fixture->has_key && (old || !(worked || fixture->uses_key || door->lifts)))
        return lock_cells(j->locks, &door->tag, from, to, error);
    bool doorway =
        !fixture->has_key && !worked && (door->certainty > US_CHOSEN || fixture->starts_open);
    return old || doorway || us_devices_add(j->draft, &device, error);
}

static bool hang_wall(joiner *j, us_prop *wall, us_error *error) {
    wall->latch = wall->latch == US_LATCH_LOCKED && has_key(j, &wall->tag, NULL) ? US_LATCH_LOCKED
                                                                                 : US_LATCH_OPEN;
    if (wall->latch == US_LATCH_LOCKED || is_worked(j, wall) || wall->fixture.secret)
        return lock_door(j, wall, (us_cell){0, 0}, (us_cell){0, 0}, error);
    us_put_listed(&j->standing, "%s",
                  us_whereabouts_of(j->draft, wall->name ? wall->name : "", wall->box).text);
    return us_paint_box(j->draft, wall->box, '#', error);
}

/* A door makes a way through the wall that it is drawn on, so a doubtful one must be asked about.
 */
static bool hang(joiner *j, const us_prop *door, us_error *error) {
    us_draft *draft = j->draft;
    bool locked = is_locked(j, door) || is_worked(j, door),
         doubtful = !locked && door->certainty > US_CHOSEN;
    us_cell from, to, wall;
    if (doubtful && door->warps)
        return true;
    if (!us_cells_of_box(draft, door->box, &from, &to))
        return doubtful || us_prop_misplaced(draft, door, "off the level", error);
    bool opens = find_wall(draft, from, to, &wall);
    bool keyless =
        door->shut && door->latch == US_LATCH_BY_NAME && !locked && door->certainty != US_CHOSEN;
    if (opens && (doubtful || keyless)) {
        if (!us_prop_ask(draft, door,
                         doubtful
                             ? "may be a door, which would open the wall there"
                             : "is shut and has no key, but as a door it would open the wall there",
                         error))
            return false;
        if (!draft->choices->guesses)
            return true;
    }
    if (opens && j->openings++ == 0)
        j->first_opening = wall;
    for (int y = from.y; y < to.y; y++)
        for (char *cell = us_draft_cell(draft, from.x, y); cell < us_draft_cell(draft, to.x, y);
             cell++)
            *cell = *cell == '#' ? '.' : *cell;
    return lock_door(j, door, from, to, error) &&
           us_draft_spend(draft, (double)(to.x - from.x) * (to.y - from.y), error);
}

static bool list_keys(joiner *j, us_error *error) {
    for (size_t i = 0; i < j->draft->prop_count; i++) {
        us_prop *prop = &j->draft->props[i];
        if (prop->role != US_FIND_KEY)
            continue;
        if (j->key_count == US_MOST_TARGETS)
            return US_FAIL(error, "there are more than %d keys; remove some", US_MOST_TARGETS);
        j->keys[j->key_count++] = prop;
    }
    return true;
}

/* What a device asks for is a key if one has that tag, and else a flag. */
static bool lock_device(joiner *j, us_device *device, us_error *error) {
    us_fixture *fixture = &device->fixture;
    fixture->has_key = has_key(j, &device->key, NULL);
    if (!fixture->has_key) {
        us_text needs = {0};
        us_text_print(&needs, "%s%s", fixture->needs, device->key.text);
        return (fixture->needs = us_draft_keep_text(j->draft, &needs, error)) != NULL;
    }
    bool ok = add_lock(j->locks, &device->key, error);
    fixture->key = us_lock_of(j->locks, &device->key);
    return ok;
}

static bool find_sent(joiner *j, us_error *error) {
    us_draft *draft = j->draft;
    us_fixture **fixtures = US_NEW(draft->pool, us_fixture *, draft->device_count, error);
    for (size_t i = 0; fixtures && i < draft->device_count; i++) {
        fixtures[i] = &draft->devices[i].fixture;
        if ((*draft->devices[i].key.text && !lock_device(j, &draft->devices[i], error)) ||
            !add_needed_locks(j, fixtures[i], error))
            return false;
    }
    const char *on = fixtures ? us_given_flags(draft, error) : NULL;
    return on && (j->sent = us_fixtures_sent(fixtures, draft->device_count, on, error));
}

static void tell(const joiner *j) {
    us_place_words first = us_draft_words(j->draft, j->first_opening);
    if (j->openings == 1)
        us_draft_note(j->draft, true, "the door at %s makes a way through the wall there",
                      first.text);
    else if (j->openings > 1)
        us_draft_note(j->draft, true,
                      "%d doors, such as that at %s, each make a way through the wall there",
                      j->openings, first.text);
    if (j->unpaired.length > 0)
        us_draft_note(j->draft, true,
                      "no key or switch has the name of these doors, so anyone passes them: %s. "
                      "Give each the property \"locked\", as true or false",
                      us_text_string(&j->unpaired));
    if (j->standing.length > 0)
        us_draft_unknown(
            j->draft,
            "the game may lift these walls, but nothing that was understood does: %s. " US_PARAM
            "object id:NUMBER=none takes one away",
            us_text_string(&j->standing));
}

bool us_doors_hang(us_draft *draft, us_locks *locks, us_error *error) {
    *locks = (us_locks){.doors = US_NEW(draft->pool, us_door, US_MOST_DOORS, error)};
    joiner j = {.draft = draft,
                .locks = locks,
                .keys = US_NEW(draft->pool, us_prop *, US_MOST_TARGETS, error)};
    bool ok = locks->doors && j.keys && list_keys(&j, error) && find_sent(&j, error);
    for (size_t i = 0; ok && i < draft->prop_count; i++)
        ok = draft->props[i].role != US_ROLE_DOOR || find_key(&j, &draft->props[i], error);
    for (size_t i = 0; ok && i < draft->prop_count; i++)
        ok = !draft->props[i].lifts || hang_wall(&j, &draft->props[i], error);
    for (size_t i = 0; ok && i < draft->prop_count; i++)
        ok = draft->props[i].role != US_ROLE_DOOR || draft->props[i].lifts ||
             hang(&j, &draft->props[i], error);
    if (ok)
        tell(&j);
    json_decref(j.sent);
    us_text_free(&j.standing);
    us_text_free(&j.unpaired);
    return ok;
}
