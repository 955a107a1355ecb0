#include "builder.h"

#include <stdlib.h>

bool tac_tiled_spend_on(Builder *builder, Cost cost, uint64_t amount) {
    return tac_spend(builder->budget, cost, amount, root_field(NULL, NULL, &builder->cause));
}

void *tac_tiled_scratch(Builder *builder, size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory)
        tac_file_fail(&builder->cause, TAC_ERROR_MEMORY, NULL, "out of memory");
    return memory;
}

static bool make_room(Builder *builder) {
    return LIST_ROOM(builder->parts, 1) ||
           tac_file_fail(&builder->cause, TAC_ERROR_MEMORY, NULL, "out of memory");
}

bool tac_tiled_add_part(Builder *builder, tac2_shape shape, tac2_pose pose) {
    if (shape.kind == TAC_SHAPE_NONE || !tac2_shape_check(&shape, &builder->cause) ||
        !tac_tiled_spend(builder, POINTS_OF_A_PART) || !make_room(builder)) {
        tac2_shape_release(&shape);
        return false;
    }
    builder->parts.at[builder->parts.count++] =
        (Part){{shape, pose}, builder->layer, builder->object};
    return true;
}

void tac_tiled_drop_parts(Builder *builder) {
    for (size_t i = 0; i < builder->parts.count; i++)
        tac2_shape_release(&builder->parts.at[i].placed.shape);
    free(builder->parts.at);
}
