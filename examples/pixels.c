// Do two sprites' pixels touch? For a PNG file, call tac2_mask_load() of <tactus/io.h> instead.
#include <stdio.h>
#include <tactus/tactus.h>

// Any alpha will do, such as that of RGBA pixels. Here it is text: "#" is 35, and " " is 32.
static tac2_shape sprite(const char *pixels, int width, int height) {
    tac_image image = {pixels, width, height, TAC_PIXELS_ALPHA};
    return tac2_mask(&image, &(tac_mask_options){.threshold = '#'}, NULL);
}

int main(void) {
    tac2_shape cup = sprite("#   #"
                            "#   #"
                            "#   #"
                            "#####",
                            5, 4);
    tac2_shape stick = sprite("###", 3, 1);

    // The stick lies in the cup. Their boxes overlap, and their pixels do not.
    bool inside = tac2_mask_overlap(&cup, &stick, 1, 2, NULL, NULL);
    tac_pixel first = {0};
    bool shifted = tac2_mask_overlap(&cup, &stick, 2, 2, &first, NULL);
    printf("Inside: %d. A pixel to the right: %d, at column %d and row %d.\n", inside, shifted,
           first.column, first.row);

    // A mask is a shape like any other: it can turn, lie between pixels, and meet a circle.
    tac2_pose tilted = {.position = {1.5f, 1}, .rotation = tac2_rotation_of(0.8f)};
    bool pokes = tac2_overlap(&cup, (tac2_pose){0}, &stick, tilted, NULL);
    tac2_shape ball = tac2_circle(1.4f);
    bool fits = !tac2_overlap(&cup, (tac2_pose){0}, &ball, (tac2_pose){{2.5f, 1.5f}}, NULL);
    printf("Tilted, it pokes the bottom: %d. The ball fits: %d.\n", pokes, fits);

    tac2_shape_release(&cup);
    tac2_shape_release(&stick);
    return !inside && shifted && first.column == 4 && first.row == 2 && pokes && fits ? 0 : 1;
}
