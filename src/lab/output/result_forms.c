#include "lab/output/result_forms.h"

#include "lab/platform/mapped_file.h"
#include "lab/text/scan.h"
#include "runtime/playtest/persona/cast.h"

#include <stdio.h>
#include <string.h>

#define PAGE(kind) "<!doctype html>", "<p class=\"kind\">Understudy &middot; " kind "<"
#define KEY(key) "\n  \"" key "\":"
#define FITTED_TO(runs, players, levels)                                                           \
    "\"runs\": " runs ",\n    \"players\": " players ",\n    \"levels\": " levels ","
#define RUNS "run,player,level,t,x,y"
#define RECORDING "{\"format_version\":1,\"kind\":\"recording\""
#define STANDINGS                                                                                  \
    "bot,rank,rating,sigma,points,played,wins,draws,losses,forfeits,scored,conceded,division,"     \
    "status"

/* A file whose name fits a pattern, that starts with a text, holds another and lacks a third. */
typedef struct form {
    const char *command;
    us_form_evidence evidence;
    const char *name, *start, *holds, *lacks;
} form;

/* Files that show their maker by themselves. The first row that fits decides. */
static const form forms[] = {
    {"playtest", US_FORM_LIKELY, "*", PAGE("Playtest"), NULL},
    {"compare", US_FORM_LIKELY, "*", PAGE("Comparison"), NULL},
    {"check", US_FORM_LIKELY, "*", PAGE("Check"), NULL},
    {"styles", US_FORM_LIKELY, "*", PAGE("Styles"), NULL},
    {"distance", US_FORM_LIKELY, "*", PAGE("Distances"), NULL},
    {"cluster", US_FORM_LIKELY, "*", PAGE("Clusters"), NULL},
    {"project", US_FORM_LIKELY, "*", PAGE("Projection"), NULL},
    {"hmm", US_FORM_LIKELY, "*", PAGE("Hidden Markov model"), NULL},
    {"sweep", US_FORM_LIKELY, "*", PAGE("Sweep"), NULL},
    {"stats", US_FORM_LIKELY, "*", PAGE("Statistics"), NULL},
    {"match", US_FORM_LIKELY, "*", PAGE("Match"), NULL},
    {"rate", US_FORM_LIKELY, "*", PAGE("Ratings"), NULL},
    {"navigate", US_FORM_LIKELY, "report.html", PAGE("Navigation"), NULL},
    {"navigate", US_FORM_EVIDENT, "*", PAGE("Navigation"), NULL},
    {"league", US_FORM_EVIDENT, "*", PAGE("League"), NULL},
    {"replay", US_FORM_EVIDENT, "*", PAGE("Replay"), NULL},
    {"evolve", US_FORM_EVIDENT, "*", PAGE("Evolution"), NULL},
    {"imitate", US_FORM_EVIDENT, "*", PAGE("Imitation"), NULL},

    {"compare", US_FORM_LIKELY, "summary.json", "{", KEY("changes"), NULL},
    {"playtest", US_FORM_LIKELY, "summary.json", "{", KEY("trust"), NULL},
    {"check", US_FORM_LIKELY, "summary.json", "{", "\n      \"completable\":", NULL},
    {"styles", US_FORM_LIKELY, "summary.json", "{", KEY("styles"), NULL},
    {"distance", US_FORM_LIKELY, "summary.json", "{", KEY("metric"), NULL},
    {"cluster", US_FORM_LIKELY, "summary.json", "{", KEY("merges"), NULL},
    {"project", US_FORM_LIKELY, "summary.json", "{", KEY("points"), NULL},
    {"hmm", US_FORM_LIKELY, "summary.json", "{", KEY("fitted_runs"), NULL},
    {"sweep", US_FORM_LIKELY, "summary.json", "{", KEY("runs_a_setting"), NULL},
    {"stats", US_FORM_LIKELY, "summary.json", "{", KEY("tests"), NULL},
    {"match", US_FORM_LIKELY, "summary.json", "{", KEY("mean_seconds"), NULL},
    {"rate", US_FORM_LIKELY, "summary.json", "{", KEY("forecasts"), NULL},
    {"navigate", US_FORM_LIKELY, "summary.json", "{", KEY("task"), NULL},
    {"league", US_FORM_LIKELY, "summary.json", "{", KEY("estimated_seconds"), NULL},

    {"export", US_FORM_ANNOTATED, "participants.csv", "player,recruit,repeat,", NULL, NULL},
    {"export", US_FORM_ANNOTATED, "judging.csv", "level,view,kind,judges,", NULL, NULL},
    {"league", US_FORM_LIKELY, "standings.csv", STANDINGS "\n", NULL, NULL},
    {"league", US_FORM_ANNOTATED, "standings.csv", STANDINGS ",alias\n", NULL, NULL},
    {"shard", US_FORM_EVIDENT, "*.shard", "{\"kind\":\"shard\",", NULL, NULL},
    {"evolve", US_FORM_EVIDENT, "*", "USSW", NULL, NULL},
    {"evolve", US_FORM_EVIDENT, "*", "USab", NULL, NULL},
    {"imitate", US_FORM_EVIDENT, "*", "USHK", NULL, NULL},
    {"imitate", US_FORM_EVIDENT, "*", "USMB", NULL, NULL},
    {"cast", US_FORM_EVIDENT, "*", "USca", NULL, NULL},
    {"level", US_FORM_EVIDENT, "*.svg", "<svg xmlns=", "\n<style>\nsvg { font-family: system-ui",
     NULL},
    {"fit", US_FORM_EDITABLE, "*", "{" KEY("format_version") " 1," KEY("fitted"), NULL, NULL},
    {"fit", US_FORM_EDITABLE, "*", "{" KEY("format_version") " 2," KEY("fitted"), NULL, NULL},
    {"replay", US_FORM_EDITABLE, "*.json", RECORDING, "\"hash\":", NULL},
    {"replay", US_FORM_EDITABLE, "*.json", RECORDING ",\"game\":\"explore\"", NULL, NULL},
    {"import", US_FORM_EDITABLE, "*", RECORDING, NULL, "\"hash\":"},

    {"replay", US_FORM_SHARED, "*.json", RECORDING, NULL, NULL},
    {"cast", US_FORM_SHARED, "*", "{", KEY("format_version"), NULL},
    {"replay", US_FORM_SHARED, "*.csv", "t,", NULL, NULL},
    {"runs", US_FORM_SHARED, "*", RUNS, NULL, NULL},
    {"level", US_FORM_SHARED, "*.txt", "", NULL, NULL},
};

/* Files that are a command's only if they lie beside one of its own. */
static const struct {
    const char *command, *names, *start;
} companions[] = {
    {"playtest", "runs.csv", RUNS},
    {"sweep", "runs.csv", RUNS},
    {"sweep", "settings.csv trials.csv", ""},
    {"export", "runs.csv", RUNS},
    {"export", "surveys.csv", "player,question,answer"},
    {"export", "rules.json endings.csv attempts.csv judgements.csv", ""},
    {"styles", "surveys.csv", "question,answer,measure"},
    {"styles", "styles.csv players.csv features.csv projection.csv", ""},
    {"distance", "distances.csv", ""},
    {"cluster", "merges.csv clusters.csv", ""},
    {"project", "projection.csv", ""},
    {"hmm", "model.json ranking.csv states.csv samples.csv", ""},
    {"stats", "stats.csv", ""},
    {"match", "games.csv recordings.jsonl", ""},
    {"match", "errors.txt", "== Game "},
    {"rate", "standings.csv history.csv", ""},
    {"navigate", "goals.csv", ""},
    {"navigate", "animat.map", "USam"},
};

/* With or without the carriage returns that Git adds on Windows. */
static bool starts(us_span content, const char *start) {
    for (size_t at = 0; *start; at++) {
        if (at == content.length)
            return false;
        if (content.bytes[at] != '\r' && content.bytes[at] != *start++)
            return false;
    }
    return true;
}

static bool holds(us_span content, const char *text) {
    for (const char *at; (at = memchr(content.bytes, *text, content.length));) {
        content = us_span_from(content, at - content.bytes);
        if (starts(content, text))
            return true;
        content = us_span_from(content, 1);
    }
    return false;
}

/* The built-in cast was fitted too, but comes from `cast`. It is known by its counts, as is that of
 * release 1.0. */
static bool is_built_in_cast(us_span content) {
    const us_provenance *today = us_builtin_provenance();
    char counts[100];
    snprintf(counts, sizeof counts, FITTED_TO("%d", "%d", "%d"), today->runs, today->players,
             today->levels);
    return holds(content, counts) || (holds(content, KEY("format_version") " 1,") &&
                                      holds(content, FITTED_TO("13", "11", "2")));
}

static bool fits(const form *f, const char *name, us_span content) {
    return (*f->name == '*' ? us_has_extension(name, f->name + 1)
                            : us_span_is(us_span_of(name), f->name)) &&
           starts(content, f->start) && (!f->holds || holds(content, f->holds)) &&
           (!f->lacks || !holds(content, f->lacks)) &&
           (strcmp(f->command, "fit") != 0 || !is_built_in_cast(content)) &&
           /* Other programs write a summary.json too. */
           (strcmp(f->name, "summary.json") != 0 || starts(content, "{" KEY("format_version")));
}

static const char *maker_by_form(const char *name, us_span content) {
    for (const form *f = forms; f < forms + US_COUNT(forms); f++)
        if (f->evidence != US_FORM_SHARED && fits(f, name, content))
            return f->command;
    return NULL;
}

static bool wrote_in(const char *command, const char *folder) {
    static const char *const witnesses[] = {"report.html", "summary.json", "participants.csv",
                                            "judging.csv"};
    bool found = false;
    for (int i = 0; !found && i < US_COUNT(witnesses); i++) {
        char path[US_PATH_SIZE];
        us_span content;
        snprintf(path, sizeof path, "%s/%s", folder, witnesses[i]);
        if (!us_is_file(path) || !us_map_file(path, &content, NULL))
            continue;
        const char *maker = maker_by_form(witnesses[i], content);
        found = maker && strcmp(maker, command) == 0;
        us_unmap_file(&content);
    }
    return found;
}

/* Release 1.0 let an export and a playtest write in one folder, so only the rows can say whose
 * runs.csv it is. */
static bool has_runs_of(const char *command, us_span content) {
    us_span_take(&content, '\n');
    us_span first = us_span_take(&content, '\n');
    return first.length == 0 || holds(first, ",bot-") == (strcmp(command, "export") != 0);
}

const char *us_maker_of(const char *folder, const char *name, us_span content) {
    const char *maker = maker_by_form(name, content);
    for (int i = 0; !maker && i < US_COUNT(companions); i++) {
        const char *command = companions[i].command;
        if (us_is_among(name, companions[i].names) && starts(content, companions[i].start) &&
            (strcmp(name, "runs.csv") != 0 || has_runs_of(command, content)) &&
            wrote_in(command, folder))
            maker = command;
    }
    return maker;
}

us_form_evidence us_evidence_for(const char *command, const char *name, us_span content) {
    for (const form *f = forms; f < forms + US_COUNT(forms); f++)
        if (strcmp(f->command, command) == 0 && fits(f, name, content))
            return f->evidence;
    return strcmp(command, "export") == 0 ? US_FORM_ANNOTATED : US_FORM_UNKNOWN;
}

const char *us_optional_result(const char *command) {
    return strcmp(command, "match") == 0      ? "errors.txt"
           : strcmp(command, "navigate") == 0 ? "animat.map"
           : strcmp(command, "playtest") == 0 ? "runs.csv"
                                              : NULL;
}
