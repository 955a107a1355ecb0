#include "file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#ifndef S_ISREG // MSVC has only the bits
#define S_ISREG(mode) (((mode)&_S_IFMT) == _S_IFREG)
#define S_ISDIR(mode) (((mode)&_S_IFMT) == _S_IFDIR)
#endif

FILE *tac_file_open(const char *path, tac_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file)
        tac_file_fail(error, TAC_ERROR_FILE, path, "cannot be opened: %s", strerror(errno));
    return file;
}

bool tac_file_is_stream(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode);
}
