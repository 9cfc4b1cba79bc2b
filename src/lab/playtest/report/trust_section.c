/* What the report says of how far to trust the bots. */
#include "lab/page/markup.h"
#include "lab/page/page.h"
#include "lab/page/words.h"
#include "lab/playtest/report/report.h"
#include "runtime/navigation/walkers/walkers.h"

enum { FEW_RUNS = 30 };

static const char *robot_caveat(const us_batch *batch) {
    if (batch->lineup.parts->player.kind == &us_exploring_animat)
        return "The animat is not fitted to people. Use it to see whether and how a game\u2019s "
               "own "
               "bot finds its way, and not to forecast playing times.";
    if (!batch->reproductions)
        return "The classic robot does not play as people do. Use it to compare levels and "
               "targets, and not to forecast playing times.";
    for (int i = 0; i < batch->lineup.count; i++)
        if (batch->reproductions[i].match > US_MATCH_CLOSE)
            return "The robot could not be set to play closely like every style, so do not take "
                   "its routes or times for the people\u2019s.";
    return "The robot was fitted to these recordings, so agreeing with them is no proof that it "
           "predicts other players or levels.";
}

static const char *caveat_of(const us_batch *batch) {
    if (batch->inputs.bot_runs > 0)
        return "Some or all of the recordings were made by bots, so they are no evidence of how "
               "people play.";
    if (!batch->cast)
        return robot_caveat(batch);
    if (batch->trust.holdout != US_HOLDOUT_NONE && !batch->trust.good)
        return "The bots agree with people less well than people agree with each other, so take "
               "their figures as rough.";
    if (batch->trust.holdout == US_HOLDOUT_CAST)
        return "The bots agree with these people about as well as the people agree with each "
               "other.";
    if (batch->trust.holdout != US_HOLDOUT_NONE)
        return "On runs left out of the fit, the bots agree with people about as well as people "
               "agree with each other.";
    if (batch->origin == US_CAST_FITTED)
        return "The bots were fitted to these recordings, and too few could be left out to test "
               "them.";
    if (!batch->takes_people)
        return batch->origin == US_CAST_GIVEN ? "The bots are the cast that was given."
                                              : "The bots were fitted to players of other games. "
                                                "\"understudy fit\" makes a " US_PARAM
                                                "cast from yours.";
    if (batch->origin == US_CAST_GIVEN)
        return "The bots are the cast that was given. With " US_PARAM
               "people, the report says how far to trust them.";
    return "The bots were fitted to players of other games. With " US_PARAM
           "people they learn from yours, and the report says how far to trust them.";
}

us_sentence us_batch_caveat(const us_batch *batch) {
    us_sentence caveat = {0};
    us_sentence_add(&caveat, "%s", us_spelled(&batch->options.call.work, caveat_of(batch)).message);
    if (batch->cast && batch->inputs.bot_runs == 0 && batch->trust.holdout != US_HOLDOUT_NONE)
        us_sentence_add(&caveat, " That rests on %s%s.", us_counted(batch->trust.runs, "run").text,
                        batch->trust.runs < FEW_RUNS ? ", and so few can show only a large fault"
                                                     : "");
    return caveat;
}

const char *us_batch_patience(const us_batch *batch) {
    if (!batch->cast)
        return "No bot gives up before the time limit, though people may.";
    bool any = false;
    for (int i = 0; i < batch->cast->count; i++)
        any |= !isnan(batch->cast->roles[i].persona.traits.patience);
    if (!any)
        return "No recording shows when people give up, so no bot does, and the forecast leaves it "
               "out.";
    return batch->cast->fitted.patience
               ? "Bots give up, with a patience fitted to runs that people left unfinished."
               : "Bots give up, with a patience that was set by hand and not fitted.";
}

void us_batch_put_trust(us_text *out, const us_batch *batch) {
    static const char *const methods[] = {
        [US_HOLDOUT_LEVELS] = "Bots were fitted afresh to half of the levels, and set "
                              "beside the people on the other half; then the reverse.",
        [US_HOLDOUT_PLAYERS] = "Bots were fitted afresh to half of the players, and set "
                               "beside the other half; then the reverse. This says "
                               "nothing of levels that nobody has played.",
        [US_HOLDOUT_CAST] =
            "The given cast is set beside these people. That is a fair test only if it "
            "was not fitted to them."};
    const us_trust *trust = &batch->trust;
    us_markup(out, "<section id=\"trust\"><h2>How far to trust the bots</h2><p>%s</p>",
              us_batch_caveat(batch).text);
    if (trust->holdout == US_HOLDOUT_NONE) {
        us_markup(out, "<p class=\"note\">A test needs four runs, each on a level that another "
                       "player has played too.</p></section>\n");
        return;
    }
    us_interval covered = us_share_interval(trust->covered, trust->runs);
    us_page_table(out, "narrow", "A recorded run, beside|a bot's|another player's");
    us_page_rows(out);
    us_markup(
        out,
        "<tr><th>Route in common (more is closer)</th><td>%s</td><td>%s</td></tr><tr><th>Times "
        "differ by a factor of</th><td>%.2f</td><td>%.2f</td></tr><tr><th>Speeds differ by a "
        "factor of</th><td>%.2f</td><td>%.2f</td></tr>",
        us_percent(trust->bots.route).text, us_percent(trust->people.route).text,
        trust->bots.time_factor, trust->people.time_factor, trust->bots.pace_factor,
        trust->people.pace_factor);
    us_page_table_end(out);
    us_markup(out, "<p>%s of these runs were finished, and %s of the bots&#39;.</p>",
              us_percent((double)trust->finished / trust->runs).text,
              us_percent(trust->bots_finished).text);
    us_markup(out,
              "<p>%d of %s took a time within the middle four fifths of the bots&#39;: %s "
              "(%.0f&ndash;%.0f), "
              "where perfect bots would give 80%%.</p><p class=\"note\">%s</p></section>\n",
              trust->covered, us_counted(trust->runs, "run").text,
              us_percent((double)trust->covered / trust->runs).text, 100 * covered.low,
              100 * covered.high, methods[trust->holdout]);
}
