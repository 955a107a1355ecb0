// Making a picture of a scene.
#ifndef TACTUS_TOOL_SKETCH_H
#define TACTUS_TOOL_SKETCH_H

#include "draw/camera.h"
#include "draw/picture.h"
#include "draw/subject.h"

// How a scene is looked at.
typedef struct {
    Camera camera;
    tac_layers layers; // zero for none
    bool contacts, bounds, cells, names;
    size_t picked[2]; // bodies that stand out, or NO_BODY
} Outlook;

typedef struct {
    const char *word;
    Ink ink;
} LegendEntry;

enum { MOST_LEGEND_ENTRIES = 12 };

// From the bottom up. In 3D only the last keeps its place, and depth orders the rest.
typedef enum { GRID, STATIC, TRIGGERS, MOVERS, BOXES, HIGHLIGHTS, CONTACTS } Tier;
enum { TIER_SHIFT = 56 }; // in a mark's rank

// A picture while it is being made.
typedef struct {
    const Job *job;
    const Outlook *outlook;
    Picture *picture;
    bool flat;
    Extent *seen;         // for each body, around its marks
    double normal_length; // in pixels
    LegendEntry legend[MOST_LEGEND_ENTRIES];
    size_t legend_count;
} Sketch;

// Adds the scene to an empty picture, with its names, a caption and a legend. A failure leaves its
// cause in the job's `world_error`.
bool sketch_scene(Job *job, const Outlook *outlook, int step, Picture *picture);

// outlook.c

// As the options say, for a picture of this size. A `height` of 0 is chosen to suit the scene. It
// complains of a layer or a body that is not there.
bool choose_outlook(const Job *job, int width, int height, Outlook *outlook);

// Turns the camera to the usual angle.
void face_scene(const Job *job, Up up, Camera *camera);

// Has the camera take in one body, or with NO_BODY, the scene.
void frame_scene(const Job *job, size_t body, Outlook *outlook);

Extent extent_of_scene(const Job *job);

// The first of that name, or NO_BODY.
size_t body_named(const Job *job, const char *name);

// names.c
void add_names(const Sketch *sketch);

// margins.c

// Above and below the scene, for the caption and the legend. A thumbnail has none.
enum { BAND = 24, MARGIN = BAND + 10, SMALLEST_WITH_MARGINS = 160 };

void add_grid(const Sketch *sketch);
void add_margins(const Sketch *sketch, int step);

// Without its folder.
const char *base_name(const char *path);

#endif
