/*
 * Gives the robot of towers a new intention, by adding three rows to its planner (Boriero's 4.4):
 * while the player keeps away from the towers, it follows them about.
 *
 * The loop is what a real robot's would be, with the simulated game in place of the hardware.
 */
#include <understudy/robot.h>
#include <understudy/towers.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static float distance(us_vec a, us_vec b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

static float is_player_idle(const us_situation *situation, void *context) {
    (void)context;
    for (int i = 0; i < 4; i++)
        if (distance(situation->player, situation->towers[i]) < 1)
            return 0;
    return situation->player_found ? 2 : 0;
}

/* It stops short, as the safety rule still holds. */
static bool follow(const us_situation *situation, us_aim *aim, void *context) {
    (void)context;
    aim->target = distance(situation->position, situation->player) > 1.7f ? situation->player
                                                                          : situation->position;
    return true;
}

static const us_plan_row rows[] = {
    {.layer = US_LAYER_INTENTION, .serves = "safe", .name = "interact", .merit = is_player_idle},
    {.layer = US_LAYER_ACTION, .serves = "interact", .name = "follow", .aim = follow},
    {.layer = US_LAYER_BEHAVIOUR,
     .serves = "follow",
     .name = "arrive",
     .steering = US_STEER_ARRIVE},
};

static void read_hardware(const us_game *game, void *match, us_robot_senses *senses) {
    const us_towers_state *state = game->inspect(match);
    us_list counts = game->senses[US_TOWERS_ENCODERS].ask(match, US_TOWERS_ROBOT, NULL);
    *senses = (us_robot_senses){.size = sizeof *senses,
                                .phase = state->begun ? US_ROBOT_PLAYING : US_ROBOT_MAPPING,
                                .seconds = (float)game->tick(match)};
    memcpy(senses->counts, counts.items, sizeof senses->counts);
    us_list scan = game->senses[US_TOWERS_LASERS].ask(match, US_TOWERS_ROBOT, NULL);
    senses->ranges = scan.count > 0 ? scan.items : NULL;
    for (int i = 0; i < 4; i++)
        senses->lit[i] = ((const us_tower *)state->towers.items)[i].lit;
}

int main(void) {
    const us_game *game = us_towers();
    us_towers_rules rules = us_towers_defaults();
    us_robot_settings settings = us_robot_defaults();
    settings.rows = rows;
    settings.row_count = 3;
    us_error error;
    void *match = game->create(&rules, NULL, 1, &error);
    us_robot *robot = match ? us_robot_create(&settings, &error) : NULL;
    if (!robot)
        fprintf(stderr, "%s\n", error.message);

    /* The scripted player stands about for ten seconds, and then walks to a tower. */
    const char *said = "";
    for (int tick = 0; robot && game->status(match) == US_PLAYING; tick++) {
        us_robot_senses senses;
        float wheels[3];
        read_hardware(game, match, &senses);
        us_robot_step(robot, &senses, wheels);
        us_towers_input inputs[2] = {{.move = {tick > 600 ? 0.4f : 0, 0.1f}},
                                     {.wheels = {wheels[0], wheels[1], wheels[2]}}};
        game->step(match, inputs);
        if (strcmp(us_robot_situation(robot)->intention, said) != 0)
            printf("%4.1f s: %s\n", tick * game->tick(match),
                   said = us_robot_situation(robot)->intention);
    }
    us_robot_free(robot);
    game->destroy(match);
    return robot == NULL;
}
