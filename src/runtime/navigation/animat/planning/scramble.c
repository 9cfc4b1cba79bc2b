#include "runtime/navigation/animat/planning/scramble.h"

/* In paces: it is perched while it stays within the first, with an edge within the second. */
static const float perch_radius = 1.2f, edge_within = 0.7f;
/* In seconds: how long it bears that; how long it bears having no way and nothing left to try; and
 * how long one scramble lasts. */
static const float patience = 5, longer_patience = 10, duration = 0.6f;

/* Towards any of those that are near. */
static bool find_an_edge(us_animat_body *body, us_vec *way) {
    int count = 0;
    for (const us_touch *t = body->touches; t < body->touches + US_BEARINGS; t++)
        if ((us_is_an_edge(t->stop) || t->stop == US_STOP_TELEPORTER) &&
            us_length(us_flat(t->end)) < edge_within &&
            us_random_below(&body->random, ++count) == 0)
            *way = us_unit(us_flat(t->end));
    return count > 0;
}

void us_scramble_step(us_scramble_state *s, us_follower *f, float seconds,
                      us_move_request *request) {
    us_animat_body *body = f->mapping->body;
    s->still += seconds;
    s->left -= seconds;
    s->thwarted = f->mapping->thwarted ? s->thwarted + seconds : 0;
    if (us_distance3(body->spot.at, s->perch) > perch_radius || f->crossing == US_STOP_PLATFORM ||
        us_ends_afar(f->crossing) || !body->adventurous) {
        s->perch = body->spot.at;
        s->still = 0;
    }
    bool at_a_loss = s->thwarted > longer_patience;
    if (s->left <= 0 && (s->still > patience || at_a_loss) && find_an_edge(body, &s->way)) {
        s->thwarted = 0;
        s->jumps = us_random_below(&body->random, 2);
        s->left = duration;
    }
    if (s->left <= 0)
        return;
    us_follower_abandon(f);
    *request = (us_move_request){.intent = {.goals = {{us_scale(s->way, US_LONGEST_LEAP), 1}},
                                            .ignored = ~(1u << US_STOP_BODY | 1u << US_STOP_WALL),
                                            .most_speed = 1},
                                 .moving = true,
                                 .direct = true,
                                 .jump = s->jumps && s->left == duration};
}
