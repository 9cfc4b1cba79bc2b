/* understudy rate: standings and histories from results. */
#include "lab/command/command.h"
#include "lab/page/words.h"
#include "lab/rating/rating.h"
#include "lab/text/numeral.h"
#include "lab/text/settings.h"
#include "lab/text/tables/csv.h"
#include "runtime/rating/methods.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct rate_options {
    us_call call;
    us_rating_settings settings;
    const char *prior, *columns, *follow;
    bool lower_wins;
} rate_options;

enum { HISTORY_FILE = US_TABLE_FILE + 1 };
static const char *const standing_columns[] = {"player", "mu", "sigma", "games"};

typedef struct job {
    const rate_options *options;
    us_matches matches;
    us_rating_run runs[US_RATING_METHODS]; /* The first is the one that was asked for. */
    int count;
    us_standing *earlier, *order;
    size_t earlier_count, earlier_capacity;
    int places[US_COUNT(standing_columns)];
    bool headed;
    us_results results;
} job;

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
    job *j = context;
    for (int i = 0; !j->headed && i < US_COUNT(standing_columns); i++)
        j->places[i] = place_in(row, standing_columns[i]);
    if (!j->headed)
        return (j->headed = judge_standings(NULL, row) > 0) ||
               US_FAIL(error, "standings have the header player,mu,sigma,games");
    double numbers[] = {0, NAN, us_rating_newcomer(&j->runs->settings).sigma, 0};
    bool ok = us_row_cell(row, j->places[0]).length > 0;
    for (int i = 1; ok && i < US_COUNT(numbers); i++)
        ok = j->places[i] < 0 ||
             (us_read_numeral(us_row_cell(row, j->places[i]), US_MARK_POINT, &numbers[i], NULL) &&
              fabs(numbers[i]) <= 1e9 && (i == 1 || numbers[i] >= 0));
    if (!ok)
        return US_FAIL(
            error, "this row needs a name, a number for mu, and none below 0 for sigma and games");
    if ((numbers[2] == 0) != (j->runs->settings.method == US_RATING_ELO))
        return US_FAIL(error, "sigma is 0 for elo, and for no other method; give the --method that "
                              "made these standings");
    int player = us_matches_player(&j->matches, us_csv_name(row->cells[j->places[0]]), error);
    if (player < 0 || !us_grow(&j->earlier, &j->earlier_capacity, j->earlier_count + 1,
                               sizeof *j->earlier, error))
        return false;
    j->earlier[j->earlier_count++] =
        (us_standing){j->matches.names[player], player, (int)numbers[3], {numbers[1], numbers[2]}};
    return true;
}

static bool read_earlier(job *j, us_error *error) {
    us_stream stream;
    us_dialect dialect;
    bool ok = us_stream_open_text(&stream, j->options->prior, error);
    if (ok)
        us_csv_find_header(stream.ahead, judge_standings, NULL, &dialect);
    ok = ok && us_csv_read(&stream, dialect, read_standing, j, error);
    us_stream_close(&stream);
    return ok;
}

/* Earlier standings are on one method's scale, so with those no other is tried. */
static bool rate_all(job *j, us_error *error) {
    us_matches *m = &j->matches;
    j->count = 1;
    for (int method = 0; method < US_RATING_METHODS && !j->options->prior &&
                         (j->options->call.output || j->options->call.format == US_AS_JSON);
         method++)
        if (method != j->runs->settings.method) {
            j->runs[j->count].settings = us_rating_defaults();
            j->runs[j->count++].settings.method = method;
        }
    bool ok = !j->options->call.output ||
              (j->runs->history = US_NEW(&m->pool, us_rating, m->entrant_count, error));
    for (us_rating_run *run = j->runs; ok && run < j->runs + j->count; run++) {
        if (!(run->standings = US_NEW(&m->pool, us_standing, m->name_count, error)))
            return false;
        for (size_t i = 0; i < m->name_count; i++)
            run->standings[i] =
                (us_standing){m->names[i], (int)i, 0, us_rating_newcomer(&run->settings)};
        for (size_t i = 0; i < j->earlier_count; i++)
            run->standings[j->earlier[i].player] = j->earlier[i];
        ok = us_rate_matches(run, m, &j->options->call.work, error);
    }
    return ok;
}

static int by_strength(const void *first, const void *second) {
    const us_standing *a = first, *b = second;
    double lead = (a->rating.mu - 3 * a->rating.sigma) - (b->rating.mu - 3 * b->rating.sigma);
    return lead != 0 ? (lead < 0) - (lead > 0) : strcmp(a->name, b->name);
}

static void put_rating(us_text *out, const char *name, us_rating rating) {
    us_csv_put_name(out, name);
    us_put_figure_cell(out, rating.mu);
    us_put_figure_cell(out, rating.sigma);
}

static void write_tables(job *j) {
    const us_matches *m = &j->matches;
    us_text *out = &j->results.files[US_TABLE_FILE];
    us_text_put(out, "player,mu,sigma,games\n");
    for (const us_standing *s = j->order; s < j->order + m->name_count; s++) {
        put_rating(out, s->name, s->rating);
        us_text_print(out, ",%d\n", s->games);
    }
    out = &j->results.files[HISTORY_FILE];
    us_text_put(out, "match,line,date,player,mu,sigma\n");
    for (const us_contest *match = m->of; j->runs->history && match < m->of + m->count; match++)
        for (size_t i = match->first; i < match->first + match->count; i++) {
            us_text_print(out, "%d,%d,", (int)(match - m->of) + 1, match->line);
            us_csv_put_name(out, match->date);
            us_text_put(out, ",");
            put_rating(out, m->names[m->entrants[i].player], j->runs->history[i]);
            us_text_put(out, "\n");
        }
}

static void answer(job *j) {
    const us_forecasts *own = &j->runs->forecasts;
    const us_rating_run *best = j->runs;
    json_t *forecasts = json_array(), *standings = json_array();
    us_results_answer(&j->results, "%.60s leads with %.1f, ahead of %.60s with %.1f.",
                      j->order[0].name, j->order[0].rating.mu, j->order[1].name,
                      j->order[1].rating.mu);
    if (own->decided > 0)
        us_results_answer(&j->results, "The favourite won %s of the matches that had a winner.",
                          us_percent(own->called / own->decided).text);
    for (const us_rating_run *run = j->runs; run < j->runs + j->count; run++) {
        best = run->forecasts.log_loss < best->forecasts.log_loss ? run : best;
        forecasts = us_json_push(
            forecasts,
            json_pack("{ss so so}", "method", us_rating_names[run->settings.method], "log_loss",
                      us_json_number(run->forecasts.log_loss / own->matches), "winners_called",
                      us_json_number(run->forecasts.called / own->decided)));
    }
    if (best->forecasts.log_loss >= own->blind_log_loss)
        us_results_answer(&j->results, "The ratings forecast no better than knowing nothing of the "
                                       "players. That is usual with few matches.");
    else
        us_results_answer(
            &j->results, "%s forecast%s with a log loss of %.3f. With no ratings it would be %.3f.",
            us_capitalised(us_words_of(us_rating_names[best->settings.method])).text,
            j->count > 1 ? " best," : "", best->forecasts.log_loss / own->matches,
            own->blind_log_loss / own->matches);
    for (const us_standing *s = j->order; s < j->order + j->matches.name_count; s++)
        standings =
            us_json_push(standings, json_pack("{ss so so si}", "player", s->name, "mu",
                                              us_json_figure(s->rating.mu), "sigma",
                                              us_json_figure(s->rating.sigma), "games", s->games));
    us_results_summarise(&j->results, json_pack("{ss si so so so}", "method",
                                                us_rating_names[j->runs->settings.method],
                                                "matches", (int)j->matches.count, "forecasts",
                                                forecasts, "log_loss_without_ratings",
                                                us_json_number(own->blind_log_loss / own->matches),
                                                "standings", standings));
}

static bool conclude(job *j, us_error *error) {
    us_matches *m = &j->matches;
    if (!(j->order = US_NEW(&m->pool, us_standing, m->name_count, error)))
        return false;
    memcpy(j->order, j->runs->standings, m->name_count * sizeof *j->order);
    qsort(j->order, m->name_count, sizeof *j->order, by_strength);
    write_tables(j);
    answer(j);
    if (!j->options->call.output)
        return true;
    us_words facts = us_phrase("%s, %s, rated by %s", us_counted((int)m->count, "result").text,
                               us_counted((int)m->name_count, "player").text,
                               us_rating_names[j->runs->settings.method]);
    us_text *out =
        us_results_begin_report(&j->results, "Ratings", us_file_name(m->path), facts.text, NULL);
    return us_rating_report(out, m, j->runs, j->count, j->order, j->options->follow, error);
}

static bool run_rate(const void *given, us_error *error) {
    const rate_options *options = given;
    job j = {.options = options, .runs = {{.settings = options->settings}}};
    const char *inputs[] = {options->call.arguments.items[0], options->prior};
    bool ok = (!options->prior || read_earlier(&j, error)) &&
              us_matches_read(&j.matches, inputs[0],
                              (us_match_choices){options->columns, options->lower_wins},
                              &options->call.work, error) &&
              us_results_open(&j.results, &options->call,
                              (const char *const[]){"standings.csv", "history.csv"}, 2,
                              (us_paths){inputs, 1 + (options->prior != NULL)}, error) &&
              rate_all(&j, error) && conclude(&j, error) && us_results_deliver(&j.results, error);
    us_results_close(&j.results);
    us_matches_free(&j.matches);
    free(j.earlier);
    return ok;
}

static bool take_rating(us_value value, void *member, us_error *error) {
    us_rating_settings *settings = member;
    us_span changes = us_span_of(value.text), method = us_span_take(&changes, ':');
    char name[64];
    snprintf(name, sizeof name, "%.*s", US_QUOTED(method));
    if (!us_take_word((us_value){value.option, name, value.pool}, &settings->method, error) ||
        !us_settings_parse(changes, &us_rating_fields, "setting", settings, error))
        return false;
    return (settings->method == US_RATING_ELO
                ? isnan(settings->sigma) && isnan(settings->beta) && isnan(settings->tau)
                : settings->k == us_rating_defaults().k) ||
           US_FAIL(error, "k is only for elo, and sigma, beta and tau only for the others");
}

static void fill_defaults(void *options) {
    ((rate_options *)options)->settings = us_rating_defaults();
}

static bool check_options(const void *given, us_error *error) {
    const us_call *call = given;
    return us_option_needs(call, "follow", call->output != NULL, "-o DIR", error);
}

#define US_OPTIONS rate_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call)},
    {"method", "NAME", "weng-lin, trueskill or elo, then perhaps :KEY=VALUE,... (weng-lin)",
     US_TAKE(take_rating, settings), .words = us_rating_names},
    {"prior", "FILE", "Start from these earlier standings", US_TAKE(us_take_text, prior),
     .kinds = US_INPUT},
    {"follow", "A,B,...", "Plot these players' histories (the leaders')",
     US_TAKE(us_take_text, follow)},
    {"lower-wins", NULL, "The lower score wins, as in golf or a race",
     US_TAKE(us_take_switch, lower_wins)},
    {"columns", "LIST", "Which column is what, by name or number: a=Red,b=Blue,result=3",
     US_TAKE(us_take_text, columns)},
    {US_SHARED(us_format_options, call)},
    {0},
};

const us_command us_rate_command = {
    .name = "rate",
    .argument = "MATCHES",
    .summary = "Rate players from their results",
    .details =
        "MATCHES is a CSV with a row a match (home,away,home_score,away_score; "
        "white,black,result;\n"
        "winner,loser), or a row a player (match,player,team,rank). Prints the standings. With -o, "
        "DIR gets\n"
        "standings.csv, history.csv, summary.json, and report.html with each method's forecasts.\n"
        "\"understudy help ratings\" lists the methods' settings.",
    .options = option_table,
    .size = sizeof(rate_options),
    .fill_defaults = fill_defaults,
    .check = check_options,
    .run = run_rate,
};
