// What is round in 3D, and voxels. draw_piece.c chooses among these.
#ifndef TACTUS_GEOMETRY_3D_DRAW_PARTS_H
#define TACTUS_GEOMETRY_3D_DRAW_PARTS_H

#include "geometry/draw.h"

// All that is within `radius` of a segment.
typedef struct {
    Frame frame; // its y runs along the segment, from its origin
    double length, radius;
} Rod;

// The ends are in `frame`, and may coincide.
#define rod_between INTERNAL(rod_between)
Rod rod_between(const Frame *frame, Dvec from, Dvec to, double radius);

// The faces between its ends.
#define draw_tube INTERNAL(draw_tube)
void draw_tube(const Pen *pen, const Rod *rod);

// The faces of its two domes.
#define draw_domes INTERNAL(draw_domes)
void draw_domes(const Pen *pen, const Rod *rod);

// Faces and lines. A sphere is a capsule of no length.
#define draw_capsule INTERNAL(draw_capsule)
void draw_capsule(const Pen *pen, const Rod *rod);

#define draw_cylinder INTERNAL(draw_cylinder)
void draw_cylinder(const Pen *pen, const Rod *rod);

// The bare faces and the creases of `box`, which is one of the pieces of `voxels`.
#define draw_voxel_box INTERNAL(draw_voxel_box)
void draw_voxel_box(const Pen *pen, const Placed *voxels, const Piece *box);

#endif
