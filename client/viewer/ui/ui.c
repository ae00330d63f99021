#include "viewer/ui/ui.h"

#include "base/file_system.h"

#define NOTICE_SECONDS 4.0

void zeno_ui_notify(zeno_ui *ui, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(ui->notice, sizeof ui->notice, format, arguments);
    va_end(arguments);
    ui->notice_until_seconds = ui->now_seconds + NOTICE_SECONDS;
}

bool zeno_ui_project(const zeno_ui *ui, vec3s point, vec2s *place)
{
    if (!zeno_camera_project(&ui->camera, point, place))
        return false;
    *place = glms_vec2_mul(*place, (vec2s){{ui->canvas.width, ui->canvas.height}});
    return true;
}

zeno_color zeno_ui_player_color(const zeno_ui *ui, uint32_t id)
{
    const zeno_client_player *player = zeno_scene_find(&ui->scene, id);
    return player != NULL ? zeno_player_color(id, player->team) : ZENO_WHITE;
}

void zeno_unused_path(char *path, size_t capacity, const char *stem, const char *extension)
{
    unsigned number = 0;
    do
        (void)snprintf(path, capacity, "%s-%u.%s", stem, ++number, extension);
    while (zeno_path_get_status(path, &(zeno_path_status){0}));
}
