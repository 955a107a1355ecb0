// Finds how many dimensions a cloud fills, and drafts a hull of that rank.
#include "geometry/3d/hull_build.h"

// Points that span a cloud widely: one more than its rank.
typedef struct {
    int rank;
    uint32_t at[4];
    Dvec normal; // of the first three
} Span;

// How far `point` is from the span so far, times some positive number.
static double distance_from_span(const Cloud *cloud, const Span *span, uint32_t point) {
    if (span->rank == 2)
        return fabs(volume_over(cloud, span->at, point));
    Dvec origin = point_of(cloud, span->at[0]), offset = subtract(point_of(cloud, point), origin);
    if (span->rank == 1)
        offset = cross(offset, subtract(point_of(cloud, span->at[1]), origin));
    return length_of(offset);
}

// Adds the farthest point, if its distance_from_span() is more than `least`.
static bool widen_span(const Cloud *cloud, const U32Array *points, Span *span, double least) {
    uint32_t best = NONE;
    for (uint32_t i = 0; i < points->count; i++) {
        double distance = distance_from_span(cloud, span, points->at[i]);
        if (distance > least) {
            least = distance;
            best = points->at[i];
        }
    }
    if (best != NONE)
        span->at[++span->rank] = best;
    return best != NONE;
}

static Span span_of(const Cloud *cloud, const U32Array *points) {
    Span span = {.at = {points->at[0]}};
    if (!widen_span(cloud, points, &span, 0))
        return span;
    span = (Span){.at = {span.at[1]}}; // unlike the first point, this one is at an end
    widen_span(cloud, points, &span, 0);
    Dvec a = point_of(cloud, span.at[0]), b = point_of(cloud, span.at[1]);
    if (!widen_span(cloud, points, &span, cloud->tolerance * length_of(subtract(b, a))))
        return span;
    span.normal = exact_normal(a, b, point_of(cloud, span.at[2]));
    if (widen_span(cloud, points, &span, cloud->tolerance * length_of(span.normal)) &&
        volume_over(cloud, span.at, span.at[3]) > 0)
        return (Span){3, .at = {span.at[1], span.at[0], span.at[2], span.at[3]}};
    return span;
}

// Two faces, back to back. The first runs through the corners in order.
static bool draft_two_faces(const Cloud *cloud, Dvec normal, Draft *draft) {
    uint32_t count = draft->corners.count;
    if (!draft_reserve(cloud, draft, 2, 2 * count) ||
        !ARRAY_RESERVE(cloud->memory, draft->edges, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        ARRAY_PUSH(draft->face_vertices, i);
        ARRAY_PUSH(draft->edges, (HullEdge){{i, (i + 1) % count}, {0, 1}});
    }
    draft_end_face(cloud, draft, normal);
    for (uint32_t i = count; i-- > 0;)
        ARRAY_PUSH(draft->face_vertices, i);
    draft_end_face(cloud, draft, negated(normal));
    return true;
}

// An outline is convex in its view, which is rounded, and may have dents in truth. Returns whether
// it found any.
static bool drop_dents(const Cloud *cloud, Dvec normal, U32Array *corners) {
    uint32_t count = corners->count, kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        Dvec before = point_of(cloud, corners->at[kept > 0 ? kept - 1 : count - 1]);
        Dvec after = point_of(cloud, corners->at[(i + 1) % count]);
        bool needed = kept + count - i <= 2;
        if (needed || dot(exact_normal(before, point_of(cloud, corners->at[i]), after), normal) > 0)
            corners->at[kept++] = corners->at[i];
    }
    corners->count = kept;
    return kept < count;
}

// Points that are exactly flat are seen along an axis, which rounds nothing. Others are seen
// squarely and lengthwise, since from elsewhere their thickness could pass for width.
static Frame view_of(const Cloud *cloud, const Span *span) {
    Dvec normal = span->normal, origin = point_of(cloud, span->at[0]);
    if (cloud->tolerance > 0) {
        Dvec x = normalized(subtract(point_of(cloud, span->at[1]), origin)), z = normalized(normal);
        return (Frame){{x, cross(z, x), z}, origin};
    }
    int z = 0;
    while (fabs(normal.at[z]) < magnitude(normal))
        z++;
    double sign = normal.at[z] > 0 ? 1 : -1;
    return (Frame){
        .axis = {along_axis((z + 1) % 3, 1), along_axis((z + 2) % 3, sign), along_axis(z, sign)}};
}

static bool draft_flat(const Cloud *cloud, const Span *span, Draft *draft) {
    Frame view = view_of(cloud, span);
    if (!draft_outline(cloud, &view, draft))
        return false;
    while (drop_dents(cloud, span->normal, &draft->corners))
        draft->rank = (int)min_u32(draft->corners.count - 1, 2);
    return draft->rank < 2 || draft_two_faces(cloud, span->normal, draft);
}

static bool draft_point_or_segment(const Cloud *cloud, const Span *span, Draft *draft) {
    if (!ARRAY_RESERVE(cloud->memory, draft->corners, 2))
        return false;
    draft->rank = span->rank;
    for (int i = 0; i <= span->rank; i++)
        ARRAY_PUSH(draft->corners, span->at[i]);
    return true;
}

static bool draft_solid(Wrap *wrap, const Span *span, U32Array *points, Draft *draft) {
    bool all_kept = true;
    if (!wrap_points(wrap, span->at, points) || !find_corners(wrap, points, &all_kept))
        return false;
    if (!all_kept) {
        // A hull that is only just solid may be flat without those points. Then it keeps them.
        Span corners = span_of(wrap->cloud, points);
        if (corners.rank == 3 && !wrap_points(wrap, corners.at, points))
            return false;
    }
    return draft_faces(wrap, draft);
}

bool draft_hull(const Cloud *cloud, Draft *draft) {
    U32Array points = {tac_allocate(cloud->memory, cloud->count * sizeof *points.at), 0,
                       cloud->count};
    if (!points.at)
        return false;
    for (uint32_t i = 0; i < cloud->count; i++)
        ARRAY_PUSH(points, i);
    Span span = span_of(cloud, &points);
    Wrap wrap = {.cloud = cloud};
    bool ok = span.rank == 3   ? draft_solid(&wrap, &span, &points, draft)
              : span.rank == 2 ? draft_flat(cloud, &span, draft)
                               : draft_point_or_segment(cloud, &span, draft);
    ARRAY_FREE(cloud->memory, wrap.triangles);
    ARRAY_FREE(cloud->memory, wrap.largest_first);
    ARRAY_FREE(cloud->memory, points);
    return ok;
}
