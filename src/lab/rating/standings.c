#include "lab/rating/standings.h"

#include "lab/text/numeral.h"
#include "lab/text/tables/csv.h"

#include <math.h>

static const char *const standing_columns[] = {"player", "mu", "sigma", "games"};

typedef struct reader {
    us_standings *standings;
    const us_rating_settings *settings;
    us_matches *matches;
    int places[US_COUNT(standing_columns)];
    bool headed;
} reader;

static int place_in(const us_row *row, const char *heading) {
    int place = row->count - 1;
    while (place >= 0 && !us_span_is(row->cells[place], heading))
        place--;
    return place;
}

static int judge_standings(const void *context, const us_row *row) {
    (void)context;
    return place_in(row, "player") >= 0 && place_in(row, "mu") >= 0 ? US_SURE_HEADER : 0;
}

static bool read_standing(void *context, const us_row *row, us_error *error) {
    reader *r = context;
    us_standings *all = r->standings;
    for (int i = 0; !r->headed && i < US_COUNT(standing_columns); i++)
        r->places[i] = place_in(row, standing_columns[i]);
    if (!r->headed)
        return (r->headed = judge_standings(NULL, row) > 0) ||
               US_FAIL(error, "standings have the header player,mu,sigma,games");
    /* By column, with what an absent one means. */
    double numbers[] = {0, NAN, us_rating_newcomer(r->settings).sigma, 0};
    bool ok = us_row_cell(row, r->places[0]).length > 0;
    for (int i = 1; ok && i < US_COUNT(numbers); i++)
        ok = r->places[i] < 0 ||
             (us_read_numeral(us_row_cell(row, r->places[i]), US_MARK_POINT, &numbers[i], NULL) &&
              fabs(numbers[i]) <= 1e9 && (i == 1 || numbers[i] >= 0));
    if (!ok)
        return US_FAIL(
            error, "this row needs a name, a number for mu, and none below 0 for sigma and games");
    if ((numbers[2] == 0) != (r->settings->method == US_RATING_ELO))
        return US_FAIL(error, "sigma is 0 for elo, and for no other method; give the " US_PARAM
                              "method that "
                              "made these standings");
    int player = us_matches_player(r->matches, us_csv_name(row->cells[r->places[0]]), error);
    if (player < 0 || !us_grow(&all->of, &all->capacity, all->count + 1, sizeof *all->of, error))
        return false;
    all->of[all->count++] =
        (us_standing){r->matches->names[player], player, (int)numbers[3], {numbers[1], numbers[2]}};
    return true;
}

bool us_standings_read(us_standings *standings, const char *path,
                       const us_rating_settings *settings, us_matches *matches, us_error *error) {
    reader r = {.standings = standings, .settings = settings, .matches = matches};
    us_stream stream;
    us_dialect dialect;
    bool ok = us_stream_open_text(&stream, path, error);
    if (ok)
        us_csv_find_header(stream.ahead, judge_standings, NULL, &dialect);
    ok = ok && us_csv_read(&stream, dialect, read_standing, &r, error);
    us_stream_close(&stream);
    return ok;
}
