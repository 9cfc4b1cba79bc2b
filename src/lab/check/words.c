#include "lab/check/report.h"

enum { MOST_NAMED = 12 };

us_words us_way_length_words(const us_level *level, const us_proof_way *way) {
    double length = way->length * us_level_unit(level);
    const char *unit = level->scene ? "unit" : "cell";
    if (length >= 100 || length == floor(length))
        return us_counted((int)fmin(round(length), INT32_MAX), unit);
    int tenths = (int)round(10 * length);
    return us_phrase("%d.%d %ss", tenths / 10, tenths % 10, unit);
}

us_place_words us_way_end_words(const us_level *level, const us_proof_way *way) {
    const us_way_point *end = &way->points[way->point_count - 1];
    return us_level_place_words(level, us_raised(end->position, end->z));
}

static void put_traps(us_text *out, const us_proof *proof) {
    bool understood = proof->unknown_count == 0;
    if (proof->trap_count > 0)
        us_text_print(out, " It has %s%s.", us_counted(proof->trap_count, "trap").text,
                      !understood        ? ", unless what was not understood is a way out"
                      : proof->all_traps ? ""
                                         : ", and may have more");
    else if (proof->all_traps)
        us_text_put(out, " It has no traps.");
    else if (proof->doubt)
        us_text_print(out, " Traps were not looked for, as %s.", proof->doubt);
    else
        us_text_print(out, " No trap was found, but %s, so there may be one.",
                      understood ? "the search was cut short"
                                 : "some of its file was not understood");
}

void us_put_proof_verdict(us_text *out, const us_level *level, const us_proof *proof) {
    if (proof->completable == US_PROVED_NO)
        us_text_put(out, "It cannot be finished.");
    else if (proof->completable == US_UNDECIDED)
        us_text_print(out, "Whether it can be finished is unknown: %s.",
                      proof->doubt ? proof->doubt
                      : proof->unknown_count > 0
                          ? "no way was found, but some of its file was not understood"
                          : "the search was cut short");
    else if (!proof->way)
        us_text_put(out, "It can be finished, but the search for the way was cut short.");
    else
        us_text_print(out,
                      proof->is_shortest
                          ? "It can be finished, and the shortest way is %s."
                          : "It can be finished by a way of %s, which may not be the shortest.",
                      us_way_length_words(level, proof->way).text);
    if (proof->completable == US_PROVED_YES)
        put_traps(out, proof);
    us_text_put(out, "\n");
}

static void put_things(us_text *out, const char *heading, const us_level *level,
                       const us_proof_thing *things, int count) {
    for (int i = 0; i < US_MIN(count, MOST_NAMED); i++) {
        us_text_put(out, i == 0 ? heading : ", ");
        us_text_put_printable(out, things[i].name);
        us_text_print(out, " at %s",
                      us_level_place_words(level, us_raised(things[i].position, things[i].z)).text);
    }
    if (count > MOST_NAMED)
        us_text_print(out, ", and %d more", count - MOST_NAMED);
    us_text_put(out, count > 0 ? ".\n" : "");
}

void us_put_proof_lists(us_text *out, const us_level *level, const us_proof *proof) {
    put_things(out,
               proof->unknown_count > 0 || proof->doubt ? "No way was found to: "
                                                        : "Cannot be reached: ",
               level, proof->unreachable, proof->unreachable_count);
    put_things(out, "Can be skipped: ", level, proof->skippable, proof->skippable_count);
    for (int i = 0; i < proof->unknown_count; i++)
        us_text_print(out, "Not understood: %s\n", proof->unknowns[i]);
}

void us_put_way_steps(us_text *out, const us_proof_way *way) {
    enum { MOST_TOLD = 30 };
    int first = US_MAX(way->step_count - MOST_TOLD, 0);
    if (first > 0)
        us_text_print(out, "after %s, ", us_counted(first, "other step").text);
    for (int i = first; i < way->step_count; i++) {
        us_text_put(out, i > first ? "; " : "");
        us_text_put_printable(out, way->steps[i].sentence);
    }
}
