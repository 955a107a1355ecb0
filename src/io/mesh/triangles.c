#include "triangles.h"

#include "ears.h"

#include <stdlib.h>
#include <string.h>

static const tac3_vec *vertices_of(const Triangles *triangles) {
    return (const tac3_vec *)(const void *)triangles->vertices.at;
}

// The entry that has this position, or the free one where it belongs.
static uint32_t *entry_of(const Triangles *triangles, tac3_vec point) {
    uint32_t bits[3];
    memcpy(bits, &point, sizeof bits);
    uint64_t hash = 0;
    for (int k = 0; k < 3; k++)
        hash = (hash ^ hash >> 29 ^ bits[k]) * 0x9E3779B97F4A7C15u;
    for (size_t at = (size_t)(hash >> 32);; at++) {
        uint32_t *entry = &triangles->table[at & (triangles->table_size - 1)];
        const tac3_vec *v = *entry ? &vertices_of(triangles)[*entry - 1] : &point;
        if (v->x == point.x && v->y == point.y && v->z == point.z)
            return entry;
    }
}

static bool grow_table(Triangles *triangles, size_t vertex_count) {
    free(triangles->table);
    triangles->table_size = triangles->table_size ? 4 * triangles->table_size : 1024;
    triangles->table = calloc(triangles->table_size, sizeof *triangles->table);
    for (size_t i = 0; triangles->table && i < vertex_count; i++)
        *entry_of(triangles, vertices_of(triangles)[i]) = (uint32_t)i + 1;
    return triangles->table != NULL;
}

static bool add_corner(Triangles *triangles, tac3_vec point) {
    size_t vertex_count = triangles->vertices.size / sizeof point;
    if (2 * vertex_count >= triangles->table_size && !grow_table(triangles, vertex_count))
        return false;
    point = (tac3_vec){point.x + 0.0f, point.y + 0.0f, point.z + 0.0f}; // turns -0 into 0
    uint32_t *entry = entry_of(triangles, point);
    if (*entry == 0) {
        tac_bytes_add(&triangles->vertices, &point, sizeof point);
        *entry = (uint32_t)vertex_count + 1;
    }
    uint32_t index = *entry - 1;
    tac_bytes_add(&triangles->indices, &index, sizeof index);
    return !triangles->vertices.out_of_memory && !triangles->indices.out_of_memory;
}

static bool add_triangle(tac3_vec a, tac3_vec b, tac3_vec c, void *context) {
    Triangles *triangles = context;
    triangles->count++;
    return (add_corner(triangles, a) && add_corner(triangles, b) && add_corner(triangles, c)) ||
           tac_source_out_of_memory(triangles->source);
}

bool tac_add_face(Triangles *triangles, const tac3_vec *corners, size_t count) {
    return count == 3 ? add_triangle(corners[0], corners[1], corners[2], triangles)
                      : tac_clip_ears(triangles->source, corners, count, add_triangle, triangles);
}
