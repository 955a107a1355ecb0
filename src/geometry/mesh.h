// A surface whose facets are given by the numbers of their vertices: a chain in 2D, a mesh in 3D.
#ifndef TACTUS_GEOMETRY_MESH_H
#define TACTUS_GEOMETRY_MESH_H

#include "geometry/surface.h"

typedef struct {
    const Vec *vertices;
    size_t vertex_count;
    // DIM for each facet. If it is null, each joins the vertex of its own number to those after it.
    const uint32_t *indices;
    size_t facet_count;
    tac_allocator allocator;
} MeshSource;

// Checks that a list is neither null, too short nor too long. `name` is the list's, and
// `count_name` that of its length.
#define check_list INTERNAL(check_list)
bool check_list(const void *items, const char *name, size_t count, const char *count_name,
                size_t least, size_t most, tac_error *error);

#define check_vertices INTERNAL(check_vertices)
bool check_vertices(const Vec *vertices, size_t count, const char *name, tac_error *error);

// `source` has been checked. It returns a zeroed shape if there is no memory.
#define build_mesh INTERNAL(build_mesh)
Shape build_mesh(const MeshSource *source, tac_error *error);

#endif
