/// @file
/// Tactus answers "do these two objects touch?" in 2D (`tac2_`) and 3D (`tac3_`), at three levels.
/// Each is usable without those after it:
///
/// - `pair.h`: two shapes and their poses, with no world and no allocation.
/// - `index.h`: boxes with ids.
/// - `world.h`: bodies, colliders, layers, events and queries.
///
/// A zeroed field of any struct that you pass in means its default.
#ifndef TACTUS_TACTUS_H
#define TACTUS_TACTUS_H

#include "2d/character.h"
#include "2d/draw.h"
#include "2d/dynamics.h"
#include "2d/edit.h"
#include "2d/index.h"
#include "2d/mask.h"
#include "2d/outline.h"
#include "2d/pair.h"
#include "2d/rollback.h"
#include "2d/tiles.h"
#include "2d/trace.h"
#include "2d/world.h"
#include "3d/character.h"
#include "3d/draw.h"
#include "3d/dynamics.h"
#include "3d/edit.h"
#include "3d/index.h"
#include "3d/mesh.h"
#include "3d/pair.h"
#include "3d/rollback.h"
#include "3d/voxels.h"
#include "3d/world.h"
#include "limits.h"

#endif
