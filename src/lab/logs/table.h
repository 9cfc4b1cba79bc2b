/* Writing the runs table: CSV with run,player,level,t,x,y and optionally finished and heading. */
#pragma once

#include "lab/text/text.h"
#include "runtime/world/run.h"

/* Which of the optional columns a table has. */
typedef struct us_runs_columns {
    bool finished, heading;
} us_runs_columns;

/* A row's first cells: run,player,level. */
void us_put_run_names(us_text *out, const us_run *run);

void us_runs_table_put_header(us_text *text, us_runs_columns columns);
void us_runs_table_put_run(us_text *text, us_runs_columns columns, const us_run *run);

/* Whether the run is one that this program's bots made, going by its player: bot-KIND-NUMBER. */
bool us_is_bot_run(const us_run *run);

#define US_BOT_PREFIX "bot-"

/* Such a name, for a kind of bot with no dash in it. */
typedef struct us_bot_name {
    char text[48];
} us_bot_name;
us_bot_name us_bot_name_of(const char *kind, int number);
