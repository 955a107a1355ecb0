// A picture, as a list of marks to be made in order. An SVG, a PNG and the window all show one.
#ifndef TACTUS_TOOL_PICTURE_H
#define TACTUS_TOOL_PICTURE_H

#include "draw/point.h"
#include "list.h"
#include "message.h"

enum {
    PAPER_COLOUR = 0x171B22,
    PANEL_COLOUR = 0x222833,
    TEXT_COLOUR = 0xE8ECF2,
    DIM_TEXT_COLOUR = 0x98A2B3,
    TEXT_SIZE = 13, // in pixels, as are all lengths here
    LINE_HEIGHT = 17
};

// The type is monospaced, so text can be laid out with no font at hand.
#define COLUMN_WIDTH (0.602 * TEXT_SIZE)
#define HALO_WIDTH 3.5

// A sealed face has a hairline of its own colour, or what is behind would show along its sides.
typedef enum { FACE, SEALED_FACE, LINE, TEXT, TEXT_WITH_HALO } MarkKind;
#define SEAL_WIDTH 0.7

typedef struct {
    MarkKind kind;
    uint32_t colour;
    double opacity, width; // the second of a line
} Ink;

static inline Ink face_ink(uint32_t colour, double opacity) { return (Ink){FACE, colour, opacity}; }
static inline Ink line_ink(uint32_t colour, double width) { return (Ink){LINE, colour, 1, width}; }
static inline Ink text_ink(uint32_t colour) { return (Ink){TEXT, colour, 1}; }
static inline bool is_text(Ink ink) { return ink.kind >= TEXT; }

#define NO_BODY SIZE_MAX

// Its points have x to the right, y down and z toward the eye. A face is convex, and runs clockwise
// on the screen. Text has one point, where its baseline starts.
typedef struct {
    Ink ink;
    size_t body;         // its place in the scene's file, or NO_BODY
    uint64_t rank;       // for the sketch, which sorts by it
    size_t first, count; // among the picture's points
    size_t text;         // where that starts in the picture's letters
} Mark;

typedef struct {
    int width, height;
    LIST(Mark) marks;
    LIST(Point) points;
    LIST(char) letters;
    bool failed; // memory ran out, and some marks are missing
} Picture;

// Empties a picture, which may be a zeroed one, and keeps its memory.
void start_picture(Picture *picture, int width, int height);
void free_picture(Picture *picture);

static inline const Point *points_of(const Picture *picture, const Mark *mark) {
    return picture->points.at + mark->first;
}

// Adds what is on the picture of a line or a face, and returns it, or null if nothing is. The
// result lasts until the next is added.
Mark *add_mark(Picture *picture, Ink ink, const Point *points, size_t count);
void add_line(Picture *picture, Ink ink, Point from, Point to);
void add_rectangle(Picture *picture, Ink ink, double x, double y, double width, double height);

// As tac_next_glyph(), and also escapes the code points that XML and cairo refuse.
Glyph next_shown_glyph(const char **text);

// Any bytes may be given.
void add_text(Picture *picture, Ink ink, double x, double y, const char *text);
double text_width(const char *text);

// The points p with dot(normal, p) > offset are in front of it.
typedef struct {
    Point normal;
    double offset;
} Plane;

// Cuts a line or a face down to the part in front of `plane`, which gets new points. Returns false
// if there is none.
bool cut_mark(Picture *picture, Mark *mark, Plane plane);

// Twice a face's area, as a vector out of its front.
Point normal_of(const Point *corners, size_t count);

// Whether a point is on a face, as seen from the eye.
bool face_holds(const Point *corners, size_t count, Point pixel);

// How many marks from `first` on are of one body and one ink, and so can be made as one.
size_t run_length(const Picture *picture, size_t first);

// From 0 for all of `a` to 1 for all of `b`.
uint32_t blend(uint32_t a, uint32_t b, double share);

// depth.c: orders the marks, which are lines and faces, from far to near. It may cut some up.
void order_by_depth(Picture *picture);

#endif
