// Each kind of answer that an index gives, against a look at every thing in the model.
#ifndef TACTUS_TESTS_INDEX_CHECKS_H
#define TACTUS_TESTS_INDEX_CHECKS_H

#include "support/index_scenes.h"

#define EXPECT_OF(subject, truth)                                                                  \
    ((truth)                                                                                       \
         ? (void)0                                                                                 \
         : fail_case(__FILE__, __LINE__, "%s: %s", tac_index_kind_name((subject)->kind), #truth))

static inline size_t count_pairs(const Model *model) {
    size_t count = 0;
    for (const Thing *a = model->things, *end = a + model->count; a < end; a++)
        for (const Thing *b = a + 1; b < end; b++)
            count += things_pair_up(a, b);
    return count;
}

// Keeps a copy, after checking that the front is as unchanged as it is said to be.
static inline void keep_pairs(Subject *subject, tac_id_pairs found) {
    EXPECT_OF(subject, found.status == TAC_OK);
    EXPECT_OF(subject, found.unchanged <= found.count && found.unchanged <= subject->pair_count);
    EXPECT_OF(subject, found.unchanged == 0 || same_bits(found.pairs, subject->pairs,
                                                         found.unchanged * sizeof(tac_id_pair)));
    free(subject->pairs);
    subject->pairs = new_array(found.count, sizeof(tac_id_pair));
    if (found.count > 0)
        memcpy(subject->pairs, found.pairs, found.count * sizeof(tac_id_pair));
    subject->pair_count = found.count;
    subject->unchanged = found.unchanged;
}

// Each is a true pair, none is there twice, and there are as many as there should be.
static inline void check_kept_pairs(const Model *model, const Subject *subject, size_t count) {
    uint8_t *seen = new_array((size_t)model->count * (size_t)model->count / 8, 1);
    for (size_t i = 0; i < subject->pair_count; i++) {
        int a = number_of(model, subject->pairs[i].a), b = number_of(model, subject->pairs[i].b);
        EXPECT_OF(subject, a != b && things_pair_up(&model->things[a], &model->things[b]));
        int place = a < b ? a * model->count + b : b * model->count + a;
        EXPECT_OF(subject, !(seen[place / 8] >> place % 8 & 1));
        seen[place / 8] |= (uint8_t)(1 << place % 8);
    }
    free(seen);
    EXPECT_OF(subject, subject->pair_count == count);
}

static inline void check_pairs(Model *model) {
    size_t count = count_pairs(model);
    for (Subject *subject = model->subjects; subject < model->subjects + model->subject_count;
         subject++) {
        keep_pairs(subject, TAC(index_pairs)(subject->index));
        check_kept_pairs(model, subject, count);
    }
}

static inline void check_overlap(const Model *model, Box region, tac_layers layers) {
    Thing query = {region, TAC_ALL_LAYERS, layers ? layers : TAC_ALL_LAYERS, true};
    bool *inside = new_array((size_t)model->count, sizeof *inside);
    size_t count = 0;
    for (int i = 0; i < model->count; i++)
        count += inside[i] = things_pair_up(&query, &model->things[i]);
    size_t capacity = one_in(4) ? count / 2 : count;
    uint32_t *ids = new_array(capacity, sizeof *ids);
    for (int s = 0; s < model->subject_count; s++) {
        const Subject *subject = &model->subjects[s];
        EXPECT_OF(subject, TAC(index_overlap)(subject->index, aabb_of(region), layers, ids,
                                              capacity) == count);
        EXPECT_OF(subject, ids[capacity] == 0);
        for (size_t i = 0; i < capacity; i++) {
            EXPECT_OF(subject, inside[number_of(model, ids[i])]);
            inside[number_of(model, ids[i])] = false;
        }
        for (size_t i = 0; i < capacity; i++)
            inside[number_of(model, ids[i])] = true;
    }
    free(ids);
    free(inside);
}

// Where a ray first meets a box that is `slack` longer along it, or infinity. The direction is left
// as it is, so that a ray through a corner is seen to be one.
static inline double ray_distance(Ray ray, const Box *box, double slack) {
    double enter = 0, leave = INFINITY, square = 0;
    for (int k = 0; k < DIM; k++) {
        double from = coordinate_of(ray.origin, k), rate = coordinate_of(ray.direction, k);
        square += rate * rate;
        if (rate == 0 && (from < box->min[k] || from > box->max[k]))
            return INFINITY;
        if (rate == 0)
            continue;
        double first = (box->min[k] - from) / rate, second = (box->max[k] - from) / rate;
        enter = fmax(enter, fmin(first, second));
        leave = fmin(leave, fmax(first, second));
    }
    return enter <= leave * (1 + slack) ? enter * sqrt(square) : INFINITY;
}

typedef enum { SEE_ALL, NARROW, STOP } RayHabit;

typedef struct {
    const Model *model;
    Ray ray;
    tac_layers layers;
    RayHabit habit;
    bool *seen;
    int count;
    float reach;
} RayLog;

static inline float log_hit(uint32_t id, float distance, float reach, void *context) {
    RayLog *log = context;
    int number = number_of(log->model, id);
    const Thing *thing = &log->model->things[number];
    EXPECT(thing_is_on(thing, log->layers) && !log->seen[number]);
    EXPECT_NEAR(distance, ray_distance(log->ray, &thing->box, 1e-12), 2e-7 * distance + 1e-44);
    EXPECT(distance <= reach && reach <= log->reach);
    log->seen[number] = true;
    log->count++;
    return log->reach = log->habit == SEE_ALL ? reach : log->habit == NARROW ? distance : -1;
}

static inline void check_ray(const Model *model, Ray ray, tac_layers layers, RayHabit habit) {
    float reach = ray.max_distance > 0 ? ray.max_distance : INFINITY;
    double *distances = new_array((size_t)model->count, sizeof *distances);
    for (int i = 0; i < model->count; i++)
        distances[i] = thing_is_on(&model->things[i], layers)
                           ? ray_distance(ray, &model->things[i].box, 0)
                           : INFINITY;
    RayLog first = {0};
    for (int s = 0; s < model->subject_count; s++) {
        const Subject *subject = &model->subjects[s];
        RayLog log = {model, ray, layers, habit, new_array((size_t)model->count, 1), 0, reach};
        EXPECT_OF(subject,
                  TAC(index_raycast)(subject->index, ray, layers, log_hit, &log) == TAC_OK);
        for (int i = 0; i < model->count; i++)
            EXPECT_OF(subject,
                      log.seen[i] || isinf(distances[i]) || distances[i] * (1 + 2e-7) > log.reach);
        free(log.seen);
        first = s == 0 ? log : first;
        EXPECT_OF(subject, log.reach == first.reach);
        EXPECT_OF(subject, habit == NARROW || log.count == first.count);
    }
    free(distances);
}

static inline int compare_neighbours(const void *first, const void *second) {
    const tac_neighbour *a = first, *b = second;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

static inline void check_nearest(const Model *model, Vec point, tac_layers layers, size_t wanted) {
    tac_neighbour *all = new_array((size_t)model->count, sizeof *all);
    tac_neighbour *found = new_array(wanted, sizeof *found);
    size_t count = 0;
    for (int i = 0; i < model->count; i++) {
        const Box *box = &model->things[i].box;
        double square = 0;
        for (int k = 0; k < DIM; k++) {
            double at = coordinate_of(point, k);
            double gap = fmax(fmax(box->min[k] - at, at - box->max[k]), 0);
            square += gap * gap;
        }
        if (thing_is_on(&model->things[i], layers))
            all[count++] = (tac_neighbour){id_of(model, i), (float)sqrt(square)};
    }
    qsort(all, count, sizeof *all, compare_neighbours);
    count = count < wanted ? count : wanted;
    for (int s = 0; s < model->subject_count; s++) {
        const Subject *subject = &model->subjects[s];
        EXPECT_OF(subject,
                  TAC(index_nearest)(subject->index, point, layers, found, wanted) == count);
        EXPECT_OF(subject, same_bits(found, all, count * sizeof *all));
    }
    free(all);
    free(found);
}

// Each box is held once. Returns how many of them rest.
static inline size_t check_cells(const Model *model, const Subject *subject) {
    size_t count = TAC(index_cells)(subject->index, NULL, 0), held = 0, resting = 0;
    TAC(cell) *cells = new_array(count, sizeof *cells);
    EXPECT_OF(subject, TAC(index_cells)(subject->index, cells, count) == count);
    for (size_t i = 0; i < count; i++) {
        Box box = box_of(cells[i].box);
        for (int k = 0; k < DIM; k++)
            EXPECT_OF(subject, box.min[k] <= box.max[k] && isfinite(box_size(&box, k)));
        EXPECT_OF(subject, cells[i].depth >= 0);
        held += cells[i].boxes;
        resting += cells[i].resting ? cells[i].boxes : 0;
    }
    free(cells);
    for (int i = 0; i < model->count; i++)
        held -= model->things[i].present;
    EXPECT_OF(subject, held == 0);
    return resting;
}

// A corner of a thing, a point in the scene, or one far outside it.
static inline Vec random_place(const Model *model, const Scene *scene) {
    int number = random_below(model->count);
    Box box = one_in(2) ? model->things[number].box : random_box(scene, number);
    for (int k = 0; k < DIM; k++)
        box.min[k] = one_in(2) ? box.min[k] : box.max[k];
    if (one_in(8))
        box.min[random_below(DIM)] = one_in(2) ? -1e9f : 1e15f;
    return vec_from(box.min);
}

// From a corner, one along an axis lies in the planes of faces, and on a lattice, one with whole
// components goes through other corners.
static inline Ray random_ray(const Model *model, const Scene *scene) {
    Ray ray = {.origin = random_place(model, scene)};
    Vec target = random_place(model, scene);
    float way[DIM];
    int style = random_below(4), axis = random_below(DIM);
    for (int k = 0; k < DIM; k++) {
        float aimed = (coordinate_of(target, k) - coordinate_of(ray.origin, k)) / 2;
        float ways[] = {k % 2 ? 0.0f : -0.0f, (float)(random_below(5) - 2), 0, aimed};
        way[k] = style == 2 ? random_float(-1, 1) : ways[style];
    }
    way[axis] = way[axis] != 0 ? way[axis] : one_in(2) ? 1 : -1;
    ray.direction = vec_from(way);
    ray.max_distance = one_in(2) ? 0 : floorf(random_float(1, scene->side + 2));
    return ray;
}

static inline void check_queries(const Model *model, const Scene *scene) {
    Box region = random_box(scene, 0);
    if (one_in(2))
        region = model->things[random_below(model->count)].box;
    else if (one_in(2))
        region = box_union(region, random_box(scene, 0));
    check_overlap(model, region, random_layers());
    for (int habit = SEE_ALL; habit <= STOP; habit++) {
        Ray ray = random_ray(model, scene);
        check_ray(model, ray, random_layers(), (RayHabit)habit);
    }
    Vec point = random_place(model, scene);
    size_t wanted = (size_t)random_below(one_in(10) ? 2 * model->count : 10);
    check_nearest(model, point, random_layers(), wanted);
}

#endif
