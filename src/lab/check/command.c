/* understudy check: proves, with no bots, whether levels can be finished and have traps. */
#include "lab/command/command.h"
#include "lab/check/report.h"
#include "lab/command/warnings.h"
#include "lab/dataset/load.h"
#include "lab/levels/options.h"
#include "lab/output/output.h"
#include "lab/page/page.h"
#include "runtime/playtest/explore/match.h"
#include "runtime/playtest/explore/reach.h"
#include "runtime/playtest/proof/proof.h"
#include "runtime/playtest/warnings.h"

typedef struct check_options {
    us_call call;
    us_input_settings input;
    int effort;
} check_options;

enum { REPORT, SUMMARY };
static const char *const file_names[] = {"report.html", "summary.json"};

/* What has been found so far, in each form. */
typedef struct checker {
    const check_options *options;
    us_inputs inputs;
    us_text digest, sections, faults;
    json_t *levels;
    int unchecked;
} checker;

static void put_digest(us_text *out, const us_level_entry *entry, const us_proof *proof,
                       const char *obstacle) {
    us_text lines = {0};
    us_put_proof_verdict(&lines, entry->level, proof);
    if (obstacle)
        us_text_print(&lines, "%s\n", obstacle);
    if (proof->way) {
        us_text_put(&lines, "The way: ");
        us_put_way_steps(&lines, proof->way);
        us_text_put(&lines, ".\n");
    }
    for (int i = 0; i < proof->trap_count; i++) {
        us_text_print(&lines,
                      "Trap at %s: ", us_way_end_words(entry->level, &proof->traps[i]).text);
        us_put_way_steps(&lines, &proof->traps[i]);
        us_text_put(&lines, ".\n");
    }
    us_put_proof_lists(&lines, entry->level, proof);
    us_text_put_printable(out, entry->name);
    us_lines each = {us_span_of(us_text_string(&lines)), 0};
    for (us_span line; us_next_line(&each, &line);)
        us_text_print(out, "\n  %.*s", (int)line.length, line.bytes);
    us_text_put(out, "\n");
    out->failed |= lines.failed;
    us_text_free(&lines);
}

/* A level with no way has a map of its own, of where a player can get. */
static void put_section(checker *c, int index, const us_proof *proof, const us_grid *reached,
                        const char *obstacle) {
    const us_level_entry *entry = &c->inputs.dataset.levels[index];
    const json_t *warnings = c->inputs.level_files[index].warnings;
    us_text *out = &c->sections, lines = {0};
    us_map map = {entry->level, .id = index};
    us_map_define_reached(out, map, reached);
    us_page_section(out, c->inputs.named_count > 1 ? entry->name : "What is proved");
    if (obstacle)
        us_put_warning(&lines, &c->options->call, obstacle);
    for (size_t i = 0; i < json_array_size(warnings); i++)
        us_put_warning(&lines, &c->options->call, json_string_value(json_array_get(warnings, i)));
    us_page_warnings(out, NULL, &lines);
    us_text_free(&lines);
    us_put_proof_section(out, map, proof);
    if (!proof->way) {
        us_markup(out, "<div class=\"pair alone\"><figure>");
        us_map_begin(out, map, "Where a player can get");
        us_map_end(out, map);
        us_markup(out,
                  "<figcaption>Grey floor is cut off from the start.</figcaption></figure></div>");
    }
    us_map_legend(out, map);
    us_page_section_end(out);
}

static bool check_level(checker *c, int index, us_pool *pool, us_error *error) {
    const us_level_entry *entry = &c->inputs.dataset.levels[index];
    const us_level *level = entry->level;
    us_explore_rules rules;
    us_prover prover;
    us_reach reach = {.floor = level->grid};
    us_level_warnings warnings = {0};
    if (!us_explore_can_start(level, &entry->rules, &rules, error) ||
        !us_prove(&prover, level, &rules, c->options->effort, pool, error) ||
        (prover.has_no_way &&
         !(us_reach_find(&reach, level, &rules, 0, pool, error) &&
           us_level_warnings_of(level, &rules, prover.reached, true, &warnings, pool, error))))
        return false;
    const us_proof *proof = &prover.proof;
    const char *obstacle = warnings.of[0];
    put_digest(&c->digest, entry, proof, obstacle);
    c->levels = us_json_push(c->levels, us_proof_json(entry->name, level, proof));
    if (c->options->call.output)
        put_section(c, index, proof, &reach.floor, obstacle);
    if (us_proof_finds_fault(proof)) {
        us_text_put(&c->faults, c->faults.length > 0 ? "; " : "");
        us_text_put_printable(&c->faults, entry->name);
        us_text_print(&c->faults, proof->trap_count > 0 ? " has %s" : " cannot be finished%.0s",
                      us_counted(proof->trap_count, "trap").text);
    }
    return true;
}

/* A level that cannot be started fails alone, unless nothing would be left to report. */
static bool check_levels(checker *c, us_error *error) {
    const us_work *work = &c->options->call.work;
    bool ok = true;
    for (int i = 0; ok && i < c->inputs.named_count; i++) {
        const us_level_entry *entry = &c->inputs.dataset.levels[i];
        us_pool pool = {0};
        if (us_level_entry_can_start(entry, error))
            ok = check_level(c, i, &pool, error) && us_work_may_go_on(work, error);
        else if (error->kind != US_ERROR_INPUT || ++c->unchecked == c->inputs.named_count)
            ok = US_FAIL_AT(error, "%s", entry->source);
        else
            us_alert(work, entry->source, us_spelled(work, error->message).message);
        us_pool_free(&pool);
    }
    return ok;
}

static bool write_results(checker *c, us_output *output, us_error *error) {
    const us_call *call = &c->options->call;
    us_text json = {0}, page = {0};
    us_json_write(&json, json_pack("{si sO}", "format_version", 1, "levels", c->levels), true);
    bool ok = true;
    if (call->output) {
        int count = c->inputs.named_count;
        us_page_begin(&page, "Check",
                      count == 1 ? c->inputs.dataset.levels->name : us_counted(count, "level").text,
                      "Proved by search, with no bots");
        us_text_put(&page, us_text_string(&c->sections));
        us_page_end(&page);
        page.failed |= c->sections.failed;
        us_text_print(&c->digest, "\nReport: %s\n", output->files[REPORT].path);
        ok = us_output_write(output, REPORT, &page, error) &&
             us_output_write(output, SUMMARY, &json, error) && us_output_commit(output, error);
    }
    if (call->quiet)
        us_text_clear(&c->digest);
    ok = ok && us_print(call->results, call->format == US_AS_JSON ? &json : &c->digest, error);
    us_text_free(&json);
    us_text_free(&page);
    return ok;
}

static bool run_check(const void *given, us_error *error) {
    checker c = {given, .levels = json_array()};
    const us_call *call = &c.options->call;
    us_output output = {0};
    bool ok = us_inputs_load(&c.inputs, &c.options->input, call->arguments, (us_paths){0}, false,
                             &call->work, error) &&
              (!call->output || us_output_open(&output, call->command, call->output, file_names,
                                               US_COUNT(file_names), c.inputs.files, error)) &&
              check_levels(&c, error) && write_results(&c, &output, error) &&
              (c.unchecked == 0 || US_FAIL(error, "%d of the %d levels could not be checked",
                                           c.unchecked, c.inputs.named_count)) &&
              (c.faults.length == 0 ||
               US_FAIL_AS(error, US_ERROR_CHECK, "%s", us_text_string(&c.faults)));
    us_output_close(&output);
    us_inputs_free(&c.inputs);
    us_text_free(&c.digest);
    us_text_free(&c.sections);
    us_text_free(&c.faults);
    json_decref(c.levels);
    return ok;
}

#define US_OPTIONS check_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call)},
    {US_SHARED(us_rules_option, input.rules)},
    {"effort", "N", "Search N times as long before giving up, and in N times the memory (1)",
     US_TAKE_WHOLE(effort, 1, 20), .initial = "1"},
    {US_SHARED(us_json_option, call)},
    {US_SHARED(us_level_options, input.choices)},
    {0},
};

const us_command us_check_command = {
    .name = "check",
    .argument = "LEVEL...",
    .summary = "Prove whether levels can be finished, and find their traps",
    .details =
        "With no bots, finds the shortest way, what cannot be reached, what can be skipped, and\n"
        "the traps: places from which a level can no longer be finished. DIR gets report.html,\n"
        "with each on the map, and summary.json. Exits with 3 if a level cannot be finished or\n"
        "has a trap. A search that was cut short says so, and claims nothing.",
    .options = option_table,
    .size = sizeof(check_options),
    .run = run_check,
};
