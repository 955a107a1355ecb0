// Cuts a face into triangles by clipping its ears (Meisters, "Polygons have ears", 1975).
#ifndef TACTUS_IO_MESH_EARS_H
#define TACTUS_IO_MESH_EARS_H

#include "feed.h"

// Returns false if it has failed, and said why.
typedef bool TriangleSink(tac3_vec a, tac3_vec b, tac3_vec c, void *context);

// Gives `sink` exactly `count - 2` triangles, whatever the face is like. It may be concave, bent,
// or joined to its holes by slits. A convex one becomes a fan about its first corner. A concave one
// takes the square of `count` in time, which `source` pays for.
bool tac_clip_ears(const Source *source, const tac3_vec *corners, size_t count, TriangleSink *sink,
                   void *context);

#endif
