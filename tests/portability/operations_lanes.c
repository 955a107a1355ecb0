#include "portability/operations.h"

#include "math/words.h"

// Each of these writes the lanes from `at` on of the outcome `next`, and moves on to the next one.
#define INTS(expression) (next->name = #expression, i_store(next->items + at, expression), next++)
#define BITS(expression) (INTS(f_bits(expression)))
#define BOOLS(expression) (BITS(f_select(expression, f_splat(1), f_zero())))
// Processors give a new NaN different bits, and no result may depend on them.
#define NUMBERS(expression) (BITS(nan_as_one(expression)))
// These fold all lanes into the first item.
#define SUM(expression) (next->name = #expression, next->items[0] += (uint32_t)(expression), next++)
#define ANY(expression) (next->name = #expression, next->items[0] |= (expression), next++)

static Floats nan_as_one(Floats x) { return f_select(f_at_most(x, x), x, f_splat(1)); }

static Outcome *apply_to_floats(const Operands *in, int at, Outcome *next) {
    Floats a = f_load(in->a + at), b = f_load(in->b + at);
    NUMBERS(f_add(a, b));
    NUMBERS(f_sub(a, b));
    NUMBERS(f_mul(a, b));
    NUMBERS(f_div(a, b));
    NUMBERS(f_sqrt(a));
    NUMBERS(f_mul_add(a, b, f_negate(a)));
    BITS(f_abs(a));
    BITS(f_min(a, b));
    BITS(f_max(a, b));
    BITS(f_flip(a, b));
    BITS(f_splat(f_first_lane(f_load(in->a))));
    BITS(f_load_bytes(in->bytes + at));
    BITS(f_select(f_at_most(a, b), a, b));
    BOOLS(b_and(f_less(a, b), f_less(f_zero(), a)));
    BOOLS(b_or(f_less(a, b), b_splat(in->chosen & 1)));
    BOOLS(b_not(f_less(a, b)));
    SUM(b_bits(f_less(a, b)) << at);
    SUM(lanes_in(in->chosen >> at & ALL_LANES));
    return next;
}

static Outcome *apply_to_ints(const Operands *in, int at, Outcome *next) {
    Ints i = i_load(in->i + at), j = i_load(in->j + at);
    INTS(i_add(i, j));
    INTS(i_sub(i, j));
    INTS(i_mul(i, j));
    INTS(i_and(i, j));
    INTS(i_or(i, i_splat(in->chosen)));
    INTS(i_shift_left(i, in->shift % 32));
    INTS(i_shift_right(i, in->shift % 32));
    INTS(i_floor(f_load(in->modest + at)));
    BOOLS(i_less(i, j));
    return next;
}

static Outcome *apply_to_records(const Operands *in, int at, Outcome *next) {
    const void *from[LANES];
    void *to[LANES];
    uint32_t copies[LANES][4];
    Floats fields[4];
    for (int lane = 0; lane < LANES; lane++) {
        from[lane] = in->records[at + lane];
        to[lane] = copies[lane];
    }
    f_gather4(from, sizeof(float), fields);
    f_scatter4(to, 0, fields);
    for (int k = 0; k < 4; k++) {
        BITS(fields[k]);
        next->name = "f_scatter4";
        for (int lane = 0; lane < LANES; lane++)
            next->items[at + lane] = copies[lane][k];
        next++;
    }
    return next;
}

static Outcome *apply_to_tables(const Operands *in, int at, Outcome *next) {
    float table[MAX_TABLE];
    memcpy(table, in->records, sizeof table);
    uint32_t size = 1 + in->chosen % MAX_TABLE;
    uint8_t places[LANES];
    for (int lane = 0; lane < LANES; lane++)
        places[lane] = (uint8_t)(in->bytes[at + lane] % size);
    BITS(f_look_up(table, size, places));
    return next;
}

// Words have no store, so they are seen through their sums.
static Outcome *apply_to_words(const Operands *in, int at, Outcome *next) {
    Words v = w_load(in->v + at), w = w_load(in->w + at);
    const uint64_t sums[] = {w_sum(w_and(v, w)), w_sum(w_or(v, w)), w_sum(w_add(v, w)),
                             w_sum(w_straddle(v, w, in->shift)), w_sum(w_count(v))};
    static const char *const names[] = {"w_and", "w_or", "w_add", "w_straddle", "w_count"};
    for (size_t k = 0; k < COUNT_OF(sums); k++, next++) {
        uint64_t total;
        memcpy(&total, next->items, sizeof total);
        total += sums[k];
        memcpy(next->items, &total, sizeof total);
        next->name = names[k];
    }
    ANY(w_any(w_or(w, w_zero())));
    return next;
}

// Bit k says whether any lane is above k - 16.
static uint32_t heights_of(Shorts x) {
    uint32_t bits = 0;
    for (int k = 0; k < 32; k++)
        bits |= (uint32_t)s_any(s_less(s_splat((int16_t)(k - 16)), x)) << k;
    return bits;
}

static void apply_to_shorts(const Operands *in, int at, Outcome *next) {
    Shorts s = s_load(in->s + at), t = s_load(in->t + at);
    ANY(heights_of(s_add(s, t)));
    ANY(heights_of(s_min(s, t)));
    ANY(heights_of(s_max(s, t)));
    ANY(s_any(s_or(s_less(s, s_splat(-14)), s_less(s_splat(14), t))));
}

static void pack(const Operands *in, Outcome *outcome) {
    uint32_t packed[ITEMS + LANES], count = 0;
    for (int at = 0; at < ITEMS; at += LANES) {
        unsigned bits = in->chosen >> at & ALL_LANES;
        i_pack(packed + count, i_load(in->i + at), bits);
        count += lanes_in(bits);
    }
    outcome->name = "i_pack";
    memcpy(outcome->items, packed, count * sizeof *packed);
}

static void find_least(const Operands *in, Outcome *outcome) {
    Floats least = f_splat(INFINITY);
    for (int at = 0; at < ITEMS; at += LANES)
        least = f_min(least, f_load(in->modest + at));
    outcome->name = "f_least";
    for (int at = 0; at < ITEMS; at += LANES)
        i_store(outcome->items + at, f_bits(f_add(f_least(least), f_zero())));
}

static void apply(const Operands *in, Outcome outcomes[MOST_OPERATIONS]) {
    Outcome *words = NULL, *shorts = NULL;
    pack(in, outcomes);
    find_least(in, outcomes + 1);
    for (int at = 0; at < ITEMS; at += LANES) {
        Outcome *records = apply_to_ints(in, at, apply_to_floats(in, at, outcomes + 2));
        words = apply_to_tables(in, at, apply_to_records(in, at, records));
    }
    for (int at = 0; at < ITEMS; at += WORD_LANES)
        shorts = apply_to_words(in, at, words);
    for (int at = 0; at < ITEMS; at += SHORT_LANES)
        apply_to_shorts(in, at, shorts);
}

const Operations KERNELS_NAME(operations) = {apply};
