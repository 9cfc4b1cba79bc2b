#include "support/support.h"

#include "lab/page/markup.h"
#include "lab/page/words.h"

TEST(markup_escapes_what_it_inserts) {
    us_text text = {0};
    us_markup(&text, "<b title=\"%s\">%d%% %.2f</b>", "<a href='x'>&\"%s\xff\x01", -3, 1.5);
    assert_string_equal(text.bytes,
                        "<b title=\"&lt;a href=&#39;x&#39;&gt;&amp;&quot;%s? \">-3% 1.5</b>");
    us_text_free(&text);
}

TEST(figures_read_as_people_say_them) {
    const struct {
        us_words words;
        const char *expected;
    } cases[] = {{us_duration(4.46), "4.5 s"},
                 {us_duration(9.97), "10 s"},
                 {us_duration(59.7), "1 min"},
                 {us_duration(125), "2 min 5 s"},
                 {us_duration(4200), "1 h 10 min"},
                 {us_duration(INFINITY), "never"},
                 {us_percent(0), "0%"},
                 {us_percent(0.005), "under 1%"},
                 {us_percent(0.995), "over 99%"},
                 {us_percent(0.99), "99%"},
                 {us_counted(1, "run"), "1 run"},
                 {us_counted(1004007, "run"), "1,004,007 runs"},
                 {us_counted(0, "run"), "0 runs"}};
    for (int i = 0; i < US_COUNT(cases); i++)
        assert_string_equal(cases[i].words.text, cases[i].expected);
}

RUN_TESTS(T(markup_escapes_what_it_inserts), T(figures_read_as_people_say_them))
