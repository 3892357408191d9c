#include "game/releases/overlays.h"

#include "base/util/json_lenient.h"
#include "base/util/numbers.h"
#include "base/util/text.h"
#include "game/releases/format_range.h"

static struct format_range range_of(int first, int last) {
    return (struct format_range){{first, 0}, {last, ANY_MINOR}};
}

static json_t *entries_of(const json_t *meta) {
    return json_object_get(json_object_get(meta, "overlays"), "entries");
}

/* Once one entry starts at an old format, every entry needs both spellings. */
static void list_overlay(json_t *entries, const char *directory, struct format_range range) {
    json_t *entry = json_pack("{s:s}", "directory", directory);
    format_range_write(entry, "formats", range);
    json_array_append_new(entries, entry);
}

/* Older releases read `formats`, and newer ones read `min_format` and `max_format`. If the two disagree, the
 * overlay is listed twice, so that every release still sees the range that it saw before. */
static void relist_overlay(json_t *entries, const char *directory, const json_t *entry) {
    struct format_range old, range;
    int last_old = format_last_old();
    if (!format_range_read_overlay(entry, &range))
        return;
    if (format_range_read_old(json_object_get(entry, "formats"), &old) &&
        (min_int(old.low.major, last_old + 1) != min_int(range.low.major, last_old + 1) ||
         min_int(old.high.major, last_old) != min_int(range.high.major, last_old))) {
        if (old.low.major <= last_old)
            list_overlay(entries, directory, range_of(old.low.major, min_int(old.high.major, last_old)));
        range.low = range.low.major > last_old ? range.low : (struct format){last_old + 1, 0};
    }
    if (format_compare(range.low, range.high) <= 0)
        list_overlay(entries, directory, range);
}

bool overlays_list(const json_t *meta, const char *directory) {
    for (size_t i = 0; i < json_array_size(entries_of(meta)); i++)
        if (text_equal(json_get_string(json_array_get(entries_of(meta), i), "directory"), directory))
            return true;
    return false;
}

static void unlist_overlay(json_t *entries, const char *directory) {
    json_t *others = json_array();
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!text_equal(json_get_string(json_array_get(entries, i), "directory"), directory))
            json_array_append(others, json_array_get(entries, i));
    json_array_clear(entries);
    json_array_extend(entries, others);
    json_decref(others);
}

json_t *overlays_open(const struct fileset *files) {
    const struct file *file = fileset_find(files, "pack.mcmeta");
    json_error_t error;
    json_t *meta = file ? json_parse_lenient(file->bytes, NULL, &error) : NULL, *entries = json_array();
    if (!json_is_object(meta)) {
        json_decref(meta);
        meta = json_object();
    }
    for (size_t i = 0; i < json_array_size(entries_of(meta)); i++) {
        const json_t *entry = json_array_get(entries_of(meta), i);
        const char *directory = json_get_string(entry, "directory");
        if (directory)
            relist_overlay(entries, directory, entry);
    }
    if (!json_object_get(meta, "pack"))
        json_object_set_new(meta, "pack", json_object());
    json_object_set_new(meta, "overlays", json_pack("{s:o}", "entries", entries));
    return meta;
}

void overlays_add(json_t *meta, const char *directory, const struct release *first,
                  const struct release *last, bool open_ended) {
    bool endless = open_ended && last == &releases[release_count - 1];
    unlist_overlay(entries_of(meta), directory);
    list_overlay(entries_of(meta), directory,
                 range_of(first->format, endless ? LAST_FORMAT : release_last_format(last)));
}

void overlays_add_stills(json_t *meta, bool for_snapshots) {
    json_t *entries = entries_of(meta);
    unlist_overlay(entries, STILLS_OVERLAY);
    for (size_t i = 1; i < release_count && for_snapshots; i++)
        if (releases[i].unlike_snapshots)
            list_overlay(entries, STILLS_OVERLAY,
                         range_of(releases[i - 1].format + 1, releases[i].format - 1));
    list_overlay(entries, STILLS_OVERLAY, range_of(releases[release_count - 1].format + 1, LAST_FORMAT));
}

void overlays_describe(json_t *meta, const char *description, bool replace) {
    json_t *inherited = replace ? NULL : json_object_get(json_object_get(meta, "pack"), "description");
    json_t *section =
        json_pack("{s:o, s:i}", "description", inherited ? json_incref(inherited) : json_text(description),
                  "pack_format", releases[0].format);
    format_range_write(section, "supported_formats", range_of(releases[0].format, LAST_FORMAT));
    json_object_set_new(meta, "pack", section);
}

void overlays_close(json_t *meta, struct fileset *files) {
    /* Old releases need `formats` in every entry, and new ones refuse it unless some entry starts at an old
     * format. An overlay with no files can be that entry. */
    json_t *entries = entries_of(meta);
    if (!json_array_size(entries))
        json_object_del(meta, "overlays");
    else if (!format_range_any_starts_old(entries))
        list_overlay(entries, "packgen_empty", range_of(format_last_old(), format_last_old()));
    fileset_put(files, json_print(&files->arena, meta), "pack.mcmeta");
    json_decref(meta);
}
