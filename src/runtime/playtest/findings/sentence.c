#include "runtime/playtest/findings/sentence.h"

static void put_order(us_sentence *text, const us_level *level, const us_finding *finding,
                      const char *share) {
    us_sentence_add(text, "%s of the bots find target %d first", share,
                    level->targets[finding->order[0]].number);
    for (int i = 1; i < finding->order_length; i++)
        us_sentence_add(text, ", then %d", level->targets[finding->order[i]].number);
    us_sentence_add(text, ".");
}

static void put_chokepoint(us_sentence *text, const us_level *level, const us_finding *finding,
                           const char *share, int runs) {
    us_sentence_add(text, "%s of the bots%s go through the gap of %s at (%d, %d), %s way to %s.",
                    share,
                    finding->all_finishers && finding->runs < runs ? ", and all that finish," : "",
                    us_counted(finding->gap_width, "cell").text, finding->x, finding->y,
                    finding->only_way ? "the only" : "much the shortest",
                    us_target_words(level, finding->target).text);
}

static void put_finding(us_sentence *text, const us_level *level, const us_finding *finding,
                        int runs) {
    us_words share =
        finding->runs == runs ? us_words_of("All") : us_capitalised(us_percent(finding->share));
    int x = finding->x, y = finding->y;
    switch (finding->kind) {
    case US_FINDING_LOST:
        us_sentence_add(
            text, "%s of the bots are lost near (%d, %d), long after they last saw anything new.",
            share.text, x, y);
        break;
    case US_FINDING_TURN_BACK:
        us_sentence_add(text, "%s of the bots turn back near (%d, %d).", share.text, x, y);
        break;
    case US_FINDING_UNSEEN:
        us_sentence_add(text,
                        "%s of the bots %s (%d, %d), in an area that most miss: %s of the floor.",
                        finding->runs == runs ? "None" : share.text,
                        finding->runs == runs ? "see" : "never see", x, y,
                        us_percent(finding->floor_share).text);
        break;
    case US_FINDING_CHOKEPOINT:
        put_chokepoint(text, level, finding, share.text, runs);
        break;
    case US_FINDING_ORDER:
        put_order(text, level, finding, share.text);
        break;
    case US_FINDING_KIND_COUNT:
        break;
    }
}

us_sentence us_finding_sentence(const us_finding *finding, const us_level *level, int runs) {
    us_sentence sentence = {0};
    put_finding(&sentence, level, finding, runs);
    return sentence;
}
