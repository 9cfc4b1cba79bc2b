#include "lab/league/schedules/schedule.h"

#include "lab/league/schedules/season.h"
#include "runtime/base/maths.h"

#include <stdlib.h>

const char *const us_schedule_names[] = {"round-robin", "divisions", "ladder", "rating", NULL};

int us_usual_rounds(us_schedule_kind kind, int bot_count) {
    int opponents = bot_count - 1;
    return kind == US_BY_RATING   ? US_MAX(opponents / 5, US_MIN(opponents, 5))
           : kind == US_DIVISIONS ? 2
                                  : 1;
}

static bool play_round_robin(us_season *s, us_error *error) {
    for (int meeting = 0; meeting < s->schedule->rounds; meeting++)
        if (!us_season_add_all(s, s->table, s->count, meeting, error))
            return false;
    return us_season_play(s, error);
}

static void rank(us_season *s) {
    us_schedule_kind kind = s->fixtures->cut_short ? US_BY_RATING : s->schedule->kind;
    us_placing *table = s->table;
    /* Divisions keep the form of their last season, which is what orders them. */
    for (int i = 0; kind != US_DIVISIONS && i < s->count; i++) {
        table[i].form = (us_form){0};
        table[i].division = table[i].moved = 0;
        for (int other = 0; other < s->count; other++)
            us_form_add_pair(&table[i].form, s->fixtures, table[i].bot, other, INT32_MAX);
    }
    us_season_number(s);
    if (kind == US_ROUND_ROBIN)
        us_sort_by_form(table, s->count);
    if (kind == US_BY_RATING)
        us_sort_by_rating(table, s->count);
    us_season_number(s);
    for (int i = 0; i < s->count; i++)
        table[i].next_place = i + 1 - US_EXCHANGED * table[i].moved;
    for (int i = 1; i < s->count; i++)
        if (kind == US_ROUND_ROBIN ? us_form_compare(&table[i].form, &table[i - 1].form) == 0
                                   : kind == US_BY_RATING && table[i].rating == table[i - 1].rating)
            table[i].rank = table[i - 1].rank;
}

bool us_schedule_run(const us_schedule *schedule, us_fixtures *fixtures, us_placing *standings,
                     us_error *error) {
    static bool (*const plays[])(us_season *, us_error *) = {play_round_robin, us_play_divisions,
                                                             us_play_ladder, us_pair_by_rating};
    us_season s = {.schedule = schedule,
                   .fixtures = fixtures,
                   .count = fixtures->bot_count,
                   .table = standings};
    for (int i = 0; i < s.count; i++)
        standings[i] = (us_placing){.bot = i, .rank = i + 1};
    /* A round robin is whole in itself. The others also learn from what earlier nights played. */
    for (size_t i = 0; i < fixtures->count; i++)
        fixtures->of[i].counted = fixtures->of[i].earlier && schedule->kind != US_ROUND_ROBIN;
    bool ok = plays[schedule->kind](&s, error) && us_season_rate(&s, true, error);
    if (ok)
        rank(&s);
    free(s.ties);
    us_pool_free(&s.pool);
    return ok;
}
