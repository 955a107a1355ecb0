#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

static void drop_cut_character(char *text, size_t length) {
    size_t start = length;
    while (start > 0 && ((unsigned char)text[start - 1] & 0xC0) == 0x80)
        start--;
    if (start == 0)
        return;
    unsigned lead = (unsigned char)text[--start];
    size_t whole = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 1;
    if (length - start < whole)
        text[start] = '\0';
}

PRINTF_LIKE(3, 0)
static void format_list(char *text, size_t size, const char *format, va_list arguments) {
    if (vsnprintf(text, size, format, arguments) >= (int)size)
        drop_cut_character(text, size - 1);
}

void tac_format(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_list(text, size, format, arguments);
    va_end(arguments);
}

bool tac_fail(tac_error *error, tac_status status, const char *format, ...) {
    if (!error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    format_list(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

tac_status tac_log_error(ErrorLog *log, const char *function, const tac_error *error) {
    tac_error named = {0};
    tac_fail(&named, error->status, "%s: %s", function, error->message);
    tac_lock_take(&log->lock);
    log->last = named;
    tac_lock_give(&log->lock);
    if (log->callback)
        log->callback(&named, log->context);
    return named.status;
}

tac_status tac_log_fail(ErrorLog *log, const char *function, tac_status status, const char *format,
                        ...) {
    tac_error error = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    format_list(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    return tac_log_error(log, function, &error);
}

tac_status tac_log_out_of_memory(ErrorLog *log, const char *function) {
    return tac_log_fail(log, function, TAC_ERROR_MEMORY, "out of memory");
}

tac_error tac_log_last(ErrorLog *log) {
    tac_lock_take(&log->lock);
    tac_error last = log->last;
    tac_lock_give(&log->lock);
    return last;
}
