// A virtual display of the test's own: input goes in by xdotool, and its pixels are in a file.
#ifndef TACTUS_TESTS_DISPLAY_H
#define TACTUS_TESTS_DISPLAY_H

#include "seeing/pixels.h"
#include "tool/tool.h"

#include <arpa/inet.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>

enum { SCREEN_WIDTH = 800, SCREEN_HEIGHT = 560, PATIENCE = 30 }; // the last in seconds

static pid_t display_server;
static Pixels screen;

// The file is in the format of xwd: a header of big-endian words, a palette, and the pixels.
static inline void map_screen(void) {
    enum { HEADER_BYTES = 0, PALETTE_COUNT = 19, PALETTE_ENTRY_BYTES = 12 };
    struct stat file;
    int descriptor = open("Xvfb_screen0", O_RDONLY);
    EXPECT(descriptor >= 0 && fstat(descriptor, &file) == 0);
    const uint32_t *header = mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_SHARED, descriptor, 0);
    EXPECT(header != MAP_FAILED && close(descriptor) == 0);
    size_t start = ntohl(header[HEADER_BYTES]) + PALETTE_ENTRY_BYTES * ntohl(header[PALETTE_COUNT]);
    screen = (Pixels){(const unsigned char *)header + start, SCREEN_WIDTH, SCREEN_HEIGHT};
}

// The server picks a free display, and prints its number once it is ready.
static inline void start_display(void) {
    int ends[2];
    char name[16] = ":", size[32];
    snprintf(size, sizeof size, "%dx%dx24", SCREEN_WIDTH, SCREEN_HEIGHT);
    EXPECT(pipe(ends) == 0);
    display_server =
        start_program((const char *const[]){"Xvfb", "-displayfd", "1", "-screen", "0", size,
                                            "-fbdir", ".", "-nolisten", "tcp", "-noreset",
                                            "-nocursor", "-extension", "GLX", NULL},
                      open("/dev/null", O_RDONLY), ends[1], open_to_write("server-errors"));
    FILE *output = fdopen(ends[0], "r");
    if (!output || !fgets(name + 1, sizeof name - 1, output))
        fail_case(__FILE__, __LINE__, "Xvfb (Debian: xvfb) did not start");
    fclose(output);
    name[strcspn(name, "\n")] = '\0';
    EXPECT(setenv("DISPLAY", name, true) == 0 && setenv("SDL_VIDEODRIVER", "x11", true) == 0);
    EXPECT(setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true) == 0); // the desktop is left alone
    map_screen();
}

static inline void stop_program(pid_t *program) {
    if (*program > 0 && kill(*program, SIGTERM) == 0)
        waitpid(*program, NULL, 0);
    *program = 0;
}

// Runs xdotool on these words, and returns whether it succeeded.
__attribute__((format(printf, 1, 2))) static inline bool xdotool(const char *format, ...) {
    char line[256];
    const char *call[40] = {"xdotool"};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (int i = 1; (call[i] = strtok(i == 1 ? line : NULL, " "));)
        i++;
    int status = call_on_file(call, "/dev/null")->status;
    if (status == NOT_FOUND)
        fail_case(__FILE__, __LINE__, "xdotool is not installed");
    return status == 0;
}

static inline void wait_a_moment(time_t began, const char *condition, const char *file, int line) {
    if (time(NULL) - began > PATIENCE)
        fail_case(file, line, "it never came true that %s", condition);
    nanosleep(&(struct timespec){.tv_nsec = 4000000}, NULL);
}

// Polls until `condition` holds.
#define EXPECT_SOON(condition)                                                                     \
    for (time_t began = time(NULL); !(condition);)                                                 \
    wait_a_moment(began, #condition, __FILE__, __LINE__)

#endif
