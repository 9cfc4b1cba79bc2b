/* A page for each bot, and the replays that those link to. */
#include "lab/league/league.h"
#include "lab/page/page.h"
#include "lab/recordings/page.h"
#include "lab/recordings/result.h"

#include <stdio.h>

/* A replay is about 100 kB. Up to this many matches, all have one. */
enum { MOST_ALL_SHOWN = 200 };
enum { BEST_WIN, WORST_LOSS, A_DRAW, PICKS };

/* Its win over the best, its loss to the worst, and its draw with the best. An opponent's forfeit
 * shows nothing of it. */
static void pick_replays(const us_league *l, int bot, bool *shown) {
    const us_fixture *picks[PICKS] = {0};
    int ranks[PICKS] = {0};
    for (const us_fixture *f = l->fixtures.of; f < l->fixtures.of + l->fixtures.count; f++) {
        int seat = f->bots[1] == bot;
        if (!f->counted || f->bots[seat] != bot || f->faults[!seat])
            continue;
        int pick = f->outcomes[seat] == US_WIN    ? BEST_WIN
                   : f->outcomes[seat] == US_LOSS ? WORST_LOSS
                                                  : A_DRAW;
        int rank = l->bots[f->bots[!seat]]->standing->rank * (pick == WORST_LOSS ? -1 : 1);
        if (!picks[pick] || rank < ranks[pick]) {
            picks[pick] = f;
            ranks[pick] = rank;
        }
    }
    for (int pick = 0; pick < PICKS; pick++)
        if (picks[pick])
            shown[picks[pick] - l->fixtures.of] = true;
}

static void put_replay(us_text *out, const us_league *l, const us_fixture *f, const json_t *whole,
                       const json_t *drawn) {
    const us_member *pair[] = {l->bots[f->bots[0]], l->bots[f->bots[1]]};
    const char *const names[] = {pair[0]->shown, pair[1]->shown};
    bool forfeited = f->faults[0] || f->faults[1];
    us_text title = {0}, facts = {0};
    us_text_print(&title, "%s against %s: ", names[0], names[1]);
    if (forfeited)
        us_text_put(&title, "a forfeit");
    else
        us_text_print(&title, "%g \u2013 %g", f->scores[0], f->scores[1]);
    us_text_print(&facts, "Match %lld of %s, between two bots. %s is blue, and %s orange. ",
                  (long long)f->id, l->options->game, names[0], names[1]);
    us_put_result(&facts, whole, names);
    if (forfeited)
        us_text_print(&facts, " It counts as %g\u2013%g.", f->scores[0], f->scores[1]);
    us_page_begin(out, "Replay", us_text_string(&title), us_text_string(&facts));
    us_markup(out,
              "<p>Back to <a href=\"../players/%s\">%s</a>, <a href=\"../players/%s\">%s</a> or "
              "<a href=\"../index.html\">the ladder</a></p><section>",
              pair[0]->page, names[0], pair[1]->page, names[1]);
    us_put_playback(out, drawn);
    us_page_section_end(out);
    us_page_end(out);
    us_text_free(&title);
    us_text_free(&facts);
}

/* Only what is drawn goes into the page: the rest has names in it, or is made from them. */
static bool write_replay(us_league *l, const us_fixture *f, us_result_folder *result_folder,
                         us_error *error) {
    static const char *const keys[] = {"game",         "level_name", "level", "rules",
                                       "state_fields", "states",     "view"};
    us_text page = {0};
    char file[32];
    us_store_begin(&l->store, false);
    json_t *whole = us_store_match_recording(&l->store, f->id),
           *drawn = us_store_hold(&l->store, json_object());
    for (int i = 0; i < US_COUNT(keys); i++)
        json_object_set(drawn, keys[i], json_object_get(whole, keys[i]));
    snprintf(file, sizeof file, "%lld.html", (long long)f->id);
    if (drawn)
        put_replay(&page, l, f, whole, drawn);
    bool ok =
        us_store_end(&l->store, error) && us_result_folder_put(result_folder, file, &page, error);
    us_text_free(&page);
    return ok;
}

static void put_match(const us_league *l, us_text *out, const us_fixture *f, int seat,
                      bool replayed) {
    static const char *const results[] = {[US_WIN] = "Won", [US_DRAW] = "Drew", [US_LOSS] = "Lost"};
    const us_member *other = l->bots[f->bots[!seat]];
    us_markup(
        out, "<tr><th>%d <a href=\"%s\">%s</a></th><td class=\"text\">%s</td><td class=\"text\">%s",
        other->standing->rank, other->page, other->shown, seat ? "Second" : "First",
        results[f->outcomes[seat]]);
    if (f->faults[seat])
        us_markup(out, " <span class=\"badge bad\">forfeit: %s</span>",
                  us_fault_names[f->faults[seat]]);
    else if (f->faults[!seat])
        us_markup(out, " <span class=\"badge\">by forfeit</span>");
    us_markup(out, "</td><td>%.0f&ndash;%.0f</td>", f->scores[seat], f->scores[!seat]);
    if (replayed)
        us_markup(out, "<td><a href=\"../replays/%.0f.html\">Watch %.0f</a></td></tr>\n",
                  (double)f->id, (double)f->id);
    else
        us_markup(out, "<td>%.0f</td></tr>\n", (double)f->id);
}

static void put_matches(const us_league *l, us_text *out, int bot, const bool *shown) {
    us_markup(out, "<section><h2>Matches</h2>");
    us_page_table(out, "", "Opponent, by rank|<Seat|<Result|Goals|Match");
    us_page_rows(out);
    us_markup(out, "\n");
    for (int i = 0; i < 2 * l->bot_count; i++) {
        int seat = i % 2, other = l->standings[i / 2].bot;
        const us_fixture *f =
            us_fixture_find(&l->fixtures, seat ? other : bot, seat ? bot : other, 0);
        for (; f; f = us_fixture_find(&l->fixtures, f->bots[0], f->bots[1], f->meeting + 1))
            if (f->counted)
                put_match(l, out, f, seat, shown[f - l->fixtures.of]);
    }
    us_page_table_end(out);
    us_markup(out, "</section>\n");
}

static void put_nights(const us_league *l, us_text *out, const us_member *member) {
    us_markup(out, "<section><div class=\"pair\">");
    us_league_put_history(l, out, member);
    us_page_table(out, "tall", "Night|Rank|Rating|");
    us_page_rows(out);
    for (size_t i = json_array_size(member->history); i-- > 0;) {
        const json_t *row = json_array_get(member->history, i);
        bool changed = i > 0 && us_whole(row, "version") !=
                                    us_whole(json_array_get(member->history, i - 1), "version");
        us_markup(out, "<tr><th>%d, %s</th><td>%d</td><td>%.0f &plusmn; %.0f</td><td>%s</td></tr>",
                  (int)us_whole(row, "number"), us_json_get_text(row, "date"),
                  (int)us_whole(row, "rank"), us_json_get_number(row, "rating", 0),
                  2 * us_json_get_number(row, "sigma", 0), changed ? "New version" : "");
    }
    us_page_table_end(out);
    us_markup(out, "</div></section>\n");
}

static void put_page(const us_league *l, us_text *out, const us_member *member, const bool *shown) {
    const us_placing *own = member->standing;
    char facts[200] =
        "It could not be unpacked or built, and did not play. Its author's feedback says why.";
    if (own)
        snprintf(facts, sizeof facts,
                 "Rank %d of %d, rated %.0f \u00b1 %.0f. It won %d, drew %d and lost %d.",
                 own->rank, l->bot_count, own->rating, 2 * own->sigma, own->form.wins,
                 own->form.draws, own->form.losses);
    us_page_begin(out, "League", member->shown, facts);
    us_markup(out, "<p><a href=\"../index.html\">Back to the ladder</a></p>");
    if (json_array_size(member->history) > (own != NULL))
        put_nights(l, out, member);
    if (own)
        put_matches(l, out, own->bot, shown);
    us_page_end(out);
}

bool us_league_write_bot_pages(us_league *l, us_result_folder *players, us_result_folder *replays,
                               us_error *error) {
    const us_fixtures *all = &l->fixtures;
    bool *shown = US_NEW(&l->pool, bool, all->count, error), ok = shown != NULL;
    int counted = 0;
    for (size_t i = 0; i < all->count; i++)
        counted += all->of[i].counted;
    for (int bot = 0; ok && bot < l->bot_count; bot++)
        pick_replays(l, bot, shown);
    for (size_t i = 0; ok && i < all->count; i++) {
        shown[i] |= all->of[i].counted && counted <= MOST_ALL_SHOWN;
        ok = us_work_may_go_on(&l->work, error) &&
             (!shown[i] || write_replay(l, &all->of[i], replays, error));
    }
    us_text page = {0};
    for (int i = 0; ok && i < l->member_count; i++) {
        us_text_clear(&page);
        put_page(l, &page, &l->members[i], shown);
        ok = us_result_folder_put(players, l->members[i].page, &page, error);
    }
    us_text_free(&page);
    return ok;
}
