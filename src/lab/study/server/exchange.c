#include "lab/study/server/exchange.h"
#include "lab/platform/machine.h"

#include <stdio.h>
#include <string.h>

void us_reply(us_exchange *exchange, json_t *value) {
    exchange->status = 200;
    exchange->type = "application/json";
    us_text_free(&exchange->reply);
    us_json_write(&exchange->reply, value, false);
}

bool us_refuse(us_exchange *exchange, int status, const char *format, ...) {
    char cause[600];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    us_text printable = {0};
    us_text_put_printable(&printable, cause);
    us_reply(exchange, json_pack("{ss}", "error", us_text_string(&printable)));
    us_text_free(&printable);
    exchange->status = status;
    return false;
}

bool us_draw_secret(char *out, int length, const char *alphabet, us_error *error) {
    if (!us_machine_random(out, length))
        return US_FAIL_AS(error, US_ERROR_SYSTEM, "the system gives no random numbers");
    for (int i = 0; i < length; i++)
        out[i] = alphabet[(unsigned char)out[i] % strlen(alphabet)];
    out[length] = '\0';
    return true;
}
