#include "host/config/rereading.h"

#include "base/shared_library.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool zeno_check_is_ordinary(const char *path, zeno_error *error)
{
    struct stat status;
    return path == NULL || stat(path, &status) != 0 || S_ISREG(status.st_mode) ||
           zeno_fail(error, "%s: only an ordinary file can be read again", path);
}

static bool take_digest(const char *path, size_t most_bytes, uint8_t digest[ZENO_FILE_DIGEST_BYTES], zeno_error *error)
{
    zeno_error ignored;
    zeno_file file = {0};
    bool is_read = path[0] != '\0' && zeno_check_is_ordinary(path, &ignored);
    if (is_read && !zeno_file_read(path, most_bytes, &file, error))
        return false;
    crypto_generichash(digest, ZENO_FILE_DIGEST_BYTES, (const uint8_t *)(is_read ? file.bytes : path),
                       is_read ? file.size : strlen(path) + 1, NULL, 0);
    free(file.bytes);
    return true;
}

bool zeno_mode_digests_take(zeno_mode_digests *digests, const zeno_settings *settings, zeno_error *error)
{
    return take_digest(settings->mode, ZENO_SHARED_LIBRARY_MOST_BYTES, digests->library, error) &&
           take_digest(settings->mode_config, ZENO_CONFIG_MOST_BYTES, digests->config, error);
}
