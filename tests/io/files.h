// A scratch folder to work in, and files to put there.
#ifndef TACTUS_TESTS_FILES_H
#define TACTUS_TESTS_FILES_H

#include "support/test.h"
#include "tactus/io.h"

#include <ftw.h>
#include <png.h>
#include <sys/stat.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

// A group's set-up and tear-down.
static inline int enter_scratch_folder(void **state) {
    static char folder[] = "scratch-XXXXXX";
    *state = folder;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static inline int remove_entry(const char *path, const struct stat *info, int kind,
                               struct FTW *place) {
    (void)info, (void)kind, (void)place;
    return remove(path);
}

static inline int leave_scratch_folder(void **state) {
    return chdir("..") || nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static inline void write_bytes(const char *path, const void *bytes, size_t count) {
    FILE *file = fopen(path, "wb");
    EXPECT(file && fwrite(bytes, 1, count, file) == count && fclose(file) == 0);
}

// Returns how many bytes there are. A zero follows them.
static inline size_t read_bytes(const char *path, void *bytes, size_t capacity) {
    FILE *file = fopen(path, "rb");
    EXPECT(file);
    size_t count = fread(bytes, 1, capacity, file);
    EXPECT(fclose(file) == 0 && count < capacity);
    ((char *)bytes)[count] = '\0';
    return count;
}

// The tests write ' for ", which keeps their JSON readable, and ` for '. The result lasts until
// the next call.
static inline const char *quoted(const char *text) {
    static char result[1 << 14];
    size_t length = strlen(text);
    EXPECT(length < sizeof result);
    for (size_t i = 0; i <= length; i++)
        result[i] = (char)(text[i] == '\'' ? '"' : text[i] == '`' ? '\'' : text[i]);
    return result;
}

static inline void write_json(const char *path, const char *text) {
    write_bytes(path, quoted(text), strlen(text));
}

// An RGBA image from `width` characters a row: '#' is opaque, '+' has alpha 100 and '.' is clear.
static inline void write_sprite(const char *path, int width, const char *art) {
    unsigned char pixels[1024] = {0};
    size_t count = strlen(art);
    EXPECT(4 * count <= sizeof pixels);
    for (size_t i = 0; i < count; i++)
        pixels[4 * i + 3] = art[i] == '#' ? 255 : art[i] == '+' ? 100 : 0;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = width,
                       .height = count / width,
                       .format = PNG_FORMAT_RGBA};
    EXPECT(png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
}

#endif
