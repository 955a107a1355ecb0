// Drawing a world: its index's cells, its colliders, their bounds and their contacts.
#include "geometry/draw.h"

#include "world/contacts.h"
#include "world/rigid/rigid.h"

// Middle tones, which show on a dark ground and on a light one.
enum {
    STATIC_COLOUR = 0x8494A8,
    KINEMATIC_COLOUR = 0x4C9BE8,
    CHARACTER_COLOUR = 0xB07CE8,
    DYNAMIC_COLOUR = 0x4FBF7F,
    ASLEEP_COLOUR = 0x5F8F78,
    TRIGGER_COLOUR = 0xE8B93C,
    ONE_WAY_COLOUR = 0x3FC0C8,
    TOUCHING_COLOUR = 0xF0503C,
    BOUNDS_COLOUR = 0xD070B8,
    CONTACT_COLOUR = 0xFF9020,
    MOVING_CELL_COLOUR = 0x30B098,
    RESTING_CELL_COLOUR = 0x5468C8
};

typedef struct {
    Search search;
    const World *world;
    Pen pen;
} Drawing;

static uint32_t colour_of(const World *world, uint32_t slot) {
    static const uint32_t by_type[] = {STATIC_COLOUR, KINEMATIC_COLOUR, CHARACTER_COLOUR,
                                       DYNAMIC_COLOUR};
    const Solid *solid = &world->solids.at[slot];
    if (solid->trigger)
        return TRIGGER_COLOUR;
    if (is_one_way(world, slot))
        return ONE_WAY_COLOUR;
    return is_asleep(world, solid->body) ? ASLEEP_COLOUR : by_type[solid->type];
}

static Style style_of(const World *world, uint32_t slot, tac_show subject, uint32_t colour) {
    return (Style){.colour = colour,
                   .subject = subject,
                   .party = party_of(world, slot),
                   .touching = pair_table_first(&world->touching, slot) != NONE,
                   .trigger = world->solids.at[slot].trigger};
}

static void draw_upright_box(const Pen *pen, Box box) {
    Frame upright = frame_at(zero_vector());
    draw_box_edges(pen, &upright, widen(aabb_of(box).min), widen(aabb_of(box).max));
}

static void draw_cell(void *context, const TAC(cell) *cell) {
    Pen *pen = context;
    set_style(pen, (Style){cell->resting ? RESTING_CELL_COLOUR : MOVING_CELL_COLOUR, TAC_SHOW_CELLS,
                           .party.tag = "", .depth = cell->depth});
    draw_upright_box(pen, box_of(cell->box));
}

static void draw_collider(Search *search, uint32_t slot) {
    Drawing *drawing = (Drawing *)search;
    const World *world = drawing->world;
    set_style(&drawing->pen, style_of(world, slot, TAC_SHOW_SHAPES, colour_of(world, slot)));
    if (drawing->pen.line.touching)
        drawing->pen.line.colour = TOUCHING_COLOUR;
    Placed placed = placed_solid(world, slot);
    draw_shape(&drawing->pen, &placed);
}

static void draw_bounds(Search *search, uint32_t slot) {
    Drawing *drawing = (Drawing *)search;
    set_style(&drawing->pen, style_of(drawing->world, slot, TAC_SHOW_BOUNDS, BOUNDS_COLOUR));
    draw_upright_box(&drawing->pen, drawing->world->broad.items.boxes.at[slot]);
}

static bool is_seen(const Drawing *drawing, uint32_t slot) {
    const World *world = drawing->world;
    return broad_has(&world->broad, slot) &&
           (TAC_LAYER(world->solids.at[slot].layer) & drawing->search.layers) &&
           boxes_overlap(&world->broad.items.boxes.at[slot], &drawing->search.box);
}

// The normal, and then a small cross at its foot.
static void draw_contact(const Pen *pen, const Event *event) {
    double length = (double)pen->desc.normal_length;
    Dvec point = widen(event->point);
    draw_line(pen, point, advance(point, widen(event->normal), length));
    for (int k = 0; k < DIM; k++) {
        Dvec arm = along_axis(k, length / 6);
        draw_line(pen, subtract(point, arm), add(point, arm));
    }
}

static void draw_contacts(Search *search, uint32_t slot) {
    Drawing *drawing = (Drawing *)search;
    const World *world = drawing->world;
    set_style(&drawing->pen, style_of(world, slot, TAC_SHOW_CONTACTS, CONTACT_COLOUR));
    for (uint32_t link = pair_table_first(&world->touching, slot); link != NONE;
         link = pair_table_next(&world->touching, link)) {
        uint64_t key = key_of_link(world, link);
        if (key_other(key) < slot || !is_seen(drawing, key_other(key)))
            continue;
        Event event;
        describe_touches(world, &key, 1, TAC_STAY, &event);
        if (!all_zero(&event.normal, DIM)) // or else they have been parted since
            draw_contact(&drawing->pen, &event);
    }
}

static void for_each_seen(Drawing *drawing, void (*draw)(Search *, uint32_t)) {
    drawing->search.found = draw;
    broad_search(&drawing->world->broad, &drawing->search);
}

tac_status TAC(world_draw)(const World *world, const DrawDesc *desc) {
    tac_error error;
    Drawing drawing = {.world = world};
    Pen *pen = &drawing.pen;
    if (!check_pointer(world, "world", &error) || !make_pen(desc, pen, &error))
        return refuse(world, __func__, &error);
    unsigned show = desc->show ? desc->show : TAC_SHOW_SHAPES | TAC_SHOW_CONTACTS;
    pen->desc.normal_length = or_default(desc->normal_length, world->unit / 2);
    drawing.search = (Search){.box = box_of(pen->desc.region), .layers = all_if_zero(desc->layers)};
    if (show & TAC_SHOW_CELLS &&
        !check_memory(broad_visit_cells(&world->broad, drawing.search.box, draw_cell, pen), &error))
        return refuse(world, __func__, &error);
    if (show & TAC_SHOW_SHAPES)
        for_each_seen(&drawing, draw_collider);
    if (show & TAC_SHOW_BOUNDS)
        for_each_seen(&drawing, draw_bounds);
    if (show & TAC_SHOW_CONTACTS)
        for_each_seen(&drawing, draw_contacts);
    return TAC_OK;
}
