#include "cli/help.h"

#include "cli/completion.h"
#include "cli/manual.h"
#include "cli/usage.h"
#include "lab/evolution/genetic.h"
#include "lab/programs/options.h"
#include "runtime/navigation/walkers/walkers.h"

#include "lab/evolution/animat/recipe.h"
#include "lab/playtest/requirement.h"
#include "lab/programs/protocol.h"
#include "lab/text/settings.h"
#include "runtime/match/roster.h"
#include "runtime/playtest/classic/classic.h"
#include "runtime/playtest/persona/persona.h"
#include "runtime/rating/settings.h"

#include <string.h>

enum { WIDTH = 100, OPTION_WIDTH = 24 };

static void put_protocol(us_text *out) {
    for (const us_game_entry *const *entry = us_game_entries; *entry; entry++)
        us_protocol_put_reference(out, (*entry)->table());
}

static void put_rules(us_text *out) {
    us_settings_put_reference(out, us_explore()->rules);
}

static void put_classic(us_text *out) {
    us_settings_put_reference(out, us_classic.settings);
}

static void put_completion(us_text *out);

/* Each is a table of settings, or has a writer. */
static const struct topic {
    const char *name;
    const us_fields *fields;
    void (*put)(us_text *out);
} topics[] = {{"rules", NULL, put_rules},
              {"persona", &us_trait_fields, NULL},
              {"classic", NULL, put_classic},
              {"animat", &us_walker_fields, NULL},
              {"require", NULL, us_put_requirement_help},
              {"ratings", &us_rating_fields, NULL},
              {"protocol", NULL, put_protocol},
              {"limits", &us_limit_fields, NULL},
              {"genetic", &us_genetic_fields, NULL},
              {"behaviours", NULL, us_recipe_put_reference},
              {"commands", NULL, us_put_markdown_manual},
              {"man", NULL, us_put_man_page},
              {"completion", NULL, put_completion}};

static void put_game_names(us_text *out) {
    for (const us_game_entry *const *entry = us_game_entries; *entry; entry++)
        us_text_print(out, " %s", (*entry)->table()->name);
}

static void put_topic_names(us_text *out) {
    for (int i = 0; i < US_COUNT(topics); i++)
        us_text_print(out, " %s", topics[i].name);
}

static void put_completion(us_text *out) {
    us_text games = {0}, names = {0};
    put_game_names(&games);
    put_topic_names(&names);
    us_put_completion(out, us_text_string(&games), us_text_string(&names));
    out->failed |= games.failed || names.failed;
    us_text_free(&games);
    us_text_free(&names);
}

/* Ends a line that has reached `column`. Further lines start at `indent`. */
static void put_wrapped(us_text *out, const char *text, int column, int indent) {
    us_span rest = us_span_of(text);
    for (us_span word; (word = us_span_word(&rest)).length > 0; column += (int)word.length) {
        if (column + 1 + (int)word.length > WIDTH) {
            us_text_put(out, "\n");
            column = 0;
        }
        int gap = US_MAX(indent - column, 1);
        us_text_print(out, "%*s%.*s", gap, "", (int)word.length, word.bytes);
        column += gap;
    }
    us_text_put(out, "\n");
}

void us_put_overview(us_text *out) {
    us_text names = {0};
    us_text_put(out, "Understudy makes stand-ins for players.\n\n"
                     "Usage: understudy COMMAND [ARGUMENTS] [OPTIONS]\n"
                     "       understudy LEVEL, which opens the studio\n\n");
    for (const us_command *const *command = us_commands; *command; command++)
        us_text_print(out, "  %-12s%s\n", (*command)->name, (*command)->summary);
    us_text_put(out, "  help        Explain a command, a game or a topic\n\nGames: ");
    put_game_names(out);
    us_text_put(out, "\nTopics:");
    put_topic_names(&names);
    put_wrapped(out, us_text_string(&names), strlen("Topics:"), strlen("Topics: "));
    us_text_put(out, "\nStart with: understudy playtest LEVEL -o out\n");
    us_text_free(&names);
}

static void put_options(us_text *out, const char *heading, const us_command *command,
                        unsigned set) {
    us_options options;
    us_options_of(command, &options);
    for (const us_option *option = options.of; option < options.of + options.count; option++)
        if (us_option_is_listed(option, set)) {
            us_text_put(out, heading);
            heading = "";
            size_t start = out->length;
            us_text_put(out, "  ");
            us_put_option(out, option);
            put_wrapped(out, option->help, (int)(out->length - start), OPTION_WIDTH + 3);
        }
}

void us_put_command_help(us_text *out, const us_command *command) {
    us_text_put(out, "Usage: ");
    us_put_usage(out, command);
    us_text_print(out, "\n\n%s.\n%s\n\n", command->summary, command->details);
    put_options(out, "", command, 0);
    put_options(out, "\nReading levels:\n", command, US_OF_LEVELS);
    put_options(out, "\nReading logs:\n", command, US_OF_LOGS);
}

/* Its rules, and then each kind of bot: its names, and the settings that they share. */
static void put_game_help(us_text *out, const us_game *game) {
    us_text_print(out, "The rules of %s, for --rules FILE:\n\n", game->name);
    us_settings_put_reference(out, game->rules);
    for (const us_bot_entry *bot = us_bot_entries; bot->game; bot++) {
        if (strcmp(bot->game, game->name) != 0)
            continue;
        bool last = !bot[1].kind || bot[1].kind->settings != bot->kind->settings;
        if (bot == us_bot_entries || bot[-1].kind->settings != bot->kind->settings)
            us_text_print(out, "\nBots for %s, as NAME or NAME:KEY=VALUE,...\n\n",
                          bot->seats == 1   ? "the first seat"
                          : bot->seats == 2 ? "the second seat"
                                            : "either seat");
        us_text_print(out, "  %-10s%s\n%s", bot->name, bot->help, last ? "\n" : "");
        if (last)
            us_settings_put_reference(out, bot->kind->settings);
    }
}

bool us_put_help(us_text *out, const char *name) {
    const struct topic *topic = topics;
    while (topic < topics + US_COUNT(topics) && strcmp(topic->name, name) != 0)
        topic++;
    if (us_find_command(name))
        us_put_command_help(out, us_find_command(name));
    else if (us_game_called(name, NULL))
        put_game_help(out, us_game_called(name, NULL)->table());
    else if (topic == topics + US_COUNT(topics))
        return false;
    else if (topic->fields)
        us_settings_put_reference(out, topic->fields);
    else
        topic->put(out);
    return true;
}
