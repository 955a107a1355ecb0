// tactus query: the loop over the lines of standard input.
#include "commands.h"
#include "json.h"
#include "words.h"

// Images and meshes stay decoded from one query to the next, until they fill this much memory.
enum { MOST_ASSET_BYTES = 1 << 29 };

static bool answer(const Field *query, Job *job) {
    int dimensions = tac_scene_get(job->scene).dimensions;
    if (!tac_read_object(*query) || !tac_read_int(member(query, "dimensions"), 2, 3, &dimensions))
        return false;
    // With no dimensions, either build can find a misspelt key, and then says what is missing.
    return dimensions == 3 ? tool3_answer(query, job) : tool2_answer(query, job);
}

static bool answer_line(const TextFile *in, Job *job, tac_error *error) {
    char place[32];
    snprintf(place, sizeof place, "line %lld", in->first_line);
    job->world_error.status = TAC_OK;
    job->assets.budget = (Budget){0}; // each query is a load of its own
    Field query = root_field(tac_json_parse(in, &job->assets.budget, error), place, error);
    bool good = query.json && answer(&query, job);
    if (!good) {
        fputs("{\"error\": ", stdout);
        print_string(error->message);
        putchar('}');
    }
    putchar('\n');
    json_decref(query.json);
    if (job->assets.bytes > MOST_ASSET_BYTES)
        tac_assets_clear(&job->assets);
    return good;
}

ExitStatus answer_queries(Job *job) {
    TextFile in = {.file = stdin};
    tac_error error = {0}, first_error = {0};
    long long bad = 0;
    bool readable = true;
    // Each answer is flushed, so that another program can wait for it before it asks again.
    while (!in.ended && flush_output()) {
        readable = tac_text_read_line(&in, &error);
        if (!readable)
            break;
        if (!tac_text_is_blank(&in) && !answer_line(&in, job, &error) && bad++ == 0)
            first_error = error;
    }
    tac_text_free(&in);
    // A caller that reads only the answers would block us once a pipe had filled with complaints.
    if (bad > 0)
        complain("standard input: %s", first_error.message);
    if (bad > 1)
        complain("standard input: %lld queries were bad in all", bad);
    if (!readable)
        complain("standard input: %s", error.message);
    return bad == 0 && readable ? EXIT_OK : EXIT_BAD_INPUT;
}
