// The manifolds of one collider with some others, piece by piece, and with no seams between those.
//
// Contacts are found where the collider is, and again where it would first run into something. The
// second kind stop a quick body exactly at a surface, and leave alone one that only passes near.
#include "world/rigid/patches.h"

// One piece of the first collider, against the pieces of the others.
typedef struct {
    PieceSearch search;
    Maker *maker;
    const uint64_t *keys; // a piece's `owner` is its place here
    uint32_t count, owner;
    const Piece *piece;
    double sunk; // see sunk_before()
    double time; // a share of the step: the pieces have been moved back by the way gone in it
} Survey;

static Approach approach_to(const Survey *survey, uint32_t owner) {
    return approach_of(survey->maker->world, survey->keys[owner]);
}

static ContactPatch *patch_for(Survey *survey, uint32_t owner, Dvec normal, const NearPiece *near) {
    Workshop *shop = survey->maker->shop;
    for (uint32_t i = 0; i < shop->patches.count; i++) {
        ContactPatch *patch = &shop->patches.at[i];
        bool both_blank = magnitude(normal) == 0 && magnitude(patch->normal) == 0;
        if (patch->owner == owner && (both_blank || dot(patch->normal, normal) > ONE_NORMAL))
            return patch;
    }
    shop->failed = shop->failed || !ARRAY_ROOM(survey->maker->memory, shop->patches, 1);
    if (shop->failed)
        return NULL;
    const World *world = survey->maker->world;
    Placed self = placed_solid(world, pair_self(survey->keys[owner]));
    Placed other = placed_solid(world, pair_other(survey->keys[owner]));
    ContactPatch *patch = &shop->patches.at[shop->patches.count++];
    patch->owner = owner;
    patch->normal = normal;
    patch->parts[0] = part_at(&self, survey->piece, near->apart.point_a);
    Dvec way = times(approach_to(survey, owner).motion, survey->time);
    patch->parts[1] = part_at(&other, &near->piece, add(near->apart.point_b, way));
    patch->slide = advance(way, normal, -dot(way, normal));
    patch->pool = NONE;
    patch->count = 0;
    return patch;
}

static double deepest_held(Links links, double sunk) {
    for (uint32_t i = 0; i < links.count; i++)
        if (links.at[i].point_count > 0)
            sunk = greater(sunk, -2 * (double)links.at[i].manifold->end_gap);
    return sunk;
}

// How deep the first collider was in any one-way collider that held it, so that the next one in a
// row holds it too.
static double sunk_before(const Survey *survey) {
    const World *world = survey->maker->world;
    double sunk = 0;
    for (uint32_t i = 0; i < survey->count; i++) {
        uint64_t key = survey->keys[i];
        if (is_one_way(world, pair_self(key)) || is_one_way(world, pair_other(key)))
            sunk = deepest_held(links_of(world, &world->simulation.last_contacts, key), sunk);
    }
    return sunk;
}

// A pair that does not block still gets a manifold, with no points, so that its touch is reported.
static bool blocks(Survey *survey, const NearPiece *near) {
    const World *world = survey->maker->world;
    uint64_t key = survey->keys[near->owner];
    bool solid = true;
    for (int side = 0; side < 2; side++) {
        uint32_t slot = side == 0 ? pair_self(key) : pair_other(key);
        if (is_one_way(world, slot))
            solid &= one_way_blocks(world, times(one_way_of(world, slot), 2 * side - 1),
                                    &near->apart, survey->sunk);
    }
    if (!solid)
        patch_for(survey, near->owner, zero_vector(), near);
    return solid;
}

// The shortest way out of something thin may be on through it. A shape that is in deep goes back to
// the side where its heart is.
static void keep_heart_outside(const Survey *survey, NearPiece *near) {
    const World *world = survey->maker->world;
    const Course *course = course_of(world, world->solids.at[pair_self(survey->keys[0])].body);
    if (near->apart.distance > -(double)(course->thinness - course->skin) / 2)
        return;
    const Convex *shape = &survey->piece->convex;
    Convex heart = convex_point(heart_of(shape, course->centre));
    Separation from_heart = convex_separation(&heart, &near->piece.convex);
    if (from_heart.distance > 0 && dot(from_heart.normal, near->apart.normal) < 0) {
        near->apart.normal = from_heart.normal;
        near->apart.distance = -depth_along(shape, &near->piece.convex, from_heart.normal);
    }
}

static void collect_piece(PieceSearch *search, const Piece *piece) {
    Survey *survey = (Survey *)search;
    Workshop *shop = survey->maker->shop;
    NearPiece near = {*piece, convex_separation(&survey->piece->convex, &piece->convex),
                      survey->owner};
    Approach approach = approach_to(survey, survey->owner);
    if (near.apart.distance > approach.slack + greater(dot(approach.motion, near.apart.normal), 0))
        return;
    keep_heart_outside(survey, &near);
    shop->failed = shop->failed || !ARRAY_ROOM(survey->maker->memory, shop->near, 1);
    if (!shop->failed)
        ARRAY_PUSH(shop->near, near);
}

static void collect_pieces(Survey *survey) {
    const World *world = survey->maker->world;
    survey->maker->shop->near.count = 0;
    survey->search.found = collect_piece;
    for (survey->owner = 0; survey->owner < survey->count; survey->owner++) {
        Placed other = placed_solid(world, pair_other(survey->keys[survey->owner]));
        Approach approach = approach_to(survey, survey->owner);
        if (!is_convex(other.shape))
            aim_search(&survey->search, &other, &survey->piece->convex, approach.motion);
        survey->search.margin = approach.slack;
        find_pieces(&other, &survey->search);
    }
}

// Puts first, and counts, the pieces that block, and takes the seams out of their normals.
static uint32_t mend_blocking(Survey *survey, const Convex *shape) {
    Workshop *shop = survey->maker->shop;
    uint32_t count = 0;
    for (uint32_t i = 0; i < shop->near.count; i++) {
        if (!blocks(survey, &shop->near.at[i]))
            continue;
        if (count != i) {
            NearPiece passed = shop->near.at[count];
            shop->near.at[count] = shop->near.at[i];
            shop->near.at[i] = passed;
        }
        count++;
    }
    if (count > 1)
        mend_seams(shape, shop->near.at, count, world_length(survey->maker->world, FLUSH));
    return count;
}

static int points_with(const Convex *shape, const NearPiece *near, double margin,
                       NearPoint *points) {
    const Separation *apart = &near->apart;
    int count = clip_near_points(shape, &near->piece.convex, apart->normal, margin, points);
    if (count > 0 || near->mended)
        return count > 0 ? count : 0;
    points[0] = (NearPoint){between(apart->point_a, apart->point_b, 0.5), apart->distance};
    return 1;
}

// Returns whether it gave any point.
static bool add_points(Survey *survey, const NearPiece *near) {
    double time = survey->time;
    Approach approach = approach_to(survey, near->owner);
    Dvec normal = near->apart.normal;
    double closing = dot(approach.motion, normal);
    const Convex *shape = &survey->piece->convex, *piece = &near->piece.convex;
    Dvec left = times(approach.motion, 1 - time);
    if (near->apart.distance > approach.slack ||
        (may_miss(survey->maker->world, left, normal, near->apart.distance,
                  shape->radius + piece->radius) &&
         !convex_sweep(shape, times(left, LOOK_AHEAD), piece).hit))
        return false;
    NearPoint points[MAX_CLIPPED_CORNERS];
    double margin = approach.slack + greater(closing, 0) * (1 - time);
    int count = points_with(shape, near, margin, points);
    ContactPatch *patch = count > 0 ? patch_for(survey, near->owner, normal, near) : NULL;
    for (int i = 0; patch && i < count; i++)
        add_to_patch(survey->maker->world, patch,
                     (NearPoint){advance(points[i].position, normal, closing * time / 2),
                                 points[i].gap + closing * time});
    return count > 0;
}

// When, as a share of the step, the shape is just inside a piece that it heads into, or infinity.
static double time_of_impact(const Survey *survey, const NearPiece *near) {
    Dvec motion = approach_to(survey, near->owner).motion;
    double slop = world_length(survey->maker->world, SLOP);
    if (dot(motion, near->apart.normal) < greater(near->apart.distance, 0) + slop / 8)
        return (double)INFINITY;
    Impact impact = convex_sweep(&survey->piece->convex, motion, &near->piece.convex);
    return impact.hit ? impact.at + slop / 8 / length_of(motion) : (double)INFINITY;
}

static void add_points_at(Survey *survey, double time) {
    Workshop *shop = survey->maker->shop;
    const Convex *shape = &survey->piece->convex;
    uint32_t kept = 0;
    survey->time = time;
    for (uint32_t i = 0; i < shop->near.count; i++) {
        NearPiece near = shop->near.at[i];
        Approach approach = approach_to(survey, near.owner);
        Frame *frame = &near.piece.convex.frame;
        frame->origin = advance(frame->origin, approach.motion, -time);
        near.apart = convex_separation(shape, &near.piece.convex);
        near.mended = false;
        shop->near.at[kept] = near;
        kept += near.apart.distance <= approach.slack;
    }
    shop->near.count = kept;
    for (uint32_t i = 0, count = mend_blocking(survey, shape); i < count; i++)
        add_points(survey, &shop->near.at[i]);
}

static void survey_piece(PieceSearch *search, const Piece *piece) {
    Survey survey = *(Survey *)search;
    survey.piece = piece;
    collect_pieces(&survey);
    Workshop *shop = survey.maker->shop;
    shop->near.count = mend_blocking(&survey, &piece->convex);
    double impact = (double)INFINITY;
    for (uint32_t i = 0; i < shop->near.count; i++)
        if (!add_points(&survey, &shop->near.at[i]))
            impact = lesser(impact, time_of_impact(&survey, &shop->near.at[i]));
    if (impact < (double)INFINITY)
        add_points_at(&survey, impact);
}

// Aims the search of a concave first collider at a box around all that it may meet.
static void aim_at_others(Survey *survey, const Placed *self) {
    PieceSearch *all = &survey->search, one;
    for (uint32_t owner = 0; owner < survey->count; owner++) {
        Placed other = placed_solid(survey->maker->world, pair_other(survey->keys[owner]));
        Convex around = convex_around(&other);
        Approach approach = approach_to(survey, owner);
        aim_search(&one, self, &around, zero_vector());
        all->margin = greater(all->margin, approach.slack + length_of(approach.motion));
        for (int k = 0; k < DIM; k++) {
            all->low.at[k] = owner == 0 ? one.low.at[k] : lesser(all->low.at[k], one.low.at[k]);
            all->high.at[k] =
                owner == 0 ? one.high.at[k] : greater(all->high.at[k], one.high.at[k]);
        }
    }
}

void add_piecewise_manifolds(Maker *maker, const uint64_t *keys, uint32_t count) {
    Workshop *shop = maker->shop;
    Survey survey = {{.limit = 1, .found = survey_piece}, maker, keys, count};
    Placed self = placed_solid(maker->world, pair_self(keys[0]));
    if (!is_convex(self.shape))
        aim_at_others(&survey, &self);
    survey.sunk = sunk_before(&survey);
    shop->patches.count = 0;
    find_pieces(&self, &survey.search);
    add_patches(maker, keys, count);
}
