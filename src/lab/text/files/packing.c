#include "lab/text/files/packing.h"

#include <math.h>
#include <zstd.h>

bool us_pack(us_text *out, us_span content, int level, us_error *error) {
    size_t room = ZSTD_compressBound(content.length);
    char *bytes = us_text_room(out, room);
    size_t length = bytes ? ZSTD_compress(bytes, room, content.bytes, content.length, level) : 0;
    if (!bytes || ZSTD_isError(length))
        return US_NO_MEMORY(error);
    us_text_extend(out, length);
    return true;
}

double us_unpacked_size(us_span packed) {
    unsigned long long size = ZSTD_getFrameContentSize(packed.bytes, packed.length);
    return size < ZSTD_CONTENTSIZE_ERROR ? (double)size : INFINITY;
}

bool us_unpack(us_text *out, us_span packed) {
    size_t size = ZSTD_getFrameContentSize(packed.bytes, packed.length);
    char *bytes = us_text_room(out, size);
    if (!bytes || ZSTD_decompress(bytes, size, packed.bytes, packed.length) != size)
        return false;
    us_text_extend(out, size);
    return true;
}
