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

// Returns how many bytes their batches need.
static size_t lay_out_runs(Solver *solver) {
    uint32_t first = 0;
    size_t offset = 0;
    for (int colour = 0; colour <= COLOURS; colour++) {
        const SolverKernels *kernels = kernels_of_colour(solver, colour);
        for (int points = 1; points <= MAX_CONTACT_POINTS; points++) {
            Run *run = &solver->runs[colour][points - 1];
            uint32_t count = run->count;
            *run = (Run){first, 0, offset};
            first += count;
            offset += (count + kernels->width - 1) / kernels->width * batch_size(kernels, points);
        }
    }
    return offset;
}

bool schedule_links(Solver *solver, uint32_t count) {
    if (!ARRAY_RESERVE(solver->memory, solver->colours, count) ||
        !ARRAY_RESERVE(solver->memory, solver->order, count))
        return false;
    const Link *links = solver->links;
    uint8_t *colours = solver->colours.at;
    memset(solver->colours_used.at, 0, solver->body_count * sizeof(uint32_t));
    memset(solver->runs, 0, sizeof solver->runs);
    solver->pooled = 0;
    for (uint32_t i = 0; i < count; i++) {
        solver->pooled += links[i].pool_offset != 0;
        if (!is_solved(&links[i]))
            continue;
        int colour = take_colour(solver->colours_used.at, &links[i]);
        colours[i] = (uint8_t)colour;
        solver->runs[colour][links[i].point_count - 1].count++;
    }
    size_t bytes = lay_out_runs(solver);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_solved(&links[i]))
            continue;
        Run *run = &solver->runs[colours[i]][links[i].point_count - 1];
        solver->order.at[run->first + run->count++] = i;
    }
    return ARRAY_RESERVE(solver->memory, solver->batches, bytes);
}
