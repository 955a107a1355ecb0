// Arrays that grow, in memory from malloc.
#ifndef TACTUS_IO_READ_LIST_H
#define TACTUS_IO_READ_LIST_H

#include <stdbool.h>
#include <stddef.h>

// Zeroed, it is empty. The owner frees `at`.
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *at; /* NOLINT(bugprone-macro-parentheses): a type takes none */                      \
        size_t count, capacity;                                                                    \
    }

// Makes room for more than `wanted` items, or changes nothing and returns false. `items` is the
// address of the pointer to them.
bool tac_grow_list(void *items, size_t *capacity, size_t item_size, size_t wanted);

// Makes room for `more` items after the last, and says whether it could.
#define LIST_ROOM(list, more)                                                                      \
    ((list).count + (more) <= (list).capacity ||                                                   \
     tac_grow_list(&(list).at, &(list).capacity, sizeof *(list).at, (list).count + (more)))

#endif
