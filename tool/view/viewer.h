// tactus view. Only window.c knows of SDL.
#ifndef TACTUS_TOOL_VIEWER_H
#define TACTUS_TOOL_VIEWER_H

#include "draw/sketch.h"

// A body that was dragged somewhere, after a step.
typedef struct {
    int step;
    size_t body;
    Point position;
} Move;

typedef enum { DRAG_NONE, DRAG_PAN, DRAG_ORBIT, DRAG_BODY } DragKind;

typedef struct {
    DragKind kind;
    bool picks; // it is a click, unless it goes far enough
    bool under_way;
    Point last;    // where the mouse was, in pixels
    size_t body;   // that it began on, or NO_BODY
    Point held_at; // where that is kept, in the world
} Drag;

// What tells that a file has been saved.
typedef struct {
    long long inode, size, seconds, nanoseconds;
} FileStamp;

typedef struct {
    Options options; // with the index that is in use
    Job *job;
    FileStamp stamp;
    int step;
    LIST(Move) moves;
    bool playing;
    double owed; // seconds that playing has yet to step through

    Outlook outlook;
    Picture picture; // as it was last shown
    int first_layer; // of those that the panel lists
    Drag drag;
    tac_error error; // shown until the scene next loads

    bool changed; // since the picture was made
    bool done;
} Viewer;

// playback.c. Each call shows its own failure.

// Returns false, after complaining, if there is no scene to show.
bool open_viewer(Viewer *viewer, const Options *options, int width, int height);
void close_viewer(Viewer *viewer);

void take_step(Viewer *viewer);
void play_for(Viewer *viewer, double seconds);

// Loads the file anew, under `index`, and plays it to `step`. If it cannot, nothing else changes.
void replay(Viewer *viewer, int step, tac_index_kind index);

// The same, as things are, but without the moves.
void reload(Viewer *viewer);
void reload_if_saved(Viewer *viewer);

void move_body(Viewer *viewer, size_t body, Point position);

// controls.c

// Keys that type a character are that character, in lower case.
enum { KEY_LEFT = -1, KEY_RIGHT = -2, KEY_HOME = -3, KEY_ESCAPE = 27 };

typedef enum { LEFT_BUTTON, MIDDLE_BUTTON, RIGHT_BUTTON } Button;

void press_key(Viewer *viewer, int key);
void press_button(Viewer *viewer, Button button, Point pixel);
void move_mouse(Viewer *viewer, Point pixel);
void release_button(Viewer *viewer);
void turn_wheel(Viewer *viewer, double notches, Point pixel);

// panel.c

enum { PANEL_WIDTH = 264, LISTED_LAYERS = 10, MOST_NOTE_BYTES = 600 };

// The layer whose row of the panel is at `pixel`, or -1.
int layer_at(const Viewer *viewer, Point pixel);

// Says where one picked body is, or why two do or do not touch. With none, the text is empty.
void describe_picks(const Viewer *viewer, char *text, size_t size);

// Makes the picture for a window of this size.
void sketch_window(Viewer *viewer, int width, int height);

// pick.c: the body that is seen at `pixel`, or next to it, or NO_BODY.
size_t body_at(const Picture *picture, Point pixel);

#endif
