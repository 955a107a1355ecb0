// The front for glTF 2.0 and GLB. It copies what the default scene's triangles need into a new
// document, checking each number on the way, and leaves materials, images and animations behind.
#ifndef TACTUS_IO_MESH_GLTF_H
#define TACTUS_IO_MESH_GLTF_H

#include "feed.h"
#include "io/read/words.h"

// What has become of a node, a mesh or a buffer of the user's.
typedef struct {
    bool done;
    json_int_t index;        // in the new document
    uint64_t triangle_count; // of a mesh
    bool weights_are_zero;   // of a mesh, once they have been checked
} Copied;

typedef struct {
    const Source *source;
    Feed *feed;
    Field root;                       // of the user's document
    size_t binary_at, binary_size;    // a GLB's own buffer, in the file
    json_t *plain;                    // the new document
    bool out_of_memory;               // while making it
    Copied *nodes, *meshes, *buffers; // by their indices in the user's
} Gltf;

// Reads the JSON of either container into `gltf->root`, whose owner releases it.
bool tac_gltf_open(Gltf *gltf);

// Sets `*found` to the object of `list` that `index` names, which must not be absent.
bool tac_gltf_follow(Field index, const Field *list, Field *found);

// Appends `item`, which may be null for want of memory, to a list of the new document. It takes
// over the reference, and returns the item's index.
json_int_t tac_gltf_add(Gltf *gltf, const char *list, json_t *item);

// Reads the buffer that `index` names, unless it has been read. The copy has GLTF_PADDING bytes
// past its `*size`, since assimp wants a whole stride for an accessor's last element too.
enum { GLTF_PADDING = 252 };
bool tac_gltf_copy_buffer(Gltf *gltf, Field index, json_int_t *copy, int *size);

// Copies the triangles of a node's mesh, unless that has been done. A mesh with none is not in the
// new document.
bool tac_gltf_copy_mesh(Gltf *gltf, const Field *node, Copied *copy);

#endif
