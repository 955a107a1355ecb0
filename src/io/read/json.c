#include "json.h"

#include <string.h>

// The place of the quote that ends the string at `start`, or of the text's end.
static size_t end_of_string(const TextFile *in, size_t start) {
    size_t at = start + 1;
    while (at < in->length && in->text[at] != '"')
        at += in->text[at] == '\\' ? 2 : 1;
    return at;
}

static bool is_in_number(char c) {
    return (c >= '0' && c <= '9') || c == '-' || c == '+' || c == '.' || c == 'e' || c == 'E';
}

static bool fail_as_too_deep(const TextFile *in, size_t end, tac_error *error) {
    long long line = in->first_line;
    for (size_t at = 0; at < end; at++)
        line += in->text[at] == '\n';
    return tac_file_fail(error, TAC_ERROR_LIMIT, in->name,
                         "line %lld: the nesting is past the limit of %d levels", line,
                         TAC_MAX_TEXT_DEPTH);
}

// Once parsed, a text can take eighty times its size, and jansson has no limit of its own.
static bool weigh(const TextFile *in, Budget *budget, tac_error *error) {
    uint64_t bytes = 0;
    int depth = 0;
    for (size_t at = 0; at < in->length; at++) {
        char c = in->text[at];
        if (c == '"') {
            bytes += PARSED_STRING;
            at = end_of_string(in, at);
        } else if (c == '{' || c == '[') {
            bytes += c == '{' ? PARSED_OBJECT : PARSED_ARRAY;
            if (++depth > TAC_MAX_TEXT_DEPTH)
                return fail_as_too_deep(in, at, error);
        } else if (c == '}' || c == ']') {
            depth--;
        } else if (c == ',') {
            bytes += PARSED_COMMA;
        } else if (c >= '0' && c <= '9') {
            bytes += PARSED_NUMBER;
            while (at + 1 < in->length && is_in_number(in->text[at + 1]))
                at++;
        }
    }
    return tac_spend(budget, COST_PARSED_BYTES, bytes, root_field(NULL, in->name, error));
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
    if (strstr(fault->text, "'NaN'") || strstr(fault->text, "'Infinity'"))
        return " (a number must be finite)";
    if (strstr(fault->text, "invalid escape"))
        return " (write a backslash twice)";
    if ((last == ']' || last == '}') && comma_is_before(in, end - 1))
        return " (JSON has no comma after the last item)";
    if (end == 1 && last == '<')
        return " (this is XML: name a Tiled map in a scene's \"maps\")";
    if (last == '\'')
        return " (JSON has only double quotes)";
    return last == '/' || last == '#' ? " (JSON has no comments)" : "";
}

json_t *tac_json_parse(const TextFile *in, Budget *budget, tac_error *error) {
    if (tac_text_is_blank(in)) {
        tac_file_fail(error, TAC_ERROR_FILE, in->name, "is empty");
        return NULL;
    }
    if (!weigh(in, budget, error))
        return NULL;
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

json_t *tac_json_load(const char *path, Budget *budget, tac_error *error) {
    TextFile in = {.name = path};
    json_t *json = tac_text_load(&in, budget, error) ? tac_json_parse(&in, budget, error) : NULL;
    tac_text_free(&in);
    return json;
}
