#include "project/intake/unpack.h"

#include "base/util/accents.h"
#include "base/util/limits.h"
#include "base/util/path.h"
#include "base/util/utf8.h"
#include "pack/manifest/names.h"

#include <string.h>
#include <zip.h>

#define LONGEST_PATH 1024
#define UNIX_TYPE_BITS 0170000
#define UNIX_LINK 0120000

struct unpacking {
    zip_t *zip;
    struct fileset *files;
    struct strmap taken; /* each folded path, to the number of files that wanted it */
    struct diag *diag;
};

static zip_t *open_zip(struct bytes bytes) {
    zip_source_t *source = mem_check(zip_source_buffer_create(bytes.data, bytes.size, 0, NULL));
    zip_t *zip = bytes.size ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!zip)
        zip_source_free(source);
    return zip;
}

/* malloc'ed; NULL for a folder, or for what macOS adds. */
static char *name_of(zip_t *zip, zip_uint64_t index) {
    const char *stored = zip_get_name(zip, index, ZIP_FL_ENC_RAW);
    if (!stored || text_ends_with(stored, "/") || text_ends_with(stored, "\\"))
        return NULL;
    char *valid = utf8_repair(stored), *name = path_tidy(valid);
    free(valid);
    if (!path_is_macos_litter(name))
        return name;
    free(name);
    return NULL;
}

void unpack_names(struct bytes bytes, struct strings *names) {
    zip_t *zip = open_zip(bytes);
    for (zip_int64_t i = 0; zip && i < zip_get_num_entries(zip, 0) && i < MAX_PACK_FILES; i++) {
        char *name = name_of(zip, (zip_uint64_t)i);
        if (name)
            strings_add(names, name);
    }
    if (zip)
        zip_discard(zip);
}

bool unpack_is_document(struct bytes bytes) {
    static const char *const marks[] = {"mimetype", "[Content_Types].xml", "META-INF/MANIFEST.MF",
                                        "AndroidManifest.xml"};
    zip_t *zip = open_zip(bytes);
    bool is_marked = false;
    for (size_t i = 0; zip && i < COUNT_OF(marks); i++)
        is_marked = is_marked || zip_name_locate(zip, marks[i], 0) >= 0;
    if (zip)
        zip_discard(zip);
    return is_marked;
}

/* Windows wrote names in the code page of its language until 2024, and a zip does not say which that was. */
static bool has_utf8_name(zip_t *zip, zip_uint64_t index) {
    const char *stored = zip_get_name(zip, index, ZIP_FL_ENC_RAW);
    char *valid = utf8_repair(stored ? stored : "");
    bool same = !stored || text_equal(valid, stored);
    free(valid);
    return same;
}

static bool is_link(zip_t *zip, zip_uint64_t index) {
    zip_uint8_t system;
    zip_uint32_t attributes;
    return zip_file_get_external_attributes(zip, index, 0, &system, &attributes) == 0 &&
           system == ZIP_OPSYS_UNIX && (attributes >> 16 & UNIX_TYPE_BITS) == UNIX_LINK;
}

/* By the zip's own list, so that a bomb is refused before anything is inflated. */
static bool check_list(const struct unpacking *self, zip_uint64_t count) {
    if (count > MOST_ZIPPED_FILES)
        return diag_error(self->diag, "the zip passes the limit of 50,000 files; zip only the pictures");
    zip_uint64_t room = MAX_PACK_BYTES;
    bool ok = true;
    for (zip_uint64_t i = 0; ok && i < count; i++) {
        zip_stat_t entry;
        char *name = name_of(self->zip, i);
        if (zip_stat_index(self->zip, i, 0, &entry) != 0)
            ok = diag_error(self->diag, "the zip is damaged; download it again");
        else if (name && !has_utf8_name(self->zip, i))
            ok = diag_error(
                self->diag,
                "the names in the zip are not UTF-8, and it does not say which language they are in; "
                "unpack it on a computer that is set to that language, and add the folder");
        else if (name && !path_is_contained(name))
            ok = diag_error(self->diag,
                            "the zip holds %.200s, a path that leads out of its folder; ask for a new zip",
                            name);
        else if (name && strlen(name) > LONGEST_PATH)
            ok = diag_error(self->diag, "a path in the zip passes the limit of %d bytes; ask for a new zip",
                            LONGEST_PATH);
        else if (name && is_link(self->zip, i))
            ok = diag_error(self->diag, "%.200s in the zip is a link; zip the file that it points to", name);
        else if (entry.size > room)
            ok = diag_error(self->diag,
                            "the zip's files pass the limit of 250 MiB; if you trust it, unpack it "
                            "yourself and add the folder");
        else
            room -= entry.size;
        free(name);
    }
    return ok;
}

static char *path_for_windows(const char *name) {
    struct buffer path = {0};
    for (const char *at = name; *at; at += *at == '/') {
        size_t length = strcspn(at, "/");
        char *part = mem_copy(at, length);
        for (char *sign = part; (sign = strpbrk(sign, ":*?\"<>|\x7F"));)
            *sign = '_';
        if (strchr(". ", part[length - 1]))
            part[length - 1] = '_';
        int stem = (int)strcspn(part, ".");
        buffer_format(&path, "%s%.*s%s%s", path.size ? "/" : "", stem, part,
                      name_upsets_windows(part) ? "_" : "", part + stem);
        free(part);
        at += length;
    }
    return buffer_take(&path);
}

/* The path itself, or with a number if a file has it already. */
static const char *claim_path(struct unpacking *self, const char *wanted) {
    struct arena *arena = &self->files->arena;
    const char *key = arena_keep(arena, accents_join_folded(wanted)), *path = wanted;
    const char *dot = strrchr(path_name(wanted), '.'), *ending = dot ? dot : wanted + strlen(wanted);
    size_t number = 1;
    strmap_get(&self->taken, key, &number);
    while (strmap_get(&self->taken, arena_keep(arena, accents_join_folded(path)), NULL))
        path = arena_format(arena, "%.*s_%zu%s", (int)(ending - wanted), wanted, ++number, ending);
    strmap_put(&self->taken, arena_keep(arena, accents_join_folded(path)), 1);
    strmap_put(&self->taken, key, number);
    return path;
}

static bool read_file(struct unpacking *self, zip_uint64_t index, const char *name) {
    zip_stat_t entry;
    zip_file_t *file =
        zip_stat_index(self->zip, index, 0, &entry) == 0 ? zip_fopen_index(self->zip, index, 0) : NULL;
    if (!file)
        return diag_error(self->diag,
                          "cannot read %.200s in the zip, which may have a password or a rare format; unpack "
                          "it yourself and add the folder",
                          name);
    /* Asking for one byte more finds a file that lies about its size, and has libzip check its CRC. */
    size_t size = (size_t)entry.size;
    uint8_t *data = arena_alloc(&self->files->arena, size + 1, 1);
    bool whole = zip_fread(file, data, size + 1) == (zip_int64_t)size;
    whole = zip_fclose(file) == 0 && whole;
    fileset_put(self->files, (struct bytes){data, size}, "%s",
                claim_path(self, arena_keep(&self->files->arena, path_for_windows(name))));
    return whole ||
           diag_error(self->diag,
                      "%.200s in the zip is damaged, or larger than it says; download the zip again", name);
}

bool unpack_zip(struct bytes bytes, struct fileset *files, struct diag *diag) {
    struct unpacking self = {open_zip(bytes), files, .diag = diag};
    if (!self.zip)
        return diag_error(diag, "this is not a whole zip file; download it again");
    zip_uint64_t count = (zip_uint64_t)zip_get_num_entries(self.zip, 0);
    bool ok = check_list(&self, count);
    for (zip_uint64_t i = 0; ok && i < count; i++) {
        char *name = name_of(self.zip, i);
        ok = !name || read_file(&self, i, name);
        free(name);
    }
    strmap_free(&self.taken);
    zip_discard(self.zip);
    return ok;
}
