// The tactus command. It uses the library through the public API alone, and shares with the io
// library only the code that reads JSON, which does too.
#include "commands.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static ExitStatus do_job(Job *job) {
    const Options *options = job->options;
    if (options->help) {
        print_help(options->command);
        return EXIT_OK;
    }
    if (options->version) {
        puts("tactus " TAC_VERSION);
        return EXIT_OK;
    }
    if (options->command == COMMAND_INFO)
        return print_info(options);
    if (options->command == COMMAND_OUTLINE)
        return print_outline(options);
    if (options->command == COMMAND_VIEW)
        return view_scene(options);
    tac_error error = {0};
    if (options->file && !load_scene(job, &error)) {
        complain("%s", error.message);
        return EXIT_BAD_INPUT;
    }
    if (options->command == COMMAND_DRAW)
        return draw_scene(job);
    if (options->command == COMMAND_QUERY)
        return answer_queries(job);
    return is_flat(job) ? tool2_run(job) : tool3_run(job);
}

// A closed pipe or a file at its size limit then fails the write, which can be reported.
static void ignore_write_signals(void) {
#ifdef SIGPIPE
    signal(SIGPIPE, SIG_IGN);
#endif
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN);
#endif
}

int main(int count, char **arguments) {
    ignore_write_signals();
    Options options;
    if (!parse_options(count, arguments, &options))
        return EXIT_WRONG_CALL;
    Job job = {.options = &options};
    ExitStatus status = do_job(&job);
    if (!flush_output()) {
        complain("cannot write to standard output: %s", strerror(errno));
        status = EXIT_BAD_INPUT;
    }
    end_job(&job);
    return (int)status;
}
