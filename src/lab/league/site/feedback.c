/* What each author is told. It quotes their program, and so stays off the site. */
#include "lab/league/league.h"
#include "lab/page/words.h"
#include "lab/text/tables/csv.h"
#include "runtime/match/roster.h"

#include <stdio.h>

enum { FORFEITS_SHOWN = 3 };

static void put_line(us_text *out, const char *start, const char *rest) {
    us_text_put(out, start);
    us_text_put_printable(out, rest);
    us_text_put(out, "\n");
}

static void put_printed(us_text *out, const char *what, const char *printed) {
    if (*printed)
        us_text_print(out, "  %s:\n", what);
    us_lines lines = {us_span_of(printed), 0};
    for (us_span line; us_next_line(&lines, &line);)
        us_text_print(out, "    | %.*s\n", (int)line.length, line.bytes);
}

/* It missed more than one turn in ten. */
static bool is_slow(const us_member *member) {
    return 10 * member->trial.conduct[0].missed > member->trial.conduct[0].turns;
}

static const char *problem_of(const us_member *member) {
    return member->external->unfit          ? member->external->problem.message
           : member->trial.conduct[0].fault ? member->trial.conduct[0].reason.message
           : is_slow(member)
               ? "it answers late so often that it misses many turns; think for less time in each"
               : "";
}

static bool fails(const us_member *member) {
    return *problem_of(member);
}

static void put_check(const us_league *l, const us_member *member, us_text *out) {
    const us_conduct *conduct = member->trial.conduct;
    us_text_put_printable(out, member->name);
    if (member->external->unfit) {
        put_line(out, ": cannot play: ", member->external->problem.message);
        put_printed(out, "Its build printed", us_text_string(&member->external->log));
    } else if (conduct->fault) {
        put_line(out, ": forfeits: ", conduct->reason.message);
        put_printed(out, "Its standard error", us_text_string(&conduct->errors));
    } else if (is_slow(member)) {
        us_text_print(out, ": too slow: %s. It missed %d of %d, with %g s for each.\n",
                      problem_of(member), conduct->missed, conduct->turns,
                      (double)l->options->sandbox.limits.turn);
    } else {
        us_text_put(out, ": ok");
        if (!member->bot)
            us_text_print(out, ". It started in %.2f s, and its slowest turn took %.4f s of %g",
                          conduct->starting, conduct->slowest,
                          (double)l->options->sandbox.limits.turn);
        if (conduct->missed > 0)
            us_text_print(out, "; it missed %d of %d, by answering late", conduct->missed,
                          conduct->turns);
        us_text_print(out, ". In its trial it scored %g, and %s %g.\n", member->trial.scores[0],
                      us_usual_bot(l->options->game, 1), member->trial.scores[1]);
    }
}

/* That of one that forfeited its trial is shown with the cause. */
static void put_trial_errors(const us_league *l, const us_member *member, us_text *out) {
    const us_conduct *conduct = member->trial.conduct;
    if (conduct->fault || conduct->errors.length == 0)
        return;
    us_text_print(out, "\nIt was tried for %s against %s.\n",
                  us_counted(conduct->turns, "turn").text, us_usual_bot(l->options->game, 1));
    put_printed(out, "Its standard error", us_text_string(&conduct->errors));
}

static void put_matches(us_league *l, const us_member *member, us_text *out) {
    const us_placing *own = member->standing;
    int shown = 0, missed = 0;
    us_text_print(out,
                  "\nRank %d of %d. It won %d, drew %d and lost %d, of which it forfeited %d.\n",
                  own->rank, l->bot_count, own->form.wins, own->form.draws, own->form.losses,
                  own->form.forfeits);
    for (const us_fixture *f = l->fixtures.of; f < l->fixtures.of + l->fixtures.count; f++) {
        int seat = f->bots[1] == own->bot;
        if (!f->counted || f->bots[seat] != own->bot)
            continue;
        const json_t *conduct = us_store_conduct(&l->store, f->id, seat);
        missed += (int)us_whole(conduct, "missed");
        if (f->faults[seat] && shown++ < FORFEITS_SHOWN) {
            us_text_print(out, "\nMatch %lld, against ", (long long)f->id);
            us_text_put_printable(out, l->bots[f->bots[!seat]]->shown);
            put_line(out, ", was forfeited: ", us_json_get_text(conduct, "reason"));
            put_printed(out, "Its standard error", us_json_get_text(conduct, "errors"));
        }
        us_store_release(&l->store, 0);
    }
    if (missed > 0)
        us_text_print(out, "\nIn all it missed %s, by answering late.\n",
                      us_counted(missed, "turn").text);
}

bool us_league_write_feedback(us_league *l, const char *name, us_error *error) {
    us_result_folder result_folder = {.work = &l->options->call.work};
    us_text text = {0};
    bool ok = us_result_folder_open(&result_folder, l->private_folder, name, error);
    for (const us_member *member = l->members; ok && member < l->members + l->member_count;
         member++) {
        char file[256];
        if (!member->handed_in)
            continue;
        us_text_clear(&text);
        if (!member->standing || fails(member))
            put_check(l, member, &text);
        else
            put_line(&text, "", member->name);
        if (l->aliased)
            put_line(&text, "On the site it is called: ", member->shown);
        if (member->standing) {
            us_store_begin(&l->store, false);
            put_matches(l, member, &text);
            ok = us_store_end(&l->store, error);
        }
        put_trial_errors(l, member, &text);
        snprintf(file, sizeof file, "%.250s.txt", member->name);
        ok = ok && us_result_folder_put(&result_folder, file, &text, error);
    }
    ok = ok && us_result_folder_commit(&result_folder, error);
    us_result_folder_close(&result_folder);
    us_text_free(&text);
    return ok;
}

static void put_row(const us_member *member, us_text *table, json_t **rows) {
    us_text problem = {0};
    us_text_put_printable(&problem, problem_of(member));
    us_csv_put_name(table, member->name);
    us_text_print(table, ",%d,", !fails(member));
    us_csv_put_name(table, us_text_string(&problem));
    us_text_put(table, "\n");
    *rows =
        us_json_push(*rows, json_pack("{ss sb ss ss}", "bot", member->name, "ok", !fails(member),
                                      "problem", us_text_string(&problem), "printed",
                                      us_text_string(member->external->unfit
                                                         ? &member->external->log
                                                         : &member->trial.conduct[0].errors)));
    us_text_free(&problem);
}

bool us_league_report_check(us_league *l, us_error *error) {
    const us_league_options *options = l->options;
    us_text words = {0}, *files = l->results.files;
    json_t *rows = json_array();
    int failing = 0;
    us_text_put(&files[US_TABLE_FILE], "bot,ok,problem\n");
    for (const us_member *member = l->members; member < l->members + l->member_count; member++) {
        put_check(l, member, &words);
        if (l->member_count == 1)
            put_trial_errors(l, member, &words);
        put_row(member, &files[US_TABLE_FILE], &rows);
        failing += fails(member);
    }
    if (l->private_folder)
        us_text_print(&words, "\nA file for each author: %s/checks\n", l->private_folder);
    us_results_summarise(&l->results, json_pack("{so}", "bots", rows));
    bool ok =
        (!l->private_folder || us_league_write_feedback(l, "checks", error)) &&
        us_print(options->call.results,
                 options->call.format == US_AS_TEXT
                     ? &words
                     : &files[options->call.format == US_AS_CSV ? US_TABLE_FILE : US_SUMMARY_FILE],
                 error);
    ok = ok && (failing == 0 || US_FAIL_AS(error, US_ERROR_CHECK, "%d of %s failed the check",
                                           failing, us_counted(l->member_count, "bot").text));
    us_text_free(&words);
    return ok;
}
