#include "client/model/mcmeta.h"

#include "base/util/json.h"

#include <string.h>

#define DIRECTORY_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."

enum { FIRST_PACK_FORMAT_IN_A_RANGE = 15 };

static bool read_java_int(const json_t *value, json_int_t *number) {
    *number = json_integer_value(value);
    return json_is_integer(value) && *number >= 0 && *number <= INT32_MAX;
}

bool mcmeta_old_range(const json_t *value, struct format_range *range) {
    const json_t *low = value;
    const json_t *high = value;
    if (json_array_size(value) == 2) {
        low = json_array_get(value, 0);
        high = json_array_get(value, 1);
    } else if (json_is_object(value)) {
        low = json_object_get(value, "min_inclusive");
        high = json_object_get(value, "max_inclusive");
    }
    *range = (struct format_range){.high.minor = INT32_MAX};
    return read_java_int(low, &range->low.major) && read_java_int(high, &range->high.major) &&
           range->low.major <= range->high.major;
}

bool mcmeta_format(const json_t *value, json_int_t bare_minor, struct format *format) {
    format->minor = bare_minor;
    if (!json_is_array(value)) {
        return read_java_int(value, &format->major);
    }
    return read_java_int(json_array_get(value, 0), &format->major) &&
           (json_array_size(value) == 1 ||
            (json_array_size(value) == 2 && read_java_int(json_array_get(value, 1), &format->minor)));
}

static bool in_order(struct format a, struct format b) {
    return a.major < b.major || (a.major == b.major && a.minor <= b.minor);
}

static bool range_holds(struct format_range range, json_int_t major, json_int_t minor) {
    struct format format = {major, minor};
    return in_order(range.low, format) && in_order(format, range.high);
}

static bool starts_before_minors(const json_t *section, const char *old_key) {
    struct format_range range;
    return (mcmeta_format(json_object_get(section, "min_format"), 0, &range.low) ||
            mcmeta_old_range(json_object_get(section, old_key), &range)) &&
           range.low.major <= FORMAT_LAST_WITHOUT_MINOR;
}

/* The rules from 1.21.9, which the pack section and overlay entries share. */
static bool read_new_range(const json_t *section, const char *old_key, bool needs_old_key,
                           struct format_range *range, struct diag *diag) {
    const json_t *low = json_object_get(section, "min_format");
    const json_t *high = json_object_get(section, "max_format");
    const json_t *old_value = json_object_get(section, old_key);
    if (!low && !high) {
        return (mcmeta_old_range(old_value ? old_value : json_object_get(section, "pack_format"), range) &&
                range->high.major <= FORMAT_LAST_WITHOUT_MINOR) ||
               diag_error(diag, "pack.mcmeta: min_format and max_format are required");
    }
    if (!mcmeta_format(low, 0, &range->low) || !mcmeta_format(high, INT32_MAX, &range->high) ||
        !in_order(range->low, range->high)) {
        return diag_error(diag, "pack.mcmeta: min_format and max_format make no range");
    }
    if (!needs_old_key) {
        return !old_value || diag_error(diag, "pack.mcmeta: %s is forbidden", old_key);
    }
    struct format_range old;
    if (!mcmeta_old_range(old_value, &old)) {
        return diag_error(diag, "pack.mcmeta: %s is required", old_key);
    }
    return (old.low.major == range->low.major &&
            (old.high.major == range->high.major || old.high.major == FORMAT_LAST_WITHOUT_MINOR)) ||
           diag_error(diag, "pack.mcmeta: %s disagrees with min_format and max_format", old_key);
}

static bool check_pack_section(const json_t *section, const struct release *release, struct diag *diag) {
    if (!json_object_get(section, "description")) {
        return diag_error(diag, "pack.mcmeta: description is required");
    }
    json_int_t format = 0;
    bool has_format = read_java_int(json_object_get(section, "pack_format"), &format);
    const json_t *supported = json_object_get(section, "supported_formats");
    struct format_range range = {{format, 0}, {format, 0}};
    bool needs_format = true;
    if (release->format > FORMAT_LAST_WITHOUT_MINOR) {
        needs_format = starts_before_minors(section, supported ? "supported_formats" : "pack_format");
        if (!read_new_range(section, "supported_formats", needs_format, &range, diag)) {
            return false;
        }
        if (has_format && supported && format < FIRST_PACK_FORMAT_IN_A_RANGE) {
            return diag_error(diag, "pack.mcmeta: pack_format is too low for a range");
        }
    } else if (release->format >= FORMAT_OVERLAYS && supported && !mcmeta_old_range(supported, &range)) {
        return diag_error(diag, "pack.mcmeta: supported_formats is no range");
    }
    if (!has_format) {
        return !needs_format || diag_error(diag, "pack.mcmeta: pack_format is required");
    }
    return (range.low.major <= format && format <= range.high.major) ||
           diag_error(diag, "pack.mcmeta: pack_format is outside the pack's range");
}

static bool apply_overlays(struct pack *view, const struct pack *pack, const json_t *overlays,
                           const struct release *release, struct diag *diag) {
    const json_t *entries = json_object_get(overlays, "entries");
    if (!json_is_array(entries)) {
        return diag_error(diag, "pack.mcmeta: overlays has no entries");
    }
    bool any_old = false;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        any_old |= starts_before_minors(json_array_get(entries, i), "formats");
    }
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const char *directory = json_get_string(entry, "directory");
        if (!directory || !*directory || directory[strspn(directory, DIRECTORY_CHARACTERS)]) {
            return diag_error(diag, "pack.mcmeta: an overlay has a bad directory");
        }
        struct format_range range = {0};
        if (release->format > FORMAT_LAST_WITHOUT_MINOR) {
            if (!read_new_range(entry, "formats", any_old, &range, diag)) {
                return false;
            }
        } else if (!mcmeta_old_range(json_object_get(entry, "formats"), &range)) {
            return diag_error(diag, "pack.mcmeta: formats is required");
        }
        if (range_holds(range, release->format, release->minor)) {
            pack_add_assets(view, pack, arena_format(pack->arena, "%s/", directory));
        }
    }
    return true;
}

struct pack *mcmeta_resolve(const struct pack *pack, const struct release *release, struct diag *diag) {
    json_t *mcmeta = pack_json(pack, "pack.mcmeta", diag);
    const json_t *overlays = release->format >= FORMAT_OVERLAYS ? json_object_get(mcmeta, "overlays") : NULL;
    struct pack *view = pack_new(pack->arena);
    pack_add_assets(view, pack, "");
    bool accepted = mcmeta && check_pack_section(json_object_get(mcmeta, "pack"), release, diag) &&
                    (!overlays || apply_overlays(view, pack, overlays, release, diag));
    json_decref(mcmeta);
    return accepted ? view : NULL;
}
