// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): POSIX asks for it
#define _XOPEN_SOURCE 700

#include "path.h"

#include "file.h"

#include <stdlib.h>
#include <string.h>

static bool is_separator(char c) { return c == '/' || c == '\\'; }

static bool is_absolute(const char *name) {
    return is_separator(name[0]) || (name[0] && name[1] == ':' && is_separator(name[2]));
}

// Every system takes a slash, and only Windows a backslash.
static char *join(const char *beside, const char *name) {
    size_t folder = beside && !is_absolute(name) ? strlen(beside) : 0;
    while (folder > 0 && !is_separator(beside[folder - 1]))
        folder--;
    size_t size = folder + strlen(name) + 1;
    char *path = malloc(size);
    if (!path)
        return NULL;
    snprintf(path, size, "%.*s%s", (int)folder, folder > 0 ? beside : "", name);
    for (char *at = strchr(path + folder, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    return path;
}

char *tac_true_path(const char *path) {
#ifdef _WIN32
    return _fullpath(NULL, path, 0);
#else
    return realpath(path, NULL);
#endif
}

char *tac_path_key(const char *path) {
    char *key = tac_true_path(path);
    return key ? key : join(NULL, path); // opening it will say what is wrong
}

// Whoever wrote the name must not be able to make us wait, or take our standard input.
char *tac_path_beside(Field field, const char *beside, const char *name) {
    char *path = join(beside, name);
    if (!path) {
        tac_field_out_of_memory(field);
    } else if (tac_file_is_stream(path)) {
        tac_field_fail(field, QUOTE " is a pipe or a device, which has no limit: name a plain file",
                       name);
        free(path);
        return NULL;
    }
    return path;
}

char *tac_read_path(Field field, const char *beside) {
    const char *name = "";
    if (!tac_read_string(field, &name))
        return NULL;
    if (name[0])
        return tac_path_beside(field, beside, name);
    tac_field_expected(field, "the name of a file");
    return NULL;
}
