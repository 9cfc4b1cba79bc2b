#include "cli/manual.h"

#include "cli/usage.h"
#include "lab/dataset/options.h"

#include <string.h>

typedef struct markup {
    void (*put_escaped)(us_text *out, us_span text);
    const char *section, *command, *paragraph; /* What comes before each. */
    const char *code[2];                       /* What comes before and after. */
    const char *table, *row[3];
} markup;

static void put_for_roff(us_text *out, us_span text) {
    for (const char *c = text.bytes; c < text.bytes + text.length; c++) {
        if (*c == '.' && us_text_string(out)[out->length - !!out->length] == '\n')
            us_text_put(out, "\\&");
        if (strchr("-\\'", *c))
            us_text_put(out, *c == '-' ? "\\-" : *c == '\\' ? "\\e" : "\\(aq");
        else
            us_text_add(out, c, 1);
    }
}

static void put_for_markdown(us_text *out, us_span text) {
    for (const char *c = text.bytes; c < text.bytes + text.length; c++) {
        us_text_put(out, *c == '|' ? "\\" : "");
        us_text_add(out, c, 1);
    }
}

static const markup roff = {put_for_roff,
                            ".SH ",
                            ".SS ",
                            ".PP\n",
                            {".PP\n.nf\n", ".fi\n"},
                            "",
                            {".TP\n\\fB", "\\fR\n", "\n"}};
static const markup markdown = {put_for_markdown,
                                "\n## ",
                                "\n### ",
                                "\n",
                                {"\n```\n", "```\n"},
                                "\n| Option | Meaning, and in brackets the default |\n|---|---|\n",
                                {"| `", "` | ", " |\n"}};

static void put_line(us_text *out, const markup *m, const char *before, const char *text) {
    us_text_put(out, before);
    m->put_escaped(out, us_span_of(text));
    us_text_put(out, "\n");
}

/* Indented lines keep their layout. */
static void put_prose(us_text *out, const markup *m, const char *text) {
    bool code = false, fresh = true;
    for (us_span rest = us_span_of(text); rest.length > 0;) {
        us_span line = us_span_take(&rest, '\n');
        if (line.length > 0 && fresh)
            us_text_put(out, (code = *line.bytes == ' ') ? m->code[0] : m->paragraph);
        if ((fresh = line.length == 0))
            continue;
        m->put_escaped(out, line);
        us_text_put(out, "\n");
        if (code && (rest.length == 0 || *rest.bytes == '\n'))
            us_text_put(out, m->code[1]);
    }
}

static void put_options(us_text *out, const markup *m, const us_command *command, unsigned set) {
    us_text name = {0};
    us_text_put(out, m->table);
    us_options options;
    us_options_of(command, &options);
    for (const us_option *option = options.of; option < options.of + options.count; option++) {
        if (!us_option_is_listed(option, set) || (command->argument && option->kinds & US_OF_ALL))
            continue;
        us_text_clear(&name);
        us_put_option(&name, option);
        us_text_put(out, m->row[0]);
        m->put_escaped(out, us_span_of(us_text_string(&name)));
        us_text_put(out, m->row[1]);
        m->put_escaped(out, us_span_of(option->help));
        us_text_put(out, m->row[2]);
    }
    out->failed |= name.failed;
    us_text_free(&name);
}

static void put_command(us_text *out, const markup *m, const us_command *command) {
    us_text text = {0};
    put_line(out, m, m->command, command->name);
    us_text_put(&text, "  ");
    us_put_usage(&text, command);
    us_text_print(&text, "\n\n%s.\n%s\n\n", command->summary, command->details);
    us_options options;
    us_options_of(command, &options);
    if (us_option_called(&options, "walls"))
        us_text_print(&text, "It also takes the options for reading levels%s.",
                      us_option_called(&options, "time-unit") ? " and logs"
                      : us_option_called(&options, "origin")  ? ", and --origin, --scale and --flip"
                                                              : "");
    put_prose(out, m, us_text_string(&text));
    put_options(out, m, command, 0);
    out->failed |= text.failed;
    us_text_free(&text);
}

static void put_manual(us_text *out, const markup *m) {
    /* It has no arguments, and only the options that commands share. */
    const us_command shared = {.options = us_reading_options};
    put_prose(out, m,
              "Results go to standard output, and progress and warnings to standard error. Files "
              "appear\ntogether at the end, so an error, a full disk or Ctrl-C leaves earlier ones "
              "as they were.\nA command replaces only its own earlier results.\n\n"
              "The exit status is 0 when done, 1 for bad input or a failure, 2 for bad usage, and "
              "3 for a\ncheck that failed. Every command takes these:");
    put_options(out, m, &shared, 0);
    put_line(out, m, m->section, m == &roff ? "COMMANDS" : "Each command");
    for (const us_command *const *command = us_commands; *command; command++)
        put_command(out, m, *command);
    put_line(out, m, m->section, m == &roff ? "READING LEVELS" : "Reading levels");
    put_options(out, m, &shared, US_OF_LEVELS);
    put_line(out, m, m->section, m == &roff ? "READING LOGS" : "Reading logs");
    put_options(out, m, &shared, US_OF_LOGS);
}

void us_put_markdown_manual(us_text *out) {
    us_text_put(out, "# Commands\n\nThis page is what `understudy help commands` prints.\n\n"
                     "| Command | What it does |\n|---|---|\n");
    for (const us_command *const *command = us_commands; *command; command++)
        us_text_print(out, "| [`%s`](#%s) | %s |\n", (*command)->name, (*command)->name,
                      (*command)->summary);
    put_manual(out, &markdown);
}

void us_put_man_page(us_text *out) {
    us_text_put(out,
                ".TH UNDERSTUDY 1 \"\" \"Understudy " US_VERSION "\"\n.ad l\n.nh\n"
                ".SH NAME\nunderstudy \\- make stand-ins for players, and playtest levels\n"
                ".SH SYNOPSIS\n\\fBunderstudy\\fR COMMAND [ARGUMENTS] [OPTIONS]\n"
                ".SH DESCRIPTION\n"
                "Understudy records people playing, finds their styles, builds bots that play\n"
                "as they do, and matches opponents to their skill. Start with:\n"
                ".PP\n.nf\n  understudy playtest LEVEL \\-o out\n.fi\n");
    put_manual(out, &roff);
    us_text_put(out, ".SH EXAMPLES\n");
    put_prose(out, &roff,
              "  understudy level castle.tmx -o preview.svg\n"
              "  understudy playtest castle.tmx --people runs.csv -o out\n"
              "  understudy compare old.tmx new.tmx -o out\n"
              "  understudy serve study.json --db study.db\n"
              "  understudy league bots -o site --budget 8h");
    us_text_put(out,
                ".SH SEE ALSO\n\\fBunderstudy help\\fR lists the games, bots and settings that "
                "it explains.\nThe guides and the examples are in \\fIshare/understudy\\fR, "
                "under the same prefix as the command.\n");
}
