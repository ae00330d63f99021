/* The part that lets browsers in. A build without it links web_part_absent.c instead. */
#ifndef ZENO_HOST_PARTS_WEB_PART_H
#define ZENO_HOST_PARTS_WEB_PART_H

#include "settings/settings.h"

/* Whether a server would take these web settings. It opens no port. */
bool zeno_web_part_check(const zeno_settings *settings, zeno_error *error);

#endif
