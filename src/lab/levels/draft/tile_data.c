#include "lab/levels/draft/tile_data.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static const char *const spaces = " \t\r\n";

/* `at` follows a key. Line breaks move to the list's end, so that errors keep their lines. */
static char *quote_list(char *at) {
    at += strspn(at, spaces);
    if (*at != ':')
        return at;
    at += 1 + strspn(at + 1, spaces);
    char *end = *at == '[' ? at + 1 + strspn(at + 1, "0123456789, \t\r\n") : at;
    if (*end != ']' || end == at)
        return at;
    size_t breaks = 0;
    char *out = at;
    *out++ = '"';
    for (const char *c = at + 1; c < end; c++) {
        breaks += *c == '\n';
        if (*c > ' ' || (*c != '\n' && out[-1] >= '0'))
            *out++ = (char)(*c > ' ' ? *c : ' ');
    }
    *out++ = '"';
    memset(out, ' ', end + 1 - out);
    memset(out, '\n', breaks);
    return end + 1;
}

json_t *us_tile_json_parse(const us_input *input, us_error *error) {
    char *copy = us_alloc(input->text.length + 1, 1, error);
    if (!copy)
        return NULL;
    memcpy(copy, input->text.bytes, input->text.length);
    for (char *at = copy; (at = strchr(at, '"')) != NULL;) {
        const char *string = at++;
        while (*at && *at != '"')
            at += *at == '\\' && at[1] ? 2 : 1;
        at += *at == '"';
        if (strncmp(string, "\"data\"", 6) == 0 || strncmp(string, "\"intGridCsv\"", 12) == 0)
            at = quote_list(at);
    }
    json_t *root =
        us_json_parse(&(us_input){.path = input->path, .text = {copy, input->text.length}}, error);
    free(copy);
    return root;
}

static bool wrong_count(size_t count, bool more, us_error *error) {
    return US_FAIL(error,
                   "its data holds %s than the %zu tiles that its size calls for; save it again",
                   more ? "more" : "fewer", count);
}

static bool read_commas(const char *at, uint32_t *values, size_t count, us_error *error) {
    size_t found = 0;
    for (;; at += *at == ',') {
        while (*at && *at <= ' ')
            at++;
        if (!*at)
            return found == count || wrong_count(count, false, error);
        uint64_t value = 0;
        const char *first = at;
        for (; *at >= '0' && *at <= '9' && value <= UINT32_MAX; at++)
            value = value * 10 + (uint64_t)(*at - '0');
        if (at == first || value > UINT32_MAX)
            return US_FAIL(error, "tile %zu is \"%.12s\", which is no tile's number", found + 1,
                           first);
        if (found == count)
            return wrong_count(count, true, error);
        values[found++] = (uint32_t)value;
        while (*at && *at <= ' ')
            at++;
    }
}

static bool read_base64(const char *at, uint8_t *bytes, size_t *length, us_error *error) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    *length = 0;
    for (int held = 0; *at; at++) {
        const char *digit = strchr(digits, *at);
        if (!digit && *at != '=' && !strchr(spaces, *at))
            return US_FAIL(error, "its data is not base64");
        if (!digit)
            continue;
        bits = (bits << 6 | (uint32_t)(digit - digits)) & 0xffff;
        if ((held += 6) >= 8)
            bytes[(*length)++] = (uint8_t)(bits >> (held -= 8));
    }
    return true;
}

/* Gives how many bytes there were, or `size` + 1 for more, having written no more than `size`. */
static bool unpack(const char *compression, uint8_t *packed, size_t *length, void *out, size_t size,
                   us_error *error) {
    bool sound = true;
    if (!*compression) {
        memcpy(out, packed, *length < size ? *length : size);
    } else if (strcmp(compression, "zstd") == 0) {
        *length = ZSTD_decompress(out, size, packed, *length);
        if (ZSTD_getErrorCode(*length) == ZSTD_error_dstSize_tooSmall)
            *length = size + 1;
        sound = !ZSTD_isError(*length);
    } else if (us_is_among(compression, "zlib gzip")) {
        z_stream z = {
            .next_in = packed, .avail_in = (uInt)*length, .next_out = out, .avail_out = (uInt)size};
        /* The extra 32 takes either header. */
        int status = inflateInit2(&z, MAX_WBITS + 32) == Z_OK ? inflate(&z, Z_FINISH) : Z_MEM_ERROR;
        bool more = status == Z_BUF_ERROR && z.avail_out == 0 && z.avail_in > 0;
        *length = z.total_out + more;
        sound = status == Z_STREAM_END || more;
        inflateEnd(&z);
    } else {
        return US_FAIL(error, "\"%.40s\" is none of the compressions zlib, gzip and zstd",
                       compression);
    }
    return sound ||
           US_FAIL(error, "its %s data is damaged or cut short; save it again", compression);
}

bool us_tile_data_read(const char *data, bool base64, const char *compression, uint32_t *values,
                       size_t count, us_error *error) {
    if (!base64)
        return read_commas(data, values, count, error);
    size_t length, size = count * sizeof *values;
    uint8_t *packed = us_alloc(strlen(data) / 4 * 3 + 3, 1, error);
    bool ok = packed && read_base64(data, packed, &length, error) &&
              unpack(compression, packed, &length, values, size, error) &&
              (length == size || wrong_count(count, length > size, error));
    free(packed);
    for (size_t i = 0; ok && i < count; i++) {
        const uint8_t *b = (const uint8_t *)&values[i];
        values[i] = b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
    }
    return ok;
}

bool us_ranges_hold(us_span list, uint32_t value) {
    while (list.length > 0) {
        us_span last = us_span_take(&list, ','), first = us_span_take(&last, '-');
        double from, to;
        if (us_read_number(first, &from) && us_read_number(last.length > 0 ? last : first, &to) &&
            value >= from && value <= to)
            return true;
    }
    return false;
}
