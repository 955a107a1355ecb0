// Copies of users' strings.
#ifndef TACTUS_BASE_TEXT_H
#define TACTUS_BASE_TEXT_H

#include "base/map.h"

// Null if there is no memory.
char *tac_copy_text(Memory *memory, const char *text);

// One lasting copy of each different string. Zeroed, it is empty.
typedef struct {
    ARRAY(char *) texts;
    Map places; // by hash; a hash that is taken by another string gives way to the next number
} TextPool;

// Null counts as "". Returns null if there is no memory.
const char *tac_pool_text(Memory *memory, TextPool *pool, const char *text);

void tac_text_pool_free(Memory *memory, TextPool *pool);

#endif
