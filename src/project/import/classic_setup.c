#include "project/import/classic_setup.h"

#include "base/util/message.h"
#include "base/util/utf8.h"
#include "pack/manifest/spec.h"
#include "picture/clip/cutter.h"
#include "picture/codec/image_file.h"

#include <string.h>

#define LAST_CODE 50
#define USUAL_GRID_CODE 20

/* The G of the first marker colour, #fdGG00, or 0. */
static int code_in(const char *text) {
    char *lower = utf8_lower(text);
    int code = 0;
    for (const char *at = lower; !code && (at = strstr(at, "#fd")); at++) {
        unsigned long rest = strspn(at + 3, "0123456789abcdef") == 4 ? strtoul(at + 3, NULL, 16) : 0;
        code = rest % 256 == 0 && rest / 256 <= LAST_CODE ? (int)(rest / 256) : 0;
    }
    free(lower);
    return code;
}

/* An id may be followed by a row and a column, or lack its namespace. */
static const struct config_entry *image_named(struct setup *setup, const char *name) {
    const struct config_entry *image = NULL;
    size_t first = strcspn(name, ":>"),
           both = first + (name[first] == ':' ? 1 + strcspn(name + first + 1, ":>") : 0);
    for (size_t length = both; !image; length = first) {
        char *id = mem_copy(name, length);
        image = config_find(&setup->config, SECTION_IMAGES, id);
        free(id);
        if (length == first)
            break;
    }
    return image;
}

const struct config_entry *classic_image_in(struct setup *setup, const char *text) {
    const char *tag = strstr(text, "<image:");
    return tag ? image_named(setup, tag + strlen("<image:")) : NULL;
}

/* NULL, or why it cannot be carried over. A `g` of 0 is found out from the sheet. */
static const char *load_sheet(struct setup *setup, struct classic_animation *animation) {
    struct arena *arena = &setup->config.arena;
    struct config_image *image = &animation->image;
    if (!image->file || image->is_divided)
        return MESSAGE("its image is not one whole file; add the sheet to the manifest by hand");
    animation->sheet_path = setup_find_texture(setup, animation->image_entry->file, image->file);
    if (!animation->sheet_path)
        return message_format(arena, "its sheet, %s, is in no pack's resourcepack folder; put it there",
                              image->file);
    struct diag own = {0};
    struct buffer file = {0};
    struct reader *reader = image_file_open(setup->host, animation->sheet_path, &file, &own);
    const char *problem = NULL;
    if (!reader)
        problem = message_format(arena, "%s: %s", animation->sheet_path, own.items[own.count - 1].message);
    else if ((!animation->g || animation->g > LAST_LEGACY_CODE) && !cutter_knows_grid(buffer_bytes(&file)))
        problem = message_format(arena,
                                 "%s has a grid's colour, but is not 256x256 with a speed in its first "
                                 "pixel; add it to the manifest by hand, with `cut`",
                                 animation->sheet_path);
    if (!problem) {
        image->height = image->height ? image->height : arena_format(arena, "%d", reader->outline.height);
        image->ascent =
            image->ascent ? image->ascent : arena_format(arena, "%.0f", strtod(image->height, NULL) - 1);
        animation->sheet.size = file.size;
        animation->sheet.data = arena_keep(arena, buffer_take(&file));
    }
    reader_close(reader);
    buffer_free(&file);
    diag_free(&own);
    return problem;
}

static void consider(struct setup *setup, struct classic_animations *found,
                     struct classic_animation animation, struct diag *diag) {
    const struct config_entry *entry = animation.emoji_entry ? animation.emoji_entry : animation.image_entry;
    animation.image = config_image(&setup->config, animation.image_entry);
    const char *problem = load_sheet(setup, &animation);
    if (problem && animation.g)
        diag_warning_at(diag, entry->place, "%s is not carried over: %s", entry->id, problem);
    if (problem)
        return;
    animation.g = animation.g ? animation.g : USUAL_GRID_CODE;
    animation.shares_image = !strmap_add(&found->images, animation.image_entry->id);
    if (!animation.image.character)
        animation.image.character =
            setup_cached_character(setup, animation.image.font, animation.image_entry->id);
    APPEND(found->items, found->count, animation);
}

/* The codes that templates and variables give, by image, for those that no emoji draws. */
static void note_codes(struct setup *setup, const struct config_entries *texts, struct strmap *codes) {
    for (size_t i = 0; i < texts->count; i++) {
        const char *text = config_text(&setup->config, &texts->items[i]);
        const struct config_entry *image = classic_image_in(setup, text);
        if (image && code_in(text))
            strmap_put(codes, image->id, (size_t)code_in(text));
    }
}

void classic_find(struct setup *setup, struct classic_animations *found, struct diag *diag) {
    const struct config_entries *sections = setup->config.sections;
    struct strmap codes = {0}, typed = {0};
    for (size_t i = 0; i < sections[SECTION_EMOJI].count; i++) {
        const struct config_entry *entry = &sections[SECTION_EMOJI].items[i];
        struct config_emoji emoji = config_emoji(&setup->config, entry);
        const struct config_entry *image = classic_image_in(setup, emoji.content);
        image = image || !emoji.image ? image : image_named(setup, emoji.image);
        int g = code_in(emoji.content);
        if (image) {
            strmap_add(&typed, image->id);
            consider(setup, found,
                     (struct classic_animation){
                         .image_entry = image, .emoji_entry = entry, .emoji = emoji, .g = g},
                     diag);
        } else if (g) {
            diag_warning_at(
                diag, entry->place,
                "%s is not carried over: its image is in none of the files that were read; import "
                "CraftEngine's whole folder",
                entry->id);
        }
    }
    note_codes(setup, &sections[SECTION_TEMPLATES], &codes);
    note_codes(setup, &sections[SECTION_VARIABLES], &codes);
    for (size_t i = 0; i < sections[SECTION_IMAGES].count; i++) {
        const struct config_entry *image = &sections[SECTION_IMAGES].items[i];
        size_t g = 0;
        strmap_get(&codes, image->id, &g);
        if (!strmap_get(&typed, image->id, NULL))
            consider(setup, found, (struct classic_animation){.image_entry = image, .g = (int)g}, diag);
    }
    strmap_free(&codes);
    strmap_free(&typed);
}

void classic_free(struct classic_animations *found) {
    free(found->items);
    strmap_free(&found->images);
}
