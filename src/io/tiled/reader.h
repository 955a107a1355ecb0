// The reading of a map. XML is first turned into the JSON that Tiled would have written, so all
// that follows knows one format.
#ifndef TACTUS_IO_TILED_READER_H
#define TACTUS_IO_TILED_READER_H

#include "io/read/json.h"
#include "io/read/words.h"
#include "model.h"

// The member that tells where in an XML file an object came from.
#define PLACE_KEY "<place>"

typedef struct {
    tac_tiled *map;
    json_t *linked; // the files that were named: by kind, then by path
    int file_depth;
    Budget *budget;
} Reader;

// `field` itself, but an element of XML is known by its line, and not by its path.
Field tac_tiled_placed(Field field);

// Zeroed memory that lasts as long as the map. On failure it reports at `field`, and gives null.
void *tac_tiled_keep(Reader *reader, Field field, size_t count, size_t size);
const char *tac_tiled_keep_text(Reader *reader, Field field, const char *text);

// These leave the result as it was if the field is absent, or for a string, empty.
bool tac_tiled_read_text(Reader *reader, Field field, const char **text);
bool tac_tiled_read_class(Reader *reader, const Field *object, const char **class_name);
bool tac_tiled_read_number(Field field, double *number);
bool tac_tiled_read_pair(const Field *object, const char *x, const char *y, Point *pair);
bool tac_tiled_read_gid(Field field, uint32_t *gid);

// Parses a file of either format, which must hold this `kind` of thing: "map", "tileset" or
// "template". Returns null on failure.
json_t *tac_tiled_open(Reader *reader, const char *path, const char *kind, tac_error *error);
json_t *tac_tiled_parse_xml(const TextFile *in, Budget *budget, tac_error *error);

// What the file that `name` names holds, or null. Each file is read once.
typedef void *ContentReader(Reader *reader, Field root);
void *tac_tiled_linked(Reader *reader, Field name, const char *kind, ContentReader *read);

bool tac_tiled_read_properties(Reader *reader, Field list, tac_tiled_properties *properties);

// Reads an object's own properties, over those that it has from its template.
bool tac_tiled_override(Reader *reader, Field list, Object *object);

// Adds those of `inherited` that the object lacks. A list of its own is whole as it is.
bool tac_tiled_inherit(Reader *reader, Field field, tac_tiled_properties inherited, Object *object);

bool tac_tiled_read_tilesets(Reader *reader, Field list, Numberings *numberings);
bool tac_tiled_read_numbering(Reader *reader, Field entry, Numbering *numbering);

// Reads the "objects" of `group`. Returns null on failure.
Object *tac_tiled_read_objects(Reader *reader, const Field *group, Numberings numberings,
                               size_t *count);

bool tac_tiled_read_layers(Reader *reader, const Field *root, bool infinite);

// Reads a tile layer's chunks, and counts the cells that are not empty.
bool tac_tiled_read_cells(Reader *reader, const Field *layer, bool infinite, LayerContent *content,
                          size_t *count);

// Decodes base64, and then any `compression`. It stops at `capacity` bytes, and if there are more,
// `size` is `capacity`.
bool tac_tiled_unpack(Field data, Field compression, void *bytes, size_t capacity, size_t *size);

#endif
