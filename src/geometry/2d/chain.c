#include "geometry/mesh.h"

Shape tac2_chain(const tac2_chain_desc *desc, tac_error *error) {
    if (!check_pointer(desc, "desc", error) || !CHECK_RESERVED(desc, "desc", error) ||
        !check_list(desc->points, "desc.points", desc->count, "desc.count", 2, TREE_MAX_ITEMS,
                    error) ||
        !check_vertices(desc->points, desc->count, "desc.points", error) ||
        !tac_check_allocator(&desc->allocator, "desc.allocator", error))
        return (Shape){0};
    size_t segments = desc->loop ? desc->count : desc->count - 1;
    return build_mesh(&(MeshSource){desc->points, desc->count, NULL, segments, desc->allocator},
                      error);
}
