#include "protocol.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What follows the JSON value that starts at `at`. The game's strings hold no brackets or commas.
 */
static const char *skip(const char *at) {
    for (int depth = 0; *at && (depth > 0 || !strchr(",]}", *at)); at++)
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
    return at;
}

/* The value of a member of the object that starts at `at`. */
static const char *member(const char *at, const char *key) {
    size_t length = strlen(key);
    for (; *at == '{' || *at == ','; at = skip(at + 1))
        if (strncmp(at + 2, key, length) == 0 && at[2 + length] == '"')
            return at + length + 4;
    fprintf(stderr, "a line has no \"%s\"\n", key);
    exit(1);
}

static int whole(const char *object, const char *key) {
    return (int)strtol(member(object, key), NULL, 10);
}

static Place place_of(const char *object) {
    return (Place){whole(object, "x"), whole(object, "y")};
}

Rules rules_of(const char *line) {
    const char *rules = member(line, "rules");
    return (Rules){whole(rules, "width"),   whole(rules, "height"), whole(rules, "goal"),
                   whole(rules, "players"), whole(rules, "flight"), whole(rules, "goalie_flight"),
                   whole(rules, "roll")};
}

State state_of(const Rules *rules, const char *line) {
    const char *seen = member(line, "observation"), *ball = member(seen, "ball");
    State state = {
        .rules = rules,
        .ball = {whole(ball, "x"), whole(ball, "y"), whole(ball, "dx"), whole(ball, "dy"),
                 whole(ball, "flight"), whole(ball, "roll")},
        .side = *member(seen, "our_turn") != 't',
        .movers = {whole(seen, "mover"), whole(seen, "opponent_mover")},
        .scorer = -1,
        .goalies = {place_of(member(seen, "goalie")), place_of(member(seen, "opponent_goalie"))}};
    for (int side = 0; side < 2; side++) {
        const char *at = member(seen, side ? "opponents" : "team");
        for (int i = 0; i < rules->players && i < MOST_PLAYERS; i++, at = skip(at + 1))
            state.teams[side][i] = place_of(at + 1);
    }
    return state;
}

void play(Move (*choose)(const State *state, double seconds)) {
    static const char *const names[MOVES] = {"stay", "kick", "e",  "se", "s",
                                             "sw",   "w",    "nw", "n",  "ne"};
    static char line[65536];
    if (!fgets(line, sizeof line, stdin))
        return;
    Rules rules = rules_of(line);
    double seconds = strtod(member(member(line, "limits"), "turn"), NULL);
    puts("{}");
    while (fflush(stdout) == 0 && fgets(line, sizeof line, stdin)) {
        State state = state_of(&rules, line);
        printf("{\"move\":\"%s\"}\n", names[choose(&state, seconds)]);
    }
}
