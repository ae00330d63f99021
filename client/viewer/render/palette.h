/* The viewer's colours, as 0xRRGGBBAA. */
#ifndef ZENO_VIEWER_RENDER_PALETTE_H
#define ZENO_VIEWER_RENDER_PALETTE_H

#include "zeno/client.h"

typedef uint32_t zeno_color;

#define ZENO_WHITE 0xF4F7FBFFU
#define ZENO_GREY 0xA3AFC2FFU
#define ZENO_SLATE 0x39445AFFU
#define ZENO_INK 0x0D121DFFU
#define ZENO_PANEL 0x0D121DE6U
#define ZENO_ICE 0x8EDCFFFFU
#define ZENO_BLUE 0x5C9DFFFFU
#define ZENO_GREEN 0x5FDD8BFFU
#define ZENO_AMBER 0xFFC247FFU
#define ZENO_RED 0xFF5C5CFFU
#define ZENO_PINK 0xFF73D0FFU
#define ZENO_VIOLET 0xB48CFFFFU

/* Both take a share from 0 to 1. */
zeno_color zeno_color_faded(zeno_color color, float opacity);
zeno_color zeno_color_mixed(zeno_color from, zeno_color to, float share);

/* A player with no team has a colour of their own. */
zeno_color zeno_player_color(uint32_t id, uint32_t team);
zeno_color zeno_arrow_color(uint32_t kind);
zeno_color zeno_health_color(float share);
zeno_color zeno_cause_color(zeno_correction_cause cause);

#endif
