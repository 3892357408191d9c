#include "pack/manifest/naming.h"

#include "base/util/accents.h"
#include "base/util/path.h"
#include "base/util/text.h"
#include "base/util/utf8.h"
#include "pack/manifest/names.h"
#include "pack/manifest/settings.h"

#include <string.h>

/* Limits on a text with its slots filled, which may be many times as long as what was typed. */
#define LONGEST_NAME 255
#define LONGEST_PERMISSION 255
#define LONGEST_HOVER 1024
#define MOST_KEYWORD_BYTES 2048

#define SEPARATORS "._-/ "
#define SHARED SIZE_MAX

enum slot { SLOT_NAME, SLOT_SLUG, SLOT_CATEGORY, SLOT_COUNT };
static const char *const slot_marks[SLOT_COUNT] = {"<name>", "<slug>", "<category>"};

struct slots {
    const char *texts[SLOT_COUNT];
};

bool naming_has_slot(const char *text) {
    for (enum slot slot = 0; slot < SLOT_COUNT; slot++)
        if (strstr(text, slot_marks[slot]))
            return true;
    return false;
}

bool naming_is_number(const char *name) {
    return *name && !name[strspn(name, "0123456789")];
}

/* The slug of each folder in a category, with `separator` between them. */
static const char *spell_category(const char *category, const char *separator, struct arena *arena) {
    struct buffer out = {0};
    char *parts = arena_keep(arena, mem_string(category)), *rest = NULL;
    for (char *part = strtok_r(parts, "/", &rest); part; part = strtok_r(NULL, "/", &rest)) {
        const char *slug = arena_keep(arena, name_to_slug(part));
        buffer_format(&out, "%s%s", out.size ? separator : "",
                      *slug ? slug : (char *)arena_keep(arena, name_to_id(part)));
    }
    return arena_keep(arena, buffer_take(&out));
}

static struct slots slots_for(const char *name, const char *category, struct arena *arena) {
    const char *slug = arena_keep(arena, name_to_slug(name));
    return (struct slots){{name, *slug ? slug : name, spell_category(category, "_", arena)}};
}

/* For what players type. A number gets the name of its folder first, as :30: would be found in 12:30:45.
 * Names and permissions keep the plain slug, as lock files and servers hold them. */
static struct slots slots_for_chat(const struct animation_spec *spec, const char *folder,
                                   struct arena *arena) {
    struct slots slots = slots_for(spec->name, spec->slot_category, arena);
    const char *slug = slots.texts[SLOT_SLUG];
    const char *first = spell_category(path_name(*folder ? folder : spec->slot_category), "_", arena);
    if (*first && naming_is_number(slug))
        slots.texts[SLOT_SLUG] = arena_format(arena, "%s_%s", first, slug);
    return slots;
}

/* Takes out the separator that an empty slot leaves, after it or else before it. Returns the rest. */
static const char *drop_separator(struct buffer *out, const char *rest) {
    char before = out->size ? (char)out->data[out->size - 1] : '\0';
    if (*rest && (strchr(SEPARATORS, *rest) || (*rest == ':' && before == ':')))
        return rest + 1;
    if (before && strchr(SEPARATORS, before))
        buffer_cut(out, out->size - 1);
    return rest;
}

/* The text with its slots filled, or NULL if that is longer than `room`. */
static const char *fill_slots(const char *text, const struct slots *slots, size_t room, struct arena *arena) {
    struct buffer out = {0};
    while (*text && out.size <= room) {
        enum slot slot = 0;
        while (slot < SLOT_COUNT && !text_starts_with(text, slot_marks[slot]))
            slot++;
        if (slot == SLOT_COUNT) {
            buffer_add_char(&out, *text++);
            continue;
        }
        buffer_add_string(&out, slots->texts[slot]);
        text += strlen(slot_marks[slot]);
        text = *slots->texts[slot] ? text : drop_separator(&out, text);
    }
    const char *filled = out.size <= room ? arena_keep(arena, accents_join(buffer_string(&out))) : NULL;
    buffer_free(&out);
    return filled;
}

/* An id has no signs, so VIP+ would get the same one as VIP. A text that is too long is cut, so that it is
 * refused as a text and not as a name. */
static const char *name_of_text(const char *text, struct arena *arena) {
    const char *name = arena_keep(arena, text_replace(text, "+", " plus"));
    name = arena_format(arena, "%.200s", (char *)arena_keep(arena, text_replace(name, "*", " star")));
    return arena_keep(arena, name_trim(arena_keep(arena, utf8_repair(name))));
}

const char *naming_implied(enum key kind, const char *file, bool in_root, struct arena *arena) {
    if (kind == KEY_TEXT)
        return name_of_text(file, arena);
    char *stem = arena_keep(arena, path_stem(file));
    if (kind != KEY_FRAMES)
        return arena_keep(arena, utf8_repair(stem));
    if (!in_root)
        return arena_keep(arena, utf8_repair(path_name(arena_keep(arena, path_folder(file)))));
    /* The manifest's own folder may be renamed, and must not change the pack. */
    for (size_t length = strlen(stem); length && strchr("0123456789_- .()", stem[length - 1]);)
        stem[--length] = '\0';
    return *stem ? arena_keep(arena, utf8_repair(stem)) : "frames";
}

static bool is_outside(const char *path) {
    return path_root_length(path) || text_starts_with(path, "../") || text_starts_with(path, OUTSIDE_FOLDER);
}

/* The folders down to the one that holds the file, or that holds the folder of frames. */
static const char *implied_category(enum key kind, const char *file, struct arena *arena) {
    while (is_outside(file) && strchr(file, '/'))
        file = strchr(file, '/') + 1;
    const char *folder = arena_keep(arena, path_folder(file));
    folder = kind == KEY_FRAMES ? arena_keep(arena, path_folder(folder)) : folder;
    return text_equal(folder, ".") ? "" : arena_keep(arena, utf8_repair(folder));
}

/* In quotes, words such as "yes" and "none" are text. */
static bool is_word(const struct settings *settings, enum key key) {
    return settings_has(settings, key) && !settings_node(settings, key)->quoted;
}

static bool give_permission(struct animation_spec *spec, struct slots slots, const char *category,
                            struct arena *arena, struct diag *diag) {
    const char *usual = USUAL_PERMISSIONS "<name>";
    bool is_tag = settings_is_rank_tag(spec->settings);
    const char *typed = arena_keep(
        arena,
        name_trim(settings_text(spec->settings, KEY_PERMISSION, is_tag ? TAG_PERMISSIONS "<name>" : usual)));
    bool is_switch =
        is_word(spec->settings, KEY_PERMISSION) || key_spells(typed, "true") || key_spells(typed, "false");
    if (is_switch && value_is_false(typed))
        return true;
    slots.texts[SLOT_NAME] = spec->id;
    slots.texts[SLOT_CATEGORY] = spell_category(category, ".", arena);
    spec->permission =
        fill_slots(is_switch && value_is_true(typed) ? usual : typed, &slots, LONGEST_PERMISSION, arena);
    if (!spec->permission)
        return diag_error_at(diag, spec_place(spec, KEY_PERMISSION),
                             "the permission of %s passes the limit of %d bytes; shorten it", spec->name,
                             LONGEST_PERMISSION);
    return *spec->permission ||
           diag_error_at(diag, spec_place(spec, KEY_PERMISSION),
                         "%s has no category, so its permission is empty; write one like emoji.<category>",
                         spec->name);
}

/* False, leaving the spec alone, if they pass the limit. */
static bool give_keywords(struct animation_spec *spec, const struct slots *slots, struct arena *arena) {
    const struct value *typed = spec->settings->values[KEY_KEYWORDS];
    size_t count = typed ? typed->count : !settings_is_rank_tag(spec->settings), room = MOST_KEYWORD_BYTES;
    const char **keywords = arena_alloc(arena, count + 1, sizeof *keywords);
    for (size_t i = 0; i < count; i++) {
        if (!(keywords[i] = fill_slots(typed ? typed->texts[i] : ":<name>:", slots, room, arena)))
            return false;
        room -= strlen(keywords[i]) < room ? strlen(keywords[i]) : room;
    }
    spec->keywords = keywords;
    spec->keyword_count = count;
    return true;
}

/* A state takes its own `was` or `image` whole, and puts its name after one that it inherits. */
static const char *for_state(const struct animation_spec *spec, enum key key, const char *text,
                             const char *state, struct arena *arena) {
    return state && settings_scope(spec->settings, key) != IN_STATE
               ? arena_format(arena, "%s_%s", text, state)
               : text;
}

static bool give_other_ids(struct animation_spec *spec, const struct slots *slots, const char *state,
                           struct arena *arena, struct diag *diag) {
    const struct value *was = spec->settings->values[KEY_WAS];
    spec->was_count = was ? was->count : 0;
    const char **ids = was ? arena_alloc(arena, was->count, sizeof *ids) : NULL;
    for (size_t i = 0; i < spec->was_count; i++) {
        const char *name = fill_slots(was->texts[i], slots, LONGEST_NAME, arena);
        if (!name)
            return diag_error_at(diag, spec_place(spec, KEY_WAS),
                                 "no name is over %d bytes long; give the one that it had", LONGEST_NAME);
        ids[i] = arena_keep(arena, name_to_id(for_state(spec, KEY_WAS, name, state, arena)));
    }
    spec->was_ids = ids;

    const char *image = settings_text(spec->settings, KEY_IMAGE, NULL);
    if (!image)
        return true;
    spec->image =
        for_state(spec, KEY_IMAGE, image, state ? arena_keep(arena, name_to_id(state)) : NULL, arena);
    return name_is_namespace(spec->image) ||
           diag_error_at(diag, spec_place(spec, KEY_IMAGE),
                         "\"%.60s\" is not an image id; use only a-z, 0-9 and _ . -, like wizard_gif", image);
}

static const char *category_of(const struct settings *settings, const char *file, struct arena *arena) {
    const char *category =
        settings_text(settings, KEY_CATEGORY, implied_category(settings_source(settings), file, arena));
    return category ? arena_keep(arena, accents_join(arena_keep(arena, name_trim(category)))) : "";
}

const char *naming_id(const struct settings *settings, const char *file, struct arena *arena) {
    const struct slots slots =
        slots_for(naming_implied(KEY_GIF, file, false, arena), category_of(settings, file, arena), arena);
    const char *name = fill_slots(settings_text(settings, KEY_NAME, "<name>"), &slots, LONGEST_NAME, arena);
    return name ? arena_keep(arena, name_to_id(name)) : "";
}

bool naming_apply(struct animation_spec *spec, const char *implied, const char *file, const char *state,
                  struct arena *arena, struct diag *diag) {
    const char *category = spec->slot_category = category_of(spec->settings, file, arena);
    /* Players see the category, and a folder outside the project may be called anything. */
    spec->category = is_outside(file) && !settings_has(spec->settings, KEY_CATEGORY) ? "" : category;
    if (strlen(spec->category) > LONGEST_NAME)
        return diag_error_at(diag, spec_place(spec, KEY_CATEGORY),
                             "the category passes the limit of %d bytes; shorten it", LONGEST_NAME);

    const struct slots of_file = slots_for(implied, category, arena);
    const char *name =
        fill_slots(settings_text(spec->settings, KEY_NAME, "<name>"), &of_file, LONGEST_NAME, arena);
    const char *whole = name && state ? arena_format(arena, "%s_%.*s", name, LONGEST_NAME, state) : name;
    if (!whole || strlen(whole) > LONGEST_NAME)
        return diag_error_at(diag, spec_place(spec, KEY_NAME),
                             "the name passes the limit of %d bytes; shorten it", LONGEST_NAME);
    /* The id is made before the padding is cut off, as lock files hold it so. */
    spec->id = arena_keep(arena, name_to_id(whole));
    name = arena_keep(arena, name_trim(*name ? name : implied));
    spec->name =
        state ? arena_keep(arena, accents_join(arena_format(arena, "%s_%s", name,
                                                            (char *)arena_keep(arena, name_trim(state)))))
              : name;
    struct place *place = arena_keep(arena, mem_copy(spec->place, sizeof *place));
    place->subject.id = spec->id;
    spec->place = place;

    const struct slots slots =
        slots_for_chat(spec, implied_category(settings_source(spec->settings), file, arena), arena);
    bool ok = give_permission(spec, slots_for(spec->name, category, arena), category, arena, diag);
    ok = give_other_ids(spec, &of_file, state, arena, diag) && ok;
    const char *hover = settings_text(spec->settings, KEY_HOVER, NULL);
    bool is_usual = !hover || (is_word(spec->settings, KEY_HOVER) && value_is_true(hover));
    if (!is_usual && !(spec->hover = fill_slots(hover, &slots, LONGEST_HOVER, arena)))
        ok = diag_error_at(diag, spec_place(spec, KEY_HOVER),
                           "the hover text of %s passes the limit of %d bytes; shorten it", spec->name,
                           LONGEST_HOVER);
    if (!give_keywords(spec, &slots, arena))
        ok = diag_error_at(diag, spec_place(spec, KEY_KEYWORDS),
                           "the keywords of %s pass the limit of %d bytes in all; use fewer or shorter ones",
                           spec->name, MOST_KEYWORD_BYTES);
    return ok;
}

static bool has_shared_slug(const struct animation_spec *spec, const struct strmap *holders) {
    const struct value *typed = spec->settings->values[KEY_KEYWORDS];
    for (size_t k = 0, holder; typed && k < spec->keyword_count; k++)
        if (strstr(typed->texts[k], slot_marks[SLOT_SLUG]) &&
            strmap_get(holders, spec->keywords[k], &holder) && holder == SHARED)
            return true;
    return false;
}

/* Where the name differs from its slug only by capitals, players may type it as it is too. */
static void add_own_spelling(struct animation_spec *spec, struct strmap *holders, struct arena *arena) {
    const struct value *typed = spec->settings->values[KEY_KEYWORDS];
    if (!typed || !spec->keyword_count)
        return;
    struct slots slots = slots_for(spec->name, spec->slot_category, arena);
    if (text_equal(spec->name, slots.texts[SLOT_SLUG]) ||
        !text_equal(arena_keep(arena, utf8_lower(spec->name)), slots.texts[SLOT_SLUG]))
        return;
    slots.texts[SLOT_SLUG] = spec->name;
    const char **keywords = arena_alloc(arena, 2 * typed->count + 1, sizeof *keywords);
    memcpy(keywords, spec->keywords, typed->count * sizeof *keywords);
    spec->keywords = keywords;
    for (size_t k = 0; k < typed->count; k++) {
        const char *keyword = fill_slots(typed->texts[k], &slots, MOST_KEYWORD_BYTES, arena);
        if (keyword && strmap_add(holders, keyword))
            keywords[spec->keyword_count++] = keyword;
    }
}

void naming_settle(struct animation_spec *animations, size_t count, struct arena *arena) {
    struct strmap holders = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0, holder; k < animations[i].keyword_count; k++) {
            const char *keyword = animations[i].keywords[k];
            strmap_put(&holders, keyword, strmap_get(&holders, keyword, &holder) && holder != i ? SHARED : i);
        }
    for (size_t i = 0; i < count; i++) {
        struct animation_spec *spec = &animations[i];
        if (has_shared_slug(spec, &holders)) {
            struct slots slots = slots_for(spec->name, spec->slot_category, arena);
            slots.texts[SLOT_SLUG] = spec->name;
            give_keywords(spec, &slots, arena);
        } else {
            add_own_spelling(spec, &holders, arena);
        }
        if (!spec->hover && settings_text(spec->settings, KEY_HOVER, ""))
            spec->hover = spec->keywords[0];
    }
    strmap_free(&holders);
}
