// The order of the solver's stages, and their division among threads.
#include "base/trig.h"
#include "dynamics/stages.h"

// A contact is a heavily damped spring. Its frequency is this share of that of the substeps.
#define STIFFNESS 0.2
#define DAMPING_RATIO 10.0

// These are in units, and units a second.
#define MAX_PUSH 3.0     // the speed at which overlapping bodies part
#define FLAT 0.01        // points whose gaps differ by less bear friction together
#define LEAST_BOUNCE 0.1 // a slower impact does not bounce

// Nor does an impact that this many steps of falling would give.
#define SETTLING_STEPS 4

enum { BOUNCE_PASSES = 8 };
enum { LEAST_CONTACTS_PER_TASK = 128, LEAST_BODIES_PER_TASK = 512 };

bool solver_set_body_count(Solver *solver, uint32_t count) {
    Memory *memory = solver->memory;
    uint32_t spare = 2 * MAX_LANES / RATE_FLOATS, room = count + spare;
    if (!ARRAY_RESERVE(memory, solver->gives, room) ||
        !ARRAY_RESERVE(memory, solver->gains, room) ||
        !ARRAY_RESERVE(memory, solver->keeps, room) ||
        !ARRAY_RESERVE(memory, solver->shifts, room) ||
        !ARRAY_RESERVE(memory, solver->velocities, room) ||
        !ARRAY_RESERVE(memory, solver->unpushed, room) ||
        !ARRAY_RESERVE(memory, solver->colours_used, room))
        return false;
    solver->body_count = count;
    for (uint32_t i = count; i < room; i++) {
        solver->gives.at[i] = (Give){{0}};
        solver->gains.at[i] = solver->keeps.at[i] = solver->velocities.at[i] = (Rates){{0}};
    }
    return true;
}

void solver_free(Solver *solver) {
    Memory *memory = solver->memory;
    ARRAY_FREE(memory, solver->gives);
    ARRAY_FREE(memory, solver->gains);
    ARRAY_FREE(memory, solver->keeps);
    ARRAY_FREE(memory, solver->velocities);
    ARRAY_FREE(memory, solver->shifts);
    ARRAY_FREE(memory, solver->colours_used);
    ARRAY_FREE(memory, solver->unpushed);
    ARRAY_FREE(memory, solver->run_numbers);
    ARRAY_FREE(memory, solver->order);
    ARRAY_FREE(memory, solver->batches);
    ARRAY_FREE(memory, solver->blows);
    ARRAY_FREE(memory, solver->budgets);
}

static Tuning tuning_of(SolverSettings settings) {
    double substep = (double)settings.dt / settings.substeps, unit = (double)settings.unit;
    double turn = 2 * PI * STIFFNESS; // of the spring, in a substep
    double damped = 2 * DAMPING_RATIO + turn, firmness = turn * damped;
    return (Tuning){.dt = settings.dt,
                    .substep = (float)substep,
                    .inverse_substep = (float)(1 / substep),
                    .push_rate = (float)(turn / damped / substep),
                    .mass_share = (float)(firmness / (1 + firmness)),
                    .max_push = (float)(MAX_PUSH * unit),
                    .flat = (float)(FLAT * unit),
                    .least_bounce = (float)(LEAST_BOUNCE * unit),
                    .settling_time = SETTLING_STEPS * settings.dt};
}

typedef struct {
    const Solver *solver;
    int stage;
    int first_colour, end_colour;
    uint32_t tasks;
} Work;

static void body_task(int task, void *context) {
    const Work *work = context;
    const Solver *solver = work->solver;
    uint32_t groups = ((solver->body_count + 1) * RATE_FLOATS + MAX_LANES - 1) / MAX_LANES;
    Slice share = slice_of(groups, task, work->tasks);
    kernels_of_colour(solver, 0)->bodies[work->stage](
        solver, (Slice){share.first * MAX_LANES, share.end * MAX_LANES});
}

static void run_on_bodies(const Solver *solver, BodyStage stage) {
    Work work = {solver, (int)stage,
                 .tasks = tasks_for(solver->jobs, solver->body_count, LEAST_BODIES_PER_TASK)};
    tac_jobs_run(solver->jobs, work.tasks, body_task, &work);
}

static void contact_task(int task, void *context) {
    const Work *work = context;
    const Solver *solver = work->solver;
    for (int colour = work->first_colour; colour < work->end_colour; colour++) {
        const SolverKernels *kernels = kernels_of_colour(solver, colour);
        uint32_t width = kernels->width;
        for (int points = 1; points <= MAX_CONTACT_POINTS; points++) {
            const Run *run = &solver->runs[colour][points - 1];
            Slice share = slice_of((run->count + width - 1) / width, task, work->tasks);
            if (share.first == share.end)
                continue;
            kernels->contacts[work->stage](&(Batches){
                solver, solver->order.at + run->first + share.first * width,
                min_u32(share.end * width, run->count) - share.first * width, points,
                solver->batches.at + run->offset + share.first * batch_size(kernels, points)});
        }
    }
}

static uint32_t contacts_between(const Solver *solver, int first_colour, int end_colour) {
    const Run *last = &solver->runs[end_colour - 1][MAX_CONTACT_POINTS - 1];
    return last->first + last->count - solver->runs[first_colour][0].first;
}

// For a stage that changes no body.
static void run_all_at_once(const Solver *solver, ContactStage stage) {
    uint32_t count = contacts_between(solver, 0, COLOURS + 1);
    Work work = {solver, (int)stage, 0, COLOURS + 1,
                 tasks_for(solver->jobs, count, LEAST_CONTACTS_PER_TASK)};
    tac_jobs_run(solver->jobs, work.tasks, contact_task, &work);
}

static void run_by_colour(const Solver *solver, ContactStage stage) {
    for (int colour = 0; colour <= COLOURS; colour++) {
        uint32_t count = contacts_between(solver, colour, colour + 1);
        if (count == 0)
            continue;
        Work work = {solver, (int)stage, colour, colour + 1,
                     colour < COLOURS ? tasks_for(solver->jobs, count, LEAST_CONTACTS_PER_TASK)
                                      : 1};
        tac_jobs_run(solver->jobs, work.tasks, contact_task, &work);
    }
}

// A body that strikes several things at once needs more than one pass to leave them all evenly.
static void run_bounces(Solver *solver, uint32_t count) {
    memcpy(solver->unpushed.at, solver->velocities.at, solver->body_count * sizeof(Rates));
    memset(solver->blows.at, 0, count * sizeof(Blow));
    run_all_at_once(solver, AIM_BOUNCE);
    for (int pass = 0; pass < BOUNCE_PASSES; pass++)
        run_by_colour(solver, BOUNCE);
    run_all_at_once(solver, REPORT_BLOWS);
    keep_to_budgets(solver, count);
    run_by_colour(solver, END_BOUNCE);
}

bool solver_run(Solver *solver, const Link *links, uint32_t count, SolverSettings settings) {
    solver->links = links;
    solver->tuning = tuning_of(settings);
    if (!schedule_links(solver, count))
        return false;
    bool bouncy = solver->is_bouncy;
    if (bouncy && (!ARRAY_RESERVE(solver->memory, solver->blows, count) ||
                   !ARRAY_RESERVE(solver->memory, solver->budgets, solver->body_count)))
        return false;
    run_all_at_once(solver, PREPARE);
    run_on_bodies(solver, START_STEP);
    run_by_colour(solver, WARM_START);
    for (int substep = 0; substep < settings.substeps; substep++) {
        if (substep > 0)
            run_on_bodies(solver, START_SUBSTEP);
        run_by_colour(solver, PUSH);
        run_on_bodies(solver, SHIFT);
        run_by_colour(solver, RELAX);
        if (bouncy)
            run_all_at_once(solver, TALLY);
    }
    run_all_at_once(solver, STORE);
    if (bouncy)
        run_bounces(solver, count);
    if (solver->has_pools)
        share_out_pools(solver, count);
    return true;
}
