#include "message.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_FILE_NAME = 180 };

static bool continues_character(char byte) { return ((unsigned char)byte & 0xC0) == 0x80; }

// Returns the character's length in bytes, or 0 if it is not well formed.
static size_t decode(const char *text, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)text[0];
    size_t length = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (continues_character(text[0]) || lead > 0xF4)
        return 0;
    *code = length == 1 ? lead : lead & (0x7Fu >> length);
    for (size_t i = 1; i < length; i++) {
        if (!continues_character(text[i]))
            return 0;
        *code = *code << 6 | ((unsigned char)text[i] & 0x3Fu);
    }
    bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < least[length] || *code > 0x10FFFF || surrogate ? 0 : length;
}

// The C0 and C1 controls, Unicode's line breaks, and the marks that reorder the text after them.
static bool steers_terminal(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

Glyph tac_next_glyph(const char **text) {
    Glyph glyph = {""};
    uint32_t code = 0;
    size_t length = decode(*text, &code);
    if (length == 0)
        glyph = (Glyph){"\xEF\xBF\xBD"};
    else if (steers_terminal(code))
        snprintf(glyph.text, sizeof glyph.text, "\\u%04x", (unsigned)code & 0xFFFFu);
    else
        memcpy(glyph.text, *text, length);
    *text += length ? length : 1;
    return glyph;
}

// Skips the character at `text` if QUOTE has cut it in two. A bad byte that ends a shorter word is
// the user's own, and must show.
static const char *past_cut_character(const char *start, const char *text) {
    uint32_t code = 0;
    if ((unsigned char)*text < 0xC0 || decode(text, &code) > 0)
        return text;
    const char *next = text + 1;
    while (continues_character(*next))
        next++;
    bool is_cut = *next == '"' && next - start > QUOTED_BYTES && next[-QUOTED_BYTES - 1] == '"';
    return is_cut ? next : text;
}

static void append(tac_error *error, const char *text) {
    size_t used = strlen(error->message);
    for (const char *start = text; *text;) {
        text = past_cut_character(start, text);
        Glyph glyph = tac_next_glyph(&text);
        size_t length = strlen(glyph.text);
        if (used + length >= sizeof error->message)
            return;
        memcpy(error->message + used, glyph.text, length + 1);
        used += length;
    }
}

// A long path loses its start, so that it cannot crowd out the cause.
static void append_file_name(tac_error *error, const char *file) {
    size_t length = strlen(file);
    if (length > LONGEST_FILE_NAME) {
        append(error, "...");
        file += length - LONGEST_FILE_NAME;
        while (continues_character(*file))
            file++;
    }
    append(error, file);
    append(error, ": ");
}

// The cause of an error in a file that others name comes last, so a long one loses its middle.
static void append_cause(tac_error *error, char *cause) {
    enum { HEAD = 40 };
    size_t length = strlen(cause), room = sizeof error->message - 1 - strlen(error->message);
    if (length > room && room > 2 * (size_t)HEAD) {
        char *cut = cause + HEAD, *tail = cause + length - (room - HEAD - strlen("..."));
        while (cut > cause && continues_character(*cut))
            cut--;
        while (continues_character(*tail))
            tail++;
        *cut = '\0';
        append(error, cause);
        append(error, "...");
        cause = tail;
    }
    append(error, cause);
}

bool tac_file_fail(tac_error *error, tac_status status, const char *file, const char *format, ...) {
    if (!error)
        return false;
    char cause[2 * sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    *error = (tac_error){.status = status};
    if (file)
        append_file_name(error, file);
    append_cause(error, cause);
    return false;
}

tac_error tac_bare_cause(tac_error error) {
    const char *end = strstr(error.message, ": ");
    if (end && strncmp(error.message, "tac", strlen("tac")) == 0)
        memmove(error.message, end + 2, strlen(end + 2) + 1);
    return error;
}
