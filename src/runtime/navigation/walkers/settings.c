/* From a player's settings and a game's rules to an animat. */
#include "runtime/navigation/animat/inside.h"
#include "runtime/navigation/walkers/walkers.h"

static const char *const gaits[] = {"own", "persona", NULL};

#define SETTING(kind, member, ...) US_SETTING(kind, us_walker_settings, member, __VA_ARGS__)
static const us_field setting_list[] = {
    SETTING(REAL, pace, "", 0.1, 1, 1, "The share of the top speed at which it goes"),
    US_ANIMAT_TRAITS(us_walker_settings),
    SETTING(WHOLE, pebbles, "", 0, US_MOST_PEBBLES, 0,
            "The most places that it keeps; with 0, enough for the level"),
    US_CHOICE(us_walker_settings, gait, gaits,
              "With persona, it pauses, turns and varies its pace as a persona does"),
};
const us_fields us_walker_fields = US_FIELDS(us_walker_settings, setting_list);

us_animat *us_walker_animat(const us_walker_settings *s, us_walker_frame frame,
                            const us_animat_senses *senses, uint64_t seed, us_pool *pool,
                            us_error *error) {
    const us_level *level = frame.level;
    float pace = us_level_pace(level);
    /* A maze needs a pebble for each square pace of floor, and half of it is floor. */
    int squares = level->scene ? (int)((float)level->floor_count / (pace * pace)) * 2
                               : level->grid.width * level->grid.height / 2;
    int enough = US_MIN(squares + 200, US_MOST_PEBBLES);
    /* To a thinner body a cell would be many paces, and take as many pebbles. */
    float radius = level->scene
                       ? pace * US_BODY_RADIUS
                       : US_MAX(frame.radius, US_MIN(US_BODY_RADIUS, frame.sight / US_LEAST_RANGE));
    if (frame.sight < radius * US_LEAST_RANGE) {
        us_error_set(error, "the animat needs a sight of %d times its radius, which is %g%s",
                     US_LEAST_RANGE, (double)radius * US_LEAST_RANGE * us_level_unit(level),
                     level->scene ? "" : " cells");
        return NULL;
    }
    us_animat_settings own = {
        .size = sizeof own,
        .radius = radius,
        .speed = frame.speed * s->pace,
        .range = US_CLAMP(frame.sight / radius, US_LEAST_RANGE, US_USUAL_RANGE),
        .noise = s->noise,
        .drift = s->drift,
        .memory = s->memory,
        .pebbles = s->pebbles ? US_MAX(s->pebbles, US_FEWEST_PEBBLES) : enough,
        .thought = s->thought,
        .flinch = s->flinch,
        .seed = seed};
    us_animat *animat = US_NEW(pool, us_animat, 1, error);
    return animat && us_animat_start(animat, &own, senses, pool, error) ? animat : NULL;
}
