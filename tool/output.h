// What the tool prints. Single writes are not checked: the stream is, with flush_output().
#ifndef TACTUS_TOOL_OUTPUT_H
#define TACTUS_TOOL_OUTPUT_H

#include "message.h"

#include <stdio.h>

// Writes a line on standard error, and returns false.
bool complain(const char *format, ...) FORMATTED(1, 2);

// Whether all that was printed has been written.
bool flush_output(void);

// A user's text, with anything that would steer a terminal escaped.
void print_text(const char *text);

// The same, as a JSON string.
void print_string(const char *text);

// With few digits, yet enough to read back the same float. What is not finite is null.
void print_float(float value);

// A struct of `count` floats, as a JSON array.
void print_floats(const void *floats, size_t count);

// Each of these goes on with a JSON object that already has a member.
void print_key(const char *key);
void print_string_member(const char *key, const char *text);
void print_bool_member(const char *key, bool value);
void print_count_member(const char *key, size_t count);
void print_float_member(const char *key, float value);
void print_floats_member(const char *key, const void *floats, size_t count);

static inline const char *json_bool(bool value) { return value ? "true" : "false"; }

static inline const char *plural(long long count) { return count == 1 ? "" : "s"; }

#endif
