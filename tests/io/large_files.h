// Files that are large, or that claim to be.
#ifndef TACTUS_TESTS_LARGE_FILES_H
#define TACTUS_TESTS_LARGE_FILES_H

#include "io/files.h"

// `start`, then `opening` and `closing`, each `count` times, and then `end`. A @ in those two
// stands for the number of the time, from 0.
static inline void write_repeated(const char *path, const char *start, const char *opening,
                                  const char *closing, int count, const char *end) {
    FILE *file = fopen(path, "wb");
    EXPECT(file);
    fputs(quoted(start), file);
    for (int half = 0; half < 2; half++) {
        const char *text = quoted(half ? closing : opening), *mark = strchr(text, '@');
        for (int i = 0; text[0] && i < count; i++)
            if (mark)
                fprintf(file, "%.*s%d%s", (int)(mark - text), text, i, mark + 1);
            else
                fputs(text, file);
    }
    fputs(quoted(end), file);
    EXPECT(fclose(file) == 0);
}

// Zeros that take no room on the disk.
static inline void write_zeros(const char *path, long size) {
    write_bytes(path, "", 0);
    EXPECT(truncate(path, size) == 0);
}

// A PNG of one bit a pixel, whatever its compressed `data` is.
static inline void write_png(const char *path, uint32_t width, uint32_t height, const void *data,
                             size_t size) {
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    EXPECT(file && info);
    png_init_io(png, file);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, width, height, 1, PNG_COLOR_TYPE_GRAY, 0, 0, 0);
    png_write_info(png, info);
    png_write_chunk(png, (png_const_bytep) "IDAT", data, size);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    png_destroy_write_struct(&png, &info);
    EXPECT(fclose(file) == 0);
}

#endif
