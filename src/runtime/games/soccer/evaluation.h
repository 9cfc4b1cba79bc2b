/* How minimax judges a position at its horizon. Inline, as the search spends most of its time here.
 */
#pragma once

#include "runtime/games/soccer/pitch.h"

/* What it costs a side's nearest player to get behind a ball at (x, y). */
static inline int us_distance_behind(const us_pitch *pitch, int side, int x, int y) {
    int least = INT32_MAX;
    for (int i = 0; i < pitch->rules.players; i++) {
        int across = abs(pitch->teams[side][i].x - (side ? x + 1 : x - 1)),
            down = abs(pitch->teams[side][i].y - y);
        least = US_MIN(least, 3 * US_MAX(across, down) + US_MIN(across, down));
    }
    return least;
}

/* To side 0: how far up the pitch the ball will come to rest, and who is nearer to it there. */
static inline int us_pitch_value(const us_pitch *pitch) {
    const us_soccer_rules *rules = &pitch->rules;
    const us_soccer_ball *ball = &pitch->now.ball;
    int way = ball->flight + ball->roll;
    int x = US_CLAMP(ball->x + way * ball->dx, 1, rules->width - 2),
        y = US_CLAMP(ball->y + way * ball->dy, 1, rules->height - 2);
    /* A ball far from the middle row is worth less to whoever has it in the other's half. */
    int along = 2 * x - (rules->width - 1),
        wide = US_MAX(abs(2 * y - (rules->height - 1)) - rules->goal, 0);
    return 4 * along -
           (along > 0   ? wide
            : along < 0 ? -wide
                        : 0) *
               2 +
           2 * (us_distance_behind(pitch, 1, x, y) - us_distance_behind(pitch, 0, x, y));
}
