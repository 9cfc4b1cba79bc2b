#include "lab/styles/habits.h"

#include "runtime/base/sort.h"

#include <string.h>

typedef struct player_run {
    const char *player;
    int run;
} player_run;

static int by_player(const void *first, const void *second) {
    const player_run *a = first, *b = second;
    int order = strcmp(a->player, b->player);
    return order ? order : a->run - b->run;
}

static double pairs(int count) {
    return (double)count * (count - 1) / 2;
}

static void find_agreement(const us_dataset *dataset, us_habits *habits) {
    double own = 0, own_alike = 0, all_alike = 0;
    for (int style = 0; style < dataset->styles->count; style++)
        all_alike += pairs(dataset->styles->styles[style].size);
    for (int i = 0; i < habits->count; i++) {
        us_habit *habit = &habits->players[i];
        own += pairs(habit->runs);
        for (int style = 0; style < dataset->styles->count; style++) {
            own_alike += pairs(habit->runs_in[style]);
            if (habit->runs_in[style] > habit->runs_in[habit->main_style])
                habit->main_style = style;
        }
    }
    double others = pairs(dataset->run_count) - own;
    /* A share of fewer pairs says nothing. */
    habits->same_player = own >= 10 ? own_alike / own : NAN;
    habits->other_player = others > 0 ? (all_alike - own_alike) / others : NAN;
}

bool us_habits_of(const us_dataset *dataset, us_habits *habits, us_pool *pool, us_error *error) {
    player_run *sorted = US_NEW(pool, player_run, dataset->run_count, error);
    *habits = (us_habits){.players = US_NEW(pool, us_habit, dataset->run_count, error)};
    if (!sorted || !habits->players)
        return false;
    for (int i = 0; i < dataset->run_count; i++)
        sorted[i] = (player_run){dataset->runs[i].player, i};
    us_stable_sort(sorted, dataset->run_count, sizeof *sorted, by_player);

    /* A dataset's runs go level by level, so each player's still do. */
    for (int i = 0; i < dataset->run_count; i++) {
        bool newcomer = i == 0 || strcmp(sorted[i].player, sorted[i - 1].player) != 0;
        habits->count += newcomer;
        us_habit *habit = &habits->players[habits->count - 1];
        habit->player = sorted[i].player;
        habit->runs++;
        habit->levels += newcomer || dataset->level_of_run[sorted[i].run] !=
                                         dataset->level_of_run[sorted[i - 1].run];
        habit->runs_in[dataset->styles->of_run[sorted[i].run]]++;
    }
    find_agreement(dataset, habits);
    return true;
}
