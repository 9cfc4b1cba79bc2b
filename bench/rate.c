/* Rates matches by each method, and prints what analyse.c does. usage: rate JOB FILE COLUMNS */
#include "clock.h"
#include "runtime/rating/settings.h"

#include <stdio.h>

enum { PLAYERS = 1000, MOST_MATCHES = 200000 };

int main(int count, char **arguments) {
    static double matches[MOST_MATCHES][2]; /* The winner and the loser. */
    static us_rating ratings[PLAYERS];
    FILE *file = count == 4 ? fopen(arguments[2], "rb") : NULL;
    if (!file)
        return 2;
    size_t played = fread(matches, sizeof *matches, MOST_MATCHES, file);
    fclose(file);
    us_rating_settings settings = us_rating_defaults();
    for (; us_rating_names[settings.method]; settings.method++) {
        for (int i = 0; i < PLAYERS; i++)
            ratings[i] = us_rating_newcomer(&settings);
        double start = now(), figure = 0;
        for (size_t i = 0; i < played; i++)
            if (!us_rating_update(&settings,
                                  (us_side[]){{&ratings[(int)matches[i][0]], 1, 1},
                                              {&ratings[(int)matches[i][1]], 1, 2}},
                                  2, NULL))
                return 1;
        double seconds = now() - start;
        for (int i = 0; i < PLAYERS; i++)
            figure += (ratings[i].mu - 25) * (ratings[i].mu - 25) + ratings[i].sigma;
        printf("%s %.6f %.10g\n", us_rating_names[settings.method], seconds, figure);
    }
    return 0;
}
