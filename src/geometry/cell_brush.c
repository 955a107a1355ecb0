// The cells that a brush covers, as a run in each row for each of its convex pieces.
#include "geometry/cell_grid.h"

typedef struct {
    PieceSearch search;
    const Spread *spread;
    Cells all;
    Memory *memory;
    CellsArray *runs;
} Brushing;

static Dvec centre_of(const Spread *spread, Coords cell) {
    Dvec centre = spread->centre;
    for (int k = 0; k < DIM; k++)
        centre = advance(centre, spread->step[k], cell.at[k]);
    return centre;
}

// The cells whose centres may be in `piece`.
static Cells cells_under(const Spread *spread, const Convex *piece) {
    Cells cells;
    for (int k = 0; k < DIM; k++) {
        Dvec normal = normalized(spread->across[k]);
        double origin = dot(spread->centre, normal), per_length = length_of(spread->across[k]);
        double low = (-convex_reach(piece, negated(normal)) - origin) * per_length;
        double high = (convex_reach(piece, normal) - origin) * per_length;
        cells.low[k] = cell_at(low - 1e-3) + 1;
        cells.high[k] = cell_at(high + 1e-3) + 1;
    }
    return cells;
}

// Goes along a row from `cell`, by `step` columns at a time, to the first centre that is in
// `piece`. Returns how many steps that took, which is `most` or more if there is none so near. A
// ray finds the place, and a test of the point decides.
static int steps_to_piece(const Spread *spread, const Convex *piece, Coords cell, int step,
                          int most) {
    double slack = TOUCH_TOLERANCE * convex_size(piece), pitch = length_of(spread->step[0]);
    if (convex_contains(piece, centre_of(spread, cell), slack))
        return 0;
    Line row = {centre_of(spread, cell), times(normalized(spread->step[0]), step), most * pitch};
    Impact impact = convex_raycast(&row, piece);
    if (!impact.hit)
        return most;
    int first = cell.at[0], before = cell_at(impact.at / pitch);
    for (int steps = before; steps <= before + 1; steps++) {
        cell.at[0] = first + steps * step;
        if (convex_contains(piece, centre_of(spread, cell), slack))
            return steps;
    }
    return most;
}

static Cells run_in_row(const Spread *spread, const Convex *piece, Coords start, int width) {
    Cells run = cube_around(start, 0);
    int skipped = steps_to_piece(spread, piece, start, 1, width);
    if (skipped >= width)
        return (Cells){{0}, {0}};
    run.low[0] += skipped;
    start.at[0] += width - 1;
    run.high[0] = start.at[0] + 1 - steps_to_piece(spread, piece, start, -1, width);
    return run;
}

// A run that lies on the one before makes that higher. Returns false if memory runs out.
static bool add_run(Brushing *brushing, Cells run) {
    CellsArray *runs = brushing->runs;
    if (runs->count > 0) {
        Cells *last = &runs->at[runs->count - 1], next = *last;
        next.low[1] = next.high[1]++;
        if (cells_equal(next, run)) {
            last->high[1]++;
            return true;
        }
    }
    if (!ARRAY_ROOM(brushing->memory, *runs, 1))
        return false;
    ARRAY_PUSH(*runs, run);
    return true;
}

static void brush_with(PieceSearch *search, const Piece *piece) {
    Brushing *brushing = (Brushing *)search;
    Cells cells = cells_shared(cells_under(brushing->spread, &piece->convex), brushing->all);
    if (cells_empty(cells))
        return;
    Coords start = first_cell(cells);
    do {
        Cells run = run_in_row(brushing->spread, &piece->convex, start, cells_side(cells, 0));
        if (!cells_empty(run) && !add_run(brushing, run))
            search->limit = -1;
    } while (search->limit >= 0 && next_row(cells, &start));
}

bool find_brushed_cells(const Spread *spread, Cells all, const Placed *brush, Memory *memory,
                        CellsArray *runs) {
    Brushing brushing = {{.found = brush_with}, spread, all, memory, runs};
    Convex extent = {TAC_SHAPE_BOX, .frame = frame_at(zero_vector())};
    spread_over(spread, all, &extent.from, &extent.to);
    aim_search(&brushing.search, brush, &extent, zero_vector());
    find_pieces(brush, &brushing.search);
    return brushing.search.limit >= 0;
}
