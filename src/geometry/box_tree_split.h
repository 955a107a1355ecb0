// Cutting a run of a tree's items in two.
#ifndef TACTUS_GEOMETRY_BOX_TREE_SPLIT_H
#define TACTUS_GEOMETRY_BOX_TREE_SPLIT_H

#include "math/box.h"

// Orders two or more items, and returns how many go left: at least one, and not all.
#define split_items INTERNAL(split_items)
uint32_t split_items(NumberedBox *items, uint32_t count, uint32_t leaf_size);

#endif
