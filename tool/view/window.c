// The viewer's window, by SDL2: its events in, and its picture out.
#include "draw/formats.h"
#include "draw/lazy.h"
#include "view/viewer.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <string.h>

// clang-format off
#define FUNCTIONS(X)                                                                               \
    X(SDL_ConvertPixels) X(SDL_CreateWindow) X(SDL_DestroyWindow) X(SDL_GetCurrentVideoDriver)     \
    X(SDL_GetError) X(SDL_GetTicks) X(SDL_GetWindowSurface) X(SDL_Init) X(SDL_PollEvent)           \
    X(SDL_Quit) X(SDL_SetHint) X(SDL_SetWindowMinimumSize) X(SDL_SetWindowTitle)                   \
    X(SDL_UpdateWindowSurface) X(SDL_Delay)
// clang-format on

static struct { FUNCTIONS(LAZY_POINTER) } lib;

enum { USUAL_WIDTH = 1200, USUAL_HEIGHT = 720, LEAST_WIDTH = 2 * PANEL_WIDTH, LEAST_HEIGHT = 200 };

// In milliseconds: between looks at the input while playing and while paused, and at the file.
enum { PLAY_PERIOD = 2, PAUSE_PERIOD = 12, WATCH_PERIOD = 100 };

typedef struct {
    SDL_Window *window;
    LIST(uint32_t) pixels;
    Point mouse;
    char printed[MOST_NOTE_BYTES];
} Window;

// With no display, SDL falls back on drivers that show nothing.
static bool start_video(void) {
    static const char *const names[] = {FUNCTIONS(LAZY_NAME) NULL};
    if (!load_library(&(Library){"SDL2", "libsdl2-2.0-0", SDL2_FILE, names}, "view", &lib) ||
        !load_cairo("view"))
        return false;
    lib.SDL_SetHint("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
    lib.SDL_SetHint("SDL_VIDEO_ALLOW_SCREENSAVER", "1");
    lib.SDL_SetHint("SDL_NO_SIGNAL_HANDLERS", "1"); // which would not end a long replay
    const char *driver = lib.SDL_Init(SDL_INIT_VIDEO) == 0 ? lib.SDL_GetCurrentVideoDriver() : NULL;
    bool blind = driver && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0);
    if (driver && strcmp(driver, "x11") == 0) // which takes pixels as they are, with no OpenGL
        lib.SDL_SetHint("SDL_FRAMEBUFFER_ACCELERATION", "0");
    if (driver && !blind)
        return true;
    complain("view cannot open a window: %s. \"tactus draw\" needs no display",
             driver ? "there is no display, or DISPLAY does not name one" : lib.SDL_GetError());
    lib.SDL_Quit();
    return false;
}

// Digits go by their place on the keyboard, since some layouts need shift for them.
static int key_of(SDL_Keysym key) {
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0)
        return '0' + (int)(key.scancode - SDL_SCANCODE_1 + 1) % 10;
    switch (key.sym) {
    case SDLK_LEFT:
        return KEY_LEFT;
    case SDLK_RIGHT:
        return KEY_RIGHT;
    case SDLK_HOME:
        return KEY_HOME;
    case SDLK_KP_PLUS:
        return '+';
    case SDLK_KP_MINUS:
        return '-';
    default:
        return key.sym;
    }
}

static void handle(Window *window, Viewer *viewer, const SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        viewer->done = true;
    } else if (event->type == SDL_WINDOWEVENT) {
        viewer->changed = true;
    } else if (event->type == SDL_KEYDOWN) {
        int key = key_of(event->key.keysym);
        if (!event->key.repeat || key == KEY_RIGHT || key == '+' || key == '=' || key == '-')
            press_key(viewer, key);
    } else if (event->type == SDL_MOUSEMOTION) {
        window->mouse = (Point){event->motion.x, event->motion.y};
        move_mouse(viewer, window->mouse);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button <= SDL_BUTTON_RIGHT) {
        press_button(viewer, (Button)(event->button.button - SDL_BUTTON_LEFT),
                     (Point){event->button.x, event->button.y});
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        release_button(viewer);
    } else if (event->type == SDL_MOUSEWHEEL) {
        turn_wheel(viewer, event->wheel.y, window->mouse);
    }
}

static void set_title(const Window *window, const Viewer *viewer) {
    char title[400] = "";
    for (const char *name = base_name(viewer->options.file); *name && strlen(title) < 256;)
        snprintf(title + strlen(title), sizeof(Glyph), "%s", next_shown_glyph(&name).text);
    snprintf(title + strlen(title), sizeof title - strlen(title),
             ": step %d, %s, index %s%s - tactus", viewer->step,
             viewer->playing ? "playing" : "paused", tac_index_kind_name(viewer->options.index),
             viewer->error.status == TAC_OK ? "" : ", error");
    lib.SDL_SetWindowTitle(window->window, title);
}

// Text in a window cannot be copied, so it goes to the terminal too once it holds still.
static void print_picks(Window *window, const Viewer *viewer) {
    char text[sizeof window->printed];
    describe_picks(viewer, text, sizeof text);
    if (viewer->playing || viewer->drag.under_way || strcmp(text, window->printed) == 0)
        return;
    memcpy(window->printed, text, sizeof text);
    if (text[0]) {
        print_text(text);
        putchar('\n');
        flush_output();
    }
}

static bool fail(void) { return complain("view cannot show its window: %s", lib.SDL_GetError()); }

static bool show(Window *window, Viewer *viewer) {
    SDL_Surface *surface = lib.SDL_GetWindowSurface(window->window);
    if (!surface)
        return fail();
    if (!LIST_ROOM(window->pixels, (size_t)surface->w * (size_t)surface->h))
        return complain("out of memory");
    sketch_window(viewer, surface->w, surface->h);
    if (!paint_pixels(&viewer->picture, window->pixels.at))
        return false;
    if (lib.SDL_ConvertPixels(surface->w, surface->h, SDL_PIXELFORMAT_RGB888, window->pixels.at,
                              surface->w * (int)sizeof(uint32_t), surface->format->format,
                              surface->pixels, surface->pitch) != 0)
        return fail();
    // It fails if the window has just been resized, and an event then says so.
    lib.SDL_UpdateWindowSurface(window->window);
    set_title(window, viewer);
    print_picks(window, viewer);
    return true;
}

static bool run_window(Window *window, Viewer *viewer) {
    Uint32 played = lib.SDL_GetTicks(), watched = played;
    while (!viewer->done) {
        if (viewer->changed && !show(window, viewer))
            return false;
        bool was_playing = viewer->playing;
        // SDL_WaitEventTimeout() wakes itself with a message to the window. On X11 that can arrive
        // after the window is gone, which ends the program with an error.
        lib.SDL_Delay(was_playing ? PLAY_PERIOD : PAUSE_PERIOD);
        for (SDL_Event event; lib.SDL_PollEvent(&event);)
            handle(window, viewer, &event);
        Uint32 now = lib.SDL_GetTicks();
        play_for(viewer, was_playing ? (now - played) / 1000.0 : 0);
        played = now;
        if (now - watched >= WATCH_PERIOD) {
            watched = now;
            reload_if_saved(viewer);
        }
    }
    return true;
}

ExitStatus view_scene(const Options *options) {
    int width = (int)fmax(options->width ? options->width : USUAL_WIDTH, LEAST_WIDTH);
    int height = (int)fmax(options->height ? options->height : USUAL_HEIGHT, LEAST_HEIGHT);
    Viewer viewer;
    bool good = open_viewer(&viewer, options, width, height) && start_video();
    if (good) {
        Window window = {lib.SDL_CreateWindow("tactus", SDL_WINDOWPOS_CENTERED,
                                              SDL_WINDOWPOS_CENTERED, width, height,
                                              SDL_WINDOW_RESIZABLE)};
        good = window.window || fail();
        if (good) {
            lib.SDL_SetWindowMinimumSize(window.window, LEAST_WIDTH, LEAST_HEIGHT);
            good = run_window(&window, &viewer);
            lib.SDL_DestroyWindow(window.window);
        }
        free(window.pixels.at);
        lib.SDL_Quit();
    }
    close_viewer(&viewer);
    return good ? EXIT_OK : EXIT_BAD_INPUT;
}
