#include "pack/pipeline/history.h"

#include "base/util/message.h"
#include "base/util/path.h"
#include "base/util/quote.h"
#include "base/util/utf8.h"
#include "pack/manifest/names.h"
#include "pack/output/outputs.h"
#include "pack/output/report.h"
#include "pack/pipeline/publish.h"

#define MOST_NAMED 5
#define MOST_RENAMES 3
#define LARGEST_REPORT (4 * MAX_JSON_BYTES)
#define ROOM_TO_GROW 0x200 /* characters left to another pack above its highest */

/* NULL unless the file is the report of the zip that it is named after. */
static json_t *read_report(struct host *host, const char *folder, const char *name) {
    char *path = path_join(folder, name), *stem = path_stem(name), *zip = mem_format("%s.zip", stem);
    struct buffer contents = {0};
    /* Not json_parse: the report of a large pack passes its limit. */
    json_t *report = file_read(host, path, LARGEST_REPORT, &contents)
                         ? NULL
                         : json_loadb(buffer_string(&contents), contents.size, 0, NULL);
    const char *said = json_get_string(report, "zip");
    if (json_int_or(json_object_get(report, "format"), 0) != REPORT_FORMAT || !said ||
        !text_equal(said, zip)) {
        json_decref(report);
        report = NULL;
    }
    buffer_free(&contents);
    free(zip);
    free(stem);
    free(path);
    return report;
}

static const char *field(const json_t *animation, const char *key) {
    const char *text = json_get_string(animation, key);
    return text ? text : "";
}

void history_load(struct history *history, struct host *host, const char *folder, const char *pack_name) {
    *history = (struct history){.others = json_array()};
    struct strings names = {0};
    char *own = mem_format("%s.json", pack_name);
    folder_list(host, folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        json_t *report =
            text_ends_with(names.items[i], ".json") ? read_report(host, folder, names.items[i]) : NULL;
        const json_t *animations = json_object_get(report, "animations");
        if (report && text_equal(names.items[i], own)) {
            history->last_build = json_object();
            for (size_t k = 0; k < json_array_size(animations); k++)
                json_object_set(history->last_build, field(json_array_get(animations, k), "id"),
                                json_array_get(animations, k));
        } else if (report) {
            json_array_append(history->others, report);
        }
        json_decref(report);
    }
    free(own);
    strings_free(&names);
}

void history_free(struct history *history) {
    json_decref(history->last_build);
    json_decref(history->others);
    *history = (struct history){0};
}

void history_list_built(const struct manifest *manifest, struct strmap *built) {
    struct arena arena = {0};
    struct diag shown_by_build = {0};
    struct history history = {0};
    struct lock lock;
    lock_load(manifest->host, &lock, arena_keep(&arena, lock_path_for(manifest->path)), &shown_by_build);
    if (lock.format && lock.format < 3)
        history_load(&history, manifest->host, arena_keep(&arena, publish_folder_for(manifest->path, NULL)),
                     manifest->pack.name);
    for (size_t i = 0; i < lock.count; i++) {
        const char *id = lock_id(&lock, i), *source = lock_source(&lock, id);
        source = source ? source : json_get_string(json_object_get(history.last_build, id), "source");
        if (source)
            strmap_add(built, arena_format(&arena, "%s %s", id, source));
    }
    lock_free(&lock);
    history_free(&history);
    diag_free(&shown_by_build);
    arena_free(&arena);
}

static int number(const json_t *animation, const char *key) {
    return json_int_or(json_object_get(animation, key), 0);
}

/* A page has its frames' shape but for rounding, so an unchanged shape gives the exact figure. */
int history_advance(const struct history *history, const struct emoji *emoji) {
    const struct sheet_facts *now = &emoji->sheet->facts;
    const json_t *last = json_object_get(history->last_build, emoji->spec->id);
    int width = number(last, "frame_width"), height = number(last, "frame_height"),
        units = number(last, "height");
    bool is_known = width > 0 && width <= LARGEST_GLYPH && height > 0 && height <= LARGEST_GLYPH &&
                    units > 0 && units <= LARGEST_HEIGHT;
    int earlier = is_known ? glyph_advance(width, height, units) : 0;
    return is_known && earlier != glyph_advance(now->frame_width, now->frame_height, now->height)
               ? earlier
               : sheet_advance(emoji->sheet);
}

/* What a picture is known by when its file has another name. */
static const char *shape(struct arena *arena, int width, int height, int frames, int loop_ms) {
    return arena_format(arena, "%dx%d %d %d", width, height, frames, loop_ms);
}

static const char *shape_of_emoji(struct arena *arena, const struct emoji *emoji) {
    const struct sheet_facts *facts = &emoji->sheet->facts;
    return shape(arena, facts->source_width, facts->source_height, facts->source_frames,
                 (int)((facts->source_loop_us + 500) / 1000));
}

static const char *shape_in_report(struct arena *arena, const json_t *animation) {
    return shape(arena, number(animation, "source_width"), number(animation, "source_height"),
                 number(animation, "source_frames"), number(animation, "source_loop_ms"));
}

/* Other packs */

static const char *font_key(struct arena *arena, const char *font, uint32_t character) {
    return arena_format(arena, "%s %X", font, character);
}

/* The report that a pack left under an earlier `name` has the same emoji under the same characters. */
static bool is_same_emoji(const struct emoji *emoji, const json_t *animation, struct arena *arena) {
    return text_equal(emoji->spec->id, field(animation, "id")) &&
           text_equal(shape_of_emoji(arena, emoji), shape_in_report(arena, animation));
}

static void check_other(const json_t *report, const struct pack *pack, const struct strmap *owners,
                        const struct lock *lock, struct diag *diag) {
    const json_t *animations = json_object_get(report, "animations"), *rival = NULL;
    struct arena arena = {0};
    uint32_t highest = 0, shared = 0;
    size_t owner, first_owner = 0;
    for (size_t i = 0; i < json_array_size(animations); i++) {
        const json_t *animation = json_array_get(animations, i);
        for (const char *text = field(animation, "text"); *text;) {
            uint32_t character = utf8_next(&text);
            highest = character > highest ? character : highest;
            if (!rival && strmap_get(owners, font_key(&arena, field(animation, "font"), character), &owner) &&
                !is_same_emoji(&pack->emoji[owner], animation, &arena)) {
                rival = animation;
                shared = character;
                first_owner = owner;
            }
        }
    }
    uint32_t advised = (highest + ROOM_TO_GROW) & ~0xFFu;
    advised = advised < 0xE800 ? 0xE800 : advised >= 0xF800 && advised < 0xF0000 ? 0xF0000 : advised;
    if (rival)
        diag_warning_at(
            diag, spec_place(pack->emoji[first_owner].spec, KEY_CHAR),
            "%s, in the same folder, has characters of this pack, so a server with both shows the "
            "wrong emoji: U+%04X is \"%s\" here and \"%s\" there; in the newer pack set "
            "`first_char: U+%04X` under `pack` and delete its report and lock file (here %s), or use another "
            "`font`",
            field(report, "zip"), shared, pack->emoji[first_owner].spec->name, field(rival, "name"), advised,
            path_name(lock->path));
    arena_free(&arena);
}

void history_check_others(const struct history *history, const struct pack *pack, const struct lock *lock,
                          struct diag *diag) {
    struct arena arena = {0};
    struct strmap owners = {0};
    for (size_t i = 0; i < pack->count && json_array_size(history->others); i++)
        for (const char *text = emoji_text(&arena, &pack->emoji[i]); *text;)
            strmap_put(&owners, font_key(&arena, pack->emoji[i].spec->font, utf8_next(&text)), i);
    for (size_t i = 0; i < json_array_size(history->others); i++)
        check_other(json_array_get(history->others, i), pack, &owners, lock, diag);
    strmap_free(&owners);
    arena_free(&arena);
}

/* Changes */

/* Frees the names. */
static const char *list_names(struct arena *arena, struct strings *names) {
    const char *list = message_list(arena, names, MOST_NAMED);
    strings_free(names);
    return list;
}

void history_describe(const struct pack *pack, const struct lock *lock, struct strings *lines) {
    if (!lock->as_read)
        return;
    struct arena arena = {0};
    struct strings added = {0}, renamed = {0}, repasted = {0};
    struct strings guesses = {0};
    for (size_t i = 0; i < pack->count; i++) {
        const struct emoji *emoji = &pack->emoji[i];
        const char *name = emoji->spec->name, *known_as = emoji->characters->known_as;
        if (known_as && !text_equal(known_as, emoji->spec->id))
            strings_add(&renamed,
                        message_new("%s to %s", (char *)arena_keep(&arena, name_from_id(known_as)), name));
        else if (!known_as || emoji->characters->is_back)
            strings_add(&added, mem_string(name));
        if (emoji->characters->has_other_parts && !emoji->spec->keyword_count &&
            outputs_with_one_glyph(pack->spec))
            strings_add(&repasted, mem_string(name));
        const char *resembles = emoji->characters->resembles,
                   *earlier = resembles ? arena_keep(&arena, name_from_id(resembles)) : NULL;
        if (earlier && guesses.count < MOST_RENAMES)
            strings_add(
                &guesses,
                message_new("If %s is %s renamed, give it `was: %s`, so that old signs and books keep it.",
                            name, earlier, quote_yaml_if_needed(&arena, earlier)));
    }
    if (lock->joined)
        strings_add(lines, message_new("Joined the two sides of the conflict in %s.", lock->path));
    if (added.count)
        strings_add(lines, message_new("Added %s.", list_names(&arena, &added)));
    if (renamed.count)
        strings_add(lines, message_new("Renamed %s.", list_names(&arena, &renamed)));
    if (lock->removals.count)
        strings_add(lines, message_new("Removed %s; old signs and books show a box there.",
                                       message_list(&arena, &lock->removals, MOST_NAMED)));
    if (repasted.count)
        strings_add(
            lines,
            message_new(
                "Paste the new text for %s wherever a plugin's tags draw it, as it has other glyphs now.",
                list_names(&arena, &repasted)));
    for (size_t i = 0; i < guesses.count; i++)
        strings_add(lines, mem_string(guesses.items[i]));
    strings_free(&guesses);
    arena_free(&arena);
}
