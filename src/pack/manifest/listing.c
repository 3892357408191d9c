#include "pack/manifest/listing.h"

#include "base/util/ledger.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "pack/manifest/keys.h"
#include "pack/manifest/pattern.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#define SEARCHES_BEFORE_INDEX 32

/* The end of a name, from any of its bytes on. All the tails of a listing, sorted, are a suffix array: the
 * names that contain a text are those of the tails that start with it, and these lie next to each other. */
struct tail {
    const char *text;
    const struct listed *item;
};

struct walk {
    struct listings *listings;
    struct listing *listing;
    const char *real_root; /* NULL unless it is deep */
};

const char *listing_problem(struct listings *listings, const char *full_path, int error) {
    return error != EACCES && file_is_link(listings->host, full_path)
               ? MESSAGE("it is a link that leads nowhere; fix it or remove it")
               : message_format(&listings->arena, "it cannot be read: %s", file_problem(error));
}

bool listing_is_litter(const char *name) {
    return strcasecmp(name, "thumbs.db") == 0 || strcasecmp(name, "desktop.ini") == 0 ||
           text_ends_with(name, ".mcmeta");
}

static void note_output(struct listings *listings, const char *full_folder, const char *name) {
    strmap_add(&listings->outputs, arena_keep(&listings->arena, path_join(full_folder, name)));
}

/* The ledger is hidden, so a copy may lack it. A pack's checksum beside its report shows an output folder
 * too.
 */
static void note_unlisted_outputs(struct listings *listings, const char *full_folder, const char *checksum) {
    struct arena *arena = &listings->arena;
    const char *zip = arena_keep(arena, path_stem(checksum));
    const char *report = arena_keep(arena, path_with_ending(zip, ".json"));
    if (file_kind(listings->host, arena_keep(arena, path_join(full_folder, report))) != FILE_REGULAR)
        return;
    note_output(listings, full_folder, checksum);
    note_output(listings, full_folder, zip);
    note_output(listings, full_folder, report);
    note_output(listings, full_folder, "animated_images.yml");
    note_output(listings, full_folder, "datapack");
    note_output(listings, full_folder, arena_keep(arena, path_with_ending(zip, "_datapack.zip")));
    for (const char *const *plugin = key_rules[KEY_PLUGINS].choices; *plugin; plugin++)
        note_output(listings, full_folder, *plugin);
}

void listing_note_outputs(struct listings *listings, const char *full_folder, const struct strings *names) {
    for (size_t i = 0; i < names->count; i++) {
        if (text_equal(names->items[i], LEDGER_FOLDER))
            ledger_note_outputs(listings->host, full_folder, &listings->outputs);
        else if (text_ends_with(names->items[i], ".zip.sha1"))
            note_unlisted_outputs(listings, full_folder, names->items[i]);
    }
}

static void note(const struct walk *walk, const char *path, const char *why) {
    APPEND(walk->listing->unlisted, walk->listing->unlisted_count, (struct unlisted){path, why});
}

static void list(const struct walk *walk, const char *folder);

static void descend(const struct walk *walk, const char *path) {
    struct listings *listings = walk->listings;
    char *full = path_join(listings->root, path);
    struct file_status status;
    int error = file_status(listings->host, full, &status);
    if (status.kind == FILE_FOLDER && strmap_get(&listings->outputs, full, NULL))
        status.kind = FILE_OTHER;
    if (status.kind == FILE_MISSING && !strchr(path_name(path), '.'))
        note(walk, path, listing_problem(listings, full, error));
    else if (status.kind == FILE_FOLDER && !file_is_link(listings->host, full))
        list(walk, path);
    else if (status.kind == FILE_FOLDER && !file_lies_within(listings->host, full, walk->real_root))
        note(walk, path,
             MESSAGE("it is a link to a folder, which ** does not follow; give it a pattern of its own"));
    free(full);
}

static void list(const struct walk *walk, const char *folder) {
    struct listings *listings = walk->listings;
    char *full = text_equal(folder, ".") ? mem_string(listings->root) : path_join(listings->root, folder);
    struct strings names = {0};
    int error = folder_list(listings->host, full, &names);
    if (error && error != ENOTDIR && error != ENOENT)
        note(walk, folder, listing_problem(listings, full, error));
    if (walk->real_root)
        listing_note_outputs(listings, full, &names);
    for (size_t i = 0; i < names.count && ++listings->files <= MOST_LISTED_FILES; i++) {
        const char *name = names.items[i], *path = arena_keep(&listings->arena, path_join(folder, name));
        APPEND(walk->listing->items, walk->listing->count,
               (struct listed){path, arena_keep(&listings->arena, pattern_fold(name))});
        if (walk->real_root && *name != '.')
            descend(walk, path);
    }
    strings_free(&names);
    free(full);
}

struct listing *listing_of(struct listings *listings, const char *folder, bool deep) {
    char *key = mem_format("%d%s", deep, folder);
    size_t index = listings->count;
    if (!strmap_get(&listings->known, key, &index)) {
        strmap_put(&listings->known, key, index);
        listings->all = mem_grow(listings->all, listings->count, sizeof(struct listing *));
        struct walk walk = {listings, arena_alloc(&listings->arena, 1, sizeof *walk.listing), NULL};
        listings->all[listings->count++] = walk.listing;
        if (deep) {
            const char *full = arena_keep(&listings->arena, path_join(listings->root, folder));
            walk.real_root = arena_keep(&listings->arena, file_real_path(listings->host, full));
        }
        list(&walk, arena_format(&listings->arena, "%s", folder));
    }
    free(key);
    return listings->all[index];
}

static int compare_tails(const void *left, const void *right) {
    return strcmp(((const struct tail *)left)->text, ((const struct tail *)right)->text);
}

static void make_index(struct listing *listing) {
    for (size_t i = 0; i < listing->count; i++)
        for (const char *text = listing->items[i].folded; *text; text++)
            APPEND(listing->tails, listing->tail_count, (struct tail){text, &listing->items[i]});
    if (listing->tails)
        qsort(listing->tails, listing->tail_count, sizeof *listing->tails, compare_tails);
}

/* The first tail that starts with the text, or with `past` the first after those. */
static size_t bound(const struct listing *listing, const char *text, size_t length, bool past) {
    size_t low = 0, high = listing->tail_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = strncmp(listing->tails[middle].text, text, length);
        if (order < 0 || (past && order == 0))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void listing_search(struct listing *listing, const char *part,
                    void (*visit)(void *context, const struct listed *item), void *context) {
    if (++listing->searches == SEARCHES_BEFORE_INDEX)
        make_index(listing);
    /* A match holds each run of plain text, so the rarest run gives the fewest names to try. */
    size_t first = 0, count = SIZE_MAX;
    for (const char *next; listing->tails && *part; part = next) {
        size_t length = pattern_plain_run(part, &next), from = bound(listing, part, length, false);
        size_t found = bound(listing, part, length, true) - from;
        first = found < count ? from : first;
        count = found < count ? found : count;
    }
    bool indexed = count < listing->count;
    for (size_t i = 0; i < (indexed ? count : listing->count); i++)
        visit(context, indexed ? listing->tails[first + i].item : &listing->items[i]);
}

void listings_free(struct listings *listings) {
    for (size_t i = 0; i < listings->count; i++) {
        free(listings->all[i]->items);
        free(listings->all[i]->unlisted);
        free(listings->all[i]->tails);
    }
    free(listings->all);
    strmap_free(&listings->known);
    strmap_free(&listings->outputs);
    arena_free(&listings->arena);
}
