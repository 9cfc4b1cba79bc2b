/* The pieces of C in animat.md, director.md and ratings.md of release 1.0, as one program. */
#include "understudy/animat.h"
#include "understudy/director.h"

static us_whisker whisker(void *context, us_vec direction, float range) {
    (void)context, (void)direction;
    return (us_whisker){.distance = range};
}

static us_odometry odometry(void *context) {
    (void)context;
    return (us_odometry){0};
}

static bool animat_sets_off(void *player, us_vec3 position, float heading, us_vec3 goal) {
    us_error error;
    us_animat_senses senses = {
        .size = sizeof senses, .context = player, .whisker = whisker, .odometry = odometry};
    us_animat_settings settings = us_animat_defaults();
    settings.radius = 0.3f;
    settings.speed = 4;
    us_animat *animat = us_animat_create(&settings, &senses, &error);
    us_animat_place(animat, position, heading);
    us_animat_seek(animat, goal);
    us_animat_action action = us_animat_step(animat, 0.05f);
    us_animat_free(animat);
    return action.move.x > 0;
}

static bool director_takes_a_game(void) {
    us_director_settings settings = us_director_defaults();
    us_director *director = us_director_create(&settings, NULL);
    double difficulty = us_director_choose(director, 0);
    bool taken = us_director_report(director, 0, difficulty, US_WIN, NULL);
    us_director_free(director);
    return taken;
}

static bool winner_gains(void) {
    us_rating_settings settings = us_rating_defaults();
    us_rating ann = us_rating_newcomer(&settings), bob = ann;
    us_side sides[] = {{&ann, 1, 1}, {&bob, 1, 2}};
    us_rating_update(&settings, sides, 2, NULL);
    return ann.mu > bob.mu;
}

int main(void) {
    return !(animat_sets_off(NULL, (us_vec3){0, 0, 0}, 0, (us_vec3){3, 0, 0}) &&
             director_takes_a_game() && winner_gains());
}
