// Runs a fuzz target without libFuzzer: on each file, and then on seeded changes of them.
//
//     fuzz_NAME ROUNDS [FILE...]
//
// An input that fails is left in the file last-input, where the program ran.
#include "fuzz/fuzz.h"
#include "support/test.h"

enum { MOST_BYTES = 1 << 18, MOST_NOISE = 2048, LONGEST_RUN = 24 };

static const char last_input[] = "last-input";

typedef struct {
    uint8_t bytes[MOST_BYTES];
    int size;
} Input;

static void read_input(Input *input, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        fail_case(__FILE__, __LINE__, "%s cannot be opened", path);
    input->size = (int)fread(input->bytes, 1, MOST_BYTES, file);
    if (!feof(file))
        fail_case(__FILE__, __LINE__, "%s cannot be read, or has %d bytes or more", path,
                  MOST_BYTES);
    fclose(file);
}

static void make_noise(Input *input) {
    input->size = random_below(MOST_NOISE);
    for (int i = 0; i < input->size; i++)
        input->bytes[i] = (uint8_t)random_bits();
}

// Digits keep a text readable, so that the change gets past its parser.
static uint8_t other_byte(uint8_t old) {
    if (old >= '0' && old <= '9' && !one_in(8))
        return (uint8_t)('0' + random_below(10));
    return (uint8_t)(one_in(2) ? old ^ 1u << random_below(8) : random_bits());
}

// Changes a byte, or drops or repeats a run of them.
static void mutate(Input *input) {
    if (input->size == 0)
        return;
    int at = random_below(input->size), rest = input->size - at;
    int run = 1 + random_below(rest < LONGEST_RUN ? rest : LONGEST_RUN);
    uint8_t *place = &input->bytes[at];
    if (one_in(4)) {
        memmove(place, place + run, (size_t)(rest - run));
        input->size -= run;
    } else if (one_in(3) && input->size + run <= MOST_BYTES) {
        memmove(place + run, place, (size_t)rest);
        input->size += run;
    } else {
        *place = other_byte(*place);
    }
}

static void run(const Input *input) {
    size_t size = (size_t)input->size;
    FILE *file = fopen(last_input, "wb");
    EXPECT(file && fwrite(input->bytes, 1, size, file) == size && fclose(file) == 0);
    // Of just this size, so that the sanitizer sees a read past it.
    uint8_t *copy = malloc(size > 0 ? size : 1);
    EXPECT(copy);
    memcpy(copy, input->bytes, size);
    LLVMFuzzerTestOneInput(copy, size);
    free(copy);
}

int main(int argc, char **argv) {
    static Input input;
    char *end = NULL;
    long rounds = argc > 1 ? strtol(argv[1], &end, 10) : 0;
    if (!end || *end) {
        fprintf(stderr, "usage: %s ROUNDS [FILE...]\n", argv[0]);
        return 2;
    }
    char **files = argv + 2;
    int file_count = argc - 2;
    for (int i = 0; i < file_count; i++) {
        read_input(&input, files[i]);
        run(&input);
    }
    for (long round = 0; round < rounds; round++) {
        seed_case((uint64_t)round);
        if (file_count == 0 || one_in(4))
            make_noise(&input);
        else
            read_input(&input, files[random_below(file_count)]);
        for (int changes = 1 + random_below(3); changes > 0; changes--)
            mutate(&input);
        run(&input);
    }
    remove(last_input);
    printf("%d files and %ld made-up inputs passed\n", file_count, rounds);
    return 0;
}
