#include "pack/manifest/spelling.h"

#include "base/util/accents.h"
#include "base/util/path.h"
#include "picture/codec/formats.h"

#include <string.h>
#include <strings.h>

enum file_kind spelling_kind(const struct listings *listings, const char *path) {
    char *full = path_join(listings->root, path);
    enum file_kind kind = file_kind(listings->host, full);
    free(full);
    return kind;
}

/* `at` joined to `name`, with the name's accents spelled as they are on disk. NULL if there is no such file.
 */
static char *find_spelling(const struct listings *listings, const char *at, const char *name) {
    char *(*const spellings[])(const char *) = {mem_string, accents_join, accents_split};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        char *spelled = spellings[i](name), *path = path_join(at, spelled);
        free(spelled);
        if (spelling_kind(listings, path) != FILE_MISSING)
            return path;
        free(path);
    }
    return NULL;
}

char *spelling_on_disk(const struct listings *listings, const char *typed) {
    char *path = path_tidy(typed);
    if (spelling_kind(listings, path) != FILE_MISSING)
        return path;
    size_t root = path_root_length(path);
    char *found = root ? mem_copy(path, root) : mem_string("."), *parts = mem_string(path + root),
         *rest = NULL;
    for (char *part = strtok_r(parts, "/", &rest); part && found; part = strtok_r(NULL, "/", &rest)) {
        char *at = found;
        found = find_spelling(listings, at, part);
        free(at);
    }
    free(parts);
    if (!found)
        return path;
    free(path);
    return found;
}

static void list_in(const struct listings *listings, const char *path, struct strings *names) {
    char *full = path_join(listings->root, path);
    folder_list(listings->host, full, names);
    free(full);
}

static const char *nearest_name(const char *name, const struct strings *names) {
    const char *nearest = text_nearest(name, (const char *const *)names->items, names->count);
    char *stem = path_stem(name);
    size_t length = strlen(stem);
    for (size_t i = 0; i < names->count && !(nearest && strcasecmp(nearest, name) == 0); i++)
        if (strncasecmp(names->items[i], stem, length) == 0 && names->items[i][length] == '.' &&
            format_is_picture(format_of_name(names->items[i])))
            nearest = names->items[i];
    free(stem);
    return nearest;
}

char *spelling_near(const struct listings *listings, const char *path) {
    if (spelling_kind(listings, path) != FILE_MISSING)
        return mem_string(path);
    char *holder = path_folder(path);
    char *near_holder = strchr(path, '/') ? spelling_near(listings, holder) : mem_string("."), *near = NULL;
    if (near_holder) {
        struct strings names = {0};
        list_in(listings, near_holder, &names);
        const char *name = nearest_name(path_name(path), &names);
        near = name ? path_join(near_holder, name) : NULL;
        strings_free(&names);
    }
    free(near_holder);
    free(holder);
    return near;
}
