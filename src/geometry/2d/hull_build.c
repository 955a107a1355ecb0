// A 2D hull is its outline, with a face on each side.
#include "geometry/hull_build.h"

bool draft_hull(const Cloud *cloud, Draft *draft) {
    Frame view = frame_at(zero_vector());
    if (!draft_outline(cloud, &view, draft))
        return false;
    uint32_t sides = draft->rank > 0 ? draft->corners.count : 0;
    if (!draft_reserve(cloud, draft, sides, 2 * sides))
        return false;
    for (uint32_t from = 0; from < sides; from++) {
        uint32_t to = (from + 1) % sides;
        ARRAY_PUSH(draft->face_vertices, from);
        ARRAY_PUSH(draft->face_vertices, to);
        Dvec back = subtract(point_of(cloud, draft->corners.at[from]),
                             point_of(cloud, draft->corners.at[to]));
        draft_end_face(cloud, draft, perpendicular(back));
    }
    return true;
}
