// The one place that calls assimp.
#ifndef TACTUS_IO_MESH_IMPORT_H
#define TACTUS_IO_MESH_IMPORT_H

#include "feed.h"
#include "triangles.h"

// Adds the feed's faces to `triangles`, where its nodes put them. `source` is for messages.
bool tac_import(const Feed *feed, const Source *source, Triangles *triangles);

#endif
