#include "lab/platform/plain_locale.h"

#include <locale.h>
#include <stddef.h>

void *us_locale_make_plain(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    return plain ? uselocale(plain) : NULL;
}

void us_locale_restore(void *before) {
    if (before)
        freelocale(uselocale(before));
}
