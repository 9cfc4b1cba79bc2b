#include "runtime/match/roster.h"

#include "runtime/games/hockey/player.h"
#include "runtime/games/marble/players.h"
#include "runtime/games/soccer/players.h"
#include "runtime/games/towers/robot/opponent.h"
#include "runtime/games/towers/runner.h"
#include "runtime/navigation/walkers/walkers.h"
#include "runtime/playtest/classic/classic.h"
#include "runtime/playtest/persona/persona.h"

#include <string.h>

enum { FIRST = 1, SECOND = 2 };

static void adapt(void *settings, int how) {
    ((us_opponent_settings *)settings)->adapt = how;
}

static void take_profile(void *settings, int profile) {
    ((us_opponent_settings *)settings)->speed = us_profile_speeds[profile];
}

static void watch_habits(void *settings, int on) {
    ((us_opponent_settings *)settings)->habits = on;
}

static void take_grade(void *settings, int percent) {
    *(us_runner_settings *)settings = us_runner_of_grade((float)percent / 100);
}

/* The settings' defaults are the regular's. */
static void take_striker(void *settings, int expert) {
    *(us_striker_settings *)settings = expert ? (us_striker_settings){0.2f, 1.5f, 2.8f, 2, 1, 1}
                                              : (us_striker_settings){0.32f, 7, 1.5f, 2, 1, 1};
}

static void take_tilter(void *settings, int expert) {
    *(us_tilter_settings *)settings =
        expert ? (us_tilter_settings){0.12f, 0.04f, 1.6f} : (us_tilter_settings){0.3f, 0.1f, 0.9f};
}

const us_bot_entry us_bot_entries[] = {
    {"explore", "persona", &us_persona_player, NULL, 0, FIRST, "One with the default traits"},
    {"explore", "classic", &us_classic, NULL, 0, FIRST, "The robot of Zini's thesis"},
    {"explore", "animat", &us_exploring_animat, NULL, 0, FIRST, "Learns its way by whiskers"},
    {"towers", "average", &us_towers_runner, take_grade, 50, FIRST, "A scripted player"},
    {"towers", "slow", &us_towers_runner, take_grade, 15, FIRST,
     "One who is slower to move and to react"},
    {"towers", "quick", &us_towers_runner, take_grade, 85, FIRST, "One who is quicker"},
    {"towers", "adaptive", &us_towers_opponent, adapt, US_ADAPT_DIAL, SECOND,
     "The robot, at the speed that suits the player"},
    {"towers", "easy", &us_towers_opponent, take_profile, 0, SECOND, "The robot at 0.6 m/s"},
    {"towers", "medium", &us_towers_opponent, take_profile, 1, SECOND, "The robot at 0.75 m/s"},
    {"towers", "hard", &us_towers_opponent, take_profile, 2, SECOND, "The robot at 1 m/s"},
    {"towers", "observant", &us_towers_opponent, watch_habits, 1, SECOND,
     "As medium, but it counters the player's habits"},
    {"hockey", "regular", &us_hockey_striker, NULL, 0, FIRST | SECOND, "A scripted player"},
    {"hockey", "novice", &us_hockey_striker, take_striker, 0, FIRST | SECOND,
     "One who reacts in 0.32 s, errs by 7 degrees and moves at 1.5 m/s"},
    {"hockey", "expert", &us_hockey_striker, take_striker, 1, FIRST | SECOND,
     "One with 0.2 s, 1.5 degrees and 2.8 m/s"},
    {"hockey", US_IMITATOR, &us_hockey_imitator, NULL, 0, FIRST | SECOND,
     "The path of a model that \"understudy imitate\" made"},
    {"marble", "regular", &us_marble_tilter, NULL, 0, FIRST, "A scripted player"},
    {"marble", "novice", &us_marble_tilter, take_tilter, 0, FIRST,
     "One who reacts in 0.3 s, shakes by 0.1 and rolls at 0.9 cells/s"},
    {"marble", "expert", &us_marble_tilter, take_tilter, 1, FIRST,
     "One with 0.12 s, 0.04 and 1.6 cells/s"},
    {"marble", US_IMITATOR, &us_marble_imitator, NULL, 0, FIRST,
     "The path of a model that \"understudy imitate\" made"},
    {"soccer", "chaser", &us_soccer_chaser, NULL, 0, FIRST | SECOND,
     "Runs behind the ball, and kicks it on"},
    {"soccer", "random", &us_soccer_random, NULL, 0, FIRST | SECOND, "Makes any of the ten moves"},
    {"soccer", "tactician", &us_soccer_tactician, NULL, 0, FIRST | SECOND,
     "Weighs where each move leaves the ball and itself"},
    {"soccer", US_IMITATOR, &us_soccer_weigher, NULL, 0, FIRST | SECOND,
     "The path of a model that \"understudy evolve\" made"},
    {"soccer", "minimax", &us_soccer_minimax, NULL, 0, FIRST | SECOND,
     "Searches ahead by alpha-beta"},
    {"walk", "animat", &us_walking_animat, NULL, 0, FIRST, "Learns its way by whiskers"},
    {"walk", "reactive", &us_reactive, NULL, 0, FIRST, "Seeks and follows walls, and has no map"},
    {"walk", "reynolds", &us_reynolds, NULL, 0, FIRST, "Steers by three whiskers, and has no map"},
    {0},
};

bool us_bot_fits(const us_bot_entry *bot, const char *game, int seat) {
    return strcmp(bot->game, game) == 0 && seat >= 0 && seat < US_MOST_BUILT_IN_SEATS &&
           bot->seats >> seat & 1;
}

const char *us_usual_bot(const char *game, int seat) {
    const us_bot_entry *bot = us_bot_entries;
    while (bot->game && !us_bot_fits(bot, game, seat))
        bot++;
    return bot->game ? bot->name : "";
}

void *us_setup_seat(us_setup *setup, int seat, const char *name, us_error *error) {
    us_error known = {0};
    for (const us_bot_entry *bot = us_bot_entries; bot->game; bot++) {
        if (!us_bot_fits(bot, setup->game->name, seat))
            continue;
        us_error before = known;
        us_error_set(&known, "%s%s %s", before.message, *before.message ? "," : "", bot->name);
        if (strcmp(bot->name, name) != 0)
            continue;
        /* A persona's settings go on past its fields. */
        void *settings = us_pool_alloc(
            &setup->pool, 1, US_MAX(bot->kind->settings->struct_size, sizeof(us_persona)), error);
        if (!settings)
            return NULL;
        us_fields_defaults(bot->kind->settings, settings);
        if (bot->preset)
            bot->preset(settings, bot->variant);
        setup->players[seat] = (us_player){.kind = bot->kind, .settings = settings};
        return settings;
    }
    us_error_set(error, "%s has no bot \"%.40s\" for its %s seat; it has:%s", setup->game->name,
                 name, seat == 0 ? "first" : "second", *known.message ? known.message : " none");
    return NULL;
}
