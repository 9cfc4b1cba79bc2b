/* A program that links us may write numbers with commas, and our files never do. */
#pragma once

/* Gives this thread the "C" locale. Returns the one that it had, for us_locale_restore(). */
void *us_locale_make_plain(void);
void us_locale_restore(void *before);
