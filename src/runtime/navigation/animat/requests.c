/* What the host asks of the animat, checked and brought into paces. */
#include "runtime/navigation/animat/inside.h"

static void give(us_animat *a, us_order_kind kind, int32_t thing, const us_vec3 *place) {
    us_orders_give(&a->orders, kind, thing, place, us_animat_spot(a));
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

static const char bad_place[] = "a place is not a number, or is too far out";

static bool patrol(us_animat *a, us_order_kind kind, const us_vec3 *places, int32_t count,
                   us_error *error) {
    us_vec3 paces[US_MOST_INCENTIVES];
    if (!places || count < 1 || count > US_MOST_INCENTIVES)
        return US_FAIL(error, "a patrol takes 1 to %d places", US_MOST_INCENTIVES);
    for (int i = 0; i < count; i++)
        if (!us_in_paces(a, places[i], &paces[i]))
            return US_FAIL(error, "%s", bad_place);
    us_orders_patrol(&a->orders, kind, paces, count, us_animat_spot(a));
    return true;
}

bool us_animat_patrol(us_animat *a, const us_vec3 *places, int32_t count, us_error *error) {
    return patrol(a, US_PATROL, places, count, error);
}

bool us_animat_patrol_unordered(us_animat *a, const us_vec3 *places, int32_t count,
                                us_error *error) {
    return patrol(a, US_UNORDERED_PATROL, places, count, error);
}

void us_animat_face(us_animat *a, const us_vec3 *place) {
    a->facing_a_place = place && us_in_paces(a, *place, &a->faced);
}

static bool check_length(float length, us_error *error) {
    return (length >= 0 && length < 1e30f) ||
           US_FAIL(error, "an incentive's worth, cost and radius must be finite, and 0 or more");
}

static bool check_room(bool fitted, us_error *error) {
    return fitted || US_FAIL(error, "it has %d incentives of this sort; first set one to 0",
                             US_MOST_INCENTIVES);
}

/* Changing an incentive's size forces no new choice, so that the host can do it in every tick. */
static bool set_zone(us_animat *a, us_zone *list, int *count, us_vec3 place, float radius,
                     float cost, us_error *error) {
    us_zone incentive = {.radius = radius / a->body.pace, .cost = cost / a->body.pace};
    int before = *count;
    bool ok = check_length(incentive.radius, error) && check_length(incentive.cost, error) &&
              (us_in_paces(a, place, &incentive.spot.at) || US_FAIL(error, "%s", bad_place)) &&
              check_room(us_incentive_set_zone(list, count, incentive), error);
    if (*count != before)
        us_orders_reconsider(&a->orders);
    return ok;
}

bool us_animat_reward(us_animat *a, us_vec3 place, float worth, us_error *error) {
    return set_zone(a, a->incentives.rewards, &a->incentives.reward_count, place, 0, worth, error);
}

bool us_animat_avoid(us_animat *a, us_vec3 place, float radius, float cost, us_error *error) {
    return set_zone(a, a->incentives.zones, &a->incentives.zone_count, place, radius, cost, error);
}

bool us_animat_want(us_animat *a, int32_t kind, float worth, us_error *error) {
    worth /= a->body.pace;
    return (kind >= 0 || US_FAIL(error, "a kind must be 0 or more")) &&
           check_length(worth, error) &&
           check_room(us_incentive_set_want(&a->incentives, (us_want){kind, worth}), error);
}
