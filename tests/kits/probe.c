/* Prints what the C kit makes of each state and move. See tests/lab/programs/test_kits.py. */
#include "../../examples/bots/c/protocol.h"

#include <stdio.h>
#include <string.h>

int main(void) {
    static char line[65536];
    Rules rules = rules_of(fgets(line, sizeof line, stdin));
    while (fgets(line, sizeof line, stdin)) {
        State s = state_of(&rules, line);
        make_move(&s, line[strlen("{\"move\":")] - '0');
        printf("%d %d %d %d %d %d %d %d %d %d", s.scorer, s.ball.x, s.ball.y, s.ball.dx, s.ball.dy,
               s.ball.flight, s.ball.roll, s.side, s.movers[0], s.movers[1]);
        for (int side = 0; side < 2; side++) {
            for (int i = 0; i < rules.players; i++)
                printf(" %d %d", s.teams[side][i].x, s.teams[side][i].y);
            printf(" %d %d", s.goalies[side].x, s.goalies[side].y);
        }
        puts("");
    }
    return 0;
}
