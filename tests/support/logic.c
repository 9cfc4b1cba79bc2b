#include "support/logic.h"

const us_level *level_with_logic(const char *rows, us_logic logic) {
    int width = (int)strcspn(rows, "/"), cells = 0, count = 0;
    char *symbols = US_NEW(&fixtures, char, strlen(rows) + 1, NULL);
    us_piece *pieces = US_NEW(&fixtures, us_piece, strlen(rows), NULL);
    require(symbols && pieces && width > 0);
    for (const char *c = rows; *c; c++) {
        if (*c == '/')
            continue;
        us_piece piece = {*c == 'E'                ? US_FIND_EXIT
                          : *c == '*'              ? US_FIND_PICKUP
                          : *c == 'a' || *c == 'b' ? US_FIND_KEY
                                                   : US_DOOR,
                          cells % width, cells / width,
                          *c >= '0' && *c <= '9' ? OWN(*c - '0') : *c == 'b' || *c == 'B'};
        bool plain = strchr(US_LEVEL_SYMBOLS, *c) != NULL;
        symbols[cells++] = (char)(plain ? *c : '.');
        pieces[count] = piece;
        count += !plain;
    }
    us_error error = {0};
    us_level *level =
        us_level_create_with_logic(width, cells / width, symbols, pieces, count, &logic, &error);
    if (!level)
        fail_msg("%s", error.message);
    return keep_level(level);
}

const us_level *furnished_level(const char *rows) {
    return level_with_logic(rows, (us_logic){0});
}
