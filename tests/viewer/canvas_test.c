/* Text and widgets, which need a font but no window. */
#include "viewer/ui/widgets.h"

#include <criterion/criterion.h>

enum {
    GLYPH_VERTICES = 6
};

static zeno_canvas canvas;

static void set_up(void)
{
    zeno_error error;
    canvas.font = zeno_font_open(&error);
    cr_assert_not_null(canvas.font, "%s", error.message);
    zeno_canvas_begin(&canvas, 1280, 720);
}

static void tear_down(void)
{
    zeno_font_close(canvas.font);
}

TestSuite(canvas, .init = set_up, .fini = tear_down);

static size_t glyphs_of(const char *text)
{
    canvas.batch.count = 0;
    zeno_canvas_text(&canvas, 0, 0, (zeno_pen){.size = 16}, "%s", text);
    return canvas.batch.count / GLYPH_VERTICES;
}

static long ink_of(const char *character)
{
    zeno_glyph glyph = zeno_font_next_glyph(canvas.font, &character, 32, false);
    int rows;
    const uint8_t *atlas = zeno_font_take_atlas(canvas.font, &rows);
    long ink = 0;
    for (int y = 0; y < glyph.height; y++) {
        for (int x = 0; x < glyph.width; x++)
            ink += atlas[(glyph.atlas_y + y) * ZENO_ATLAS_SIDE + glyph.atlas_x + x];
    }
    return ink;
}

Test(canvas, each_character_is_one_glyph_and_so_is_each_stray_byte)
{
    cr_expect_eq(glyphs_of("Zoë Жук 山田😀"), 11);
    cr_expect_eq(glyphs_of("%s%n"), 4);
    cr_expect_eq(glyphs_of("a\xFF\xE5\xB1"), 4);
}

Test(canvas, letters_have_their_own_shapes_and_an_unknown_one_is_a_box)
{
    long box = ink_of("\U0010FFFD");
    cr_expect_gt(box, 0);
    cr_expect_gt(ink_of("ë"), ink_of("e"));
    cr_expect_neq(ink_of("Ж"), box);
    cr_expect_neq(ink_of("λ"), box);
}

Test(canvas, long_text_is_cut_to_its_width)
{
    zeno_pen pen = {.size = 14, .most_width = 100};
    float width = zeno_canvas_text(&canvas, 0, 0, pen, "ЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖ");
    cr_expect(width > 80 && width <= 100, "%g", (double)width);
    cr_expect_eq(zeno_canvas_paragraph(&canvas, 0, 0, pen, "absolutely unbreakable words"), 3 * 1.5f * pen.size);
}

Test(canvas, a_full_atlas_is_emptied_for_the_next_frame)
{
    int missing = 0;
    for (int size = 300; size < 400; size++) {
        const char *text = "W";
        missing += zeno_font_next_glyph(canvas.font, &text, size, true).width == 0;
    }
    cr_assert_gt(missing, 0);
    zeno_canvas_begin(&canvas, 1280, 720);
    cr_expect_gt(ink_of("Q"), 0);
}

Test(canvas, a_slider_follows_a_drag_that_began_on_it_and_no_other)
{
    const zeno_slider slider = {"Speed", "", 0.0, 50.0, 0.5, 1, ZENO_BLUE};
    zeno_cursor cursor = {.is_down = true};
    zeno_panel panel = zeno_panel_begin(&canvas, &cursor, (zeno_area){0, 0, 300, 0}, "Tuning", "");
    double first = 5.0;
    double second = 5.0;
    cursor.pressed_at = (vec2s){{panel.x, panel.y + ZENO_ROW_HEIGHT + 6}};
    cursor.place = (vec2s){{panel.x + 0.252f * panel.width, 500}};
    cr_expect(zeno_panel_slider(&panel, &slider, &first));
    cr_expect_not(zeno_panel_slider(&panel, &slider, &second));
    cr_expect_eq(first, 12.5);
    cr_expect_eq(second, 5.0);
}
