// Pixels and voxels, drawn as strings of # and .
#ifndef TACTUS_IO_READ_ROWS_H
#define TACTUS_IO_READ_ROWS_H

#include "field.h"

// The limit on a text's length keeps each of these, and their product, within an int.
typedef struct {
    size_t width, height;
} RowsSize;

// Checks an array of rows. `*size` is the size that it must have or, if zeroed, gets the one that
// it has. `cell` is what messages call one, such as "pixel".
bool tac_check_rows(Field rows, const char *cell, RowsSize *size);

// Writes a byte for each cell of rows that have been checked: 255 if it is solid, and 0 if not.
void tac_copy_rows(Field rows, RowsSize size, unsigned char *cells);

#endif
