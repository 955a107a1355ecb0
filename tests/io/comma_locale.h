// A locale whose decimal mark is a comma.
#ifndef TACTUS_TESTS_COMMA_LOCALE_H
#define TACTUS_TESTS_COMMA_LOCALE_H

#include "io/program.h"

#include <locale.h>

// Few machines have such a locale installed, so this makes a tiny one, called "comma".
static inline bool use_decimal_comma(void) {
    write_json("charmap", "<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n"
                          "<U0000>..<U007F> /x00\nEND CHARMAP\n");
    write_json("numeric", "LC_NUMERIC\ndecimal_point ','\nthousands_sep '.'\ngrouping 3\n"
                          "END LC_NUMERIC\n");
    const char *const call[] = {"localedef", "-c",        "-f",      "./charmap",
                                "-i",        "./numeric", "./comma", NULL};
    if (wait_for(start_program(call, open("charmap", O_RDONLY), open_to_write("out"),
                               open_to_write("errors"))) == NOT_FOUND)
        return false;
    EXPECT(setenv("LOCPATH", ".", 1) == 0 && setlocale(LC_NUMERIC, "comma"));
    assert_string_equal(localeconv()->decimal_point, ",");
    return true;
}

#endif
