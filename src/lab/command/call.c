#include "lab/command/call.h"

#include <string.h>

bool us_call_has(const us_call *call, const char *option) {
    for (int i = 0; i < call->word_count; i++)
        if (call->words[i].option && strcmp(call->words[i].option, option) == 0)
            return true;
    return false;
}
