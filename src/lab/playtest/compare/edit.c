#include "lab/playtest/compare/edit.h"

#include "runtime/world/locks.h"

#include <string.h>

typedef struct versions {
    const us_level *old, *new;
    us_edit *edit;
    bool taken[US_MOST_TARGETS];         /* Of the new level's targets, those with a partner. */
    us_keyring same_doors[US_KEY_LOCKS]; /* For an old lock, the new ones of its doors. */
} versions;

typedef bool likeness(const versions *v, const us_target *old, const us_target *new);

static bool have_one_name(const versions *v, const us_target *old, const us_target *new) {
    (void)v;
    return old->name && new->name &&strcmp(old->name, new->name) == 0;
}

static bool open_one_door(const versions *v, const us_target *old, const us_target *new) {
    return old->kind == US_FIND_KEY && v->same_doors[old->lock] >> new->lock & 1;
}

static bool lie_in_one_place(const versions *v, const us_target *old, const us_target *new) {
    return us_is_same_floor(&v->edit->overlay, v->old, old->floor, v->new, new->floor);
}

/* Pairs those that are left and alike, where neither is also like another. */
static void pair_alike(versions *v, likeness *alike) {
    int only[US_MOST_TARGETS], claims[US_MOST_TARGETS] = {0};
    for (int i = 0; i < v->old->target_count; i++) {
        int likes = 0;
        for (int j = 0; v->edit->partners[i] < 0 && j < v->new->target_count; j++)
            if (!v->taken[j] && v->old->targets[i].kind == v->new->targets[j].kind &&
                alike(v, &v->old->targets[i], &v->new->targets[j])) {
                only[i] = j;
                claims[j]++;
                likes++;
            }
        only[i] = likes == 1 ? only[i] : -1;
    }
    for (int i = 0; i < v->old->target_count; i++)
        if (only[i] >= 0 && claims[only[i]] == 1)
            v->taken[v->edit->partners[i] = only[i]] = true;
}

/* Pairs the nearest two of a kind that are left, unless their names differ. */
static bool pair_nearest(versions *v, int kind) {
    int best[2] = {-1, -1};
    float least = INFINITY;
    for (int i = 0; i < v->old->target_count; i++) {
        const us_target *old = &v->old->targets[i];
        us_vec3 place =
            v->old->scene && v->new->scene
                ? us_place_across(v->old, us_target_place(v->old, old), v->new)
                : us_raised(us_cell_centre(us_cell_in_new(&v->edit->overlay, old->cell)), 0);
        for (int j = 0; v->edit->partners[i] < 0 && old->kind == kind && j < v->new->target_count;
             j++) {
            const us_target *new = &v->new->targets[j];
            us_vec3 there = us_target_place(v->new, new);
            float distance =
                v->new->scene ? us_distance3(place, there) : us_flat_distance(place, there);
            if (!v->taken[j] && new->kind == kind && distance < least &&
                (!old->name || !new->name || have_one_name(v, old, new))) {
                least = distance;
                best[0] = i;
                best[1] = j;
            }
        }
    }
    if (best[0] >= 0)
        v->taken[v->edit->partners[best[0]] = best[1]] = true;
    return best[0] >= 0;
}

/* A thing is known by its name, else by the door that it opens, else by its place. If as many are
 * then left on both sides, they were moved. */
static void pair_targets(versions *v) {
    for (const us_door *door = v->new->doors; door < v->new->doors + v->new->door_count; door++) {
        const us_door *old = us_level_door_on(
            v->old, us_floor_across(&v->edit->overlay, v->new, door->floor, v->old));
        if (old && old->lock < US_KEY_LOCKS && door->lock < US_KEY_LOCKS)
            v->same_doors[old->lock] |= 1ull << door->lock;
    }
    memset(v->edit->partners, -1, v->old->target_count * sizeof(int));
    pair_alike(v, have_one_name);
    pair_alike(v, open_one_door);
    pair_alike(v, lie_in_one_place);
    for (int kind = 0; kind < US_FIND_PICKUP; kind++)
        while (v->old->of_kind[kind] == v->new->of_kind[kind] && pair_nearest(v, kind))
            continue;
}

bool us_edit_pair(const us_level *old, const us_level *new, us_edit *edit, us_pool *pool,
                  us_error *error) {
    *edit = (us_edit){.overlay = us_overlay_of(old, new),
                      .partners = US_NEW(pool, int, old->target_count, error)};
    if (edit->partners)
        pair_targets(&(versions){.old = old, .new = new, .edit = edit});
    return edit->partners != NULL;
}

bool us_edit_renumber(const us_edit *edit, const us_level *old, us_level *new) {
    int numbers[US_MOST_TARGETS] = {0}, last[US_FIND_KINDS];
    bool changed = false;
    memcpy(last, old->of_kind, sizeof last);
    for (int i = 0; i < old->target_count; i++)
        if (edit->partners[i] >= 0)
            numbers[edit->partners[i]] = old->targets[i].number;
    for (int i = 0; i < new->target_count - new->of_kind[US_FIND_PICKUP]; i++) {
        us_target *target = &new->targets[i];
        int number = numbers[i] ? numbers[i] : ++last[target->kind];
        changed |= number != target->number;
        target->number = number;
    }
    return changed;
}
