// cairo sets text in one font, and shows boxes for what that lacks. So for a name in, say, Chinese,
// fontconfig finds a font that has its characters.
#include "draw/formats.h"

#define USUAL_FAMILY "monospace"

#ifdef FONTCONFIG_FILE
#include "draw/lazy.h"

#include <fontconfig/fontconfig.h>
#include <string.h>

// clang-format off
#define FUNCTIONS(X)                                                                               \
    X(FcCharSetAddChar) X(FcCharSetCreate) X(FcCharSetDestroy) X(FcConfigSubstitute)               \
    X(FcDefaultSubstitute) X(FcFontMatch) X(FcNameParse) X(FcPatternAddCharSet)                    \
    X(FcPatternDestroy) X(FcPatternGetString) X(FcUtf8ToUcs4)
// clang-format on

static struct { FUNCTIONS(LAZY_POINTER) } lib;

static bool has_fontconfig(void) {
    static const char *const names[] = {FUNCTIONS(LAZY_NAME) NULL};
    static bool tried, loaded;
    if (!tried)
        loaded = load_library(&(Library){"fontconfig", "libfontconfig1", FONTCONFIG_FILE, names},
                              "choosing a font", &lib);
    tried = true;
    return loaded;
}

static bool ask_for_characters(FcPattern *pattern, const char *text) {
    FcCharSet *characters = lib.FcCharSetCreate();
    if (!characters)
        return false;
    while (*text) {
        Glyph glyph = tac_next_glyph(&text);
        FcChar32 code;
        if (lib.FcUtf8ToUcs4((const FcChar8 *)glyph.text, &code, (int)strlen(glyph.text)) > 0)
            lib.FcCharSetAddChar(characters, code);
    }
    bool asked = lib.FcPatternAddCharSet(pattern, FC_CHARSET, characters);
    lib.FcCharSetDestroy(characters);
    lib.FcConfigSubstitute(NULL, pattern, FcMatchPattern);
    lib.FcDefaultSubstitute(pattern);
    return asked;
}

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

const char *family_for(const char *text) {
    static char family[128];
    FcPattern *pattern =
        !is_ascii(text) && has_fontconfig() ? lib.FcNameParse((const FcChar8 *)USUAL_FAMILY) : NULL;
    if (!pattern)
        return USUAL_FAMILY;
    FcResult result;
    FcChar8 *name = NULL;
    FcPattern *font =
        ask_for_characters(pattern, text) ? lib.FcFontMatch(NULL, pattern, &result) : NULL;
    if (font)
        lib.FcPatternGetString(font, FC_FAMILY, 0, &name);
    snprintf(family, sizeof family, "%s", name ? (const char *)name : USUAL_FAMILY);
    if (font)
        lib.FcPatternDestroy(font);
    lib.FcPatternDestroy(pattern);
    return family;
}
#else
const char *family_for(const char *text) {
    (void)text;
    return USUAL_FAMILY;
}
#endif
