// What pictures and the viewer ask of a scene's world, in terms that suit both dimensions.
#ifndef TACTUS_TOOL_SUBJECT_H
#define TACTUS_TOOL_SUBJECT_H

#include "commands.h"
#include "draw/point.h"

// A tac2_style or a tac3_style, and more about its collider.
typedef struct {
    uint32_t colour;
    tac_show subject;
    bool touching, trigger, two_sided;
    const Place *place; // null for a cell
    bool is_static;
    const char *role; // for a legend, such as "kinematic"
} Look;

enum { MOST_CORNERS = 64 };

// As a draw desc.
typedef struct {
    // A line has two points, and a face up to MOST_CORNERS.
    void (*draw)(const Point *points, size_t count, const Look *look, void *context);
    void *context;
    unsigned show;
    tac_layers layers;
    Extent region;
    double tolerance, normal_length;
} Request;

// An enabled collider.
typedef struct {
    Extent box;
    size_t body;
    bool is_slab;  // a static box, such as a floor or a wall
    bool is_image; // a mask or a tile map
} Footprint;

typedef void FootprintVisitor(const Footprint *footprint, void *context);

// Bodies go by their place in the file. A call that fails leaves its cause in the job's
// `world_error`.
typedef struct {
    bool (*draw)(const Job *job, const Request *request);
    void (*visit_colliders)(const Job *job, tac_layers layers, FootprintVisitor *visit,
                            void *context);
    const char *(*layer_name)(const Job *job, int layer); // null past the last
    size_t (*touching_pairs)(const Job *job);
    // Finds what touches now, and moves nothing.
    bool (*settle)(Job *job);
    // Returns false if the body is gone.
    bool (*position)(const Job *job, size_t body, Point *position);
    // Teleports a body, and if it is dynamic, stops it.
    bool (*place)(Job *job, size_t body, Point position);
    tac_explanation (*explain)(const Job *job, size_t a, size_t b);
} Subject;

extern const Subject tool2_subject, tool3_subject;

static inline const Subject *subject_of(const Job *job) {
    return is_flat(job) ? &tool2_subject : &tool3_subject;
}

#endif
