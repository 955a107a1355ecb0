// The points where two boxes meet, for closed_form_lanes.c, which includes this.
#ifndef TACTUS_GEOMETRY_3D_BOX_POINTS_LANES_H
#define TACTUS_GEOMETRY_3D_BOX_POINTS_LANES_H

// A clipped face has up to eight corners, so each pair is left to find_contact_points().
ALWAYS_INLINE void find_box_points(const Pairs *pairs, Vecs centre, const Vecs axes[3],
                                   Bools second_is_reference, Bracket *found) {
    (void)pairs, (void)centre, (void)axes, (void)second_is_reference;
    found->needs_points = b_splat(true);
}

#endif
