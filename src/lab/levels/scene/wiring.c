#include "lab/levels/scene/wiring.h"

#include "lab/levels/draft/devices.h"
#include "lab/levels/draft/loose_ends.h"
#include "lab/levels/logic/stated.h"
#include "lab/levels/places.h"
#include "lab/levels/scene/scene.h"

/* In metres: the side of what is given as a point, and how far the landing at the top of a lift
 * may lie from its shaft. */
static const double least_side = 0.8, landing = 0.4;

bool us_scene_add_door(us_draft *draft, const us_fixture *door, int32_t *lock, us_error *error) {
    *lock = US_KEY_LOCKS + (int32_t)draft->device_count;
    return us_devices_add(draft, &(us_device){.fixture = *door}, error);
}

bool us_scene_use_up_key(us_draft *draft, int key, us_error *error) {
    us_fixture note = {.mechanism.kind = US_FIXTURE_RELAY, .uses_key = true, .key = key};
    return us_devices_add(draft, &(us_device){.fixture = note}, error);
}

typedef struct wirer {
    us_draft *draft;
    us_fixture **fixtures;
    size_t count;
    uint64_t keys, used_up; /* By lock. */
    json_t *sent;
} wirer;

static void widen(us_mechanism *m, int up, double least, double more) {
    for (int axis = 0; axis < 3; axis++) {
        double by = axis == up ? 0 : fmax(least - m->high[axis] + m->low[axis], 0) / 2 + more;
        m->low[axis] -= by;
        m->high[axis] += by;
    }
}

static void shape(us_mechanism *m, int up, double metre) {
    if (m->range == US_NO_RANGE)
        m->range = (float)(US_USUAL_ENEMY_METRES * metre);
    bool comes_down = m->kind == US_LIFT && m->to[up] < m->low[up];
    if (m->kind != US_SWITCH && m->kind != US_ENEMY)
        widen(m, up, least_side * metre, comes_down ? landing * metre : 0);
    /* A box holds those whose heads are in it, and they may be on the floor below. */
    if (comes_down)
        m->high[up] = m->low[up] += 1.2 * metre;
}

static bool list_devices(wirer *w, double metre, bool ways_only, us_error *error) {
    us_draft *draft = w->draft;
    for (size_t i = 0; i < draft->device_count; i++) {
        us_fixture *f = &draft->devices[i].fixture;
        int kind = f->mechanism.kind;
        w->used_up |= (uint64_t)(kind == US_FIXTURE_RELAY) << f->key;
        if (kind >= US_FIXTURE_DOOR ||
            (ways_only && (kind < US_TELEPORTER || (kind == US_BARRIER && *f->needs))))
            continue;
        f->needs = ways_only ? "" : f->needs;
        shape(&f->mechanism, us_height_axis(draft->scene->up), metre);
        w->fixtures[w->count++] = f;
    }
    return (w->sent = us_fixtures_sent(w->fixtures, w->count, "", error)) != NULL;
}

/* Fills in the door, and returns whether it takes more than its key's own lock. */
static bool read_door(const wirer *w, const us_marker *marker, us_fixture *door) {
    const us_scene_draft *scene = w->draft->scene;
    *door = marker->lock >= US_KEY_LOCKS
                ? w->draft->devices[marker->lock - US_KEY_LOCKS].fixture
                : (us_fixture){.mechanism = {.kind = US_FIXTURE_DOOR, .name = marker->name},
                               .has_key = true,
                               .key = marker->lock};
    bool heard = us_flags_are_sent(w->sent, door->hears);
    door->has_key &= !heard || w->keys >> door->key & 1;
    door->uses_key = door->has_key && (door->uses_key || w->used_up >> door->key & 1);
    us_bounds box = us_no_bounds();
    for (int32_t i = 0; i < 3 * marker->triangle_count; i++) {
        double corner[3];
        us_scene_vertex(scene, marker->triangles[i], corner);
        us_bounds_add(&box, corner);
    }
    memcpy(door->mechanism.low, box.low, sizeof box.low);
    memcpy(door->mechanism.high, box.high, sizeof box.high);
    return !door->has_key || door->uses_key || heard || (door->needs && *door->needs);
}

bool us_scene_wire(us_draft *draft, double metre, bool ways_only, us_error *error) {
    us_scene_draft *scene = draft->scene;
    size_t markers = scene->marker_count;
    if (draft->device_count == 0)
        return true;
    wirer w = {draft, US_NEW(draft->pool, us_fixture *, draft->device_count + markers, error),
               .count = 0};
    us_fixture *doors = US_NEW(draft->pool, us_fixture, markers, error);
    bool ok = w.fixtures && doors && list_devices(&w, metre, ways_only, error);
    for (size_t i = 0; i < markers; i++)
        if (scene->markers[i].kind == US_FIND_KEY)
            w.keys |= (uint64_t)1 << scene->markers[i].lock;
    for (size_t i = 0; ok && i < markers; i++)
        if (scene->markers[i].kind == US_DOOR && read_door(&w, &scene->markers[i], &doors[i]))
            w.fixtures[w.count++] = &doors[i];
    ok = ok &&
         us_fixtures_wire(w.fixtures, w.count, (us_givens){"", scene->locks, scene->lock_count},
                          &draft->logic, draft->pool, error);
    for (size_t i = 0; ok && i < markers; i++)
        if (scene->markers[i].kind == US_DOOR)
            scene->markers[i].lock = doors[i].lock ? doors[i].lock : doors[i].key;
    if (ok)
        us_tell_of_loose_ends(draft, w.fixtures, w.count);
    json_decref(w.sent);
    return ok;
}

void us_scene_doubt_devices(us_draft *draft, const us_level *level) {
    us_text lost = {0};
    for (int i = 0; draft->device_count > 0 && i < level->logic.mechanism_count; i++) {
        const us_mechanism *m = &level->logic.mechanisms[i];
        bool stated = false;
        for (size_t d = 0; !level->zones.floors[i] && !stated && d < draft->device_count; d++)
            stated = draft->devices[d].fixture.mechanism.low[0] == m->low[0] &&
                     draft->devices[d].fixture.mechanism.kind == m->kind;
        if (stated && !us_mechanism_is_of_links(m))
            us_put_listed(&lost, "%s at %s", us_mechanism_words_of(m).text,
                          us_point_text(m->low).text);
    }
    if (lost.length > 0)
        us_draft_note(draft, true, "no floor that can be reached is near these: %s",
                      us_text_string(&lost));
    us_text_free(&lost);
}
