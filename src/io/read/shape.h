// Shapes, poses and layers in JSON, as scenes and queries both write them.
#ifndef TACTUS_IO_READ_SHAPE_H
#define TACTUS_IO_READ_SHAPE_H

#include "assets.h"
#include "dimension.h"
#include "words.h"

typedef struct {
    Shape shape; // not yet scaled
    Vec scale;
    Pose pose;
} PlacedShape;

// Reads a shape that may also have `other_keys`. If it succeeds, the caller releases the shape.
#define read_shape INTERNAL(read_shape)
bool read_shape(const Field *object, Words other_keys, Assets *assets, PlacedShape *placed);

static inline bool read_vec(Field field, Vec *v) { return tac_read_floats(field, DIM, v); }

// An array of at least `least` points, which is 1, 2 or 3. The caller frees them; null on failure.
#define read_points INTERNAL(read_points)
Vec *read_points(Field list, size_t least);

// Whether a builder made `shape`. If not, it reports the builder's `cause` at `field`.
static inline bool check_built(Field field, const Shape *shape, const tac_error *cause) {
    return shape->kind != TAC_SHAPE_NONE || tac_field_pass_on(field, cause);
}

// The name of a layer that `world` has.
#define read_layer INTERNAL(read_layer)
bool read_layer(Field field, const World *world, int *layer);

// The name of a body that `scene` has.
#define read_body_name INTERNAL(read_body_name)
bool read_body_name(Field field, const tac_scene *scene, Body *body);

// A name stands for all the layers that have it. These give their places among the scene's bodies,
// one after another, and at last NO_BODY.
#define NO_BODY SIZE_MAX
#define first_namesake INTERNAL(first_namesake)
size_t first_namesake(const tac_scene *scene, Body body);
#define next_namesake INTERNAL(next_namesake)
size_t next_namesake(const tac_scene *scene, size_t place);

// What follows differs with the dimension, and is in 2d/ and 3d/.

#define read_rotation INTERNAL(read_rotation)
bool read_rotation(Field field, Rotation *rotation);

#define read_spin INTERNAL(read_spin)
bool read_spin(Field field, Spin *spin);

#define read_inertia INTERNAL(read_inertia)
bool read_inertia(Field field, TAC(inertia) *inertia);

typedef struct {
    Form form;
    bool (*read)(const Field *object, Assets *assets, Shape *shape);
} ShapeKind;

// The kinds that this dimension alone has, with any spare places zeroed, and the names of those
// that the other alone has.
enum { MOST_OWN_KINDS = 5 };
#define own_kinds INTERNAL(own_kinds)
extern const ShapeKind own_kinds[MOST_OWN_KINDS];
#define other_kinds INTERNAL(other_kinds)
extern const char *const other_kinds[];

#endif
