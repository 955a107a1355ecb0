// The tool, as a process.
#ifndef TACTUS_TESTS_TOOL_H
#define TACTUS_TESTS_TOOL_H

#include "io/program.h"

#define CALL(...) ((const char *const[]){TOOL_PATH, __VA_ARGS__, NULL})

typedef struct {
    int status;
    char output[1 << 15], errors[2048];
} Outcome;

// The outcome lasts until the next call.
static inline const Outcome *call_on_file(const char *const *call, const char *input) {
    static Outcome outcome;
    outcome.status = wait_for(
        start_program(call, open(input, O_RDONLY), open_to_write("out"), open_to_write("errors")));
    read_bytes("out", outcome.output, sizeof outcome.output);
    read_bytes("errors", outcome.errors, sizeof outcome.errors);
    return &outcome;
}

static inline const Outcome *call_tool(const char *const *call, const char *input) {
    write_json("in", input);
    return call_on_file(call, "in");
}

static inline void expect_outcome(const Outcome *outcome, int status, const char *output,
                                  const char *errors) {
    assert_string_equal(outcome->errors, quoted(errors));
    assert_string_equal(outcome->output, quoted(output));
    assert_int_equal(outcome->status, status);
}

static inline void expect_output(const char *const *call, const char *output) {
    expect_outcome(call_tool(call, ""), 0, output, "");
}

#endif
