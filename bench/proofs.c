/* Times the proof on generated dungeons, whose logic grows with their area. */
#include "runtime/base/random.h"
#include "runtime/playtest/explore/match.h"
#include "runtime/playtest/proof/proof.h"

#include <stdio.h>
#include <time.h>

enum { ROOM = 17, DOOR_EVERY = 12, TIMED_DOORS = 4, REPEATS = 2 };

typedef struct dungeon {
    int rooms, side; /* Along each axis: rooms, and cells. */
    int needed;      /* Of its doors, so many are on the road. The others shut off a corner. */
    char *symbols;
    us_piece *pieces;
    int piece_count;
    us_counter *counters;
    us_condition *conditions;
    us_lock *locks;
    us_effect *effects;
    us_mechanism *mechanisms;
    us_logic logic;
} dungeon;

static us_cell middle_of(const dungeon *d, int room) {
    return (us_cell){room % d->rooms * ROOM + ROOM / 2, room / d->rooms * ROOM + ROOM / 2};
}

/* Opens the wall between two rooms that are side by side, and returns that cell. */
static us_cell open_wall(dungeon *d, int one, int other) {
    us_cell cell = middle_of(d, US_MIN(one, other));
    *(one / d->rooms == other / d->rooms ? &cell.x : &cell.y) += ROOM / 2;
    d->symbols[cell.y * d->side + cell.x] = '.';
    return cell;
}

static void add_mechanism(dungeon *d, us_mechanism m, us_cell cell) {
    m.high[0] = (m.low[0] = cell.x) + 1;
    m.high[1] = (m.low[1] = cell.y) + 1;
    d->mechanisms[d->logic.mechanism_count++] = m;
}

static void add_door(dungeon *d, us_cell door, us_cell lever, float seconds) {
    int own = d->logic.lock_count++, number = US_KEY_LOCKS + d->logic.counter_count++;
    d->conditions[own] = (us_condition){number, 1, 255, false};
    d->locks[own] = (us_lock){NULL, &d->conditions[own], 1, US_OPENS_AT_ONCE};
    d->effects[own] = (us_effect){number, US_SET, 1, seconds};
    d->pieces[d->piece_count++] = (us_piece){US_DOOR, door.x, door.y, number};
    add_mechanism(d, (us_mechanism){US_SWITCH, .effects = &d->effects[own], .effect_count = 1},
                  lever);
}

/* One road winds through all the rooms, row after row. */
static int room_at(const dungeon *d, int along) {
    int row = along / d->rooms, column = along % d->rooms;
    return row * d->rooms + (row % 2 ? d->rooms - 1 - column : column);
}

/* Doors on the road have switches some rooms before them, and ledges lead back to the row before.
 */
static void furnish(dungeon *d) {
    us_random random = {1};
    int count = d->rooms * d->rooms;
    for (int along = 1; along < count; along++) {
        int room = room_at(d, along);
        us_cell gap = open_wall(d, room_at(d, along - 1), room),
                corner = us_cell_step(
                    middle_of(d,
                              room_at(d, US_MAX(along - 1 - (int)us_random_below(&random, 8), 0))),
                    (us_cell){5, 5});
        if (along % (count / TIMED_DOORS) == 5)
            add_door(d, gap, us_cell_step(middle_of(d, room_at(d, along - 1)), (us_cell){-3, 3}),
                     10);
        else if (along % (count / d->needed) == 0)
            add_door(d, gap, corner, 0);
        else if (along % DOOR_EVERY == 0)
            add_door(d, us_cell_step(middle_of(d, room), (us_cell){-ROOM / 2, -ROOM / 2}), corner,
                     0);
        if (along >= d->rooms && along % d->rooms != 0 && us_random_below(&random, 2))
            add_mechanism(d, (us_mechanism){US_BARRIER, .no_entry = US_NORTH},
                          open_wall(d, room - d->rooms, room));
    }
    us_cell start = middle_of(d, 0), end = middle_of(d, room_at(d, count - 1));
    d->symbols[start.y * d->side + start.x] = 'S';
    d->pieces[d->piece_count++] = (us_piece){US_FIND_EXIT, end.x, end.y, 0};
}

static us_level *make_dungeon(int rooms, int needed, us_pool *pool, us_error *error) {
    size_t count = (size_t)rooms * rooms;
    dungeon d = {rooms, rooms * ROOM, needed, .piece_count = 0};
    if (!(d.symbols = US_NEW(pool, char, count *ROOM *ROOM + 1, error)) ||
        !(d.pieces = US_NEW(pool, us_piece, count, error)) ||
        !(d.logic.counters = d.counters = US_NEW(pool, us_counter, count, error)) ||
        !(d.conditions = US_NEW(pool, us_condition, count, error)) ||
        !(d.logic.locks = d.locks = US_NEW(pool, us_lock, count, error)) ||
        !(d.effects = US_NEW(pool, us_effect, count, error)) ||
        !(d.logic.mechanisms = d.mechanisms = US_NEW(pool, us_mechanism, 2 * count, error)))
        return NULL;
    for (int i = 0; i < d.side * d.side; i++)
        d.symbols[i] = i % ROOM == ROOM - 1 || i / d.side % ROOM == ROOM - 1 ? '#' : '.';
    furnish(&d);
    return us_level_create_with_logic(d.side, d.side, d.symbols, d.pieces, d.piece_count, &d.logic,
                                      error);
}

static bool measure(int rooms, int needed, double *seconds, us_error *error) {
    us_pool pool = {0};
    us_level *level = make_dungeon(rooms, needed, &pool, error);
    us_explore_rules usual = us_explore_defaults(), rules;
    us_prover prover;
    bool ok = level && us_explore_can_start(level, &usual, &rules, error);
    double before = *seconds;
    *seconds = INFINITY;
    for (int i = 0; ok && i < REPEATS; i++) {
        us_pool_free(&pool);
        clock_t start = clock();
        ok = us_prove(&prover, level, &rules, 1, &pool, error);
        *seconds = fmin(*seconds, (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    if (ok) {
        const us_proof *p = &prover.proof;
        printf("| %d | %d | %d | %d | %.2f s | %.1f | %s | %s | %s |\n", level->floor_count,
               level->logic.lock_count, needed + TIMED_DOORS,
               level->logic.mechanism_count - level->logic.lock_count, *seconds,
               before > 0 ? *seconds / before : 1,
               p->completable == US_PROVED_YES ? "yes" : "MISSED",
               p->is_shortest ? "shortest"
               : p->way       ? "found"
                              : "none",
               p->all_traps ? "all" : "cut short");
    }
    us_pool_free(&pool);
    us_level_free(level);
    return ok;
}

int main(void) {
    us_error error;
    double seconds = 0;
    puts("| Floors | Doors | Needed | Ledges | CPU | Times the last | Completable | Way | Traps |\n"
         "|---|---|---|---|---|---|---|---|---|");
    if (measure(20, 20, &seconds, &error) && measure(63, 20, &seconds, &error) &&
        measure(63, 330, &seconds, &error))
        return 0;
    fprintf(stderr, "%s\n", error.message);
    return 1;
}
