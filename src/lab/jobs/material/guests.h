/* The runs of --beside: measured against a study's own, and never fitted to. */
#pragma once

#include "lab/jobs/material/material.h"

/* Starts as {0}. */
typedef struct us_guests {
    us_material material;
    const us_run *runs;
    int count;
    int *site_of; /* Among the host's. */
    us_measures *features;
} us_guests;

/* Their files join the host's. Free their material even after a failure. */
bool us_guests_load(us_guests *guests, us_material *host, const us_request *request,
                    us_error *error);

/* The study must be analysed. */
bool us_guests_measure(us_guests *guests, const us_study *study, const us_work *work,
                       us_error *error);

/* The features of a bot's path, had it been recorded as the site's runs were. */
bool us_features_as_recorded(const us_study *study, const us_site *site, const us_run *run,
                             us_measures *features, us_error *error);
