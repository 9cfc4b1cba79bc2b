#include "runtime/playtest/proof/excess.h"

#include "runtime/playtest/proof/solver.h"
#include "runtime/playtest/proof/tracking.h"

#include <string.h>

typedef struct player {
    const us_board *board;
    const us_level *level;
    const us_explore_rules *rules;
    us_audit audit;
    bool *beaten;    /* By mechanism. */
    uint16_t *state; /* Before the last move. */
} player;

static bool is_at_work(player *p, const us_mechanism *m) {
    return !m->lock ||
           us_referee_holds(&p->audit.referee, p->board->puzzle.lock_of[m->lock]) == US_PROVED_YES;
}

static us_zone_range zones_here(const player *p) {
    return us_zones_on(&p->level->zones, us_place_floor(&p->board->places, p->audit.node));
}

/* -1 if there is none. */
static int worst_hazard(player *p) {
    const us_mechanism *all = p->level->logic.mechanisms;
    us_zone_range here = zones_here(p);
    int worst = -1;
    for (const uint16_t *i = here.first; i != here.end; i++)
        if (all[*i].kind == US_HAZARD && is_at_work(p, &all[*i]) &&
            (worst < 0 || all[*i].strength > all[worst].strength))
            worst = *i;
    return worst;
}

/* The hazard that the player dies of unless the path means that; or -1. Off hazards, one can wait
 * to heal. */
static int find_fatal_hazard(player *p, const us_moves *path) {
    float health = p->rules->health;
    us_audit_begin(&p->audit, &p->board->fine, (us_stance){0});
    for (size_t i = 0; i < path->count && !us_audit_is_finished(&p->audit); i++) {
        const us_move *move = &path->of[i];
        us_audit_move(&p->audit, move);
        int hazard = worst_hazard(p),
            ticks = move->kind == US_MOVE_LINK ? US_STEP_TICKS : move->length;
        if (move->kind == US_MOVE_DIE || (hazard < 0 && p->rules->healing > 0))
            health = p->rules->health;
        if (hazard < 0 || (i + 1 < path->count && move[1].kind == US_MOVE_DIE))
            continue;
        health -= p->level->logic.mechanisms[hazard].strength * (float)ticks /
                  p->board->puzzle.ticks_a_second;
        if (health <= 0)
            return hazard;
    }
    return -1;
}

/* Returns whether a timer ran meanwhile. */
static bool hold_up(player *p, float seconds) {
    const us_puzzle *puzzle = &p->board->puzzle;
    const us_move wait = {p->audit.node, .kind = US_MOVE_WAIT, .which = -1};
    int steps = (int)US_MIN(seconds * puzzle->ticks_a_second / US_STEP_TICKS, UINT16_MAX),
        waited = 0;
    for (; waited < steps && us_first_timer(puzzle, p->audit.referee.values); waited++)
        us_audit_move(&p->audit, &wait);
    return waited > 0;
}

/* Lets the time pass that the last move's finds and fights take. */
static void collect_and_fight(player *p, us_excess *delay) {
    int target = -1;
    for (int i = 0; i < p->audit.referee.fired_count; i++) {
        int own = p->board->puzzle.rules[p->audit.referee.fired[i]].target;
        target = own >= 0 && p->level->targets[own].kind == US_FIND_TARGET ? own : target;
    }
    if (target >= 0 && hold_up(p, p->rules->find_time))
        *delay = (us_excess){-1, target};
    us_zone_range here = zones_here(p);
    for (const uint16_t *i = here.first; i != here.end; i++) {
        const us_mechanism *m = &p->level->logic.mechanisms[*i];
        if (m->kind == US_ENEMY && !p->beaten[*i] && (p->beaten[*i] = is_at_work(p, m)) &&
            hold_up(p, m->strength * p->rules->fight_time))
            *delay = (us_excess){*i, -1};
    }
}

/* Whoever comes too late can mostly start the timer again, with the enemy beaten. */
static bool find_fatal_delay(player *p, const us_moves *path, us_excess *excess, us_error *error) {
    const us_board *b = p->board;
    us_excess delay = *excess;
    int place = 0;
    us_audit_begin(&p->audit, &b->fine, (us_stance){0});
    for (size_t i = 0;
         i < path->count && us_audit_is_true(&p->audit) && !us_audit_is_finished(&p->audit); i++) {
        collect_and_fight(p, &delay);
        place = p->audit.node;
        memcpy(p->state, p->audit.referee.values, b->puzzle.state_size);
        us_audit_move(&p->audit, &path->of[i]);
    }
    if (us_audit_is_true(&p->audit) && us_audit_is_finished(&p->audit))
        return true;
    us_budget budget = {b->steps, false, error};
    us_solver *solver =
        us_solver_create(&b->sprints, (us_stance){.timing = US_CLOCKED}, false, &budget);
    if (solver &&
        us_solve(solver, us_node_at(&b->areas, place), p->state, b->steps) != US_PROVED_YES)
        *excess = delay;
    us_solver_free(solver);
    return !budget.failed;
}

bool us_find_excess(const us_board *board, const us_moves *path, us_excess *excess,
                    us_error *error) {
    us_pool pool = {0};
    player p = {board, board->places.level, board->places.rules, .beaten = NULL};
    bool ok = us_audit_start(&p.audit, &board->puzzle, &pool, error) &&
              (p.beaten = US_NEW(&pool, bool, p.level->logic.mechanism_count, error)) &&
              (p.state = us_pool_alloc(&pool, 1, board->puzzle.state_size, error));
    *excess = (us_excess){ok ? find_fatal_hazard(&p, path) : -1, -1};
    ok = ok && (excess->mechanism >= 0 || board->puzzle.timed_count == 0 ||
                find_fatal_delay(&p, path, excess, error));
    us_pool_free(&pool);
    return ok;
}
