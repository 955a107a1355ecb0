// What the keys and the mouse do. panel.c lists them.
#include "view/viewer.h"

#define ZOOM_STEP 1.25
#define DEGREES_PER_PIXEL 0.4
#define CLICK_SLACK 4.0 // pixels that a click may move by

static bool has_layer(const Viewer *viewer, int layer) {
    return layer >= 0 && subject_of(viewer->job)->layer_name(viewer->job, layer);
}

static void toggle_layer(Viewer *viewer, int layer) {
    if (has_layer(viewer, layer))
        viewer->outlook.layers ^= TAC_LAYER(layer);
}

static tac_index_kind next_index(tac_index_kind kind) {
    return tac_index_kind_name(kind + 1) ? kind + 1 : TAC_INDEX_AUTO;
}

static void press_playback_key(Viewer *viewer, int key) {
    if (key == ' ')
        viewer->playing = !viewer->playing;
    else if (key == KEY_RIGHT || key == KEY_LEFT || key == KEY_HOME)
        viewer->playing = false;
    if (key == KEY_RIGHT)
        take_step(viewer);
    else if ((key == KEY_LEFT && viewer->step > 0) || key == KEY_HOME)
        replay(viewer, key == KEY_HOME ? 0 : viewer->step - 1, viewer->options.index);
    else if (key == 'r')
        reload(viewer);
    else if (key == 'i')
        replay(viewer, viewer->step, next_index(viewer->options.index));
}

void press_key(Viewer *viewer, int key) {
    Outlook *outlook = &viewer->outlook;
    Camera *camera = &outlook->camera;
    press_playback_key(viewer, key);
    outlook->cells = key == 'i' || outlook->cells != (key == 'c');
    outlook->bounds ^= key == 'b';
    outlook->contacts ^= key == 'k';
    outlook->names ^= key == 'n';
    viewer->done |= key == 'q';
    viewer->changed = true;
    if (key >= '0' && key <= '9')
        toggle_layer(viewer, viewer->first_layer + (key - '0' + 9) % 10);
    else if (key == '\t' && !has_layer(viewer, viewer->first_layer += LISTED_LAYERS))
        viewer->first_layer = 0;
    else if (key == '+' || key == '=' || key == '-')
        turn_wheel(viewer, key == '-' ? -1 : 1, (Point){camera->width / 2, camera->height / 2});
    else if (key == 'f')
        frame_scene(viewer->job, outlook->picked[0], outlook);
    else if (key == KEY_ESCAPE)
        outlook->picked[0] = outlook->picked[1] = NO_BODY;
}

void turn_wheel(Viewer *viewer, double notches, Point pixel) {
    zoom_camera(&viewer->outlook.camera, pow(ZOOM_STEP, notches), pixel);
    viewer->changed = true;
}

void press_button(Viewer *viewer, Button button, Point pixel) {
    if (viewer->drag.kind != DRAG_NONE)
        return;
    if (pixel.x >= viewer->outlook.camera.width) {
        toggle_layer(viewer, button == LEFT_BUTTON ? layer_at(viewer, pixel) : -1);
        viewer->changed = true;
        return;
    }
    Drag drag = {DRAG_PAN, .picks = button == LEFT_BUTTON, .last = pixel, .body = NO_BODY};
    if (button == RIGHT_BUTTON && !is_flat(viewer->job))
        drag.kind = DRAG_ORBIT;
    if (button == LEFT_BUTTON)
        drag.body = body_at(&viewer->picture, pixel);
    if (drag.body != NO_BODY &&
        subject_of(viewer->job)->position(viewer->job, drag.body, &drag.held_at))
        drag.kind = DRAG_BODY;
    viewer->drag = drag;
}

void move_mouse(Viewer *viewer, Point pixel) {
    Drag *drag = &viewer->drag;
    Camera *camera = &viewer->outlook.camera;
    Point shift = minus(pixel, drag->last);
    if (drag->kind == DRAG_NONE || (!drag->under_way && length_of(shift) < CLICK_SLACK))
        return;
    drag->under_way = viewer->changed = true;
    drag->last = pixel;
    if (drag->kind == DRAG_PAN) {
        camera->target = minus(camera->target, world_move(camera, shift));
    } else if (drag->kind == DRAG_ORBIT) {
        aim_camera(camera, camera->yaw - DEGREES_PER_PIXEL * shift.x,
                   camera->pitch + DEGREES_PER_PIXEL * shift.y);
    } else {
        drag->held_at = plus(drag->held_at, world_move(camera, shift));
        move_body(viewer, drag->body, drag->held_at);
    }
}

// The last two bodies that were clicked are picked, and a click on nothing lets go of both.
static void pick(size_t picked[2], size_t body) {
    if (body == NO_BODY)
        picked[0] = picked[1] = NO_BODY;
    else if (picked[0] == NO_BODY)
        picked[0] = body;
    else if (body != picked[0] && body != picked[1]) {
        picked[0] = picked[1] == NO_BODY ? picked[0] : picked[1];
        picked[1] = body;
    }
}

void release_button(Viewer *viewer) {
    if (viewer->drag.picks && !viewer->drag.under_way)
        pick(viewer->outlook.picked, viewer->drag.body);
    viewer->drag = (Drag){.body = NO_BODY};
    viewer->changed = true;
}
