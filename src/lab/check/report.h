/* A level's proof in words, as JSON and on a page, for `check`, `playtest` and `compare` alike. */
#pragma once

#include "lab/levels/maps/level_map.h"
#include "lab/text/json.h"
#include "understudy/proof.h"

/* Whether it is proved that the level cannot be finished, or has a trap. */
static inline bool us_proof_finds_fault(const us_proof *proof) {
    return proof->completable == US_PROVED_NO ||
           (proof->trap_count > 0 && proof->unknown_count == 0);
}

/* "105 cells", "2,310 units". */
us_words us_way_length_words(const us_level *level, const us_proof_way *way);

/* Where a way ends. */
us_place_words us_way_end_words(const us_level *level, const us_proof_way *way);

/* Appends a line that says whether it can be finished, by what way, and whether it has traps. */
void us_put_proof_verdict(us_text *out, const us_level *level, const us_proof *proof);

/* Appends lines on what cannot be reached, can be skipped, and was not understood. */
void us_put_proof_lists(us_text *out, const us_level *level, const us_proof *proof);

/* "take key at (3, 4); drop from (5, 4) to (6, 4)". Of many steps it has the last. */
void us_put_way_steps(us_text *out, const us_proof_way *way);

json_t *us_proof_json(const char *name, const us_level *level, const us_proof *proof);

/* Draws it, within a map that has been begun. */
void us_map_way(us_text *out, us_map map, const us_proof_way *way, const char *colour);

/* The part of a page that is under the heading. The map must have been defined. */
void us_put_proof_section(us_text *out, us_map map, const us_proof *proof);
