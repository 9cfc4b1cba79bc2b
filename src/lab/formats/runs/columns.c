#include "lab/formats/runs/columns.h"

#include "runtime/base/maths.h"

#include <string.h>

/* Names as us_plain_of() leaves them. A column's own name beats the usual ones, and those the rare.
 */
static const struct {
    const char *name, *usual, *rare;
} known[US_COLUMN_COUNT] = {
    {"run", "runid runname runnumber attempt attemptid trial trialid playthrough episode",
     "session sessionid match matchid gameid trackid"},
    {"player",
     "playerid playername userid username user participant participantid subject subjectid",
     "uid tester testerid agent agentid deviceid clientid steamid accountid nickname nick"},
    {"level", "levelid levelname map mapid mapname scene scenename", "stage maze"},
    {"t", "time timestamp elapsed elapsedtime timeelapsed gametime datetime ts",
     "stamp clock realtime unixtime epoch eventtime createdat timesincestart timetime "
     "timesincelevelload realtimesincestartup ticks"},
    {"x", "", "col column"},
    {"y", "", "row"},
    {"z", "", ""},
    {"position",
     "pos location loc coords coordinates playerposition playerpos worldposition "
     "globalposition transformposition",
     ""},
    {"finished", "completed", ""},
    {"heading", "", ""},
};
/* What stands before or after an axis's letter. */
static const char *const axis_words =
    "pos position loc location coord coords coordinate coordinates world worldpos worldposition "
    "player playerpos playerposition globalposition transformposition poseposition p";

enum { OWN, USUAL, RARE, UNKNOWN };

const char *us_column_name(us_column column) {
    return known[column].name;
}

double us_units_a_second(const char *unit) {
    static const struct {
        const char *names;
        double in_a_second;
    } units[] = {{"days", 1.0 / 86400},
                 {"min mins minutes", 1.0 / 60},
                 {"s sec secs seconds", 1},
                 {"ms msec millis milliseconds", 1e3},
                 {"us \u00b5s usec micros microseconds", 1e6},
                 {"ns nsec nanos nanoseconds", 1e9}};
    size_t digits = strspn(unit, "0123456789.");
    double amount = 1;
    if (digits > 0 && (!us_read_number((us_span){unit, digits}, &amount) || amount == 0))
        return 0;
    for (int i = 0; i < US_COUNT(units); i++)
        if (us_is_among(unit + digits, units[i].names))
            return units[i].in_a_second / amount;
    return digits > 0 && us_is_among(unit + digits, "fps hz") ? amount : 0;
}

/* Without a remark in brackets, which `remark` gets: "x (m)", "Time [ms]". */
static us_plain bare_name(us_span name, us_plain *remark) {
    size_t length = 0;
    while (length < name.length && (length == 0 || !strchr("([", name.bytes[length])))
        length++;
    *remark = us_plain_of(us_span_from(name, length));
    return us_plain_of((us_span){name.bytes, length});
}

static int rank_word(const char *word, us_column column) {
    return strcmp(word, known[column].name) == 0    ? OWN
           : us_is_among(word, known[column].usual) ? USUAL
           : us_is_among(word, known[column].rare)  ? RARE
                                                    : UNKNOWN;
}

/* Such as "time_ms" and "seconds". Returns the units in a second, or 0. */
static double unit_in_name(const char *word) {
    if (strpbrk(word, "0123456789") && !strstr(word, "fps") && !strstr(word, "hz"))
        return 0;
    if (strlen(word) > 1 && us_units_a_second(word) > 0 && !us_is_among(word, "min days"))
        return us_units_a_second(word);
    for (size_t length = 1; word[0] && word[length]; length++) {
        us_plain stem = us_plain_of((us_span){word, length});
        bool unsure = strcmp(word, "ts") == 0 || strcmp(word, "timestamps") == 0;
        if (!unsure && rank_word(stem.text, US_COLUMN_T) != UNKNOWN &&
            us_units_a_second(word + length) > 0)
            return us_units_a_second(word + length);
    }
    return 0;
}

static bool names_axis(const char *word, char axis) {
    size_t length = strlen(word);
    return length > 1 && ((word[0] == axis && us_is_among(word + 1, axis_words)) ||
                          (word[length - 1] == axis &&
                           us_is_among(us_plain_of((us_span){word, length - 1}).text, axis_words)));
}

static int rank_name(us_span name, us_column column) {
    us_plain remark, word = bare_name(name, &remark);
    int rank = rank_word(word.text, column);
    if (column == US_COLUMN_POSITION && strlen(remark.text) == 1 && strchr("xyz", remark.text[0]))
        return UNKNOWN;
    if (rank == UNKNOWN && column == US_COLUMN_T && unit_in_name(word.text) > 0)
        return USUAL;
    if (rank == UNKNOWN && column >= US_COLUMN_X && column <= US_COLUMN_Z &&
        (names_axis(word.text, known[column].name[0]) ||
         names_axis(us_plain_of(name).text, known[column].name[0])))
        return USUAL;
    return rank;
}

/* Fills `names` for the columns that are given. An empty name leaves a column out. */
static bool parse_given(const char *given, us_span names[US_COLUMN_COUNT], us_error *error) {
    memset(names, 0, US_COLUMN_COUNT * sizeof *names);
    for (us_span rest = us_span_of(given ? given : ""); rest.length > 0;) {
        us_span pair = us_span_take(&rest, ','), name = pair;
        us_plain word = us_plain_of(us_span_take(&name, '='));
        int column = 0;
        while (column < US_COLUMN_COUNT && rank_word(word.text, column) > USUAL)
            column++;
        if (column == US_COLUMN_COUNT || !memchr(pair.bytes, '=', pair.length))
            return US_FAIL(error,
                           "\"%.*s\" is not such as t=stamp; before the = comes run, player, "
                           "level, t, x, y, z, position, finished or heading",
                           US_QUOTED(pair));
        names[column] = us_span_trimmed(name);
    }
    return true;
}

bool us_columns_check(const char *given, us_error *error) {
    us_span names[US_COLUMN_COUNT];
    return parse_given(given, names, error);
}

/* By its number from 1, its name, or that name loosely; else -1. */
static int place_of(const us_row *header, us_span name) {
    double number;
    if (us_read_number(name, &number))
        return number >= 1 && number <= header->count ? (int)number - 1 : -1;
    for (int loosely = 0; loosely < 2; loosely++)
        for (int i = 0; i < header->count; i++)
            if (loosely ? strcmp(us_plain_of(header->cells[i]).text, us_plain_of(name).text) == 0
                        : us_span_equals(header->cells[i], name))
                return i;
    return -1;
}

static bool is_taken(const us_columns *columns, int place) {
    for (int column = 0; column < US_COLUMN_COUNT; column++)
        if (columns->places[column] == place)
            return true;
    return false;
}

typedef struct matching {
    us_columns columns;
    us_span given[US_COLUMN_COUNT];
    int ranks[US_COLUMN_COUNT];
    int rivals[US_COLUMN_COUNT]; /* A second column that is as likely, or -1. */
} matching;

static void match_by_name(const us_row *header, matching *m, us_column column) {
    int place = -1;
    for (int i = 0; i < header->count; i++) {
        int rank = is_taken(&m->columns, i) ? UNKNOWN : rank_name(header->cells[i], column);
        if (rank < m->ranks[column]) {
            m->ranks[column] = rank;
            m->rivals[column] = -1;
            place = i;
        } else if (rank == m->ranks[column] && rank != UNKNOWN) {
            m->rivals[column] = i;
        }
    }
    m->columns.places[column] = place;
}

static bool match(const us_row *header, const char *given, matching *m, us_error *error) {
    if (!parse_given(given, m->given, error))
        return false;
    int *places = m->columns.places;
    for (int column = 0; column < US_COLUMN_COUNT; column++) {
        places[column] = m->given[column].length > 0 ? place_of(header, m->given[column]) : -1;
        m->ranks[column] = UNKNOWN;
        m->rivals[column] = -1;
    }
    us_span time = places[US_COLUMN_T] >= 0 ? header->cells[places[US_COLUMN_T]] : us_span_of("");
    m->columns.headless = time.length > 0 && strchr("0123456789-.", time.bytes[0]);
    for (int column = 0; !m->columns.headless && column < US_COLUMN_COUNT;
         column++) { /* Whoever names y means the ground's second axis, and whoever names a
                        position, that. */
        bool axis = column >= US_COLUMN_X && column <= US_COLUMN_Z;
        bool settled = (column == US_COLUMN_Z && m->given[US_COLUMN_Y].length > 0) ||
                       (axis && m->given[US_COLUMN_POSITION].length > 0) ||
                       (column == US_COLUMN_POSITION && places[US_COLUMN_X] >= 0);
        if (!m->given[column].bytes && !settled)
            match_by_name(header, m, column);
    }
    if (places[US_COLUMN_Y] < 0) {
        places[US_COLUMN_Y] = places[US_COLUMN_Z];
        places[US_COLUMN_Z] = -1;
    }
    return true;
}

/* The first that is needed and not there; US_COLUMN_COUNT if none. */
static us_column first_lacking(const us_columns *columns) {
    for (int column = US_COLUMN_T; column <= US_COLUMN_Y; column++)
        if (columns->places[column] < 0 &&
            (column == US_COLUMN_T || columns->places[US_COLUMN_POSITION] < 0))
            return column;
    return US_COLUMN_COUNT;
}

int us_player_column(const us_row *header) {
    matching m = {0};
    return match(header, NULL, &m, NULL) ? m.columns.places[US_COLUMN_PLAYER] : -1;
}

int us_columns_judge(const void *given, const us_row *header) {
    matching m = {0};
    if (!match(header, given, &m, NULL))
        return 0;
    int score = first_lacking(&m.columns) == US_COLUMN_COUNT ? US_SURE_HEADER : 0;
    for (int column = 0; column < US_COLUMN_COUNT; column++)
        score += m.columns.places[column] >= 0;
    return score;
}

static bool fail_for_want(const us_row *header, us_span name, const char *role, us_error *error) {
    us_text names = {0};
    for (int i = 0; i < US_MIN(header->count, 16); i++)
        us_text_print(&names, "%s%.*s", i ? ", " : "", (int)US_MIN(header->cells[i].length, 40),
                      header->cells[i].bytes);
    us_error_set(error,
                 "there is no column \"%.*s\"; say with --columns %s=NAME which of these it is: %s",
                 US_QUOTED(name), role, us_text_string(&names));
    us_text_free(&names);
    return false;
}

bool us_columns_find(const us_row *header, const char *given, us_columns *out, us_error *error) {
    matching m = {.columns.standard = true};
    if (!match(header, given, &m, error))
        return false;
    *out = m.columns;
    for (int column = 0; column < US_COLUMN_COUNT; column++) {
        const char *role = known[column].name;
        if (m.given[column].length > 0 && place_of(header, m.given[column]) < 0)
            return fail_for_want(header, m.given[column], role, error);
        if (m.rivals[column] >= 0 && m.columns.places[column] >= 0)
            return US_FAIL(error,
                           "two columns could be %s, \"%.*s\" and \"%.*s\"; choose with --columns "
                           "%s=NAME, or by number: %s=%d",
                           role, US_QUOTED(header->cells[m.columns.places[column]]),
                           US_QUOTED(header->cells[m.rivals[column]]), role, role,
                           m.columns.places[column] + 1);
        m.columns.standard &= column > US_COLUMN_Y || m.ranks[column] == OWN;
    }
    us_column lacking = first_lacking(&m.columns);
    if (lacking < US_COLUMN_COUNT)
        return fail_for_want(header, us_span_of(known[lacking].name), known[lacking].name, error);
    *out = m.columns;
    us_span time = header->cells[out->places[US_COLUMN_T]];
    us_plain remark, word = bare_name(time, &remark);
    out->units_a_second = fmax(us_units_a_second(remark.text), unit_in_name(word.text));
    out->plain_time = m.ranks[US_COLUMN_T] == OWN;
    out->standard &= out->places[US_COLUMN_Z] < 0;

    return true;
}
