#include "lab/levels/logic/fixtures.h"

#include "lab/levels/role.h"
#include "runtime/base/maths.h"

#include <stdlib.h>

/* Of looking at one flag, in all. Relays let the work grow with the square of the fixtures. */
static const size_t most_steps = 5000000;

/* The members that are JSON have flags as their keys. */
typedef struct wiring {
    us_fixture *const *fixtures;
    size_t count;
    json_t *relays;  /* To a list of the fixtures that pass it on. */
    json_t *reaches; /* A list, by fixture: all that it sends, with what relays make of that. */
    json_t *sent;    /* True if it is on from the start. */
    json_t *wanted;  /* Some fixture that stays listens to it. */
    json_t *counters;
    size_t steps;

    us_givens givens;
    us_logic_draft *logic;
    us_pool *pool;
    us_error *error;
    us_condition *conditions; /* Of the lock at hand. */
    us_effect *effects;
    size_t condition_count, condition_capacity, effect_count, effect_capacity;
} wiring;

int us_mechanism_called(const char *word) {
    for (int kind = 0; kind <= US_TELEPORTER; kind++)
        if (us_span_is(us_span_of(word), us_mechanism_kinds[kind]))
            return kind;
    return -1;
}

us_plain us_flag_called(const char *name) {
    us_plain tag = us_name_tag(name, "switch button lever plate");
    return *tag.text ? tag : us_plain_name(name);
}

void us_put_name_sent(us_text *flags, const char *name, us_plain tag) {
    us_plain whole = us_plain_name(name);
    us_text_print(flags, "%s ", whole.text);
    if (*tag.text && strcmp(tag.text, whole.text) != 0)
        us_text_print(flags, US_LOOSELY "%s ", tag.text);
}

void us_put_name_heard(us_text *flags, us_plain tag) {
    if (*tag.text)
        us_text_print(flags, "%s " US_LOOSELY "%s ", tag.text, tag.text);
}

static us_span list_of(const char *flags) {
    return us_span_of(flags ? flags : "");
}

bool us_take_need(us_span *list, us_need *need) {
    us_span word = us_span_word(list);
    bool off = us_span_starts(word, "!"), of_key = us_span_starts(us_span_from(word, off), "#");
    us_span rest = us_span_from(word, off + of_key), flag = us_span_take(&rest, '*');
    double count;
    bool counted = us_read_number(rest, &count) && count >= 1 && count <= US_FULL_COUNTER;
    *need = (us_need){flag, !off, of_key, counted ? (int)count : 1};
    return word.length > 0;
}

static json_t *find(const json_t *set, us_span flag) {
    return json_object_getn(set, flag.bytes, flag.length);
}

static bool put(wiring *w, json_t *set, us_span flag, json_t *value) {
    return json_object_setn_new_nocheck(set, flag.bytes, flag.length, value) == 0 ||
           US_NO_MEMORY(w->error);
}

static bool step(wiring *w) {
    return ++w->steps <= most_steps ||
           US_FAIL(w->error, "switches and relays are joined in too many ways; remove some");
}

/* A value also counts as its variable. */
static bool put_all(wiring *w, json_t *set, const char *flags) {
    us_need word;
    for (us_span rest = list_of(flags); us_take_need(&rest, &word);)
        if (!word.of_key && (!step(w) || !put(w, set, word.flag, json_false()) ||
                             !put(w, set, us_span_take(&word.flag, '='), json_false())))
            return false;
    return true;
}

static bool list_relay(wiring *w, size_t index) {
    for (us_span rest = list_of(w->fixtures[index]->hears), flag;
         (flag = us_span_word(&rest)).length > 0;)
        if ((!find(w->relays, flag) && !put(w, w->relays, flag, json_array())) ||
            json_array_append_new(find(w->relays, flag), json_integer((json_int_t)index)) != 0)
            return US_NO_MEMORY(w->error);
    return true;
}

/* Jansson keeps keys in order, so the set is its own queue. */
static bool follow_relays(wiring *w, json_t *reach) {
    for (void *at = json_object_iter(reach); at; at = json_object_iter_next(reach, at)) {
        const json_t *relays = json_object_get(w->relays, json_object_iter_key(at));
        for (size_t i = 0; i < json_array_size(relays); i++)
            if (!put_all(w, reach,
                         w->fixtures[json_integer_value(json_array_get(relays, i))]->sends))
                return false;
    }
    return true;
}

static bool find_sent(wiring *w) {
    bool ok = true;
    for (size_t i = 0; ok && i < w->count; i++)
        ok = w->fixtures[i]->mechanism.kind != US_FIXTURE_RELAY || list_relay(w, i);
    for (size_t i = 0; ok && i < w->count; i++) {
        bool source = w->fixtures[i]->mechanism.kind <= US_ENEMY;
        json_t *reach = source ? json_object() : json_null();
        ok = (json_array_append_new(w->reaches, reach) == 0 || US_NO_MEMORY(w->error)) &&
             (!source || (put_all(w, reach, w->fixtures[i]->sends) && follow_relays(w, reach) &&
                          (json_object_update(w->sent, reach) == 0 || US_NO_MEMORY(w->error))));
    }
    return ok;
}

static bool switch_on(wiring *w, const char *flags) {
    json_t *on = json_object();
    bool ok = put_all(w, on, flags) && follow_relays(w, on);
    for (void *at = json_object_iter(on); ok && at; at = json_object_iter_next(on, at))
        ok = put(w, w->sent, us_span_of(json_object_iter_key(at)), json_true());
    json_decref(on);
    return ok;
}

static wiring start_wiring(us_fixture *const *fixtures, size_t count, us_error *error) {
    return (wiring){fixtures,      count,         json_object(), json_array(),
                    json_object(), json_object(), json_object(), .error = error};
}

static void free_wiring(wiring *w) {
    json_t *const all[] = {w->relays, w->reaches, w->sent, w->wanted, w->counters};
    for (int i = 0; i < US_COUNT(all); i++)
        json_decref(all[i]);
    free(w->conditions);
    free(w->effects);
}

json_t *us_fixtures_sent(us_fixture *const *fixtures, size_t count, const char *on,
                         us_error *error) {
    wiring w = start_wiring(fixtures, count, error);
    json_t *sent = (w.sent || US_NO_MEMORY(error)) && find_sent(&w) && switch_on(&w, on)
                       ? json_incref(w.sent)
                       : NULL;
    free_wiring(&w);
    return sent;
}

bool us_flags_are_sent(const json_t *sent, const char *flags) {
    for (us_span rest = list_of(flags), flag; (flag = us_span_word(&rest)).length > 0;)
        if (find(sent, flag))
            return true;
    return false;
}

/* Its lock, or -1. */
static int key_of(const wiring *w, us_need need) {
    for (int key = 0; (need.of_key || !find(w->sent, need.flag)) && key < w->givens.key_count;
         key++)
        if (us_span_equals(need.flag, us_span_of(w->givens.keys[key].text)))
            return key;
    return -1;
}

/* If nothing has the name in full, "red" means a "Red lever", and "red lever" a "red". The flag may
 * then lie in `room`. */
static us_need resolve(const wiring *w, us_need need, us_plain *room) {
    if (need.of_key || find(w->sent, need.flag) || key_of(w, need) >= 0 ||
        !us_span_equals(need.flag, us_span_of(us_plain_of(need.flag).text)))
        return need;
    snprintf(room->text, sizeof room->text, US_LOOSELY "%.*s", (int)need.flag.length,
             need.flag.bytes);
    if (!find(w->sent, us_span_of(room->text)))
        *room = us_flag_called(us_plain_of(need.flag).text);
    us_need other = {us_span_of(room->text), need.on, false, need.count};
    return find(w->sent, other.flag) ? other : need;
}

static bool want_needs(wiring *w, const char *needs) {
    us_need need;
    us_plain room;
    for (us_span rest = list_of(needs); us_take_need(&rest, &need);)
        if (!need.of_key && !put(w, w->wanted, resolve(w, need, &room).flag, json_false()))
            return false;
    return put_all(w, w->wanted, needs);
}

static bool is_listened_to(wiring *w, size_t index) {
    json_t *reach = json_array_get(w->reaches, index);
    for (void *at = json_object_iter(reach); at; at = json_object_iter_next(reach, at), w->steps++)
        if (json_object_get(w->wanted, json_object_iter_key(at)))
            return true;
    return false;
}

/* An optional fixture that stays may itself listen to others. */
static bool choose_fixtures(wiring *w, bool *stays) {
    for (bool more = true; more;) {
        more = false;
        for (size_t i = 0; i < w->count; i++) {
            const us_fixture *t = w->fixtures[i];
            if (!step(w))
                return false;
            if (stays[i] || t->mechanism.kind == US_FIXTURE_RELAY ||
                (t->optional && !is_listened_to(w, i)))
                continue;
            more = stays[i] = true;
            if (!put_all(w, w->wanted, t->hears) || !want_needs(w, t->needs))
                return false;
        }
    }
    return true;
}

/* That the counter is at least `count` or, if that is negative, under as much. */
static bool add_condition(wiring *w, int counter, int count, bool otherwise) {
    if (counter < 0 || !step(w) ||
        !us_grow(&w->conditions, &w->condition_capacity, w->condition_count + 1,
                 sizeof *w->conditions, w->error))
        return false;
    w->conditions[w->condition_count] =
        (us_condition){counter, US_MAX(count, 0), count > 0 ? US_FULL_COUNTER : -count - 1,
                       otherwise && w->condition_count > 0};
    w->condition_count++;
    return true;
}

/* -1 on failure. */
static int counter_of(wiring *w, us_span flag) {
    if (find(w->counters, flag))
        return (int)json_integer_value(find(w->counters, flag));
    /* A flag that is made of an id would tell a designer nothing. */
    us_span name = *flag.bytes == '@'
                       ? us_span_of("")
                       : us_span_cut(us_span_from(flag, us_span_starts(flag, US_LOOSELY)), 60);
    us_counter own = {us_pool_string(w->pool, name.bytes, name.length, w->error),
                      json_is_true(find(w->sent, flag))};
    int counter = own.name ? us_logic_add_counter(w->logic, own, w->pool, w->error) : -1;
    return counter >= 0 && put(w, w->counters, flag, json_integer(counter)) ? counter : -1;
}

/* "the door \"Gate\"". */
static us_mechanism_words words_of(const us_fixture *t) {
    us_mechanism m = t->mechanism;
    m.name = m.name && *m.name ? m.name : NULL;
    if (m.kind != US_FIXTURE_DOOR)
        return us_mechanism_words_of(&m);
    us_mechanism_words words;
    snprintf(words.text, sizeof words.text, m.name ? "the door \"%.60s\"" : "a door%s",
             m.name ? m.name : "");
    return words;
}

/* Those that send a flag are counted by a counter of its own. */
static us_plain tally_of(us_span flag) {
    us_plain name;
    snprintf(name.text, sizeof name.text, "%.*s*", (int)US_MIN(flag.length, 62), flag.bytes);
    return name;
}

static bool add_need(wiring *w, us_fixture *t, us_need need) {
    int key = key_of(w, need), count = need.on ? need.count : -need.count;
    if (key >= 0)
        return add_condition(w, key, count, false);
    bool sent = !need.of_key && find(w->sent, need.flag);
    if (!sent && t->strict)
        return US_FAIL(w->error, "in its .level.json, %s %s \"%.*s\", and no %s is called so",
                       words_of(t).text, need.on ? "needs" : "has \"unless\"", US_QUOTED(need.flag),
                       need.of_key ? "key" : "switch, plate, enemy, key or ability");
    if (!sent && !need.on)
        return true;
    t->missing = sent ? t->missing : need.flag;
    us_plain tally = tally_of(need.flag);
    return add_condition(
        w, counter_of(w, need.count > 1 || need.of_key ? us_span_of(tally.text) : need.flag), count,
        false);
}

static bool add_needs(wiring *w, us_fixture *t) {
    us_need need;
    us_plain room;
    for (us_span rest = list_of(t->needs); us_take_need(&rest, &need);)
        if (!add_need(w, t, resolve(w, need, &room)))
            return false;
    for (us_span rest = list_of(t->starts_open ? t->hears : NULL), flag;
         (flag = us_span_word(&rest)).length > 0;)
        if (find(w->sent, flag) && !add_condition(w, counter_of(w, flag), -1, false))
            return false;
    return true;
}

/* Of the conditions so far. -1 on failure. */
static int add_lock(wiring *w, const char *name, int opens) {
    us_lock lock = {name, w->conditions, (int32_t)w->condition_count, opens};
    w->condition_count = 0;
    return us_logic_add_lock(w->logic, lock, w->pool, w->error);
}

/* Spending a key is a choice, so it is a switch at the door. Returns the counter that it sets. */
static int add_keyhole(wiring *w, const us_fixture *door) {
    int opened = us_logic_add_counter(w->logic, (us_counter){0}, w->pool, w->error);
    const us_effect effects[] = {{door->key, US_ADD, -1, 0}, {opened, US_SET, 1, 0}};
    us_mechanism hole = door->mechanism;
    hole.kind = US_SWITCH;
    hole.name = hole.name && *hole.name ? hole.name : "door";
    hole.effects = effects;
    hole.effect_count = US_COUNT(effects);
    hole.once = true;
    bool ok = opened >= 0 && add_condition(w, door->key, 1, false) &&
              (hole.lock = add_lock(w, NULL, US_OPENS_AT_ONCE)) >= 0 &&
              us_logic_add_mechanism(w->logic, hole, w->pool, w->error) >= 0;
    return ok ? opened : -1;
}

static bool lock_fixture(wiring *w, us_fixture *t) {
    bool door = t->mechanism.kind == US_FIXTURE_DOOR;
    if (t->has_key) {
        int counter = door && t->uses_key ? add_keyhole(w, t) : t->key;
        if (!add_condition(w, counter, 1, true) || !add_needs(w, t))
            return false;
    }
    us_span rest = list_of(t->starts_open ? NULL : t->hears), flag;
    while ((flag = us_span_word(&rest)).length > 0)
        if (find(w->sent, flag) &&
            !(add_condition(w, counter_of(w, flag), 1, true) && add_needs(w, t)))
            return false;
    if (w->condition_count == 0 && !add_needs(w, t))
        return false;
    int opens = w->condition_count > 0 ? US_OPENS_AT_ONCE
                : t->secret            ? US_OPENS_IF_TRIED
                                       : US_OPENS_AT_HAND;
    t->lock = door || w->condition_count > 0 ? add_lock(w, t->mechanism.name, opens) : 0;
    return t->lock >= 0;
}

static bool add_effect(wiring *w, const json_t *counter, int how, int value, float seconds) {
    if (!us_grow(&w->effects, &w->effect_capacity, w->effect_count + 1, sizeof *w->effects,
                 w->error))
        return false;
    w->effects[w->effect_count++] =
        (us_effect){(int32_t)json_integer_value(counter), how, value, seconds};
    return true;
}

static bool take_back_other_values(wiring *w, const char *flag, const json_t *reach) {
    size_t length = strcspn(flag, "=");
    for (void *at = json_object_iter(w->counters); flag[length] && at;
         at = json_object_iter_next(w->counters, at)) {
        const char *other = json_object_iter_key(at);
        if (!step(w) || (strncmp(other, flag, length + 1) == 0 && !json_object_get(reach, other) &&
                         !add_effect(w, json_object_iter_value(at), US_SET, 0, 0)))
            return false;
    }
    return true;
}

/* Each counts once, however often it is worked. */
static bool add_to_tally(wiring *w, const us_fixture *t, us_mechanism *m, us_span flag) {
    const json_t *tally = json_object_get(w->counters, tally_of(flag).text);
    if (tally && m->kind != US_ENEMY && (t->toggles || m->seconds > 0))
        return US_FAIL(w->error,
                       "%s is counted, so it can have no \"seconds\" or \"toggle\"; give "
                       "each a name of its own, and list them in \"needs\"",
                       words_of(t).text);
    m->once |= tally != NULL;
    return !tally || add_effect(w, tally, US_ADD, 1, 0);
}

static bool check_heard(wiring *w, const us_fixture *t, us_span flag) {
    return !t->strict || !us_span_starts(flag, US_OPENING) || find(w->wanted, flag) ||
           US_FAIL(
               w->error,
               "in its .level.json, %s opens \"%.*s\", and no door or other mechanism is called so",
               words_of(t).text, US_QUOTED(us_span_from(flag, strlen(US_OPENING))));
}

static bool add_mechanism(wiring *w, us_fixture *t, json_t *reach) {
    us_mechanism m = t->mechanism;
    w->effect_count = 0;
    for (void *at = json_object_iter(reach); at; at = json_object_iter_next(reach, at)) {
        us_span flag = us_span_of(json_object_iter_key(at));
        const json_t *counter = find(w->counters, flag);
        if (!check_heard(w, t, flag) || !add_to_tally(w, t, &m, flag) ||
            (counter && !add_effect(w, counter, t->toggles ? US_TOGGLE : US_SET, 1,
                                    m.kind == US_ENEMY ? 0 : m.seconds)) ||
            !take_back_other_values(w, json_object_iter_key(at), reach))
            return false;
    }
    t->idle = w->effect_count == 0;
    m.hidden = t->secret && m.kind == US_SWITCH;
    m.lock = t->lock;
    m.effects = w->effects;
    m.effect_count = (int32_t)w->effect_count;
    return us_logic_add_mechanism(w->logic, m, w->pool, w->error) >= 0;
}

bool us_fixtures_wire(us_fixture *const *fixtures, size_t count, us_givens givens,
                      us_logic_draft *logic, us_pool *pool, us_error *error) {
    wiring w = start_wiring(fixtures, count, error);
    w.givens = givens;
    w.logic = logic;
    w.pool = pool;
    bool *stays = US_NEW(pool, bool, count, error);
    bool ok = stays && find_sent(&w) && switch_on(&w, givens.on) && choose_fixtures(&w, stays);
    /* Only a flag that some lock tests gets a counter, so the locks come first. */
    for (size_t i = 0; ok && i < count; i++)
        ok = !stays[i] || lock_fixture(&w, fixtures[i]);
    for (size_t i = 0; ok && i < count; i++)
        ok = !stays[i] || fixtures[i]->mechanism.kind == US_FIXTURE_DOOR ||
             add_mechanism(&w, fixtures[i], json_array_get(w.reaches, i));
    free_wiring(&w);
    return ok;
}
