// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): POSIX asks for it
#define _POSIX_C_SOURCE 200809L

#include "progress.h"

#include <stdio.h>
#include <time.h>

#ifdef _WIN32
#include <io.h>
static bool is_terminal(FILE *stream) { return _isatty(_fileno(stream)); }
#else
#include <unistd.h>
static bool is_terminal(FILE *stream) { return isatty(fileno(stream)); }
#endif

static double seconds_now(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

Progress start_progress(void) {
    double now = seconds_now();
    return (Progress){is_terminal(stderr), is_terminal(stdout), 0, now, now + 1};
}

void show_progress(Progress *progress, int step, int steps) {
    if (!progress->on_terminal || seconds_now() < progress->due)
        return;
    double now = seconds_now(), left = (now - progress->started) / step * (steps - step);
    end_progress(progress);
    progress->width = fprintf(stderr, "step %d of %d (%d%%), about %.0f s left", step, steps,
                              (int)(100.0 * step / steps), left);
    progress->due = now + 0.25;
}

void make_way_for_output(Progress *progress) {
    if (progress->shares_terminal)
        end_progress(progress);
}

void end_progress(Progress *progress) {
    if (progress->width > 0)
        fprintf(stderr, "\r%*s\r", progress->width, "");
    progress->width = 0;
}
