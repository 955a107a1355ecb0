#include "draw/lazy.h"

#include "output.h"

#include <dlfcn.h>
#include <string.h>

bool load_library(const Library *library, const char *purpose, void *pointers) {
    void *handle = dlopen(library->file, RTLD_LAZY), *address = handle;
    for (size_t i = 0; address && library->functions[i]; i++) {
        address = dlsym(handle, library->functions[i]);
        // ISO C has no cast from an object pointer to a function pointer.
        memcpy((char *)pointers + i * sizeof address, (const void *)&address, sizeof address);
    }
    return address || complain("%s needs %s (Debian: %s), which cannot be loaded: %s", purpose,
                               library->name, library->package, dlerror());
}
