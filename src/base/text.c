#include "base/text.h"

char *tac_copy_text(Memory *memory, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = tac_allocate(memory, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

// Fowler, Noll and Vo's FNV-1a.
static uint64_t hash_of(const char *text) {
    uint64_t hash = 0xCBF29CE484222325u;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001B3u;
    return hash;
}

const char *tac_pool_text(Memory *memory, TextPool *pool, const char *text) {
    if (!text || !*text)
        return "";
    uint64_t key = hash_of(text);
    for (uint32_t place; (place = map_get(&pool->places, key)) != NONE; key++)
        if (strcmp(pool->texts.at[place], text) == 0)
            return pool->texts.at[place];
    if (!ARRAY_ROOM(memory, pool->texts, 1) || !tac_map_room(memory, &pool->places, 1))
        return NULL;
    char *copy = tac_copy_text(memory, text);
    if (copy) {
        map_put(&pool->places, key, pool->texts.count);
        ARRAY_PUSH(pool->texts, copy);
    }
    return copy;
}

void tac_text_pool_free(Memory *memory, TextPool *pool) {
    for (uint32_t i = 0; i < pool->texts.count; i++)
        tac_release(memory, pool->texts.at[i]);
    ARRAY_FREE(memory, pool->texts);
    tac_map_free(memory, &pool->places);
}
