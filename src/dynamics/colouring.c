// Sorting contacts into colours, so that no two of a colour share a body. Doing it anew each step
// costs a few nanoseconds a contact, and leaves no graph to keep up.
#include "dynamics/stages.h"

// A contact with something immovable takes the last colour that is free, and so has the last word.
static int take_colour(uint32_t *used, const Link *link) {
    uint32_t a = link->bodies[0], b = link->bodies[1];
    uint32_t free_colours = ~(used[a] | (b == NONE ? 0 : used[b]));
    if (free_colours == 0)
        return COLOURS;
    int colour = b == NONE ? highest_bit(free_colours) : lowest_bit(free_colours);
    used[a] |= 1u << colour;
    used[b == NONE ? a : b] |= 1u << colour;
    return colour;
}

// A run's number counts through the colours, and within each through the numbers of points.
enum { RUNS = (COLOURS + 1) * MAX_CONTACT_POINTS, NO_RUN = RUNS };

// Turns the size of each run into where it starts. Returns how many bytes their batches need.
static size_t lay_out_runs(Solver *solver, uint32_t sizes[RUNS]) {
    uint32_t first = 0;
    size_t offset = 0;
    for (int run = 0; run < RUNS; run++) {
        int colour = run / MAX_CONTACT_POINTS, points = run % MAX_CONTACT_POINTS + 1;
        const SolverKernels *kernels = kernels_of_colour(solver, colour);
        uint32_t count = sizes[run];
        solver->runs[colour][points - 1] = (Run){first, count, offset};
        sizes[run] = first;
        first += count;
        offset += (count + kernels->width - 1) / kernels->width * batch_size(kernels, points);
    }
    return offset;
}

// As a pile builds up, growing bit by bit would leave a trail of large freed blocks.
static bool reserve_batches(Solver *solver, size_t bytes) {
    if (bytes <= solver->batches.capacity)
        return true;
    ARRAY_FREE(solver->memory, solver->batches);
    return ARRAY_RESERVE(solver->memory, solver->batches, bytes + bytes / 2);
}

bool schedule_links(Solver *solver, uint32_t count) {
    if (!ARRAY_RESERVE(solver->memory, solver->run_numbers, count) ||
        !ARRAY_RESERVE(solver->memory, solver->order, count))
        return false;
    const Link *links = solver->links;
    uint8_t *runs = solver->run_numbers.at;
    uint32_t *used = solver->colours_used.at, *order = solver->order.at, places[RUNS + 1] = {0};
    memset(used, 0, solver->body_count * sizeof *used);
    unsigned pooled = 0, bouncy = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Link link = links[i];
        pooled |= link.pool_offset;
        bouncy |= link.bouncy;
        int run = is_solved(&link)
                      ? take_colour(used, &link) * MAX_CONTACT_POINTS + link.point_count - 1
                      : NO_RUN;
        runs[i] = (uint8_t)run;
        places[run]++;
    }
    solver->has_pools = pooled;
    solver->is_bouncy = bouncy;
    size_t bytes = lay_out_runs(solver, places);
    for (uint32_t i = 0; i < count; i++)
        if (runs[i] != NO_RUN)
            order[places[runs[i]]++] = i;
    return reserve_batches(solver, bytes);
}
