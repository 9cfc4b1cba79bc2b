/* A match of soccer behind the game table: kick-offs, goals, deadlocks, and the second seat's
 * mirror. */
#include "runtime/games/soccer/game.h"

#include "runtime/base/random.h"
#include "runtime/game/table.h"
#include "runtime/games/soccer/match.h"

#include <string.h>

enum { WALKOVER_GOALS = 3 };

typedef struct soccer_match {
    us_pitch pitch;
    us_soccer_observation views[2];
    us_soccer_place mirrored[2][US_LARGEST_TEAM];
    us_random random;
    int32_t turn, restarts, goals[2];
    int kicker;     /* The side that last kicked off. */
    int idle;       /* Turns since the ball was in a cell that is not `visited`. */
    int gave_up;    /* A seat, or -1. */
    bool visited[]; /* By the ball, since the last restart. */
} soccer_match;

static size_t cells_of(const us_soccer_rules *rules) {
    return (size_t)rules->width * rules->height;
}

/* Those in a half, between its goal line and the ball at a kick-off. */
static int columns_of_half(const us_soccer_rules *rules) {
    return (rules->width - 1) / 2 - 1;
}

static us_soccer_place seen_by(const us_soccer_rules *rules, int side, us_soccer_place place) {
    return (us_soccer_place){side ? rules->width - 1 - place.x : place.x, place.y};
}

static void update_views(soccer_match *match) {
    const us_pitch *pitch = &match->pitch;
    const us_soccer_rules *rules = &pitch->rules;
    const us_pitch_state *now = &pitch->now;
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < rules->players; i++)
            match->mirrored[side][i] = seen_by(rules, 1, pitch->teams[side][i]);
        us_soccer_ball ball = now->ball;
        ball.x = side ? rules->width - 1 - ball.x : ball.x;
        ball.dx = side ? -ball.dx : ball.dx;
        match->views[side] = (us_soccer_observation){
            .turn = match->turn,
            .our_turn = now->side == side,
            .mover = now->movers[side],
            .opponent_mover = now->movers[!side],
            .ball = ball,
            .team = {side ? match->mirrored[1] : pitch->teams[0], rules->players},
            .opponents = {side ? match->mirrored[0] : pitch->teams[1], rules->players},
            .goalie = seen_by(rules, side, now->goalies[side]),
            .opponent_goalie = seen_by(rules, side, now->goalies[!side]),
            .goals = match->goals[side],
            .opponent_goals = match->goals[!side],
            .restarts = match->restarts};
    }
}

/* A free cell of a side's half, at random. One that is taken gives way to the next. */
static us_soccer_place free_place(soccer_match *match, int side) {
    const us_soccer_rules *rules = &match->pitch.rules;
    int cells = columns_of_half(rules) * rules->height;
    for (int cell = us_random_below(&match->random, cells);; cell = (cell + 1) % cells) {
        us_soccer_place place =
            seen_by(rules, side, (us_soccer_place){1 + cell / rules->height, cell % rules->height});
        if (!us_pitch_is_taken(&match->pitch, place.x, place.y))
            return place;
    }
}

/* The player who is next for the kicking side stands two cells from the ball. */
static void kick_off(soccer_match *match, int kicker) {
    us_pitch *pitch = &match->pitch;
    const us_soccer_rules *rules = &pitch->rules;
    int row = us_goal_top(rules) + (rules->goal - 1) / 2, column = (rules->width - 1) / 2;
    us_soccer_place spot = seen_by(rules, kicker, (us_soccer_place){column, row});
    pitch->now.ball = (us_soccer_ball){.x = spot.x, .y = spot.y};
    memset(pitch->teams, 0, sizeof pitch->teams);
    pitch->teams[kicker][pitch->now.movers[kicker]] = seen_by(
        rules, kicker, (us_soccer_place){column - 2, row - 1 + us_random_below(&match->random, 3)});
    for (int side = 0; side < 2; side++) {
        pitch->now.goalies[side] = seen_by(rules, side, (us_soccer_place){0, row});
        for (int i = 0; i < rules->players; i++)
            if (side != kicker || i != pitch->now.movers[kicker])
                pitch->teams[side][i] = free_place(match, side);
    }
    memset(match->visited, 0, cells_of(rules));
    match->visited[spot.y * rules->width + spot.x] = true;
    match->kicker = kicker;
    match->idle = 0;
}

static bool check(const us_soccer_rules *rules, us_error *error) {
    int room = columns_of_half(rules) * rules->height;
    return (rules->goal <= rules->height - 2 ||
            US_FAIL(error, "goal is %d, but a height of %d has room for %d; give a smaller goal",
                    rules->goal, rules->height, rules->height - 2)) &&
           (rules->players <= room ||
            US_FAIL(error, "players is %d, but half of this field has room for %d", rules->players,
                    room));
}

static void *create(const void *given, const void *level, uint64_t seed, us_error *error) {
    (void)level;
    us_soccer_rules rules;
    soccer_match *match =
        us_sized_take(&us_soccer_rule_fields, given, &rules, error) && check(&rules, error)
            ? us_alloc(1, sizeof *match + cells_of(&rules), error)
            : NULL;
    if (!match)
        return NULL;
    match->pitch.rules = rules;
    match->random = (us_random){us_seed_for(seed, UINT64_MAX)};
    match->gave_up = -1;
    kick_off(match, us_random_below(&match->random, 2));
    update_views(match);
    return match;
}

static void *copy(const void *self, us_error *error) {
    size_t size = sizeof(soccer_match) + cells_of(&((const soccer_match *)self)->pitch.rules);
    soccer_match *match = us_alloc(1, size, error);
    if (match)
        update_views(memcpy(match, self, size));
    return match;
}

/* Turns take no time. This is the pace at which they are shown. */
static double tick(const void *self) {
    (void)self;
    return 0.1;
}

static us_status status(const void *self) {
    const soccer_match *match = self;
    return match->gave_up >= 0                       ? US_GIVEN_UP
           : match->turn >= match->pitch.rules.turns ? US_FINISHED
                                                     : US_PLAYING;
}

static uint32_t acting(const void *self) {
    return status(self) == US_PLAYING ? 1u << ((const soccer_match *)self)->pitch.now.side : 0;
}

static double score(const void *self, int32_t seat) {
    const soccer_match *match = self;
    if (match->gave_up < 0)
        return match->goals[seat != 0];
    return match->gave_up == seat ? 0 : US_MAX(match->goals[seat != 0], WALKOVER_GOALS);
}

static const void *inspect(const void *self) {
    return ((const soccer_match *)self)->views;
}

static void observe(const void *self, int32_t seat, void *observation) {
    *(us_soccer_observation *)observation = ((const soccer_match *)self)->views[seat != 0];
}

static int move_of(us_pitch *pitch, int32_t given) {
    static const int mirrored[US_SOCCER_MOVES] = {
        US_SOCCER_STAY,  US_SOCCER_KICK,       US_SOCCER_WEST, US_SOCCER_SOUTH_WEST,
        US_SOCCER_SOUTH, US_SOCCER_SOUTH_EAST, US_SOCCER_EAST, US_SOCCER_NORTH_EAST,
        US_SOCCER_NORTH, US_SOCCER_NORTH_WEST};
    if (given < 0 || given >= US_SOCCER_MOVES)
        return US_SOCCER_STAY;
    int move = pitch->now.side ? mirrored[given] : given;
    return us_pitch_allows(pitch, *us_pitch_mover(pitch), move) ? move : US_SOCCER_STAY;
}

/* Either seat may give up, also out of its turn. */
static void step(void *self, const void *inputs) {
    soccer_match *match = self;
    us_pitch *pitch = &match->pitch;
    const us_soccer_input *input = inputs;
    if (status(match) != US_PLAYING)
        return;
    if (input[0].give_up || input[1].give_up) {
        match->gave_up = !input[0].give_up;
        return;
    }
    int scorer = us_pitch_play(pitch, move_of(pitch, input[pitch->now.side].move));
    bool *visited = &match->visited[pitch->now.ball.y * pitch->rules.width + pitch->now.ball.x];
    match->idle = *visited ? match->idle + 1 : 0;
    *visited = true;
    match->turn++;
    if (scorer >= 0)
        match->goals[scorer]++;
    if (scorer >= 0 || match->idle >= 2 * pitch->rules.players * pitch->rules.deadlock) {
        match->restarts++;
        kick_off(match, scorer >= 0 ? !scorer : !match->kicker);
    }
    update_views(match);
}

static uint64_t hash(const void *self) {
    const soccer_match *match = self;
    return us_seed_for(us_fields_hash(&us_soccer_observation_fields, match->views),
                       3 * (uint64_t)match->idle + (uint64_t)(match->gave_up + 1));
}

const us_game *us_soccer(void) {
    static const us_game game = {
        .size = sizeof game,
        .name = "soccer",
        .rules = &us_soccer_rule_fields,
        .observation = &us_soccer_observation_fields,
        .input = &us_soccer_input_fields,
        .state = &us_soccer_observation_fields,
        .create = create,
        .copy = copy,
        .destroy = free,
        .tick = tick,
        .seats = us_two_seats,
        .acting = acting,
        .observe = observe,
        .step = step,
        .status = status,
        .score = score,
        .inspect = inspect,
        .hash = hash,
    };
    return &game;
}

static void fill_rules(void *rules) {
    *(us_soccer_rules *)rules = us_soccer_defaults();
}

const us_game_entry us_soccer_entry = {
    .table = us_soccer,
    .seats = 2,
    .views = (const char *const[]){"above", NULL},
    .fill_rules = fill_rules,
    .points = {"goals", "opponent_goals"},
};
