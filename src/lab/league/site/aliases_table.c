#include "lab/league/site/aliases_table.h"

#include "lab/text/spelling.h"
#include "lab/text/tables/csv.h"

enum { LONGEST_ALIAS = 100 };

typedef struct reader {
    json_t *aliases;
    int bot, alias; /* Both 0 until the header is read. */
    us_text room;
} reader;

static int judge_header(const void *context, const us_row *row) {
    (void)context;
    return us_csv_column(row, "bot") >= 0 && us_csv_column(row, "alias") >= 0 ? US_SURE_HEADER : 0;
}

static bool read_row(void *context, const us_row *row, us_error *error) {
    reader *r = context;
    if (r->bot == r->alias) {
        r->bot = us_csv_column(row, "bot");
        r->alias = us_csv_column(row, "alias");
        return judge_header(NULL, row) || US_FAIL(error, "the header must be bot,alias");
    }
    us_span bot = us_name_tidied(us_csv_name(us_row_cell(row, r->bot)), &r->room),
            alias = us_csv_name(us_row_cell(row, r->alias));
    if (!us_text_check(&r->room, error))
        return false;
    if (alias.length == 0)
        return true;
    if (bot.length == 0)
        return US_FAIL(error, "this row lacks its bot; complete it or remove it");
    if (json_object_getn(r->aliases, bot.bytes, bot.length))
        return US_FAIL(error, "\"%.*s\" is there twice; remove one", US_QUOTED(bot));
    return (alias.length <= LONGEST_ALIAS &&
            json_object_setn_new(r->aliases, bot.bytes, bot.length,
                                 json_stringn(alias.bytes, alias.length)) == 0) ||
           US_FAIL(error, "an alias must be text of up to %d bytes", LONGEST_ALIAS);
}

bool us_aliases_read(const char *path, json_t *aliases, us_error *error) {
    us_input input;
    us_dialect dialect;
    reader r = {.aliases = aliases};
    bool ok = us_input_open(&input, path, 1e7, error) &&
              (us_csv_find_header(input.text, judge_header, NULL, &dialect) > 0 ||
               US_FAIL(error, "%s: has no header bot,alias; add one", path)) &&
              us_csv_read(&input.stream, dialect, read_row, &r, error);
    us_text_free(&r.room);
    us_input_close(&input);
    return ok;
}
