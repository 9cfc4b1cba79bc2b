#include "runtime/playtest/proof/way.h"

#include "runtime/playtest/proof/straighten.h"
#include "runtime/playtest/proof/tracking.h"
#include "runtime/world/logic/placing.h"

#include <stdlib.h>
#include <string.h>

typedef struct teller {
    const us_board *board;
    const us_level *level;
    us_telling telling;
    us_audit audit;
    bool *read;  /* By variable: whether a lock on the way tests it. */
    bool *fired; /* By rule, so far. */

    /* The places passed, each with the move that led there and whether the way bends there. */
    int32_t *walk;
    const us_move **moves;
    bool *bends;
    int count, move;
    US_ARRAY(us_way_step) steps; /* Until the end, their points are indices of the walk. */
    us_budget budget;
    us_pool *pool;
} teller;

us_words us_target_name(const us_level *level, int index) {
    const us_target *t = &level->targets[index];
    return t->name && *t->name ? us_words_of(t->name)
           : t->kind != US_FIND_TARGET && level->of_kind[t->kind] == 1
               ? us_words_of(us_target_kinds[t->kind])
               : us_phrase("%s %d", us_target_kinds[t->kind], t->number);
}

us_words us_mechanism_name(const us_level *level, int index) {
    const us_mechanism *all = level->logic.mechanisms;
    if (all[index].name && *all[index].name)
        return us_words_of(all[index].name);
    int number = 1;
    for (int i = 0; i < index; i++)
        number += all[i].kind == all[index].kind;
    return us_phrase("%s %d", us_mechanism_kinds[all[index].kind], number);
}

static const char *keep(teller *t, const char *text) {
    const char *kept = us_pool_string(t->pool, text, strlen(text), t->budget.error);
    t->budget.failed |= !kept;
    return kept;
}

static us_place_words place_words(const teller *t, int index) {
    return us_level_floor_words(t->level, us_place_floor(&t->board->places, t->walk[index]));
}

static void add_step(teller *t, us_step_kind kind, const char *name, us_words sentence) {
    /* A reader may need several mechanisms for one switch. */
    const us_way_step *last = t->steps.count > 0 ? &t->steps.of[t->steps.count - 1] : NULL;
    if (last && last->move == t->move && last->sentence &&
        strcmp(last->sentence, sentence.text) == 0)
        return;
    US_PUSH(&t->budget, t->steps,
            (us_way_step){kind, t->count - 1, t->move, name ? keep(t, name) : NULL,
                          keep(t, sentence.text), 0});
}

static us_words name_of(const us_level *level, const us_rule *rule) {
    return rule->target >= 0 ? us_target_name(level, rule->target)
                             : us_mechanism_name(level, rule->mechanism);
}

static bool spends_a_key(const us_puzzle *p, const us_rule *rule) {
    for (const us_assignment *c = rule->changes; c < rule->changes + rule->change_count; c++) {
        int counter = p->variables[c->variable].counter;
        if (c->how == US_ADD && c->value < 0 && counter >= 0 && counter < US_KEY_LOCKS)
            return true;
    }
    return false;
}

static void tell_rule(teller *t, const us_rule *rule) {
    const us_level *level = t->level;
    bool is_target = rule->target >= 0;
    us_step_kind kind = is_target                   ? US_STEP_TAKE
                        : rule->kind == US_ON_PRESS ? US_STEP_PRESS
                        : rule->kind == US_ON_ENTRY ? US_STEP_ENTER
                                                    : US_STEP_BEAT;
    static const char *const verbs[] = {"take", "press", "step on", "beat"};
    const char *verb = rule->kind == US_RULE_EXIT              ? "leave by"
                       : spends_a_key(&t->board->puzzle, rule) ? "unlock"
                                                               : verbs[kind];
    us_words name = name_of(level, rule);
    us_vec3 place = is_target ? us_target_place(level, &level->targets[rule->target])
                              : us_mechanism_place(level, rule->mechanism);
    add_step(
        t, kind, name.text,
        us_phrase("%s %.200s at %s", verb, name.text, us_level_place_words(level, place).text));
}

/* Of plates and enemies, only those that matter. A trap may come of any that is not helpful. */
static void tell_fired(teller *t) {
    const us_puzzle *p = &t->board->puzzle;
    for (int i = 0; i < t->audit.referee.fired_count; i++) {
        const us_rule *rule = &p->rules[t->audit.referee.fired[i]];
        t->fired[t->audit.referee.fired[i]] = true;
        bool matters = rule->target >= 0 || rule->kind == US_ON_PRESS;
        for (const us_assignment *c = rule->changes; c < rule->changes + rule->change_count; c++)
            matters |= t->read[c->variable] ||
                       (t->telling.is_trap && !us_is_helpful(&p->variables[c->variable]));
        if (matters)
            tell_rule(t, rule);
    }
}

/* The first thing on the way to finish that a trap leaves behind, as ", which leaves the key
 * behind". */
static us_words left_behind(const teller *t) {
    for (int i = 0; t->telling.in_reach && i < t->telling.needed_count; i++) {
        int rule = t->telling.needed[i];
        const us_rule *own = &t->board->puzzle.rules[rule];
        if (!t->fired[rule] && !t->telling.in_reach[rule] &&
            (own->kind == US_ON_PRESS || own->target >= 0))
            return us_phrase(", which leaves %.200s behind", name_of(t->level, own).text);
    }
    return us_words_of("");
}

static void tell_going(teller *t, const us_move *move, bool is_fatal) {
    static const char *const verbs[US_LINK_KINDS] = {
        [US_LINK_DROP] = "drop",         [US_LINK_JUMP] = "jump",    [US_LINK_LEAP] = "leap",
        [US_LINK_LADDER] = "climb",      [US_LINK_LIFT] = "ride",    [US_LINK_RIDE] = "ride",
        [US_LINK_TELEPORT] = "teleport", [US_LINK_JUMP_PAD] = "fly", [US_LINK_SWIM] = "swim"};
    const char *verb = move->kind == US_MOVE_LINK ? verbs[move->which] : NULL;
    add_step(t, US_STEP_GO, NULL,
             us_phrase("%s from %s to %s%s", verb ? verb : "go", place_words(t, t->count - 2).text,
                       place_words(t, t->count - 1).text, is_fatal ? left_behind(t).text : ""));
}

static void tell_wait(teller *t, const us_move *move) {
    const us_puzzle *p = &t->board->puzzle;
    int ticks =
        move->which < 0 ? 1 : t->audit.referee.values[p->variables[p->timed[move->which]].timer];
    size_t count = t->steps.count;
    if (count == 0 || !t->steps.of || t->steps.of[count - 1].kind != US_STEP_WAIT ||
        t->steps.of[count - 1].point != t->count - 1)
        add_step(t, US_STEP_WAIT, NULL, us_phrase("wait at %s", place_words(t, t->count - 1).text));
    if (t->steps.of && !t->budget.failed)
        t->steps.of[t->steps.count - 1].seconds +=
            ceil((double)ticks / US_STEP_TICKS) * US_STEP_TICKS / p->ticks_a_second;
}

static bool is_jump(const us_move *move) {
    return move && (move->kind == US_MOVE_DIE ||
                    (move->kind == US_MOVE_LINK && move->which == US_LINK_TELEPORT));
}

static void tell_move(teller *t, const us_move *move, bool is_fatal) {
    t->move++;
    if (move->kind == US_MOVE_WAIT)
        tell_wait(t, move);
    if (move->kind == US_MOVE_DIE)
        add_step(t, US_STEP_DIE, NULL, us_phrase("die at %s", place_words(t, t->count - 1).text));
    if (move->kind != US_MOVE_WAIT && move->kind != US_MOVE_PRESS) {
        t->moves[t->count] = move;
        t->walk[t->count++] = move->to;
    }
    us_audit_move(&t->audit, move);
    if (move->kind <= US_MOVE_LINK &&
        (is_jump(move) ||
         (is_fatal && (move->kind == US_MOVE_LINK || !t->audit.referee.fired_count))))
        tell_going(t, move, is_fatal);
    tell_fired(t);
}

static void tell_exit(teller *t) {
    const us_site *site = us_node_site(&t->board->fine, t->audit.node);
    for (int afar = 0; afar < 2; afar++)
        for (int i = 0; i < site->count; i++) {
            const us_rule *rule = &t->board->puzzle.rules[site->marks[i] / 2];
            if (rule->kind == US_RULE_EXIT && site->marks[i] % 2 == afar) {
                tell_rule(t, rule);
                return;
            }
        }
}

static void tell_steps(teller *t, const us_moves *path) {
    us_stance stance = {.touches = t->telling.touches};
    t->audit.referee.read = t->read;
    us_audit_begin(&t->audit, &t->board->fine, stance);
    for (size_t i = 0; i < path->count; i++)
        us_audit_move(&t->audit, &path->of[i]);
    us_audit_begin(&t->audit, &t->board->fine, stance);
    t->walk[t->count++] = t->board->fine.start;
    tell_fired(t);
    for (size_t i = 0; i < path->count; i++)
        tell_move(t, &path->of[i], t->telling.is_trap && i + 1 == path->count);
    if (!t->telling.is_trap)
        tell_exit(t);
}

/* Each stretch between steps and links is pulled straight, within the sites that it passes. */
static bool find_bends(teller *t, us_pool *scratch) {
    const us_places *places = &t->board->places;
    bool *allowed = US_NEW(scratch, bool, places->site_count, t->budget.error);
    int *stack = allowed ? US_NEW(scratch, int, t->count + 1, t->budget.error) : NULL;
    if (!stack)
        return false;
    for (int i = 0; i < t->count; i++)
        t->bends[i] = places->on_grid || i == 0 || i == t->count - 1 ||
                      t->moves[i]->kind != US_MOVE_WALK || t->moves[i + 1]->kind != US_MOVE_WALK;
    for (size_t i = 0; i < t->steps.count; i++)
        t->bends[t->steps.of[i].point] = true;
    for (int first = 0, last = 1; last < t->count; last++) {
        if (!t->bends[last])
            continue;
        for (int i = first; i <= last; i++)
            allowed[places->site_of[t->walk[i]]] = true;
        us_straighten(places, t->walk + first, last - first + 1, allowed, t->bends + first, stack);
        for (; first <= last; first++)
            allowed[places->site_of[t->walk[first]]] = false;
        first = last;
    }
    return true;
}

/* A teleporter adds only the step onto its pad. */
static double length_to(const teller *t, const us_move *move, const us_way_point *point) {
    us_vec by = us_subtract(point->position, point[-1].position);
    return point->jumped              ? move->kind != US_MOVE_DIE
           : t->board->places.on_grid ? fabsf(by.x) + fabsf(by.y)
                                      : us_length(by);
}

static bool list_points(teller *t, us_proof_way *way) {
    us_way_point *points = US_NEW(t->pool, us_way_point, t->count, t->budget.error);
    *way = (us_proof_way){.points = points, .step_count = (int32_t)t->steps.count};
    size_t step = 0;
    for (int i = 0; points && i < t->count; i++) {
        if (!t->bends[i])
            continue;
        us_vec3 at = us_place_point(&t->board->places, t->walk[i]);
        points[way->point_count] = (us_way_point){us_flat(at), at.z, is_jump(t->moves[i])};
        way->length += i > 0 ? length_to(t, t->moves[i], &points[way->point_count]) : 0;
        for (; step < t->steps.count && t->steps.of[step].point == i; step++)
            t->steps.of[step].point = way->point_count;
        way->point_count++;
    }
    return points && (way->steps = us_pool_copy(t->pool, t->steps.of, t->steps.count,
                                                sizeof *t->steps.of, t->budget.error));
}

bool us_tell_way(us_proof_way *way, const us_board *board, const us_moves *path, us_telling telling,
                 us_pool *pool, us_error *error) {
    us_pool scratch = {0};
    teller t = {board, board->places.level, telling, .budget.error = error, .pool = pool};
    bool ok = us_audit_start(&t.audit, &board->puzzle, &scratch, error) &&
              (t.read = US_NEW(&scratch, bool, board->puzzle.variable_count, error)) &&
              (t.fired = US_NEW(&scratch, bool, board->puzzle.rule_count, error)) &&
              (t.walk = US_NEW(&scratch, int32_t, path->count + 1, error)) &&
              (t.moves = US_NEW(&scratch, const us_move *, path->count + 1, error)) &&
              (t.bends = US_NEW(&scratch, bool, path->count + 1, error));
    if (ok)
        tell_steps(&t, path);
    ok = ok && !t.budget.failed && find_bends(&t, &scratch) && list_points(&t, way);
    free(t.steps.of);
    us_pool_free(&scratch);
    return ok;
}
