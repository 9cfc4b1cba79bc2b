#include "runtime/playtest/proof/puzzle.h"

#include "runtime/playtest/explore/danger.h"

#include <string.h>

enum { LONGEST_TIMER = 60000 };

typedef struct compiler {
    us_puzzle *puzzle;
    const us_level *level;
    const us_explore_rules *rules;
    const bool *shunned;
    int *variable_of; /* By counter; 0 if no lock in use tests it. */
    bool can_die;
    us_pool *pool;
    us_error *error;
} compiler;

static int variable_for(compiler *c, int counter) {
    us_puzzle *p = c->puzzle;
    if (!c->variable_of[counter]) {
        us_variable *v = &p->variables[c->variable_of[counter] =
                                           us_puzzle_add_variable(p, US_FULL_COUNTER, true)];
        v->counter = counter;
        v->start = us_counter_start(&c->level->logic, counter);
    }
    return c->variable_of[counter];
}

/* Returns its conditions, to be filled in. */
static us_condition *add_lock(compiler *c, int count) {
    us_condition *conditions = US_NEW(c->pool, us_condition, count, c->error);
    c->puzzle->locks[c->puzzle->lock_count++] = (us_lock){NULL, conditions, count, 0};
    return conditions;
}

/* A lock that opens at hand, or if tried, counts by its conditions alone. */
static bool use_lock(compiler *c, int lock) {
    us_lock own = lock < US_KEY_LOCKS
                      ? (us_lock){NULL, &(us_condition){lock, 1, US_FULL_COUNTER, false}, 1, 0}
                      : c->level->logic.locks[lock - US_KEY_LOCKS];
    if (c->puzzle->lock_of[lock] || own.condition_count == 0)
        return true;
    c->puzzle->lock_of[lock] = c->puzzle->lock_count;
    us_condition *conditions = add_lock(c, own.condition_count);
    for (int i = 0; conditions && i < own.condition_count; i++) {
        conditions[i] = own.conditions[i];
        conditions[i].counter = variable_for(c, own.conditions[i].counter);
    }
    return conditions != NULL;
}

static us_rule_kind kind_of(const compiler *c, int index) {
    const us_mechanism *m = &c->level->logic.mechanisms[index];
    if (m->kind == US_ENEMY)
        return us_enemy_is_unbeatable(m, c->rules) ? US_RULE_DEADLY : US_ON_MEETING;
    if (m->kind != US_HAZARD || m->strength == 0)
        return m->kind == US_SWITCH ? US_ON_PRESS : US_ON_ENTRY;
    return c->shunned[index] || us_harm_is_deadly(m->strength, c->rules) ? US_RULE_DEADLY
                                                                         : US_RULE_HAZARD;
}

static bool hurts(const compiler *c, int index) {
    return kind_of(c, index) == US_RULE_HAZARD || kind_of(c, index) == US_RULE_DEADLY;
}

static bool use_locks(compiler *c) {
    const us_level *level = c->level;
    const us_floors *floors = level->grid.floors;
    bool ok = true;
    for (int i = 0; ok && i < level->door_count; i++)
        ok = use_lock(c, level->doors[i].lock);
    for (int i = 0; ok && floors && i < floors->first_link[floors->count]; i++)
        ok = !floors->links[i].lock || use_lock(c, floors->links[i].lock);
    for (int i = 0; ok && i < level->logic.mechanism_count; i++) {
        const us_mechanism *m = &level->logic.mechanisms[i];
        c->can_die |= hurts(c, i);
        ok = !m->lock || !(m->effect_count > 0 || hurts(c, i) || m->kind == US_CHECKPOINT) ||
             use_lock(c, m->lock);
    }
    return ok;
}

static int add_rule(us_puzzle *p, us_rule rule) {
    p->rules[p->rule_count] = rule;
    return p->rule_count++;
}

static us_assignment change_of(compiler *c, const us_effect *effect) {
    us_puzzle *p = c->puzzle;
    us_assignment change = {c->variable_of[effect->counter], effect->how, effect->value, 0};
    if (effect->seconds <= 0)
        return change;
    double ticks = (double)effect->seconds * p->ticks_a_second + 1e-3;
    p->long_timer |= ticks > LONGEST_TIMER;
    change.ticks = 1 + (int)US_MIN(ticks, LONGEST_TIMER);
    if (!p->variables[change.variable].timer) {
        p->variables[change.variable].timer = us_puzzle_add_variable(p, LONGEST_TIMER + 1, false);
        p->timed[p->timed_count++] = change.variable;
    }
    return change;
}

static bool add_mechanism(compiler *c, int index) {
    us_puzzle *p = c->puzzle;
    const us_mechanism *m = &c->level->logic.mechanisms[index];
    us_rule rule = {.kind = kind_of(c, index),
                    .lock = m->lock ? p->lock_of[m->lock] : 0,
                    .changes = US_NEW(c->pool, us_assignment, m->effect_count + 1, c->error),
                    .mechanism = index,
                    .target = -1};
    if (!rule.changes)
        return false;
    for (int i = 0; !hurts(c, index) && i < m->effect_count; i++)
        if (c->variable_of[m->effects[i].counter])
            rule.changes[rule.change_count++] = change_of(c, &m->effects[i]);
    if (m->kind == US_CHECKPOINT && c->can_die && !p->death_resets) {
        p->checkpoint = p->checkpoint ? p->checkpoint : us_puzzle_add_variable(p, 0, false);
        p->variables[p->checkpoint].top = p->respawn_count;
        rule.changes[rule.change_count++] =
            (us_assignment){p->checkpoint, US_SET, p->respawn_count++, 0};
    }
    p->rule_of_mechanism[index] = rule.change_count > 0 || hurts(c, index) ? add_rule(p, rule) : -1;
    return true;
}

/* That no key like it is in hand, if that matters; else 0, and -1 on failure. */
static int lock_on_key(compiler *c, const us_target *key) {
    const us_level *level = c->level;
    int alike = 0;
    for (int i = 0; level->logic.one_key_each && i < level->target_count; i++)
        alike += level->targets[i].kind == US_FIND_KEY && level->targets[i].lock == key->lock;
    if (alike < 2 || !c->variable_of[key->lock])
        return 0;
    us_condition *none = add_lock(c, 1);
    if (none)
        *none = (us_condition){c->variable_of[key->lock], 0, 0, false};
    return none ? c->puzzle->lock_count - 1 : -1;
}

static bool add_targets(compiler *c) {
    us_puzzle *p = c->puzzle;
    const us_level *level = c->level;
    p->goal = p->lock_count;
    us_condition *found = add_lock(c, level->of_kind[US_FIND_TARGET]);
    us_assignment *changes = US_NEW(c->pool, us_assignment, level->target_count, c->error);
    for (int i = 0; found && changes && i < level->target_count; i++) {
        const us_target *target = &level->targets[i];
        int lock = target->kind == US_FIND_KEY ? lock_on_key(c, target) : 0;
        if (lock < 0)
            return false;
        if (target->kind == US_FIND_TARGET) {
            changes[i] = (us_assignment){us_puzzle_add_variable(p, 1, true), US_SET, 1, 0};
            found[i] = (us_condition){changes[i].variable, 1, 1, false};
        } else if (target->kind == US_FIND_KEY) {
            changes[i] = (us_assignment){c->variable_of[target->lock], US_ADD, 1, -1};
        }
        p->rule_of_target[i] =
            changes[i].variable
                ? add_rule(p, (us_rule){US_ON_MEETING, lock, 0, &changes[i], 1, -1, i})
            : target->kind == US_FIND_EXIT
                ? add_rule(p, (us_rule){US_RULE_EXIT, 0, 0, changes, 0, -1, i})
                : -1;
    }
    return found && changes;
}

static void add_doors(us_puzzle *p, const us_level *level) {
    memset(p->rule_of_door, -1, us_lock_count(&level->logic) * sizeof *p->rule_of_door);
    for (const us_door *door = level->doors; door < level->doors + level->door_count; door++)
        if (p->lock_of[door->lock] && p->rule_of_door[door->lock] < 0)
            p->rule_of_door[door->lock] =
                add_rule(p, (us_rule){US_RULE_DOOR, p->lock_of[door->lock], 0, NULL, 0, -1, -1});
}

static bool add_respawns(compiler *c) {
    us_puzzle *p = c->puzzle;
    p->first_respawn = p->checkpoint ? p->lock_count : 0;
    for (int i = 0; p->checkpoint && i < p->respawn_count; i++) {
        us_condition *is_last = add_lock(c, 1);
        if (!is_last)
            return false;
        *is_last = (us_condition){p->checkpoint, i, i, false};
    }
    return true;
}

bool us_puzzle_create(us_puzzle *p, const us_level *level, const us_explore_rules *rules,
                      const bool *shunned, us_pool *pool, us_error *error) {
    const us_logic *logic = &level->logic;
    int counters = us_counter_count(logic), locks = us_lock_count(logic),
        things = logic->mechanism_count + level->target_count;
    *p = (us_puzzle){.variable_count = 1,
                     .ticks_a_second =
                         rules->speed * US_STEP_TICKS * (us_explore_is_wide(level, rules) ? 2 : 1),
                     .lock_count = 1,
                     .has_exit = level->of_kind[US_FIND_EXIT] > 0,
                     .respawn_count = 1,
                     .death_resets = logic->death_resets};
    compiler c = {p, level, rules, shunned, US_NEW(pool, int, counters, error), false, pool, error};
    bool ok = c.variable_of &&
              (p->variables = US_NEW(pool, us_variable, 2 + 2 * counters + things, error)) &&
              (p->timed = US_NEW(pool, int, counters, error)) &&
              (p->locks = US_NEW(pool, us_lock, 3 + locks + things, error)) &&
              (p->lock_of = US_NEW(pool, int, locks, error)) &&
              (p->rules = US_NEW(pool, us_rule, things + locks, error)) &&
              (p->rule_of_mechanism = US_NEW(pool, int, logic->mechanism_count, error)) &&
              (p->rule_of_target = US_NEW(pool, int, level->target_count, error)) &&
              (p->rule_of_door = US_NEW(pool, int, locks, error)) && use_locks(&c);
    for (int i = 0; ok && i < logic->mechanism_count; i++)
        ok = add_mechanism(&c, i);
    if (!ok || !add_targets(&c) || !add_respawns(&c))
        return false;
    add_doors(p, level);
    ok = us_puzzle_classify(p, level, rules->move == US_MOVE_GRID, error);
    p->state_size = ((size_t)p->variable_count + 3) / 4 * 8;
    return ok;
}
