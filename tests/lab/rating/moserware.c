/* Match quality has no command, so Moser's cases are read here. */
#include "lab/text/tables/csv.h"
#include "support/support.h"
#include "understudy/rating.h"

#include <stdio.h>
#include <stdlib.h>

enum { TEAM = 1, RANK, MU, SIGMA, MU_AFTER = 6, SIGMA_AFTER, QUALITY, COLUMNS, MOST_ROWS = 200 };

static double rows[MOST_ROWS][COLUMNS];
static us_plain names[MOST_ROWS + 1];
static int count;

static bool keep(void *context, const us_row *row, us_error *error) {
    (void)context, (void)error;
    require(row->count == COLUMNS && count < MOST_ROWS);
    for (int i = TEAM; row->line > 1 && i < COLUMNS; i++)
        require(us_read_number(row->cells[i], &rows[count][i]));
    names[count] = us_plain_of(row->cells[0]);
    count += row->line > 1;
    return true;
}

/* Returns the row after its last. */
static int check_case(int first) {
    us_rating_settings settings = us_rating_defaults();
    settings.method = US_RATING_TRUESKILL;
    us_rating ratings[MOST_ROWS];
    us_side sides[16] = {0};
    int end = first, teams = 0;
    for (; strcmp(names[end].text, names[first].text) == 0; end++) {
        ratings[end] = (us_rating){rows[end][MU], rows[end][SIGMA]};
        teams = (int)rows[end][TEAM];
        us_side *side = &sides[teams - 1];
        *side = (us_side){ratings + end - side->count, side->count + 1, (int)rows[end][RANK]};
    }
    double quality;
    require(us_rating_quality(&settings, sides, teams, &quality, NULL) &&
            us_rating_update(&settings, sides, teams, NULL));
    assert_near(quality, rows[first][QUALITY], 0.001);
    for (int i = first; i < end; i++) {
        assert_near(ratings[i].mu, rows[i][MU_AFTER], 0.001);
        assert_near(ratings[i].sigma, rows[i][SIGMA_AFTER], 0.001);
    }
    return end;
}

TEST(trueskill_matches_all_of_mosers_cases) {
    char path[4096];
    const char *data = getenv("UNDERSTUDY_DATA");
    snprintf(path, sizeof path, "%s/ratings/moserware-cases.csv", data ? data : "../shared/data");
    if (!us_is_file(path))
        skip();
    us_stream stream;
    require(us_stream_open(&stream, path, NULL) &&
            us_csv_read(&stream, (us_dialect){',', 1}, keep, NULL, NULL));
    us_stream_close(&stream);
    int cases = 0;
    for (int row = 0; row < count; row = check_case(row))
        cases++;
    assert_int_equal(cases, 20);
}

RUN_TESTS(T(trueskill_matches_all_of_mosers_cases))
