/* sha256(text) in SQL, which gives 64 hex digits. A participant's secret is 128 random bits, so its
 * hash needs no salt and no slowing. */
#pragma once

struct sqlite3;

void us_digest_register(struct sqlite3 *db);
