// Any bytes as the input of `tactus query`, with the scene in the file "scene" if there is one:
// each answer is one line of JSON, and the exit status says whether any was an error.
#include "commands.h"
#include "fuzz/folder.h"

typedef struct {
    char *text;
    size_t size;
} Capture;

static ExitStatus answer_in_memory(Job *job, FILE *input, Capture *output, Capture *errors) {
    FILE *const real[] = {stdin, stdout, stderr};
    stdin = input;
    stdout = open_memstream(&output->text, &output->size);
    stderr = open_memstream(&errors->text, &errors->size);
    ExitStatus status = answer_queries(job);
    fclose(stdin);
    fclose(stdout);
    fclose(stderr);
    stdin = real[0];
    stdout = real[1];
    stderr = real[2];
    return status;
}

// Returns whether any is an error.
static bool check_answers(Capture output) {
    bool any_error = false;
    for (size_t at = 0, length = 0; at < output.size; at += length + 1) {
        length = strcspn(output.text + at, "\n");
        EXPECT(output.text[at + length] == '\n');
        expect_plain_text(output.text + at, length);
        json_t *answer = json_loadb(output.text + at, length,
                                    JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, NULL);
        EXPECT(json_object_size(answer) > 0);
        any_error = any_error || json_object_get(answer, "error");
        json_decref(answer);
    }
    return any_error;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fill_folder(data, size);
    FILE *input = tac_file_open("input", NULL);
    if (!input)
        return 0;
    Job job = {.options = &(Options){.command = COMMAND_QUERY, .file = "scene"}};
    EXPECT(load_scene(&job, NULL) || !job.scene);
    EXPECT(opened_count > 1);
    Capture output = {0}, errors = {0};
    ExitStatus status = answer_in_memory(&job, input, &output, &errors);
    EXPECT(status == (check_answers(output) ? EXIT_BAD_INPUT : EXIT_OK));
    EXPECT((status == EXIT_OK) == (errors.size == 0));
    free(output.text);
    free(errors.text);
    end_job(&job);
    return 0;
}
