/* Telling by its content which command wrote a file. That is all there is to go by for results
 * without a ledger: a site, a page, a model, and what was copied or written by release 1.0. */
#pragma once

#include "lab/text/files/input.h"

/* Of a longer file, `content` need hold only so many bytes. */
enum { US_TELLING_BYTES = 4 << 20 };

typedef enum us_form_evidence {
    US_FORM_UNKNOWN,
    US_FORM_EVIDENT, /* Only this command writes it, and nobody edits it, so it needs no ledger. */
    US_FORM_LIKELY,
    US_FORM_ANNOTATED, /* Only this command writes it, but people add notes and marks to it. */
    US_FORM_EDITABLE,  /* Only this command writes it, but people copy and edit it. */
    US_FORM_SHARED,    /* People and other programs write it too, as they do a log. */
} us_form_evidence;

/* The command that wrote it, unless it is of a form that is shared or unknown; then NULL. */
const char *us_maker_of(const char *folder, const char *name, us_span content);

/* What its content alone says for a file having come from this command. */
us_form_evidence us_evidence_for(const char *command, const char *name, us_span content);

/* The file that the command writes in its folder on some runs only; NULL if there is none. */
const char *us_optional_result(const char *command);
