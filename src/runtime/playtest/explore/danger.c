#include "runtime/playtest/explore/danger.h"

#include "runtime/playtest/explore/rules.h"

/* A fight's damage is up to this share more or less than the usual. */
static const float most_luck = 0.5f;
/* How fast a foe goes down on a tick without a strike, against one with. */
static const float idle_share = 0.5f;

bool us_harm_is_deadly(float harm, const us_explore_rules *rules) {
    return harm >= US_DEADLY || harm >= rules->health * rules->speed;
}

bool us_enemy_is_unbeatable(const us_mechanism *enemy, const us_explore_rules *rules) {
    return enemy->strength * rules->fight_damage * (1 - most_luck) >= rules->health;
}

us_danger us_danger_start(const us_visit *visit, const us_explore_rules *rules, uint64_t seed) {
    /* The players' own numbers come from the same seed, and must not be these. */
    return (us_danger){.random = {us_scramble(~seed)},
                       .health = rules->health,
                       .respawn = visit->terrain.body,
                       .checkpoint = -1};
}

/* A wide body may not fit in the checkpoint's middle, but did where it came in. */
static void note_checkpoint(us_danger *d, const us_visit *visit) {
    if (d->checkpoint == visit->workings.checkpoint || visit->level.logic.death_resets)
        return;
    d->checkpoint = visit->workings.checkpoint;
    int floor = visit->level.zones.floors[d->checkpoint];
    d->respawn = us_body_is_wide(visit->terrain.radius)
                     ? visit->terrain.body
                     : (us_terrain_body){us_grid_place(&visit->level.grid, floor), .floor = floor};
}

/* Returns the damage. The foe goes down at an even pace, and hurts for as long as it stands. */
static float fight(us_danger *d, us_visit *visit, const us_explore_rules *rules, float seconds,
                   bool strikes) {
    if (d->foe_left == 0) {
        d->foe_left = visit->level.logic.mechanisms[visit->workings.foes[0]].strength;
        d->luck = 1 + most_luck * us_random_signed(&d->random);
    }
    float pace = strikes ? 1 : idle_share,
          beaten = US_MIN(pace * seconds / US_MAX(rules->fight_time, 1e-9f), d->foe_left),
          damage = beaten / pace * rules->fight_damage * d->luck;
    d->foe_left -= beaten;
    d->toll.fight_seconds += seconds;
    if (d->foe_left == 0 && damage < d->health)
        us_workings_beat_foe(&visit->workings, &visit->level, &visit->terrain);
    return damage;
}

static void respawn(us_danger *d, us_visit *visit, const us_explore_rules *rules) {
    d->health = rules->health;
    d->dead_for = d->foe_left = 0;
    d->respawns++;
    visit->terrain.body = d->respawn;
    visit->workings.foe_count = visit->workings.floor = 0;
    if (visit->level.logic.death_resets)
        us_visit_reset(visit);
    us_visit_work(visit, false, true);
}

bool us_danger_step(us_danger *d, us_visit *visit, const us_explore_rules *rules, float seconds,
                    bool strikes) {
    if (d->health == 0) {
        bool due = (d->dead_for += seconds) > rules->respawn_time - seconds / 2;
        if (due)
            respawn(d, visit, rules);
        return due;
    }
    note_checkpoint(d, visit);
    d->toll.secrets = US_MAX(d->toll.secrets, visit->workings.secrets);
    float harm = us_terrain_is_aloft(&visit->terrain) ? 0 : visit->workings.harm,
          damage = harm >= US_DEADLY ? d->health : harm * seconds;
    bool fighting = us_danger_is_fighting(d, visit);
    if (fighting)
        damage += fight(d, visit, rules, seconds, strikes);
    d->toll.health_lost += US_MIN(damage, d->health);
    d->health = harm > 0 || fighting ? US_MAX(d->health - damage, 0)
                                     : US_MIN(d->health + rules->healing * seconds, rules->health);
    d->toll.deaths += d->health == 0;
    return false;
}
