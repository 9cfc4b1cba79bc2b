#include "runtime/navigation/animat/planning/edges.h"

/* In seconds: how long it waits for a platform, or is carried. */
static const float longest_wait = 30;
/* In paces below where it meant to land. */
static const float bad_fall = 3;

/* The way may have been put at the very edge of a ladder, and miss it. */
static void make_for_the_ladder(us_follower *f) {
    const us_animat_body *body = f->mapping->body;
    us_outline rungs;
    us_vec sum = {0, 0};
    us_body_outline(body, ~(1u << US_STOP_LADDER), 1.5f, &rungs);
    for (int i = 0; i < rungs.count; i++)
        sum = us_add(sum, (us_vec){rungs.x[i], rungs.y[i]});
    if (rungs.count > 0)
        f->aim = us_add3(body->spot.at, us_raised(us_scale(sum, 1 / (float)rungs.count), 0));
}

/* Whether it is past the edge: at the far pebble's height and not the near one's, or beyond both.
 */
static bool is_over(const us_follower *f, const us_pebble *far) {
    us_vec3 here = f->mapping->body->spot.at, near = f->mapping->map->pebbles[f->behind].at;
    return (fabsf(here.z - far->at.z) <= US_SAME_FLOOR && fabsf(here.z - near.z) > US_SAME_FLOOR) ||
           us_flat_distance(near, here) > us_flat_distance(near, far->at) + US_BODY_RADIUS;
}

/* A ladder's far end may lie straight over or under the floor that the body set out from. */
static bool has_not_left(const us_follower *f, const us_pebble *far) {
    float z = f->mapping->body->spot.at.z;
    return f->crossing == US_STOP_LADDER && !us_pebble_level_with(far, z, 0) &&
           fabsf(z - f->mapping->map->pebbles[f->behind].at.z) <= US_SAME_FLOOR;
}

/* It has no way on to the far pebble, whose place was a guess unless it has been there. */
static void come_out_elsewhere(us_follower *f) {
    us_mapping *m = f->mapping;
    m->landing = m->map->tree.root;
    if (m->map->pebbles[m->landing].status == US_PEBBLE_SEEN)
        us_pebble_shift(m->map, m->landing, m->body->spot.at);
    f->crossing = US_STOP_NONE;
    f->waiting = true;
    us_follower_restart(f);
}

/* A gap may be leapt from only a small part of an edge. This is the mean direction of the parts
 * ahead that land at the far pebble's height, or with none that of the pebble itself. */
static us_vec take_off_direction(const us_animat_body *body, us_vec3 far) {
    us_vec ahead = us_unit(us_offset_of(body, far)), sum = {0, 0};
    for (const us_touch *t = body->touches; t < body->touches + US_BEARINGS; t++) {
        us_vec way = us_unit(us_flat(t->end));
        if (t->stop == US_STOP_GAP && us_dot(way, ahead) > 0.7f &&
            fabsf(body->spot.at.z + t->end.z - far.z) < US_SAME_FLOOR)
            sum = us_add(sum, way);
    }
    return us_length(sum) > 0 ? us_unit(sum) : ahead;
}

/* Over a gap, or on a carrier. Where it comes down is known only once it has. */
static void launch(us_follower *f, float seconds, us_move_request *request) {
    us_mapping *m = f->mapping;
    us_animat_body *body = m->body;
    const us_pebble *far = &m->map->pebbles[m->map->tree.root], *near = &m->map->pebbles[f->behind];
    bool aloft = body->medium == US_MEDIUM_AIR;
    if (f->flown && !aloft) {
        bool there = us_gap_to(body, far->at) < 2 && us_pebble_level_with(far, body->spot.at.z, 0),
             stayed = us_distance3(body->spot.at, near->at) < 1;
        /* Doubt would fade, and it would take the same fall again. */
        if (!there && far->status != US_PEBBLE_SEEN && body->spot.at.z < far->at.z - bad_fall &&
            us_passage_of(m->map, f->behind, m->map->tree.root))
            us_link_close(m->map, f->behind, m->map->tree.root);
        if (stayed || (!there && far->status != US_PEBBLE_SEEN))
            us_follower_give_up_link(f, 1);
        else
            come_out_elsewhere(f);
        return;
    }
    f->flown |= aloft;
    if (!aloft)
        f->aim = f->crossing == US_STOP_GAP
                     ? us_add3(body->spot.at,
                               us_raised(
                                   us_scale(take_off_direction(body, far->at), US_LONGEST_LEAP), 0))
                     : far->at;
    us_vec ahead = us_unit(us_offset_of(body, f->aim));
    us_whisker w = us_body_whisker(body, us_length(ahead) > 0 ? ahead : body->facing, 1);
    request->direct = true;
    request->intent.ignored = ~(1u << US_STOP_BODY);
    request->jump = f->crossing == US_STOP_GAP && w.stop != US_STOP_NONE && w.distance < 0.8f;
    /* The faster it goes, the further it lands. */
    if (f->crossing == US_STOP_GAP)
        request->intent.most_speed =
            US_CLAMP(us_flat_distance(near->at, far->at) / US_LONGEST_LEAP, 0.3f, 1);
    f->stalled = aloft ? 0 : f->stalled;
    if ((f->waited += seconds) > longest_wait)
        us_follower_give_up_link(f, US_MOST_DOUBT);
}

/* One tick of a crossing, in which it goes straight for the far pebble and jumps, crouches or
 * waits. */
static void cross(us_follower *f, float seconds, us_move_request *request) {
    us_animat_body *body = f->mapping->body;
    const us_pebble *far = &f->mapping->map->pebbles[f->mapping->map->tree.root];
    us_vec offset = us_offset_of(body, far->at);
    bool standing = body->medium != US_MEDIUM_AIR && body->medium != US_MEDIUM_LADDER;
    us_whisker w = us_body_whisker(body, us_length(offset) > 0 ? us_unit(offset) : body->facing,
                                   US_MAX(us_length(offset), 0.05f));
    f->aim = far->at;
    /* A ladder through a hatch may not lie towards the place at its other end. */
    bool astray = fabsf(body->spot.at.z + w.rise - far->at.z) > US_SAME_FLOOR;
    /* On its way down it lets go. On its way up, it slips if it presses too slantwise. */
    bool on_rungs = body->medium == US_MEDIUM_LADDER,
         down = far->at.z < f->mapping->map->pebbles[f->behind].at.z,
         lets_go =
             on_rungs && down && (us_length(offset) < US_AT_PEBBLE || w.stop == US_STOP_LADDER);
    f->slipped |= on_rungs && !down && body->sank;
    if (f->crossing == US_STOP_LADDER && (astray || (f->slipped && w.stop == US_STOP_LADDER) ||
                                          (standing && w.stop == US_STOP_WALL)))
        make_for_the_ladder(f);
    request->direct = true;
    request->intent.ignored =
        ~(1u << US_STOP_BODY | (f->crossing == US_STOP_LADDER ? 0 : 1u << US_STOP_WALL));
    request->crouch = f->crossing == US_STOP_CRAWL;
    request->jump =
        f->crossing == US_STOP_HURDLE && standing && w.stop == US_STOP_HURDLE && w.distance < 0.9f;
    /* It hangs back from a hurdle until its feet are nearly up. */
    bool too_low = w.stop == US_STOP_HURDLE && w.rise > 0.2f;
    float room = too_low ? w.distance - 0.4f : us_length(offset);
    request->intent.most_speed = lets_go ? 0 : US_CLAMP(3 * room, 0, 1);
    f->waiting =
        f->crossing == US_STOP_PLATFORM && w.stop == US_STOP_PLATFORM && fabsf(w.rise) > 0.1f;
    f->waited += f->waiting || !standing ? seconds : 0;
    f->stalled = body->medium == US_MEDIUM_LADDER ? 0 : f->stalled;
    if (f->waited > longest_wait) {
        us_follower_give_up_link(f, US_MOST_DOUBT);
    } else if (standing && !far->pad && w.stop == US_STOP_NONE &&
               us_length(offset) < US_AT_PEBBLE && !has_not_left(f, far)) {
        f->crossing = US_STOP_NONE;
        f->mapping->landing = f->mapping->map->tree.root;
    } else if (standing && f->crossing <= US_STOP_LADDER && w.stop != US_STOP_NONE &&
               w.stop != US_STOP_BODY && is_over(f, far)) {
        come_out_elsewhere(f);
    }
}

void us_follower_cross(us_follower *f, float seconds, us_move_request *request) {
    if (us_ends_afar(f->crossing))
        launch(f, seconds, request);
    else
        cross(f, seconds, request);
}
