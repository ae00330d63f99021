#include "viewer/platform/desktop.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

const char ZENO_NO_FONT_ADVICE[] =
    "fontconfig knows of no TrueType or OpenType font; install one, such as fonts-dejavu-core";

struct zeno_font_list {
    FcConfig *config;
    FcFontSet *fonts;
};

static FcFontSet *sort_fonts(FcConfig *config, const char *name)
{
    FcPattern *pattern = config != NULL ? FcNameParse((const FcChar8 *)name) : NULL;
    if (pattern == NULL)
        return NULL;
    FcResult result;
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcFontSet *fonts = FcFontSort(config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    return fonts;
}

zeno_font_list *zeno_font_list_open(bool bold)
{
    zeno_font_list *list = malloc(sizeof *list);
    if (list == NULL)
        return NULL;
    list->config = FcInitLoadConfigAndFonts();
    list->fonts = sort_fonts(list->config, bold ? "DejaVu Sans,sans-serif:bold" : "DejaVu Sans,sans-serif");
    return list;
}

void zeno_font_list_close(zeno_font_list *list)
{
    if (list == NULL)
        return;
    if (list->fonts != NULL)
        FcFontSetDestroy(list->fonts);
    if (list->config != NULL)
        FcConfigDestroy(list->config);
    free(list);
}

int zeno_font_list_count(const zeno_font_list *list)
{
    return list->fonts != NULL ? list->fonts->nfont : 0;
}

bool zeno_font_list_offer(zeno_font_list *list, int place, uint32_t character, zeno_font_file *file)
{
    const FcPattern *font = list->fonts->fonts[place];
    FcCharSet *characters;
    FcChar8 *path;
    if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch ||
        !FcCharSetHasChar(characters, character) || FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch)
        return false;
    int index = 0;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    /* The index's upper half names a variation, which stb_truetype does not draw. */
    *file = (zeno_font_file){(const char *)path, index & 0xFFFF};
    return true;
}

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value != NULL && value[0] != '\0';
}

bool zeno_desktop_check_display(zeno_error *error)
{
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") ||
           zeno_fail(error, "there is no display, since neither DISPLAY nor WAYLAND_DISPLAY is set");
}
