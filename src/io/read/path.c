#include "path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_separator(char c) { return c == '/' || c == '\\'; }

static bool is_absolute(const char *name) {
    return is_separator(name[0]) || (name[0] && name[1] == ':' && is_separator(name[2]));
}

// Every system takes a slash, and only Windows a backslash.
char *tac_path_beside(const char *beside, const char *name) {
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

char *tac_read_path(Field field, const char *beside) {
    const char *name = "";
    if (!tac_read_string(field, &name))
        return NULL;
    char *path = name[0] ? tac_path_beside(beside, name) : NULL;
    if (!name[0])
        tac_field_expected(field, "the name of a file");
    else if (!path)
        tac_field_out_of_memory(field);
    return path;
}
