#include "lab/shards/options.h"

#include "lab/text/scan.h"
#include <math.h>

static bool take_shard(us_value value, void *member, us_error *error) {
    us_span rest = us_span_of(value.text);
    double number, count;
    if (!us_read_number(us_span_take(&rest, '/'), &number) || !us_read_number(rest, &count) ||
        number != floor(number) || count != floor(count) || number < 1 || number > count ||
        count > US_MOST_SHARDS)
        return US_FAIL(error, "\"%s\" is not I/N, such as 2/8, with I from 1 to N and N up to %d",
                       value.text, US_MOST_SHARDS);
    *(us_shard *)member = (us_shard){(int)number, (int)count};
    return true;
}

const us_option us_shard_option[] = {
    {"shard", "I/N", "Play only share I of N, from 1; \"understudy merge\" joins them", take_shard,
     .kinds = US_LOCAL, .excludes = "check dry-run"},
    {0},
};
