#include "io/stage.h"

bool read_maps(Field list, Stage *stage, const Assets *assets) {
    (void)stage;
    (void)assets;
    return item_count(&list) == 0 ? tac_read_array(list)
                                  : tac_field_unsupported(item(&list, 0), "a Tiled map");
}
