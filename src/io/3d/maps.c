#include "io/stage.h"

bool read_maps(Field list, Stage *stage, Assets *assets) {
    (void)stage;
    (void)assets;
    return item_count(&list) == 0
               ? tac_read_array(list)
               : tac_field_fail(item(&list, 0), "a Tiled map is 2D, and \"dimensions\" is 3");
}
