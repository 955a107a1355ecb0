// Making and changing a grid of bits.
#include "geometry/bit_grid.h"

bool check_grid_size(Coords size, tac_error *error) {
    static const char *const sides[] = {"width", "height", "depth"};
    const uint64_t most = (uint64_t)1 << 31;
    uint64_t count = 1;
    for (int k = 0; k < DIM; k++) {
        if (size.at[k] <= 0)
            return tac_fail(error, TAC_ERROR_ARGUMENT, "desc.%s is %d, and must be positive",
                            sides[k], size.at[k]);
        if (size.at[k] > MAX_CELLS_ACROSS)
            return tac_fail(error, TAC_ERROR_LIMIT, "desc.%s is %d, past the limit of %d", sides[k],
                            size.at[k], MAX_CELLS_ACROSS);
        count *= (uint64_t)size.at[k];
    }
    return count <= most ||
           tac_fail(error, TAC_ERROR_LIMIT, "desc has %llu cells, past the limit of %llu",
                    (unsigned long long)count, (unsigned long long)most);
}

void grid_init(BitGrid *grid, Coords size) {
    grid->size = size;
    grid->shift = FAN_SHIFT;
    while (FAN << grid->shift < size.at[longest_side(all_cells(size))])
        grid->shift += FAN_SHIFT;
}

static uint64_t with_bits(uint64_t word, uint64_t bits, bool set) {
    return set ? word | bits : word & ~bits;
}

// Frees the child in a slot, if there is one, and all below it.
static void free_child(GridNode *node, Memory *memory, int shift, int slot) {
    GridNode *child = node->children[slot];
    for (int i = 0; child && shift > 2 * FAN_SHIFT && i < WORD_BITS; i++)
        free_child(child, memory, shift - FAN_SHIFT, i);
    tac_release(memory, child);
    node->children[slot] = NULL;
}

void grid_free(BitGrid *grid, Memory *memory) {
    for (int slot = 0; grid->shift > FAN_SHIFT && slot < WORD_BITS; slot++)
        free_child(&grid->root, memory, grid->shift, slot);
}

static bool copy_node(GridNode *copy, Memory *memory, const GridNode *node, int shift) {
    *copy = *node;
    if (shift == FAN_SHIFT)
        return true;
    memset(copy->children, 0, sizeof copy->children);
    for (int slot = 0; slot < WORD_BITS; slot++) {
        if (!node->children[slot])
            continue;
        GridNode *child = copy->children[slot] = tac_allocate(memory, sizeof *child);
        if (!child || !copy_node(child, memory, node->children[slot], shift - FAN_SHIFT))
            return false;
    }
    return true;
}

bool grid_copy(BitGrid *copy, Memory *memory, const BitGrid *grid) {
    grid_init(copy, grid->size);
    return copy_node(&copy->root, memory, &grid->root, grid->shift);
}

// The child in a slot, which is made if all cells there are alike. Null if memory runs out.
static GridNode *open_child(GridNode *node, Memory *memory, int shift, int slot) {
    node->stale |= (uint64_t)1 << slot;
    if (node->children[slot])
        return node->children[slot];
    GridNode *child = node->children[slot] = tac_allocate_zeroed(memory, sizeof *child);
    if (child && node->full >> slot & 1) {
        child->any = child->full = UINT64_MAX;
        if (shift == 2 * FAN_SHIFT)
            memset(child->words, 0xFF, sizeof child->words);
    }
    return child;
}

bool grid_set_word(BitGrid *grid, Memory *memory, Coords cell, uint64_t word) {
    if (!word)
        return true;
    GridNode *node = &grid->root;
    for (int shift = grid->shift; node && shift > FAN_SHIFT; shift -= FAN_SHIFT)
        node = open_child(node, memory, shift, slot_of(cell, shift));
    if (!node)
        return false;
    node->words[slot_of(cell, FAN_SHIFT)] = word;
    node->stale |= (uint64_t)1 << slot_of(cell, FAN_SHIFT);
    return true;
}

// Whether a slot above the words is known to hold nothing else.
static bool is_all(const GridNode *node, int slot, bool solid) {
    return !node->children[slot] && (bool)(node->full >> slot & 1) == solid;
}

static bool open_node(GridNode *node, Memory *memory, int shift, Cells block, bool solid) {
    if (shift == FAN_SHIFT)
        return true;
    for (uint64_t slots = slots_over(block, shift); slots; slots &= slots - 1) {
        int slot = lowest_bit(slots);
        Cells cube = slot_cells(slot, first_cell(block), shift), part = cells_shared(cube, block);
        if (is_all(node, slot, solid) || cells_equal(part, cube))
            continue;
        GridNode *child = open_child(node, memory, shift, slot);
        if (!child || !open_node(child, memory, shift - FAN_SHIFT, part, solid))
            return false;
    }
    return true;
}

bool grid_open(BitGrid *grid, Memory *memory, Cells block, bool solid) {
    return open_node(&grid->root, memory, grid->shift, block, solid);
}

static bool write_node(GridNode *node, Memory *memory, int shift, Cells block, bool solid) {
    bool changed = false;
    node->stale |= slots_over(block, shift);
    for (uint64_t slots = slots_over(block, shift); slots; slots &= slots - 1) {
        int slot = lowest_bit(slots);
        Cells cube = slot_cells(slot, first_cell(block), shift), part = cells_shared(cube, block);
        if (shift == FAN_SHIFT) {
            uint64_t word = with_bits(node->words[slot], slots_over(part, 0), solid);
            changed |= word != node->words[slot];
            node->words[slot] = word;
        } else if (cells_equal(part, cube)) {
            changed |= !is_all(node, slot, solid);
            free_child(node, memory, shift, slot);
            node->full = with_bits(node->full, (uint64_t)1 << slot, solid);
        } else if (node->children[slot]) {
            changed |= write_node(node->children[slot], memory, shift - FAN_SHIFT, part, solid);
        }
    }
    return changed;
}

bool grid_write(BitGrid *grid, Memory *memory, Cells block, bool solid) {
    return write_node(&grid->root, memory, grid->shift, block, solid);
}

static Cells box_of_node(const GridNode *node, int shift, Coords corner) {
    Cells box = node->full ? box_of_slots(node->full, corner, shift) : (Cells){{0}, {0}};
    for (uint64_t slots = node->any & ~node->full; slots; slots &= slots - 1) {
        int slot = lowest_bit(slots);
        Cells cube = slot_cells(slot, corner, shift);
        if (cells_equal(cells_shared(cube, box), cube))
            continue;
        box = cells_joined(box, shift == FAN_SHIFT
                                    ? box_of_slots(node->words[slot], first_cell(cube), 0)
                                    : node->children[slot]->box);
    }
    return box;
}

static void settle_node(GridNode *node, Memory *memory, int shift, Coords corner) {
    for (; node->stale; node->stale &= node->stale - 1) {
        int slot = lowest_bit(node->stale);
        bool full = node->full >> slot & 1, any = full;
        if (shift == FAN_SHIFT) {
            any = node->words[slot] != 0;
            full = node->words[slot] == UINT64_MAX;
        } else if (node->children[slot]) {
            GridNode *child = node->children[slot];
            settle_node(child, memory, shift - FAN_SHIFT,
                        first_cell(slot_cells(slot, corner, shift)));
            any = child->any != 0;
            full = child->full == UINT64_MAX;
            if (any == full)
                free_child(node, memory, shift, slot);
        }
        node->any = with_bits(node->any, (uint64_t)1 << slot, any);
        node->full = with_bits(node->full, (uint64_t)1 << slot, full);
    }
    node->box = box_of_node(node, shift, corner);
}

void grid_settle(BitGrid *grid, Memory *memory) {
    settle_node(&grid->root, memory, grid->shift, (Coords){{0}});
}
