/* The report's findings for one level: marked on the map, ranked, and linked to replays. */
#include "lab/levels/maps/level_map.h"
#include "lab/levels/maps/pins.h"
#include "lab/page/page.h"
#include "lab/page/plots/plot.h"
#include "lab/page/words.h"
#include "lab/playtest/report/report.h"

const char *const us_finding_headings[] = {
    [US_FINDING_LOST] = "Old ground", [US_FINDING_TURN_BACK] = "Turning back",
    [US_FINDING_UNSEEN] = "Unseen",   [US_FINDING_TRAPPED] = "Trapped",
    [US_FINDING_DEATH] = "Deaths",    [US_FINDING_CHOKEPOINT] = "Chokepoint"};
_Static_assert(US_COUNT(us_finding_headings) == US_FINDING_KIND_COUNT, "each kind needs a heading");

static void put_share(us_text *out, const char *label, int hits, int runs) {
    us_interval interval = us_share_interval(hits, runs);
    us_markup(out, "<span>%s %s (%.0f&ndash;%.0f)</span>", label,
              us_percent((double)hits / runs).text, 100 * interval.low, 100 * interval.high);
}

static int unseen_shade(const void *heat, int tile) {
    return ((const us_heat_map *)heat)->mostly_unseen[tile] ? 0 : -1;
}

static void put_suggestion(us_text *out, const us_batch *batch, const us_batch_level *level) {
    const us_suggestion *s = &level->suggestion;
    if (!s->done) {
        us_page_note(
            out, "With %s, or in the studio, bots also try simple edits for the worst of these.",
            us_spelled(&batch->options.call.work, US_PARAM "suggest").message);
        return;
    }
    us_markup(out, "<h3>An edit to try</h3><p>%s%s</p>",
              us_suggestion_sentence(s, level->result).text,
              s->helps ? " It has the pin + on the map above." : "");
    if (s->helps)
        us_page_list(out, &s->changes);
}

void us_batch_put_findings(us_text *out, const us_batch *batch, const us_batch_level *level) {
    const us_playtest_summary *result = level->result;
    if (result->finding_count == 0)
        return;
    us_map map = level->map;
    us_markup(out, "<h3>Findings</h3><div class=\"pair\"><figure class=\"sticky\">");
    us_map_begin(out, map, "Where the findings are");
    us_map_shade(out, map, result->heat,
                 &(us_shading){unseen_shade, result->heat, (const char *[]){US_UNSEEN_COLOUR}});
    us_map_walls(out, map);
    us_pins pins = {.sheet = us_map_sheet(map)};
    for (int i = 0; i < result->finding_count; i++) {
        const us_finding *finding = result->findings[i];
        us_pin_put(out, &pins,
                   us_floor_in(&map.level->grid, (us_cell){finding->x, finding->y}, finding->z),
                   (char)('A' + i), finding->sentence);
    }
    if (level->suggestion.helps)
        us_pin_put(out, &pins, level->suggestion.idea.edit.floor, '+',
                   us_suggestion_sentence(&level->suggestion, result).text);
    us_markup(out, "</svg><p class=\"legend\">");
    us_plot_key(out, US_UNSEEN_COLOUR, "Floor that most bots never see");
    us_map_cut_off_key(out, map, result->heat);
    us_markup(out, "<span>Brackets give 95%% intervals.</span></p></figure><ol "
                   "class=\"findings\">");
    for (int i = 0; i < result->finding_count; i++) {
        const us_finding *finding = result->findings[i];
        us_markup(out,
                  "<li><span class=\"letter\">%s</span><div><span class=\"sentence\"><b>%s.</b> "
                  "%s</span> <button type=\"button\" "
                  "class=\"watch\" "
                  "data-run=\"%s\" data-time=\"%.2f\">Watch</button><p class=\"note\">",
                  (char[]){(char)('A' + i), '\0'}, us_finding_headings[finding->kind],
                  finding->sentence, level->examples[i], finding->example_time);
        put_share(out, "All", finding->runs, result->runs_played);
        for (int part = 0; result->persona_count > 1 && part < result->persona_count; part++) {
            int runs = result->personas[part]->finish.runs;
            if (runs > 0)
                put_share(out, result->personas[part]->name, finding->runs_in[part], runs);
        }
        us_markup(out, "</p></div></li>");
    }
    us_markup(
        out,
        "</ol></div><p class=\"note\">These are what bots do. In recordings of other games, people "
        "did the same at many such marks, and not at others. Old ground is the least sure.</p>\n");
    put_suggestion(out, batch, level);
}
