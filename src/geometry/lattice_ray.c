// Rays through a lattice. A ray goes from one block of like cells to the next, so it crosses empty
// space in a few steps. Where it passes an edge or a corner, it looks at every cell that meets
// there, so it cannot leak.
#include "geometry/lattice.h"

// A ray that passes a corner by this share of the distance gone has hit it. That is enough to make
// up for the rounding of its direction.
#define GRAZE 1e-14

// A ray in units of cells, mirrored so that it heads up each axis. Cell c is then cell -1 - c.
typedef struct {
    const Lattice *lattice;
    Dvec origin, rate, pace; // `pace` is the distance that a cell takes: 1 / rate
    bool mirrored[DIM];
    Cells box; // of the lattice
    double reach;
} Walk;

// How far a walk has got. It has just entered `cell`, and touches the cells from `from` to there.
typedef struct {
    double distance;
    Coords from, cell;
} Stage;

static Cells mirror_cells(const Walk *walk, Cells cells) {
    Cells result;
    for (int k = 0; k < DIM; k++) {
        result.low[k] = walk->mirrored[k] ? -cells.high[k] : cells.low[k];
        result.high[k] = walk->mirrored[k] ? -cells.low[k] : cells.high[k];
    }
    return result;
}

static Coords mirror_cell(const Walk *walk, Coords cell) {
    for (int k = 0; k < DIM; k++)
        cell.at[k] = walk->mirrored[k] ? -1 - cell.at[k] : cell.at[k];
    return cell;
}

// `start` is the cells that touch the origin. The walk agrees with them on which lines that is on.
static Walk begin_walk(const Lattice *lattice, const Line *ray, Cells start) {
    Walk walk = {lattice, .reach = ray->reach};
    for (int k = 0; k < DIM; k++) {
        double rate = ray->direction.at[k] / lattice->cell.at[k];
        double origin =
            cells_side(start, k) == 2 ? start.low[k] + 1 : ray->origin.at[k] / lattice->cell.at[k];
        walk.mirrored[k] = rate < 0;
        walk.origin.at[k] = rate < 0 ? -origin : origin;
        walk.rate.at[k] = fabs(rate);
        walk.pace.at[k] = rate == 0 ? 0 : 1 / fabs(rate);
    }
    walk.box = mirror_cells(&walk, lattice->box);
    return walk;
}

static double distance_to_line(const Walk *walk, int axis, int line) {
    return (line - walk->origin.at[axis]) * walk->pace.at[axis];
}

// Moves on to `distance`, where the ray crosses `line` on `axis`. It gets to no cell past `last`.
static void move_to(const Walk *walk, Stage *stage, double distance, int axis, int line,
                    const int last[DIM]) {
    stage->distance = distance;
    for (int k = 0; k < DIM; k++) {
        double gone = walk->rate.at[k] * distance, at = walk->origin.at[k] + gone;
        double slack = GRAZE * (gone + fabs(walk->origin.at[k]) / 16);
        int least = stage->cell.at[k], most = walk->rate.at[k] == 0 ? least : last[k];
        stage->from.at[k] = max_int(min_int(cell_at(at - slack), most - 1), least);
        stage->cell.at[k] = max_int(min_int(cell_at(at + slack), most), least);
    }
    stage->from.at[axis] = line - 1;
    stage->cell.at[axis] = line;
}

static void leave_block(const Walk *walk, Stage *stage, Cells block) {
    double soonest = (double)INFINITY;
    int axis = 0;
    for (int k = 0; k < DIM; k++) {
        double distance =
            walk->rate.at[k] == 0 ? (double)INFINITY : distance_to_line(walk, k, block.high[k]);
        axis = distance < soonest ? k : axis;
        soonest = lesser(distance, soonest);
    }
    move_to(walk, stage, soonest, axis, block.high[axis], block.high);
}

// Moves on until the ray is short of the lattice's box on no axis. Returns false if it never is.
static bool approach(const Walk *walk, Stage *stage) {
    double latest = -1;
    int axis = 0, last[DIM];
    for (int k = 0; k < DIM; k++) {
        last[k] = walk->box.high[k] + 1;
        if (stage->cell.at[k] >= walk->box.low[k])
            continue;
        if (walk->rate.at[k] == 0)
            return false;
        double distance = distance_to_line(walk, k, walk->box.low[k]);
        axis = distance > latest ? k : axis;
        latest = greater(distance, latest);
    }
    move_to(walk, stage, latest, axis, walk->box.low[axis], last);
    for (int k = 0; k < DIM; k++) // whatever the rounding of a far origin
        stage->cell.at[k] = max_int(stage->cell.at[k], walk->box.low[k]);
    return true;
}

static Cells touched(const Walk *walk, const Stage *stage) {
    Cells cells;
    for (int k = 0; k < DIM; k++) {
        cells.low[k] = max_int(stage->from.at[k], stage->cell.at[k] - 1);
        cells.high[k] = stage->cell.at[k] + 1;
    }
    return mirror_cells(walk, cells);
}

static bool is_past(const Walk *walk, Coords cell) {
    bool past = false;
    for (int k = 0; k < DIM; k++)
        past |= cell.at[k] >= walk->box.high[k];
    return past;
}

static bool probe(const Walk *walk, Coords cell, Cells *alike) {
    const Lattice *lattice = walk->lattice;
    bool solid = lattice->reader->probe(lattice->store, mirror_cell(walk, cell), alike);
    *alike = mirror_cells(walk, *alike);
    return solid;
}

// Whether the ray is on an edge or a corner of a solid cell.
static bool grazes(const Walk *walk, const Stage *stage) {
    int lines = 0;
    for (int k = 0; k < DIM; k++)
        lines += stage->from.at[k] != stage->cell.at[k];
    return lines > 1 && count_solid(walk->lattice, touched(walk, stage)) > 0;
}

// Walks from the origin, in `first`, to a solid cell. If `first` is itself solid, the ray runs
// along its face, and the cells that carry that face on are no hits. The distance is infinite for a
// miss.
static Stage walk_from(const Walk *walk, Coords first) {
    Stage stage = {0, first, first};
    Cells alike;
    for (bool sliding = true; !is_past(walk, stage.cell) && stage.distance <= walk->reach;) {
        bool solid = false;
        if (cells_hold(walk->box, stage.cell)) {
            solid = probe(walk, stage.cell, &alike);
            if (solid && !sliding)
                return stage;
            leave_block(walk, &stage, alike);
        } else if (!approach(walk, &stage)) {
            break;
        }
        sliding = solid;
        if (!sliding && stage.distance <= walk->reach && grazes(walk, &stage))
            return stage;
    }
    return (Stage){.distance = (double)INFINITY};
}

// The cells that a ray touches just after it leaves `start`, or just before it gets there.
static Cells cells_next(const Walk *walk, Cells start, bool after) {
    for (int k = 0; k < DIM; k++) {
        if (walk->rate.at[k] == 0)
            continue;
        start.low[k] = after ? start.high[k] - 1 : start.low[k];
        start.high[k] = start.low[k] + 1;
    }
    return start;
}

// A ray on a line of the lattice runs between lanes of cells, and hits what is in any of them. From
// the origin it hits a lane that begins there. `start` is mirrored, and is not all solid.
static Stage first_hit(const Walk *walk, Cells start) {
    Cells ahead = cells_next(walk, start, true), behind = cells_next(walk, start, false);
    Stage best = {.distance = (double)INFINITY};
    Coords lane = first_cell(ahead), before = first_cell(behind);
    uint32_t solid = count_solid(walk->lattice, mirror_cells(walk, ahead));
    do {
        if (solid == cells_count(ahead) ||
            (solid > 0 && lattice_solid(walk->lattice, mirror_cell(walk, lane)) &&
             !lattice_solid(walk->lattice, mirror_cell(walk, before))))
            return (Stage){0, before, lane};
        Stage stage = walk_from(walk, lane);
        best = stage.distance < best.distance ? stage : best;
        next_cell(behind, &before);
    } while (next_cell(ahead, &lane));
    return best;
}

// The part of a hit with no face. One of `cells` is solid.
static uint32_t solid_part(const Lattice *lattice, Cells cells) {
    Coords cell = first_cell(cells);
    while (!lattice_solid(lattice, cell) && next_cell(cells, &cell))
        continue;
    return cell_number(lattice->size, cell);
}

Impact lattice_raycast(const Lattice *lattice, const Line *ray) {
    Line local = {point_to_local(lattice->frame, ray->origin),
                  direction_to_local(lattice->frame, ray->direction), ray->reach};
    Cells start = cells_touching(lattice, local.origin, lattice_slack(lattice));
    if (count_solid(lattice, start) == cells_count(start))
        return (Impact){true, 0, ray->origin, negated(ray->direction), solid_part(lattice, start)};
    for (int k = 0; k < DIM; k++)
        local.direction.at[k] = fabs(local.direction.at[k]) < GRAZE ? 0 : local.direction.at[k];
    Walk walk = begin_walk(lattice, &local, start);
    Stage hit = first_hit(&walk, mirror_cells(&walk, start));
    if (hit.distance == (double)INFINITY)
        return (Impact){0};
    Cells touching = touched(&walk, &hit);
    for (int k = 0; k < DIM; k++) {
        touching.low[k] = walk.rate.at[k] == 0 ? start.low[k] : touching.low[k];
        touching.high[k] = walk.rate.at[k] == 0 ? start.high[k] : touching.high[k];
    }
    Impact impact = {true, hit.distance, advance(ray->origin, ray->direction, hit.distance)};
    CellFace face = exposed_cell_face(lattice, touching, local.direction);
    impact.normal =
        face.found ? direction_to_world(lattice->frame, face.normal) : negated(ray->direction);
    impact.part =
        face.found ? cell_number(lattice->size, face.cell) : solid_part(lattice, touching);
    return impact;
}
