// The points where two boxes meet. All is in the
// frame of the first box. A lane that this cannot settle is left to find_contact_points().
#ifndef TACTUS_GEOMETRY_3D_BOX_POINTS_LANES_H
#define TACTUS_GEOMETRY_3D_BOX_POINTS_LANES_H

#include "geometry/bracket_lanes.h"

// A face is clipped to another that is this share larger, so that rounding loses no corner where
// their sides are in line.
#define CLIP_SLACK 2e-6f

// In choosing points, a depth counts this many times as much as a distance across the contact.
#define DEPTH_WEIGHT 4

typedef struct {
    Vecs centre, half;
    Bases basis;
} Blocks;

ALWAYS_INLINE Blocks select_blocks(Bools which, const Blocks *yes, const Blocks *no) {
    Blocks blocks = {v_select(which, yes->centre, no->centre),
                     v_select(which, yes->half, no->half)};
    for (int k = 0; k < 3; k++)
        blocks.basis.axis[k] = v_select(which, yes->basis.axis[k], no->basis.axis[k]);
    return blocks;
}

// Makes the axis with the highest score the last.
ALWAYS_INLINE Blocks with_best_last(const Blocks *box, Vecs scores) {
    Blocks turned = *box;
    Bools first = f_greater(scores.at[0], f_max(scores.at[1], scores.at[2]));
    Bools second = b_and(b_not(first), f_greater(scores.at[1], scores.at[2]));
    for (int k = 0; k < 2; k++) {
        Bools swaps = k == 0 ? first : second;
        turned.half.at[k] = f_select(swaps, box->half.at[2], box->half.at[k]);
        turned.half.at[2] = f_select(swaps, box->half.at[k], turned.half.at[2]);
        turned.basis.axis[k] = v_select(swaps, box->basis.axis[2], box->basis.axis[k]);
        turned.basis.axis[2] = v_select(swaps, box->basis.axis[k], turned.basis.axis[2]);
    }
    return turned;
}

// Its last axis is then the outward normal of the face that looks most along `direction`.
ALWAYS_INLINE Blocks facing(const Blocks *box, Vecs direction) {
    Blocks turned = with_best_last(box, v_abs(v_to_local(&box->basis, direction)));
    turned.basis.axis[2] = v_flip(turned.basis.axis[2], v_dot(turned.basis.axis[2], direction));
    return turned;
}

// The corners of the part of the incident face that lies over the reference face: where each of
// its sides comes in and goes out, and the reference's own corners. They are measured across the
// reference face, and then down from it.
enum { CANDIDATES = 12 };

typedef struct {
    Vecs points[CANDIDATES];
    Bools exist[CANDIDATES];
} Candidates;

ALWAYS_INLINE void clip_side(Vecs middle, Vecs half_side, Vecs limits, Vecs *ends, Bools *exist) {
    Floats from = f_splat(-1), to = f_splat(1);
    for (int k = 0; k < 2; k++)
        clip_to_slab(middle.at[k], half_side.at[k], limits.at[k], &from, &to);
    ends[0] = v_advance(middle, half_side, f_min(from, f_splat(1)));
    ends[1] = v_advance(middle, half_side, f_max(to, f_splat(-1)));
    exist[0] = f_at_most(from, to);
    exist[1] = b_and(exist[0], f_less(to, f_splat(1))); // or else the next side starts there
}

ALWAYS_INLINE void list_candidates(Vecs middle, const Vecs sides[2], Vecs half, Candidates *out) {
    Vecs limits = v_times(half, f_splat(1 + CLIP_SLACK));
    const Floats *u = sides[0].at, *v = sides[1].at;
    Floats inverse = f_div(f_splat(1), f_sub(f_mul(u[0], v[1]), f_mul(u[1], v[0])));
    for (int i = 0; i < 4; i++) {
        Floats x_sign = f_splat(i < 2 ? 1.0f : -1.0f), y_sign = f_splat(i % 3 ? -1.0f : 1.0f);
        clip_side(v_add(middle, v_flip(sides[i % 2], x_sign)), v_flip(sides[1 - i % 2], y_sign),
                  limits, &out->points[2 * i], &out->exist[2 * i]);
        Vecs corner = {{f_flip(half.at[0], x_sign), f_flip(half.at[1], y_sign)}};
        Floats x = f_sub(corner.at[0], middle.at[0]), y = f_sub(corner.at[1], middle.at[1]);
        Floats s = f_mul(f_sub(f_mul(x, v[1]), f_mul(y, v[0])), inverse);
        Floats t = f_mul(f_sub(f_mul(y, u[0]), f_mul(x, u[1])), inverse);
        corner.at[2] = f_mul_add(s, u[2], f_mul_add(t, v[2], middle.at[2]));
        out->points[8 + i] = corner;
        out->exist[8 + i] = f_less(f_max(f_abs(s), f_abs(t)), f_splat(1 + CLIP_SLACK));
    }
}

// Takes the deepest candidate, and then each time the one that is farthest from those before it.
// One that is within `same` of those is not taken.
ALWAYS_INLINE void choose_points(Candidates *all, Floats same, Vecs chosen[4], Bools has[4]) {
    Floats distances[CANDIDATES];
    for (int kept = 0; kept < 4; kept++) {
        Floats highest = f_splat(-INFINITY);
        chosen[kept] = v_zero();
        for (int i = 0; i < CANDIDATES; i++) {
            Vecs point = all->points[i];
            Floats score = f_scale(point.at[2], DEPTH_WEIGHT);
            if (kept > 0) {
                Floats x = f_sub(point.at[0], chosen[kept - 1].at[0]);
                Floats y = f_sub(point.at[1], chosen[kept - 1].at[1]);
                Floats distance = f_add(f_abs(x), f_abs(y));
                distances[i] = kept == 1 ? distance : f_min(distances[i], distance);
                all->exist[i] = b_and(all->exist[i], f_greater(distances[i], same));
                score = f_add(score, distances[i]);
            }
            Bools better = b_and(all->exist[i], f_greater(score, highest));
            highest = f_select(better, score, highest);
            chosen[kept] = v_select(better, point, chosen[kept]);
        }
        has[kept] = f_greater(highest, f_splat(-INFINITY));
    }
}

ALWAYS_INLINE Vecs downward(Vecs v) { return (Vecs){{v.at[0], v.at[1], f_negate(v.at[2])}}; }

// Returns the lanes in which it found points, all of them in both boxes.
ALWAYS_INLINE Bools clip_faces(const Pairs *pairs, const Blocks *reference, const Blocks *incident,
                               Bracket *found) {
    const Bases *basis = &reference->basis;
    Vecs top = v_advance(reference->centre, basis->axis[2], reference->half.at[2]);
    Vecs middle = v_advance(incident->centre, incident->basis.axis[2], incident->half.at[2]);
    Vecs sides[2], chosen[4];
    for (int k = 0; k < 2; k++)
        sides[k] =
            downward(v_to_local(basis, v_times(incident->basis.axis[k], incident->half.at[k])));
    Candidates all;
    list_candidates(downward(v_to_local(basis, v_sub(middle, top))), sides, reference->half, &all);
    for (int i = 0; i < CANDIDATES; i++)
        all.exist[i] = b_and(all.exist[i], f_greater(all.points[i].at[2], least_depth(pairs)));
    choose_points(&all, pairs->sure_depth, chosen, found->has_point);
    // The reference may be thin enough for a point to come out of its back.
    Bools inside = f_less(chosen[0].at[2], f_scale(reference->half.at[2], 2));
    for (int i = 0; i < 4; i++) {
        Floats depth = chosen[i].at[2];
        found->depths[i] = pairs->near ? depth : f_min(depth, f_negate(found->at_most));
        chosen[i].at[2] = f_scale(depth, pairs->near ? -0.5f : -1.0f);
        found->points[i] = v_add(top, v_to_world(basis, chosen[i]));
    }
    return b_and(found->has_point[0], inside);
}

// The middle of the edge that leads along `direction`, and the half of it from there.
ALWAYS_INLINE Vecs leading_edge(const Blocks *box, Vecs direction, Vecs *half_edge) {
    Blocks turned =
        with_best_last(box, v_flip(v_abs(v_to_local(&box->basis, direction)), f_splat(-1)));
    Vecs middle = turned.centre;
    for (int k = 0; k < 2; k++)
        middle = v_advance(middle, turned.basis.axis[k],
                           f_flip(turned.half.at[k], v_dot(turned.basis.axis[k], direction)));
    *half_edge = v_times(turned.basis.axis[2], turned.half.at[2]);
    return middle;
}

// Midway between the leading edges, where they cross. Returns the lanes where that will do.
ALWAYS_INLINE Bools cross_edges(const Pairs *pairs, const Blocks both[2], Vecs normal,
                                Vecs *point) {
    Vecs edge_a, edge_b, on_a = leading_edge(&both[0], normal, &edge_a);
    Vecs apart = v_sub(leading_edge(&both[1], v_flip(normal, f_splat(-1)), &edge_b), on_a);
    Vecs across_b = v_cross(edge_b, normal);
    Floats along = f_div(v_dot(apart, across_b), v_dot(edge_a, across_b));
    on_a = v_advance(on_a, edge_a, f_clamp(along, f_splat(-1), f_splat(1)));
    *point = v_advance(on_a, normal, f_scale(v_dot(apart, normal), 0.5f));
    Bools inside = b_splat(true);
    for (int i = 0; i < 2 && !pairs->near; i++) {
        Vecs local = v_abs(v_to_local(&both[i].basis, v_sub(*point, both[i].centre)));
        for (int k = 0; k < 3; k++)
            inside =
                b_and(inside, f_at_most(local.at[k], f_scale(both[i].half.at[k], 1 + CLIP_SLACK)));
    }
    return inside;
}

ALWAYS_INLINE Floats largest(Vecs v) { return f_max(f_max(v.at[0], v.at[1]), v.at[2]); }

// The second box has this centre and these axes. Faces that are as good as parallel are clipped
// even where an edge gave the normal.
ALWAYS_INLINE void find_box_points(const Pairs *pairs, Vecs centre, const Vecs axes[3],
                                   Bools second_is_reference, Bracket *found) {
    Floats one = f_splat(1);
    const Blocks both[2] = {
        {v_zero(), pairs->a.half, {{v_along(0, one), v_along(1, one), v_along(2, one)}}},
        {centre, pairs->b.half, {{axes[0], axes[1], axes[2]}}}};
    Vecs normal = found->normal, point;
    Floats fit_a = largest(v_abs(normal)),
           fit_b = largest(v_abs(v_to_local(&both[1].basis, normal)));
    Bools on_face = f_greater(f_max(fit_a, fit_b), f_splat((float)PARALLEL_COSINE));
    Bools wanted = f_at_most(found->at_least, pairs->sure_gap), settled = b_splat(false);
    Bools on_edges = b_and(wanted, b_not(on_face));
    if (b_any(b_and(wanted, on_face))) {
        Bools second = b_and(second_is_reference, f_at_most(fit_a, fit_b));
        Blocks a = facing(&both[0], normal), b = facing(&both[1], v_flip(normal, f_splat(-1)));
        Blocks reference = select_blocks(second, &b, &a), incident = select_blocks(second, &a, &b);
        settled = clip_faces(pairs, &reference, &incident, found);
    }
    if (b_any(on_edges)) {
        settled = b_or(b_and(settled, on_face),
                       b_and(cross_edges(pairs, both, normal, &point), on_edges));
        found->points[0] = v_select(on_edges, point, found->points[0]);
        found->depths[0] = f_select(on_edges, f_negate(found->at_most), found->depths[0]);
    }
    found->has_point[0] = settled;
    for (int i = 1; i < 4; i++)
        found->has_point[i] = b_and(found->has_point[i], b_and(settled, on_face));
    found->needs_points = b_not(settled);
}

#endif
