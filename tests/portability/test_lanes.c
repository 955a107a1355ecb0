// Each operation of each instruction set gives the bits that the scalar one does, also for the
// operands on which processors' own instructions disagree.
#include "base/float_mode.h"
#include "portability/operations.h"
#include "support/test.h"

#include <float.h>

static float awkward_float(void) {
    static const float edges[] = {0,           1,         0.5f,    3,        FLT_MIN,
                                  FLT_MIN / 4, 0x1p-149f, FLT_MAX, INFINITY, NAN};
    uint32_t bits = (uint32_t)random_bits();
    float x;
    memcpy(&x, &bits, sizeof x);
    if (one_in(2))
        x = edges[random_below(sizeof edges / sizeof *edges)];
    else if (one_in(2))
        x = random_float(0, 4);
    return one_in(2) ? x : -x;
}

static float modest_float(void) {
    float x = random_float(-1, 1);
    x *= (float)(1 << random_below(31));
    return one_in(3) ? truncf(x) : one_in(5) ? x * 0x1p-149f : x;
}

static void draw_item(Operands *in, int k) {
    in->a[k] = awkward_float();
    in->b[k] = awkward_float();
    in->modest[k] = modest_float();
    in->i[k] = (uint32_t)random_bits();
    in->j[k] = one_in(4) ? in->i[k] : (uint32_t)random_bits();
    in->bytes[k] = (uint8_t)random_bits();
    for (int field = 0; field < 5; field++)
        in->records[k][field] = (uint32_t)random_bits();
    in->v[k] = one_in(8) ? UINT64_MAX : random_bits();
}

// Words and shorts are seen only all together, so often one alone stands out.
static Operands random_operands(void) {
    Operands in = {.shift = random_below(64)};
    in.chosen = (unsigned)random_below(1 << ITEMS);
    bool sparse = one_in(2);
    for (int k = 0; k < ITEMS; k++) {
        draw_item(&in, k);
        in.w[k] = !sparse ? random_bits() : one_in(ITEMS) ? (uint64_t)1 << random_below(64) : 0;
        in.s[k] = (int16_t)(one_in(4) ? random_below(20) - 10 : -1000);
        in.t[k] = (int16_t)(one_in(4) ? random_below(20) - 10 : -9);
    }
    return in;
}

static void expect_as_scalar(tac_simd simd, const Operands *in) {
    Outcome want[MOST_OPERATIONS] = {0}, got[MOST_OPERATIONS] = {0};
    operations_scalar.apply(in, want);
    KERNELS_FOR(operations, simd)->apply(in, got);
    EXPECT(want[40].name && !want[MOST_OPERATIONS - 1].name);
    for (int n = 0; want[n].name; n++)
        for (int k = 0; k < ITEMS; k++)
            if (got[n].items[k] != want[n].items[k])
                fail_case(__FILE__, __LINE__, "%s: item %d of %s is %08x, not %08x",
                          tac_simd_name(simd), k, want[n].name, (unsigned)got[n].items[k],
                          (unsigned)want[n].items[k]);
}

TEST(every_operation_is_the_scalar_one) {
    for (uint64_t round = 0; round < 2000; round++) {
        seed_case(round);
        Operands in = random_operands();
        for (tac_simd simd = simd_after(TAC_SIMD_SCALAR); simd; simd = simd_after(simd))
            expect_as_scalar(simd, &in);
    }
}

// A build that fell back on the scalar kernels would pass every other test.
TEST(the_processors_own_lanes_are_there) {
#if defined(__x86_64__) || defined(_M_X64)
    EXPECT(tac_simd_available(TAC_SIMD_SSE2) && !tac_simd_available(TAC_SIMD_NEON));
#elif defined(__aarch64__) || defined(_M_ARM64)
    EXPECT(tac_simd_available(TAC_SIMD_NEON) && !tac_simd_available(TAC_SIMD_SSE2));
#elif defined(__wasm__)
    EXPECT(tac_simd_available(TAC_SIMD_WASM) && !tac_simd_available(TAC_SIMD_SSE2));
#endif
    EXPECT(tac_simd_available(TAC_SIMD_AUTO) && tac_simd_available(TAC_SIMD_SCALAR));
}

int main(void) {
    // A program linked with -Ofast starts by flushing denormals, which a minimum does and a select
    // does not.
    tac_swap_float_mode(STANDARD_FLOAT_MODE);
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_operation_is_the_scalar_one),
                                       cmocka_unit_test(the_processors_own_lanes_are_there)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
