// Finding the solid cells that a search reaches. A small region is read as rows of bits, and these
// are merged into boxes. A large one is halved, and the nearer half goes first.
#include "geometry/lattice.h"

enum {
    MAX_ROWS = 256,
    // How many more cells across than the search's own box a region may be, to be read at once.
    LEEWAY = DIM == 2 ? 16 : 8
};

// Makes up for the rounding of a coordinate.
#define ROUNDING 1e-12

// When a search is near a box, as shares of its motion.
typedef struct {
    double enter, leave; // never, if `enter` is the greater
    double gap;          // the square of its distance from the box around the whole way
} Visit;

ALWAYS_INLINE Visit visit_box(const PieceSearch *search, Dvec low, Dvec high) {
    Visit visit = {0, search->limit, 0};
    for (int k = 0; k < DIM; k++) {
        double slack = ROUNDING * (fabs(low.at[k]) + fabs(high.at[k]) + fabs(search->low.at[k]));
        double from = low.at[k] - search->high.at[k] - slack;
        double to = high.at[k] - search->low.at[k] + slack;
        double rate = search->motion.at[k], way = 0;
        if (rate != 0) {
            double one = (from - search->margin) / rate, other = (to + search->margin) / rate;
            visit.enter = greater(visit.enter, lesser(one, other));
            visit.leave = lesser(visit.leave, greater(one, other));
            way = rate * search->limit;
        }
        double gap = greater(greater(from - greater(way, 0), lesser(way, 0) - to), 0);
        visit.gap += gap * gap;
    }
    double margin = greater(search->margin, 0);
    visit.leave = visit.gap > margin * margin ? -1 : visit.leave;
    return visit;
}

bool search_reaches_box(const PieceSearch *search, Dvec low, Dvec high) {
    Visit visit = visit_box(search, low, high);
    return visit.enter <= visit.leave;
}

ALWAYS_INLINE Visit visit_cells(const CellSearch *search, Cells cells) {
    Dvec low, high;
    spread_over(&search->spread, cells, &low, &high);
    return visit_box(search->pieces, low, high);
}

// The search on one axis of the lattice, in cells.
typedef struct {
    double low, high; // the cells between these reach its box, where that starts
    double rate, per_margin;
} Track;

typedef struct {
    CellSearch *search;
    Track tracks[DIM];
} Finder;

static Track track_of(const CellSearch *search, int axis) {
    const PieceSearch *pieces = search->pieces;
    Dvec across = search->spread.across[axis];
    Track track = {.rate = dot(across, pieces->motion)};
    for (int k = 0; k < DIM; k++) {
        if (across.at[k] == 0)
            continue;
        double one = (pieces->low.at[k] - search->spread.high.at[k]) * across.at[k];
        double other = (pieces->high.at[k] - search->spread.low.at[k]) * across.at[k];
        track.low += lesser(one, other);
        track.high += greater(one, other);
        track.per_margin += fabs(across.at[k]);
    }
    return track;
}

// The cells that the search reaches between two times.
ALWAYS_INLINE Cells cells_reached(const Finder *finder, double enter, double leave) {
    const double spare = 1e-6;
    Cells cells;
    for (int k = 0; k < DIM; k++) {
        const Track *track = &finder->tracks[k];
        double one = track->rate * enter, other = track->rate == 0 ? 0 : track->rate * leave;
        double margin = greater(finder->search->pieces->margin, 0) * track->per_margin + spare +
                        ROUNDING * fabs(one);
        cells.low[k] = cell_at(track->low + lesser(one, other) - margin) + 1;
        cells.high[k] = cell_at(track->high + greater(one, other) + margin) + 1;
    }
    return cells;
}

static void offer(CellSearch *search, Cells block) {
    Visit visit = visit_cells(search, block);
    if (visit.enter <= visit.leave)
        search->found(search, block);
}

// Takes `run` from `count` rows if each of them has all of it.
static inline bool take_run(uint64_t *rows, int count, uint64_t run) {
    for (int i = 0; i < count; i++)
        if ((rows[i] & run) != run)
            return false;
    for (int i = 0; i < count; i++)
        rows[i] &= ~run;
    return true;
}

// The unbroken run of bits in `row` that holds the bit `seed`.
static inline uint64_t run_around(uint64_t row, uint64_t seed) {
    uint64_t gaps_below = ~row & (seed - 1);
    uint64_t first = gaps_below ? (uint64_t)2 << highest_bit(gaps_below) : 1;
    return row & ~(row + first) & (0 - first);
}

// Takes `run` out of `row`, one of the rows of `region`, and then out of as many rows and slices on
// either side as have it too. `block` is that run.
static inline Cells grow_block(Cells region, uint64_t *row, uint64_t run, Cells block) {
    for (int k = 1, pitch = 1, count = 1; k < DIM; k++) {
        for (; block.low[k] > region.low[k] && take_run(row - pitch, count, run); row -= pitch)
            block.low[k]--;
        while (block.high[k] < region.high[k] &&
               take_run(row + pitch * cells_side(block, k), count, run))
            block.high[k]++;
        count = cells_side(block, k);
        pitch *= cells_side(region, k);
    }
    return block;
}

// Offers the solid cells of `reached`, in blocks that may grow to the edges of `region`.
static void merge_rows(CellSearch *search, Cells region, Cells reached) {
    uint64_t rows[MAX_ROWS];
    search->lattice->reader->read_rows(search->lattice->store, region, rows);
    uint64_t wanted = low_bits(cells_side(reached, 0)) << (reached.low[0] - region.low[0]);
    Coords start = first_cell(reached);
    do {
        uint64_t *row = rows + row_number(region, start);
        while (*row & wanted && search->pieces->limit >= 0) {
            uint64_t seed = (uint64_t)1 << lowest_bit(*row & wanted);
            uint64_t run = search->singly ? seed : run_around(*row, seed);
            *row &= ~run;
            Cells block = cube_around(start, 0);
            block.low[0] = region.low[0] + lowest_bit(run);
            block.high[0] = region.low[0] + highest_bit(run) + 1;
            offer(search, search->singly ? block : grow_block(region, row, run, block));
        }
    } while (next_row(reached, &start));
}

static bool is_small(const Finder *finder, Cells region) {
    bool small = cells_side(region, 0) <= WORD_BITS && row_count(region) <= MAX_ROWS;
    int leeway = finder->search->singly ? LEEWAY / 4 : LEEWAY;
    for (int k = 0; k < DIM; k++)
        small &= cells_side(region, k) <= finder->tracks[k].high - finder->tracks[k].low + leeway;
    return small;
}

// Searches the part of `within` that is reached between two times, if that is small. If not, it
// returns the part. A block may take a cell more on each side, so none is cut off where it matters.
ALWAYS_INLINE Cells search_if_small(const Finder *finder, Cells within, double enter,
                                    double leave) {
    const Cells nothing = {{0}, {0}};
    Cells reached = cells_shared(within, cells_reached(finder, enter, leave));
    if (cells_empty(reached))
        return nothing;
    Cells region = cells_shared(within, cells_grown(reached, !finder->search->singly));
    if (!is_small(finder, region))
        return region;
    merge_rows(finder->search, region, reached);
    return nothing;
}

static void search_patch(const Finder *finder, Patch patch);

static void search_halves(const Finder *finder, Cells region) {
    const Lattice *lattice = finder->search->lattice;
    Cells halves[2];
    Patch patches[2];
    Visit visits[2];
    split_cells(region, halves);
    for (int i = 0; i < 2; i++) {
        patches[i] = lattice->reader->patch(lattice->store, halves[i]);
        visits[i] = visit_cells(finder->search, patches[i].box);
    }
    int nearer = visits[0].enter == visits[1].enter ? visits[1].gap < visits[0].gap
                                                    : visits[1].enter < visits[0].enter;
    for (int i = 0; i < 2; i++)
        if (!patch_empty(patches[i ^ nearer]))
            search_patch(finder, patches[i ^ nearer]);
}

static void search_patch(const Finder *finder, Patch patch) {
    CellSearch *search = finder->search;
    Visit visit = visit_cells(search, patch.box);
    if (visit.enter > visit.leave)
        return;
    if (patch_filled(patch) && !search->singly) {
        search->found(search, patch.box);
        return;
    }
    Cells region = search_if_small(finder, patch.box, visit.enter, visit.leave);
    if (!cells_empty(region))
        search_halves(finder, region);
}

void search_cells(CellSearch *search) {
    const Lattice *lattice = search->lattice;
    Finder finder; // not zeroed, which would cost as much as filling it in
    finder.search = search;
    for (int k = 0; k < DIM; k++)
        finder.tracks[k] = track_of(search, k);
    Cells region = search_if_small(&finder, lattice->box, 0, search->pieces->limit);
    if (cells_empty(region))
        return;
    Patch patch = lattice->reader->patch(lattice->store, region);
    if (!patch_empty(patch))
        search_patch(&finder, patch);
}

// The box gets its own origin, so that its tolerances follow its size and not its place.
static void found_box(CellSearch *search, Cells block) {
    const Lattice *lattice = search->lattice;
    Piece piece = {.convex = box_of_cells(lattice->frame, block, lattice->cell),
                   .part = cell_number(lattice->size, first_cell(block))};
    Convex *box = &piece.convex;
    box->frame.origin = point_to_world(lattice->frame, box->from);
    box->to = subtract(box->to, box->from);
    box->from = zero_vector();
    search->pieces->found(search->pieces, &piece);
}

void lattice_pieces(const Lattice *lattice, PieceSearch *search) {
    CellSearch cells = {lattice, search, spread_of_boxes(lattice->cell), found_box};
    search_cells(&cells);
}
