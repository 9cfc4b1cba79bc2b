#include "runtime/navigation/animat/planning/follower_state.h"

void us_follower_restart(us_follower *f) {
    f->rooted = f->crossing != US_STOP_NONE;
    f->straight = f->pressing = false;
    f->stalled = 0;
}

/* A leap or a ride that was only a guess, and went wrong, is not tried again. */
static void give_up_landing(us_follower *f) {
    us_pebble_map *map = f->mapping->map;
    int far = map->tree.root;
    if (us_ends_afar(f->crossing) && us_passage_of(map, f->behind, far) &&
        map->pebbles[far].status == US_PEBBLE_SEEN)
        us_link_close(map, f->behind, far);
}

void us_follower_abandon(us_follower *f) {
    give_up_landing(f);
    f->crossing = US_STOP_NONE;
    f->behind = US_NO_NODE;
    f->escaping = 0;
    us_follower_restart(f);
}

void us_follower_give_up_link(us_follower *f, int doubt) {
    us_pebble_map *map = f->mapping->map;
    int root = map->tree.root, from = f->behind != US_NO_NODE ? f->behind : f->mapping->anchor;
    const us_passage *passage = us_passage_of(map, from, root);
    if (passage)
        us_link_doubt(map, from, root, passage->doubt + doubt);
    give_up_landing(f);
    f->mapping->stuck_at = root;
    f->crossing = US_STOP_NONE;
    us_follower_restart(f);
}
