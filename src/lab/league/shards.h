/* A round robin over several machines. A shard keeps its matches, and the merge stores them. */
#pragma once

#include "lab/league/league.h"

/* The number of a match among the steps of the job. */
size_t us_league_step(const us_league *league, const us_fixture *fixture);

/* Opens the league's share, with what is known of each member. */
bool us_league_open_shard(us_league *league, us_error *error);

/* Replaces `record`. */
bool us_league_pack_match(const us_league *league, const us_fixture *fixture,
                          const us_match_result *bout, us_span recording, us_text *record,
                          us_error *error);

/* In a merge, the members come from the shards, and none is built or tried. */
bool us_league_take_members(us_league *league, us_error *error);

/* Fails unless the shards have each match that the database lacks, and are not of a past night. */
bool us_league_check_shards(us_league *league, us_error *error);

/* Fills the bout's scores and conduct, and the packed recording. */
bool us_league_take_match(const us_league *league, const us_fixture *fixture, us_match_result *bout,
                          us_text *recording, us_error *error);
