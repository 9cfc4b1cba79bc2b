/* Writing the runs table: CSV with run,player,level,t,x,y and optionally finished and heading. */
#pragma once

#include "lab/formats/text.h"
#include "runtime/world/run.h"

/* Which of the optional columns a table has. */
typedef struct us_runs_columns {
    bool finished, heading;
} us_runs_columns;

void us_runs_table_put_header(us_text *text, us_runs_columns columns);
void us_runs_table_put_run(us_text *text, us_runs_columns columns, const us_run *run);

/* Whether the run is one that this program's bots made, going by its player: bot-KIND-NUMBER. */
bool us_is_bot_run(const us_run *run);

#define US_BOT_PREFIX "bot-"
