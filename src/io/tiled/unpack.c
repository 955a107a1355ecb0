// The bytes of a tile layer, from base64 and its compression. The room for them is known
// beforehand, so no data can inflate past it.
#include "reader.h"

#include <stdlib.h>
#include <string.h>

#if TAC_HAS_ZLIB
#define ZLIB_CONST
#include <zlib.h>
#endif
#if TAC_HAS_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

typedef struct {
    unsigned char *at;
    size_t size, capacity;
} Bytes;

// The six bits that a character stands for, or -1.
static int sextet_of(char c) {
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (c >= '0' && c <= '9')
        return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

static bool decode_base64(Field data, Bytes *out) {
    uint32_t bits = 0;
    int bit_count = 0;
    bool padded = false;
    for (const char *at = json_string_value(data.json); *at && out->size < out->capacity; at++) {
        padded = padded || *at == '=';
        if (*at == '=' || (unsigned char)*at <= ' ')
            continue;
        int sextet = sextet_of(*at);
        if (sextet < 0 || padded)
            return tac_field_fail(data, "is not base64 at \"%.12s\"", at);
        bits = bits << 6 | (uint32_t)sextet;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            out->at[out->size++] = (unsigned char)(bits >> bit_count);
        }
    }
    return true;
}

#if TAC_HAS_ZLIB
static bool inflate_zlib(Field data, Bytes in, Bytes *out) {
    enum { EITHER_HEADER = 32 };
    z_stream stream = {.next_in = in.at,
                       .avail_in = (uInt)in.size,
                       .next_out = out->at,
                       .avail_out = (uInt)out->capacity};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK)
        return tac_field_out_of_memory(data);
    int result = inflate(&stream, Z_FINISH);
    const char *cause = stream.msg ? stream.msg : "it is cut off";
    out->size = stream.total_out;
    inflateEnd(&stream);
    if (result == Z_MEM_ERROR)
        return tac_field_out_of_memory(data);
    return result == Z_STREAM_END || out->size == out->capacity ||
           tac_field_fail(data, "cannot be inflated: %s", cause);
}
#else
static bool inflate_zlib(Field data, Bytes in, Bytes *out) {
    (void)in, (void)out;
    return tac_field_fail(data, "is in gzip or zlib, and Tactus was built without zlib "
                                "(Debian: zlib1g-dev)");
}
#endif

#if TAC_HAS_ZSTD
static bool inflate_zstd(Field data, Bytes in, Bytes *out) {
    size_t result = ZSTD_decompress(out->at, out->capacity, in.at, in.size);
    ZSTD_ErrorCode code = ZSTD_getErrorCode(result);
    if (code == ZSTD_error_memory_allocation)
        return tac_field_out_of_memory(data);
    out->size = ZSTD_isError(result) ? out->capacity : result;
    return !ZSTD_isError(result) || code == ZSTD_error_dstSize_tooSmall ||
           tac_field_fail(data, "cannot be inflated: %s",
                          code == ZSTD_error_srcSize_wrong ? "it is cut off"
                                                           : ZSTD_getErrorName(result));
}
#else
static bool inflate_zstd(Field data, Bytes in, Bytes *out) {
    (void)in, (void)out;
    return tac_field_fail(data, "is in Zstandard, and Tactus was built without zstd "
                                "(Debian: libzstd-dev)");
}
#endif

static bool decode_and_inflate(Field data, Field compression, Bytes *out) {
    enum { GZIP, ZLIB, ZSTD };
    size_t choice = GZIP;
    if (!tac_read_choice(compression, "compression", WORDS("gzip", "zlib", "zstd"), &choice))
        return false;
    size_t capacity = json_string_length(data.json) + 1;
    Bytes packed = {malloc(capacity), 0, capacity};
    if (!packed.at)
        return tac_field_out_of_memory(data);
    bool good = decode_base64(data, &packed) &&
                (choice == ZSTD ? inflate_zstd : inflate_zlib)(data, packed, out);
    free(packed.at);
    return good;
}

bool tac_tiled_unpack(Field data, Field compression, void *bytes, size_t capacity, size_t *size) {
    const char *method = "";
    Bytes out = {bytes, 0, capacity};
    bool good =
        tac_read_string(compression, &method) &&
        (method[0] ? decode_and_inflate(data, compression, &out) : decode_base64(data, &out));
    *size = out.size;
    return good;
}
