/* What bots are called in public: by aliases, unless the league was told to show names. */
#include "lab/league/league.h"
#include "lab/league/site/aliases_table.h"
#include "lab/platform/machine.h"
#include "lab/text/spelling.h"
#include "runtime/base/random.h"
#include "runtime/base/sort.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool is_taken(json_t *aliases, const json_t *alias) {
    for (void *at = json_object_iter(aliases); at; at = json_object_iter_next(aliases, at))
        if (json_equal(json_object_iter_value(at), alias))
            return true;
    return false;
}

/* Without the secret, nobody can work out whose it is. */
static bool invent(json_t *aliases, uint64_t secret, const char *bot, us_error *error) {
    static const char *const colours[] = {"Amber",   "Azure",   "Copper", "Coral",
                                          "Crimson", "Golden",  "Indigo", "Jade",
                                          "Olive",   "Scarlet", "Silver", "Violet"},
                             *const animals[] = {"Badger", "Bison",  "Crane", "Falcon",
                                                 "Fox",    "Gecko",  "Heron", "Ibis",
                                                 "Lynx",   "Marten", "Otter", "Puffin",
                                                 "Raven",  "Seal",   "Tapir", "Wren"};
    us_random random = {us_span_hash(us_span_of(bot), secret)};
    if (!secret && !us_machine_random(&random, sizeof random))
        return US_FAIL_AS(error, US_ERROR_SYSTEM, "no alias can be drawn: %s", strerror(errno));
    json_t *alias = NULL;
    do {
        json_decref(alias);
        int colour = us_random_below(&random, US_COUNT(colours)),
            animal = us_random_below(&random, US_COUNT(animals));
        alias = json_sprintf("%s %s %d", colours[colour], animals[animal],
                             10 + us_random_below(&random, 90));
    } while (is_taken(aliases, alias));
    return json_object_set_new(aliases, bot, alias) == 0 || US_NO_MEMORY(error);
}

/* Its plain letters, which keep the address readable, and a hash, which keeps it apart. */
static const char *page_of(const char *shown, us_pool *pool, us_error *error) {
    char page[80];
    size_t length = 0;
    for (const char *at = shown; *at && length < 40; at++)
        if (isalnum((unsigned char)*at))
            page[length++] = (char)tolower((unsigned char)*at);
        else if (length > 0 && page[length - 1] != '-')
            page[length++] = '-';
    snprintf(page + length, sizeof page - length, "%s%010llx.html",
             length && page[length - 1] != '-' ? "-" : "",
             (unsigned long long)(us_span_hash(us_span_of(shown), 0) >> 24));
    return us_pool_string(pool, page, strlen(page), error);
}

static bool show_member(us_league *l, us_member *member, json_t *aliases, us_error *error) {
    bool hidden = l->aliased && member->handed_in;
    if (hidden && !json_object_get(aliases, member->name) &&
        !invent(aliases, l->secret, member->name, error))
        return false;
    const char *shown = hidden ? us_json_get_text(aliases, member->name) : member->name;
    for (const us_member *other = l->members; other < member; other++)
        if (strcmp(other->shown, shown) == 0)
            return US_FAIL(error,
                           US_PARAM "aliases: %s and %s would both be called \"%s\"; change one",
                           other->name, member->name, shown);
    return (member->shown = us_pool_string(&l->pool, shown, strlen(shown), error)) &&
           (member->page = page_of(shown, &l->pool, error));
}

bool us_league_read_aliases(us_league *l, us_error *error) {
    const char *asked = l->options->aliases;
    return !asked || strcmp(asked, "auto") == 0 || strcmp(asked, "none") == 0 ||
           (((l->given_aliases = json_object()) || US_NO_MEMORY(error)) &&
            us_aliases_read(asked, l->given_aliases, error));
}

/* macOS spells the accents in a folder's name otherwise than a spreadsheet does. */
static bool take_given(const us_league *l, json_t *aliases, us_error *error) {
    us_text room = {0};
    bool ok = json_object_update(aliases, l->given_aliases) == 0;
    for (int i = 0; ok && i < l->member_count; i++) {
        const us_member *member = &l->members[i];
        us_span name = us_name_tidied(us_span_of(member->name), &room);
        json_t *alias = json_object_getn(l->given_aliases, name.bytes, name.length);
        ok = !room.failed && (!alias || json_object_set(aliases, member->name, alias) == 0);
        if (ok && member->handed_in && !json_object_get(aliases, member->name))
            us_warn(&l->work, "%s: has no alias for %s, who gets a made-up one",
                    l->options->aliases, member->name);
    }
    us_text_free(&room);
    return ok || US_NO_MEMORY(error);
}

static int by_shown(const void *a, const void *b) {
    return strcmp(((const us_member *)a)->shown, ((const us_member *)b)->shown);
}

bool us_league_name(us_league *l, us_error *error) {
    const char *asked = l->options->aliases;
    bool none = asked && strcmp(asked, "none") == 0;
    us_store_begin(&l->store, true);
    json_t *aliases = none ? us_store_hold(&l->store, json_object()) : us_store_aliases(&l->store);
    l->aliased = asked ? !none : l->aliased;
    bool ok = !aliases || !l->given_aliases || take_given(l, aliases, error);
    for (int i = 0; ok && aliases && i < l->member_count; i++)
        ok = show_member(l, &l->members[i], aliases, error);
    if (ok && aliases) {
        /* The order of the real names would give them away. */
        us_stable_sort(l->members, l->member_count, sizeof *l->members, by_shown);
        us_store_set_aliases(&l->store, aliases);
        us_store_keep_league(&l->store, (int64_t)l->seed, (int64_t)l->secret, l->aliased);
    }
    return us_store_end(&l->store, error) && ok;
}
