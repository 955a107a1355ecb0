// What the instruction sets of four lanes share. Each includes this last, and supplies
// f_transpose(), which swaps the rows and columns of a 4 by 4 block.
#ifndef TACTUS_MATH_LANES_FOUR_H
#define TACTUS_MATH_LANES_FOUR_H

ALWAYS_INLINE void i_pack(uint32_t *to, Ints x, unsigned bits) {
    uint32_t values[LANES];
    i_store(values, x);
    for (int lane = 0; lane < LANES; lane++) {
        *to = values[lane];
        to += bits >> lane & 1;
    }
}

ALWAYS_INLINE Floats f_least(Floats x) {
    Floats each[LANES] = {x, x, x, x};
    f_transpose(each);
    return f_min(f_min(each[0], each[1]), f_min(each[2], each[3]));
}

// The constant is a table of the sixteen answers, four bits each.
ALWAYS_INLINE uint32_t lanes_in(unsigned bits) {
    return (uint32_t)(0x4332322132212110u >> 4 * bits) & 7;
}

ALWAYS_INLINE void f_gather4(const void *const records[LANES], size_t offset, Floats fields[4]) {
    for (int lane = 0; lane < LANES; lane++)
        fields[lane] = f_load((const void *)((const char *)records[lane] + offset));
    f_transpose(fields);
}

ALWAYS_INLINE void f_scatter4(void *const records[LANES], size_t offset, const Floats fields[4]) {
    Floats rows[LANES] = {fields[0], fields[1], fields[2], fields[3]};
    f_transpose(rows);
    for (int lane = 0; lane < LANES; lane++)
        f_store((void *)((char *)records[lane] + offset), rows[lane]);
}

#endif
