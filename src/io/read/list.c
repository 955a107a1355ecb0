#include "list.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool tac_grow_list(void *items, size_t *capacity, size_t item_size, size_t wanted) {
    if (wanted > SIZE_MAX / 2 / item_size)
        return false;
    size_t room = wanted + wanted / 2 + 16;
    void *at;
    memcpy((void *)&at, items, sizeof at);
    at = realloc(at, room * item_size);
    if (!at)
        return false;
    memcpy(items, (const void *)&at, sizeof at);
    *capacity = room;
    return true;
}
