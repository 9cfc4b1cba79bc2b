#include "lab/playtest/compare/comparison.h"

#include "lab/playtest/compare/floor_changes.h"

/* The body is the same size in both, so its height in each tells their units. */
bool us_check_like_units(const us_level *old_level, const us_level *new_level, us_error *error) {
    const us_scene *old = old_level->scene, *new = new_level->scene;
    if (!old != !new)
        return US_FAIL(error, "one version is a 3D scene and the other is drawn in cells, so their "
                              "places and lengths cannot be compared; give two of one kind");
    if (old && (old->body.height > 3 * new->body.height || new->body.height > 3 * old->body.height))
        return US_FAIL(error,
                       "the versions are in different units: the player is %g tall in one and %g "
                       "in the other; export both alike",
                       (double)old->body.height, (double)new->body.height);
    return true;
}

bool us_comparison_match(us_comparison *c, us_pool *pool, us_error *error) {
    const us_batch_level *old = &c->levels[US_BEFORE], *new = &c->levels[US_AFTER];
    return us_edit_pair(old->entry->level, new->entry->level, &c->edit, pool, error) &&
           us_find_floor_changes(&c->edit, old->test, new->test, pool, error);
}

bool us_comparison_measure(us_comparison *c, us_pool *pool, us_error *error) {
    const us_overlay *overlay = &c->edit.overlay;
    us_version versions[2] = {{c->levels[US_BEFORE].test, 1},
                              {c->levels[US_AFTER].test, overlay->alike ? overlay->scale : 1}};
    for (int v = US_BEFORE; v <= US_AFTER; v++)
        if (c->levels[v].entry->level->scene)
            versions[v].cell_size = c->levels[v].entry->level->placement.cell_size;
    c->changes = us_changes_between(versions, c->edit.partners, &c->count, pool, error);
    return c->changes != NULL;
}
