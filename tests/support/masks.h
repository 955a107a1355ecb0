// Seeded random masks, each kept beside the plain pixels that it was made from.
#ifndef TACTUS_TESTS_MASKS_H
#define TACTUS_TESTS_MASKS_H

#include "support/shapes.h"

typedef struct {
    int width, height;
    uint8_t *alpha;
    Shape shape;
} Sprite;

static inline bool solid_at(const Sprite *sprite, int64_t x, int64_t y) {
    return x >= 0 && x < sprite->width && y >= 0 && y < sprite->height &&
           sprite->alpha[y * sprite->width + x];
}

// Paint it, then call finish_sprite().
static inline Sprite blank_sprite(int width, int height) {
    Sprite sprite = {width, height, .alpha = calloc((size_t)width * (size_t)height, 1)};
    EXPECT(sprite.alpha);
    return sprite;
}

static inline void paint(Sprite *sprite, int x, int y, bool solid) {
    sprite->alpha[(size_t)y * (size_t)sprite->width + (size_t)x] = solid ? 255 : 0;
}

static inline Sprite finish_sprite(Sprite sprite) {
    tac_image image = {sprite.alpha, sprite.width, sprite.height, .format = TAC_PIXELS_ALPHA};
    sprite.shape = tac2_mask(&image, NULL, NULL);
    EXPECT(sprite.shape.kind == TAC_SHAPE_MASK);
    return sprite;
}

static inline void free_sprite(Sprite *sprite) {
    free(sprite->alpha);
    tac2_shape_release(&sprite->shape);
}

// Rows of '#' and '.', each ended by a space or by the end of the text.
static inline Sprite drawn_sprite(const char *rows) {
    int width = (int)strcspn(rows, " "), height = ((int)strlen(rows) + 1) / (width + 1);
    Sprite sprite = blank_sprite(width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            paint(&sprite, x, y, rows[y * (width + 1) + x] == '#');
    return finish_sprite(sprite);
}

static inline Sprite filled_sprite(int width, int height) {
    Sprite sprite = blank_sprite(width, height);
    memset(sprite.alpha, 255, (size_t)width * (size_t)height);
    return finish_sprite(sprite);
}

// An ellipse or a rectangle.
static inline void paint_blot(Sprite *sprite, bool solid) {
    int cx = random_below(sprite->width), rx = 1 + random_below(sprite->width / 2 + 1);
    int cy = random_below(sprite->height), ry = 1 + random_below(sprite->height / 2 + 1);
    bool round = one_in(2);
    for (int y = 0; y < sprite->height; y++) {
        for (int x = 0; x < sprite->width; x++) {
            double u = (double)(x - cx) / rx, v = (double)(y - cy) / ry;
            if (round ? u * u + v * v < 1 : fabs(u) < 1 && fabs(v) < 1)
                paint(sprite, x, y, solid);
        }
    }
}

// Blots with holes, or dust, or both. Now and then it is empty or full.
static inline Sprite random_sprite(int width, int height) {
    Sprite sprite = blank_sprite(width, height);
    int pixels = width * height;
    if (one_in(8))
        memset(sprite.alpha, 255, (size_t)pixels);
    for (int blots = random_below(5); blots > 0; blots--)
        paint_blot(&sprite, true);
    for (int holes = random_below(3); holes > 0; holes--)
        paint_blot(&sprite, false);
    for (int dust = random_below(one_in(4) ? pixels + 1 : 4); dust > 0; dust--)
        sprite.alpha[random_below(pixels)] ^= 255;
    return finish_sprite(sprite);
}

static inline Sprite random_sprite_up_to(int side) {
    int width = 1 + random_below(side);
    return random_sprite(width, 1 + random_below(side));
}

// Factors that keep products exact, often unequal or negative.
static inline Vec random_cell(void) {
    static const float sizes[] = {1, 1, 0.5f, 2, 1.5f, 3};
    Vec cell;
    cell.x = sizes[random_below(6)];
    cell.y = one_in(3) ? sizes[random_below(6)] : cell.x;
    cell.x *= one_in(4) ? -1 : 1;
    cell.y *= one_in(4) ? -1 : 1;
    return cell;
}

// A multiple of `step`, from -`range` to `range`.
static inline float random_multiple(float step, float range) {
    int steps = (int)(range / step);
    return step * (float)(random_below(2 * steps + 1) - steps);
}

static inline Pose pose_at(float x, float y) { return (Pose){.position = {x, y}}; }

static inline Vec turned(Vec v, Rotation rotation) {
    float c = rotation.c == 0 && rotation.s == 0 ? 1 : rotation.c;
    return (Vec){c * v.x - rotation.s * v.y, rotation.s * v.x + c * v.y};
}

static inline Vec placed_point(Pose pose, Vec local) {
    Vec offset = turned(local, pose.rotation);
    return (Vec){pose.position.x + offset.x, pose.position.y + offset.y};
}

static inline Pose moved_pose(Pose pose, Vec direction, float amount) {
    pose.position.x += direction.x * amount;
    pose.position.y += direction.y * amount;
    return pose;
}

// A pixel as a box in the mask's frame.
static inline Shape pixel_box(const Sprite *sprite, int x, int y) {
    Shape unit = tac2_box_between((Vec){(float)x, (float)y}, (Vec){(float)x + 1, (float)y + 1});
    return tac2_shape_scaled(unit, sprite->shape.scale);
}

static inline void expect_vec(Vec got, Vec want, double tolerance, const char *text,
                              const char *file, int line) {
    if (!(hypotf(got.x - want.x, got.y - want.y) <= tolerance))
        fail_case(file, line, "%s is (%g, %g), not (%g, %g)", text, got.x, got.y, want.x, want.y);
}

#define EXPECT_VEC(got, want, tolerance) expect_vec(got, want, tolerance, #got, __FILE__, __LINE__)

#endif
