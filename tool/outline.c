// tactus outline
#include "commands.h"

typedef struct {
    bool all;
    size_t count; // so far
} Listing;

static void print_polygon(const tac2_vec *points, size_t count, void *context) {
    Listing *listing = context;
    if (listing->count++ > 0 && !listing->all)
        return;
    fputs(!listing->all ? "" : listing->count == 1 ? "[" : ",\n ", stdout);
    fputs("{\"shape\": \"polygon\", \"points\": [", stdout);
    for (size_t i = 0; i < count; i++) {
        fputs(i > 0 ? ", " : "", stdout);
        print_floats(&points[i], 2);
    }
    fputs("]}", stdout);
}

ExitStatus print_outline(const Options *options) {
    tac_error error = {0};
    Listing listing = {options->all, 0};
    tac2_shape mask = tac2_mask_load(options->file, &options->mask, &error);
    if (mask.kind == TAC_SHAPE_NONE) {
        complain("%s", error.message);
        return EXIT_BAD_INPUT;
    }
    size_t parts = tac2_mask_trace(&mask, options->tolerance, print_polygon, &listing, &error);
    tac2_shape_release(&mask);
    if (error.status != TAC_OK)
        complain("%s: %s", options->file, error.message);
    else if (parts == 0)
        complain("%s: has no outline, as no pixel%s has an alpha of %d or more", options->file,
                 options->mask.region.width ? " in the region" : "", options->mask.threshold);
    else
        puts(options->all ? "]" : "");
    if (parts > 1 && !options->all)
        complain("%s: this is the largest of %zu parts; --all prints each", options->file, parts);
    return parts > 0 ? EXIT_OK : EXIT_BAD_INPUT;
}
