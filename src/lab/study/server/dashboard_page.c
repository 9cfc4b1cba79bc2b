/* The dashboard's content, as HTML. web/study/dashboard.js fetches it and works its buttons. */
#include "lab/levels/maps/level_map.h"
#include "lab/page/page.h"
#include "lab/page/words.h"
#include "lab/statistics/groups/section.h"
#include "lab/statistics/groups/table.h"
#include "lab/study/server/dashboard.h"
#include "lab/study/store/answers.h"
#include "lab/study/store/participants.h"
#include "lab/study/store/runs.h"
#include "lab/study/store/tables.h"
#include "runtime/playtest/explore/rules.h"
#include "runtime/playtest/figures/heat.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_IN_HEAT = 200, MOST_VALUES = 12 };

/* Of a group, or with NULL of all. */
static int count_people(const json_t *people, const char *group, bool completed) {
    int count = 0;
    for (size_t row = 1; row < json_array_size(people); row++)
        count += (!group || strcmp(us_table_under(people, row, "group"), group) == 0) &&
                 (!completed || *us_table_under(people, row, "completed") == '1');
    return count;
}

static void put_progress(us_text *out, bool is_study, json_t *people, const json_t *attempts) {
    int runs = 0, finished = 0;
    for (size_t i = 0; i < json_array_size(attempts); i++) {
        bool counts = !us_whole(json_array_get(attempts, i), "practice");
        runs += counts;
        finished += counts && us_json_says(json_array_get(attempts, i), "status",
                                           us_status_names[US_FINISHED]);
    }
    int joined = count_people(people, NULL, false);
    us_markup(out, "<section class=\"answers\"><ul>");
    if (is_study)
        us_markup(out,
                  "<li>%s joined, and %d completed the study.</li><li>They played %s besides "
                  "practice, and finished %d.</li>",
                  us_counted(joined, "participant").text, count_people(people, NULL, true),
                  us_counted(runs, "run").text, finished);
    else
        us_markup(out, "<li>%s played %s.</li>", us_counted(joined, "participant").text,
                  us_counted(runs, "run").text);
    int repeats = 0;
    for (size_t row = 1; row < json_array_size(people); row++)
        repeats += *us_table_under(people, row, "repeat") == '1';
    if (repeats > 0)
        us_markup(out, "<li>%d of them came with a recruiting id that had joined before.</li>",
                  repeats);
    json_t *groups =
        us_group_table_values(&(us_group_table){people, 0}, (int)us_table_column(people, "group"));
    for (void *at = json_object_iter(groups); at; at = json_object_iter_next(groups, at))
        us_markup(out, "<li>In &ldquo;%s&rdquo;, %d joined and %d completed.</li>",
                  json_object_iter_key(at), count_people(people, json_object_iter_key(at), false),
                  count_people(people, json_object_iter_key(at), true));
    json_decref(groups);
    us_markup(out, "</ul></section>");
}

/* Of the latest runs, from `last` back, that share its scene. */
static void put_heat(us_text *out, us_store *store, const json_t *attempts, size_t last) {
    int64_t scene = us_whole(json_array_get(attempts, last), "scene");
    us_setup setup;
    us_pool pool = {0};
    us_heat heat;
    const char *group = us_json_get_text(json_array_get(attempts, last), "group");
    bool ok = us_scene_setup(us_store_scene(store, scene), &setup, NULL);
    us_explore_rules *rules = setup.rules;
    if (ok)
        *rules = us_rules_in_cells(setup.level, *rules);
    ok = ok && us_heat_create(&heat, us_tiling_create(setup.level, rules, NULL, &pool, NULL), &pool,
                              NULL);
    for (size_t i = last + 1; ok && i-- > 0 && heat.runs < MOST_IN_HEAT;) {
        const json_t *attempt = json_array_get(attempts, i);
        us_run run = {0};
        if (us_whole(attempt, "scene") == scene && us_is_explored(attempt) &&
            us_store_run(store, attempt, &run, NULL)) {
            us_heat_add(&heat, &run.path);
            group = strcmp(group, us_json_get_text(attempt, "group")) == 0 ? group : "";
        }
        us_path_free(&run.path);
    }
    if (ok) {
        us_map map = {setup.level, .id = (int)scene};
        us_map_define(out, map);
        us_markup(out, "<figure><figcaption><b>%s</b> %s%s%s%s</figcaption>",
                  us_json_get_text(json_array_get(attempts, last), "level"),
                  heat.runs == MOST_IN_HEAT ? "the latest " : "", us_counted(heat.runs, "run").text,
                  *group ? " in " : "", group);
        us_heat_map drawn = us_heat_map_of(&heat);
        us_map_heat(out, map, &drawn, 0);
        us_markup(out, "</figure>");
    }
    us_pool_free(&pool);
    us_setup_free(&setup);
}

static void put_heat_maps(us_text *out, us_store *store, const json_t *attempts) {
    int maps = 0;
    for (int64_t scene = 0, next = 0; next < INT64_MAX; scene = next) {
        size_t last = 0;
        next = INT64_MAX;
        for (size_t i = 0; i < json_array_size(attempts); i++) {
            int64_t own = us_whole(json_array_get(attempts, i), "scene");
            if (own > scene && own <= next && us_is_explored(json_array_get(attempts, i))) {
                next = own;
                last = i;
            }
        }
        if (next < INT64_MAX) {
            us_text_put(out,
                        maps++ ? "" : "<section><h2>Where they go</h2><div class=\"plots two\">");
            put_heat(out, store, attempts, last);
        }
    }
    us_text_put(out, maps ? "</div></section>" : "");
}

/* Takes over the choices. Gives the one that is shown: `wanted` if it is there, or else the first.
 */
static const char *put_menu(us_text *out, us_store *store, const char *label, const char *name,
                            json_t *choices, const char *wanted) {
    const char *chosen = json_object_get(us_store_hold(store, choices), wanted) ? wanted : NULL;
    us_markup(out, "<label>%s <select name=\"%s\">", label, name);
    for (void *at = json_object_iter(choices); at; at = json_object_iter_next(choices, at)) {
        const char *choice = json_object_iter_key(at);
        chosen = chosen ? chosen : choice;
        us_markup(out, "<option value=\"%s\"%s>%s</option>", choice,
                  chosen && strcmp(choice, chosen) == 0 ? " selected" : "", choice);
    }
    us_markup(out, "</select></label> ");
    return chosen;
}

static void put_comparison(us_text *out, us_store *store, json_t *people, const json_t *asked) {
    us_group_table table = {people, US_MARK_POINT};
    json_t *groupings = json_object();
    for (size_t column = 0; *us_table_cell(people, 0, column); column++) {
        const char *heading = us_table_cell(people, 0, column);
        size_t values =
            json_object_size(us_store_hold(store, us_group_table_values(&table, (int)column)));
        if (values >= 2 && values <= MOST_VALUES && us_can_group_participants(heading))
            groupings = us_json_with(groupings, heading, json_true());
    }
    if (json_object_size(groupings) == 0) {
        json_decref(groupings);
        return;
    }
    us_markup(out, "<section><h2>Compare two groups</h2><form class=\"comparing\">");
    us_group_choice choice = {
        .by = put_menu(out, store, "By", "by", groupings, us_json_get_text(asked, "by"))};
    for (int g = 0; choice.by && g < 2; g++) {
        json_t *values = us_group_table_values(&table, (int)us_table_column(people, choice.by));
        if (g == 1 && choice.groups[0])
            json_object_del(values, choice.groups[0]);
        choice.groups[g] = put_menu(out, store, g ? "against" : "set", g ? "b" : "a", values,
                                    us_json_get_text(asked, g ? "b" : "a"));
    }
    us_markup(out, "</form>");
    us_pool pool = {0};
    us_contrasts contrasts;
    if (choice.groups[0] && choice.groups[1] &&
        us_group_table_contrasts(&table, choice, &contrasts, &pool, NULL))
        us_contrasts_figures(out, &contrasts);
    else
        us_markup(out, "<p class=\"note\">There is nothing yet that both have a number for.</p>");
    us_pool_free(&pool);
    us_markup(out, "</section>");
}

static void put_judging(us_text *out, const json_t *table) {
    if (json_array_size(table) < 2)
        return;
    us_markup(out, "<section><h2>How the replays were judged</h2>");
    us_page_table(out, "",
                  "Played by|<Level|Judges|Judgements|Realism, from 1 to 5|Taken for a person");
    us_page_rows(out);
    for (size_t row = 1; row < json_array_size(table); row++) {
        double n[6];
        for (int i = 0; i < US_COUNT(n); i++)
            n[i] = strtod(us_table_cell(table, row, us_table_column(table, "realism") + i), NULL);
        us_markup(out,
                  "<tr><th>%s</th><td class=\"text\">%s, "
                  "%s</td><td>%s</td><td>%s</td><td>%.2f<small>%.2f to "
                  "%.2f</small></td><td>%s<small>%s</small></td></tr>",
                  us_table_under(table, row, "kind"), us_table_under(table, row, "level"),
                  us_table_under(table, row, "view"), us_table_under(table, row, "judges"),
                  us_table_under(table, row, "judgements"), n[0], n[1], n[2], us_percent(n[3]).text,
                  us_percent_range((us_interval){n[4], n[5]}).text);
    }
    us_page_table_end(out);
    us_markup(
        out,
        "<p class=\"note\">With 95%% intervals, in which each judge counts once.</p></section>");
}

/* Takes it out of the counts. With a `total`, it gets a bar. */
static void put_answer(us_text *out, json_t *counts, const char *answer, const char *label,
                       int total) {
    int count = (int)us_whole(counts, answer);
    us_markup(out, "<tr><th class=\"wrapped\">%s %s</th><td>%d</td>", answer, label, count);
    if (total > 0)
        us_markup(out, "<td class=\"bar\"><i style=\"width:%.1f%%\"></i></td>",
                  100.0 * count / total);
    us_markup(out, "</tr>");
    json_object_del(counts, answer);
}

static void put_question(us_text *out, const json_t *question) {
    json_t *counts = json_object_get(question, "counts");
    const json_t *options = json_object_get(question, "options");
    bool scale = us_json_says(question, "kind", "likert");
    int total = 0;
    for (void *at = json_object_iter(counts); options && at; at = json_object_iter_next(counts, at))
        total += (int)json_integer_value(json_object_iter_value(at));
    us_markup(out, "<div><h3>%s</h3><div class=\"table tall\"><table><tbody>",
              us_json_get_text(question, "text"));
    for (size_t i = 0; i < json_array_size(options); i++) {
        const char *label = json_string_value(json_array_get(options, i));
        char number[24];
        snprintf(number, sizeof number, "%zu", i + 1);
        size_t first = 0;
        while (!json_equal(json_array_get(options, first), json_array_get(options, i)))
            first++;
        if (label && (scale || first == i))
            put_answer(out, counts, scale ? number : label, scale ? label : "", total);
    }
    /* Free text, the latest first; and options that were since taken out. */
    for (int left = US_MOST_LISTED; left > 0 && json_object_size(counts) > 0; left--)
        put_answer(out, counts, json_object_iter_key(json_object_iter(counts)), "", total);
    us_markup(out, "</tbody></table></div></div>");
}

static void put_answers(us_text *out, json_t *questions) {
    if (json_object_size(questions) == 0)
        return;
    us_markup(out, "<section><h2>What they answered</h2><div class=\"plots two\">");
    for (void *at = json_object_iter(questions); at; at = json_object_iter_next(questions, at))
        put_question(out, json_object_iter_value(at));
    us_markup(out, "</div></section>");
}

void us_handle_dashboard(us_backend *backend, us_exchange *exchange) {
    us_store *store = &backend->store;
    us_text *out = us_reply_with_text(exchange);
    us_store_end_snapshot(store);
    json_t *people = us_participants_table(store), *attempts = us_store_attempts(store);
    put_progress(out, !json_object_get(json_object_get(backend->design, "front"), "offers"), people,
                 attempts);
    put_heat_maps(out, store, attempts);
    put_comparison(out, store, people, exchange->asked);
    put_judging(out, us_judging_table(store));
    put_answers(out, us_questions_answered(store));
    us_put_run_list(out, us_attempts_table(store));
    us_put_participant_list(out, people);
    us_put_downloads(out);
}
