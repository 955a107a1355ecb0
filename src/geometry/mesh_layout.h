// Sorting a mesh's facets into the leaves of a tree.
#ifndef TACTUS_GEOMETRY_MESH_LAYOUT_H
#define TACTUS_GEOMETRY_MESH_LAYOUT_H

#include "geometry/mesh.h"

// Gives `surface` its tree and its store, with every vertex at zero, and lists each part's leaf.
// Returns false if there is no memory.
#define lay_out_mesh INTERNAL(lay_out_mesh)
bool lay_out_mesh(Surface *surface, const MeshSource *source, uint32_t *leaves);

#endif
