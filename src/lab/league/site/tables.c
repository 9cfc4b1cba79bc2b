/* The standings in sentences, as CSV and as JSON. */
#include "lab/league/league.h"
#include "lab/page/words.h"
#include "lab/text/tables/csv.h"

static const char *status_of(const us_member *member) {
    return !member->standing ? "did not play" : member->handed_in ? "played" : "built in";
}

static void put_row(const us_league *l, us_text *out, const us_member *member, bool real_names) {
    const us_placing *own = member->standing;
    const us_form form = own ? own->form : (us_form){0};
    us_csv_put_name(out, real_names ? member->name : member->shown);
    if (own)
        us_text_print(out, ",%d,%.1f,%.1f", own->rank, own->rating, own->sigma);
    us_text_print(out, "%s,%d,%d,%d,%d,%d,%d", own ? "" : ",,,", form.points, form.played,
                  form.wins, form.draws, form.losses, form.forfeits);
    us_put_figure_cell(out, form.scored);
    us_put_figure_cell(out, form.conceded);
    us_put_figure_cell(out, own && own->division ? own->division : NAN);
    us_text_print(out, ",%s%s", status_of(member), real_names ? "," : "");
    if (real_names && l->aliased)
        us_csv_put_name(out, member->shown);
    us_text_put(out, "\n");
}

void us_league_put_standings(const us_league *l, us_text *out, bool real_names) {
    us_text_print(out,
                  "bot,rank,rating,sigma,points,played,wins,draws,losses,forfeits,scored,conceded,"
                  "division,status%s\n",
                  real_names ? ",alias" : "");
    for (int i = 0; i < l->bot_count; i++)
        put_row(l, out, l->bots[l->standings[i].bot], real_names);
    for (int i = 0; i < l->member_count; i++)
        if (!l->members[i].standing)
            put_row(l, out, &l->members[i], real_names);
}

static json_t *standings_json(const us_league *l) {
    json_t *rows = json_array();
    for (const us_placing *own = l->standings; own < l->standings + l->bot_count; own++)
        rows = us_json_push(
            rows,
            json_pack("{ss si so so si si si si si ss}", "bot", l->bots[own->bot]->shown, "rank",
                      own->rank, "rating", us_json_number(own->rating), "sigma",
                      us_json_number(own->sigma), "points", own->form.points, "wins",
                      own->form.wins, "draws", own->form.draws, "losses", own->form.losses,
                      "forfeits", own->form.forfeits, "status", status_of(l->bots[own->bot])));
    return rows;
}

void us_league_conclude(us_league *l) {
    int matches = 0, forfeited = 0, leaders = 0;
    for (const us_fixture *f = l->fixtures.of; f < l->fixtures.of + l->fixtures.count; f++) {
        matches += f->counted;
        forfeited += f->counted && (f->faults[0] || f->faults[1]);
    }
    while (leaders < l->bot_count && l->standings[leaders].rank == 1)
        leaders++;
    const us_form *best = &l->standings->form;
    if (leaders > 1)
        us_results_answer(&l->results, "%s share the lead.", us_counted(leaders, "bot").text);
    else
        us_results_answer(&l->results, "%s leads, with %d won, %d drawn and %d lost.",
                          l->bots[l->standings->bot]->shown, best->wins, best->draws, best->losses);
    us_results_answer(&l->results,
                      "The standings of %s rest on %s, in %s. This run played %d of them.",
                      us_counted(l->bot_count, "bot").text, us_counted(matches, "match").text,
                      us_schedule_words(&l->schedule), l->played);
    if (l->fixtures.cut_short)
        us_results_answer(&l->results, "Time ran out before the schedule's end, so the order is by "
                                       "rating. The next run goes on from here.");
    if (forfeited > 0)
        us_results_answer(&l->results, "%s ended in a forfeit.",
                          us_counted(forfeited, "match").text);
    if (l->bot_count < l->member_count)
        us_results_answer(&l->results, "%s could not be unpacked or built, and did not play.",
                          us_counted(l->member_count - l->bot_count, "bot").text);
    us_results_summarise(&l->results,
                         json_pack("{ss ss si si si sb so so}", "game", l->options->game,
                                   "schedule", us_schedule_names[l->schedule.kind], "rounds",
                                   l->schedule.rounds, "matches", matches, "played", l->played,
                                   "finished", !l->fixtures.cut_short, "estimated_seconds",
                                   us_json_number(l->estimate), "standings", standings_json(l)));
}
