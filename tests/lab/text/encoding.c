#include "support/support.h"

#include "lab/text/files/encoding.h"

/* Decodes it in two blocks, parted at each place in turn. */
static void check_decoding(const char *encoding, us_span bytes, const char *expected,
                           bool is_1252) {
    for (size_t split = 0; split <= bytes.length; split++) {
        us_text out = {0};
        us_decoder *decoder = us_decoder_create(encoding, NULL);
        assert_true(us_decode(decoder, (us_span){bytes.bytes, split}, false, &out, NULL));
        assert_true(us_decode(decoder, us_span_from(bytes, split), true, &out, NULL));
        assert_string_equal(us_text_string(&out), expected);
        assert_int_equal(us_decoder_met_1252(decoder), is_1252);
        us_decoder_free(decoder);
        us_text_free(&out);
    }
}

TEST(a_character_may_be_split_between_blocks) {
    const char *text = "Zo\u00eb \u20ac \U0001f600";
    check_decoding(NULL, us_span_of(text), text, false);
    check_decoding("UTF-16LE", (us_span){"\xeb\0\x3d\xd8\0\xde", 6}, "\u00eb\U0001f600", false);
}

TEST(only_bytes_that_are_not_utf8_are_read_as_windows_1252) {
    check_decoding(NULL, us_span_of("Zo\xc3\xab,S\xf8ren,O\x92Neil,\xe9\x80,Jos\xe9"),
                   "Zo\u00eb,S\u00f8ren,O\u2019Neil,\u00e9\u20ac,Jos\u00e9", true);
}

RUN_TESTS(T(a_character_may_be_split_between_blocks),
          T(only_bytes_that_are_not_utf8_are_read_as_windows_1252))
