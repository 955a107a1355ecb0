#include "geometry/2d/mask_silhouette.h"

#include "geometry/2d/outline.h"

void trace_convex(Silhouette *silhouette, const Convex *shape) {
    const Frame *frame = &shape->frame;
    if (shape->kind == TAC_SHAPE_BOX) {
        trace_box(silhouette, upright_between(shape->from, shape->to), frame);
        return;
    }
    Dvec low, high;
    for (int k = 0; k < 2; k++) {
        low.at[k] = convex_support(shape, along_axis(k, -1)).at[k];
        high.at[k] = convex_support(shape, along_axis(k, 1)).at[k];
    }
    bool general =
        shape->hull && (shape->radius > 0 || outline_count(shape) > MAX_SILHOUETTE_SIDES);
    silhouette->general = general ? shape : NULL;
    silhouette->core = upright_between(low, high);
    silhouette->radius = shape->radius;
    silhouette->size = convex_size(shape);
    silhouette->from = point_to_world(frame, shape->from);
    silhouette->to = point_to_world(frame, shape->to);
    silhouette->side_count = 0;
    for (uint32_t i = 0; !general && i < outline_count(shape); i++) {
        Dvec normal = direction_to_world(frame, outline_normal(shape, i));
        if (magnitude(normal) > 0)
            silhouette->sides[silhouette->side_count++] =
                (Plane){normal, dot(normal, point_to_world(frame, outline_corner(shape, i)))};
    }
}

static inline double depth_behind(const Plane *side, Upright box) {
    return side->offset - dot(side->normal, box.centre) + upright_reach(box, side->normal);
}

// By separating axes. If the core and the box are apart, the depth is negative, and they are at
// least that far apart.
ALWAYS_INLINE Sinking core_sinking(const Silhouette *silhouette, Upright box) {
    static const Dvec inward[] = {{{0, 1}}, {{-1, 0}}, {{0, -1}}, {{1, 0}}};
    double least = (double)INFINITY;
    const Dvec *normal = inward;
    for (int i = 0; i < silhouette->side_count; i++) {
        const Plane *side = &silhouette->sides[i];
        double depth = depth_behind(side, box);
        normal = depth < least ? &side->normal : normal;
        least = lesser(depth, least);
    }
    Dvec offset = subtract(box.centre, silhouette->core.centre);
    Dvec both = add(box.half, silhouette->core.half);
    const double depths[] = {both.at[1] - offset.at[1], both.at[0] + offset.at[0],
                             both.at[1] + offset.at[1], both.at[0] - offset.at[0]};
    for (int i = 0; i < 4; i++) {
        normal = depths[i] < least ? &inward[i] : normal;
        least = lesser(depths[i], least);
    }
    return (Sinking){least, *normal};
}

static Dvec shorter(Dvec a, Dvec b) { return dot(b, b) < dot(a, a) ? b : a; }

// The shortest way from the core of a circle or a capsule to a box that it is clear of. It starts
// at an end, or else ends at the corner that is nearest to the segment's line.
static Dvec way_from_core(const Silhouette *silhouette, Upright box) {
    Dvec way = way_to_box(silhouette->from, box);
    if (silhouette->side_count == 0)
        return way;
    Dvec along = subtract(silhouette->to, silhouette->from), across = silhouette->sides[0].normal;
    Dvec corner = subtract(box.centre, silhouette->from);
    across = dot(across, corner) < 0 ? negated(across) : across;
    for (int k = 0; k < 2; k++) // of a side that is parallel to the segment, either end will do
        corner.at[k] -= across.at[k] < 0 ? -box.half.at[k] : box.half.at[k];
    double share = clamped(dot(corner, along) / dot(along, along), 0, 1);
    return shorter(shorter(way, way_to_box(silhouette->to, box)), advance(corner, along, -share));
}

double way_clear_of(const Silhouette *silhouette, Upright box, Dvec direction) {
    double least = (double)INFINITY;
    for (int i = 0; i < silhouette->side_count + 2; i++) {
        Plane side;
        if (i < 2) {
            side.normal = along_axis(i, direction.at[i] < 0 ? -1 : 1);
            side.offset = dot(side.normal, silhouette->core.centre) + silhouette->core.half.at[i];
        } else {
            side = silhouette->sides[i - 2];
        }
        double rate = dot(side.normal, direction);
        if (rate > 0)
            least = lesser(least, (depth_behind(&side, box) + silhouette->radius) / rate);
    }
    return least;
}

static double tolerance_of(const Silhouette *silhouette, Upright box) {
    return TOUCH_TOLERANCE * (silhouette->size + upright_size(box));
}

static Convex convex_at_origin(Upright box) {
    Frame frame = frame_at(zero_vector());
    return convex_of_upright(box, &frame);
}

Sinking sinking_in(const Silhouette *silhouette, Upright box) {
    if (silhouette->general) {
        Convex convex = convex_at_origin(box);
        Separation found = convex_separation(silhouette->general, &convex);
        return (Sinking){-found.distance, found.normal};
    }
    double tolerance = tolerance_of(silhouette, box);
    Sinking sinking = core_sinking(silhouette, box);
    if (sinking.depth < -tolerance && silhouette->radius > 0) {
        Dvec way = way_from_core(silhouette, box);
        sinking = (Sinking){-length_of(way), normalized(way)};
    }
    sinking.depth += silhouette->radius;
    sinking.depth = sinking.depth > tolerance ? sinking.depth : 0;
    return sinking;
}

bool sinks_in(const Silhouette *silhouette, Upright box) {
    double tolerance = tolerance_of(silhouette, box), reach = silhouette->radius - tolerance;
    double depth = core_sinking(silhouette, box).depth;
    if (silhouette->general) {
        Convex convex = convex_at_origin(box);
        return depth + reach > -tolerance && convex_overlap(silhouette->general, &convex);
    }
    if (depth + reach <= 0 || depth >= -tolerance)
        return depth + reach > 0;
    Dvec way = way_from_core(silhouette, box);
    return dot(way, way) < reach * reach;
}
