/*
 * The proof against a search of every state, on small random levels. That search reads the drawing
 * and the logic, and none of what the library makes of them. Then the game plays the proof's ways.
 */
#include "support/logic.h"

#include "runtime/playtest/explore/match.h"
#include "runtime/playtest/explore/playthrough.h"
#include "runtime/playtest/persona/cast.h"
#include "runtime/playtest/proof/proof.h"

enum { WIDTH = 6, HEIGHT = 4, CELLS = WIDTH * HEIGHT, MOST = 8, COUNTERS_OWN = 3, LOCKS_OWN = 4 };
enum { LEVELS = 1000, MOST_STATES = 1 << 16, DEATH = 1000 };

typedef struct plan {
    char symbols[CELLS + 1];
    int start;
    us_piece pieces[2 * MOST];
    int piece_count;
    us_counter counters[COUNTERS_OWN];
    us_condition conditions[LOCKS_OWN][2];
    us_lock locks[LOCKS_OWN];
    us_effect effects[MOST][2];
    us_mechanism mechanisms[MOST];
    us_logic logic;
    int cell_of[MOST];
    int reach;
} plan;

static us_random dice;

static int roll(int below) {
    return (int)us_random_below(&dice, below);
}

static int free_cell(bool *used) {
    int cell = roll(CELLS);
    while (used[cell])
        cell = (cell + 1) % CELLS;
    used[cell] = true;
    return cell;
}

/* Counter 0 is that of the key. */
static int any_counter(void) {
    return roll(4) ? OWN(roll(COUNTERS_OWN)) : 0;
}

static void draw_mechanism(plan *p, int i, int cell, bool timed) {
    static const int kinds[] = {US_SWITCH,     US_SWITCH,  US_SWITCH, US_PLATE,
                                US_PLATE,      US_ENEMY,   US_HAZARD, US_CHECKPOINT,
                                US_TELEPORTER, US_BARRIER, US_BARRIER};
    int x = cell % WIDTH, y = cell / WIDTH;
    us_mechanism *m = &p->mechanisms[i];
    *m = (us_mechanism){kinds[roll(US_COUNT(kinds))], IN_CELL(x, y), .once = roll(2),
                        .strength = roll(2) ? 5 : 1000, .no_entry = roll(16)};
    p->cell_of[i] = cell;
    const us_piece *under = &p->pieces[roll(p->piece_count)];
    if (m->kind == US_HAZARD && under->kind != US_DOOR && roll(2)) {
        *m = (us_mechanism){US_HAZARD, IN_CELL(under->x, under->y), .strength = m->strength};
        p->cell_of[i] = under->y * WIDTH + under->x;
    }
    p->reach &= m->kind < US_TELEPORTER; /* Nothing is taken over a side that is not walked. */
    m->lock = m->kind < US_TELEPORTER && roll(4) == 0 ? OWN(roll(LOCKS_OWN)) : 0;
    m->effects = p->effects[i];
    m->effect_count = m->kind <= US_ENEMY ? 1 + (roll(4) == 0) : 0;
    for (us_effect *e = p->effects[i]; e < p->effects[i] + 2; e++) {
        static const us_effect all[] = {{0, US_SET, 1, 0}, {0, US_SET, 1, 0},    {0, US_SET, 1, 0},
                                        {0, US_SET, 0, 0}, {0, US_TOGGLE, 0, 0}, {0, US_ADD, -1, 0},
                                        {0, US_ADD, 1, 0}};
        *e = all[roll(US_COUNT(all))];
        e->counter = any_counter();
        e->seconds = timed && roll(3) == 0 ? 1.5f + (float)roll(5) : 0;
        m->once |= e->how == US_ADD && e->value > 0;
    }
    int to = roll(CELLS);
    while (p->symbols[to] == '#')
        to = (to + 1) % CELLS;
    m->to[0] = to % WIDTH + 0.5;
    m->to[1] = (to - to % WIDTH) / (double)WIDTH + 0.5;
}

static void add_piece(plan *p, int kind, int cell, int lock) {
    p->pieces[p->piece_count++] = (us_piece){kind, cell % WIDTH, cell / WIDTH, lock};
}

static void draw(plan *p) {
    bool used[CELLS] = {0}, timed = roll(3) == 0;
    *p = (plan){.reach = roll(2)};
    memset(p->symbols, '.', CELLS);
    for (int i = 3 + roll(4); i > 0; i--)
        p->symbols[free_cell(used)] = '#';
    p->symbols[p->start = free_cell(used)] = 'S';
    int targets = roll(3);
    for (int i = 0; i < targets; i++)
        p->symbols[free_cell(used)] = 'T';
    if (targets == 0 || roll(2))
        add_piece(p, US_FIND_EXIT, free_cell(used), 0);
    for (int i = roll(3); i > 0; i--)
        add_piece(p, US_FIND_KEY, free_cell(used), 0);
    for (int i = 2 + roll(3); i > 0; i--)
        add_piece(p, US_DOOR, free_cell(used), roll(5) ? OWN(roll(LOCKS_OWN)) : 0);
    for (int i = 0; i < LOCKS_OWN; i++) {
        for (us_condition *c = p->conditions[i]; c < p->conditions[i] + 2; c++) {
            *c = (us_condition){any_counter(), 1 + (roll(8) == 0), 255, false};
            c->otherwise = roll(2);
            if (roll(4) == 0)
                c->least = c->most = 0;
        }
        p->locks[i] = (us_lock){NULL, p->conditions[i], 1 + (roll(4) == 0), US_OPENS_AT_ONCE};
    }
    p->logic = (us_logic){p->counters,
                          COUNTERS_OWN,
                          p->locks,
                          LOCKS_OWN,
                          p->mechanisms,
                          3 + roll(5),
                          .one_key_each = roll(4) == 0};
    p->logic.death_resets = roll(4) == 0;
    for (int i = 0; i < p->logic.mechanism_count; i++)
        draw_mechanism(p, i, free_cell(used), timed);
}

/* Counters are the key's and then the level's own. A timer is the moves that it has left, plus 1.
 */
typedef struct moment {
    uint8_t cell, respawn, worked, taken;
    uint8_t counters[1 + COUNTERS_OWN], timers[1 + COUNTERS_OWN];
    uint32_t found; /* By cell. */
} moment;

typedef struct world {
    const plan *plan;
    int reach;
    int without_mechanism, without_piece;
} world;

static int slot_of(int counter) {
    return counter ? counter - US_KEY_LOCKS + 1 : 0;
}

static bool holds(const plan *p, const moment *s, int lock) {
    if (lock < US_KEY_LOCKS)
        return s->counters[0] > 0;
    const us_lock *own = &p->locks[lock - US_KEY_LOCKS];
    bool is[2];
    for (int i = 0; i < 2; i++) {
        int value = s->counters[slot_of(own->conditions[i].counter)];
        is[i] = value >= own->conditions[i].least && value <= own->conditions[i].most;
    }
    return own->condition_count == 1      ? is[0]
           : own->conditions[1].otherwise ? is[0] || is[1]
                                          : is[0] && is[1];
}

static int apart(int a, int b) {
    return abs(a % WIDTH - b % WIDTH) + abs(a / WIDTH - b / WIDTH);
}

static int cell_of(const us_piece *piece) {
    return piece->y * WIDTH + piece->x;
}

/* -1 if there is no door. */
static int lock_at(const plan *p, int cell) {
    for (const us_piece *piece = p->pieces; piece < p->pieces + p->piece_count; piece++)
        if (piece->kind == US_DOOR && cell_of(piece) == cell)
            return piece->lock;
    return -1;
}

/* Whether a mechanism of this kind works on the player's cell. An arm reaches the next one. */
static bool is_at(const plan *p, const moment *s, int i, int kind) {
    const us_mechanism *m = &p->mechanisms[i];
    return m->kind == kind &&
           apart(s->cell, p->cell_of[i]) <= (kind == US_SWITCH || kind == US_ENEMY) &&
           (!m->lock || holds(p, s, m->lock));
}

static bool is_hurt(const plan *p, const moment *s, float strength) {
    for (int i = 0; i < p->logic.mechanism_count; i++)
        if (is_at(p, s, i, US_HAZARD) && p->mechanisms[i].strength >= strength)
            return true;
    return false;
}

static void work(const world *w, moment *s, int i) {
    const us_mechanism *m = &w->plan->mechanisms[i];
    bool once = m->once || m->kind == US_ENEMY;
    if (i == w->without_mechanism || (once && s->worked >> i & 1))
        return;
    s->worked |= once << i;
    for (const us_effect *e = m->effects; e < m->effects + m->effect_count; e++) {
        uint8_t *c = &s->counters[slot_of(e->counter)];
        *c = e->how == US_SET ? e->value : e->how == US_TOGGLE ? !*c : US_MAX(*c + e->value, 0);
        s->timers[slot_of(e->counter)] = e->seconds > 0 ? (int)e->seconds + 1 : 0;
    }
}

static void meet(const world *w, moment *s, bool entering) {
    const plan *p = w->plan;
    for (moment before = {.cell = CELLS}; memcmp(&before, s, sizeof before) != 0;
         entering = false) {
        before = *s;
        for (int i = 0; i < p->logic.mechanism_count; i++) {
            if ((is_at(p, s, i, US_ENEMY) && !is_hurt(p, s, 1000)) ||
                (entering && is_at(p, s, i, US_PLATE)))
                work(w, s, i);
            if (entering && is_at(p, s, i, US_CHECKPOINT))
                s->respawn = p->cell_of[i];
        }
        for (int i = 0; i < p->piece_count && !is_hurt(p, s, 1000); i++)
            if (p->pieces[i].kind == US_FIND_KEY && i != w->without_piece && !(s->taken >> i & 1) &&
                !(p->logic.one_key_each && s->counters[0]) &&
                apart(s->cell, cell_of(&p->pieces[i])) <= w->reach) {
                s->taken |= 1 << i;
                s->counters[0]++;
            }
    }
    for (int cell = 0; cell < CELLS && !is_hurt(p, s, 1000); cell++)
        s->found |= (uint32_t)(p->symbols[cell] == 'T' && apart(s->cell, cell) <= w->reach) << cell;
}

static moment first_state(const world *w) {
    moment s = {.cell = w->plan->start, .respawn = w->plan->start};
    meet(w, &s, true);
    return s;
}

static bool is_finished(const world *w, const moment *s) {
    const plan *p = w->plan;
    for (int cell = 0; cell < CELLS; cell++)
        if (p->symbols[cell] == 'T' && !(s->found >> cell & 1))
            return false;
    return p->pieces[0].kind != US_FIND_EXIT ||
           (apart(s->cell, cell_of(p->pieces)) <= w->reach && !is_hurt(p, s, 1000));
}

static bool step_aside(const world *w, moment *s, int side) {
    const plan *p = w->plan;
    int x = s->cell % WIDTH + (side == 0) - (side == 2),
        y = s->cell / WIDTH + (side == 1) - (side == 3);
    int to = y * WIDTH + x;
    if (x < 0 || y < 0 || x >= WIDTH || y >= HEIGHT || p->symbols[to] == '#')
        return false;
    for (int i = 0; i < p->logic.mechanism_count; i++) {
        const us_mechanism *m = &p->mechanisms[i];
        if (p->cell_of[i] != y * WIDTH + x)
            continue;
        if (m->kind == US_BARRIER && m->no_entry >> (side + 2) % 4 & 1)
            return false;
        if (m->kind == US_TELEPORTER)
            to = (int)m->to[1] * WIDTH + (int)m->to[0];
    }
    int lock = lock_at(p, to), from = s->cell;
    if (lock >= 0 && lock != lock_at(p, from) && !holds(p, s, lock))
        return false;
    s->cell = to;
    meet(w, s, to != from);
    return true;
}

enum { WAIT = 4, PRESS, DIE, MOVES };

static bool make_move(const world *w, moment *s, int move) {
    const plan *p = w->plan;
    if (move == DIE && is_hurt(p, s, 1)) {
        s->cell = s->respawn;
        meet(w, s, true);
        *s = p->logic.death_resets ? first_state(w) : *s;
        return true;
    }
    if (move == DIE || is_hurt(p, s, 1000))
        return false;
    for (int i = 0; move == PRESS && i < p->logic.mechanism_count; i++)
        if (is_at(p, s, i, US_SWITCH))
            work(w, s, i);
    for (int i = 0; move != PRESS && i <= COUNTERS_OWN; i++)
        if (s->timers[i] && --s->timers[i] == 0)
            s->counters[i] = 0;
    meet(w, s, false);
    return move >= WAIT || (!is_hurt(p, s, 1000) && step_aside(w, s, move));
}

static struct {
    moment states[MOST_STATES];
    int next[MOST_STATES][MOVES], costs[MOST_STATES], buckets[2 * MOST_STATES];
    bool wins[MOST_STATES];
    int count;
} all;

static int number_of(moment s) {
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < sizeof s; i++)
        hash = (hash ^ ((const uint8_t *)&s)[i]) * 16777619u;
    int *bucket = &all.buckets[hash >> 15];
    for (; *bucket; bucket = &all.buckets[(bucket - all.buckets + 1) % US_COUNT(all.buckets)])
        if (memcmp(&all.states[*bucket - 1], &s, sizeof s) == 0)
            return *bucket - 1;
    require(all.count < MOST_STATES);
    all.states[all.count] = s;
    return (*bucket = ++all.count) - 1;
}

typedef struct truth {
    int shortest; /* With DEATH for each death; -1 if there is no way. */
    bool has_trap;
} truth;

static truth search_all(world w) {
    memset(all.buckets, 0, sizeof all.buckets);
    all.count = 0;
    number_of(first_state(&w));
    for (int i = 0; i < all.count; i++) {
        all.wins[i] = is_finished(&w, &all.states[i]);
        all.costs[i] = i ? INT32_MAX / 2 : 0;
        for (int move = 0; move < MOVES; move++) {
            moment s = all.states[i];
            all.next[i][move] = !all.wins[i] && make_move(&w, &s, move) ? number_of(s) : i;
        }
    }
    for (bool again = true; again;) {
        again = false;
        for (int i = 0; i < all.count; i++)
            for (int move = 0; move < MOVES; move++) {
                int to = all.next[i][move],
                    cost = all.costs[i] + (move == DIE ? DEATH : move < WAIT);
                again |= cost < all.costs[to] || all.wins[to] > all.wins[i];
                all.costs[to] = US_MIN(all.costs[to], cost);
                all.wins[i] |= all.wins[to];
            }
    }
    truth t = {-1, false};
    for (int i = 0; i < all.count; i++) {
        t.has_trap |= all.wins[0] && !all.wins[i];
        if (is_finished(&w, &all.states[i]) && (t.shortest < 0 || all.costs[i] < t.shortest))
            t.shortest = all.costs[i];
    }
    return t;
}

/* The side by which a way leaves a cell for the next point. */
static int side_to(const world *w, const moment *s, const us_way_point *point) {
    for (int side = 0; side < 4; side++) {
        moment after = *s;
        if (make_move(w, &after, side) &&
            after.cell == (int)point->position.y * WIDTH + (int)point->position.x &&
            point->jumped == (after.cell != s->cell + (int[]){1, WIDTH, -1, -WIDTH}[side]))
            return side;
    }
    for (int side = 0; point->jumped && side < 4; side++) {
        moment after = *s;
        if (make_move(w, &after, side) &&
            after.cell == (int)point->position.y * WIDTH + (int)point->position.x)
            return side;
    }
    return -1;
}

/* Lists a way's moves, and gives the state that they end in. Returns how many, or -1. */
static int moves_of(const world *w, const us_proof_way *way, int *moves, moment *s) {
    int count = 0;
    const us_way_step *step = way->steps;
    *s = first_state(w);
    for (int point = 0; point < way->point_count; point++) {
        int first = count;
        bool dies = false;
        for (; step < way->steps + way->step_count && step->point == point; step++) {
            if (step->kind == US_STEP_PRESS && !(step > way->steps && step[-1].move == step->move))
                moves[count++] = PRESS;
            for (int i = 0; i < (int)round(step->seconds); i++)
                moves[count++] = WAIT;
            dies |= step->kind == US_STEP_DIE;
        }
        for (; first < count; first++)
            if (!make_move(w, s, moves[first]))
                return -1;
        if (point + 1 < way->point_count &&
            ((moves[count] = dies ? DIE : side_to(w, s, &way->points[point + 1])) < 0 ||
             !make_move(w, s, moves[count++])))
            return -1;
    }
    return count;
}

/* A move takes a second, which is 20 ticks. Presses fit in between two. */
static bool game_is_finished_by(const us_level *level, const us_explore_rules *rules,
                                const int *moves, int count) {
    us_explore_match *match = us_explore()->create(rules, level, 0, NULL);
    require(match);
    int ticks = 0;
    for (const int *move = moves; move < moves + count; move++) {
        us_explore_input input = {.move = *move < WAIT ? us_side_direction(*move) : (us_vec){0, 0}};
        for (int i = 0; i < 2; i++, ticks++)
            us_explore()->step(match, &(us_explore_input){.use = *move == PRESS && i == 1});
        for (; *move != PRESS && ticks < 19; ticks++)
            us_explore()->step(match, &(us_explore_input){0});
        if (*move != PRESS)
            us_explore()->step(match, &input);
        ticks = *move == PRESS ? ticks : 0;
    }
    for (int i = 0; i < 5; i++)
        us_explore()->step(match, &(us_explore_input){0});
    bool finished = us_explore()->status(match) == US_FINISHED;
    us_explore()->destroy(match);
    return finished;
}

static bool is_listed(const us_proof_thing *things, int count, int cell) {
    for (int i = 0; i < count; i++)
        if ((int)things[i].position.y * WIDTH + (int)things[i].position.x == cell)
            return true;
    return false;
}

static int seed;

static void expect(bool holds_true, const char *claim) {
    if (!holds_true)
        fail_msg("level %d: %s", seed, claim);
}

#define EXPECT(claim) expect(claim, #claim)

static void check_skippable(const plan *p, const us_proof *proof) {
    for (int i = 0; i < p->piece_count + p->logic.mechanism_count; i++) {
        int own = i - p->piece_count, cell = own < 0 ? cell_of(&p->pieces[i]) : p->cell_of[own];
        if (own < 0 ? p->pieces[i].kind != US_FIND_KEY : p->mechanisms[own].kind != US_SWITCH)
            continue;
        bool spare = search_all((world){p, p->reach, own, i}).shortest >= 0;
        EXPECT(spare == (is_listed(proof->skippable, proof->skippable_count, cell) ||
                         is_listed(proof->unreachable, proof->unreachable_count, cell)));
    }
}

static bool always_kills(const plan *p, int cell) {
    for (int i = 0; i < p->logic.mechanism_count; i++)
        if (p->cell_of[i] == cell && p->mechanisms[i].kind == US_HAZARD &&
            p->mechanisms[i].strength >= 1000 && !p->mechanisms[i].lock)
            return true;
    return false;
}

static struct { int completable, trapped, played; } seen;

static void check_level(const plan *p, const us_level *level, const us_explore_rules *rules,
                        const us_proof *proof) {
    world w = {p, p->reach, -1, -1};
    truth t = search_all(w);
    int moves[400], count;
    moment end;
    EXPECT(proof->completable == (t.shortest >= 0 ? US_PROVED_YES : US_PROVED_NO));
    EXPECT(proof->all_unreachable);
    for (int i = 0; t.shortest < 0 && i < p->piece_count; i++) {
        bool reached = p->pieces[i].kind == US_DOOR;
        for (int n = 0; n < all.count; n++)
            reached |= apart(all.states[n].cell, cell_of(&p->pieces[i])) <= p->reach &&
                       !always_kills(p, all.states[n].cell);
        EXPECT(reached !=
               is_listed(proof->unreachable, proof->unreachable_count, cell_of(&p->pieces[i])));
    }
    if (t.shortest < 0)
        return;
    require(proof->way);
    EXPECT(proof->is_shortest && proof->all_traps && proof->all_skippable);
    EXPECT(t.has_trap == (proof->trap_count > 0));
    for (int i = 0; i < proof->trap_count; i++)
        EXPECT(moves_of(&w, &proof->traps[i], moves, &end) > 0 && !all.wins[number_of(end)]);
    EXPECT(p->reach > 0 || proof->way->length == t.shortest % DEATH);
    EXPECT((count = moves_of(&w, proof->way, moves, &end)) >= 0 && is_finished(&w, &end));
    bool dies = false;
    for (int i = 0; i < count; i++)
        dies |= moves[i] == DIE;
    EXPECT(dies || game_is_finished_by(level, rules, moves, count));
    seen.played += !dies;
    check_skippable(p, proof);
    seen.completable++;
    seen.trapped += t.has_trap;
}

TEST(the_proof_agrees_with_a_search_of_every_state_and_its_ways_can_be_played) {
    for (seed = 0; seed < LEVELS; seed++) {
        plan p;
        dice = (us_random){us_seed_for(20, seed)};
        draw(&p);
        us_level *level = us_level_create_with_logic(WIDTH, HEIGHT, p.symbols, p.pieces,
                                                     p.piece_count, &p.logic, NULL);
        us_explore_rules given = us_explore_defaults(), rules;
        /* The proof counts no fights and no health. */
        given.fight_time = given.fight_damage = 0;
        given.health = 100000;
        given.move = US_MOVE_GRID;
        given.speed = 1;
        given.reach = (float)p.reach;
        us_pool pool = {0};
        us_prover prover;
        require(level && us_explore_can_start(level, &given, &rules, NULL) &&
                us_prove(&prover, level, &rules, 1, &pool, NULL));
        check_level(&p, level, &rules, &prover.proof);
        us_pool_free(&pool);
        us_level_free(level);
    }
    assert_true(seen.completable > LEVELS / 4 && seen.completable < LEVELS * 9 / 10);
    assert_true(seen.trapped > LEVELS / 20 && seen.played > LEVELS / 5);
}

/* Not all: a persona will not walk into a deadly hazard, even to get out of a pit. */
TEST(personas_finish_nearly_all_the_levels_that_have_no_trap) {
    static us_playthrough run;
    int sound = 0, finished = 0;
    for (seed = LEVELS; seed < 2 * LEVELS; seed++) {
        plan p;
        dice = (us_random){us_seed_for(20, seed)};
        draw(&p);
        us_level *level = us_level_create_with_logic(WIDTH, HEIGHT, p.symbols, p.pieces,
                                                     p.piece_count, &p.logic, NULL);
        us_explore_rules rules = us_explore_defaults();
        rules.move = seed % 2 ? US_MOVE_GRID : US_MOVE_FREE;
        rules.reach = rules.fight_damage = 0;
        rules.fight_time = 0.001f;
        us_pool pool = {0};
        us_prover prover;
        require(level && us_prove(&prover, level, &rules, 1, &pool, NULL));
        bool is_sound = prover.proof.completable == US_PROVED_YES && prover.proof.trap_count == 0;
        rules.time_limit = is_sound ? 300 : 20;
        us_cast cast;
        us_builtin_cast(rules, &cast);
        us_playthrough_plan play = {
            level, &rules, {.kind = &us_persona_player, .settings = &cast.roles[0].persona},
            seed,  NULL,   NULL};
        require(us_playthrough_play(&play, &run, NULL));
        sound += is_sound;
        finished += is_sound && run.finished;
        us_pool_free(&pool);
        us_level_free(level);
    }
    assert_true(sound > LEVELS / 2 && finished >= 0.99 * sound);
}

RUN_TESTS(T(the_proof_agrees_with_a_search_of_every_state_and_its_ways_can_be_played),
          T(personas_finish_nearly_all_the_levels_that_have_no_trap))
