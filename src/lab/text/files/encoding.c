#include "lab/text/files/encoding.h"

#include "runtime/base/maths.h"

#include <stdlib.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>

enum { SAMPLE_BYTES = 256, PIVOT_UNITS = 1024 };
/* The confidence that ICU has in four Latin letters with no byte-order mark. With one it has 100,
 * and in text without a zero byte 25 at most. */
enum { SURE_OF_UTF16 = 50, SURE_OF_UTF32 = 100 };

struct us_decoder {
    UConverter *source, *utf8, *windows;
    UChar pivot[PIVOT_UNITS], *pivot_from, *pivot_to;
    bool met_1252;
};

static bool check(UErrorCode status, us_error *error) {
    return U_SUCCESS(status) ||
           US_FAIL_AS(error,
                      status == U_MEMORY_ALLOCATION_ERROR ? US_ERROR_MEMORY : US_ERROR_SYSTEM,
                      "ICU cannot read text here: %s", u_errorName(status));
}

/* Its guesses among narrow encodings are not taken: a name or two is too little to go by. */
bool us_find_wide_encoding(us_span start, const char **encoding, us_error *error) {
    UErrorCode status = U_ZERO_ERROR;
    UCharsetDetector *detector = ucsdet_open(&status);
    int32_t count = 0;
    ucsdet_setText(detector, start.bytes, (int32_t)US_MIN(start.length, SAMPLE_BYTES), &status);
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &status);
    *encoding = NULL;
    for (int i = 0; !*encoding && i < count; i++) {
        const char *name = ucsdet_getName(matches[i], &status);
        int32_t confidence = ucsdet_getConfidence(matches[i], &status);
        if ((strstr(name, "UTF-16") && confidence >= SURE_OF_UTF16) ||
            (strstr(name, "UTF-32") && confidence >= SURE_OF_UTF32))
            *encoding = name;
    }
    ucsdet_close(detector);
    /* That is how it says that nothing fits. */
    return status == U_INVALID_CHAR_FOUND || check(status, error);
}

/* ICU calls it with the bytes that are not UTF-8. Logs that were joined together need not agree. */
static void read_as_1252(const void *context, UConverterToUnicodeArgs *to, const char *bytes,
                         int32_t length, UConverterCallbackReason reason, UErrorCode *status) {
    if (reason > UCNV_IRREGULAR)
        return;
    us_decoder *decoder = (us_decoder *)context;
    UChar letters[U8_MAX_LENGTH];
    decoder->met_1252 = true;
    *status = U_ZERO_ERROR;
    int32_t count = ucnv_toUChars(decoder->windows, letters, U8_MAX_LENGTH, bytes, length, status);
    ucnv_cbToUWriteUChars(to, letters, count, 0, status);
}

us_decoder *us_decoder_create(const char *encoding, us_error *error) {
    us_decoder *decoder = us_alloc(1, sizeof *decoder, error);
    if (!decoder)
        return NULL;
    UErrorCode status = U_ZERO_ERROR;
    decoder->source = ucnv_open(encoding ? encoding : "UTF-8", &status);
    decoder->utf8 = ucnv_open("UTF-8", &status);
    decoder->windows = ucnv_open("windows-1252", &status);
    decoder->pivot_from = decoder->pivot_to = decoder->pivot;
    ucnv_setToUCallBack(decoder->source, encoding ? UCNV_TO_U_CALLBACK_STOP : read_as_1252, decoder,
                        NULL, NULL, &status);
    if (check(status, error))
        return decoder;
    us_decoder_free(decoder);
    return NULL;
}

void us_decoder_free(us_decoder *decoder) {
    if (!decoder)
        return;
    ucnv_close(decoder->source);
    ucnv_close(decoder->utf8);
    ucnv_close(decoder->windows);
    free(decoder);
}

bool us_decode(us_decoder *decoder, us_span block, bool is_last, us_text *out, us_error *error) {
    /* No byte gives more than three, and part of a character may be left from the last block. */
    size_t size = 3 * (block.length + U8_MAX_LENGTH);
    char *room = us_text_room(out, size), *end = room;
    if (!room)
        return US_NO_MEMORY(error);
    UErrorCode status = U_ZERO_ERROR;
    ucnv_convertEx(decoder->utf8, decoder->source, &end, room + size, &block.bytes,
                   block.bytes + block.length, decoder->pivot, &decoder->pivot_from,
                   &decoder->pivot_to, decoder->pivot + PIVOT_UNITS, false, is_last, &status);
    us_text_extend(out, end - room);
    return U_SUCCESS(status) ||
           US_FAIL(error, "the file starts as UTF-16 or UTF-32, but is damaged or cut "
                          "short; save it again");
}

bool us_decoder_met_1252(const us_decoder *decoder) {
    return decoder->met_1252;
}
