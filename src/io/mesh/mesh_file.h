// Reading a mesh file as a part of a larger load.
#ifndef TACTUS_IO_MESH_MESH_FILE_H
#define TACTUS_IO_MESH_MESH_FILE_H

#include "io/read/budget.h"

// tac3_mesh_read(), paid for from `budget`.
tac3_mesh_desc tac_mesh_read_within(const char *path, Budget *budget, tac_error *error);

#endif
