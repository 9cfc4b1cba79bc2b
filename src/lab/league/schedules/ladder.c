/* The two schedules of Hill and van den Hengel's section 5. Both carry on from the night before. */
#include "lab/league/schedules/season.h"

#include "runtime/base/maths.h"

enum { DIVISION_SIZE = 10 };

/* The places in the table between which a bot belongs. */
typedef struct search {
    int low, high;
} search;

static bool add_meetings(us_season *s, int upper, int lower, int meetings, us_error *error) {
    for (int meeting = 0; meeting < meetings; meeting++)
        if (!us_season_add(s, s->table[upper].bot, s->table[lower].bot, meeting, error))
            return false;
    return true;
}

/* Above 0 if the lower beat the upper. */
static int upset(const us_season *s, int upper, int lower, int meetings) {
    us_form forms[2] = {{0}};
    us_form_add_pair(&forms[0], s->fixtures, s->table[lower].bot, s->table[upper].bot, meetings);
    us_form_add_pair(&forms[1], s->fixtures, s->table[upper].bot, s->table[lower].bot, meetings);
    return us_form_compare(&forms[0], &forms[1]);
}

static void swap(us_placing *a, us_placing *b) {
    us_placing spare = *a;
    *a = *b;
    *b = spare;
}

/* The paper's bubble sort, on every other pair at once. It ends, as no two bots can swap twice. */
static bool bubble(us_season *s, int count, int meetings, us_error *error) {
    for (int pass = 0, calm = 0; calm < 2; pass++) {
        for (int i = pass % 2; i + 1 < count; i += 2)
            if (!add_meetings(s, i, i + 1, meetings, error))
                return false;
        if (!us_season_play(s, error))
            return false;
        calm++;
        for (int i = pass % 2; i + 1 < count; i += 2)
            if (upset(s, i, i + 1, meetings) > 0) {
                swap(&s->table[i], &s->table[i + 1]);
                calm = 0;
            }
    }
    return true;
}

/* Those from `placed` to `end` each find their place among the ones before, by halving. */
static bool insert(us_season *s, int placed, int end, int meetings, us_error *error) {
    search *searches = US_NEW(&s->pool, search, end, error);
    if (!searches)
        return false;
    for (int i = 0; i < end; i++)
        searches[i] = i < placed ? (search){i, i} : (search){0, placed};
    for (int left = placed; left > 0; left /= 2) {
        for (int i = placed; i < end; i++)
            if (searches[i].low < searches[i].high &&
                !add_meetings(s, (searches[i].low + searches[i].high) / 2, i, meetings, error))
                return false;
        if (!us_season_play(s, error))
            return false;
        for (int i = placed; i < end; i++) {
            search *own = &searches[i];
            int middle = (own->low + own->high) / 2;
            if (own->low < own->high)
                *own = upset(s, middle, i, meetings) > 0 ? (search){own->low, middle}
                                                         : (search){middle + 1, own->high};
        }
    }
    us_season_number(s);
    for (int i = 0; i < end; i++)
        s->table[i].rating = -(2.0 * searches[i].low + (i < placed));
    us_sort_by_rating(s->table, end);
    return true;
}

/* Keeps the order of the night before, and has the rest play their way in. Doubling keeps many
 * matches going at once, and few newcomers in each gap. */
static bool line_up(us_season *s, bool keep_changed, int meetings, us_error *error) {
    int placed = 0;
    for (us_placing *own = s->table; own < s->table + s->count; own++) {
        us_seeding seeding = s->schedule->seedings[own->bot];
        bool stays = seeding.place > 0 && (seeding.unchanged || keep_changed);
        own->rating = stays ? -(double)seeding.place : -INFINITY;
        placed += stays;
    }
    us_sort_by_rating(s->table, s->count);
    for (placed = US_MAX(placed, 1); placed < s->count; placed *= 2) {
        int end = US_MIN(2 * placed, s->count);
        if (!insert(s, placed, end, meetings, error) ||
            (end < s->count && !bubble(s, end, meetings, error)))
            return false;
    }
    return true;
}

bool us_play_ladder(us_season *s, us_error *error) {
    return line_up(s, false, s->schedule->rounds, error) &&
           bubble(s, s->count, s->schedule->rounds, error);
}

/* The place at which a division starts. */
static int top_of(const us_season *s, int division) {
    int divisions = US_MAX((s->count + DIVISION_SIZE / 2) / DIVISION_SIZE, 1);
    return US_MIN(division, divisions) * s->count / divisions;
}

static bool play_season(us_season *s, us_error *error) {
    us_placing *table = s->table;
    for (int d = 0, top; (top = top_of(s, d)) < s->count; d++)
        if (!us_season_add_all(s, table + top, top_of(s, d + 1) - top, 0, error))
            return false;
    if (!us_season_play(s, error))
        return false;
    us_season_number(s);
    for (int d = 0, top; (top = top_of(s, d)) < s->count; d++) {
        int end = top_of(s, d + 1);
        for (int i = top; i < end; i++) {
            table[i] = (us_placing){.bot = table[i].bot, .rank = table[i].rank, .division = d + 1};
            for (int other = top; other < end; other++)
                us_form_add_pair(&table[i].form, s->fixtures, table[i].bot, table[other].bot, 1);
        }
        us_sort_by_form(table + top, end - top);
        for (int i = 0; d > 0 && i < US_EXCHANGED; i++) {
            table[top - 1 - i].moved = -1;
            table[top + i].moved = 1;
        }
    }
    return true;
}

static void exchange(us_season *s) {
    for (int i = 0; i < s->count; i++)
        if (s->table[i].moved < 0) {
            swap(&s->table[i], &s->table[i + US_EXCHANGED]);
            s->table[i + US_EXCHANGED].moved = 0;
        }
}

bool us_play_divisions(us_season *s, us_error *error) {
    bool ok = line_up(s, true, 1, error);
    for (int season = 0; ok && season < s->schedule->rounds; season++) {
        exchange(s);
        ok = play_season(s, error);
    }
    return ok;
}
