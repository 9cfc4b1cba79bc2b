/* A survey's questions. */
#pragma once

#include "lab/study/design/reader.h"

/* Fills a node of the design, whose "body" is there already. */
bool us_read_survey(us_study_reader *reader, const json_t *step, json_t *node, us_error *error);
