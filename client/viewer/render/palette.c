#include "viewer/render/palette.h"

#include <cglm/util.h>

#define PICK(table, index) (table)[(index) % (sizeof(table) / sizeof *(table))]

zeno_color zeno_color_faded(zeno_color color, float opacity)
{
    return zeno_color_mixed(color & ~0xFFU, color, opacity);
}

zeno_color zeno_color_mixed(zeno_color from, zeno_color to, float share)
{
    zeno_color mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        float channel = glm_lerpc((float)(from >> shift & 0xFFU), (float)(to >> shift & 0xFFU), share);
        mixed |= (zeno_color)lroundf(channel) << shift;
    }
    return mixed;
}

zeno_color zeno_player_color(uint32_t id, uint32_t team)
{
    static const zeno_color colors[] = {0xFF6B57FF, 0x4D9BFFFF, 0x4FD98AFF, 0xFFC53DFF, 0xB583FFFF,
                                        0x2FD5D0FF, 0xFF9A3DFF, 0xB9DE4BFF, 0xFF7BC4FF, 0xE8ECF4FF};
    return PICK(colors, team != 0 ? team - 1 : id);
}

zeno_color zeno_arrow_color(uint32_t kind)
{
    static const zeno_color colors[] = {ZENO_AMBER, ZENO_PINK, ZENO_GREEN, ZENO_VIOLET, ZENO_RED, ZENO_BLUE};
    return PICK(colors, kind);
}

zeno_color zeno_health_color(float share)
{
    return share > 0.6f ? ZENO_GREEN : share > 0.3f ? ZENO_AMBER : ZENO_RED;
}

zeno_color zeno_cause_color(zeno_correction_cause cause)
{
    static const zeno_color colors[ZENO_CORRECTION_CAUSE_COUNT] = {
        [ZENO_CORRECTION_LATE_INPUT] = ZENO_AMBER, [ZENO_CORRECTION_KNOCKBACK] = ZENO_PINK,
        [ZENO_CORRECTION_CONTACT] = ZENO_GREEN,    [ZENO_CORRECTION_TIME_SCALE] = ZENO_ICE,
        [ZENO_CORRECTION_RESPAWN] = ZENO_BLUE,     [ZENO_CORRECTION_RULES] = ZENO_VIOLET,
        [ZENO_CORRECTION_RESYNC] = ZENO_WHITE,     [ZENO_CORRECTION_UNEXPLAINED] = ZENO_RED,
    };
    return PICK(colors, (size_t)cause);
}
