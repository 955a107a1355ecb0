#include "text.h"

#include "file.h"
#include "list.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD, LONGEST_CHARACTER = 4 };

// JSON starts with an ASCII character, so UTF-16 without a byte-order mark shows by a zero byte.
static void detect_encoding(TextFile *in) {
    int first = getc(in->file), second = first == EOF ? EOF : getc(in->file);
    in->read_ahead[0] = second;
    in->read_ahead[1] = first;
    in->read_ahead_count = 2;
    in->encoding = ENCODING_UTF8;
    if ((first == 0xFF && second == 0xFE) || (first > 0 && second == 0))
        in->encoding = ENCODING_UTF16_LE;
    else if ((first == 0xFE && second == 0xFF) || (first == 0 && second > 0))
        in->encoding = ENCODING_UTF16_BE;
}

static inline int next_byte(TextFile *in) {
    return in->read_ahead_count > 0 ? in->read_ahead[--in->read_ahead_count] : getc(in->file);
}

// A byte of UTF-8, a 16-bit unit of UTF-16, or EOF.
static inline long next_unit(TextFile *in) {
    long first = next_byte(in);
    if (in->encoding == ENCODING_UTF8 || first == EOF)
        return first;
    long second = next_byte(in);
    if (second == EOF)
        return REPLACEMENT_CHARACTER;
    return in->encoding == ENCODING_UTF16_LE ? second << 8 | first : first << 8 | second;
}

static void put_byte(TextFile *in, long byte) { in->text[in->length++] = (char)byte; }

// A surrogate with no partner comes out as bytes that the parser refuses, with their place.
static void put_utf16(TextFile *in, long code) {
    static const long leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    if (code >= 0xD800 && code < 0xDC00) {
        long low = next_unit(in);
        if (low >= 0xDC00 && low <= 0xDFFF)
            code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
    }
    int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    put_byte(in, leads[more] | code >> 6 * more);
    while (more-- > 0)
        put_byte(in, 0x80 | (code >> 6 * more & 0x3F));
}

// Joined files have a byte-order mark at the start of any line.
static void drop_byte_order_mark(TextFile *in) {
    if (in->length == 3 && memcmp(in->text, "\xEF\xBB\xBF", 3) == 0)
        in->length = 0;
}

static bool read_text(TextFile *in, bool one_line, tac_error *error) {
    if (in->encoding == ENCODING_UNKNOWN)
        detect_encoding(in);
    in->length = 0;
    in->first_line = in->line_ends + 1;
    size_t units = 0; // counts what is dropped too, which could otherwise go on for ever
    for (long unit = next_unit(in); unit != EOF; unit = next_unit(in)) {
        if (++units > TAC_MAX_TEXT_BYTES || in->length >= TAC_MAX_TEXT_BYTES)
            return tac_file_fail(error, TAC_ERROR_LIMIT, in->name,
                                 "line %lld: the text is past the limit of %d MiB",
                                 in->line_ends + 1, TAC_MAX_TEXT_BYTES >> 20);
        bool second_half = unit == '\n' && in->after_return;
        in->after_return = unit == '\r';
        if (second_half)
            continue;
        if (unit == '\r' || unit == '\n') {
            unit = '\n';
            in->line_ends++;
            if (one_line)
                return true;
        }
        size_t wanted = in->length + LONGEST_CHARACTER;
        if (wanted > in->capacity && !tac_grow_list(&in->text, &in->capacity, 1, wanted))
            return tac_file_fail(error, TAC_ERROR_MEMORY, in->name, "out of memory");
        if (in->encoding == ENCODING_UTF8)
            put_byte(in, unit);
        else
            put_utf16(in, unit);
        drop_byte_order_mark(in);
    }
    in->ended = true;
    return !ferror(in->file) ||
           tac_file_fail(error, TAC_ERROR_FILE, in->name, "cannot be read: %s", strerror(errno));
}

bool tac_text_read_line(TextFile *in, tac_error *error) { return read_text(in, true, error); }

// The size that a file claims, which a pipe does not.
static size_t size_of(FILE *file) {
    if (fseek(file, 0, SEEK_END) != 0)
        return 0;
    long size = ftell(file);
    rewind(file);
    // A folder claims any size, but gives no byte.
    return size > 0 && ungetc(getc(file), file) != EOF ? (size_t)size : 0;
}

bool tac_text_load(TextFile *in, Budget *budget, tac_error *error) {
    in->file = tac_file_open(in->name, error);
    if (!in->file)
        return false;
    Field place = root_field(NULL, in->name, error);
    size_t claimed = size_of(in->file);
    bool good =
        tac_spend(budget, COST_TEXT_BYTES, claimed, place) && read_text(in, false, error) &&
        (in->length <= claimed || tac_spend(budget, COST_TEXT_BYTES, in->length - claimed, place));
    fclose(in->file);
    in->file = NULL;
    return good;
}

bool tac_text_is_blank(const TextFile *in) {
    for (size_t i = 0; i < in->length; i++)
        if (in->text[i] != ' ' && in->text[i] != '\t' && in->text[i] != '\n')
            return false;
    return true;
}

void tac_text_free(TextFile *in) {
    free(in->text);
    in->text = NULL;
    in->length = in->capacity = 0;
}
