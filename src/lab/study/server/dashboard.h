/* The parts of the dashboard, as HTML. A button's name says what web/study/dashboard.js does with
 * its value. */
#pragma once

#include "lab/study/server/exchange.h"

enum { US_MOST_LISTED = 200 };

/* dashboard_lists.c: from the attempts' table, and from the participants'. */
void us_put_run_list(us_text *out, const json_t *attempts);
void us_put_participant_list(us_text *out, const json_t *people);

/* downloads.c */
void us_put_downloads(us_text *out);
void us_put_own_downloads(us_text *out, const char *participant, bool answers, bool judgements);
