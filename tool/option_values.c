#include "option_values.h"

#include "output.h"
#include "words.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_SIDE = 16, MOST_SIDE = 16384 }; // of a picture

static bool parse_number(const char *option, const char *text, int least, int most, int *number) {
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    if (end == text || *end || value < least || value > most)
        return complain("%s takes a whole number from %d to %d, not " QUOTE, option, least, most,
                        text);
    *number = (int)value;
    return true;
}

// `name_of` gives each choice's name, from 0 on, and then null.
static bool parse_choice(const char *option, const char *text, const char *(*name_of)(int),
                         int *choice) {
    char known[128] = "";
    for (*choice = 0; name_of(*choice); ++*choice) {
        if (tac_same_word(text, name_of(*choice)))
            return true;
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "", name_of(*choice));
    }
    return complain("%s takes one of %s, not " QUOTE, option, known, text);
}

bool parse_steps(const char *text, Options *options) {
    return parse_number("--steps", text, 0, INT_MAX, &options->steps);
}

bool parse_step(const char *text, Options *options) {
    return parse_number("--step", text, 0, INT_MAX, &options->steps);
}

bool parse_threads(const char *text, Options *options) {
    return parse_number("--threads", text, 1, TAC_MAX_THREADS, &options->threads);
}

static const char *index_name(int kind) { return tac_index_kind_name((tac_index_kind)kind); }

bool parse_index(const char *text, Options *options) {
    bool tree = tac_same_word(text, "quadtree") || tac_same_word(text, "octree");
    int kind;
    if (!parse_choice("--index", tree ? "tree" : text, index_name, &kind))
        return false;
    options->index = (tac_index_kind)kind;
    return true;
}

static const char *simd_name(int simd) { return tac_simd_name((tac_simd)simd); }

bool parse_simd(const char *text, Options *options) {
    int simd;
    if (!parse_choice("--simd", text, simd_name, &simd))
        return false;
    options->simd = (tac_simd)simd;
    return tac_simd_available(options->simd) || complain("--simd %s cannot run here", text);
}

// Reads up to `most` finite numbers with one of `gaps` between each two, and returns how many. It
// returns 0 if there is anything else.
static int read_numbers(const char *text, const char *gaps, double *numbers, int most) {
    for (int count = 0; count < most; text++) {
        // strtod() would take the "0x" of "0x10" for the start of a number.
        char word[64], *end = NULL;
        size_t length = strcspn(text, gaps);
        if (length == 0 || length >= sizeof word)
            return 0;
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        numbers[count] = strtod(word, &end);
        if (*end || !isfinite(numbers[count++]))
            return 0;
        text += length;
        if (!*text)
            return count;
    }
    return 0;
}

static bool are_whole(const double *numbers, int count, int least, int most) {
    bool whole = count > 0;
    for (int i = 0; i < count; i++)
        whole &= numbers[i] >= least && numbers[i] <= most && numbers[i] == floor(numbers[i]);
    return whole;
}

bool parse_output(const char *text, Options *options) {
    const char *dot = strrchr(text, '.');
    options->output = strcmp(text, "-") == 0 ? NULL : text;
    options->png = dot && tac_same_word(dot, ".png");
    return !options->output || options->png || (dot && tac_same_word(dot, ".svg")) ||
           complain("--output takes a name that ends in .svg or .png, not " QUOTE, text);
}

bool parse_size(const char *text, Options *options) {
    double sides[2] = {0};
    if (!are_whole(sides, read_numbers(text, "xX,", sides, 2), LEAST_SIDE, MOST_SIDE))
        return complain("--size takes WIDTHxHEIGHT or WIDTH, each from %d to %d, not " QUOTE,
                        LEAST_SIDE, MOST_SIDE, text);
    options->width = (int)sides[0];
    options->height = (int)sides[1];
    return true;
}

bool parse_angle(const char *text, Options *options) {
    options->has_angle = true;
    return (read_numbers(text, ",", options->angle, 2) == 2 && fabs(options->angle[1]) <= 90) ||
           complain("--angle takes YAW,PITCH in degrees, with a pitch from -90 to 90, not " QUOTE,
                    text);
}

bool parse_zoom(const char *text, Options *options) {
    return (read_numbers(text, "", &options->zoom, 1) == 1 && options->zoom > 0) ||
           complain("--zoom takes a positive number, not " QUOTE, text);
}

static const char *up_name(int choice) {
    static const char *const names[] = {"y", "-y", "z", "-z", NULL};
    return names[choice];
}

bool parse_up(const char *text, Options *options) {
    int choice;
    if (!parse_choice("--up", text, up_name, &choice))
        return false;
    options->up = (Up)(UP_Y + choice);
    return true;
}

bool parse_focus(const char *text, Options *options) {
    options->focus = text;
    return true;
}

bool parse_layer(const char *text, Options *options) {
    if (options->layer_count == TAC_MAX_LAYERS)
        return complain("--layer is given more than %d times", TAC_MAX_LAYERS);
    options->layers[options->layer_count++] = text;
    return true;
}

bool parse_threshold(const char *text, Options *options) {
    return parse_number("--threshold", text, 1, UINT8_MAX, &options->mask.threshold);
}

bool parse_tolerance(const char *text, Options *options) {
    double pixels;
    if (read_numbers(text, "", &pixels, 1) != 1 || pixels < 0)
        return complain("--tolerance takes a number of pixels, 0 or more, not " QUOTE, text);
    options->tolerance = (float)fmin(pixels, 2.0 * TAC_MAX_MASK_SIDE); // more changes nothing
    return true;
}

bool parse_region(const char *text, Options *options) {
    double at[4];
    if (read_numbers(text, ",", at, 4) != 4 || !are_whole(at, 2, 0, INT_MAX) ||
        !are_whole(at + 2, 2, 1, INT_MAX))
        return complain("--region takes X,Y,WIDTH,HEIGHT in whole pixels, not " QUOTE, text);
    options->mask.region = (tac_region){(int)at[0], (int)at[1], (int)at[2], (int)at[3]};
    return true;
}
