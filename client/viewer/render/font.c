#include "viewer/render/font.h"

#include <SDL.h>
#include <fontconfig/fontconfig.h>
#include <stb_truetype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_FACES = 256,
    SLOT_COUNT = 8192,
    SOLID_SIDE = 2,
    REPLACEMENT_CHARACTER = 0xFFFD,
};

typedef struct face {
    bool was_tried;
    unsigned char *bytes; /* NULL if the file cannot be used */
    stbtt_fontinfo info;
} face;

/* Every font of the system, the most suitable first. */
typedef struct family {
    FcFontSet *candidates;
    face faces[MOST_FACES];
    const face *first;
} family;

typedef struct slot {
    uint64_t key; /* 0 when empty */
    zeno_glyph glyph;
} slot;

struct zeno_font {
    FcConfig *config;
    family families[2]; /* regular and bold */
    int shelf_x, shelf_y, shelf_height;
    bool is_full;
    bool has_changed;
    size_t glyph_count;
    slot slots[SLOT_COUNT];
    uint8_t atlas[ZENO_ATLAS_SIDE][ZENO_ATLAS_SIDE];
};

static void load_face(face *loaded, const FcPattern *pattern)
{
    FcChar8 *path;
    int index = 0;
    loaded->was_tried = true;
    if (FcPatternGetString(pattern, FC_FILE, 0, &path) != FcResultMatch)
        return;
    FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
    loaded->bytes = SDL_LoadFile((const char *)path, NULL);
    /* The index's upper half names a variation, which stb_truetype does not draw. */
    int offset = loaded->bytes != NULL ? stbtt_GetFontOffsetForIndex(loaded->bytes, index & 0xFFFF) : -1;
    if (offset < 0 || !stbtt_InitFont(&loaded->info, loaded->bytes, offset)) {
        SDL_free(loaded->bytes);
        loaded->bytes = NULL;
    }
}

static const face *face_with(family *fonts, FcChar32 character)
{
    for (int i = 0; fonts->candidates != NULL && i < fonts->candidates->nfont && i < MOST_FACES; i++) {
        FcCharSet *characters;
        if (FcPatternGetCharSet(fonts->candidates->fonts[i], FC_CHARSET, 0, &characters) != FcResultMatch ||
            !FcCharSetHasChar(characters, character))
            continue;
        if (!fonts->faces[i].was_tried)
            load_face(&fonts->faces[i], fonts->candidates->fonts[i]);
        if (fonts->faces[i].bytes != NULL)
            return &fonts->faces[i];
    }
    return fonts->first;
}

static bool find_family(FcConfig *config, const char *name, family *fonts)
{
    FcPattern *pattern = config != NULL ? FcNameParse((const FcChar8 *)name) : NULL;
    if (pattern == NULL)
        return false;
    FcResult result;
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    fonts->candidates = FcFontSort(config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    fonts->first = face_with(fonts, 'A');
    return fonts->first != NULL;
}

static void empty_atlas(zeno_font *font)
{
    memset(font->slots, 0, sizeof font->slots);
    memset(font->atlas, 0, sizeof font->atlas);
    for (int row = 0; row < SOLID_SIDE; row++)
        memset(font->atlas[row], UINT8_MAX, SOLID_SIDE);
    font->shelf_x = font->shelf_height = SOLID_SIDE + 1;
    font->shelf_y = 0;
    font->glyph_count = 0;
    font->is_full = false;
    font->has_changed = true;
}

zeno_font *zeno_font_open(zeno_error *error)
{
    zeno_font *font = calloc(1, sizeof *font);
    if (font == NULL) {
        zeno_fail(error, "out of memory");
        return NULL;
    }
    font->config = FcInitLoadConfigAndFonts();
    if (!find_family(font->config, "DejaVu Sans,sans-serif", &font->families[0]) ||
        !find_family(font->config, "DejaVu Sans,sans-serif:bold", &font->families[1])) {
        zeno_font_close(font);
        zeno_fail(error, "fontconfig knows of no TrueType or OpenType font; install one, such as fonts-dejavu-core");
        return NULL;
    }
    empty_atlas(font);
    return font;
}

void zeno_font_close(zeno_font *font)
{
    if (font == NULL)
        return;
    for (family *fonts = font->families; fonts < font->families + 2; fonts++) {
        for (int i = 0; i < MOST_FACES; i++)
            SDL_free(fonts->faces[i].bytes);
        if (fonts->candidates != NULL)
            FcFontSetDestroy(fonts->candidates);
    }
    if (font->config != NULL)
        FcConfigDestroy(font->config);
    free(font);
}

void zeno_font_begin_frame(zeno_font *font)
{
    if (font->is_full)
        empty_atlas(font);
}

static bool find_room(zeno_font *font, zeno_glyph *glyph)
{
    if (font->shelf_x + glyph->width > ZENO_ATLAS_SIDE) {
        font->shelf_y += font->shelf_height;
        font->shelf_x = font->shelf_height = 0;
    }
    if (glyph->width > ZENO_ATLAS_SIDE || font->shelf_y + glyph->height >= ZENO_ATLAS_SIDE ||
        font->glyph_count == SLOT_COUNT / 2)
        return false;
    glyph->atlas_x = font->shelf_x;
    glyph->atlas_y = font->shelf_y;
    font->shelf_x += glyph->width + 1;
    font->shelf_height = SDL_max(font->shelf_height, glyph->height + 1);
    font->glyph_count++;
    return true;
}

static bool rasterise(zeno_font *font, FcChar32 character, int pixel_size, bool bold, zeno_glyph *glyph)
{
    const stbtt_fontinfo *info = &face_with(&font->families[bold], character)->info;
    int index = stbtt_FindGlyphIndex(info, (int)character);
    float scale = stbtt_ScaleForMappingEmToPixels(info, (float)pixel_size);
    int advance, right, bottom;
    stbtt_GetGlyphHMetrics(info, index, &advance, NULL);
    stbtt_GetGlyphBitmapBox(info, index, scale, scale, &glyph->left, &glyph->top, &right, &bottom);
    glyph->advance = (float)advance * scale;
    glyph->width = right - glyph->left;
    glyph->height = bottom - glyph->top;
    if (!find_room(font, glyph))
        return false;
    if (glyph->width > 0)
        stbtt_MakeGlyphBitmap(info, &font->atlas[glyph->atlas_y][glyph->atlas_x], glyph->width, glyph->height,
                              ZENO_ATLAS_SIDE, scale, scale, index);
    font->has_changed = true;
    return true;
}

zeno_glyph zeno_font_next_glyph(zeno_font *font, const char **text, int pixel_size, bool bold)
{
    FcChar32 character;
    int length = FcUtf8ToUcs4((const FcChar8 *)*text, &character, (int)strnlen(*text, 4));
    *text += length > 0 ? length : 1;
    if (length <= 0)
        character = REPLACEMENT_CHARACTER;

    uint64_t key = (uint64_t)character << 32 | (uint64_t)pixel_size << 1 | bold;
    size_t place = (size_t)(key * 0x9E3779B97F4A7C15U >> 40) % SLOT_COUNT;
    while (font->slots[place].key != 0 && font->slots[place].key != key)
        place = (place + 1) % SLOT_COUNT;
    slot *found = &font->slots[place];
    if (found->key == key || rasterise(font, character, pixel_size, bold, &found->glyph)) {
        found->key = key;
        return found->glyph;
    }
    font->is_full = true;
    return (zeno_glyph){.advance = found->glyph.advance};
}

const uint8_t *zeno_font_take_atlas(zeno_font *font, int *changed_rows)
{
    *changed_rows = font->has_changed ? font->shelf_y + font->shelf_height : 0;
    font->has_changed = false;
    return font->atlas[0];
}
