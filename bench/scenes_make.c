// Making the scenes, and moving them on.
#include "scenes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CLUSTER_COUNT = 16, ROD_LENGTH = 30, FRAMES_ON_COURSE = 30 };

const char *scene_name(SceneKind kind) {
    static const char *const names[SCENE_KINDS] = {
        "uniform", "clusters", "line-x",   "line-y",  "line-z", "diagonals",  "sizes",
        "outlier", "churn",    "teleport", "bullets", "heap",   "half-rests", "most-rests"};
    return names[kind];
}

void *new_array(size_t count, size_t size) {
    void *array = calloc(count + 1, size);
    if (!array) {
        fputs("tactus-bench-scenes: out of memory\n", stderr);
        exit(1);
    }
    return array;
}

// Steele, Lea and Flood's SplitMix64.
static float uniform(uint64_t *seed, float low, float high) {
    uint64_t z = *seed += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return low + (high - low) * (float)((z ^ z >> 31) >> 40) / 16777216.0f;
}

static bool is_line(SceneKind kind) { return kind >= LINE_X && kind <= LINE_Z; }

// Leaves each object about one other to overlap, or in a cluster about four.
static float side_of(SceneSpec spec) {
    double room = spec.dim == 2 ? 4 : 8;
    if (is_line(spec.kind))
        return 2.0f * (float)spec.count;
    if (spec.kind == CLUSTERS)
        room /= 4 * CLUSTER_COUNT;
    if (spec.kind == DIAGONALS)
        room *= pow(ROD_LENGTH / sqrt(spec.dim), spec.dim);
    if (spec.kind == SIZES)
        room = spec.dim == 2 ? 1300 : 110000;
    return (float)pow(room * spec.count, 1.0 / spec.dim);
}

static void choose_size(Scene *scene, uint32_t number) {
    SceneKind kind = scene->spec.kind;
    float scale = kind == SIZES ? powf(10, uniform(&scene->seed, -2, 2)) : 1;
    if (kind == DIAGONALS) // the box of a rod that is within about 25 degrees of a diagonal
        scale = ROD_LENGTH / sqrtf((float)scene->spec.dim);
    if (kind == BULLETS || kind == HEAP)
        scale = number < TARGETS ? scene->side / 10 : 0.5f;
    for (int k = 0; k < scene->spec.dim; k++)
        scene->objects[number].half[k] = scale * uniform(&scene->seed, 0.25f, 0.75f);
}

static void choose_place(Scene *scene, uint32_t number) {
    SceneKind kind = scene->spec.kind;
    uint64_t cluster_seed = number % CLUSTER_COUNT;
    for (int k = 0; k < scene->spec.dim; k++) {
        float at = uniform(&scene->seed, -0.5f, 0.5f) * scene->side;
        if (kind == CLUSTERS)
            at += uniform(&cluster_seed, -1e5f, 1e5f);
        if (is_line(kind) && k != (int)(kind - LINE_X))
            at = 0;
        if (kind == OUTLIER && number == 0)
            at = 1e7f;
        if (kind == HEAP && (number == 0 || number >= TARGETS)) // one target is in the heap
            at = uniform(&scene->seed, -0.01f, 0.01f);
        else if (kind == HEAP)
            at += scene->side;
        scene->objects[number].centre[k] = at;
    }
}

// Up to a tenth of a unit in a frame. A line's objects stay on it, and a heap only trembles.
static void choose_course(Scene *scene, uint32_t number) {
    SceneKind kind = scene->spec.kind;
    float speed = kind == HEAP ? 1e-4f : 0.1f;
    for (int k = 0; k < scene->spec.dim; k++) {
        float velocity = uniform(&scene->seed, -speed, speed);
        if (is_line(kind)) // far along a long line, a float could not take a shorter step
            velocity = k == (int)(kind - LINE_X) ? copysignf(0.125f, velocity) : 0;
        scene->objects[number].velocity[k] = velocity;
    }
}

static void write_box(Scene *scene, uint32_t number) {
    const Object *object = &scene->objects[number];
    int dim = scene->spec.dim;
    float *box = &scene->boxes[2 * (size_t)dim * number];
    for (int k = 0; k < dim; k++) {
        box[k] = object->centre[k] - object->half[k];
        box[dim + k] = object->centre[k] + object->half[k];
    }
}

Scene scene_make(SceneSpec spec) {
    Scene scene = {.spec = spec,
                   .objects = new_array(spec.count, sizeof(Object)),
                   .ids = new_array(spec.count, sizeof(uint32_t)),
                   .boxes = new_array(spec.count, 2 * (size_t)spec.dim * sizeof(float)),
                   .movers = spec.count / (spec.kind == MOST_RESTS   ? 10
                                           : spec.kind == HALF_RESTS ? 2
                                                                     : 1),
                   .removed = new_array(spec.count / 10 + 1, sizeof(uint32_t)),
                   .side = side_of(spec),
                   .seed = 1000 + (uint64_t)spec.kind};
    for (uint32_t number = 0; number < spec.count; number++) {
        scene.ids[number] = spec.kind == CHURN ? spec.count + number : number;
        choose_size(&scene, number);
        choose_place(&scene, number);
        choose_course(&scene, number);
        write_box(&scene, number);
    }
    return scene;
}

// Each object goes back and forth, so that the scene keeps its density however long it runs.
void scene_advance(Scene *scene) {
    SceneKind kind = scene->spec.kind;
    scene->frame++;
    scene->removed_count = 0;
    for (uint32_t number = 0; number < scene->movers; number++) {
        Object *object = &scene->objects[number];
        bool reborn = kind == CHURN && (number + scene->frame) % 10 == 0;
        if (reborn) { // with an id that has never been used
            scene->removed[scene->removed_count++] = scene->ids[number];
            scene->ids[number] += scene->spec.count;
        }
        if (reborn || kind == TELEPORT)
            choose_place(scene, number);
        float way = (number + scene->frame) / FRAMES_ON_COURSE % 2 ? -1.0f : 1.0f;
        for (int k = 0; k < scene->spec.dim; k++)
            object->centre[k] += way * object->velocity[k];
        write_box(scene, number);
    }
}

void scene_free(Scene *scene) {
    free(scene->objects);
    free(scene->ids);
    free(scene->boxes);
    free(scene->removed);
}
