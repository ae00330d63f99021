#include "viewer/platform/desktop.h"

#include <SDL.h>
#include <stdlib.h>

const char ZENO_NO_FONT_ADVICE[] = "there is no font; keep the zip's fonts folder beside zeno-client.exe";

/* After the font that comes with the program, those of Windows: for Latin, symbols, Chinese, Japanese, Korean, Thai. */
static const char *const SYSTEM_FONTS[] = {"segoeui.ttf", "seguisym.ttf", "msyh.ttc",
                                           "YuGothR.ttc", "malgun.ttf",   "LeelawUI.ttf"};

struct zeno_font_list {
    char *paths[1 + SDL_arraysize(SYSTEM_FONTS)];
    int count;
};

static void add_font(zeno_font_list *list, const char *folder, const char *name)
{
    if (folder != NULL && SDL_asprintf(&list->paths[list->count], "%s\\fonts\\%s", folder, name) >= 0)
        list->count++;
}

zeno_font_list *zeno_font_list_open(bool bold)
{
    zeno_font_list *list = calloc(1, sizeof *list);
    if (list == NULL)
        return NULL;
    char *program_folder = SDL_GetBasePath();
    add_font(list, program_folder, bold ? "DejaVuSans-Bold.ttf" : "DejaVuSans.ttf");
    SDL_free(program_folder);
    for (size_t i = 0; i < SDL_arraysize(SYSTEM_FONTS); i++)
        add_font(list, SDL_getenv("SystemRoot"), SYSTEM_FONTS[i]);
    return list;
}

void zeno_font_list_close(zeno_font_list *list)
{
    for (int i = 0; list != NULL && i < list->count; i++)
        SDL_free(list->paths[i]);
    free(list);
}

int zeno_font_list_count(const zeno_font_list *list)
{
    return list->count;
}

bool zeno_font_list_offer(zeno_font_list *list, int place, uint32_t character, zeno_font_file *file)
{
    (void)character;
    *file = (zeno_font_file){.path = list->paths[place]};
    return true;
}

bool zeno_desktop_check_display(zeno_error *error)
{
    (void)error;
    return true;
}
