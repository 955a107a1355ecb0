/// @file
/// Debug drawing in 3D: a world or a shape as lines and flat faces, for any renderer. One function
/// that draws a line is enough. Drawing changes nothing, and many threads may draw at once.
#ifndef TACTUS_3D_DRAW_H
#define TACTUS_3D_DRAW_H

#include "world.h"

/// What a line or a face belongs to. A renderer may use its `colour` and ignore the rest.
typedef struct tac3_style {
    uint32_t colour;  ///< 0xRRGGBB. The lines of a collider that touches another are red.
    tac_show subject; ///< One of the bits.
    tac3_party party; ///< The collider of a shape or its bounds, or the first of a contact's two.
    bool touching;    ///< That collider touched another at the last step.
    bool trigger;     ///< That collider is one, so it is best drawn see-through.
    bool two_sided;   ///< The face is of a surface, and is seen from behind too.
    int depth;        ///< Of a cell, as in #tac3_cell.
    TAC_RESERVED(8);
} tac3_style;

/// Draws an outline or an edge. There is none on a seam between pixels, tiles, voxels or the pieces
/// of a polygon.
typedef void tac3_line_fn(tac3_vec from, tac3_vec to, const tac3_style *style, void *context);

/// Fills a convex polygon: a piece of a flat shape's inside, or of a solid one's skin. Its corners,
/// three or more, run counter-clockwise as seen from outside, or from +z.
typedef void tac3_face_fn(const tac3_vec *corners, size_t count, const tac3_style *style,
                          void *context);

/// What to draw, and with what. The functions get points in the world, and must not change it.
typedef struct tac3_draw_desc {
    tac3_line_fn *line; ///< Either this or `face` may be null.
    tac3_face_fn *face;
    void *context;
    unsigned show;     ///< #tac_show bits: shapes and contacts by default.
    tac_layers layers; ///< Of the colliders to draw. Cells have no layers.
    /// What lies wholly outside it is mostly left out, at no cost, but nothing is clipped to it.
    /// Zeroed, it is everywhere.
    tac3_aabb region;
    /// How far a side may stray from the curve that it stands for, such as half a pixel. By default
    /// a circle has 24 sides.
    float tolerance;
    float normal_length; ///< Of the line at a contact: half the world's `unit` by default.
    TAC_RESERVED(8);
} tac3_draw_desc;

/// Draws the cells, then the enabled colliders as they are now, then their bounds, then the
/// contacts. Colliders come in no particular order, but each one's calls come together.
TAC_API tac_status tac3_world_draw(const tac3_world *world, const tac3_draw_desc *desc);

/// Draws one shape, such as that of a query. `show`, `layers` and `normal_length` play no part.
TAC_API tac_status tac3_shape_draw(const tac3_shape *shape, tac3_pose pose,
                                   const tac3_draw_desc *desc, tac_error *error);

#endif
