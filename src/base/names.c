// The names of the public enums, and of the version.
#include "base/compiler.h"
#include "tactus/common.h"

static const char *name_in(const char *const *names, size_t count, unsigned value) {
    return value < count ? names[value] : NULL;
}

const char *tac_simd_name(tac_simd simd) {
    static const char *const names[] = {"auto", "scalar", "sse2", "avx2", "neon", "wasm"};
    return name_in(names, COUNT_OF(names), (unsigned)simd);
}

const char *tac_index_kind_name(tac_index_kind kind) {
    static const char *const names[] = {"auto", "sweep", "bvh", "grid", "tree", "brute"};
    return name_in(names, COUNT_OF(names), (unsigned)kind);
}

const char *tac_reason_name(tac_reason reason) {
    static const char *const names[] = {"touching",    "apart",          "layers",   "excluded",
                                        "both_static", "same_body",      "disabled", "no_colliders",
                                        "removed",     "trigger_changed"};
    return name_in(names, COUNT_OF(names), (unsigned)reason);
}

const char *tac_version(void) { return TAC_VERSION; }
