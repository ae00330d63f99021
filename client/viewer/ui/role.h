/* What the person at the window is there for. */
#ifndef ZENO_VIEWER_UI_ROLE_H
#define ZENO_VIEWER_UI_ROLE_H

typedef enum zeno_viewer_role {
    ZENO_ROLE_PLAYER = 1,
    ZENO_ROLE_SPECTATOR = 2,
    ZENO_ROLE_REPLAY = 4,
} zeno_viewer_role;

#endif
