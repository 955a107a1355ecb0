// Takes the place of the viewer in a build without SDL2 or cairo.
#include "commands.h"

ExitStatus view_scene(const Options *options) {
    (void)options;
    complain("view needs SDL2 and cairo (Debian: libsdl2-dev and libcairo2-dev), and this tactus "
             "was built without one or both");
    return EXIT_BAD_INPUT;
}
