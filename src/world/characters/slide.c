// Sliding: what is left of a motion is bent to the nearest one that all the planes it is held by
// allow. That is found afresh from the wish at each bend, so a crease never turns it back.
#include "world/characters/mover.h"

// After this many bends in one motion, the mover stays where it has got to.
enum { MAX_BENDS = 32, MAX_BLOCKS = DIM + 1 };

// What a stride makes of a change in height, against one in its level motion.
#define HEIGHT_WEIGHT (1.0 / 256)

// An overhang within 0.8 radians of level is a ceiling.
#define CEILING_COSINE 0.6967

#define SAME_WALL_COSINE 0.999

// Planes that face each other less squarely than this are no corridor.
#define CORRIDOR_COSINE 0.9

typedef struct {
    Mover *mover;
    bool is_stride;
    Dvec wish, motion; // what is left, as it was asked for and as it is bent
    int count;
    Block blocks[MAX_BLOCKS + 1]; // the newest is last
} Slide;

static SurfaceKind kind_of(const Mover *mover, Dvec normal) {
    return is_walkable(mover, normal)                  ? FLOOR
           : dot(normal, mover->up) <= -CEILING_COSINE ? CEILING
                                                       : WALL;
}

static void note_bump(Mover *mover, const Block *block, SurfaceKind kind, Dvec normal) {
    const World *world = mover->sieve.world;
    Progress *now = &mover->now;
    uint32_t slot = block->obstacle.collider;
    TAC(bump) *last = &now->last[kind];
    bool is_repeat = now->met[kind] && slot_of_party(&last->other) == slot &&
                     magnitude(subtract(widen(last->normal), normal)) < 1e-4;
    Placed placed = placed_solid(world, slot);
    *last = (TAC(bump)){narrow(block->point), narrow(normal), party_of(world, slot)};
    last->other.part = part_at(&placed, &block->obstacle.piece, block->point);
    now->met[kind] = true;
    if (kind == FLOOR)
        now->floor_height = dot(block->point, mover->up);
    if (!is_repeat && now->bump_count++ < mover->bump_capacity)
        mover->bumps[now->bump_count - 1] = *last;
}

static void keep_if_nearer(Dvec wish, Dvec candidate, const Dvec *normals, int count, Dvec *best) {
    double leeway = 1e-12 * magnitude(wish);
    for (int i = 0; i < count; i++)
        if (dot(candidate, normals[i]) < -leeway)
            return;
    // Of two projections of the wish, the longer is the nearer.
    if (dot(candidate, candidate) > dot(*best, *best) + leeway * leeway)
        *best = candidate;
}

// The nearest vector to `wish` that goes behind none of the planes: itself, or its shadow on one
// plane, or on the crease of two, or else zero.
static Dvec nearest_allowed(Dvec wish, const Dvec *normals, int count) {
    Dvec best = zero_vector();
    keep_if_nearer(wish, wish, normals, count, &best);
    for (int i = 0; i < count; i++) {
        Dvec shadow = across(wish, normals[i]);
        keep_if_nearer(wish, shadow, normals, count, &best);
        for (int k = 0; k < i && DIM > 2; k++) {
            Dvec other = across(across(normals[k], normals[i]), normals[i]);
            if (magnitude(other) > 1e-12)
                keep_if_nearer(wish, across(shadow, normalized(other)), normals, count, &best);
        }
    }
    return best;
}

// A stride is bent in a space where heights are squashed, so that going up or down costs it next
// to nothing. To keep it from climbing a wall, each also counts as if it were upright.
static Dvec bend(const Slide *slide, int left_out) {
    Dvec up = slide->is_stride ? slide->mover->up : zero_vector();
    Dvec normals[2 * (MAX_BLOCKS + 1)] = {{{0}}};
    int count = 0;
    for (int i = 0; i < slide->count; i++) {
        if (i == left_out)
            continue;
        Dvec normal = slide->blocks[i].normal, level = across(normal, up);
        normals[count++] = normalized(advance(level, up, dot(normal, up) / HEIGHT_WEIGHT));
        if (dot(normal, up) != 0 && kind_of(slide->mover, normal) == WALL)
            normals[count++] = normalized(level);
    }
    Dvec bent = nearest_allowed(slide->wish, normals, count);
    return advance(across(bent, up), up, dot(bent, up) / HEIGHT_WEIGHT);
}

static void forget_block(Slide *slide, int which) {
    slide->count--;
    memmove(&slide->blocks[which], &slide->blocks[which + 1],
            (size_t)(slide->count - which) * sizeof(Block));
}

// At the mouth of a corridor of a round mover's size, the plane of the rim and that of the far wall
// make a closed wedge. They are made parallel if the motion then only grazes both pieces.
static void open_wedge(Slide *slide, Block *a, Block *b) {
    Dvec first = a->normal, second = b->normal;
    if (dot(first, second) > -CORRIDOR_COSINE || magnitude(add(first, second)) == 0)
        return;
    // Between two rims, the way in is square to both as they are seen from here.
    measure(slide->mover, &a->obstacle);
    Dvec middle = normalized(subtract(a->obstacle.last.normal, b->obstacle.last.normal));
    Dvec normals[] = {first, negated(second), middle};
    for (size_t i = 0; i < COUNT_OF(normals); i++) {
        a->normal = normals[i];
        b->normal = negated(normals[i]);
        Dvec motion = bend(slide, -1);
        if (length_of(motion) > length_of(slide->motion) + slide->mover->hair &&
            !is_in_the_way(slide->mover, &a->obstacle, normalized(motion)) &&
            !is_in_the_way(slide->mover, &b->obstacle, normalized(motion))) {
            slide->motion = motion;
            return;
        }
    }
    a->normal = first;
    b->normal = second;
}

// An older plane is kept only while its piece would be in the way without it. That lets the mover
// round a corner that it merely clipped, such as that of a doorway of its own size.
static void bend_anew(Slide *slide) {
    for (int i = slide->count - 2; i >= 0; i--)
        if (!is_in_the_way(slide->mover, &slide->blocks[i].obstacle, normalized(bend(slide, i))))
            forget_block(slide, i);
    if (slide->count > MAX_BLOCKS)
        forget_block(slide, 0);
    slide->motion = bend(slide, -1);
    for (int i = 0; i < slide->count - 1; i++)
        open_wedge(slide, &slide->blocks[i], &slide->blocks[slide->count - 1]);
}

static void start_slide(Slide *slide, Mover *mover, Dvec wish, bool is_stride) {
    slide->mover = mover;
    slide->is_stride = is_stride;
    slide->wish = slide->motion = wish;
    slide->count = 0;
}

// Goes on to the next block, or returns null if there is none.
static const Block *next_block(Slide *slide) {
    Block *block = &slide->blocks[slide->count];
    bool is_stuck = magnitude(slide->motion) <= 1e-7 * magnitude(slide->wish);
    double left = is_stuck ? 1 : advance_mover(slide->mover, slide->motion, block);
    slide->wish = times(slide->wish, greater(left, 0));
    if (is_stuck || left < 0)
        return NULL;
    slide->count++;
    return block;
}

void glide(Mover *mover, Dvec motion, bool is_own) {
    Slide slide;
    start_slide(&slide, mover, motion, false);
    const Block *block;
    for (int i = 0; i < MAX_BENDS && (block = next_block(&slide)); i++) {
        if (is_own)
            note_bump(mover, block, kind_of(mover, block->normal), block->normal);
        bend_anew(&slide);
    }
}

static bool is_within_step(const Mover *mover, Dvec point) {
    return dot(point, mover->up) - sole_height(mover) <= mover->step_height + mover->give;
}

// Of the low walls that face one way, the first is the riser, unless a later one is low all over.
// With no room left, the newest takes the last place, since it is what stops the walk.
static void note_riser(const Slide *slide, const Block *block, Risers *risers) {
    const Mover *mover = slide->mover;
    if (!is_within_step(mover, block->point))
        return;
    double rise = convex_reach(&block->obstacle.piece.convex, mover->up) - sole_height(mover);
    double highest = mover->step_height + mover->give;
    Dvec inward = normalized(across(negated(block->normal), mover->up));
    int i = 0;
    while (i < risers->count && dot(risers->at[i].inward, inward) < SAME_WALL_COSINE)
        i++;
    if (i < risers->count && (risers->at[i].rise <= highest || rise > highest))
        return;
    if (i == (int)COUNT_OF(risers->at))
        i--;
    else if (i == risers->count)
        risers->count++;
    double overhang = convex_reach(&block->obstacle.limb->shape, inward) +
                      dot(subtract(mover->now.position, block->point), inward);
    risers->at[i] =
        (Riser){mover->now.position, slide->wish, block->normal, inward, rise, overhang};
}

Dvec stride(Mover *mover, Dvec wish, Risers *risers) {
    Slide slide;
    start_slide(&slide, mover, wish, true);
    const Block *block;
    for (int i = 0; i < MAX_BENDS && (block = next_block(&slide)); i++) {
        SurfaceKind kind = kind_of(mover, block->normal);
        note_bump(mover, block, kind, block->normal);
        if (kind == WALL && risers)
            note_riser(&slide, block, risers);
        bend_anew(&slide);
    }
    return slide.wish;
}

typedef struct {
    Line ray;
    Impact nearest;
} Sounding;

static void sound(const Mover *mover, Obstacle *obstacle, void *context) {
    (void)mover;
    Sounding *sounding = context;
    Impact impact = convex_raycast(&sounding->ray, &obstacle->piece.convex);
    if (impact.hit && (!sounding->nearest.hit || impact.at < sounding->nearest.at))
        sounding->nearest = impact;
}

// A round foot on the edge of a step has a steep normal, and yet stands. A short ray down just
// beyond the edge tells that from a steep slope, and gives the normal of the tread.
static bool is_edge_of_tread(Mover *mover, const Block *block, Dvec *normal) {
    if (mover->step_height == 0 || dot(block->normal, mover->up) <= 0 ||
        !is_within_step(mover, block->point))
        return false;
    Dvec inward = normalized(across(negated(block->normal), mover->up));
    double height = mover->give * (mover->floor_tangent + 1);
    Dvec origin = advance(advance(block->point, inward, mover->give), mover->up, height);
    Sounding sounding = {{origin, negated(mover->up), 2 * height}};
    visit_obstacles(mover, zero_vector(), sound, &sounding);
    *normal = sounding.nearest.normal;
    return sounding.nearest.hit && sounding.nearest.at > 0 && is_walkable(mover, *normal);
}

bool plumb(Mover *mover, double height) {
    SurfaceKind end = height < 0 ? FLOOR : CEILING;
    Slide slide;
    start_slide(&slide, mover, times(mover->up, height), false);
    const Block *block;
    for (int i = 0; i < MAX_BENDS && (block = next_block(&slide)); i++) {
        Dvec normal = block->normal;
        bool ends = kind_of(mover, normal) == end ||
                    (end == FLOOR && is_edge_of_tread(mover, block, &normal));
        if (!ends) {
            note_bump(mover, block, WALL, block->normal);
            bend_anew(&slide);
            // Walls that lean together hold it as a floor or a ceiling would.
            block = &slide.blocks[slide.count - 1];
            normal = normalized(subtract(slide.motion, slide.wish));
            ends = slide.count > 1 && kind_of(mover, normal) == end;
        }
        if (ends) {
            note_bump(mover, block, end, normal);
            return true;
        }
    }
    return false;
}
