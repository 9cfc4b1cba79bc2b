/* The tables. */
#pragma once

/* Each brings a database from the version that is its index to the next; then NULL. None is ever
 * changed. */
extern const char *const us_store_migrations[];
