#include "base/cpu.h"

#include "base/error.h"

bool tac_simd_available(tac_simd simd) {
    tac_simd best = best_simd();
    return simd == TAC_SIMD_AUTO || simd == TAC_SIMD_SCALAR || simd == best ||
           (simd == TAC_SIMD_SSE2 && best == TAC_SIMD_AVX2);
}

bool tac_resolve_simd(tac_simd *simd, tac_error *error) {
    if (!tac_simd_name(*simd))
        return tac_fail(error, TAC_ERROR_ARGUMENT, "desc.simd is %d, not a tac_simd", (int)*simd);
    if (!tac_simd_available(*simd))
        return tac_fail(error, TAC_ERROR_ARGUMENT, "desc.simd is %s, which cannot run here",
                        tac_simd_name(*simd));
    if (*simd == TAC_SIMD_AUTO)
        *simd = best_simd();
    return true;
}
