#include "lab/logs/rows/headings.h"

#include <math.h>
#include <string.h>

/* Names as us_plain_of() leaves them. */
static const struct {
    const char *name, *usual, *rare;
} known[US_COLUMN_COUNT] = {
    {"run", "runid runname runnumber attempt attemptid trial trialid playthrough episode",
     "session sessionid match matchid gameid trackid"},
    {"player",
     "playerid playername userid username user participant participantid subject subjectid",
     "uid tester testerid agent agentid deviceid clientid steamid accountid nickname nick ppid"},
    {"level", "levelid levelname map mapid mapname scene scenename", "stage maze buildindex"},
    {"t", "time timestamp elapsed elapsedtime timeelapsed gametime datetime ts",
     "stamp clock realtime unixtime epoch eventtime createdat timesincestart timetime "
     "timesincelevelload realtimesincestartup ticks filetime unscaledtime utcnow"},
    {"x", "", "col column"},
    {"y", "", "row"},
    {"z", "", ""},
    {"position",
     "pos location loc coords coordinates playerposition playerpos worldposition "
     "globalposition transformposition",
     ""},
    {"finished", "completed", ""},
    {"heading", "", ""},
    {"paused", "ispaused gamepaused isgamepaused bispaused treepaused", ""},
    {"time_scale", "timescale timetimescale enginetimescale timedilation", ""},
};
/* What stands before or after an axis's letter. */
static const char *const axis_words =
    "pos position loc location coord coords coordinate coordinates world worldpos worldposition "
    "player playerpos playerposition globalposition transformposition poseposition p";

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

static us_fit rank_word(const char *word, us_column column) {
    return strcmp(word, known[column].name) == 0    ? US_OWN_NAME
           : us_is_among(word, known[column].usual) ? US_USUAL_NAME
           : us_is_among(word, known[column].rare)  ? US_RARE_NAME
                                                    : US_UNKNOWN_NAME;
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
        if (!unsure && rank_word(stem.text, US_COLUMN_T) != US_UNKNOWN_NAME &&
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

bool us_heading_counts(us_span heading, const char *things) {
    us_plain remark, plain = bare_name(heading, &remark);
    const char *word = plain.text + (strncmp(plain.text, "current", 7) == 0 ? 7 : 0);
    for (size_t length = strlen(word); length > 0; length--)
        if ((!word[length] ||
             us_is_among(word + length, "id name number num no nr index idx uuid guid")) &&
            us_is_among(us_plain_of((us_span){word, length}).text, things))
            return true;
    return false;
}

us_fit us_heading_fit(us_span name, us_column column) {
    us_plain remark, word = bare_name(name, &remark);
    us_fit rank = rank_word(word.text, column);
    if (rank == US_UNKNOWN_NAME && column <= US_COLUMN_LEVEL)
        return us_heading_counts(name, known[column].name) ||
                       us_heading_counts(name, known[column].usual)
                   ? US_DERIVED_NAME
               : column == US_COLUMN_RUN && us_heading_counts(name, "session") ? US_RARE_NAME
                                                                               : US_UNKNOWN_NAME;
    if (column == US_COLUMN_POSITION && strlen(remark.text) == 1 && strchr("xyz", remark.text[0]))
        return US_UNKNOWN_NAME;
    if (rank == US_UNKNOWN_NAME && column == US_COLUMN_T && unit_in_name(word.text) > 0)
        return US_USUAL_NAME;
    if (rank == US_UNKNOWN_NAME && column >= US_COLUMN_X && column <= US_COLUMN_Z &&
        (names_axis(word.text, known[column].name[0]) ||
         names_axis(us_plain_of(name).text, known[column].name[0])))
        return US_USUAL_NAME;
    return rank;
}

bool us_log_choose_time_unit(us_log_choices *choices, const char *unit, us_error *error) {
    choices->frames = strstr(unit, "fps") || strstr(unit, "hz");
    return (choices->units_a_second = us_units_a_second(unit)) > 0 ||
           US_FAIL(error, "\"%s\" is none of s, ms, us, ns, min, days and such as 100ns or 60fps",
                   unit);
}

double us_heading_unit(us_span heading) {
    us_plain remark, word = bare_name(heading, &remark);
    return fmax(us_units_a_second(remark.text), unit_in_name(word.text));
}
