#include "lab/http/secret.h"

#include "lab/platform/machine.h"

#include <string.h>

bool us_draw_secret(char *out, int length, const char *alphabet, us_error *error) {
    if (!us_machine_random(out, length))
        return US_FAIL_AS(error, US_ERROR_SYSTEM, "the system gives no random numbers");
    for (int i = 0; i < length; i++)
        out[i] = alphabet[(unsigned char)out[i] % strlen(alphabet)];
    out[length] = '\0';
    return true;
}

const char *us_bearer_secret(const char *authorization) {
    static const char scheme[] = "Bearer ";
    if (strncmp(authorization, scheme, strlen(scheme)) != 0)
        return NULL;
    const char *secret = authorization + strlen(scheme);
    return strlen(secret) == US_SECRET_LENGTH && strspn(secret, US_HEX_DIGITS) == US_SECRET_LENGTH
               ? secret
               : NULL;
}

bool us_same_secret(const char *a, const char *b) {
    int different = 0;
    for (int i = 0; i < US_SECRET_LENGTH; i++)
        different |= a[i] ^ b[i];
    return different == 0;
}
