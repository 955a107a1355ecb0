#include "output.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void write_text(FILE *stream, const char *text) {
    while (*text)
        fputs(tac_next_glyph(&text).text, stream);
}

bool complain(const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fputs("tactus: ", stderr);
    write_text(stderr, message);
    fputc('\n', stderr);
    return false;
}

bool flush_output(void) { return fflush(stdout) == 0 && !ferror(stdout); }

void print_text(const char *text) { write_text(stdout, text); }

void print_string(const char *text) {
    putchar('"');
    while (*text) {
        if (*text == '"' || *text == '\\')
            putchar('\\');
        fputs(tac_next_glyph(&text).text, stdout);
    }
    putchar('"');
}

// Most JSON readers go by way of a double, and so round twice.
static bool reads_back(const char *text, float value) {
    return strtof(text, NULL) == value && (float)strtod(text, NULL) == value;
}

// The tool never leaves the "C" locale, so the decimal mark is a point.
void print_float(float value) {
    char text[32] = "null";
    for (int digits = FLT_DIG; isfinite(value) && digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, (double)value + 0.0); // turns -0 into 0
        if (reads_back(text, value))
            break;
    }
    fputs(text, stdout);
}

void print_floats(const void *floats, size_t count) {
    putchar('[');
    for (size_t i = 0; i < count; i++) {
        float value;
        memcpy(&value, (const char *)floats + i * sizeof value, sizeof value);
        fputs(i > 0 ? ", " : "", stdout);
        print_float(value);
    }
    putchar(']');
}

void print_key(const char *key) { printf(", \"%s\": ", key); }

void print_string_member(const char *key, const char *text) {
    print_key(key);
    print_string(text);
}

void print_bool_member(const char *key, bool value) {
    print_key(key);
    fputs(json_bool(value), stdout);
}

void print_count_member(const char *key, size_t count) {
    print_key(key);
    printf("%zu", count);
}

void print_float_member(const char *key, float value) {
    print_key(key);
    print_float(value);
}

void print_floats_member(const char *key, const void *floats, size_t count) {
    print_key(key);
    print_floats(floats, count);
}
