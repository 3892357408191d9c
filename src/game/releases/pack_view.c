#include "game/releases/pack_view.h"

#include "base/util/json_lenient.h"
#include "base/util/message.h"
#include "game/releases/format_range.h"
#include "game/releases/resource_path.h"

#include <string.h>

bool pack_view_is_overlay_name(const char *name) {
    return name && *name &&
           !name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-")];
}

/* The rules from 1.21.9. Returns NULL, or which one the section breaks. */
static const char *judge_range(const json_t *section, const char *old_key, bool needs_old,
                               struct format_range *range) {
    const json_t *old_value = json_object_get(section, old_key);
    struct format_range old;
    bool has_old = format_range_read_old(old_value, &old);
    if (!json_object_get(section, "min_format") && !json_object_get(section, "max_format")) {
        if (!has_old && !format_range_read_old(json_object_get(section, "pack_format"), &old))
            return MESSAGE("it has no range of formats");
        *range = old;
        return old.high.major > format_last_old()
                   ? MESSAGE("it goes above format 64 without `min_format` and `max_format`")
                   : NULL;
    }
    if (!format_range_read_new(section, range) || format_compare(range->low, range->high) > 0)
        return MESSAGE("it needs both `min_format` and `max_format`, the lower first");
    if (range->low.major > format_last_old() && !needs_old)
        return old_value ? MESSAGE("it has the old range key, which is forbidden from format 65") : NULL;
    if (!has_old)
        return MESSAGE("it lacks the old range key, `supported_formats` or `formats`");
    bool agree = old.low.major == range->low.major &&
                 (old.high.major == range->high.major || old.high.major == format_last_old());
    return agree ? NULL : MESSAGE("it has an old range that disagrees with `min_format` and `max_format`");
}

static const char *judge_pack_section(const json_t *section, const struct release *release) {
    int declared = json_int_or(json_object_get(section, "pack_format"), -1);
    if (!json_object_get(section, "description"))
        return MESSAGE("it has no `description`");
    if (!release_has(release, RULE_MIN_FORMAT))
        return declared < 0 ? MESSAGE("it has no `pack_format`") : NULL;
    struct format_range range;
    const char *fault = judge_range(section, "supported_formats", false, &range);
    if (fault)
        return fault;
    bool needed = range.low.major <= format_last_old(),
         inside = declared >= range.low.major && declared <= range.high.major;
    bool too_old = json_object_get(section, "min_format") && declared < releases[0].format;
    return (needed || declared >= 0) && (!inside || too_old)
               ? MESSAGE("it needs a `pack_format` inside its range, and at least 15")
               : NULL;
}

/* Ranks the overlays that apply, from 1 up, in `ranks`. Returns NULL, or the fault. */
static const char *rank_overlays(struct pack_view *view, const json_t *entries, struct strmap *ranks) {
    const struct format own = {view->release->format, view->release->minor};
    bool needs_old = format_range_any_starts_old(entries);
    if (!json_is_array(entries))
        return MESSAGE("`overlays` has no `entries` list");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i), *formats = json_object_get(entry, "formats");
        const char *name = json_get_string(entry, "directory"), *fault = NULL;
        struct format_range range = {0};
        if (!pack_view_is_overlay_name(name))
            return MESSAGE("an overlay has no valid `directory`");
        if (!release_has(view->release, RULE_MIN_FORMAT))
            fault = format_range_read_old(formats, &range) ? NULL : MESSAGE("it has no valid `formats`");
        else if (formats || json_object_get(entry, "min_format") || json_object_get(entry, "max_format"))
            fault = judge_range(entry, "formats", needs_old, &range);
        if (fault)
            return message_format(&view->arena, "in overlay %s, %s", name, fault);
        if (format_compare(range.low, own) <= 0 && format_compare(own, range.high) <= 0)
            strmap_put(ranks, name, i + 1);
    }
    return NULL;
}

static void judge_meta(struct pack_view *view, const json_t *meta, struct strmap *ranks) {
    const json_t *section = json_object_get(meta, "pack"), *overlays = json_object_get(meta, "overlays");
    bool strict = release_has(view->release, RULE_STRICT_OVERLAYS);
    const char *fault = judge_pack_section(section, view->release);
    if (fault) {
        view->fault = message_format(&view->arena, "in the `pack` section, %s", fault);
        view->rejected = !strict || !json_object_get(section, "description");
    }
    if (view->rejected || !overlays || !release_has(view->release, RULE_OVERLAYS))
        return;
    fault = rank_overlays(view, json_object_get(overlays, "entries"), ranks);
    if (fault) {
        view->fault = fault;
        view->rejected = strict;
        strmap_free(ranks);
    }
}

static void resolve(struct pack_view *view, const struct strmap *ranks) {
    size_t *rank_of = mem_alloc(view->files->count, sizeof *rank_of);
    for (size_t i = 0; i < view->files->count; i++) {
        const char *path = view->files->files[i].path, *part = resource_part(path);
        char *overlay = part && part != path ? mem_copy(path, (size_t)(part - path - 1)) : NULL;
        size_t rival;
        if (part && (!overlay || strmap_get(ranks, overlay, &rank_of[i])) &&
            (!strmap_get(&view->visible, part, &rival) || rank_of[rival] < rank_of[i]))
            strmap_put(&view->visible, part, i);
        free(overlay);
    }
    free(rank_of);
}

void pack_view_open(struct pack_view *view, const struct fileset *files, const struct release *release) {
    *view = (struct pack_view){.files = files, .release = release};
    const struct file *file = fileset_find(files, "pack.mcmeta");
    json_error_t error;
    unsigned liberties = 0,
             forgiven = JSON_TRAILING_TEXT | (release_has(release, RULE_STRICT_JSON) ? 0 : JSON_LOOSE_TEXT);
    json_t *meta = file ? json_parse_lenient(file->bytes, &liberties, &error) : NULL;
    struct strmap ranks = {0};
    if (meta && liberties & ~forgiven) {
        view->rejected = true;
        view->fault =
            liberties & JSON_LOOSE_SYNTAX
                ? MESSAGE("it is not valid JSON, as it has a comment, a stray comma or a name without quotes")
                : MESSAGE("it is not valid JSON, as a string holds a raw line break, or True has a capital");
    } else if (meta) {
        judge_meta(view, meta, &ranks);
    } else {
        view->rejected = true;
        view->fault = file ? message_format(&view->arena, "it is not valid JSON at line %d (%s)", error.line,
                                            error.text)
                           : MESSAGE("it is missing from the root of the pack");
    }
    if (!view->rejected)
        resolve(view, &ranks);
    strmap_free(&ranks);
    json_decref(meta);
}

void pack_view_cover(struct pack_view *view, const struct pack_view *covered) {
    *view = (struct pack_view){.files = covered->files, .release = covered->release, .covered = covered};
}

void pack_view_put(struct pack_view *view, const char *path, struct bytes bytes) {
    fileset_put(&view->cover, bytes, "%s", path);
}

const struct file *pack_view_find(const struct pack_view *view, const char *path) {
    if (view->covered)
        return fileset_find(&view->cover, path) ? fileset_find(&view->cover, path)
                                                : pack_view_find(view->covered, path);
    size_t index;
    return strmap_get(&view->visible, path, &index) ? &view->files->files[index] : NULL;
}

bool pack_view_shows(const struct pack_view *view, const struct file *file) {
    const char *part = resource_part(file->path);
    return part && pack_view_find(view, part) == file;
}

void pack_view_close(struct pack_view *view) {
    strmap_free(&view->visible);
    fileset_free(&view->cover);
    arena_free(&view->arena);
}
