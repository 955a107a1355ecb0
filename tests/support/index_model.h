// A plain list of boxes that says what an index should hold, and the indexes that follow it.
#ifndef TACTUS_TESTS_INDEX_MODEL_H
#define TACTUS_TESTS_INDEX_MODEL_H

#include "math/box.h"
#include "support/shapes.h"

typedef TAC(index) Index;
typedef TAC(index_desc) IndexDesc;

typedef struct {
    Box box;
    tac_layers layers, collides_with;
    bool present;
} Thing;

// An index under test, and the pairs that it last gave.
typedef struct {
    Index *index;
    tac_index_kind kind;
    tac_id_pair *pairs;
    size_t pair_count, unchanged;
} Subject;

typedef enum { DENSE_IDS, SPARSE_IDS, HUGE_IDS, ID_STYLES } IdStyle;

enum { MAX_SUBJECTS = 12 };

// Thing number n has the id `first_id + n * id_step`.
typedef struct {
    Thing *things;
    int count;
    uint32_t first_id, id_step, id_step_inverse;
    Subject subjects[MAX_SUBJECTS];
    int subject_count;
} Model;

// Zeroed, and never null.
static inline void *new_array(size_t count, size_t size) {
    void *array = calloc(count + 1, size);
    EXPECT(array);
    return array;
}

static inline Model model_of(int count, IdStyle style) {
    static const uint32_t firsts[] = {0, 3, UINT32_MAX}, steps[] = {1, 7, 2654435761u};
    Model model = {.things = new_array((size_t)count, sizeof(Thing)),
                   .count = count,
                   .first_id = firsts[style],
                   .id_step = steps[style],
                   .id_step_inverse = steps[style]};
    for (int i = 0; i < 4; i++) // Newton's method, modulo 2^32
        model.id_step_inverse *= 2 - model.id_step * model.id_step_inverse;
    return model;
}

static inline void model_free(Model *model) {
    for (int i = 0; i < model->subject_count; i++) {
        TAC(index_destroy)(model->subjects[i].index);
        free(model->subjects[i].pairs);
    }
    free(model->things);
}

static inline Subject *model_add_subject(Model *model, IndexDesc desc) {
    EXPECT(model->subject_count < MAX_SUBJECTS);
    Subject *subject = &model->subjects[model->subject_count++];
    *subject = (Subject){.index = TAC(index_create)(&desc), .kind = desc.kind};
    EXPECT(subject->index);
    return subject;
}

static inline uint32_t id_of(const Model *model, int number) {
    return model->first_id + (uint32_t)number * model->id_step;
}

// The id must be of a thing that is present.
static inline int number_of(const Model *model, uint32_t id) {
    uint32_t number = (id - model->first_id) * model->id_step_inverse;
    EXPECT(number < (uint32_t)model->count && model->things[number].present);
    return (int)number;
}

static inline void thing_set(Thing *thing, Box box) {
    if (!thing->present)
        *thing = (Thing){box, TAC_ALL_LAYERS, TAC_ALL_LAYERS, true};
    thing->box = box;
}

static inline void model_set(Model *model, const int *numbers, const Box *boxes, int count) {
    uint32_t *ids = new_array((size_t)count, sizeof *ids);
    Aabb *aabbs = new_array((size_t)count, sizeof *aabbs);
    bool implied = one_in(2);
    for (int i = 0; i < count; i++) {
        thing_set(&model->things[numbers[i]], boxes[i]);
        ids[i] = id_of(model, numbers[i]);
        aabbs[i] = aabb_of(boxes[i]);
        implied &= ids[i] == (uint32_t)i;
    }
    for (int i = 0; i < model->subject_count; i++)
        EXPECT(TAC(index_set)(model->subjects[i].index, implied ? NULL : ids, aabbs,
                              (size_t)count) == TAC_OK);
    free(ids);
    free(aabbs);
}

static inline void model_remove(Model *model, int number) {
    tac_status status = model->things[number].present ? TAC_OK : TAC_ERROR_HANDLE;
    model->things[number].present = false;
    for (int i = 0; i < model->subject_count; i++)
        EXPECT(TAC(index_remove)(model->subjects[i].index, id_of(model, number)) == status);
}

static inline void model_set_layers(Model *model, int number, tac_layers layers,
                                    tac_layers collides_with) {
    Thing *thing = &model->things[number];
    thing->layers = layers ? layers : TAC_ALL_LAYERS;
    thing->collides_with = collides_with ? collides_with : TAC_ALL_LAYERS;
    for (int i = 0; i < model->subject_count; i++)
        EXPECT(TAC(index_set_layers)(model->subjects[i].index, id_of(model, number), layers,
                                     collides_with) ==
               (thing->present ? TAC_OK : TAC_ERROR_HANDLE));
}

static inline bool thing_is_on(const Thing *thing, tac_layers layers) {
    return thing->present && (layers == 0 || (thing->layers & layers));
}

static inline bool things_pair_up(const Thing *a, const Thing *b) {
    for (int k = 0; k < DIM; k++)
        if (a->box.min[k] >= b->box.max[k] || b->box.min[k] >= a->box.max[k])
            return false;
    return thing_is_on(a, b->collides_with) && thing_is_on(b, a->collides_with) && a->present &&
           b->present;
}

#endif
