// Timing one kind of index on one scene.
#include "scenes.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    LEAST_TIMED = 2,
    MOST_TIMED = 500,
    WARM_FRAMES = 1,
    SETTLING_FRAMES = 22 // enough for what stands still to come to rest
};

// More frames than the least are timed only until they add up to this.
#define TIMED_SECONDS 0.04

// One of the two is null.
typedef struct {
    tac2_index *flat;
    tac3_index *solid;
    size_t bytes;
} AnyIndex;

static void *counted_allocate(size_t size, void *context) {
    void *memory = malloc(size);
    *(size_t *)context += memory ? size : 0;
    return memory;
}

static void counted_release(void *memory, size_t size, void *context) {
    *(size_t *)context -= size;
    free(memory);
}

static void stop_on_error(const tac_error *error, void *context) {
    (void)context;
    fprintf(stderr, "tactus-bench-scenes: %s\n", error->message);
    exit(1);
}

static void open_index(AnyIndex *index, int dim, tac_index_kind kind) {
    tac_allocator allocator = {counted_allocate, counted_release, &index->bytes};
    if (dim == 2)
        index->flat = tac2_index_create(
            &(tac2_index_desc){.kind = kind, .allocator = allocator, .on_error = stop_on_error});
    else
        index->solid = tac3_index_create(
            &(tac3_index_desc){.kind = kind, .allocator = allocator, .on_error = stop_on_error});
}

static void set_boxes(const AnyIndex *index, const Scene *scene, uint32_t count) {
    if (index->flat)
        tac2_index_set(index->flat, scene->ids, (const void *)scene->boxes, count);
    else
        tac3_index_set(index->solid, scene->ids, (const void *)scene->boxes, count);
}

static void set_bullet_layers(const AnyIndex *index, uint32_t count) {
    for (uint32_t id = 0; id < count; id++) {
        tac_layers own = TAC_LAYER(id >= TARGETS), others = id < TARGETS ? TAC_ALL_LAYERS : ~own;
        if (index->flat)
            tac2_index_set_layers(index->flat, id, own, others);
        else
            tac3_index_set_layers(index->solid, id, own, others);
    }
}

static tac_id_pairs play_frame(const AnyIndex *index, const Scene *scene) {
    for (uint32_t i = 0; i < scene->removed_count; i++) {
        if (index->flat)
            tac2_index_remove(index->flat, scene->removed[i]);
        else
            tac3_index_remove(index->solid, scene->removed[i]);
    }
    set_boxes(index, scene, scene->movers);
    return index->flat ? tac2_index_pairs(index->flat) : tac3_index_pairs(index->solid);
}

// The same for any order of the pairs, and of the ids in each.
static uint64_t checksum_of(tac_id_pairs found) {
    uint64_t sum = 0;
    for (size_t i = 0; i < found.count; i++) {
        uint64_t a = found.pairs[i].a, b = found.pairs[i].b;
        uint64_t hash = (a < b ? a << 32 | b : b << 32 | a) * 0x9E3779B97F4A7C15u;
        sum += (hash ^ hash >> 32) * 0xBF58476D1CE4E5B9u;
    }
    return sum;
}

static double seconds_since(struct timespec start) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec - start.tv_sec) + 1e-9 * (double)(now.tv_nsec - start.tv_nsec);
}

static int compare_times(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

// The result's time is that of the median frame.
static void time_frames(const AnyIndex *index, Scene *scene, Result *result) {
    double times[MOST_TIMED], total = 0;
    size_t count = 0;
    while (count < LEAST_TIMED || (count < MOST_TIMED && total < TIMED_SECONDS)) {
        scene_advance(scene);
        struct timespec start;
        timespec_get(&start, TIME_UTC);
        tac_id_pairs found = play_frame(index, scene);
        total += times[count++] = seconds_since(start);
        if (count == LEAST_TIMED) {
            result->pairs = found.count;
            result->checksum = checksum_of(found);
        }
    }
    qsort(times, count, sizeof *times, compare_times);
    result->seconds = times[(count - 1) / 2];
}

Result run_scene(SceneSpec spec, tac_index_kind kind) {
    Scene scene = scene_make(spec);
    AnyIndex index = {0};
    open_index(&index, spec.dim, kind);
    set_boxes(&index, &scene, spec.count);
    if (spec.kind == BULLETS || spec.kind == HEAP)
        set_bullet_layers(&index, spec.count);
    for (int i = scene.movers < spec.count ? SETTLING_FRAMES : WARM_FRAMES; i > 0; i--) {
        scene_advance(&scene);
        play_frame(&index, &scene);
    }
    Result result = {0};
    time_frames(&index, &scene, &result);
    result.bytes = index.bytes;
    tac2_index_destroy(index.flat);
    tac3_index_destroy(index.solid);
    scene_free(&scene);
    return result;
}
