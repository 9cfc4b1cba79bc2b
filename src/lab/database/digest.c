#include "lab/database/digest.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <sqlite3.h>

static void sha256_of(sqlite3_context *call, int count, sqlite3_value **arguments) {
    (void)count;
    const uint8_t *text = sqlite3_value_text(arguments[0]);
    if (!text)
        return;
    struct sha256_ctx state;
    uint8_t digest[SHA256_DIGEST_SIZE];
    char digits[2 * SHA256_DIGEST_SIZE];
    sha256_init(&state);
    sha256_update(&state, sqlite3_value_bytes(arguments[0]), text);
    sha256_digest(&state, sizeof digest, digest);
    base16_encode_update(digits, sizeof digest, digest);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    sqlite3_result_text(call, digits, sizeof digits, SQLITE_TRANSIENT);
}

void us_digest_register(sqlite3 *db) {
    sqlite3_create_function(db, "sha256", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL, sha256_of,
                            NULL, NULL);
}
