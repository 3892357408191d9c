#include "game/releases/pack_read.h"

#include "base/util/ledger.h"
#include "base/util/limits.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "base/util/utf8.h"

#include <errno.h>

struct walk {
    struct host *host;
    const char *root;
    struct strmap outputs; /* what builds wrote in it */
    struct strings *paths;
    struct diag *diag;
};

static void list_below(struct walk *walk, const char *below) {
    struct strings names = {0};
    char *folder = text_equal(below, ".") ? mem_string(walk->root) : path_join(walk->root, below);
    int error = folder_list(walk->host, folder, &names);
    if (error)
        diag_error(walk->diag, "cannot read its folder %s: %s", below, file_problem(error));
    ledger_note_outputs(walk->host, folder, &walk->outputs);
    for (size_t i = 0; i < names.count && walk->paths->count <= MAX_PACK_FILES; i++) {
        char *path = path_join(below, names.items[i]), *full = path_join(folder, names.items[i]);
        bool is_wanted = names.items[i][0] != '.' && !strmap_get(&walk->outputs, full, NULL);
        if (is_wanted && file_kind(walk->host, full) == FILE_FOLDER && !file_is_link(walk->host, full))
            list_below(walk, path);
        else if (is_wanted)
            strings_add(walk->paths, mem_string(path));
        free(full);
        free(path);
    }
    strings_free(&names);
    free(folder);
}

static void list_folder(struct host *host, const char *folder, struct strings *paths, struct diag *diag) {
    char *root = path_tidy(folder);
    struct walk walk = {host, root, {0}, paths, diag};
    list_below(&walk, ".");
    strmap_free(&walk.outputs);
    free(root);
}

void pack_list_folder(struct host *host, const char *folder, struct strings *paths) {
    struct diag ignored = {0};
    list_folder(host, folder, paths, &ignored);
    diag_free(&ignored);
}

static bool read_folder(struct host *host, const char *folder, struct fileset *files, struct diag *diag) {
    struct strings paths = {0};
    size_t errors = diag->errors;
    list_folder(host, folder, &paths, diag);
    bool ok = diag->errors == errors && (paths.count <= MAX_PACK_FILES || pack_refuse_count(diag));
    size_t room = MAX_PACK_BYTES;
    for (size_t i = 0; ok && i < paths.count; i++) {
        const char *full = arena_keep(&files->arena, path_join(folder, paths.items[i]));
        /* A link in a stranger's pack could put any file of this machine into a public zip. */
        if (file_is_link(host, full)) {
            diag_warning(diag, "%s is a link, so it is left out; copy in what it points to", paths.items[i]);
            continue;
        }
        struct buffer contents = {0};
        int error = file_read(host, full, room, &contents);
        room -= contents.size;
        fileset_put(files, fileset_own(files, &contents), "%s",
                    (char *)arena_keep(&files->arena, utf8_repair(paths.items[i])));
        if (error)
            ok = error == EFBIG ? pack_refuse_size(diag)
                                : diag_error(diag, "cannot read %s: %s", paths.items[i], file_problem(error));
    }
    strings_free(&paths);
    return ok;
}

const char *pack_checksum_warning(const struct zip_oddities *oddities, struct arena *arena) {
    size_t count = oddities->wrong_checksums;
    if (!count)
        return NULL;
    return count > 1
               ? message_format(arena,
                                "%.200s and %zu more {file|files} in the zip have a wrong checksum (CRC), "
                                "which the client ignores; that is harmless if a plugin protects this zip, "
                                "and otherwise it is damaged, so get it again",
                                oddities->first_wrong_checksum, count - 1)
               : message_format(
                     arena,
                     "%.200s in the zip has a wrong checksum (CRC), which the client ignores; that is "
                     "harmless if a plugin protects this zip, and otherwise it is damaged, so get it again",
                     oddities->first_wrong_checksum);
}

bool pack_read_quietly(struct host *host, const char *path, struct fileset *files,
                       struct zip_oddities *oddities, struct diag *diag) {
    *oddities = (struct zip_oddities){0};
    if (file_kind(host, path) == FILE_FOLDER)
        return read_folder(host, path, files, diag);
    struct buffer zip = {0};
    int error = file_read(host, path, MAX_PACK_BYTES, &zip);
    bool ok = !error           ? pack_zip_read(buffer_bytes(&zip), files, oddities, diag)
              : error == EFBIG ? pack_refuse_size(diag)
                               : diag_error(diag, "cannot read the pack: %s", file_problem(error));
    buffer_free(&zip);
    return ok;
}

bool pack_read(struct host *host, const char *path, struct fileset *files, struct diag *diag) {
    struct zip_oddities oddities;
    bool ok = pack_read_quietly(host, path, files, &oddities, diag);
    const char *warning = ok ? pack_checksum_warning(&oddities, &files->arena) : NULL;
    if (warning)
        diag_warning(diag, "%s", warning);
    return ok;
}
