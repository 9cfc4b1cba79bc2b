#include "lab/levels/logic/stated.h"

#include "lab/levels/name_words.h"
#include "lab/levels/role.h"

enum { LONGEST_NAME = 60, ALL_SIDES = 15 };

/* Assumed: the wait for a lift, and its ride. */
static const float usual_lift_seconds = 3;

void us_put_opening(us_text *flags, const char *name) {
    us_plain flag = us_flag_called(name);
    if (*flag.text)
        us_text_print(flags, US_OPENING "%s ", flag.text);
}

/* What a list of names is being written as. */
typedef struct naming {
    us_text *flags;
    const char *key;
    enum { OPENS, NEEDS, UNLESS } as;
    us_error *error;
} naming;

static bool put_name(const naming *n, us_span name, double count) {
    char text[2 * LONGEST_NAME];
    snprintf(text, sizeof text, "%.*s", (int)US_MIN(name.length, sizeof text), name.bytes);
    bool off = *text == '!', key = us_name_has_word(text + off, "key keycard");
    if (!*us_plain_name(text).text)
        return US_FAIL(n->error, "\"%s\" has a name with no letter or digit", n->key);
    if (!(count >= 1 && count <= US_FULL_COUNTER && count == floor(count)))
        return US_FAIL(n->error, "\"%s\" must count from 1 to %d of a name, such as {\"seal\": 3}",
                       n->key, US_FULL_COUNTER);
    if (n->as == OPENS)
        us_put_opening(n->flags, text);
    else
        us_text_print(n->flags, "%s%s%s*%d ", off != (n->as == UNLESS) ? "!" : "", key ? "#" : "",
                      (key ? us_lock_tag(text) : us_plain_name(text)).text, (int)count);
    return true;
}

/* Names with commas between them, a list of those, or an object from names to counts. */
static bool put_names(const naming *n, json_t *json) {
    bool ok = !json || json_is_string(json) || json_is_array(json) ||
              (json_is_object(json) && n->as != OPENS) ||
              US_FAIL(n->error, "\"%s\" must be a name in quotes, or a list of them", n->key);
    for (us_span rest = us_span_of(json_is_string(json) ? json_string_value(json) : "");
         ok && rest.length > 0;)
        ok = put_name(n, us_span_trimmed(us_span_take(&rest, ',')), 1);
    for (size_t i = 0; ok && i < json_array_size(json); i++)
        ok = put_names(n, json_array_get(json, i));
    for (void *at = json_object_iter(json); ok && at; at = json_object_iter_next(json, at))
        ok = put_name(n, us_span_of(json_object_iter_key(at)),
                      json_number_value(json_object_iter_value(at)));
    return ok;
}

static bool keep(const char **kept, us_text *text, bool ok, us_pool *pool, us_error *error) {
    ok = ok && us_text_check(text, error) &&
         (*kept = us_pool_string(pool, us_text_string(text), text->length, error));
    us_text_free(text);
    return ok;
}

static bool read_names(us_fixture *f, const char *name, json_t *said, us_pool *pool,
                       us_error *error) {
    int kind = f->mechanism.kind;
    us_text sends = {0}, hears = {0}, needs = {0}, printable = {0};
    us_text_put_printable(&printable, name);
    printable.length = us_span_cut(us_span_of(us_text_string(&printable)), LONGEST_NAME).length;
    /* "Red lever" would wait for itself, if it heard what it sends to "Red door". */
    if (kind > US_ENEMY)
        us_put_opening(&hears, name);
    if (kind <= US_ENEMY)
        us_put_name_sent(&sends, name, us_flag_called(name));
    if (kind == US_FIXTURE_DOOR && !us_property_called(said, "key"))
        us_put_name_heard(&hears, us_flag_called(name));
    bool ok =
        (kind > US_ENEMY ||
         put_names(&(naming){&sends, "opens", OPENS, error}, us_property_called(said, "opens"))) &&
        put_names(&(naming){&needs, "needs", NEEDS, error},
                  us_property_called(said, "needs requires")) &&
        put_names(&(naming){&needs, "unless", UNLESS, error}, us_property_called(said, "unless"));
    ok = keep(&f->sends, &sends, ok, pool, error);
    ok = keep(&f->hears, &hears, ok, pool, error);
    ok = keep(&f->needs, &needs, ok, pool, error);
    return keep(&f->mechanism.name, &printable, ok, pool, error);
}

/* A message has the first of the keys. */
static bool read_flag(json_t *said, const char *keys, bool *flag, us_error *error) {
    const json_t *json = us_property_given(said, keys);
    *flag |= us_says_yes(json);
    return !json || us_says_yes(json) || us_says_no(json) ||
           US_FAIL(error, "\"%.*s\" must be true or false", (int)strcspn(keys, " "), keys);
}

static bool read_figure(json_t *said, const char *keys, float *figure, us_error *error) {
    const json_t *json = us_property_given(said, keys);
    double value = json_is_number(json) ? json_number_value(json) : NAN;
    if (json_is_string(json) && !us_read_number(us_span_of(json_string_value(json)), &value))
        value = NAN;
    *figure = value >= 0 && value <= 1e6 ? (float)value : *figure;
    return !json || (value >= 0 && value <= 1e6) ||
           US_FAIL(error, "\"%.*s\" must be a number from 0 to a million", (int)strcspn(keys, " "),
                   keys);
}

static bool read_way(us_mechanism *m, json_t *said, us_error *error) {
    static const char *const sides[] = {"east right", "south down", "west left", "north up"};
    const char *way = json_string_value(us_property_called(said, "way"));
    for (int side = 0; way && side < 4; side++)
        if (us_is_among(us_plain_name(way).text, sides[side])) {
            m->no_entry = 1 << side;
            m->no_exit = 1 << (side ^ 2);
            return true;
        }
    return US_FAIL(error, "\"way\" must be north, east, south or west, as on the plan");
}

bool us_fixture_read_figures(us_fixture *f, json_t *said, us_error *error) {
    us_mechanism *m = &f->mechanism;
    bool deadly = false, ok = read_figure(said, "seconds", &m->seconds, error) &&
                              read_figure(said, "range", &m->range, error) &&
                              read_figure(said, "strength damage", &m->strength, error) &&
                              read_flag(said, "deadly lethal", &deadly, error) &&
                              read_flag(said, "once", &m->once, error) &&
                              read_flag(said, "toggle toggles", &f->toggles, error) &&
                              read_flag(said, "secret", &f->secret, error);
    m->strength = deadly ? US_DEADLY : m->strength;
    return ok;
}

bool us_fixture_state(us_fixture *f, int kind, const char *name, json_t *said, us_pool *pool,
                      us_error *error) {
    us_mechanism *m = &f->mechanism;
    *f = (us_fixture){.starts_open = kind == US_HAZARD};
    m->kind = kind == US_STATED_ONE_WAY ? US_BARRIER : kind;
    m->no_entry = kind == US_BARRIER ? ALL_SIDES : 0;
    m->range = kind == US_ENEMY ? US_NO_RANGE : 0;
    m->seconds = kind == US_LIFT ? usual_lift_seconds : 0;
    m->strength = kind == US_ENEMY    ? US_USUAL_ENEMY_STRENGTH
                  : kind == US_HAZARD ? US_USUAL_HAZARD_STRENGTH
                                      : 0;
    return read_names(f, name, said, pool, error) && us_fixture_read_figures(f, said, error) &&
           read_flag(said, "used_up usedup", &f->uses_key, error) &&
           read_flag(said, "locked", &(bool){0}, error) &&
           read_flag(said, "one_way oneway", &(bool){0}, error) &&
           (kind != US_STATED_ONE_WAY || read_way(m, said, error));
}

bool us_door_is_locked(const us_fixture *door, json_t *said) {
    json_t *locked = us_property_called(said, "locked");
    return !us_says_no(locked) &&
           (locked || us_property_called(said, "key") || !(door->secret || *door->needs));
}

bool us_leads_back(int kind, json_t *said) {
    json_t *one_way = us_property_called(said, "oneway");
    return (kind == US_TELEPORTER || kind == US_LIFT) && (!one_way || us_says_no(one_way));
}
