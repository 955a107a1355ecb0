// Objects, and the templates that they start from.
#include "reader.h"

#include <math.h>
#include <string.h>

static bool read_object(Reader *reader, Field field, Numberings numberings, Object *object);

static const char *scan_point(const char *text, Point *point) {
    text = tac_tiled_scan_number(text, &point->x);
    text = text && *text == ',' ? tac_tiled_scan_number(text + 1, &point->y) : NULL;
    bool near = fmax(fabs(point->x), fabs(point->y)) <= (double)TAC_MAX_COORDINATE;
    return text && near && (*text == ' ' || !*text) ? text : NULL;
}

// XML has "x,y x,y", and JSON an array.
static bool read_points(Reader *reader, Field list, Object *object) {
    const char *text = json_string_value(list.json);
    if (!text && !tac_read_array(list))
        return false;
    size_t room = item_count(&list), count = 0;
    for (const char *at = text; at && *at; at++)
        room += *at == ',';
    Point *points = tac_tiled_keep(reader, list, room + 1, sizeof *points);
    if (!points)
        return false;
    for (; count < item_count(&list); count++) {
        Field point = item(&list, count);
        if (!tac_tiled_read_pair(&point, "x", "y", &points[count]) ||
            !tac_require_keys(&point, WORDS("x", "y")))
            return false;
    }
    while (text && text[strspn(text, " ")]) {
        const char *start = text + strspn(text, " ");
        text = scan_point(start, &points[count++]);
        if (!text)
            return tac_field_fail(list, "must be points such as \"0,0 8,4\", not \"%.20s\"", start);
    }
    object->points = points;
    object->point_count = count;
    return true;
}

// A shape is marked by a member of its name. One that is unknown must not pass for a rectangle.
static bool read_form(Reader *reader, const Field *field, Object *object) {
    static const char *const names[] = {[TAC_TILED_RECTANGLE] = "rectangle",
                                        [TAC_TILED_ELLIPSE] = "ellipse",
                                        [TAC_TILED_CAPSULE] = "capsule",
                                        [TAC_TILED_POLYGON] = "polygon",
                                        [TAC_TILED_POLYLINE] = "polyline",
                                        [TAC_TILED_POINT] = "point",
                                        [TAC_TILED_TEXT] = "text"};
    enum { FORM_COUNT = sizeof names / sizeof *names };
    for (void *at = json_object_iter(field->json); at;
         at = json_object_iter_next(field->json, at)) {
        Field mark = member(field, json_object_iter_key(at));
        size_t form = 0;
        while (form < FORM_COUNT && !(names[form] && strcmp(names[form], mark.key) == 0))
            form++;
        if (form == FORM_COUNT) {
            if (json_is_true(mark.json) && strcmp(mark.key, "visible") != 0 &&
                strcmp(mark.key, "locked") != 0)
                return tac_field_fail(*field, "the shape " QUOTE " is not supported", mark.key);
        } else if (!json_is_false(mark.json) && !json_is_null(mark.json)) {
            object->form = (tac_tiled_form)form;
            object->tileset = NULL;
            object->number = 0;
            object->point_count = 0;
            if ((form == TAC_TILED_POLYGON || form == TAC_TILED_POLYLINE) &&
                !read_points(reader, mark, object))
                return false;
        }
    }
    return true;
}

static bool read_tile(Field field, Numberings numberings, Object *object) {
    uint32_t gid = 0;
    if (!tac_tiled_read_gid(field, &gid))
        return false;
    uint32_t number = gid & TAC_TILE_NUMBER;
    if (number == 0)
        return true;
    const Numbering *numbering = tac_tiled_numbering_of(numberings, gid);
    if (!numbering)
        return tac_field_fail(field, "tile %u is in no tileset", (unsigned)number);
    object->form = TAC_TILED_TILE;
    object->point_count = 0;
    object->tileset = numbering->tileset;
    object->tile_id = number - numbering->first;
    object->number = number;
    object->flips = gid & TILE_FLIPS;
    return true;
}

// A template numbers its tile by a tileset of its own.
static void *read_template(Reader *reader, Field root) {
    Numbering numbering = {0};
    Field tileset = tac_tiled_placed(member(&root, "tileset"));
    Object *object = tac_tiled_keep(reader, root, 1, sizeof *object);
    bool good = object && tac_require_keys(&root, WORDS("object")) &&
                (!tileset.json || tac_tiled_read_numbering(reader, tileset, &numbering)) &&
                read_object(reader, tac_tiled_placed(member(&root, "object")),
                            (Numberings){&numbering, tileset.json != NULL}, object);
    return good ? object : NULL;
}

static bool start_object(Reader *reader, Field template_name, Object *object) {
    *object = (Object){.name = "", .class_name = ""};
    if (!template_name.json)
        return true;
    const Object *original = tac_tiled_linked(reader, template_name, "template", read_template);
    if (!original)
        return false;
    *object = *original;
    object->id = 0;
    uint32_t first = object->tileset ? object->tileset->first_in_map : 0;
    object->number = first ? first + object->tile_id : 0;
    object->position = (Point){0, 0};
    return true;
}

static bool read_object(Reader *reader, Field field, Numberings numberings, Object *object) {
    return tac_read_object(field) && start_object(reader, member(&field, "template"), object) &&
           tac_read_int(member(&field, "id"), 0, INT32_MAX, &object->id) &&
           tac_tiled_read_text(reader, member(&field, "name"), &object->name) &&
           tac_tiled_read_class(reader, &field, &object->class_name) &&
           tac_tiled_read_pair(&field, "x", "y", &object->position) &&
           tac_tiled_read_pair(&field, "width", "height", &object->size) &&
           tac_tiled_read_number(member(&field, "rotation"), &object->degrees) &&
           read_form(reader, &field, object) &&
           read_tile(member(&field, "gid"), numberings, object) &&
           tac_tiled_override(reader, member(&field, "properties"), object);
}

Object *tac_tiled_read_objects(Reader *reader, const Field *group, Numberings numberings,
                               size_t *count) {
    Field list = member(group, "objects");
    *count = item_count(&list);
    if (!tac_read_object(*group) || !tac_read_array(list))
        return NULL;
    Object *objects = tac_tiled_keep(reader, list, *count, sizeof *objects);
    for (size_t i = 0; objects && i < *count; i++)
        if (!read_object(reader, tac_tiled_placed(item(&list, i)), numberings, &objects[i]))
            return NULL;
    return objects;
}
