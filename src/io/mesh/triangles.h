// Collects faces as triangles that share their vertices.
#ifndef TACTUS_IO_MESH_TRIANGLES_H
#define TACTUS_IO_MESH_TRIANGLES_H

#include "feed.h"

// Zeroed, it is empty. The owner frees the three arrays.
typedef struct {
    const Source *source; // of the faces; set it before the first is added
    Bytes vertices;       // each a tac3_vec, in the order of their first use, and no two equal
    Bytes indices;        // three uint32_t for each triangle
    size_t count;
    uint32_t *table; // hashes a position to one more than the number of its vertex
    size_t table_size;
} Triangles;

// Adds `count - 2` triangles that cover the face and are wound as it is.
bool tac_add_face(Triangles *triangles, const tac3_vec *corners, size_t count);

#endif
