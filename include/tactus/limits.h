/// @file
/// The limits. A call that would pass one fails, names it, and changes nothing. docs/limits.md says
/// how each is counted.
#ifndef TACTUS_LIMITS_H
#define TACTUS_LIMITS_H

/// No coordinate, size, speed or time may be larger than this.
#define TAC_MAX_COORDINATE 1e15f

/// The most threads of a world or an index, and the most layers of a world.
#define TAC_MAX_THREADS 64
#define TAC_MAX_LAYERS 64

/// The most bodies in a world, and the most colliders.
#define TAC_MAX_BODIES (1 << 24)

/// The most pairs of overlapping boxes in a world or an index, unless its desc has a `max_pairs`.
#define TAC_DEFAULT_MAX_PAIRS (1 << 22)

/// The most that a `max_pairs` can be.
#define TAC_MAX_PAIRS (1 << 30)

/// The most pixels that a mask has on a side, and in all.
#define TAC_MAX_MASK_SIDE (1 << 20)
#define TAC_MAX_MASK_PIXELS (1 << 30)

/// The most cells that a tile map has on a side, and in all. Wide empty stretches take next to no
/// memory.
#define TAC_MAX_TILEMAP_SIDE (1 << 20)
#define TAC_MAX_TILEMAP_CELLS (1u << 31)

/// The most voxels that a shape has on a side, and in all.
#define TAC_MAX_VOXELS_SIDE (1 << 20)
#define TAC_MAX_VOXELS (1u << 31)

// The limits of files. Those of a load hold for a file together with all that it names.

/// Of a load: the bytes of its text files, of its other files, and of its JSON and XML once parsed.
#define TAC_MAX_TEXT_BYTES (1 << 28)
#define TAC_MAX_BINARY_BYTES (1 << 30)
#define TAC_MAX_PARSED_BYTES (1 << 30)

/// How deep JSON or XML is nested, and the attributes of an XML element.
#define TAC_MAX_TEXT_DEPTH 256
#define TAC_MAX_XML_ATTRIBUTES 256

/// Of a scene: its steps, and its script entries and exclusions together.
#define TAC_MAX_STEPS 100000000
#define TAC_MAX_SCRIPT_ENTRIES (1 << 21)

/// Of a load: the pixels of its images. That is 16,384 by 16,384.
#define TAC_MAX_IMAGE_PIXELS (1 << 28)

/// Of a load: the triangles of its mesh files, counting each instance; the nodes, primitives and
/// buffers of its glTF files; and the sum of the squares of the corners of its concave faces.
#define TAC_MAX_MESH_FILE_TRIANGLES (1 << 22)
#define TAC_MAX_GLTF_PARTS (1 << 17)
#define TAC_MAX_CONCAVE_CORNER_PAIRS (1 << 29)

/// The corners of a face, and how deep glTF nodes are nested.
#define TAC_MAX_FACE_CORNERS (1 << 14)
#define TAC_MAX_NODE_DEPTH 256

/// Of a load: the cells of its tile layers, which is 8,192 by 8,192; the bytes of its maps in
/// memory; and the points of the shapes that are made from them.
#define TAC_MAX_TILED_CELLS (1 << 26)
#define TAC_MAX_TILED_BYTES (1 << 29)
#define TAC_MAX_TILED_POINTS (1 << 24)

/// In a Tiled map: the depth of groups, of properties, and of files that name files; the properties
/// of one thing; the name of a property; and the number of a tile that has collision shapes.
#define TAC_MAX_TILED_DEPTH 64
#define TAC_MAX_TILED_PROPERTIES (1 << 16)
#define TAC_MAX_TILED_NAME_BYTES 1023
#define TAC_MAX_TILED_SHAPED_TILE (1 << 20)

/// The properties in a `where`.
#define TAC_MAX_TILED_CONDITIONS 64

#endif
