#include "lab/page/page.h"

#include "lab/page/words.h"
#include "lab/text/files/built_in.h"

#include <string.h>

void us_page_begin(us_text *out, const char *kind, const char *title, const char *facts) {
    us_markup(
        out,
        "<!doctype html>\n<html lang=\"en\" class=\"report\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
        "<title>%s: %s</title>\n<style>\n",
        kind, title);
    us_text_put(out, us_built_in("web/report/report.css").bytes);
    us_text_put(out, us_built_in("web/report/map.css").bytes);
    us_text_put(out, us_built_in("web/report/dark.css").bytes);
    us_markup(out,
              "</style>\n</head>\n<body>\n<header><p class=\"kind\">Understudy &middot; %s</p>"
              "<h1>%s</h1><p class=\"facts\">%s</p></header>\n<main>\n",
              kind, title, facts);
}

void us_page_section(us_text *out, const char *title) {
    us_markup(out, "<section><h2>%s</h2>", title);
}

void us_page_section_end(us_text *out) {
    us_text_put(out, "</section>\n");
}

void us_page_note(us_text *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    us_text_put(out, "<p class=\"note\">");
    us_vmarkup(out, format, arguments);
    us_text_put(out, "</p>");
    va_end(arguments);
}

void us_page_figure(us_text *out, const char *title) {
    us_markup(out, "<figure><figcaption><b>%s</b></figcaption>", title);
}

void us_page_switch(us_text *out, const char *name, int id, const char *first, const char *second) {
    for (int view = 0; view < 2; view++)
        us_markup(out,
                  "<input type=\"radio\" class=\"%s\" name=\"%s-%d\" id=\"%s-%d-%d\"%s><label "
                  "for=\"%s-%d-%d\">%s</label>",
                  view ? "second" : "first", name, id, name, id, view, view ? "" : " checked", name,
                  id, view, view ? second : first);
}

void us_page_list(us_text *out, const us_text *lines) {
    us_markup(out, "<ul>");
    for (us_span rest = us_span_of(us_text_string(lines)); rest.length > 0;) {
        us_markup(out, "<li>");
        us_markup_span(out, us_span_take(&rest, '\n'));
        us_markup(out, "</li>");
    }
    us_markup(out, "</ul>");
    out->failed |= lines->failed;
}

void us_page_table(us_text *out, const char *look, const char *headings) {
    us_markup(out, "<div class=\"table%s%s\"><table><thead><tr>", *look ? " " : "", look);
    us_page_headings(out, headings);
}

void us_page_headings(us_text *out, const char *headings) {
    do {
        bool words = *headings == '<';
        us_span heading = {headings + words, strcspn(headings + words, "|")};
        us_text_put(out, words ? "<th class=\"text\">" : "<th>");
        us_markup_span(out, heading);
        us_text_put(out, "</th>");
        headings = heading.bytes + heading.length;
    } while (*headings++ == '|');
}

void us_page_rows(us_text *out) {
    us_text_put(out, "</tr></thead><tbody>");
}

void us_page_table_end(us_text *out) {
    us_text_put(out, "</tbody></table></div>");
}

void us_page_time_cell(us_text *out, double seconds) {
    us_markup(out, "<td>%s</td>", isinf(seconds) ? "\u2013" : us_duration(seconds).text);
}

void us_page_end(us_text *out) {
    static const char *const scripts[] = {"web/report/replay.js", "web/report/zoom.js",
                                          "web/report/tables.js", "web/report/lettering.js"};
    us_text_put(out, "</main>\n");
    for (int i = 0; i < US_COUNT(scripts); i++)
        us_text_print(out, "<script type=\"module\">\n%s</script>\n",
                      us_built_in(scripts[i]).bytes);
    us_text_put(out, "</body>\n</html>\n");
}

const char *us_group_colour(int group) {
    /* Okabe and Ito's, without the pale yellow, and then three of Tol's. */
    static const char *const colours[] = {"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00",
                                          "#56b4e9", "#332288", "#999933", "#882255", "#555555"};
    return colours[group % US_COUNT(colours)];
}
