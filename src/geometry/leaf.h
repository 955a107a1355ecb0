// The facets in a leaf of a surface's tree. They share their vertices, which halves what a query
// has to fetch from most meshes.
#ifndef TACTUS_GEOMETRY_LEAF_H
#define TACTUS_GEOMETRY_LEAF_H

#include "geometry/box_tree.h"
#include "geometry/facet.h"

enum { MAX_LEAF_VERTICES = DIM * TREE_WIDTH };
_Static_assert((int)MAX_LEAF_VERTICES <= MAX_TABLE, "lanes can look up any vertex");

// For each corner of a facet, a row that says which vertex of the leaf that is in each facet.
typedef struct {
    uint8_t at[DIM][TREE_WIDTH];
} Corners;

typedef struct {
    uint32_t count, vertex_count;
    const float *rows; // one for each axis, of which MAX_TABLE floats can be read
    const uint32_t *parts;
    const Corners *corners;
} Leaf;

static inline const float *leaf_row(const Leaf *leaf, int axis) {
    return leaf->rows + (size_t)axis * leaf->vertex_count;
}

static inline Facet facet_in(const Leaf *leaf, uint32_t lane) {
    Facet facet;
    for (int i = 0; i < DIM; i++)
        for (int k = 0; k < DIM; k++)
            facet.corners[i].at[k] = (double)leaf_row(leaf, k)[leaf->corners->at[i][lane]];
    return facet;
}

// A stored leaf starts at a multiple of LEAF_UNIT bytes. After this come its rows, its parts, its
// corners if any vertex is shared, and its vertices' numbers in the mesh.
typedef struct {
    uint16_t count, vertex_count;
} LeafHead;

enum { LEAF_UNIT = 8 };

static inline bool shares_vertices(LeafHead head) { return head.vertex_count < DIM * head.count; }

// Where each of those is, in bytes from the head.
typedef struct {
    size_t rows, parts, corners, numbers, end;
} LeafLayout;

static inline LeafLayout leaf_layout(LeafHead head) {
    LeafLayout at = {.rows = sizeof head};
    at.parts = at.rows + head.vertex_count * sizeof(Vec);
    at.corners = at.parts + head.count * sizeof(uint32_t);
    at.numbers = at.corners + (shares_vertices(head) ? sizeof(Corners) : 0);
    at.end = at.numbers + head.vertex_count * sizeof(uint32_t);
    return at;
}

static inline Leaf leaf_at(const LeafHead *head) {
    // Read as rows of TREE_WIDTH, these give each facet the next DIM vertices.
    static const uint8_t unshared[2][3 * TREE_WIDTH] = {
        {0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15},
        {0, 3, 6, 9, 12, 15, 18, 21, 1, 4, 7, 10, 13, 16, 19, 22, 2, 5, 8, 11, 14, 17, 20, 23}};
    const uint8_t *bytes = (const uint8_t *)head;
    LeafLayout at = leaf_layout(*head);
    return (Leaf){head->count, head->vertex_count, (const void *)(bytes + at.rows),
                  (const void *)(bytes + at.parts),
                  (const void *)(shares_vertices(*head) ? bytes + at.corners : unshared[DIM - 2])};
}

// Room for a leaf that is not stored.
typedef struct {
    float rows[DIM * MAX_TABLE];
    uint32_t parts[TREE_WIDTH];
} LeafRoom;

#endif
