#include "text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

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

static int next_byte(TextFile *in) {
    return in->read_ahead_count > 0 ? in->read_ahead[--in->read_ahead_count] : getc(in->file);
}

// A byte of UTF-8, a 16-bit unit of UTF-16, or EOF.
static long next_unit(TextFile *in) {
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

static bool make_room(TextFile *in, tac_error *error) {
    enum { LONGEST_CHARACTER = 4 };
    if (in->length >= TAC_MAX_TEXT_BYTES) {
        tac_file_fail(error, TAC_ERROR_LIMIT, in->name, "the text is past the limit of %d MiB",
                      TAC_MAX_TEXT_BYTES >> 20);
        return false;
    }
    if (in->text && in->length + LONGEST_CHARACTER <= in->capacity)
        return true;
    size_t capacity = in->capacity + in->capacity / 2 + 1024;
    char *grown = realloc(in->text, capacity);
    if (!grown) {
        tac_file_fail(error, TAC_ERROR_MEMORY, in->name, "out of memory");
        return false;
    }
    in->text = grown;
    in->capacity = capacity;
    return true;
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
    for (long unit = next_unit(in); unit != EOF; unit = next_unit(in)) {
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
        if (!make_room(in, error))
            return false;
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

bool tac_text_read_all(TextFile *in, tac_error *error) { return read_text(in, false, error); }

bool tac_text_is_blank(const TextFile *in) {
    for (size_t i = 0; i < in->length; i++)
        if (in->text[i] != ' ' && in->text[i] != '\t' && in->text[i] != '\n')
            return false;
    return true;
}

static bool comma_is_before(const TextFile *in, size_t end) {
    while (end > 0 && (unsigned char)in->text[end - 1] <= ' ')
        end--;
    return end > 0 && in->text[end - 1] == ',';
}

// Adds a plain word for the mistakes that people make most.
static const char *advice_on(const TextFile *in, const json_error_t *fault) {
    enum json_error_code code = json_error_code(fault);
    if (code == json_error_invalid_utf8)
        return " (save the file as UTF-8)";
    if (code == json_error_premature_end_of_input)
        return " (the text is cut off, or a bracket is not closed)";
    if (code == json_error_numeric_overflow)
        return " (no float holds this number)";
    size_t end = (size_t)fault->position;
    if (code != json_error_invalid_syntax || end == 0 || end > in->length)
        return "";
    char last = in->text[end - 1];
    if (strstr(fault->text, "invalid escape"))
        return " (write a backslash twice)";
    if ((last == ']' || last == '}') && comma_is_before(in, end - 1))
        return " (JSON has no comma after the last item)";
    if (last == '\'')
        return " (JSON has only double quotes)";
    return last == '/' || last == '#' ? " (JSON has no comments)" : "";
}

json_t *tac_text_parse(const TextFile *in, tac_error *error) {
    if (tac_text_is_blank(in)) {
        tac_file_fail(error, TAC_ERROR_FILE, in->name, "is empty");
        return NULL;
    }
    json_error_t fault = {0};
    size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY;
    json_t *json = json_loadb(in->text, in->length, flags, &fault);
    if (json)
        return json;
    // jansson leaves its message empty for most allocations that fail.
    if (!fault.text[0] || json_error_code(&fault) == json_error_out_of_memory)
        tac_file_fail(error, TAC_ERROR_MEMORY, in->name, "out of memory");
    else
        tac_file_fail(error, TAC_ERROR_FILE, in->name, "line %lld, column %d: %s%s",
                      in->first_line + fault.line - 1, fault.column,
                      json_error_code(&fault) == json_error_null_character
                          ? "a string cannot hold \\u0000"
                          : fault.text,
                      advice_on(in, &fault));
    return NULL;
}

void tac_text_free(TextFile *in) {
    free(in->text);
    in->text = NULL;
    in->length = in->capacity = 0;
}

json_t *tac_json_load(const char *path, tac_error *error) {
    TextFile in = {.file = fopen(path, "rb"), .name = path};
    if (!in.file) {
        tac_file_fail(error, TAC_ERROR_FILE, path, "cannot be opened: %s", strerror(errno));
        return NULL;
    }
    json_t *json = read_text(&in, false, error) ? tac_text_parse(&in, error) : NULL;
    tac_text_free(&in);
    fclose(in.file);
    return json;
}
