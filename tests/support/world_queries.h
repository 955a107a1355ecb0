// Every query of a world, with random arguments, against the pair tests run on each collider.
#ifndef TACTUS_TESTS_WORLD_QUERIES_H
#define TACTUS_TESTS_WORLD_QUERIES_H

#include "support/world_game.h"

typedef struct {
    Filter filter;
    BodyHandle ignore[8];
    int seen[MOST_THINGS], seen_count; // the colliders that pass the filter, in order
    Hit want[MOST_THINGS];
    size_t want_count;
} Inquiry;

static inline bool lacks_tag(const Party *party, void *tag) { return strcmp(party->tag, tag) != 0; }

static inline void pick_filter(Game *game, Inquiry *inquiry) {
    Filter *filter = &inquiry->filter;
    *filter = (Filter){.triggers = (tac_triggers)random_below(3), .ignore = inquiry->ignore};
    filter->layers = one_in(3) ? random_bits() : 0;
    filter->ignore_count = one_in(2) ? (size_t)random_below(LENGTH(inquiry->ignore) + 1) : 0;
    for (size_t i = 0; i < filter->ignore_count; i++) // the destroyed too
        inquiry->ignore[i] = game->model.bodies[random_below(game->model.body_count)].handle;
    if (one_in(3)) {
        filter->predicate = lacks_tag;
        filter->context = (void *)game_tag();
    }
}

static inline bool model_passes(const Model *model, int number, Filter filter, bool is_cast) {
    Party party = model_party(model, number);
    bool sees_triggers = filter.triggers == TAC_TRIGGERS_INCLUDE ||
                         (filter.triggers == TAC_TRIGGERS_DEFAULT && !is_cast);
    for (size_t i = 0; i < filter.ignore_count; i++)
        if (filter.ignore[i].id == party.body.id)
            return false;
    return (sees_triggers || !model->colliders[number].desc.trigger) &&
           (filter.layers == 0 || (filter.layers >> party.layer & 1)) &&
           (!filter.predicate || filter.predicate(&party, filter.context));
}

// In a game that does not check, the model sees nothing.
static inline Inquiry *start_inquiry(Game *game, bool is_cast) {
    static Inquiry inquiry;
    pick_filter(game, &inquiry);
    int count = game->checks ? model_list_active(&game->model, inquiry.seen) : 0;
    inquiry.seen_count = 0;
    inquiry.want_count = 0;
    for (int i = 0; i < count; i++)
        if (model_passes(&game->model, inquiry.seen[i], inquiry.filter, is_cast))
            inquiry.seen[inquiry.seen_count++] = inquiry.seen[i];
    return &inquiry;
}

static inline void want_cast(const Game *game, Inquiry *inquiry, int number, Cast cast) {
    if (cast.hit)
        inquiry->want[inquiry->want_count++] = (Hit){true,
                                                     cast.back_face,
                                                     cast.distance,
                                                     cast.fraction,
                                                     cast.point,
                                                     cast.normal,
                                                     model_party(&game->model, number)};
}

static inline int compare_hits(const void *first, const void *second) {
    const Hit *a = first, *b = second;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (int)rank_of(a->other.collider) - (int)rank_of(b->other.collider);
}

// `got` must be the hit of this place in the sorted list, or a miss if the list is shorter.
static inline void check_hit(Game *game, const Inquiry *inquiry, size_t position, Hit got) {
    digest_hit(&game->digest, &got);
    game->tally.hits += got.hit;
    if (!game->checks)
        return;
    Hit want = position < inquiry->want_count ? inquiry->want[position] : (Hit){0};
    EXPECT(got.hit == want.hit);
    EXPECT_NEAR(got.distance, want.distance, 0);
    EXPECT(got.fraction == want.fraction);
    EXPECT(same_vec(got.point, want.point) && same_vec(got.normal, want.normal));
    if (want.hit)
        expect_party(got.other, want.other);
}

static inline void check_count(Game *game, const Inquiry *inquiry, size_t got) {
    DIGEST(&game->digest, got);
    EXPECT(!game->checks || got == inquiry->want_count);
}

static inline size_t random_capacity(void) { return (size_t)random_below(one_in(2) ? 4 : 60); }

static inline Ray game_ray(Game *game) {
    Ray ray = {.origin = game_place(game)};
    do
        ray.direction = game_vec(game, 1);
    while (same_vec(ray.direction, (Vec){0}));
    ray.max_distance = one_in(2) ? 0 : (float)(1 + random_below(12)) / 2;
    return ray;
}

static inline void ask_ray(Game *game) {
    const World *world = game->model.world;
    Inquiry *inquiry = start_inquiry(game, true);
    Ray ray = game_ray(game);
    for (int i = 0; i < inquiry->seen_count; i++) {
        const ModelCollider *target = &game->model.colliders[inquiry->seen[i]];
        want_cast(game, inquiry, inquiry->seen[i],
                  TAC(raycast)(ray, &target->scaled, target->pose, NULL));
    }
    qsort(inquiry->want, inquiry->want_count, sizeof(Hit), compare_hits);
    Hit nearest = TAC(world_raycast)(world, ray, inquiry->filter), batch[2];
    check_hit(game, inquiry, 0, nearest);
    EXPECT(TAC(world_raycast_any)(world, ray, inquiry->filter) == nearest.hit);
    EXPECT_OK(
        TAC(world_raycast_batch)(world, (Ray[]){game_ray(game), ray}, 2, inquiry->filter, batch));
    check_hit(game, inquiry, 0, batch[1]);
    size_t capacity = random_capacity();
    Hit *all = exact_buffer(capacity, sizeof *all);
    size_t count = TAC(world_raycast_all)(world, ray, inquiry->filter, all, capacity);
    check_count(game, inquiry, count);
    for (size_t i = 0; i < count && i < capacity; i++)
        check_hit(game, inquiry, i, all[i]);
    free(all);
}

static inline Pose game_pose(Game *game) {
    Vec position = game_place(game);
    return (Pose){position, game_rotation(game)};
}

static inline void ask_sweep(Game *game) {
    Inquiry *inquiry = start_inquiry(game, true);
    Shape shape = game_shape(game);
    Pose pose = game_pose(game);
    Vec motion = one_in(8) ? (Vec){0} : game_vec(game, 6);
    // Sweeps are slow, so the model skips what is plainly out of reach.
    double reach = gap_between(motion, (Vec){0}) + 8;
    for (int i = 0; i < inquiry->seen_count; i++) {
        const ModelCollider *target = &game->model.colliders[inquiry->seen[i]];
        if (gap_between(pose.position, target->bounds.min) <
            reach + gap_between(target->bounds.min, target->bounds.max))
            want_cast(game, inquiry, inquiry->seen[i],
                      TAC(sweep)(&shape, pose, motion, &target->scaled, target->pose, NULL));
    }
    qsort(inquiry->want, inquiry->want_count, sizeof(Hit), compare_hits);
    check_hit(game, inquiry, 0,
              TAC(world_sweep)(game->model.world, &shape, pose, motion, inquiry->filter));
}

static inline void ask_region(Game *game, bool is_point) {
    const World *world = game->model.world;
    Inquiry *inquiry = start_inquiry(game, false);
    Shape shape = game_shape(game);
    shape = TAC(shape_scaled)(shape, game_scale(game));
    Pose pose = game_pose(game);
    for (int i = 0; i < inquiry->seen_count; i++) {
        const ModelCollider *target = &game->model.colliders[inquiry->seen[i]];
        bool meets = is_point ? TAC(contains)(&target->scaled, target->pose, pose.position, NULL)
                              : TAC(overlap)(&shape, pose, &target->scaled, target->pose, NULL);
        want_cast(game, inquiry, inquiry->seen[i], (Cast){.hit = meets});
    }
    size_t capacity = random_capacity();
    Party *found = exact_buffer(capacity, sizeof *found);
    size_t count = is_point
                       ? TAC(world_point)(world, pose.position, inquiry->filter, found, capacity)
                       : TAC(world_overlap)(world, &shape, pose, inquiry->filter, found, capacity);
    check_count(game, inquiry, count);
    for (size_t i = 0; i < count && i < capacity; i++)
        check_hit(game, inquiry, i, (Hit){true, .other = found[i]});
    free(found);
}

// The model measures from a hull of one point, which may round differently.
static inline void check_neighbour(const Inquiry *inquiry, Vec point, const Hit *hits, size_t i) {
    double tolerance = 1e-3 + 4 * rounding_near(point);
    size_t own = 0;
    while (own < inquiry->want_count &&
           inquiry->want[own].other.collider.id != hits[i].other.collider.id)
        own++;
    EXPECT(hits[i].hit && own < inquiry->want_count);
    expect_party(hits[i].other, inquiry->want[own].other);
    EXPECT_NEAR(hits[i].distance, inquiry->want[own].distance, tolerance);
    EXPECT_NEAR(hits[i].distance, inquiry->want[i].distance, tolerance);
    EXPECT(i == 0 || compare_hits(&hits[i - 1], &hits[i]) < 0);
    Vec back = vec_advanced(hits[i].point, hits[i].normal, hits[i].distance);
    EXPECT_NEAR(gap_between(back, point), 0, tolerance);
    if (hits[i].distance == 0 || hits[i].distance > tolerance)
        EXPECT_NEAR(gap_between(hits[i].normal, (Vec){0}), hits[i].distance > 0, 1e-5);
}

static inline void ask_nearest(Game *game) {
    Inquiry *inquiry = start_inquiry(game, false);
    Pose pose = {.position = game_place(game)};
    Shape speck = hull_around(&(Vec){0}, 1, 0);
    for (int i = 0; i < inquiry->seen_count; i++) {
        const ModelCollider *target = &game->model.colliders[inquiry->seen[i]];
        float distance = TAC(distance)(&speck, pose, &target->scaled, target->pose, NULL).distance;
        want_cast(game, inquiry, inquiry->seen[i],
                  (Cast){isfinite(distance), .distance = distance});
    }
    TAC(shape_release)(&speck);
    qsort(inquiry->want, inquiry->want_count, sizeof(Hit), compare_hits);
    size_t wanted = random_capacity();
    Hit *hits = exact_buffer(wanted, sizeof *hits);
    size_t count =
        TAC(world_nearest)(game->model.world, pose.position, inquiry->filter, hits, wanted);
    EXPECT(!game->checks || count == (wanted < inquiry->want_count ? wanted : inquiry->want_count));
    for (size_t i = 0; i < count; i++) {
        digest_hit(&game->digest, &hits[i]);
        if (game->checks)
            check_neighbour(inquiry, pose.position, hits, i);
    }
    free(hits);
}

static inline void ask_something(Game *game) {
    int choice = random_below(6);
    if (choice < 2)
        ask_ray(game);
    else if (choice == 2)
        ask_sweep(game);
    else if (choice == 3)
        ask_nearest(game);
    else
        ask_region(game, choice == 4);
}

#endif
