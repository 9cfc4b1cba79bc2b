/*
 * A thousand simulated players of towers against the fixed robot and the adaptive one, which both
 * play from their lasers; and how far the robot's estimates are from the truth. usage: towers
 * [PLAYERS [SEED]]
 */
#include "clock.h"
#include "lab/platform/loop.h"
#include "lab/platform/machine.h"
#include "runners.h"

#include <stdio.h>
#include <stdlib.h>

enum { GAMES = 4, THIRDS = 3, MILLIMETRES = 1000, MOST_SLOTS = 256 };
enum { TOWERS, PLAYER, ITSELF, ESTIMATES };

typedef struct tally {
    double games[THIRDS], wins[THIRDS][GAMES], seconds[THIRDS], short_games[THIRDS], drawn[THIRDS];
    double errors[ESTIMATES][MILLIMETRES + 1];
} tally;

typedef struct trial {
    size_t players;
    uint64_t seed;
    us_opponent_settings robot;
    tally all, slots[MOST_SLOTS];
} trial;

static void count_error(tally *t, int estimate, us_vec believed, us_vec truth) {
    t->errors[estimate][(int)US_MIN(us_distance(believed, truth) * MILLIMETRES, MILLIMETRES)]++;
}

/* At every tick, and so between scans too. */
static void count_errors(tally *t, const us_game_loop *game_loop) {
    const us_towers_state *state = game_loop->game->inspect(game_loop->match);
    const us_opponent_shown *shown = us_game_loop_shown(game_loop, US_TOWERS_ROBOT);
    if (!state->begun)
        return;
    for (int i = 0; i < state->towers.count; i++)
        count_error(t, TOWERS, shown->towers[i],
                    ((const us_tower *)state->towers.items)[i].position);
    count_error(t, PLAYER, shown->player, state->player);
    count_error(t, ITSELF, shown->robot, state->robot);
}

static bool play_games(void *context, size_t index, int slot, us_error *error) {
    trial *t = context;
    tally *own = &t->slots[slot];
    us_runner_settings runner = us_runner_among(index, t->players, t->seed);
    char learnt[4096];
    size_t size = 0, third = index * THIRDS / t->players;
    bool ok = true;
    for (int game = 0; ok && game < GAMES; game++) {
        us_game_loop game_loop;
        if ((ok = sit_down(&game_loop, &runner, &t->robot, (us_bytes){learnt, size},
                           us_seed_for(t->seed + 1, index * GAMES + game), error))) {
            for (; is_playing(&game_loop); us_game_loop_step(&game_loop))
                count_errors(own, &game_loop);
            own->games[third]++;
            own->wins[third][game] += game_loop.game->score(game_loop.match, US_TOWERS_PLAYER);
            own->seconds[third] += game_loop.ticks * game_loop.game->tick(game_loop.match);
            own->short_games[third] += game_loop.ticks * game_loop.game->tick(game_loop.match) < 15;
            own->drawn[third] += game_loop.game->status(game_loop.match) == US_OUT_OF_TIME;
            size = us_game_loop_save(&game_loop, US_TOWERS_ROBOT, learnt, sizeof learnt);
        }
        us_game_loop_free(&game_loop);
    }
    return ok;
}

static void add_up(trial *t) {
    for (const tally *own = t->slots; own < t->slots + MOST_SLOTS; own++)
        for (size_t i = 0; i < sizeof *own / sizeof(double); i++)
            ((double *)&t->all)[i] += ((const double *)own)[i];
}

/* Returns whether each third's share of wins lies between its bounds. */
static bool print_thirds(const tally *t, const double bounds[THIRDS][2]) {
    static const char *const names[] = {"slowest", "middle", "quickest"};
    bool met = true;
    for (int third = 0; third < THIRDS; third++) {
        double share = 0;
        printf("  %-8s third, game by game:", names[third]);
        for (int game = 0; game < GAMES; game++) {
            share += t->wins[third][game] / t->games[third];
            printf(" %3.0f%%", 100 * GAMES * t->wins[third][game] / t->games[third]);
        }
        printf(";  won %.1f%%, in games of %.0f s; %.0f%% under 15 s, and %.0f%% drawn\n",
               100 * share, t->seconds[third] / t->games[third],
               100 * t->short_games[third] / t->games[third],
               100 * t->drawn[third] / t->games[third]);
        met &= share >= bounds[third][0] && share <= bounds[third][1];
    }
    return met;
}

static void print_errors(const tally *t) {
    static const char *const names[] = {"towers", "the player", "itself"};
    for (int estimate = 0; estimate < ESTIMATES; estimate++) {
        double all = 0, passed = 0;
        int median = 0, most = 0;
        for (int i = 0; i <= MILLIMETRES; i++)
            all += t->errors[estimate][i];
        for (; passed < 0.95 * all; most++) {
            median += passed < all / 2;
            passed += t->errors[estimate][most];
        }
        printf("  its error in %s: half the time within %d mm, 95%% within %d mm\n",
               names[estimate], median, most);
    }
}

int main(int count, char **arguments) {
    static const double bounds[2][THIRDS][2] = {{{0, 0.3}, {0, 1}, {0.7, 1}},
                                                {{0.4, 0.6}, {0.4, 0.6}, {0.4, 0.6}}};
    static trial trials[2];
    us_work work = {.threads = US_MIN(us_machine_cores(), 16)};
    us_error error;
    for (int adaptive = 0; adaptive < 2; adaptive++) {
        trial *t = &trials[adaptive];
        t->players = count > 1 ? strtoul(arguments[1], NULL, 10) : 1000;
        t->seed = count > 2 ? strtoull(arguments[2], NULL, 10) : 3;
        t->robot =
            (us_opponent_settings){us_profile_speeds[1], adaptive ? US_ADAPT_DIAL : US_ADAPT_NEVER,
                                   US_SENSES_LASERS, false};
        double start = now();
        if (us_loop_slots(&work) > MOST_SLOTS ||
            !us_loop_run(&work, &(us_loop){"", t->players, t, play_games, NULL}, &error))
            return 1;
        add_up(t);
        printf("%zu simulated players, %d games each against the %s robot (%.0f s)\n", t->players,
               GAMES, adaptive ? "adaptive" : "medium", now() - start);
        printf("  %s: %s\n", adaptive ? "every third from 40% to 60%" : "under 30% and over 70%",
               print_thirds(&t->all, bounds[adaptive]) ? "met" : "MISSED");
        print_errors(&t->all);
    }
    return 0;
}
