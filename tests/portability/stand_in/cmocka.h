// Stands in for cmocka on targets that Debian does not build it for. It has only what the core's
// tests use, and the first failure ends the program.
#ifndef TACTUS_TESTS_CMOCKA_H
#define TACTUS_TESTS_CMOCKA_H

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int CMFixture(void **state);

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
    CMFixture *set_up, *tear_down;
};

#define cmocka_unit_test(function) cmocka_unit_test_setup_teardown(function, NULL, NULL)
#define cmocka_unit_test_setup_teardown(function, set_up, tear_down)                               \
    { #function, function, set_up, tear_down }

#define test_malloc malloc
#define test_calloc calloc
#define test_free free

#define print_message(...) printf(__VA_ARGS__)
#define print_error(...) fprintf(stderr, __VA_ARGS__)
#define vprint_error(format, arguments) vfprintf(stderr, format, arguments)

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): cmocka's name for it
_Noreturn static inline void _fail(const char *file, int line) {
    print_error("%s:%d: failed\n", file, line);
    exit(EXIT_FAILURE);
}

#define fail() _fail(__FILE__, __LINE__)
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), fail())
#define assert_int_equal(a, b) ((a) == (b) ? (void)0 : fail_msg("%s is not %s", #a, #b))
#define assert_string_equal(a, b) expect_same_text(a, b, __FILE__, __LINE__)

// For use in a test's own function.
#define skip()                                                                                     \
    do {                                                                                           \
        print_message("skipped\n");                                                                \
        return;                                                                                    \
    } while (0)

static inline void expect_same_text(const char *a, const char *b, const char *file, int line) {
    if (strcmp(a, b) == 0)
        return;
    print_error("\"%s\" is not \"%s\"\n", a, b);
    _fail(file, line);
}

static inline void run_fixture(CMFixture *fixture, void **state) {
    if (fixture && fixture(state) != 0)
        fail_msg("a fixture failed");
}

static inline int run_each_test(const struct CMUnitTest *tests, size_t count, CMFixture *set_up,
                                CMFixture *tear_down) {
    void *group_state = NULL;
    run_fixture(set_up, &group_state);
    for (const struct CMUnitTest *test = tests; test < tests + count; test++) {
        void *state = group_state;
        print_message("%s\n", test->name);
        fflush(stdout);
        run_fixture(test->set_up, &state);
        test->run(&state);
        run_fixture(test->tear_down, &state);
    }
    run_fixture(tear_down, &group_state);
    return EXIT_SUCCESS;
}

#define cmocka_run_group_tests(tests, set_up, tear_down)                                           \
    run_each_test(tests, sizeof(tests) / sizeof *(tests), set_up, tear_down)

#endif
