#include "game/releases/resource_path.h"

#include "base/util/text.h"

#include <string.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789_.-"

const char *resource_path(struct arena *arena, const char *id, const char *folder, const char *ending) {
    const char *colon = strchr(id, ':');
    if (!colon || colon == id)
        return arena_format(arena, "assets/minecraft/%s/%s%s", folder, colon ? id + 1 : id, ending);
    return arena_format(arena, "assets/%.*s/%s/%s%s", (int)(colon - id), id, folder, colon + 1, ending);
}

const char *resource_part(const char *path) {
    if (text_starts_with(path, "assets/"))
        return path;
    const char *slash = strchr(path, '/');
    return slash && text_starts_with(slash + 1, "assets/") ? slash + 1 : NULL;
}

const char *resource_local(const char *path) {
    const char *part = resource_part(path), *slash = part ? strchr(part + strlen("assets/"), '/') : NULL;
    return slash ? slash + 1 : "";
}

bool resource_name_is_valid(const char *name) {
    const char *colon = strchr(name, ':'), *path = colon ? colon + 1 : name;
    return (!colon || name + strspn(name, NAME_CHARACTERS) == colon) &&
           !path[strspn(path, NAME_CHARACTERS "/")];
}
