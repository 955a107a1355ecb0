// What keeps a small XML file from taking a great deal of memory.
#ifndef TACTUS_IO_TILED_XML_LIMITS_H
#define TACTUS_IO_TILED_XML_LIMITS_H

#include "io/read/json.h"

// Refuses a tag with too many attributes, since expat stores them all before it shows us any.
bool tac_tiled_check_tags(const TextFile *in, tac_error *error);

// About how many bytes an element takes once it is parsed.
uint64_t tac_tiled_element_cost(bool is_cell, const char **attributes);

#endif
