// Voxels: a grid of bits, whose cell size is the shape's scale.
#include "geometry/bit_grid.h"
#include "geometry/cell_grid.h"
#include "geometry/piecewise.h"

_Static_assert(TAC_MAX_VOXELS_SIDE == MAX_CELLS_ACROSS, "the limit is that of any grid");

typedef struct {
    Geometry geometry;
    BitGrid grid;
} Voxels;

static const BitGrid *grid_in(const Geometry *geometry) {
    return &((const Voxels *)geometry)->grid;
}

static Lattice lattice_of(const Placed *placed) {
    return grid_lattice(grid_in(placed->shape->geometry), widen(placed->shape->scale),
                        &placed->frame);
}

static void release(Geometry *geometry) {
    grid_free(&((Voxels *)geometry)->grid, &geometry->memory);
}

static Coords size_of(const Geometry *geometry) { return grid_in(geometry)->size; }

static uint32_t get(const Geometry *geometry, Coords cell) {
    return grid_solid(grid_in(geometry), cell);
}

static Geometry *copy(const Geometry *geometry) {
    Voxels *own = geometry_create(TAC_SHAPE_VOXELS, sizeof *own, geometry->memory.allocator, NULL);
    if (!own)
        return NULL;
    own->geometry.concave = geometry->concave;
    own->geometry.bounds = geometry->bounds;
    return grid_copy(&own->grid, &own->geometry.memory, grid_in(geometry))
               ? &own->geometry
               : abandon_geometry(&own->geometry);
}

static void settle(Voxels *voxels) {
    grid_settle(&voxels->grid, &voxels->geometry.memory);
    voxels->geometry.bounds = bounds_of_cells(voxels->grid.root.box);
}

static bool write_voxels(Geometry *geometry, CellEdit edit, Cells *changed) {
    Voxels *voxels = (Voxels *)geometry;
    bool opened = true;
    for (uint32_t i = 0; opened && i < edit.count; i++)
        opened = grid_open(&voxels->grid, &geometry->memory, edit.blocks[i], edit.value != 0);
    for (uint32_t i = 0; opened && i < edit.count; i++)
        if (grid_write(&voxels->grid, &geometry->memory, edit.blocks[i], edit.value != 0))
            *changed = cells_joined(*changed, edit.blocks[i]);
    settle(voxels);
    return opened;
}

static const CellGrid voxel_grid = {lattice_of, size_of, get, spread_of_cubes, copy, write_voxels};

static const ConcaveTests voxel_tests = {.find_pieces = cells_find_pieces,
                                         PIECEWISE_PAIR_TESTS,
                                         .raycast = cells_raycast,
                                         .contains = cells_contain,
                                         .locate = cells_locate,
                                         .release = release,
                                         .cells = &voxel_grid};

static bool check_desc(const tac3_voxels_desc *desc, Coords size, tac_error *error) {
    return CHECK_RESERVED(desc, "desc", error) && check_grid_size(size, error) &&
           check_cell_size(desc->cell_size, size.at[longest_side(all_cells(size))],
                           "desc.cell_size", error) &&
           tac_check_allocator(&desc->allocator, "desc.allocator", error);
}

static uint64_t pack_word(const uint8_t *cells, Coords size, Coords corner) {
    Cells part = cells_shared(cube_around(corner, FAN_SHIFT), all_cells(size));
    uint64_t word = 0;
    do {
        const uint8_t *row = cells + cell_number(size, corner);
        uint64_t bits = 0;
        for (int x = 0; x < cells_side(part, 0); x++)
            bits |= (uint64_t)(row[x] != 0) << x;
        word |= bits << slot_of(corner, 0);
    } while (next_row(part, &corner));
    return word;
}

static bool read_cells(Voxels *voxels, const uint8_t *cells) {
    BitGrid *grid = &voxels->grid;
    Cells cubes = cubes_over(all_cells(grid->size), FAN_SHIFT);
    Coords cube = first_cell(cubes);
    do {
        Coords corner = cube_corner(cube, FAN_SHIFT);
        if (!grid_set_word(grid, &voxels->geometry.memory, corner,
                           pack_word(cells, grid->size, corner)))
            return false;
    } while (next_cell(cubes, &cube));
    return true;
}

Shape tac3_voxels(const tac3_voxels_desc *desc, tac_error *error) {
    if (!check_pointer(desc, "desc", error))
        return (Shape){0};
    Coords size = {{desc->width, desc->height, desc->depth}};
    if (!check_desc(desc, size, error))
        return (Shape){0};
    Voxels *voxels = geometry_create(TAC_SHAPE_VOXELS, sizeof *voxels, desc->allocator, error);
    if (!voxels)
        return (Shape){0};
    voxels->geometry.concave = &voxel_tests;
    grid_init(&voxels->grid, size);
    if (desc->cells && !read_cells(voxels, desc->cells)) {
        abandon_geometry(&voxels->geometry);
        tac_fail(error, TAC_ERROR_MEMORY, "out of memory");
        return (Shape){0};
    }
    settle(voxels);
    return shape_of_geometry(&voxels->geometry, desc->cell_size == 0 ? 1 : desc->cell_size, 0);
}
