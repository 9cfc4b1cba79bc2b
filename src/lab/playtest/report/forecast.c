/* The forecast for people, which a report begins with. */
#include "lab/page/words.h"
#include "lab/playtest/report/report.h"

/* To about two significant figures, as a forecast is no surer than that. */
static us_words roughly(double seconds) {
    double step = seconds < 3      ? 0.1
                  : seconds < 20   ? 1
                  : seconds < 100  ? 5
                  : seconds < 300  ? 10
                  : seconds < 1200 ? 30
                                   : 60;
    return us_duration(step * round(seconds / step));
}

us_words us_forecast_brief(const us_batch_level *level) {
    us_interval time = level->forecast->median_time;
    double limit = level->result->rules->time_limit;
    return time.low >= limit ? us_words_of("longer than the limit")
           : time.high >= limit
               ? us_phrase("%s or more", roughly(time.low).text)
               : us_phrase("%s to %s", roughly(time.low).text, roughly(time.high).text);
}

static void put_ranges(us_text *text, const us_batch_level *level) {
    us_interval time = level->forecast->median_time, share = level->forecast->finished;
    double limit = level->result->rules->time_limit;
    if (share.high == 0) {
        us_text_put(text, "Forecast for people: nobody can finish.");
        return;
    }
    us_text_put(text, "Forecast for people, meant to hold four times in five: ");
    if (time.low >= limit)
        us_text_put(text, "the middle player does not finish");
    else
        us_text_print(text, "the middle player takes %s%s", us_forecast_brief(level).text,
                      time.high >= limit ? ", and may not finish" : "");
    us_text_print(text, ". %.0f%% to %.0f%% finish within %s.", floor(100 * share.low + 1e-6),
                  ceil(100 * share.high - 1e-6), us_duration(limit).text);
}

static void put_differences(us_text *text, const us_forecast *forecast) {
    if (forecast->unlike_count > 0)
        us_text_put(text, "Those ranges may be too narrow, as this is unlike every level that "
                          "people were recorded on.");
    for (int i = 0; i < forecast->unlike_count; i++)
        us_text_print(text, " %s", forecast->unlike[i]);
}

bool us_batch_forecast(us_batch *batch, us_batch_level *level, us_error *error) {
    level->forecast = level->forecast ? level->forecast : level->result->forecast;
    if (!level->forecast)
        return true;
    us_text drafts[US_COUNT(level->forecast_lines)] = {0};
    put_ranges(&drafts[0], level);
    put_differences(&drafts[1], level->forecast);
    return us_keep_sentences(drafts, US_COUNT(drafts), level->forecast_lines,
                             &level->forecast_line_count, &batch->inputs.pool, error);
}

void us_batch_put_forecast(us_text *out, const us_batch_level *level) {
    if (level->forecast)
        us_markup(out, "<p class=\"forecast\"><b>%s</b> %s</p>", level->forecast_lines[0],
                  level->forecast_line_count > 1 ? level->forecast_lines[1] : "");
}

void us_batch_print_forecast(us_text *digest, const us_batch_level *level) {
    for (int line = 0; line < level->forecast_line_count; line++)
        us_text_print(digest, "\n  %s", level->forecast_lines[line]);
}

json_t *us_batch_forecast_json(const us_batch_level *level) {
    const us_forecast *f = level->forecast;
    return !f ? json_null()
              : json_pack("{s[oo] s[oo] so ss}", "median_time", us_json_number(f->median_time.low),
                          us_json_number(f->median_time.high), "finished",
                          us_json_number(f->finished.low), us_json_number(f->finished.high),
                          "unlike", us_json_strings(f->unlike, f->unlike_count), "sentence",
                          level->forecast_lines[0]);
}
