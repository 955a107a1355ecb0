// Random scenes for an index, and random frames of change to them.
#ifndef TACTUS_TESTS_INDEX_SCENES_H
#define TACTUS_TESTS_INDEX_SCENES_H

#include "support/index_model.h"

typedef enum {
    UNIFORM,
    LATTICE,   // whole numbers, so most neighbours only touch
    POINTS,    // points and flat boxes, with a few solid ones to hold them
    CLUSTERS,  // out to the limit of coordinates, where boxes round to points
    LINE,      // along one axis
    ALL_SIZES, // a fifth are far larger than the rest
    PLANKS,    // long on one axis, and thin
    HEAP,      // half on one spot, on layers that ignore each other
    BULLETS,   // nearly all on those layers, and half of them on one spot
    SPECKS,    // so small that their squares underflow
    LAYOUTS
} Layout;

typedef struct {
    Layout layout;
    float side; // of the space that leaves each box about one neighbour
    int axis;
    bool layered;
} Scene;

static inline Scene scene_of(Layout layout, int count) {
    Scene scene = {layout, DIM == 2 ? 1.6f * sqrtf((float)count) : 1.6f * cbrtf((float)count),
                   random_below(DIM), false};
    scene.layered = one_in(2) || layout == HEAP || layout == BULLETS;
    return scene;
}

static inline bool is_bullet(const Scene *scene, int number) {
    return scene->layout == HEAP ? number % 2 == 1 : scene->layout == BULLETS && number % 97 != 5;
}

// Changes one axis of a uniform box to suit the scene. `pick` is the same for all of a box's axes.
static inline void shape_axis(const Scene *scene, int number, int pick, int axis, float *low,
                              float *size) {
    static const float centres[] = {0, 1e4f, -3e5f, 1e7f, -1e11f, 9.9e14f};
    static const float scales[] = {5, 10, 30, 100, 1e4f};
    if (scene->layout == LATTICE) {
        *low = floorf(*low);
        *size = pick % 8 == 0 ? 2 : 1;
    } else if (scene->layout == POINTS) {
        *low = floorf(2 * *low) / 2;
        *size = pick % 20 == 0 ? 3 : (float)(pick % 20 == 1 + axis);
    } else if (scene->layout == CLUSTERS) {
        *low = *low * 0.7f + centres[(pick + axis * (pick / 6 % 2)) % 6];
    } else if (scene->layout == LINE) {
        *low = axis == scene->axis ? *low * scene->side : -*size / 2;
    } else if (scene->layout == ALL_SIZES) {
        *low *= 20;
        *size *= pick % 5 ? (pick % 2 ? 1 : 0.01f) : scales[pick % 200 ? pick / 5 % 4 : 4];
    } else if (scene->layout == PLANKS) {
        *size *= axis == (pick % 10 ? scene->axis : pick / 10 % DIM) ? scene->side : 0.02f;
    } else if (is_bullet(scene, number) && number % 2 == 1) {
        *low = pick % 2 ? 1 : 1 + *size / 100;
        *size = pick % 4 == 1 ? 0 : 0.5f;
    } else if (scene->layout == SPECKS) {
        *low *= 1e-23f;
        *size *= 1e-23f;
    }
}

static inline Box random_box(const Scene *scene, int number) {
    Box box;
    int pick = random_below(6000);
    for (int k = 0; k < DIM; k++) {
        float low = random_float(-0.5f, 0.5f) * scene->side, size = random_float(0.5f, 1.5f);
        shape_axis(scene, number, pick, k, &low, &size);
        box.min[k] = low;
        box.max[k] = low + size;
    }
    return box;
}

// A step of less than the box's size, mostly the same way each time.
static inline Box nudged(const Scene *scene, Box box, int number) {
    for (int k = 0; k < DIM; k++) {
        float way = (number >> k & 2 ? 1.0f : -1.0f) * (one_in(5) ? -1.0f : 1.0f);
        float step = scene->layout == LATTICE || scene->layout == POINTS
                         ? (float)one_in(3)
                         : min_float(box_size(&box, k), 1) * random_float(0, 0.2f);
        box.min[k] += way * step;
        box.max[k] += way * step;
    }
    return box;
}

// Zero, which means all, or some of five layers.
static inline tac_layers random_layers(void) {
    tac_layers bits = random_bits();
    return one_in(3) ? 0 : bits & (15 | TAC_LAYER(63));
}

static inline void give_layers(Model *model, const Scene *scene, int number) {
    tac_layers layers = random_layers(), collides_with = random_layers();
    if (is_bullet(scene, number))
        model_set_layers(model, number, number % 3 ? 2 : 4, ~(tac_layers)6);
    else if (scene->layered)
        model_set_layers(model, number, layers, collides_with);
}

// The things that a frame sets: each `stride`th one. The absent among them are added.
typedef struct {
    int stride;
    bool jumps; // to anywhere, where they would otherwise take a step
} Motion;

static inline void move_things(Model *model, const Scene *scene, Motion motion) {
    int *numbers = new_array((size_t)model->count + 4, sizeof *numbers), count = 0;
    Box *boxes = new_array((size_t)model->count + 4, sizeof *boxes);
    bool *fresh = new_array((size_t)model->count, sizeof *fresh);
    for (int number = 0; number < model->count; number += motion.stride)
        numbers[count++] = number;
    for (int extra = random_below(4); extra > 0; extra--) { // repeats, and resting ones woken
        int number = one_in(2) ? numbers[count - 1] : random_below(model->count);
        numbers[count++] = number;
    }
    for (int i = 0; i < count; i++) {
        const Thing *thing = &model->things[numbers[i]];
        fresh[numbers[i]] = !thing->present;
        if (!thing->present || motion.jumps || one_in(200))
            boxes[i] = random_box(scene, numbers[i]);
        else
            boxes[i] = one_in(20) ? thing->box : nudged(scene, thing->box, numbers[i]);
    }
    model_set(model, numbers, boxes, count);
    for (int number = 0; number < model->count; number++)
        if (fresh[number])
            give_layers(model, scene, number);
    free(numbers);
    free(boxes);
    free(fresh);
}

// Removes a few things, or now and then many, and puts some back or on other layers.
static inline void edit_things(Model *model, const Scene *scene) {
    for (int edits = random_below(one_in(8) ? model->count : 6); edits > 0; edits--) {
        int number = random_below(model->count), choice = random_below(4);
        Box box = random_box(scene, number);
        if (choice < 2)
            model_remove(model, number);
        if (choice == 1 || choice == 2)
            model_set(model, &number, &box, 1);
        if (choice > 0)
            give_layers(model, scene, number);
    }
}

#endif
