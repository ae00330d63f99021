#include "web/page_files.h"

#include "transport/webrtc/crc32.h"

#include <endian.h>
#include <errno.h>
#include <fts.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *ending;
    const char *type;
} MEDIA_TYPES[] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".mjs", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".txt", "text/plain; charset=utf-8"},
    {".wasm", "application/wasm"},
    {".json", "application/json"},
    {".map", "application/json"},
    {".webmanifest", "application/manifest+json"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".jpg", "image/jpeg"},
    {".jpeg", "image/jpeg"},
    {".webp", "image/webp"},
    {".ico", "image/vnd.microsoft.icon"},
    {".woff2", "font/woff2"},
    {".glb", "model/gltf-binary"},
    {".ogg", "audio/ogg"},
    {".mp3", "audio/mpeg"},
};

static const char *media_type_of(const char *path)
{
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending != NULL && i < sizeof MEDIA_TYPES / sizeof MEDIA_TYPES[0]; i++)
        if (strcasecmp(ending, MEDIA_TYPES[i].ending) == 0)
            return MEDIA_TYPES[i].type;
    return "application/octet-stream";
}

static void write_entity_tag(zeno_page_file *file)
{
    uint8_t hash[crypto_generichash_BYTES_MIN];
    char digits[2 * sizeof hash + 1];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)file->contents.bytes, file->contents.size, NULL, 0);
    snprintf(file->entity_tag, sizeof file->entity_tag, "\"%s\"",
             sodium_bin2hex(digits, sizeof digits, hash, sizeof hash));
}

static bool add_file(zeno_page_files *page, const char *root, const char *path, zeno_error *error)
{
    if (page->count == ZENO_PAGE_MOST_FILES)
        return zeno_fail(error, "%s holds more than %d files", root, ZENO_PAGE_MOST_FILES);
    zeno_page_file *file = &page->files[page->count];
    if (!zeno_file_read(path, ZENO_PAGE_MOST_BYTES, &file->contents, error))
        return false;
    page->count++;
    page->bytes += file->contents.size;
    if (page->bytes > ZENO_PAGE_MOST_BYTES)
        return zeno_fail(error, "%s holds more than %d MB", root, ZENO_PAGE_MOST_BYTES >> 20);
    file->path = strdup(path + strlen(root));
    file->media_type = media_type_of(path);
    write_entity_tag(file);
    return file->path != NULL || zeno_fail(error, "out of memory");
}

static bool add_tree(zeno_page_files *page, const char *root, FTS *tree, zeno_error *error)
{
    for (FTSENT *entry = fts_read(tree); entry != NULL; entry = fts_read(tree)) {
        if (entry->fts_level > FTS_ROOTLEVEL && entry->fts_name[0] == '.')
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS || entry->fts_info == FTS_ERR)
            return zeno_fail(error, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
        else if (entry->fts_info == FTS_F && !add_file(page, root, entry->fts_path, error))
            return false;
    }
    return true;
}

/* A game replaces the page's module, and may leave the old one's .gz. That ends with the checksum of what it holds. */
static const zeno_page_file *find_gzipped(const zeno_page_files *page, const zeno_page_file *file)
{
    char path[ZENO_SYSTEM_PATH_CAPACITY];
    snprintf(path, sizeof path, "%s.gz", file->path);
    const zeno_page_file *found = zeno_page_files_find(page, path);
    uint32_t trailer[2];
    if (found == NULL || found->contents.size < sizeof trailer)
        return NULL;
    memcpy(trailer, found->contents.bytes + found->contents.size - sizeof trailer, sizeof trailer);
    return le32toh(trailer[0]) == zeno_crc32((const uint8_t *)file->contents.bytes, file->contents.size) ? found : NULL;
}

bool zeno_page_files_read(zeno_page_files *page, const char *folder, zeno_error *error)
{
    char root[ZENO_SYSTEM_PATH_CAPACITY];
    zeno_path_status status;
    if (!zeno_path_find(folder, root) || !zeno_path_get_status(root, &status))
        return zeno_fail(error, "%s: %s", folder, strerror(errno));
    /* This also keeps a slip such as "." from publishing a folder of secrets. */
    char index[ZENO_SYSTEM_PATH_CAPACITY + sizeof "/index.html"];
    snprintf(index, sizeof index, "%s/index.html", root);
    if (!zeno_path_get_status(index, &status) || !status.is_file)
        return zeno_fail(error, "%s must be a folder with an index.html in it", folder);

    *page = (zeno_page_files){.files = calloc(ZENO_PAGE_MOST_FILES, sizeof *page->files)};
    FTS *tree = page->files != NULL ? fts_open((char *[]){root, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL) : NULL;
    if (tree == NULL)
        return zeno_fail(error, "out of memory");
    bool is_read = add_tree(page, root, tree, error);
    fts_close(tree);
    for (size_t i = 0; is_read && i < page->count; i++)
        page->files[i].gzipped = find_gzipped(page, &page->files[i]);
    return is_read;
}

void zeno_page_files_free(zeno_page_files *page)
{
    for (size_t i = 0; i < page->count; i++) {
        free(page->files[i].path);
        free(page->files[i].contents.bytes);
    }
    free(page->files);
    *page = (zeno_page_files){0};
}

const zeno_page_file *zeno_page_files_find(const zeno_page_files *page, const char *path)
{
    for (size_t i = 0; i < page->count; i++)
        if (strcmp(page->files[i].path, path) == 0)
            return &page->files[i];
    return NULL;
}
