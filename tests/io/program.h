// Running another program.
#ifndef TACTUS_TESTS_PROGRAM_H
#define TACTUS_TESTS_PROGRAM_H

#include "io/files.h"

#include <fcntl.h>
#include <sys/wait.h>

enum { NOT_FOUND = 127 };

// Starts `arguments[0]` with these as its standard input, output and error, and closes them here.
static inline pid_t start_program(const char *const *arguments, int input, int output, int errors) {
    EXPECT(input >= 0 && output >= 0 && errors >= 0);
    pid_t child = fork();
    EXPECT(child >= 0);
    if (child == 0) {
        alarm(60); // ends a program that hangs
        if (dup2(input, 0) == 0 && dup2(output, 1) == 1 && dup2(errors, 2) == 2)
            execvp(arguments[0], (char *const *)arguments);
        _exit(NOT_FOUND);
    }
    close(input);
    close(output);
    close(errors);
    return child;
}

// Its exit status. Death by a signal fails the test.
static inline int wait_for(pid_t child) {
    int status = 0;
    EXPECT(waitpid(child, &status, 0) == child && WIFEXITED(status));
    return WEXITSTATUS(status);
}

static inline int open_to_write(const char *path) {
    return open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
}

#endif
