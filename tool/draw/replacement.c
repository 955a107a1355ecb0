// A draft is written beside the file, and then takes its name.
#include "draw/replacement.h"

#include "output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(const Replacement *replacement) {
    return complain("%s: cannot be written: %s", replacement->name, strerror(errno));
}

static mode_t mode_of_new_file(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool open_draft(Replacement *replacement, mode_t mode) {
    static const char pattern[] = ".tactus-XXXXXX";
    const char *slash = strrchr(replacement->target, '/');
    size_t folder = slash ? (size_t)(slash - replacement->target) + 1 : 0;
    replacement->draft = malloc(folder + sizeof pattern);
    if (!replacement->draft)
        return false;
    memcpy(replacement->draft, replacement->target, folder);
    memcpy(replacement->draft + folder, pattern, sizeof pattern);
    int descriptor = mkstemp(replacement->draft);
    if (descriptor < 0)
        return false;
    fchmod(descriptor, mode); // some file systems have no modes
    replacement->file = fdopen(descriptor, "wb");
    if (!replacement->file) {
        close(descriptor);
        remove(replacement->draft);
    }
    return replacement->file != NULL;
}

bool begin_replacement(const char *name, Replacement *replacement) {
    *replacement = (Replacement){name};
    struct stat old;
    bool exists = stat(name, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return (replacement->file = fopen(name, "wb")) || fail(replacement);
    if (exists && access(name, W_OK) != 0)
        return fail(replacement);
    // A link stays one, and what it leads to is replaced.
    replacement->target = exists ? realpath(name, NULL) : strdup(name);
    if (replacement->target &&
        open_draft(replacement, exists ? old.st_mode & 0777 : mode_of_new_file()))
        return true;
    fail(replacement);
    free(replacement->target);
    free(replacement->draft);
    return false;
}

bool end_replacement(Replacement *replacement, bool whole) {
    FILE *file = replacement->file;
    bool good = whole && ((fflush(file) == 0 && !ferror(file)) || fail(replacement));
    good = (fclose(file) == 0 || (good && fail(replacement))) && good;
    if (replacement->draft) {
        good = good && (rename(replacement->draft, replacement->target) == 0 || fail(replacement));
        if (!good)
            remove(replacement->draft);
    }
    free(replacement->target);
    free(replacement->draft);
    return good;
}
