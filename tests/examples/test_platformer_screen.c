// Draws the platformer into memory. What is drawn of the hero must be what can be hit.
#include "screen.h"

#include "support/test.h"

static Game game;

static SDL_Surface *draw(bool shows_colliders, int *left) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, SCREEN_WIDTH, SCREEN_HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(surface);
    EXPECT(surface && renderer);
    Screen screen = screen_open(renderer, ASSETS);
    screen.shows_colliders = shows_colliders;
    screen_draw(&screen, &game);
    SDL_RenderPresent(renderer);
    SDL_DestroyRenderer(renderer);
    *left = screen.left;
    return surface;
}

static uint32_t pixel_of(const SDL_Surface *surface, int x, int y) {
    return ((const uint32_t *)surface->pixels)[y * surface->pitch / 4 + x];
}

static void expect_hero_drawn_on_its_skin(unsigned keys) {
    const Level *level = &game.level;
    game_step(&game, keys);
    int left, drawn = 0;
    tac2_body_set_position(level->world, level->hero->body, (tac2_vec){600, 100});
    SDL_Surface *with = draw(false, &left);
    tac2_body_set_position(level->world, level->hero->body, (tac2_vec){600, -100});
    SDL_Surface *without = draw(false, &left);
    tac2_body_set_position(level->world, level->hero->body, (tac2_vec){600, 100});

    tac2_filter skin = {TAC_LAYER(level->layers.skin)};
    for (int y = 100 - TILE; y < 100 + TILE; y++) {
        for (int x = 600 - TILE; x < 600 + TILE; x++) {
            tac2_vec middle = {(float)x + 0.5f, (float)y + 0.5f};
            bool differs = pixel_of(with, x - left, y) != pixel_of(without, x - left, y);
            EXPECT(differs == (tac2_world_point(level->world, middle, skin, NULL, 0) == 1));
            drawn += differs;
        }
    }
    EXPECT(drawn > 100);
    SDL_FreeSurface(with);
    SDL_FreeSurface(without);
}

TEST(the_hero_is_drawn_where_its_pixels_collide) {
    game_open(&game, ASSETS);
    expect_hero_drawn_on_its_skin(KEY_RIGHT);
    expect_hero_drawn_on_its_skin(KEY_LEFT);
    game_close(&game);
}

static bool is_bright(uint32_t pixel) { return pixel & 0x808080; }

TEST(the_overlay_outlines_the_ground_and_not_its_seams) {
    game_open(&game, ASSETS);
    int left, x = 4 * TILE + 5, top = 12 * TILE;
    SDL_Surface *surface = draw(true, &left);
    EXPECT(left == 0 && is_bright(pixel_of(surface, x, top)));
    EXPECT(!is_bright(pixel_of(surface, x, top + TILE)));
    SDL_FreeSurface(surface);
    game_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hero_is_drawn_where_its_pixels_collide),
        cmocka_unit_test(the_overlay_outlines_the_ground_and_not_its_seams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
