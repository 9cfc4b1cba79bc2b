#include "lab/imitation/report.h"

#include "lab/maths/statistics.h"
#include "lab/page/page.h"
#include "lab/page/plots/plot.h"
#include "lab/text/tables/csv.h"

enum { MOST_ROWS = 40, ROW_SECONDS = 30, ROW_HEIGHT = 18, LEFT = 150 };

static double shot_share(const int *counts, int shot) {
    return counts[shot] /
           fmax(counts[US_STRAIGHT_SHOT] + counts[US_LEFT_BANK] + counts[US_RIGHT_BANK], 1);
}

static void answer(us_results *results, const us_imitation *im, const int *counts) {

    us_results_answer(
        results, "It watched %s of %s in %s, by %s%s.", us_duration(im->shown.seconds).text,
        im->game, us_counted(im->shown.recordings, "recording").text, us_names_in(im->players).text,
        json_object_size(im->players) > 1 ? "; " US_PARAM "player NAME takes one" : "");
    if (im->hockey)
        us_results_answer(results, "The points went %.0f to them and %.0f against.", im->points[0],
                          im->points[1]);
    const int *mixes[] = {counts, im->own_counts};
    for (int i = 0; im->hockey && i < 2; i++)
        us_results_answer(results, "%s %s are %s straight, %s off the left and %s off the right.",
                          i == 0                   ? "Their"
                          : im->settings->practice ? "After practice, the imitator's"
                                                   : "The imitator's",
                          us_counted(mixes[i][0] + mixes[i][1] + mixes[i][2], "shot").text,
                          us_percent(shot_share(mixes[i], 0)).text,
                          us_percent(shot_share(mixes[i], 1)).text,
                          us_percent(shot_share(mixes[i], 2)).text);
    if (!im->hockey)
        us_results_answer(results, "%d of those runs reached the finish.", im->finished);
    for (const us_imitator_trial *t = im->trials; t < im->trials + im->trial_count; t++) {
        if (t->count == 0)
            continue;
        us_interval interval = us_share_interval(t->shares[0] * t->count, t->count);
        us_words after = {""};
        if (im->settings->practice && isfinite(t->shares[1]))
            after = us_phrase(", and %s after practice", us_percent(t->shares[1]).text);
        us_results_answer(results, "%s %.60s%s it %s %s of %s (%s)%s.",
                          im->hockey ? "Against" : "On", t->name,
                          im->hockey || t->watched ? "" : ", which it never watched,",
                          im->hockey ? "wins" : "finishes", us_percent(t->shares[0]).text,
                          us_counted(t->count, im->hockey ? "point" : "run").text,
                          us_percent_range(interval).text, after.text);
    }
}

static void summarise(us_results *results, const us_imitation *im, const int *counts) {
    json_t *watched = json_object(), *own = json_object(), *trials = json_array();
    for (int i = 0; i < US_PRIMITIVES; i++) {
        watched = us_json_with(watched, us_primitive_names(im)[i], json_integer(counts[i]));
        own = im->hockey
                  ? us_json_with(own, us_primitive_names(im)[i], json_integer(im->own_counts[i]))
                  : own;
    }
    for (const us_imitator_trial *t = im->trials; t < im->trials + im->trial_count; t++)
        trials = us_json_push(
            trials,
            json_pack("{ss sb si so so}", "name", t->name, im->hockey ? "practised" : "watched",
                      t->watched && (!im->hockey || im->settings->practice), "count", t->count,
                      "share", us_json_number(t->shares[0]), "share_after_practice",
                      us_json_number(im->settings->practice ? t->shares[1] : NAN)));
    us_results_summarise(
        results, json_pack("{ss si so so so so}", "game", im->game, "recordings",
                           im->shown.recordings, "seconds", us_json_number(im->shown.seconds),
                           "primitives", watched, "imitators_primitives", own, "trials", trials));
}

static const char *run_of(const us_imitation *im, const us_segment *segment) {
    const char *name = json_string_value(json_array_get(im->runs, segment->recording));
    return name ? name : "";
}

static void put_table(us_text *out, const us_imitation *im) {
    us_text_put(out, "run,from,to,primitive\n");
    for (const us_segment *s = im->shown.segments; s < im->shown.segments + im->shown.segment_count;
         s++) {
        us_csv_put_name(out, run_of(im, s));
        us_put_figure_cell(out, s->from);
        us_put_figure_cell(out, s->to);
        us_text_print(out, ",%s\n", us_primitive_names(im)[s->primitive]);
    }
}

static const char *colour_of(int primitive) {
    return primitive == US_PRIMITIVES - 1 ? "#d5dae0" : us_group_colour(primitive);
}

/* A row for each half minute. Returns how many, of which it draws those that there is room for. */
static int put_rows(us_text *out, const us_imitation *im) {
    const double scale = (1000.0 - LEFT) / ROW_SECONDS;
    int rows = 0, part = -1;
    for (const us_segment *first = im->shown.segments, *s = first;
         s < first + im->shown.segment_count && rows <= MOST_ROWS; s++) {
        part = s == first || s->recording != s[-1].recording ? -1 : part;
        for (double from = s->from; from < s->to && rows <= MOST_ROWS;) {
            double start = floor(from / ROW_SECONDS) * ROW_SECONDS,
                   to = fmin(s->to, start + ROW_SECONDS);
            if (part != (int)fmin(start, 1e9) && ++rows <= MOST_ROWS)
                us_markup(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s%s%s</text>",
                          LEFT - 8, rows * ROW_HEIGHT + 13, part < 0 ? run_of(im, s) : "",
                          part < 0 ? "" : "+ ", part < 0 ? "" : us_duration(start).text);
            part = (int)fmin(start, 1e9);
            if (rows <= MOST_ROWS)
                us_markup(out,
                          "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" "
                          "fill=\"%s\"><title>%s, at %.1f s</title></rect>",
                          LEFT + (from - start) * scale, rows * ROW_HEIGHT + 2,
                          fmax((to - from) * scale - 1, 0.5), ROW_HEIGHT - 4,
                          colour_of(s->primitive), us_primitive_names(im)[s->primitive], s->from);
            from = to > from ? to : s->to;
        }
    }
    return rows;
}

static void put_timeline(us_text *out, const us_imitation *im, const int *counts) {
    us_text drawing = {0};
    int rows = put_rows(&drawing, im);
    us_page_section(out, "The primitives, as they came");
    us_markup(out, "<p class=\"legend\">");
    for (int i = 0; i < US_PRIMITIVES; i++)
        us_plot_key(out, colour_of(i),
                    us_phrase("%s (%d)", us_primitive_names(im)[i], counts[i]).text);
    us_markup(out,
              "</p><svg viewBox=\"0 0 1020 %d\" role=\"img\" aria-label=\"Timeline of primitives\" "
              "font-size=\"12\" width=\"100%%\">",
              (US_MIN(rows, MOST_ROWS) + 1) * ROW_HEIGHT);
    for (int seconds = 0; seconds <= ROW_SECONDS; seconds += 5)
        us_markup(out, "<text x=\"%d\" y=\"12\" text-anchor=\"middle\">%d s</text>",
                  LEFT + (1000 - LEFT) * seconds / ROW_SECONDS, seconds);
    us_text_put(out, us_text_string(&drawing));
    us_markup(out, "</svg>");
    us_page_note(
        out, "%s",
        rows > MOST_ROWS
            ? us_spelled(im->work, "These are the first; " US_PARAM "csv prints them all.").message
            : "");
    us_page_section_end(out);
    us_text_free(&drawing);
}

void us_imitation_report(us_results *results, const us_imitation *im) {
    int counts[US_PRIMITIVES];
    us_demonstrations_count(&im->shown, counts);
    answer(results, im, counts);
    summarise(results, im, counts);
    put_table(&results->files[US_TABLE_FILE], im);
    us_text *out = us_results_begin_report(
        results, "Imitation", im->game, us_counted((int)im->shown.segment_count, "primitive").text,
        im->hockey ? "Novice, regular and expert are scripted bots. Brackets hold 95% intervals."
                   : "Brackets hold 95% intervals.");
    put_timeline(out, im, counts);
    us_page_end(out);
}
