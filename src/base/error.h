// Making errors, and keeping the latest one of a world or an index.
#ifndef TACTUS_BASE_ERROR_H
#define TACTUS_BASE_ERROR_H

#include "base/atomic.h"
#include "tactus/common.h"

// Fills in `error`, unless it is null. Returns false, so that a check can end in `return`.
bool tac_fail(tac_error *error, tac_status status, const char *format, ...) PRINTF_LIKE(3, 4);

// As snprintf, but text that does not fit is cut between UTF-8 characters.
void tac_format(char *text, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

typedef struct {
    tac_error_fn *callback;
    void *context;
    tac_error last;
    Lock lock; // queries fail on many threads
} ErrorLog;

// Records that the public `function` failed, and tells the callback. Returns the status.
tac_status tac_log_error(ErrorLog *log, const char *function, const tac_error *error);

// The same, for an error that is yet to be made.
tac_status tac_log_fail(ErrorLog *log, const char *function, tac_status status, const char *format,
                        ...) PRINTF_LIKE(4, 5);

tac_status tac_log_out_of_memory(ErrorLog *log, const char *function);

tac_error tac_log_last(ErrorLog *log);

#endif
