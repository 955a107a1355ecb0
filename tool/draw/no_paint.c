// Takes the place of paint.c in a build without cairo.
#include "draw/formats.h"
#include "output.h"

bool load_cairo(const char *purpose) {
    return complain("%s needs cairo (Debian: libcairo2-dev), and this tactus was built without it",
                    purpose);
}

bool write_png(const Picture *picture, FILE *file) {
    (void)picture, (void)file;
    return load_cairo("a PNG");
}
