/* How each of soccer's bots takes its seat, and the two that need no look ahead. */
#include "runtime/games/soccer/players.h"

typedef struct footballer {
    us_footballer_settings settings;
    us_pitch pitch;
    us_random random;
    float weights[US_SOCCER_FEATURES];
} footballer;

/* In the order of weigher.c's features. */
static const float tactics[US_SOCCER_FEATURES] = {1,    1,    0.1f, -0.5f, -0.3f, 0.6f,
                                                  0.6f, 0.5f, 0.5f, 0.2f,  -0.7f, -0.8f};

static const us_field setting_list[] = {
    US_SETTING(REAL, us_footballer_settings, blunder, "", 0, 1, 0,
               "The share of its moves that it makes at random"),
    US_SETTING(WHOLE, us_footballer_settings, nodes, "", 10, 10000000, 3000,
               "The positions that it searches in a turn"),
};
static const us_fields plain_fields = {setting_list, 1, sizeof(us_footballer_settings)},
                       search_fields = US_FIELDS(us_footballer_settings, setting_list);

static void *create(const void *settings, const void *rules, const us_seat *seat, uint64_t seed,
                    us_pool *pool, us_error *error) {
    (void)seat;
    footballer *player = US_NEW(pool, footballer, 1, error);
    if (!player || !us_sized_take(&us_soccer_rule_fields, rules, &player->pitch.rules, error))
        return NULL;
    player->settings = *(const us_footballer_settings *)settings;
    player->random = (us_random){seed};
    return player;
}

static int any_move(footballer *player) {
    return us_random_below(&player->random, US_SOCCER_MOVES);
}

/* Runs to the cell west of the ball, and kicks as soon as the ball would go east. */
static int chase(footballer *player) {
    us_pitch *pitch = &player->pitch;
    const us_soccer_ball *ball = &pitch->now.ball;
    us_soccer_place from = *us_pitch_mover(pitch);
    if (us_can_kick(ball, from) && from.x < ball->x)
        return US_SOCCER_KICK;
    int best = US_SOCCER_STAY, least = INT32_MAX;
    for (int move = US_SOCCER_EAST; move < US_SOCCER_MOVES; move++) {
        int across = from.x + us_soccer_steps[move].x - (ball->x - 1),
            down = from.y + us_soccer_steps[move].y - ball->y;
        int cost = 4 * (across * across + down * down) + us_random_below(&player->random, 8);
        if (cost < least && us_pitch_allows(pitch, from, move)) {
            least = cost;
            best = move;
        }
    }
    return best;
}

static int follow_tactics(footballer *player) {
    return us_weigh_moves(&player->pitch, tactics, &player->random);
}

static int follow_weights(footballer *player) {
    return us_weigh_moves(&player->pitch, player->weights, &player->random);
}

static int search(footballer *player) {
    return us_search_moves(&player->pitch, player->settings.nodes, US_DEEPEST_SEARCH,
                           &player->random)
        .move;
}

static void take_turn(footballer *player, const us_seat *seat, us_soccer_input *input,
                      int (*choose)(footballer *)) {
    us_soccer_observation seen;
    us_seat_copy_observation(seat, &seen);
    us_pitch_take(&player->pitch, &seen);
    input->move = us_random_unit(&player->random) < player->settings.blunder ? any_move(player)
                                                                             : choose(player);
}

static void act_at_random(void *player, const us_seat *seat, void *input) {
    take_turn(player, seat, input, any_move);
}

static void act_as_chaser(void *player, const us_seat *seat, void *input) {
    take_turn(player, seat, input, chase);
}

static void act_as_tactician(void *player, const us_seat *seat, void *input) {
    take_turn(player, seat, input, follow_tactics);
}

static void act_as_weigher(void *player, const us_seat *seat, void *input) {
    take_turn(player, seat, input, follow_weights);
}

static void act_as_minimax(void *player, const us_seat *seat, void *input) {
    take_turn(player, seat, input, search);
}

static bool load(void *player, us_bytes learnt, us_pool *pool, us_error *error) {
    (void)pool;
    return us_weights_load(learnt, ((footballer *)player)->weights, error);
}

const us_player_kind us_soccer_random = {
    .name = "random", .settings = &plain_fields, .create = create, .act = act_at_random};
const us_player_kind us_soccer_chaser = {
    .name = "chaser", .settings = &plain_fields, .create = create, .act = act_as_chaser};
const us_player_kind us_soccer_tactician = {
    .name = "tactician", .settings = &plain_fields, .create = create, .act = act_as_tactician};
const us_player_kind us_soccer_weigher = {.name = "weigher",
                                          .settings = &plain_fields,
                                          .create = create,
                                          .act = act_as_weigher,
                                          .load = load};
const us_player_kind us_soccer_minimax = {
    .name = "minimax", .settings = &search_fields, .create = create, .act = act_as_minimax};
