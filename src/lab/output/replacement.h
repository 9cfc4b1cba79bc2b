/* The last step of an output: its drafts take the place of the earlier results. */
#pragma once

#include "lab/output/drafts.h"

/* For an output of one or more files, all in one folder. It keeps that folder's ledger. */
bool us_replace_results(us_output *output, us_error *error);
