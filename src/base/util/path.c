#include "base/util/path.h"

#include "base/util/buffer.h"
#include "base/util/text.h"

#include <string.h>

size_t path_root_length(const char *path) {
#ifdef _WIN32
    if ((path[0] | ' ') >= 'a' && (path[0] | ' ') <= 'z' && path[1] == ':')
        return path[2] == '/' ? 3 : 2;
    if (path[0] == '/' && path[1] == '/' && path[2] && path[2] != '/') {
        const char *share = strchr(path + 2, '/'), *end = share ? strchr(share + 1, '/') : NULL;
        return end ? (size_t)(end + 1 - path) : strlen(path);
    }
#endif
    return path[0] == '/';
}

char *path_join(const char *folder, const char *path) {
    if (path_root_length(path) || !folder[0] || text_equal(folder, "."))
        return mem_string(path);
    return mem_format("%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", path);
}

char *path_folder(const char *path) {
    size_t root = path_root_length(path);
    const char *slash = strrchr(path + root, '/');
    return slash || root ? mem_copy(path, slash ? (size_t)(slash - path) : root) : mem_string(".");
}

const char *path_name(const char *path) {
    path += path_root_length(path);
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_stem(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return mem_copy(name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

char *path_with_ending(const char *path, const char *ending) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return mem_format("%.*s%s", (int)(dot && dot != name ? (size_t)(dot - path) : strlen(path)), path,
                      ending);
}

char *path_tidy(const char *typed) {
    char *path = text_replace(typed, "\\", "/");
    size_t root = path_root_length(path);
    struct buffer out = {0};
    buffer_add(&out, path, root);
    for (const char *at = path + root; *(at += strspn(at, "/"));) {
        size_t length = strcspn(at, "/");
        if (length != 1 || at[0] != '.') {
            if (out.size > root)
                buffer_add_char(&out, '/');
            buffer_add(&out, at, length);
        }
        at += length;
    }
    free(path);
    if (!out.size)
        buffer_add_char(&out, '.');
    return buffer_take(&out);
}

bool path_is_contained(const char *path) {
    for (const char *at = path; *at; at++)
        if ((uint8_t)*at < ' ' || *at == '\\' || (*at == ':' && at == path + 1))
            return false;
    for (;;) {
        size_t length = strcspn(path, "/");
        if (length <= 2 && strspn(path, ".") >= length)
            return false;
        if (!path[length])
            return true;
        path += length + 1;
    }
}

bool path_is_macos_litter(const char *path) {
    return text_starts_with(path, "__MACOSX/") || text_starts_with(path_name(path), "._") ||
           text_equal(path_name(path), ".DS_Store");
}
