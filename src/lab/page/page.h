/* A report: one HTML file, with its style and script inside, that asks for nothing else. */
#pragma once

#include "lab/page/markup.h"

/* `kind` is the small line above the title, and `facts` the line under it. */
void us_page_begin(us_text *out, const char *kind, const char *title, const char *facts);

/* Opens a section with its heading, and closes it. */
void us_page_section(us_text *out, const char *title);
void us_page_section_end(us_text *out);

/* A paragraph in small type, formatted as by us_markup(). */
void us_page_note(us_text *out, const char *format, ...) US_PRINTF(2);

/* Opens a <figure> with its title above. The caller closes it. */
void us_page_figure(us_text *out, const char *title);

/* Within a <div class="views">: a switch between its later divs of the classes "first" and
 * "second". */
void us_page_switch(us_text *out, const char *name, int id, const char *first, const char *second);

/* A list with an item for each line. */
void us_page_list(us_text *out, const us_text *lines);

/*
 * Begins a table and its head. `look` may have "tall", "narrow" and "sorted". A sorted table's
 * cells give their values as data-value, or sort by their text. The headings are as
 * "Rank|<Player|Wins", where "<" marks a column of words, which are set left. More may follow, by
 * us_page_headings() or as <th> elements; then comes us_page_rows().
 */
void us_page_table(us_text *out, const char *look, const char *headings);
void us_page_headings(us_text *out, const char *headings);
void us_page_rows(us_text *out);
void us_page_table_end(us_text *out);

/* A table of more rows should be "tall", and so scroll. */
enum { US_MOST_ROWS_IN_VIEW = 40 };

/* A <td> with a duration, or a dash for never. */
void us_page_time_cell(us_text *out, double seconds);

void us_page_end(us_text *out);

/* The colour of a style or another group, from a palette that colour-blind readers can follow. */
const char *us_group_colour(int group);

#define US_PEOPLE_COLOUR "#c4510a"
#define US_BOTS_COLOUR "#1769aa"

/* For what belongs to neither: a main line, a baseline, and a background. */
#define US_INK_COLOUR "currentColor"
#define US_GREY_COLOUR "#7b8794"
#define US_PALE_COLOUR "#9aa5b1"

/* Floor that is out of sight or out of reach. */
#define US_UNSEEN_COLOUR "#d8cdf0"
