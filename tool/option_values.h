// The values of options. Each function stores one, or complains of it.
#ifndef TACTUS_TOOL_OPTION_VALUES_H
#define TACTUS_TOOL_OPTION_VALUES_H

#include "options.h"

typedef bool ValueParser(const char *text, Options *options);

ValueParser parse_steps, parse_threads, parse_index, parse_simd;
ValueParser parse_step, parse_output, parse_size, parse_angle, parse_zoom, parse_up, parse_focus,
    parse_layer;
ValueParser parse_threshold, parse_tolerance, parse_region;

#endif
