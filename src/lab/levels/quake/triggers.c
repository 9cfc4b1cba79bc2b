/* Buttons, and the volumes that do something to a player who is in them. */
#include "lab/levels/quake/reading.h"

enum { NOT_TOUCHED = 1 };

/* From the middle of the body. The nearest floor may be almost a cell from a button. */
static const float touch_range = 2 * US_QUAKE_RADIUS - 1, shot_range = 640;

us_mechanism us_quake_switch(us_quake_reading *r, const us_actor *a, const char *noun, bool shot) {
    us_mechanism m = us_actor_mechanism(r, a, US_SWITCH, noun);
    memcpy(m.low, a->box.low, sizeof m.low);
    memcpy(m.high, a->box.high, sizeof m.high);
    m.range = shot ? shot_range : touch_range;
    m.once = us_actor_number(a, "wait", 0) < 0;
    return m;
}

static bool is_shot(const us_actor *a) {
    return us_actor_number(a, "health", 0) > 0;
}

bool us_quake_add_button(us_quake_reading *r, us_actor *a) {
    return us_quake_add_wall(r, a) &&
           us_quake_add_source(
               r, a, us_quake_switch(r, a, is_shot(a) ? "shot button" : "button", is_shot(a)), -1);
}

static us_mechanism volume_of(us_quake_reading *r, const us_actor *a, int kind, const char *noun,
                              double margin) {
    us_mechanism m = us_actor_mechanism(r, a, kind, noun);
    us_mechanism_fill(&m, a->box, margin);
    return m;
}

bool us_quake_add_trigger(us_quake_reading *r, us_actor *a) {
    if (a->flags & NOT_TOUCHED && !is_shot(a))
        return true;
    us_mechanism m = is_shot(a) ? us_quake_switch(r, a, "shot trigger", true)
                                : volume_of(r, a, US_PLATE, "trigger", 0);
    m.hidden = is_shot(a);
    m.once = !us_actor_is(a, "trigger_multiple") || us_actor_number(a, "wait", 0) < 0;
    return us_quake_add_source(r, a, m, -1) &&
           (!us_actor_is(a, "trigger_secret") ||
            us_quake_add_source(r, a, volume_of(r, a, US_SECRET, "secret", 0), -1));
}

/* So that nobody falls or leaps through it. */
static bool add_net(us_quake_reading *r, const us_actor *a) {
    return a->is_doomed || us_quake_add_brushes(r, a, US_BRUSH_NET, (us_mover){0});
}

static bool holds_a_monster(const us_quake_reading *r, const us_actor *teleporter) {
    for (const us_actor *a = r->actors; a < r->end; a++)
        if (a->part == US_AS_MONSTER && us_quake_sends(teleporter, a))
            return true;
    return false;
}

bool us_quake_sends(const us_actor *teleporter, const us_actor *monster) {
    const double *at = monster->origin;
    /* A monster drops to the floor first. */
    us_bounds body = {{at[0] - 32, at[1] - 32, at[2] - 256}, {at[0] + 32, at[1] + 32, at[2] + 64}};
    return teleporter->part == US_AS_TELEPORTER && teleporter->targets && teleporter->is_targeted &&
           us_bounds_gap(&teleporter->box, &body) <= 0;
}

/* One with a name works only at the moment when it is fired, and is meant for monsters. */
bool us_quake_add_teleporter(us_quake_reading *r, us_actor *a) {
    if (!a->targets)
        us_draft_note(r->draft, true,
                      "the trigger_teleport on line %d has no destination, and was left out",
                      a->entity->line);
    else if (a->is_targeted && !holds_a_monster(r, a))
        us_quake_unknown(r, a, "works only at the moment when it is fired, and is left out");
    if (!a->targets || us_actor_is_named(a))
        return us_draft_spend(r->draft, (double)(r->end - r->actors), r->error);
    us_mechanism m = volume_of(r, a, US_TELEPORTER, "teleporter", 0);
    memcpy(m.to, a->targets->origin, sizeof m.to);
    /* The game lifts a destination by 27, and puts the player's origin there. */
    m.to[2] += 27 - US_QUAKE_WAIST;
    return us_quake_add_source(r, a, m, -1) && add_net(r, a);
}

/* It hurts once a second, whatever part of the body is in it. */
bool us_quake_add_hurt(us_quake_reading *r, us_actor *a) {
    double damage = us_actor_number(a, "dmg", 5);
    us_mechanism m = volume_of(r, a, US_HAZARD, "trigger_hurt", 0.75 * US_QUAKE_RADIUS);
    m.strength = us_actor_is_deadly(a) ? US_DEADLY : (float)damage;
    return damage < 1 ||
           (us_quake_add_source(r, a, m, -1) && (!us_actor_is_deadly(a) || add_net(r, a)));
}

bool us_quake_add_exit(us_quake_reading *r, us_actor *a) {
    us_marker exit = {.kind = US_FIND_EXIT};
    for (int axis = 0; axis < 3; axis++)
        exit.at[axis] = us_bounds_middle(&a->box, axis);
    return us_scene_add_box_marker(r->draft->scene, &exit, a->box.low, a->box.high, r->error) &&
           us_quake_add_brushes(r, a, US_BRUSH_NET, (us_mover){0});
}
