#include "runtime/playtest/explore/playthrough.h"

#include "runtime/playtest/explore/match.h"
#include "runtime/playtest/explore/sight.h"
#include "runtime/world/saved_level.h"

#include <string.h>

enum { TICKS_A_SAMPLE = 5 };

typedef struct logger {
    const us_playthrough_plan *plan;
    us_playthrough *out;
    int teleports; /* As of the last sample. */
    uint8_t *shut; /* By lock, as of the last tick; NULL if turns are not noted. */
    us_pool pool;
} logger;

static bool is_sampled(const void *self) {
    const us_explore_match *match = self;
    if (match->rules.move != US_MOVE_GRID)
        return match->state.ticks % TICKS_A_SAMPLE == 0;
    /* After each move, and as collecting begins and ends. */
    if (match->held > 0)
        return match->held == match->ticks_a_find;
    return match->state.rested == 0 ||
           (match->ticks_a_find > 0 && match->visit.found_at[match->in_hand] == match->state.ticks);
}

static bool has_door(const us_level *level, int lock) {
    for (int i = 0; i < level->door_count; i++)
        if (level->doors[i].lock == lock)
            return true;
    return false;
}

static void note_turns(logger *log, const us_explore_match *match) {
    const us_level *level = &match->visit.level;
    us_playthrough *out = log->out;
    int count = us_lock_count(&level->logic);
    if (!log->shut || memcmp(log->shut, level->grid.shut, count) == 0)
        return;
    for (int lock = 0; lock < count && out->turn_count < US_MOST_TURNS; lock++)
        if (log->shut[lock] != level->grid.shut[lock] && has_door(level, lock))
            out->turns[out->turn_count++] =
                (us_turn){(float)(match->state.ticks * match->tick), lock};
    memcpy(log->shut, level->grid.shut, count);
}

static bool watch(void *self, const void *watched, us_error *error) {
    logger *log = self;
    const us_explore_match *match = watched;
    const us_explore_state *state = &match->state;
    us_status status = us_explore()->status(match);
    bool on_the_beat = state->ticks % TICKS_A_SAMPLE == 0;
    if (on_the_beat && log->plan->may_go_on && !log->plan->may_go_on(log->plan->context, error))
        return false;

    us_sample sample = us_explore_sample(match);
    sample.jumped = match->teleports > log->teleports;
    note_turns(log, match);
    if (log->out->watch)
        log->out->watch(log->out->watcher, (us_explore_match *)match);

    /* Dying may take finds back. One that is made again has its last time. */
    if (status != US_PLAYING || match->danger.toll.deaths > log->out->toll.deaths) {
        log->out->toll = match->danger.toll;
        for (int i = 0; i < state->found_at.count; i++)
            if (match->visit.found_at[i] >= 0)
                log->out->found_at[i] = (float)(match->visit.found_at[i] * match->tick);
    }
    if (status != US_PLAYING) {
        log->out->finished = status == US_FINISHED;
    } else if (!is_sampled(match)) {
        return true;
    }
    log->teleports = match->teleports;
    return us_path_add(&log->out->path, sample, error);
}

static bool draw_heading(const us_playthrough_plan *plan, us_explore_rules *rules,
                         us_error *error) {
    us_pool pool = {0};
    us_level met;
    bool ok = us_locks_create(&met, plan->level, &pool, error);
    if (ok)
        rules->start_heading = us_explore_draw_open_heading(&met, rules, &(us_random){~plan->seed});
    us_pool_free(&pool);
    return ok;
}

bool us_playthrough_play(const us_playthrough_plan *plan, us_playthrough *out, us_error *error) {
    us_explore_rules rules = *plan->rules;
    if (isnan(rules.start_heading) && plan->level->has_start && !draw_heading(plan, &rules, error))
        return false;
    logger log = {plan, out, .shut = NULL};
    us_level first;
    bool turns = plan->level->door_count > 0 && !us_logic_is_empty(&plan->level->logic),
         ok = !turns || us_locks_create(&first, plan->level, &log.pool, error);
    log.shut = ok && turns ? first.grid.shut : NULL;
    us_match_plan match = {.game = us_explore(),
                           .rules = &rules,
                           .level = plan->level,
                           .seed = plan->seed,
                           .players = &plan->player,
                           .player_count = 1,
                           .watch = watch,
                           .watcher = &log};
    out->path.count = 0;
    out->turn_count = 0;
    out->toll = (us_toll){0};
    for (int i = 0; i < plan->level->target_count; i++)
        out->found_at[i] = INFINITY;
    ok = ok && us_play(&match, error);
    us_pool_free(&log.pool);
    return ok;
}

static void fill_rules(void *rules) {
    *(us_explore_rules *)rules = us_explore_defaults();
}

static const char *const views[] = {"first-person", "above", NULL};
const us_game_entry us_explore_entry = {.table = us_explore,
                                        .seats = 1,
                                        .views = views,
                                        .fill_rules = fill_rules,
                                        .load_level = us_level_load_for_game,
                                        .free_level = us_level_free_for_game,
                                        .is_sampled = is_sampled,
                                        .first_inputs = 4};
