/* A level's findings, in sentences. */
#include "lab/page/words.h"
#include "lab/playtest/playtest.h"

static void put_order(us_text *text, const us_level *level, const us_finding *finding,
                      const char *share) {
    us_text_print(text, "%s of the bots find target %d first", share,
                  level->targets[finding->order[0]].number);
    for (int i = 1; i < finding->order_length; i++)
        us_text_print(text, ", then %d", level->targets[finding->order[i]].number);
    us_text_put(text, ".");
}

static void put_chokepoint(us_text *text, const us_level *level, const us_finding *finding,
                           const char *share, int runs) {
    const us_gap *gap = finding->gap;
    us_text_print(text, "%s of the bots%s pass the gap of %s at (%d, %d), %s way to %s.", share,
                  finding->all_finishers && finding->runs < runs ? ", and all that finish," : "",
                  us_counted(gap->width, "cell").text, finding->cell.x, finding->cell.y,
                  gap->only_way ? "the only" : "much the shortest",
                  us_target_words(level, gap->target).text);
}

static void put_finding(us_text *text, const us_level *level, const us_finding *finding, int runs) {
    us_words share = finding->runs == runs
                         ? us_words_of("All")
                         : us_capitalised(us_percent((double)finding->runs / runs));
    int x = finding->cell.x, y = finding->cell.y;
    switch (finding->kind) {
    case US_FINDING_LOST:
        us_text_print(
            text, "%s of the bots are lost near (%d, %d), long after they last saw anything new.",
            share.text, x, y);
        break;
    case US_FINDING_TURN_BACK:
        us_text_print(text, "%s of the bots turn back near (%d, %d).", share.text, x, y);
        break;
    case US_FINDING_UNSEEN:
        us_text_print(text,
                      "%s of the bots %s (%d, %d), in an area that most miss: %s of the floor.",
                      finding->runs == runs ? "None" : share.text,
                      finding->runs == runs ? "see" : "never see", x, y,
                      us_percent(finding->floor_share).text);
        break;
    case US_FINDING_CHOKEPOINT:
        put_chokepoint(text, level, finding, share.text, runs);
        break;
    default:
        put_order(text, level, finding, share.text);
    }
}

bool us_playtest_remark(us_playtest *playtest, us_level_result *level, us_error *error) {
    for (int i = 0; i < level->findings.count; i++) {
        us_text draft = {0};
        int kept;
        put_finding(&draft, level->entry->level, &level->findings.of[i], level->census.runs);
        if (!us_keep_sentences(&draft, 1, &level->remarks[i].sentence, &kept,
                               &playtest->inputs.pool, error))
            return false;
    }
    return true;
}
