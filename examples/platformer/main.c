// The window, the keyboard and the clock.
#include "recording.h"
#include "screen.h"

#include <errno.h>

static const char usage[] =
    "usage: platformer [--record FILE | --replay FILE]\n"
    "The arrows or A and D run, Space or Up jumps, and Down drops through a ledge.\n"
    "R restarts, Tab shows the colliders, and Escape quits.\n";

static unsigned key_of(SDL_Scancode code) {
    static const unsigned keys[SDL_NUM_SCANCODES] = {
        [SDL_SCANCODE_LEFT] = KEY_LEFT,   [SDL_SCANCODE_A] = KEY_LEFT,
        [SDL_SCANCODE_RIGHT] = KEY_RIGHT, [SDL_SCANCODE_D] = KEY_RIGHT,
        [SDL_SCANCODE_UP] = KEY_JUMP,     [SDL_SCANCODE_W] = KEY_JUMP,
        [SDL_SCANCODE_DOWN] = KEY_DOWN,   [SDL_SCANCODE_S] = KEY_DOWN,
        [SDL_SCANCODE_SPACE] = KEY_JUMP,  [SDL_SCANCODE_R] = KEY_RESTART};
    return keys[code];
}

typedef struct {
    unsigned held;
    unsigned pressed; // since the last frame, so that a quick tap is not lost
    Recording record, replay;
    bool quit;
} Input;

static void poll_keys(Input *input, Screen *screen) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) {
            input->quit = true;
        } else if (event.type == SDL_KEYUP) {
            input->held &= ~key_of(event.key.keysym.scancode);
        } else if (event.type == SDL_KEYDOWN && !event.key.repeat) {
            SDL_Scancode code = event.key.keysym.scancode;
            input->held |= key_of(code);
            input->pressed |= key_of(code);
            input->quit |= code == SDL_SCANCODE_ESCAPE;
            screen->shows_colliders ^= code == SDL_SCANCODE_TAB;
        }
    }
}

static void play_frame(Game *game, Input *input) {
    unsigned keys = input->held | input->pressed;
    input->pressed = 0;
    if (input->replay.file && !recording_read(&input->replay, &keys)) {
        input->quit = true;
        return;
    }
    if (input->record.file)
        recording_write(&input->record, keys);
    game_step(game, keys);
}

// Every frame takes the same step, however fast the screen is, so the same keys give the same game.
static void play(Game *game, Screen *screen, Input *input) {
    Uint64 frame_time = SDL_GetPerformanceFrequency() / FRAMES_A_SECOND;
    Uint64 due = SDL_GetPerformanceCounter();
    while (!input->quit) {
        poll_keys(input, screen);
        Uint64 now = SDL_GetPerformanceCounter();
        if (now < due) {
            SDL_Delay(1);
            continue;
        }
        if (now - due > 10 * frame_time) // after a stall, go on rather than catch up
            due = now;
        for (; due <= now && !input->quit; due += frame_time)
            play_frame(game, input);
        screen_draw(screen, game);
        SDL_RenderPresent(screen->renderer);
    }
}

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) {
        SDL_SetError("%s: %s", path, strerror(errno));
        give_up(SDL_GetError());
    }
    return file;
}

int main(int count, char **arguments) {
    Input input = {0};
    if (count == 3 && strcmp(arguments[1], "--replay") == 0) {
        input.replay.file = open_file(arguments[2], "r");
    } else if (count == 3 && strcmp(arguments[1], "--record") == 0) {
        input.record.file = open_file(arguments[2], "wx"); // never over an earlier one
    } else if (count != 1) {
        fputs(usage, stderr);
        return 2;
    }

    static Game game;
    game_open(&game, ASSETS);
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(3 * SCREEN_WIDTH, 3 * SCREEN_HEIGHT, SDL_WINDOW_RESIZABLE,
                                    &window, &renderer) != 0)
        give_up(SDL_GetError());
    // With no display SDL draws to nowhere, which would look like a hang.
    if (!input.replay.file && strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)
        give_up("there is no display to open a window on");
    SDL_SetWindowTitle(window, "Tactus platformer");
    Screen screen = screen_open(renderer, ASSETS);

    play(&game, &screen, &input);
    printf("%s, with %d of %d coins. Deaths: %d.\n", game.level.state == WON ? "Won" : "Not won",
           game.level.coins, game.level.coins_in_all, game.deaths);

    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    game_close(&game);
    if (input.record.file)
        recording_flush(&input.record);
    FILE *file = input.record.file ? input.record.file : input.replay.file;
    if (file && fclose(file) != 0)
        give_up("the recording could not be saved");
    return 0;
}
