/*
 * The experiment of Boriero's 5.2, on simulated players of towers. usage: directors PAGE [SEED]
 *
 * As his walkers did, a player draws by getting halfway: half the lights, and no win. The right
 * profile for a player is that with the most draws. Directors are tried on other games than those.
 */
#include "lab/page/page.h"
#include "lab/page/plots/scatter_plot.h"
#include "lab/platform/loop.h"
#include "lab/platform/machine.h"
#include "runners.h"
#include "runtime/rating/settings.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    PLAYERS = 225,
    PROFILES = 3,
    FOR_TRUTH = 150,
    FOR_TRIALS = 100,
    GAMES = 30,
    TRIALS = 40,
    PLOTTED = 3
};
enum { ALONE = US_DIRECTOR_CLASSIC_PLAIN + 1, METHODS };

static const char *const profile_names[] = {"easy", "medium", "hard"};

typedef struct experiment {
    uint64_t seed;
    uint8_t outcomes[PLAYERS][PROFILES][FOR_TRUTH + FOR_TRIALS];
    int counts[PLAYERS][PROFILES][3], right[PLAYERS];
    us_point accuracy[METHODS][GAMES + 1];
    double switches[METHODS];
    /* In the first trial: the player's skill, and then each profile's demand. */
    us_point beliefs[METHODS][PLAYERS][1 + PROFILES][GAMES + 1],
        chosen[METHODS][PLAYERS][GAMES + 1];
} experiment;

static bool play_games(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    experiment *e = context;
    size_t player = index / PROFILES, profile = index % PROFILES;
    us_runner_settings runner = us_runner_among(player, PLAYERS, e->seed);
    us_opponent_settings robot = {us_profile_speeds[profile], US_ADAPT_NEVER, US_SENSES_TRUTH,
                                  false};
    bool ok = true;
    for (int game = 0; ok && game < FOR_TRUTH + FOR_TRIALS; game++) {
        us_game_loop game_loop;
        if ((ok = sit_down(&game_loop, &runner, &robot, (us_bytes){0},
                           us_seed_for(e->seed + 1, index << 16 | game), error))) {
            while (is_playing(&game_loop))
                us_game_loop_step(&game_loop);
            const us_towers_state *end = game_loop.game->inspect(game_loop.match);
            const us_tower *towers = end->towers.items;
            int lights = towers[0].lit + towers[1].lit + towers[2].lit + towers[3].lit;
            us_outcome outcome = end->winner == US_TOWERS_PLAYER ? US_WIN
                                 : lights >= 8                   ? US_DRAW
                                                                 : US_LOSS;
            e->outcomes[player][profile][game] = outcome;
            e->counts[player][profile][outcome] += game < FOR_TRUTH;
        }
        us_game_loop_free(&game_loop);
    }
    return ok;
}

static void direct(experiment *e, int method, us_director *director, int player, int trial) {
    us_random random = {us_seed_for(e->seed + 2, (uint64_t)trial << 16 | player)};
    for (int game = 0, last = -1; game <= GAMES; game++) {
        int profile = (int)us_director_choose(director, player);
        e->accuracy[method][game].x = game;
        e->accuracy[method][game].y += (profile == e->right[player]) / (double)(PLAYERS * TRIALS);
        e->switches[method] += (last >= 0 && profile != last) / (double)(PLAYERS * TRIALS);
        for (int who = 0; trial == 0 && who <= PROFILES; who++)
            e->beliefs[method][player][who][game] =
                (us_point){game, who ? us_director_demand(director, player, who - 1).mu
                                     : us_director_skill(director, player).mu};
        if (trial == 0)
            e->chosen[method][player][game] = e->beliefs[method][player][1 + profile][game];
        last = profile;
        if (game < GAMES)
            us_director_report(
                director, player, profile,
                e->outcomes[player][profile][FOR_TRUTH + us_random_below(&random, FOR_TRIALS)],
                NULL);
    }
}

/* The players come one after another, in an order of the trial's own. */
static void run_trial(experiment *e, int method, int trial) {
    us_director_settings settings = us_director_defaults();
    settings.method = method == ALONE ? US_DIRECTOR_PROBIT : method;
    settings.players = PLAYERS;
    us_director *director = NULL;
    us_random random = {us_seed_for(e->seed + 3, trial)};
    int order[PLAYERS] = {0};
    for (int i = 0; i < PLAYERS; i++) {
        int place = us_random_below(&random, i + 1);
        order[i] = order[place];
        order[place] = i;
    }
    for (int i = 0; i < PLAYERS; i++) {
        if (i == 0 || method == ALONE) {
            us_director_free(director);
            director = us_director_create(&settings, NULL);
        }
        if (director)
            direct(e, method, director, order[i], trial);
    }
    us_director_free(director);
}

static const char *name_of(int method) {
    return method == ALONE ? "probit, each player alone" : us_director_names[method];
}

static void plot_beliefs(us_text *out, const experiment *e, int method, int player) {
    us_series series[PROFILES + 2] = {
        {"the player", "#222222", US_MARK_LINE, e->beliefs[method][player][0], GAMES + 1, NULL, 0},
        [PROFILES + 1] = {"chosen", "#222222", US_MARK_RING, e->chosen[method][player], GAMES + 1,
                          NULL, 0}};
    for (int i = 0; i < PROFILES; i++)
        series[i + 1] = (us_series){profile_names[i],
                                    us_group_colour(i),
                                    US_MARK_LINE,
                                    e->beliefs[method][player][i + 1],
                                    GAMES + 1,
                                    NULL,
                                    0};
    char title[96];
    snprintf(title, sizeof title, "%s on player %d, for whom %s is right", name_of(method),
             player + 1, profile_names[e->right[player]]);
    us_scatter_plot(out, &(us_scatter){title, "Games played", "Believed skill", series,
                                       US_COUNT(series), NAN, true});
}

static void put_page(us_text *out, const experiment *e) {
    us_series series[METHODS];
    us_point draws[PROFILES][PLAYERS];
    us_page_begin(out, "Experiment", "Finding the right difficulty",
                  "Simulated players of towers; none is a person");
    us_markup(out, "<section><div class=\"plots two\">");
    for (int i = 0; i < PROFILES; i++) {
        for (int player = 0; player < PLAYERS; player++)
            draws[i][player] =
                (us_point){player + 1, e->counts[player][i][US_DRAW] / (double)FOR_TRUTH};
        series[i] = (us_series){
            profile_names[i], us_group_colour(i), US_MARK_LINE, draws[i], PLAYERS, NULL, 0};
    }
    us_scatter_plot(out, &(us_scatter){"Ground truth", "Player, from the slowest",
                                       "Share of games drawn", series, PROFILES, NAN, true});
    for (int method = 0; method < METHODS; method++)
        series[method] = (us_series){name_of(method),
                                     us_group_colour(method),
                                     US_MARK_LINE,
                                     e->accuracy[method],
                                     GAMES + 1,
                                     NULL,
                                     0};
    us_scatter_plot(out, &(us_scatter){"Accuracy", "Games played", "Share given the right profile",
                                       series, METHODS, NAN, true});
    for (int i = 0; i < PLOTTED; i++)
        for (int method = US_DIRECTOR_PROBIT; method <= US_DIRECTOR_CLASSIC; method++)
            plot_beliefs(out, e, method, (2 * i + 1) * PLAYERS / (2 * PLOTTED));
    us_markup(out, "</div></section>");
    us_page_end(out);
}

static void print_table(const experiment *e) {
    int shares[PROFILES] = {0};
    double means[METHODS] = {0};
    for (int player = 0; player < PLAYERS; player++)
        shares[e->right[player]]++;
    printf("%d simulated players against a robot that knows the true state, %d times over;\n  easy "
           "is right for %d, medium for %d and hard for %d\n"
           "  accuracy after                 2     4     8    15    30  mean  switches\n",
           PLAYERS, TRIALS, shares[0], shares[1], shares[2]);
    for (int method = 0; method < METHODS; method++) {
        const us_point *at = e->accuracy[method];
        for (int game = 1; game <= GAMES; game++)
            means[method] += at[game].y / GAMES;
        printf("  %-26s  %.2f  %.2f  %.2f  %.2f  %.2f  %.2f  %.2f\n", name_of(method), at[2].y,
               at[4].y, at[8].y, at[15].y, at[30].y, means[method], e->switches[method]);
    }
    for (int method = US_DIRECTOR_PROBIT; method < METHODS; method += ALONE) {
        const int classic = US_DIRECTOR_CLASSIC;
        bool met = e->accuracy[method][4].y >= e->accuracy[classic][4].y &&
                   means[method] >= means[classic] && e->switches[method] <= e->switches[classic];
        printf("  %s is as accurate as classic, after 4 games and on average, with no more "
               "switches: %s\n",
               name_of(method), met ? "met" : "MISSED");
    }
}

int main(int count, char **arguments) {
    static experiment e;
    us_error error = {.message = "usage: directors PAGE [SEED]"};
    e.seed = count > 2 ? strtoull(arguments[2], NULL, 10) : 4;
    if (count < 2 ||
        !us_loop_run(&(us_work){.threads = us_machine_cores()},
                     &(us_loop){"", (size_t)PLAYERS * PROFILES, &e, play_games, NULL}, &error))
        return fprintf(stderr, "%s\n", error.message) > 0;
    /* Where nothing is drawn, the most even profile is right. */
    for (int player = 0; player < PLAYERS; player++)
        for (int i = 1; i < PROFILES; i++) {
            const int *own = e.counts[player][i], *best = e.counts[player][e.right[player]];
            if (own[US_DRAW] > best[US_DRAW] ||
                (own[US_DRAW] == best[US_DRAW] &&
                 abs(own[US_WIN] - own[US_LOSS]) < abs(best[US_WIN] - best[US_LOSS])))
                e.right[player] = i;
        }
    for (int i = 0; i < METHODS * TRIALS; i++)
        run_trial(&e, i / TRIALS, i % TRIALS);
    print_table(&e);
    us_text page = {0};
    put_page(&page, &e);
    FILE *file = fopen(arguments[1], "w");
    bool ok = file && fputs(us_text_string(&page), file) >= 0;
    ok = file && fclose(file) == 0 && ok;
    us_text_free(&page);
    printf(ok ? "  plots: %s\n" : "  could not write %s\n", arguments[1]);
    return !ok;
}
