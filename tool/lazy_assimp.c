// Stands in for the functions of assimp that the io library calls, and loads it when one is. With
// these here, the linker finds no need for the library, and the tool starts without it.
#include <assimp/cimport.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static struct {
    const struct aiScene *(*import)(const char *, unsigned, struct aiFileIO *);
    void (*release)(const struct aiScene *);
    const char *(*last_error)(void);
    char failure[256];
} assimp;

// ISO C has no cast from an object pointer to a function pointer.
static int find(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, (const void *)&address, sizeof address);
    return address != NULL;
}

static void load(void) {
    void *library = dlopen(ASSIMP_SONAME, RTLD_LAZY);
    if (!library || !find(library, "aiReleaseImport", (void *)&assimp.release) ||
        !find(library, "aiGetErrorString", (void *)&assimp.last_error) ||
        !find(library, "aiImportFileEx", (void *)&assimp.import))
        snprintf(assimp.failure, sizeof assimp.failure, "%s", dlerror());
}

const struct aiScene *aiImportFileEx(const char *name, unsigned flags, struct aiFileIO *files) {
    if (!assimp.import)
        load();
    return assimp.import ? assimp.import(name, flags, files) : NULL;
}

void aiReleaseImport(const struct aiScene *scene) { assimp.release(scene); }

const char *aiGetErrorString(void) { return assimp.import ? assimp.last_error() : assimp.failure; }
