#include "geometry/2d/mask_faces.h"

// A stretch of pixels in one row or column that are all exposed on the same side.
typedef struct {
    int axis, step; // the empty neighbours are at `step`, 1 or -1, on `axis`
    Cells exposed;
    Cells run; // with the solid pixels that carry on from either end; empty until it is needed
} Face;

enum { KNOWN_RUNS = 32 };

typedef struct {
    const Operand *a, *b;
    Silhouette silhouette; // of `a`
    Cells window;          // the pixels of `b` that it may reach
    int run_limits[2];     // past these, the end of a run is too far to be the shortest way out
    double slack;
    Cells runs_of_a[2][KNOWN_RUNS]; // the latest on each axis, by their row or column
    Touches touches;
} FaceSearch;

static Upright run_of(const FaceSearch *search, Face *face) {
    int along = 1 - face->axis;
    if (cells_empty(face->run))
        face->run = mask_run(search->b->mask, face->exposed, along, search->run_limits[along]);
    return upright_of(face->run, search->b->cell);
}

// `normal` points into the mask.
static bool leads_out(const Operand *mask, const Face *face, Dvec normal) {
    int along = 1 - face->axis;
    Dvec out; // toward higher columns and rows
    for (int k = 0; k < 2; k++)
        out.at[k] = mask->cell.at[k] > 0 ? -normal.at[k] : normal.at[k];
    return out.at[face->axis] * face->step > LEAN &&
           (out.at[along] <= LEAN || face->exposed.high[along] == face->run.high[along]) &&
           (out.at[along] >= -LEAN || face->exposed.low[along] == face->run.low[along]);
}

// `where` is around the places at which the touch may be.
static void gather(Touches *so_far, Dvec normal, Touch touch, Upright where) {
    bool alike = so_far->deepest.depth > 0 && magnitude(subtract(normal, so_far->normal)) < LEAN;
    if (touch.depth > so_far->deepest.depth) {
        so_far->normal = normal;
        so_far->deepest = touch;
    } else if (!alike) {
        return;
    }
    double middle = cross(normal, where.centre),
           reach = upright_reach(where, perpendicular(normal));
    touch.sideways = middle - reach;
    if (!alike || touch.sideways < so_far->ends[0].sideways)
        so_far->ends[0] = touch;
    touch.sideways = middle + reach;
    if (!alike || touch.sideways > so_far->ends[1].sideways)
        so_far->ends[1] = touch;
}

static void touch_with_convex(FaceSearch *search, Face *face) {
    Upright exposed = upright_of(face->exposed, search->b->cell);
    if (!sinks_in(&search->silhouette, exposed))
        return;
    Sinking found = sinking_in(&search->silhouette, run_of(search, face));
    if (found.depth > 0 && leads_out(search->b, face, found.normal))
        gather(&search->touches, found.normal, (Touch){face->run, .depth = found.depth}, exposed);
}

// The exposed pixels, down to `thickness` at most.
static Upright skin_of(const Operand *mask, const Face *face, double thickness) {
    Upright skin = upright_of(face->exposed, mask->cell);
    double spare = greater(skin.half.at[face->axis] - thickness / 2, 0);
    skin.half.at[face->axis] -= spare;
    skin.centre.at[face->axis] +=
        (face->step > 0) == (mask->cell.at[face->axis] > 0) ? spare : -spare;
    return skin;
}

static Cells run_through(FaceSearch *search, Coords pixel, int axis) {
    Cells *known = &search->runs_of_a[axis][(unsigned)pixel.at[1 - axis] % KNOWN_RUNS];
    if (!cells_hold(*known, pixel))
        *known = mask_run(search->a->mask, cube_around(pixel, 0), axis, TAC_MAX_MASK_SIDE);
    return *known;
}

// The pixel stands for a box as wide as the run in its row, and as high as that in its column. Each
// side of that goes through an exposed face, so it has no seam.
static void touch_with_pixel(FaceSearch *search, Face *face, Touch touch, Dvec centre) {
    Cells row = run_through(search, first_cell(touch.pixel), 0);
    Cells column = run_through(search, first_cell(touch.pixel), 1);
    Cells seamless = {{row.low[0], column.low[1]}, {row.high[0], column.high[1]}};
    Silhouette around;
    trace_box(&around, upright_of(seamless, search->a->cell), &search->a->whole.frame);
    Sinking found = sinking_in(&around, run_of(search, face));
    if (found.depth == 0 || !leads_out(search->b, face, found.normal))
        return;
    touch.run = face->run;
    touch.depth = found.depth;
    Dvec on_face = add(centre, way_to_box(centre, touch.skin));
    gather(&search->touches, found.normal, touch, (Upright){.centre = on_face});
}

static void touch_with_mask(FaceSearch *search, Face *face) {
    const Operand *a = search->a;
    Upright skin = skin_of(search->b, face, lesser(fabs(a->cell.at[0]), fabs(a->cell.at[1])));
    // The window tests the axes of `a`, and `reach` those of `b`.
    Cells window = cells_under_box(a, skin, -search->slack);
    Upright first = upright_around(upright_of(one_cell(0, 0), a->cell), &a->whole.frame);
    Dvec reach = add(skin.half, first.half);
    Dvec right = times(a->whole.frame.axis[0], a->cell.at[0]);
    Dvec down = times(a->whole.frame.axis[1], a->cell.at[1]);
    for (int y = window.low[1]; y < window.high[1]; y++) {
        for (int left = window.low[0]; left < window.high[0]; left += WORD_BITS) {
            uint64_t solid = mask_bits(a->mask, left, y) & low_bits(window.high[0] - left);
            for (; solid; solid &= solid - 1) {
                int x = left + lowest_bit(solid);
                Dvec centre = advance(advance(first.centre, down, y), right, x);
                if (lesser(reach.at[0] - fabs(centre.at[0] - skin.centre.at[0]),
                           reach.at[1] - fabs(centre.at[1] - skin.centre.at[1])) > search->slack)
                    touch_with_pixel(search, face, (Touch){.pixel = one_cell(x, y), skin}, centre);
            }
        }
    }
}

// Which of pixel (x, y) and the 63 to its right are exposed on the side that `face` is on.
ALWAYS_INLINE uint64_t exposed_bits(const Mask *mask, const Face *face, int x, int y) {
    int dx = face->axis == 0 ? face->step : 0, dy = face->step - dx;
    return mask_bits(mask, x, y) & ~mask_bits(mask, x + dx, y + dy);
}

// Tests the face that starts at `face.exposed`, as far as it lies in the window.
static void touch_face(FaceSearch *search, Face face) {
    int along = 1 - face.axis, next[2] = {face.exposed.low[0], face.exposed.low[1]};
    do
        next[along]++;
    while (next[along] < search->window.high[along] &&
           exposed_bits(search->b->mask, &face, next[0], next[1]) & 1);
    face.exposed.high[along] = next[along];
    if (search->a->mask)
        touch_with_mask(search, &face);
    else
        touch_with_convex(search, &face);
}

// Tests each face in the window that is on the same side as `face`.
static void touch_side(FaceSearch *search, Face face) {
    const Mask *mask = search->b->mask;
    Cells window = search->window;
    for (int x = window.low[0]; x < window.high[0]; x += WORD_BITS) {
        uint64_t above = 0;
        for (int y = window.low[1]; y < window.high[1]; y++) {
            uint64_t exposed = exposed_bits(mask, &face, x, y) & low_bits(window.high[0] - x);
            uint64_t to_left =
                x > window.low[0] ? exposed_bits(mask, &face, x - 1, y) : exposed << 1;
            uint64_t starts = exposed & ~(face.axis == 0 ? above : to_left);
            for (; starts; starts &= starts - 1) {
                face.exposed = one_cell(x + lowest_bit(starts), y);
                touch_face(search, face);
            }
            above = exposed;
        }
    }
}

Touches touch_faces(const Operand *a, const Operand *b) {
    FaceSearch search = {a, b,
                         .window = mask_patch(b->mask, cells_near(b, &a->whole, zero_vector())).box,
                         .slack = slack_between(a, b)};
    trace_convex(&search.silhouette, &a->whole);
    double span = convex_span(&a->whole);
    for (int k = 0; k < 2; k++) {
        double limit = (span + fabs(b->cell.at[1 - k])) / fabs(b->cell.at[k]) + 1;
        search.run_limits[k] = (int)lesser(limit, TAC_MAX_MASK_SIDE);
    }
    for (int side = 0; side < 4; side++)
        touch_side(&search, (Face){.axis = side / 2, .step = side % 2 ? -1 : 1});
    return search.touches;
}
