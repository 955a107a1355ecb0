// Newton's rule, that a point leaves at a share of the speed it came with, can make energy where
// there is friction or more than one contact. So bounces give back no more than their contacts took
// (after Stronge, "Rigid Body Collisions with Friction", 1990). Bodies that bounce off each other
// share one budget, and are all scaled back alike, which keeps their momentum.
#include "dynamics/stages.h"

#include <math.h>

static uint32_t keeper_of(Budget *budgets, uint32_t body) {
    while (budgets[body].keeper != body)
        body = budgets[body].keeper = budgets[budgets[body].keeper].keeper;
    return body;
}

static void add_blow(Blow *sum, const Blow *blow) {
    *sum = (Blow){.taken = sum->taken + blow->taken,
                  .early = sum->early + blow->early,
                  .late = sum->late + blow->late};
}

// A body that is squeezed can spring out of a contact that was never struck, which spends some of
// the budget too. A dull contact is left out, or a heavy load that settles would deaden a light
// ball.
static bool counts(const Link *link, const Blow *blow) {
    return blow->struck || (link->bouncy && blow->taken < 0);
}

static void pool_blow(Budget *budgets, const Link *link, const Blow *blow) {
    uint32_t keeper = keeper_of(budgets, link->bodies[0]);
    uint32_t other = link->bodies[1] == NONE ? keeper : keeper_of(budgets, link->bodies[1]);
    add_blow(&budgets[keeper].sum, blow);
    if (other != keeper) {
        add_blow(&budgets[keeper].sum, &budgets[other].sum);
        budgets[other].keeper = keeper;
    }
}

// A share s of the bounces gives the energy s * early + s * s * (late - early) / 2.
static float affordable_share(const Blow *sum) {
    double taken = sum->taken > 0 ? (double)sum->taken : 0, early = (double)sum->early;
    double growth = (double)sum->late - early;
    if (early + growth / 2 <= taken)
        return 1;
    double share = (sqrt(early * early + 2 * growth * taken) - early) / growth;
    return share > 0 && share <= 1 ? (float)share : 0;
}

void keep_to_budgets(Solver *solver, uint32_t count) {
    Budget *budgets = solver->budgets.at;
    for (uint32_t body = 0; body < solver->body_count; body++)
        budgets[body] = (Budget){body};
    for (uint32_t i = 0; i < count; i++)
        if (counts(&solver->links[i], &solver->blows.at[i]))
            pool_blow(budgets, &solver->links[i], &solver->blows.at[i]);
    for (uint32_t body = 0; body < solver->body_count; body++)
        if (budgets[body].keeper == body)
            budgets[body].share = affordable_share(&budgets[body].sum);
    for (uint32_t body = 0; body < solver->body_count; body++) {
        float share = budgets[body].share = budgets[keeper_of(budgets, body)].share;
        const float *before = solver->unpushed.at[body].at;
        float *after = solver->velocities.at[body].at;
        for (int k = 0; k < RATE_FLOATS && share < 1; k++)
            after[k] = before[k] + share * (after[k] - before[k]);
    }
}
