#include "lab/levels/maps/looks.h"

#include "lab/levels/name_words.h"

#include <string.h>

const char *const us_door_kinds[] = {"plain", "key", "remote", "timed", "secret"};

static const char *const door_colours[] = {[US_PLAIN_DOOR] = "#cdb48c",
                                           [US_REMOTE_DOOR] = "#00a0b8",
                                           [US_TIMED_DOOR] = "#8ad8e6",
                                           [US_SECRET_DOOR] = "#a993d8"};

/* Keys with no colour in their names take them in this order. White letters show on each. */
static const struct {
    const char *words, *colour;
} paints[] = {{"orange bronze copper", "#d98a00"},
              {"blue", "#2f5fe0"},
              {"red", "#d62f2f"},
              {"green", "#3f9a28"},
              {"purple violet", "#8a3fc0"},
              {"silver grey gray white iron", "#7d8791"},
              {"pink", "#dd5fa6"},
              {"yellow gold golden", "#bfa400"},
              {"black", "#15191e"}};

void us_key_colours(const us_level *level, const char *colours[US_KEY_LOCKS]) {
    unsigned taken = 0;
    memset(colours, 0, US_KEY_LOCKS * sizeof *colours);
    for (const us_target *t = level->targets; t < level->targets + level->target_count; t++)
        for (int i = 0; t->kind == US_FIND_KEY && t->name && i < US_COUNT(paints); i++)
            if (!colours[t->lock] && us_name_has_word(t->name, paints[i].words)) {
                colours[t->lock] = paints[i].colour;
                taken |= 1u << i;
            }
    uint64_t used = 0;
    for (const us_target *t = level->targets; t < level->targets + level->target_count; t++)
        used |= (uint64_t)(t->kind == US_FIND_KEY) << t->lock;
    for (int i = 0; i < level->door_count; i++)
        used |= level->doors[i].lock < US_KEY_LOCKS ? (uint64_t)1 << level->doors[i].lock : 0;
    for (int lock = 0, next = 0; lock < US_KEY_LOCKS; lock++) {
        while (next < US_COUNT(paints) && taken >> next & 1)
            next++;
        if (colours[lock])
            continue;
        colours[lock] = paints[next % US_COUNT(paints)].colour;
        next += (int)(used >> lock & 1);
    }
}

/* By counter. */
typedef struct causes {
    uint8_t *start, *timed;
    uint8_t *key; /* The lock, plus 1, of the key that is spent to change it. */
} causes;

static us_door_look look_of(const us_logic *logic, const causes *c, int lock) {
    int opens = us_lock_opens(logic, lock);
    bool holds = us_lock_holds(logic, lock, c->start), timed = false;
    us_door_look look = {.key = us_lock_key(logic, lock),
                         .starts_open = holds && opens == US_OPENS_AT_ONCE};
    const us_lock *own = lock < US_KEY_LOCKS ? NULL : &logic->locks[lock - US_KEY_LOCKS];
    for (int i = 0; own && i < own->condition_count; i++) {
        timed |= c->timed[own->conditions[i].counter];
        look.key = look.key < 0 ? c->key[own->conditions[i].counter] - 1 : look.key;
    }
    look.kind = opens == US_OPENS_IF_TRIED           ? US_SECRET_DOOR
                : opens == US_OPENS_AT_HAND && holds ? US_PLAIN_DOOR
                : look.key >= 0                      ? US_KEY_DOOR
                : timed                              ? US_TIMED_DOOR
                                                     : US_REMOTE_DOOR;
    return look;
}

us_door_look *us_door_looks(const us_level *level, us_pool *pool) {
    const us_logic *logic = &level->logic;
    size_t count = us_counter_count(logic);
    uint8_t *bytes = US_NEW(pool, uint8_t, 3 * count, NULL);
    us_door_look *looks = US_NEW(pool, us_door_look, us_lock_count(logic), NULL);
    if (!bytes || !looks)
        return NULL;
    causes c = {bytes, bytes + count, bytes + 2 * count};
    for (size_t i = 0; i < count; i++)
        c.start[i] = (uint8_t)us_counter_start(logic, (int)i);
    for (int i = 0; i < logic->mechanism_count; i++) {
        const us_mechanism *m = &logic->mechanisms[i];
        int spent = us_key_spent_by(m);
        for (int e = 0; e < m->effect_count; e++) {
            c.timed[m->effects[e].counter] |= m->effects[e].seconds > 0;
            if (spent >= 0)
                c.key[m->effects[e].counter] = (uint8_t)(spent + 1);
        }
    }
    const char *keys[US_KEY_LOCKS];
    us_key_colours(level, keys);
    for (int lock = 0; lock < us_lock_count(logic); lock++) {
        us_door_look *look = &looks[lock];
        *look = look_of(logic, &c, lock);
        look->colour = look->kind == US_KEY_DOOR ? keys[look->key] : door_colours[look->kind];
    }
    return looks;
}
