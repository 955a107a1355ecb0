// The scenes that break indexes. Each keeps its density as its count grows, so its number of pairs
// is linear, and any index that is not has only itself to blame.
#ifndef TACTUS_BENCH_SCENES_H
#define TACTUS_BENCH_SCENES_H

#include "tactus/tactus.h"

typedef enum {
    UNIFORM,
    CLUSTERS,
    LINE_X,
    LINE_Y,
    LINE_Z,
    DIAGONALS,
    SIZES,
    OUTLIER,
    CHURN,
    TELEPORT,
    BULLETS,
    HEAP,
    HALF_RESTS,
    MOST_RESTS,
    SCENE_KINDS
} SceneKind;

const char *scene_name(SceneKind kind);

typedef struct {
    SceneKind kind;
    int dim;
    uint32_t count;
} SceneSpec;

enum { TARGETS = 10 }; // the first objects of BULLETS and HEAP

typedef struct {
    float centre[3], half[3], velocity[3];
} Object;

typedef struct {
    SceneSpec spec;
    Object *objects;
    uint32_t *ids;
    float *boxes;      // as an array of tac2_aabb or tac3_aabb
    uint32_t movers;   // the first objects; the rest never move
    uint32_t *removed; // the ids that left in this frame
    uint32_t removed_count;
    uint32_t frame;
    float side; // of the space that the objects are spread over
    uint64_t seed;
} Scene;

// The same spec always makes the same frames.
Scene scene_make(SceneSpec spec);
void scene_advance(Scene *scene);
void scene_free(Scene *scene);

typedef struct {
    double seconds; // for a frame: removals, setting the boxes, and finding the pairs
    size_t bytes;   // held after the last one
    // Of one frame that every run reaches, so that kinds can be compared.
    size_t pairs;
    uint64_t checksum;
} Result;

Result run_scene(SceneSpec spec, tac_index_kind kind);

// Zeroed memory. The program ends if there is none.
void *new_array(size_t count, size_t size);

#endif
