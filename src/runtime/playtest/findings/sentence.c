#include "runtime/playtest/findings/sentence.h"

#include "runtime/playtest/places.h"

/* "gap of 3 cells", or in a scene's units "gap 1.2 wide". */
static us_words gap_words(const us_level *level, int cells) {
    const us_placement *p = &level->placement;
    return level->scene ? us_phrase("gap %s wide", us_length_words(p, cells * p->cell_size).text)
                        : us_phrase("gap of %s", us_counted(cells, "cell").text);
}

static void put_event(us_sentence *text, const us_level *level, const us_finding *finding,
                      int runs) {
    us_words share = finding->runs == runs ? us_words_of("all") : us_percent(finding->share);
    switch (finding->kind) {
    case US_FINDING_LOST:
        us_sentence_add(text, "%s of the bots pass after a long walk with nothing new to see.",
                        share.text);
        break;
    case US_FINDING_TURN_BACK:
        us_sentence_add(text, "%s of the bots turn and go back the way they came.", share.text);
        break;
    case US_FINDING_UNSEEN:
        us_sentence_add(
            text, "%s of the bots %s the floor. The area that most miss is %s of the level.",
            finding->runs == runs ? "none" : share.text,
            finding->runs == runs ? "see" : "never see", us_percent(finding->floor_share).text);
        break;
    case US_FINDING_TRAPPED:
        us_sentence_add(text,
                        "%s of the bots are trapped: they have taken a step that cannot be undone, "
                        "and can no longer finish.",
                        share.text);
        break;
    case US_FINDING_DEATH:
        us_sentence_add(text, "%s of the bots die.", share.text);
        break;
    case US_FINDING_CHOKEPOINT:
        us_sentence_add(
            text, "a %s is much the shortest way to %s. %s of the bots%s go through it.",
            gap_words(level, finding->gap_width).text, us_target_words(level, finding->target).text,
            us_capitalised(share).text,
            finding->all_finishers && finding->runs < runs ? ", and all that finish," : "");
        break;
    case US_FINDING_KIND_COUNT:
        break;
    }
}

us_sentence us_finding_sentence(const us_finding *finding, const us_tiling *tiling, int runs) {
    const us_level *level = tiling->level;
    int floor = us_floor_in(&level->grid, (us_cell){finding->x, finding->y}, finding->z);
    us_sentence text = {0};
    us_sentence_add(&text, "%s, ",
                    us_capitalised(us_place_name(level, tiling->rules, floor, 0)).text);
    put_event(&text, level, finding, runs);
    if (finding->seconds >= 1)
        us_sentence_add(&text, " That costs the average bot %.0f s.", finding->seconds);
    return text;
}
