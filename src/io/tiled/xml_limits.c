#include "xml_limits.h"

#include <string.h>

bool tac_tiled_check_tags(const TextFile *in, tac_error *error) {
    long long line = 1;
    int attributes = 0;
    bool in_tag = false;
    char quote = 0;
    for (size_t at = 0; at < in->length; at++) {
        char c = in->text[at];
        line += c == '\n';
        if (c == '<') { // which no value may hold
            in_tag = at + 1 < in->length && in->text[at + 1] != '!';
            attributes = 0;
            quote = 0;
        } else if (quote) {
            quote = (char)(c == quote ? 0 : quote);
        } else if (c == '>') {
            in_tag = false;
        } else if (in_tag && (c == '"' || c == '\'')) {
            quote = c;
            if (++attributes > TAC_MAX_XML_ATTRIBUTES)
                return tac_file_fail(error, TAC_ERROR_LIMIT, in->name,
                                     "line %lld: an element is past the limit of %d attributes",
                                     line, TAC_MAX_XML_ATTRIBUTES);
        }
    }
    return true;
}

// One that is skipped counts too, since expat keeps each name that it has seen.
uint64_t tac_tiled_element_cost(bool is_cell, const char **attributes) {
    uint64_t strings = 0;
    while (attributes[strings])
        strings++;
    if (is_cell && (strings == 0 || (strings == 2 && strcmp(attributes[0], "gid") == 0)))
        return 0; // it becomes a few bytes of text
    return PARSED_OBJECT + (strings + 2) * PARSED_STRING;
}
