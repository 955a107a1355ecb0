// Exports the headers' inline functions, for languages that cannot call what is in a C header.
#define TAC_BUILDING_TWINS
#include "tactus/tactus.h"
