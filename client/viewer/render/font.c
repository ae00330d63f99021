#include "viewer/render/font.h"

#include "base/text.h"
#include "viewer/platform/desktop.h"

#include <SDL.h>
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

typedef struct family {
    zeno_font_list *candidates;
    face faces[MOST_FACES];
    const face *first;
} family;

typedef struct slot {
    uint64_t key; /* 0 when empty */
    zeno_glyph glyph;
} slot;

struct zeno_font {
    family families[2]; /* regular and bold */
    int shelf_x, shelf_y, shelf_height;
    bool is_full;
    bool has_changed;
    size_t glyph_count;
    slot slots[SLOT_COUNT];
    uint8_t atlas[ZENO_ATLAS_SIDE][ZENO_ATLAS_SIDE];
};

static void load_face(face *loaded, zeno_font_file file)
{
    loaded->was_tried = true;
    loaded->bytes = SDL_LoadFile(file.path, NULL);
    int offset = loaded->bytes != NULL ? stbtt_GetFontOffsetForIndex(loaded->bytes, file.index) : -1;
    if (offset < 0 || !stbtt_InitFont(&loaded->info, loaded->bytes, offset)) {
        SDL_free(loaded->bytes);
        loaded->bytes = NULL;
    }
}

static const face *face_with(family *fonts, uint32_t character)
{
    for (int i = 0; i < zeno_font_list_count(fonts->candidates) && i < MOST_FACES; i++) {
        face *candidate = &fonts->faces[i];
        zeno_font_file file;
        if (!zeno_font_list_offer(fonts->candidates, i, character, &file))
            continue;
        if (!candidate->was_tried)
            load_face(candidate, file);
        if (candidate->bytes != NULL && stbtt_FindGlyphIndex(&candidate->info, (int)character) != 0)
            return candidate;
    }
    return fonts->first;
}

static bool find_family(family *fonts, bool bold)
{
    fonts->candidates = zeno_font_list_open(bold);
    fonts->first = fonts->candidates != NULL ? face_with(fonts, 'A') : NULL;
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
    if (!find_family(&font->families[0], false) || !find_family(&font->families[1], true)) {
        zeno_font_close(font);
        zeno_fail(error, "%s", ZENO_NO_FONT_ADVICE);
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
        zeno_font_list_close(fonts->candidates);
    }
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

static bool rasterise(zeno_font *font, uint32_t character, int pixel_size, bool bold, zeno_glyph *glyph)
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
    uint32_t character;
    size_t length = zeno_text_decode(*text, strnlen(*text, 4), &character);
    *text += length > 0 ? length : 1;
    if (length == 0)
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
