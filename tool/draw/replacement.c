// A draft is written beside the file, and then takes its name.
#include "draw/replacement.h"

#include "output.h"
#include "path.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
static bool ends_folder(char c) { return c == '/' || c == '\\' || c == ':'; }
static bool is_plain_file(const struct stat *file) { return (file->st_mode & S_IFMT) == S_IFREG; }
static bool is_writable(const char *name) { return _access(name, 2) == 0; }
static bool is_link(const char *name) { return (void)name, false; }
static void copy_mode(const struct stat *from, const char *to) { (void)from, (void)to; }
static bool move_over(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}
// Windows cannot remove a file that is open.
static void remove_if_stopped(const char *draft) { (void)draft; }
#else
#include <unistd.h>
static bool ends_folder(char c) { return c == '/'; }
static bool is_plain_file(const struct stat *file) { return S_ISREG(file->st_mode); }
static bool is_writable(const char *name) { return access(name, W_OK) == 0; }
static bool is_link(const char *name) { return readlink(name, &(char){0}, 1) > 0; }
static void copy_mode(const struct stat *from, const char *to) { chmod(to, from->st_mode & 0777); }
static bool move_over(const char *from, const char *to) { return rename(from, to) == 0; }

static const char *_Atomic unfinished;

static void remove_and_stop(int number) {
    const char *draft = unfinished;
    if (draft)
        unlink(draft);
    signal(number, SIG_DFL);
    raise(number);
}

// Null for no draft. A signal that is ignored, as under nohup, stays so.
static void remove_if_stopped(const char *draft) {
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    unfinished = draft;
    for (size_t i = 0; draft && i < sizeof stops / sizeof *stops; i++)
        if (signal(stops[i], remove_and_stop) == SIG_IGN)
            signal(stops[i], SIG_IGN);
}
#endif

static bool fail(const Replacement *replacement) {
    return complain("%s: cannot be written: %s", replacement->name, strerror(errno));
}

// Under the first name that is free, so that several runs can write to one folder.
static bool open_draft(Replacement *replacement, const char *target) {
    enum { MOST_TRIES = 10000, LONGEST_NAME = 32 };
    int folder = (int)strlen(target);
    while (folder > 0 && !ends_folder(target[folder - 1]))
        folder--;
    size_t size = (size_t)folder + LONGEST_NAME;
    replacement->draft = malloc(size);
    for (int i = 0; replacement->draft && i < MOST_TRIES; i++) {
        snprintf(replacement->draft, size, "%.*s.tactus-draft-%d", folder, target, i);
        replacement->file = fopen(replacement->draft, "wbx");
        if (replacement->file || errno != EEXIST)
            break;
    }
    return replacement->file != NULL;
}

bool begin_replacement(const char *name, Replacement *replacement) {
    *replacement = (Replacement){name};
    struct stat old;
    bool exists = stat(name, &old) == 0;
    if (exists ? !is_plain_file(&old) : is_link(name))
        return (replacement->file = fopen(name, "wb")) || fail(replacement);
    // A link stays one, and what it leads to is replaced.
    if ((!exists || (is_writable(name) && (replacement->target = tac_true_path(name)))) &&
        open_draft(replacement, exists ? replacement->target : name)) {
        remove_if_stopped(replacement->draft);
        if (exists)
            copy_mode(&old, replacement->draft);
        return true;
    }
    fail(replacement);
    free(replacement->target);
    free(replacement->draft);
    return false;
}

bool end_replacement(Replacement *replacement, bool whole) {
    FILE *file = replacement->file;
    bool good = whole && ((fflush(file) == 0 && !ferror(file)) || fail(replacement));
    good = (fclose(file) == 0 || (good && fail(replacement))) && good;
    remove_if_stopped(NULL);
    if (replacement->draft) {
        const char *target = replacement->target ? replacement->target : replacement->name;
        good = good && (move_over(replacement->draft, target) || fail(replacement));
        if (!good)
            remove(replacement->draft);
    }
    free(replacement->target);
    free(replacement->draft);
    return good;
}
