/* What the host asks of the animat, checked and brought into paces. */
#include "runtime/navigation/animat/inside.h"

#include <string.h>

static void give(us_animat *a, us_order_kind kind, int32_t thing, const us_vec3 *place) {
    us_orders_give(&a->orders, kind, thing, place, us_whereabouts(a));
}

static void order_at(us_animat *a, us_order_kind kind, us_vec3 place) {
    if (us_in_paces(a, place, &place))
        give(a, kind, 0, &place);
    else
        us_animat_stop(a);
}

void us_animat_stop(us_animat *a) {
    give(a, US_STAND, 0, NULL);
}

void us_animat_seek(us_animat *a, us_vec3 place) {
    order_at(a, US_GO_TO, place);
}

void us_animat_flee(us_animat *a, us_vec3 place) {
    order_at(a, US_RUN_FROM, place);
}

void us_animat_follow(us_animat *a, int32_t kind) {
    give(a, US_FOLLOW, kind, NULL);
}

void us_animat_evade(us_animat *a, int32_t kind) {
    give(a, US_EVADE, kind, NULL);
}

void us_animat_visit(us_animat *a, int32_t kind) {
    give(a, US_GO_TO_THING, kind, NULL);
}

void us_animat_explore(us_animat *a) {
    give(a, US_EXPLORE, 0, NULL);
}

static const char wild_place[] = "a place is not a number, or is too far out";

bool us_animat_patrol(us_animat *a, const us_vec3 *places, int32_t count, us_error *error) {
    us_orders *o = &a->orders;
    us_vec3 paces[US_MOST_WISHES];
    if (!places || count < 1 || count > US_MOST_WISHES)
        return US_FAIL(error, "a patrol takes 1 to %d places", US_MOST_WISHES);
    bool same = o->kind == US_PATROL && o->place_count == count;
    for (int i = 0; i < count; i++) {
        if (!us_in_paces(a, places[i], &paces[i]))
            return US_FAIL(error, "%s", wild_place);
        same &= us_distance3(paces[i], o->places[i]) == 0;
    }
    if (same)
        return true;
    memcpy(o->places, paces, (size_t)count * sizeof *paces);
    o->place_count = count;
    o->place_at = 0;
    give(a, US_PATROL, 0, paces);
    return true;
}

void us_animat_face(us_animat *a, const us_vec3 *place) {
    a->facing_a_place = place && us_in_paces(a, *place, &a->faced);
}

static bool check_length(float length, us_error *error) {
    return (length >= 0 && length < 1e30f) ||
           US_FAIL(error, "a wish's worth, cost and radius must be finite, and 0 or more");
}

static bool check_room(bool fitted, us_error *error) {
    return fitted ||
           US_FAIL(error, "it has %d wishes of this sort; first set one to 0", US_MOST_WISHES);
}

/* A wish that merely changes waits for the next choice, so that it can be made in every tick. */
static bool wish_at(us_animat *a, us_zone *list, int *count, us_vec3 place, float radius,
                    float cost, us_error *error) {
    us_zone wish = {.radius = radius / a->body.pace, .cost = cost / a->body.pace};
    int before = *count;
    bool ok = check_length(wish.radius, error) && check_length(wish.cost, error) &&
              (us_in_paces(a, place, &wish.spot.at) || US_FAIL(error, "%s", wild_place)) &&
              check_room(us_wish_at(list, count, wish), error);
    if (*count != before)
        us_orders_reconsider(&a->orders);
    return ok;
}

bool us_animat_reward(us_animat *a, us_vec3 place, float worth, us_error *error) {
    return wish_at(a, a->wishes.rewards, &a->wishes.reward_count, place, 0, worth, error);
}

bool us_animat_avoid(us_animat *a, us_vec3 place, float radius, float cost, us_error *error) {
    return wish_at(a, a->wishes.zones, &a->wishes.zone_count, place, radius, cost, error);
}

bool us_animat_want(us_animat *a, int32_t kind, float worth, us_error *error) {
    worth /= a->body.pace;
    return (kind >= 0 || US_FAIL(error, "a kind must be 0 or more")) &&
           check_length(worth, error) &&
           check_room(us_wish_for(&a->wishes, (us_want){kind, worth}), error);
}
