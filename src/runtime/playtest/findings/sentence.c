#include "runtime/playtest/findings/sentence.h"

static us_place_words place_of(const us_level *level, const us_finding *finding) {
    return us_level_place_words(
        level, us_raised(us_cell_centre((us_cell){finding->x, finding->y}), finding->z));
}

/* "gap of 3 cells", or in a scene's units "gap 1.2 wide". */
static us_words gap_words(const us_level *level, int cells) {
    const us_placement *p = &level->placement;
    return level->scene ? us_phrase("gap %s wide", us_length_words(p, cells * p->cell_size).text)
                        : us_phrase("gap of %s", us_counted(cells, "cell").text);
}

static void put_chokepoint(us_sentence *text, const us_level *level, const us_finding *finding,
                           const char *share, int runs) {
    us_sentence_add(text, "The %s at %s is %s way to %s. %s of the bots%s go through it.",
                    gap_words(level, finding->gap_width).text, place_of(level, finding).text,
                    finding->only_way ? "the only" : "much the shortest",
                    us_target_words(level, finding->target).text, share,
                    finding->all_finishers && finding->runs < runs ? ", and all that finish," : "");
}

static void put_finding(us_sentence *text, const us_level *level, const us_finding *finding,
                        int runs) {
    us_words share =
        finding->runs == runs ? us_words_of("All") : us_capitalised(us_percent(finding->share));
    us_place_words place = place_of(level, finding);
    switch (finding->kind) {
    case US_FINDING_LOST:
        us_sentence_add(text, "%s of the bots pass %s after a long walk with nothing new to see.",
                        share.text, place.text);
        break;
    case US_FINDING_TURN_BACK:
        us_sentence_add(text, "%s of the bots turn near %s and go back the way they came.",
                        share.text, place.text);
        break;
    case US_FINDING_UNSEEN:
        us_sentence_add(text, "%s of the bots %s %s, in an area that most miss: %s of the floor.",
                        finding->runs == runs ? "None" : share.text,
                        finding->runs == runs ? "see" : "never see", place.text,
                        us_percent(finding->floor_share).text);
        break;
    case US_FINDING_TRAPPED:
        us_sentence_add(text,
                        "%s of the bots are trapped around %s: they get in, and no way leads from "
                        "there to the finish.",
                        share.text, place.text);
        break;
    case US_FINDING_DEATH:
        us_sentence_add(text, "%s of the bots die near %s.", share.text, place.text);
        break;
    case US_FINDING_CHOKEPOINT:
        put_chokepoint(text, level, finding, share.text, runs);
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
