#include "screen.h"

#include <png.h>

enum { FONT_TOP = 32, FONT_COLUMNS = 32, GLYPH = 8, LETTER_WIDTH = 6 };

static SDL_Texture *load_texture(SDL_Renderer *renderer, const char *folder, const char *name) {
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&png, path)) {
        SDL_SetError("%s: %s", path, png.message);
        give_up(SDL_GetError());
    }
    png.format = PNG_FORMAT_RGBA;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, (int)png.width, (int)png.height, 32,
                                                          SDL_PIXELFORMAT_RGBA32);
    if (surface && !png_image_finish_read(&png, NULL, surface->pixels, surface->pitch, NULL))
        give_up(png.message);
    SDL_Texture *texture = surface ? SDL_CreateTextureFromSurface(renderer, surface) : NULL;
    if (!texture)
        give_up(SDL_GetError());
    SDL_FreeSurface(surface);
    return texture;
}

Screen screen_open(SDL_Renderer *renderer, const char *folder) {
    SDL_RenderSetLogicalSize(renderer, SCREEN_WIDTH, SCREEN_HEIGHT);
    return (Screen){.renderer = renderer,
                    .sprites = load_texture(renderer, folder, "sprites.png"),
                    .backdrop = load_texture(renderer, folder, "backdrop.png")};
}

// The backdrop is the sky, the mountains and the hills, one under another. The nearer scroll
// faster.
static void draw_backdrop(const Screen *screen) {
    for (int strip = 0; strip < 3; strip++) {
        SDL_Rect from = {0, strip * SCREEN_HEIGHT, SCREEN_WIDTH, SCREEN_HEIGHT};
        int shift = screen->left / (8 >> strip) % SCREEN_WIDTH;
        for (int x = -shift; x < SCREEN_WIDTH; x += SCREEN_WIDTH)
            SDL_RenderCopy(screen->renderer, screen->backdrop, &from,
                           &(SDL_Rect){x, 0, from.w, from.h});
    }
}

static void draw_sprite(const Screen *screen, int sprite, tac2_pose pose, SDL_RendererFlip flip) {
    tac_region from = sprite_region(sprite);
    SDL_Rect to = {(int)SDL_lroundf(pose.position.x) - TILE / 2 - screen->left,
                   (int)SDL_lroundf(pose.position.y) - TILE / 2, TILE, TILE};
    double degrees = SDL_round((double)tac2_angle_of(pose.rotation) * 57.29578);
    SDL_RenderCopyEx(screen->renderer, screen->sprites, &(SDL_Rect){from.x, from.y, TILE, TILE},
                     &to, degrees, NULL, flip);
}

static void draw_letters(const Screen *screen, const char *text, int x, int y, SDL_Color colour) {
    SDL_SetTextureColorMod(screen->sprites, colour.r, colour.g, colour.b);
    for (; *text; text++, x += LETTER_WIDTH) {
        int glyph = SDL_toupper(*text) - ' ';
        SDL_Rect from = {glyph % FONT_COLUMNS * GLYPH, FONT_TOP + glyph / FONT_COLUMNS * GLYPH,
                         GLYPH, GLYPH};
        SDL_RenderCopy(screen->renderer, screen->sprites, &from, &(SDL_Rect){x, y, GLYPH, GLYPH});
    }
    SDL_SetTextureColorMod(screen->sprites, 255, 255, 255);
}

static void draw_text(const Screen *screen, const char *text, int middle, int y) {
    int x = middle - (int)SDL_strlen(text) * LETTER_WIDTH / 2;
    for (int i = 0; i < 9; i++) // an outline
        draw_letters(screen, text, x + i % 3 - 1, y + i / 3 - 1, (SDL_Color){43, 33, 64});
    draw_letters(screen, text, x, y, (SDL_Color){255, 248, 232});
}

// Tiled numbers the tiles of the sheet from 1.
static void draw_tiles(const Screen *screen, const tac_tiled_chunk *chunk) {
    for (int i = 0; i < chunk->width * chunk->height; i++) {
        int column = chunk->column + i % chunk->width, row = chunk->row + i / chunk->width;
        bool in_view =
            (column + 1) * TILE > screen->left && column * TILE < screen->left + SCREEN_WIDTH;
        tac2_pose centre = {{((float)column + 0.5f) * TILE, ((float)row + 0.5f) * TILE}};
        uint32_t cell = chunk->cells[i];
        if (cell != 0 && in_view)
            draw_sprite(screen, (int)(cell & TAC_TILE_NUMBER) - 1, centre,
                        cell & TAC_TILE_FLIP_X ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
    }
}

// A point in the map is a hint, whose name is its text.
static void draw_map(const Screen *screen, const Game *game) {
    tac_tiled_info info = tac_tiled_get(game->map);
    for (size_t layer = 0; layer < info.layer_count; layer++) {
        for (size_t i = 0; i < info.layers[layer].chunk_count; i++)
            draw_tiles(screen, &info.layers[layer].chunks[i]);
        const tac_tiled_object *objects = info.layers[layer].objects;
        for (size_t i = 0; objects && i < info.layers[layer].count; i++)
            if (objects[i].form == TAC_TILED_POINT)
                draw_text(screen, objects[i].name, (int)objects[i].position.x - screen->left,
                          (int)objects[i].position.y);
    }
}

static void draw_actor(const Screen *screen, const Level *level, const Actor *actor) {
    tac2_body_desc body = tac2_body_get(level->world, actor->body);
    int flip = actor->facing < 0 ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE;
    if (actor == level->hero && level->state == DYING)
        flip |= SDL_FLIP_VERTICAL;
    draw_sprite(screen, actor->sprite, (tac2_pose){body.position, body.rotation},
                (SDL_RendererFlip)flip);
}

static void draw_line(tac2_vec from, tac2_vec to, const tac2_style *style, void *context) {
    const Screen *screen = context;
    float left = (float)screen->left;
    SDL_SetRenderDrawColor(screen->renderer, style->colour >> 16 & 255, style->colour >> 8 & 255,
                           style->colour & 255, 255);
    SDL_RenderDrawLineF(screen->renderer, from.x - left, from.y, to.x - left, to.y);
}

// The world as Tactus sees it, over a dimmed picture.
static void draw_colliders(Screen *screen, const tac2_world *world) {
    SDL_SetRenderDrawBlendMode(screen->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(screen->renderer, 20, 16, 32, 190);
    SDL_RenderFillRect(screen->renderer, NULL);
    float left = (float)screen->left;
    tac2_aabb view = {{left, 0}, {left + SCREEN_WIDTH, SCREEN_HEIGHT}};
    tac2_world_draw(world, &(tac2_draw_desc){.line = draw_line, .context = screen, .region = view});
}

static void draw_score(const Screen *screen, const Game *game) {
    const Level *level = &game->level;
    char text[80];
    snprintf(text, sizeof text, "Coins %d/%d   Time %d   Deaths %d", level->coins,
             level->coins_in_all, level->last_frame_played / FRAMES_A_SECOND, game->deaths);
    draw_text(screen, text, SCREEN_WIDTH / 2, 8);
    if (level->state == WON)
        draw_text(screen, "You made it! R plays again.", SCREEN_WIDTH / 2, 72);
}

void screen_draw(Screen *screen, const Game *game) {
    const Level *level = &game->level;
    int left = (int)SDL_lroundf(actor_position(game, level->hero).x) - SCREEN_WIDTH * 2 / 5;
    screen->left = SDL_max(0, SDL_min(left, tac_tiled_get(game->map).width * TILE - SCREEN_WIDTH));

    SDL_SetRenderDrawColor(screen->renderer, 0, 0, 0, 255);
    SDL_RenderClear(screen->renderer);
    draw_backdrop(screen);
    draw_map(screen, game);
    for (const Actor *actor = level->actors; actor < level->actors + MAX_ACTORS; actor++)
        if (actor != level->hero && tac2_body_exists(level->world, actor->body))
            draw_actor(screen, level, actor);
    draw_actor(screen, level, level->hero);
    if (screen->shows_colliders)
        draw_colliders(screen, level->world);
    draw_score(screen, game);
}
