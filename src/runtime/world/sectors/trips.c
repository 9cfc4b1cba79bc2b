/*
 * Most doors and lifts are called from where one stands to pass them, as often as one likes. Those
 * need no timer: the door opens at hand, and the lift is a ride. Only a trip that is started from
 * afar, from one side or once keeps its counter, for which a proof must pay.
 */
#include "runtime/world/sectors/baking.h"

/* In radii: how far a player walks from a switch to its lift, and still has it at hand. */
static const float nearby = 8;

typedef struct settling {
    us_baking *baking;
    size_t *first_access; /* By mechanism. */
    int *queue, *steps, *visited, visit;
    int *trip_at, *key_at; /* By stand: the last trip that it had at hand, and on what condition. */
    int trip;
} settling;

static bool starts(const us_mechanism *m, int trip) {
    for (int i = 0; i < m->effect_count; i++)
        if (m->effects[i].counter == trip)
            return true;
    return false;
}

static bool is_on_trip(const settling *s, const us_stand *stand) {
    for (int i = 0; i < stand->footprint.mover_count; i++)
        if (s->baking->map->sectors[stand->footprint.movers[i]].trip == s->trip)
            return true;
    return false;
}

/* Through no door, and over all of the lift itself. */
static void spread(settling *s, int mechanism) {
    us_baking *b = s->baking;
    int count = 0, key = b->locks[mechanism];
    s->visit++;
    for (size_t i = s->first_access[mechanism]; i < s->first_access[mechanism + 1]; i++)
        if (b->accesses[i].formula == US_ALWAYS && s->visited[b->accesses[i].stand] != s->visit) {
            s->visited[s->queue[count] = b->accesses[i].stand] = s->visit;
            s->steps[count++] = (int)(nearby * b->body.radius / b->placement.cell_size);
        }
    for (int i = 0; i < count; i++) {
        int at = s->queue[i];
        const us_stand *stand = &b->stands[at];
        s->key_at[at] = s->trip_at[at] != s->trip || key == US_ALWAYS ? key : s->key_at[at];
        s->trip_at[at] = s->trip;
        for (int side = 0; side < 4 && s->steps[i] > 0; side++) {
            int next = stand->next[side];
            if (b->stands[next].area == stand->area && s->visited[next] != s->visit) {
                s->visited[s->queue[count] = next] = s->visit;
                s->steps[count++] = s->steps[i] - !is_on_trip(s, stand);
            }
        }
    }
    b->effort -= 10 * count;
}

/* On what condition the trip is at hand on a stand; US_NEVER if it is not. */
static int key_on(const settling *s, int stand) {
    return s->trip_at[stand] == s->trip ? s->key_at[stand] : US_NEVER;
}

static bool is_its_door(const settling *s, int stand) {
    int room = s->baking->stands[stand].room;
    return room > US_ALWAYS && us_formula_tests(&s->baking->formulas, room, s->trip);
}

/* `key` is -1 before the first way in. */
static void note_way_in(const settling *s, int from, int to, int *key) {
    if (from && is_its_door(s, to) && !is_its_door(s, from) && s->baking->stands[from].reached)
        *key = *key < 0 || *key == key_on(s, from) ? key_on(s, from) : US_NEVER;
}

/* Its doors open at hand only if they do so alike at every way in. */
static int key_to_doors(const settling *s, bool same_keys) {
    const us_baking *b = s->baking;
    int key = -1;
    for (int stand = 1; stand < (int)b->stand_count; stand++)
        for (int side = 0; side < 4 && b->stands[stand].room != US_ALWAYS; side++)
            note_way_in(s, b->stands[stand].next[side], stand, &key);
    for (size_t i = 0; i < b->link_count; i++)
        note_way_in(s, b->links[i].from, b->links[i].to, &key);
    return key == US_ALWAYS || (key > 0 && same_keys) ? key : US_NEVER;
}

/* Whoever stands where there is room only during the trip knows that it is on. */
static void simplify(const settling *s, int stand, int *formula) {
    us_formulas *f = &s->baking->formulas;
    if (*formula <= US_ALWAYS || !us_formula_tests(f, *formula, s->trip))
        return;
    int key = us_formula_with(f, s->baking->stands[stand].room, s->trip, US_NEVER) == US_NEVER
                  ? US_ALWAYS
                  : key_on(s, stand);
    *formula = key == US_NEVER ? *formula : us_formula_with(f, *formula, s->trip, key);
}

static bool settle(settling *s) {
    us_baking *b = s->baking;
    const us_logic *logic = &b->scene->logic;
    int key = -1;
    for (int i = 0; i < logic->mechanism_count; i++) {
        b->effort -= 1 + logic->mechanisms[i].effect_count;
        if (!starts(&logic->mechanisms[i], s->trip))
            continue;
        key = key < 0 || key == b->locks[i] ? b->locks[i] : US_NEVER;
        if (!logic->mechanisms[i].once)
            spread(s, i);
    }
    b->at_hand[s->trip] = key_to_doors(s, key > 0);
    for (size_t i = 0; i < b->link_count; i++)
        simplify(s, b->links[i].from, &b->links[i].formula);
    for (size_t i = 0; i < b->access_count; i++)
        simplify(s, b->accesses[i].stand, &b->accesses[i].formula);
    return us_baking_spend(b, (double)(b->stand_count + b->link_count + b->access_count));
}

bool us_settle_trips(us_baking *b) {
    us_pool *pool = &b->scratch;
    int counters = us_counter_count(&b->scene->logic);
    settling s = {.baking = b};
    bool *settled = US_NEW(pool, bool, counters, b->error);
    bool ok = settled && (b->at_hand = US_NEW(pool, int, counters, b->error)) &&
              (s.first_access = US_NEW(pool, size_t, b->map->site_count + 1, b->error));
    int **const by_stand[] = {&s.queue, &s.steps, &s.visited, &s.trip_at, &s.key_at};
    for (int i = 0; ok && i < US_COUNT(by_stand); i++)
        ok = (*by_stand[i] = US_NEW(pool, int, b->stand_count, b->error)) != NULL;
    for (size_t i = 0; ok && i < b->access_count; i++)
        s.first_access[b->accesses[i].mechanism + 1]++;
    for (int i = 0; ok && i < b->map->site_count; i++)
        s.first_access[i + 1] += s.first_access[i];
    for (int i = 0; ok && i < b->map->sector_count; i++) {
        s.trip = b->map->sectors[i].trip;
        ok = !s.trip || settled[s.trip] || settle(&s);
        settled[s.trip] = true;
    }
    us_sort_accesses(b);
    return ok;
}
