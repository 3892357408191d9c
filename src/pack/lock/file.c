/* Reads and prints the lock file, and joins the two sides of a merge conflict in it. */
#include "pack/lock/entry.h"

#include "base/util/message.h"
#include "base/yaml/encoding.h"
#include "pack/manifest/names.h"
#include "picture/sheet/timeline_format.h"

#include <errno.h>
#include <string.h>

#define FIRST_ASSIGNED 0xE800
#define LARGEST_SHIFT 1000000
#define MOST_LISTED 10000 /* of an entry's earlier strings, fonts or names */
#define RESTORE                                                                                              \
    MESSAGE("restore it from a backup or version control, as without it old signs and books may change")

/* 0 unless the value is like "U+E800". */
static uint32_t character_of(const json_t *value) {
    const char *text = json_string_value(value);
    if (!text || !text_starts_with(text, "U+") || strlen(text) > 8 ||
        text[2 + strspn(text + 2, "0123456789ABCDEFabcdef")])
        return 0;
    unsigned long character = strtoul(text + 2, NULL, 16);
    return character < CHARACTER_COUNT && (character & ~0x7FFul) != 0xD800 ? (uint32_t)character : 0;
}

static uint32_t hold(struct lock *lock, const json_t *value) {
    uint32_t character = character_of(value);
    lock->states[character] |= CHARACTER_HELD;
    return character;
}

/* Format 1 has one `space` for all pages, and no shifts. */
static bool read_glyph(struct lock *lock, const json_t *object, struct lock_glyph *glyphs, size_t at) {
    const json_t *space = json_object_get(object, "space");
    struct lock_glyph *glyph = &glyphs[at];
    glyph->page = hold(lock, json_array_get(json_object_get(object, "pages"), at));
    if (!at)
        return glyph->page;
    glyph->space = hold(lock, space ? space : json_array_get(json_object_get(object, "spaces"), at - 1));
    glyph->shift = json_int_or(json_array_get(json_object_get(object, "shifts"), at - 1), 0);
    for (size_t i = 1; i < at; i++)
        if ((glyphs[i].space == glyph->space) != (glyphs[i].shift == glyph->shift))
            return false;
    return glyph->page && glyph->space && glyph->shift <= LARGEST_SHIFT && glyph->shift >= -LARGEST_SHIFT;
}

static bool read_string(struct lock *lock, const json_t *object, struct lock_entry *entry) {
    const json_t *pages = json_object_get(object, "pages"), *space = json_object_get(object, "space");
    size_t count = json_array_size(pages);
    bool ok = json_is_array(pages) && count <= MAX_PAGES && (!space || hold(lock, space));
    if (!ok || !count)
        return ok;
    struct lock_string string = {arena_alloc(&lock->arena, count, sizeof *string.glyphs), (int)count,
                                 .shown = json_int_or(json_object_get(object, "shown"), (int)count)};
    string.shown_in_file = count > 1 && !json_object_get(object, "timeline") ? string.shown : 0;
    string.reach = json_is_true(json_object_get(object, "released")) ? REACH_RELEASED : REACH_BUILT;
    for (size_t at = 0; at < count; at++)
        ok = ok && read_glyph(lock, object, string.glyphs, at);
    APPEND(entry->strings, entry->string_count, string);
    return ok && string.shown >= 1 && string.shown <= string.count;
}

static bool is_list(const json_t *value) {
    return !value || (json_is_array(value) && json_array_size(value) <= MOST_LISTED);
}

static bool read_name(struct strings *names, const json_t *value) {
    bool ok = json_is_string(value) && name_is_resource(json_string_value(value));
    if (ok)
        lock_note_name(names, json_string_value(value));
    return ok;
}

static bool read_names(struct strings *names, const json_t *list) {
    bool ok = is_list(list);
    for (size_t i = 0; ok && i < json_array_size(list); i++)
        ok = read_name(names, json_array_get(list, i));
    return ok;
}

static const char *read_note(struct lock *lock, const json_t *object, const char *key) {
    const char *text = json_get_string(object, key);
    return text ? arena_keep(&lock->arena, mem_string(text)) : NULL;
}

static bool read_entry(struct lock *lock, const json_t *object, struct lock_entry *entry) {
    const json_t *font = json_object_get(object, "font"), *earlier = json_object_get(object, "earlier");
    entry->format_1 = !font;
    entry->read_id = entry->id;
    entry->source = read_note(lock, object, "source");
    entry->picture = read_note(lock, object, "picture");
    entry->removed = json_is_true(json_object_get(object, "removed"));
    bool ok = read_string(lock, object, entry) && is_list(earlier) &&
              read_names(&entry->origins, json_object_get(object, "origins")) &&
              read_names(&entry->was, json_object_get(object, "was")) &&
              (!font || (read_name(&entry->fonts, font) &&
                         read_names(&entry->fonts, json_object_get(object, "earlier_fonts"))));
    for (size_t i = 0; ok && i < json_array_size(earlier); i++)
        ok = read_string(lock, json_array_get(earlier, i), entry);
    entry->one_page = entry->origins.count ? json_is_true(json_object_get(object, "one_page"))
                                           : entry->string_count && entry->strings->shown == 1;
    if (!entry->origins.count)
        lock_note_name(&entry->origins, lock_make_origin(lock, entry->id, NULL));
    return ok;
}

static bool read_retired(struct lock *lock, const json_t *list) {
    bool ok = json_is_array(list);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        uint32_t character = character_of(json_array_get(list, i));
        ok = character;
        lock_retire(lock, character);
    }
    return ok;
}

static bool read_document(struct lock *lock, json_t *document, struct diag *diag) {
    int format = lock->format = json_int_or(json_object_get(document, "format"), 0);
    if (format > LOCK_FORMAT)
        return diag_error_in(diag, lock->path,
                             "the lock file has format %d, from a newer packgen; upgrade packgen", format);
    json_t *animations = json_object_get(document, "animations"), *object;
    if (format < 1 || !json_is_object(animations) ||
        !read_retired(lock, json_object_get(document, "retired")))
        return diag_error_in(diag, lock->path,
                             "the lock file lacks a valid `format`, `animations` or `retired`; %s", RESTORE);
    const char *id;
    json_object_foreach(animations, id, object) {
        if (!read_entry(lock, object, lock_add(lock, id)))
            return diag_error_in(diag, lock->path, "the lock file's entry for `%.80s` is damaged; %s", id,
                                 RESTORE);
    }
    return true;
}

static bool read_text(struct lock *lock, const struct buffer *text, struct diag *diag) {
    json_error_t error;
    json_t *document = json_loadb(buffer_string(text), text->size, JSON_REJECT_DUPLICATES, &error);
    if (!document) {
        struct place place = {.file = lock->path, .line = error.line, .column = error.column};
        return diag_error_at(diag, &place, "the lock file is damaged (%s); %s", error.text, RESTORE);
    }
    bool ok = read_document(lock, document, diag);
    json_decref(document);
    return ok;
}

/* The lines of the other side stay as empty ones, so that an error has the file's line number. */
bool lock_split_conflicts(struct bytes text, struct buffer sides[2]) {
    enum { FIRST, SECOND, ANCESTOR, BOTH } part = BOTH;
    bool found = false;
    for (size_t at = 0, length; at < text.size; at += length + 1) {
        const uint8_t *end = memchr(text.data + at, '\n', text.size - at);
        length = end ? (size_t)(end - text.data) - at : text.size - at;
        bool is_marker = true;
        if (bytes_have(text, at, "<<<<<<<") && part == BOTH)
            part = FIRST;
        else if (bytes_have(text, at, "|||||||") && part == FIRST)
            part = ANCESTOR;
        else if (bytes_have(text, at, "=======") && (part == FIRST || part == ANCESTOR))
            part = SECOND;
        else if (bytes_have(text, at, ">>>>>>>") && part == SECOND)
            part = BOTH;
        else
            is_marker = false;
        found = found || is_marker;
        for (unsigned side = FIRST; side <= SECOND; side++) {
            buffer_add(&sides[side], text.data + at,
                       !is_marker && (part == side || part == BOTH) ? length : 0);
            buffer_add_char(&sides[side], '\n');
        }
    }
    return found && part == BOTH;
}

static json_t *value_of(uint32_t character) {
    return json_sprintf("U+%04X", character);
}

static json_t *print_string(const struct lock_string *string, bool format_1, bool with_notes) {
    json_t *pages = json_array(), *spaces = json_array(), *shifts = json_array();
    for (int at = 0; string && at < string->count; at++) {
        json_array_append_new(pages, value_of(string->glyphs[at].page));
        if (at) {
            json_array_append_new(spaces, value_of(string->glyphs[at].space));
            json_array_append_new(shifts, json_integer(string->glyphs[at].shift));
        }
    }
    json_t *object = mem_check(json_pack("{s:o}", "pages", pages));
    if (format_1) {
        json_object_set(object, "space", json_array_get(spaces, 0));
    } else if (string && string->count > 1) {
        json_object_set(object, "spaces", spaces);
        json_object_set(object, "shifts", shifts);
        int shown = string->shown_in_file ? string->shown_in_file : string->shown;
        if (shown < string->count)
            json_object_set_new(object, "shown", json_integer(shown));
        if (with_notes && !string->shown_in_file)
            json_object_set_new(object, "timeline", json_integer(TIMELINE_FORMAT));
    }
    if (with_notes && string && string->reach)
        json_object_set_new(object, "released", json_true());
    json_decref(spaces);
    json_decref(shifts);
    return object;
}

static void print_names(json_t *object, const char *key, const struct strings *names, size_t first) {
    if (names->count > first)
        json_object_set_new(object, key,
                            json_texts((const char *const *)names->items + first, names->count - first));
}

static json_t *print_entry(const struct lock *lock, const struct lock_entry *entry, bool with_notes) {
    json_t *object = print_string(entry->strings, entry->format_1, with_notes), *earlier = json_array();
    if (!entry->format_1 && entry->fonts.count) {
        json_object_set_new(object, "font", json_text(entry->fonts.items[0]));
        print_names(object, "earlier_fonts", &entry->fonts, 1);
    }
    for (size_t i = 1; i < entry->string_count; i++)
        json_array_append_new(earlier, print_string(&entry->strings[i], false, with_notes));
    if (json_array_size(earlier))
        json_object_set(object, "earlier", earlier);
    json_decref(earlier);
    print_names(object, "was", &entry->was, 0);
    /* An older file did not know what is removed. */
    if (entry->removed && (with_notes || lock->format >= 3))
        json_object_set_new(object, "removed", json_true());
    if (!with_notes)
        return object;
    if (entry->one_page && !entry->removed)
        json_object_set_new(object, "one_page", json_true());
    if (entry->source)
        json_object_set_new(object, "source", json_text(entry->source));
    if (entry->picture)
        json_object_set_new(object, "picture", json_text(entry->picture));
    print_names(object, "origins", &entry->origins, 0);
    return object;
}

/* Takes over the value. */
static void add_json(struct buffer *out, json_t *value) {
    char *text = mem_check(json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII));
    buffer_add_string(out, text);
    free(text);
    json_decref(value);
}

/* A malloc'ed text with a line for each animation, so that a merge never mixes two of them. The notes are
 * what may change under --locked. */
static char *print_lock(const struct lock *lock, bool with_notes) {
    struct buffer lines = {0};
    int format = lock->format ? lock->format : LOCK_FORMAT;
    for (size_t i = 0; i < lock->count; i++) {
        const struct lock_entry *entry = &lock->entries[i];
        if (!entry->id)
            continue;
        if (format < 2 && (!entry->format_1 || entry->string_count > 1 || entry->was.count))
            format = 2;
        buffer_add_string(&lines, lines.size ? ",\n    " : "\n    ");
        add_json(&lines, json_text(entry->id));
        buffer_add_string(&lines, ": ");
        add_json(&lines, print_entry(lock, entry, with_notes));
    }
    json_t *retired = json_array();
    for (size_t i = 0; i < lock->retired_count; i++)
        json_array_append_new(retired, value_of(lock->retired[i]));
    buffer_add_string(&lines, "\n  },\n  \"retired\": ");
    add_json(&lines, retired);
    char *text = mem_format("{\n  \"format\": %d,\n  \"animations\": {%s\n}\n", with_notes ? format : 0,
                            buffer_string(&lines));
    buffer_free(&lines);
    return text;
}

static void start(struct lock *lock, const char *path) {
    *lock = (struct lock){.path = path, .states = mem_alloc(CHARACTER_COUNT, 1), .next = FIRST_ASSIGNED};
}

static bool read_conflict(struct lock *lock, const struct buffer sides[2], struct diag *diag) {
    struct lock second;
    start(&second, lock->path);
    bool ok = read_text(lock, &sides[0], diag) && read_text(&second, &sides[1], diag);
    if (ok)
        lock_join(lock, &second, REACH_BUILT);
    lock_free(&second);
    return ok;
}

void lock_accept(struct lock *lock) {
    lock->promised = arena_keep(&lock->arena, print_lock(lock, false));
}

bool lock_parse(struct lock *lock, const char *path, struct bytes contents, struct diag *diag) {
    start(lock, path);
    if (!contents.data)
        return true;
    struct buffer text = {0}, sides[2] = {0};
    bool ok = encoding_decode(contents, &text, path, diag);
    lock->joined = ok && lock_split_conflicts(buffer_bytes(&text), sides);
    ok = lock->joined ? read_conflict(lock, sides, diag) : ok && read_text(lock, &text, diag);
    lock->as_read = arena_keep(&lock->arena, print_lock(lock, true));
    lock_accept(lock);
    lock->contents =
        (struct bytes){arena_keep(&lock->arena, mem_copy(contents.data, contents.size)), contents.size};
    buffer_free(&text);
    buffer_free(&sides[0]);
    buffer_free(&sides[1]);
    return ok;
}

bool lock_load(struct host *host, struct lock *lock, const char *path, struct diag *diag) {
    struct buffer contents = {0};
    int error = file_read(host, path, 4 * MAX_JSON_BYTES, &contents);
    struct bytes found = {error ? NULL : (const uint8_t *)buffer_string(&contents), contents.size};
    bool ok = lock_parse(lock, path, found, diag);
    buffer_free(&contents);
    if (error && error != ENOENT)
        return diag_error_in(diag, path, "cannot read the lock file: %s", file_problem(error));
    return ok;
}

bool lock_must_change(const struct lock *lock) {
    if (!lock->as_read || lock->joined)
        return true;
    char *text = print_lock(lock, false);
    bool changed = !text_equal(text, lock->promised);
    free(text);
    return changed;
}

struct bytes lock_print(const struct lock *lock, struct arena *arena) {
    return bytes_of_string(arena_keep(arena, print_lock(lock, true)));
}

struct bytes lock_text(const struct lock *lock, struct arena *arena) {
    struct bytes text = lock_print(lock, arena);
    if (!lock->as_read || lock->joined || !bytes_equal(text, bytes_of_string(lock->as_read)))
        return text;
    return (struct bytes){arena_keep(arena, mem_copy(lock->contents.data, lock->contents.size)),
                          lock->contents.size};
}
