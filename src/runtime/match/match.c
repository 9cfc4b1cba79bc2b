/* The public us_match: a game loop whose seats are filled from the roster, or by the caller. */
#include "understudy/match.h"

#include "runtime/base/field.h"
#include "runtime/match/roster.h"
#include "runtime/playtest/persona/cast.h"

#include <stdlib.h>
#include <string.h>

struct us_match {
    us_setup setup; /* With no entry for a game from outside, and never a level. */
    us_game_loop game_loop;
    uint64_t seed;
};

static bool check_table(const us_game *g, us_error *error) {
    if (!g || g->size != sizeof *g)
        return US_FAIL(error, "a game's size must be sizeof(us_game), from this release's header "
                              "or an earlier one");
    return (g->name && g->rules && g->observation && g->input && g->state && g->copy && g->hash &&
            (g->senses || g->sense_count == 0) && g->create && g->destroy && g->tick && g->seats &&
            g->acting && g->observe && g->step && g->status && g->score && g->inspect) ||
           US_FAIL(error, "the game's table has a member that is NULL; fill them all");
}

/* The rules of a built-in game begin with their size, as the caller's header may be older. */
static bool take_rules(us_setup *setup, const void *rules, us_error *error) {
    const us_fields *fields = setup->game->rules;
    if (!(setup->rules = us_pool_alloc(&setup->pool, 1, fields->struct_size, error)))
        return false;
    if (rules && setup->entry)
        return us_sized_take(fields, rules, setup->rules, error);
    if (rules)
        memcpy(setup->rules, rules, fields->struct_size);
    else if (setup->entry)
        setup->entry->fill_rules(setup->rules);
    else
        us_fields_defaults(fields, setup->rules);
    return us_fields_check(fields, setup->rules, error);
}

us_match *us_match_create(const us_game *game, const void *rules, const void *level, uint64_t seed,
                          us_error *error) {
    us_match *m = check_table(game, error) ? us_alloc(1, sizeof *m, error) : NULL;
    if (!m)
        return NULL;
    const us_game_entry *entry = us_game_called(game->name, NULL);
    m->setup = (us_setup){.entry = entry && entry->table() == game ? entry : NULL, .game = game};
    m->seed = seed;
    if (take_rules(&m->setup, rules, error) &&
        us_game_loop_open(&m->game_loop, game, m->setup.rules, level, seed, error))
        return m;
    us_match_free(m);
    return NULL;
}

void us_match_free(us_match *m) {
    if (!m)
        return;
    us_game_loop_free(&m->game_loop);
    us_setup_free(&m->setup);
    free(m);
}

static bool check_seat(const us_match *m, int seat, us_error *error) {
    if (seat < 0 || seat >= m->game_loop.count)
        return US_FAIL(error, "%s has no seat %d; its last is %d", m->setup.game->name, seat,
                       m->game_loop.count - 1);
    return m->game_loop.ticks == 0 ||
           US_FAIL(error, "the match has begun; fill the seats before its first step");
}

/* A copy that lasts as long as the match, since a player keeps pointers to its settings and
 * model. */
static void *keep(us_match *m, const void *bytes, size_t size, us_error *error) {
    void *copy = us_pool_alloc(&m->setup.pool, size, 1, error);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

static bool sit(us_match *m, int seat, us_player player, us_error *error) {
    return player.settings &&
           us_game_loop_seat(&m->game_loop, seat, &player, m->setup.rules, m->seed, error);
}

typedef struct guest {
    us_actor *act;
    void *context;
} guest;

static void *create_guest(const void *settings, const void *rules, const us_seat *seat,
                          uint64_t seed, us_pool *pool, us_error *error) {
    (void)rules, (void)seat, (void)seed, (void)pool, (void)error;
    return (void *)settings;
}

static void ask_guest(void *self, const us_seat *seat, void *input) {
    const guest *g = self;
    g->act(g->context, seat, input);
}

static const us_fields no_settings = {0};
static const us_player_kind guest_kind = {
    .name = "guest", .settings = &no_settings, .create = create_guest, .act = ask_guest};

bool us_match_seat(us_match *m, int32_t seat, us_actor *act, void *context, us_error *error) {
    guest g = {act, context};
    return check_seat(m, seat, error) && (act || US_FAIL(error, "the player is NULL")) &&
           sit(m, seat, (us_player){&guest_kind, keep(m, &g, sizeof g, error), {0}}, error);
}

static bool sit_from_roster(us_match *m, int seat, const char *name, us_bytes learnt,
                            us_error *error) {
    if (!m->setup.entry)
        return US_FAIL(error, "built-in bots play only the built-in games");
    if (!us_setup_seat(&m->setup, seat, name, error))
        return false;
    m->setup.players[seat].learnt = learnt;
    return sit(m, seat, m->setup.players[seat], error);
}

bool us_match_seat_bot(us_match *m, int32_t seat, const char *name, us_error *error) {
    if (name && strcmp(name, US_IMITATOR) == 0)
        return US_FAIL(error, "give a model's bytes to us_match_seat_model()");
    return check_seat(m, seat, error) &&
           sit_from_roster(m, seat, name ? name : "", (us_bytes){0}, error);
}

bool us_match_seat_model(us_match *m, int32_t seat, const void *bytes, size_t size,
                         us_error *error) {
    if (!bytes || size == 0)
        return US_FAIL(error, "the model is empty");
    const us_bot_entry *bot = us_bot_entries;
    while (bot->game &&
           (strcmp(bot->game, m->setup.game->name) != 0 || strcmp(bot->name, US_IMITATOR) != 0))
        bot++;
    if (!bot->game)
        return US_FAIL(error, "%s takes no model", m->setup.game->name);
    return check_seat(m, seat, error) && (bytes = keep(m, bytes, size, error)) &&
           sit_from_roster(m, seat, US_IMITATOR, (us_bytes){bytes, size}, error);
}

static int draw_persona(const us_cast *cast, uint64_t seed) {
    float left = us_random_unit(&(us_random){us_scramble(~seed)});
    int drawn = 0;
    for (int i = 0; i < cast->count; i++) {
        drawn = left >= 0 && cast->roles[i].share > 0 ? i : drawn;
        left -= cast->roles[i].share;
    }
    return drawn;
}

bool us_match_seat_persona(us_match *m, int32_t seat, const us_cast *cast, int32_t persona,
                           us_error *error) {
    if (m->setup.game != us_explore())
        return US_FAIL(error, "personas play only explore");
    if (!cast || persona < -1 || persona >= cast->count)
        return US_FAIL(error, "the cast has no persona %d", persona);
    const us_persona *own =
        &cast->roles[persona < 0 ? draw_persona(cast, m->seed) : persona].persona;
    return check_seat(m, seat, error) &&
           sit(m, seat, (us_player){&us_persona_player, keep(m, own, sizeof *own, error), {0}},
               error);
}

us_status us_match_step(us_match *m) {
    us_game_loop_step(&m->game_loop);
    return m->setup.game->status(m->game_loop.match);
}

const void *us_match_state(const us_match *m) {
    return m->setup.game->inspect(m->game_loop.match);
}

double us_match_seconds(const us_match *m) {
    return m->game_loop.ticks * m->setup.game->tick(m->game_loop.match);
}

double us_match_score(const us_match *m, int32_t seat) {
    return seat >= 0 && seat < m->game_loop.count ? m->setup.game->score(m->game_loop.match, seat)
                                                  : NAN;
}
