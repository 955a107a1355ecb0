/// @file
/// Files: masks from PNG images, meshes, and scenes from JSON. This is the optional library
/// `tactus::io`, which needs libpng and jansson, and for meshes assimp.
///
/// A message about a file gives its name, the place in it and the cause. Reading takes its working
/// memory from `malloc`; an allocator that you pass serves the shapes and the world.
#ifndef TACTUS_IO_H
#define TACTUS_IO_H

#include "tactus.h"
#include "tiled.h"

/// Builds a mask from the alpha of any PNG file, as tac2_mask() does from memory. An image with no
/// transparency is all solid, and 16-bit alpha counts by its high byte. `options` may be null.
TAC_API tac2_shape tac2_mask_load(const char *path, const tac_mask_options *options,
                                  tac_error *error);

/// Reads the triangles of an OBJ, STL, glTF or GLB file, as its extension says, or returns a zeroed
/// desc. They come in the order of the file, placed by its nodes, and equal vertices are one. Give
/// them back with tac3_mesh_free().
///
/// assimp keeps its last error in a global, so read only one mesh file, or scene, at a time.
TAC_API tac3_mesh_desc tac3_mesh_read(const char *path, tac_error *error);

/// Frees what tac3_mesh_read() returned, and zeroes it. Null is allowed.
TAC_API void tac3_mesh_free(tac3_mesh_desc *mesh);

/// tac3_mesh() of what tac3_mesh_read() finds. `allocator` may be null.
TAC_API tac3_shape tac3_mesh_load(const char *path, const tac_allocator *allocator,
                                  tac_error *error);

/// A world that was made from a file, in 2D or 3D, with its bodies' names and its script.
typedef struct tac_scene tac_scene;

/// How to make a scene's world. The file says which of the two applies, and either may be null. A
/// `unit`, `gravity` or `substeps` in the file replaces the one here.
typedef struct tac_scene_desc {
    const tac2_world_desc *world2;
    const tac3_world_desc *world3;
    TAC_RESERVED(8);
} tac_scene_desc;

/// Reads a scene and makes its world, or returns null; `desc` may be null. Bodies and colliders are
/// made in the order of the file, the layers of its maps first, and their user data is left to you.
TAC_API tac_scene *tac_scene_load(const char *path, const tac_scene_desc *desc, tac_error *error);

/// Frees a scene and its world. Null is allowed. A listener cannot call it.
TAC_API void tac_scene_destroy(tac_scene *scene);

typedef struct tac_scene_info {
    int dimensions;    ///< 2 or 3.
    float dt;          ///< The seconds of one step.
    int steps;         ///< How many steps the file asks for. You may take more.
    size_t body_count; ///< The layers of its maps count too.
    tac3_vec gravity;  ///< Zero if it gives none. In 2D, z is 0.
    bool in_pixels;    ///< It has a Tiled map, or a `unit` of 8 or more.
    TAC_RESERVED(4);
} tac_scene_info;

/// What the file says of itself; all zero for null.
TAC_API tac_scene_info tac_scene_get(const tac_scene *scene);

/// Applies the script's entries for the next step, then steps the world by `dt`. Entries for a body
/// that is gone are skipped. After a failure, the next call goes on from where this one stopped.
TAC_API tac_status tac_scene_step(tac_scene *scene, tac_error *error);

/// The scene's world, which it owns, or null if the scene has the other number of dimensions.
TAC_API tac2_world *tac2_scene_world(const tac_scene *scene);
TAC_API tac3_world *tac3_scene_world(const tac_scene *scene);

/// The body at `index` in the file, counting from 0, or a zeroed handle if there is none. The
/// handle of a body that has been destroyed is stale.
TAC_API tac2_body tac2_scene_body(const tac_scene *scene, size_t index);
TAC_API tac3_body tac3_scene_body(const tac_scene *scene, size_t index);

/// As tac2_scene_body(), by name. It takes the same time however many bodies there are. Layers of
/// maps may share a name: it then finds the first, unless one of the scene's own bodies has it.
TAC_API tac2_body tac2_scene_find(const tac_scene *scene, const char *name);
TAC_API tac3_body tac3_scene_find(const tac_scene *scene, const char *name);

#endif
