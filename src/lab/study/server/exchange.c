#include "lab/study/server/exchange.h"
#include <stdio.h>

void us_reply(us_exchange *exchange, json_t *value) {
    exchange->status = 200;
    exchange->type = "application/json";
    us_text_free(&exchange->reply);
    us_json_write(&exchange->reply, value, false);
}

us_text *us_reply_with_text(us_exchange *exchange) {
    exchange->status = 200;
    exchange->type = "text/plain; charset=utf-8";
    return &exchange->reply;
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
