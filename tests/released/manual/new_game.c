/*
 * A new game behind the game table: two players take 1 to 3 stones in turn, and the last stone
 * wins. The library checks its rules, seats its players, plays it and rates them.
 */
#include <understudy/match.h>
#include <understudy/rating.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct nim_rules {
    int32_t stones;
} nim_rules;

typedef struct nim_input {
    int32_t take;
} nim_input;

/* Nothing is hidden, so this is the match, its state and each seat's observation. */
typedef struct nim {
    int32_t stones, mover;
} nim;

#define WHOLE(owner, member)                                                                       \
    .name = #member, .type = US_FIELD_WHOLE, .offset = offsetof(owner, member)
static const us_field rule_list[] = {{WHOLE(nim_rules, stones), .min = 4, .max = 1000,
                                      .initial = 21, .help = "The most at the start"}};
static const us_field input_list[] = {{WHOLE(nim_input, take), .help = "From 1 to 3"}};
static const us_field state_list[] = {{WHOLE(nim, stones), .help = "Those that are left"},
                                      {WHOLE(nim, mover), .help = "The seat whose turn it is"}};
static const us_fields rule_fields = {rule_list, 1, sizeof(nim_rules)};
static const us_fields input_fields = {input_list, 1, sizeof(nim_input)};
static const us_fields state_fields = {state_list, 2, sizeof(nim)};

static void *copy(const void *match, us_error *error) {
    nim *twin = malloc(sizeof *twin);
    if (twin)
        *twin = *(const nim *)match;
    else if (error)
        *error = (us_error){"out of memory"};
    return twin;
}

static void *create(const void *rules, const void *level, uint64_t seed, us_error *error) {
    (void)level;
    return copy(&(nim){((const nim_rules *)rules)->stones - (int)(seed % 3), (int)(seed % 2)},
                error);
}

static double tick(const void *match) {
    (void)match;
    return 1;
}

static int32_t seats(const void *match) {
    (void)match;
    return 2;
}

static uint32_t acting(const void *match) {
    return 1u << ((const nim *)match)->mover;
}

static void observe(const void *match, int32_t seat, void *observation) {
    (void)seat;
    *(nim *)observation = *(const nim *)match;
}

/* Any input at all must make a legal move. */
static void step(void *match, const void *inputs) {
    nim *game = match;
    int take = ((const nim_input *)inputs)[game->mover].take;
    game->stones -= take >= 1 && take <= 3 && take <= game->stones ? take : 1;
    game->mover = !game->mover;
}

static us_status status(const void *match) {
    return ((const nim *)match)->stones > 0 ? US_PLAYING : US_FINISHED;
}

static double score(const void *match, int32_t seat) {
    return status(match) == US_FINISHED && seat != ((const nim *)match)->mover;
}

static const void *inspect(const void *match) {
    return match;
}

static uint64_t hash(const void *match) {
    return us_fields_hash(&state_fields, match);
}

static const us_game table = {.size = sizeof(us_game),
                              .name = "nim",
                              .rules = &rule_fields,
                              .observation = &state_fields,
                              .input = &input_fields,
                              .state = &state_fields,
                              .create = create,
                              .copy = copy,
                              .destroy = free,
                              .tick = tick,
                              .seats = seats,
                              .acting = acting,
                              .observe = observe,
                              .step = step,
                              .status = status,
                              .score = score,
                              .inspect = inspect,
                              .hash = hash};

static void wise(void *context, const us_seat *seat, void *input) {
    (void)context;
    const nim *seen = us_seat_observe(seat);
    ((nim_input *)input)->take = seen->stones % 4;
}

static void greedy(void *context, const us_seat *seat, void *input) {
    (void)context, (void)seat;
    ((nim_input *)input)->take = 3;
}

int main(void) {
    us_error error;
    us_rating_settings method = us_rating_defaults();
    us_rating ratings[] = {us_rating_newcomer(&method), us_rating_newcomer(&method)};
    bool ok = true;
    int wins = 0;
    for (int seed = 0; ok && seed < 10; seed++) {
        us_match *match = us_match_create(&table, NULL, NULL, seed, &error);
        ok = match && us_match_seat(match, 0, wise, NULL, &error) &&
             us_match_seat(match, 1, greedy, NULL, &error);
        while (ok && us_match_step(match) == US_PLAYING)
            continue;
        bool won = ok && us_match_score(match, 0) > us_match_score(match, 1);
        us_side sides[] = {{&ratings[0], 1, !won}, {&ratings[1], 1, won}};
        ok = ok && us_rating_update(&method, sides, 2, &error);
        wins += won;
        us_match_free(match);
    }
    if (ok)
        printf("Wise won %d of 10, and is rated %.1f to %.1f\n", wins, ratings[0].mu,
               ratings[1].mu);
    else
        fprintf(stderr, "%s\n", error.message);
    return !ok;
}
