#include "pack/output/datapack_functions.h"

#include "base/util/numbers.h"
#include "base/util/template.h"
#include "base/util/utf8.h"

#define FORMATTING_SIGN 0xA7
#define LONGEST_LABEL 32
#define LONGEST_TYPED 256 /* the chat box's limit */
#define BASELINE 7        /* from the top of a line */

void function_add(struct fileset *files, const struct datapack *pack, enum layer layer, const char *name,
                  struct buffer *commands) {
    static const char *const folders[] = {"", "nbt_text/", "sprites/"};
    struct bytes bytes = fileset_own(files, commands);
    fileset_put(files, bytes, "%sdata/%s/function/%s.mcfunction", folders[layer], pack->id, name);
    /* The folder's name before 1.21. */
    if (layer == LAYER_ALL)
        fileset_put(files, bytes, "data/%s/functions/%s.mcfunction", pack->id, name);
}

void function_add_template(struct fileset *files, const struct datapack *pack, const char *name) {
    struct buffer commands = {0};
    template_fill(&commands, arena_format(&files->arena, "templates/datapack/%s.mcfunction", name),
                  SLOTS({"id", pack->id}));
    function_add(files, pack, LAYER_ALL, name, &commands);
}

static bool fits_chat(uint32_t character) {
    return character != FORMATTING_SIGN && !utf8_is_control(character);
}

static json_t *plain_string(const char *text, int longest) {
    struct buffer plain = {0};
    for (int length = 0; *text && length < longest; length++) {
        uint32_t character = utf8_next(&text);
        utf8_add(&plain, fits_chat(character) ? character : character == FORMATTING_SIGN ? '&' : ' ');
    }
    buffer_add_string(&plain, *text ? "..." : "");
    json_t *string = json_text(buffer_string(&plain));
    buffer_free(&plain);
    return string;
}

json_t *component_label(const char *text, const char *color) {
    return mem_check(json_pack("{s:o, s:s}", "text", plain_string(text, LONGEST_LABEL), "color", color));
}

int label_width(const char *text) {
    int width = 0;
    for (int length = 0; *text && length < LONGEST_LABEL; length++)
        width += utf8_next(&text) < 0x80 ? 6 : 9;
    return width + (*text ? 6 : 0);
}

json_t *component_picture(const struct datapack_emoji *emoji, enum layer layer) {
    return mem_check(json_copy(emoji->sprite && layer == LAYER_SPRITES ? emoji->sprite : emoji->glyph));
}

json_t *component_with_hover(json_t *component, const char *text) {
    json_t *shown = plain_string(text, LONGEST_TYPED);
    json_object_set_new(component, "hoverEvent",
                        json_pack("{s:s, s:O}", "action", "show_text", "contents", shown));
    json_object_set_new(component, "hover_event",
                        json_pack("{s:s, s:o}", "action", "show_text", "value", shown));
    return component;
}

static json_t *with_click(json_t *component, const char *action, const char *text) {
    json_object_set_new(component, "clickEvent",
                        json_pack("{s:s, s:o}", "action", action, "value", json_text(text)));
    json_object_set_new(component, "click_event",
                        json_pack("{s:s, s:o}", "action", action, "command", json_text(text)));
    return component;
}

json_t *component_with_command(json_t *component, const char *command) {
    return with_click(component, "run_command", command);
}

json_t *component_with_suggestion(json_t *component, const char *text) {
    int length = 0;
    for (const char *at = text; *at;)
        if (!fits_chat(utf8_next(&at)) || ++length > LONGEST_TYPED)
            return component;
    return with_click(component, "suggest_command", text);
}

/* The parts follow an empty text, as they would inherit the style of a first one. */
json_t *component_join(json_t *parts) {
    return mem_check(json_pack("{s:s, s:o}", "text", "", "extra", parts));
}

/* Not as ASCII: before 1.21.5, SNBT has no \u. */
const char *component_print(struct arena *arena, json_t *component) {
    const char *text = arena_keep(arena, mem_check(json_dumps(component, JSON_COMPACT)));
    json_decref(component);
    return text;
}

static int lines_for(int units, int most) {
    return min_int(divide_up(max_int(units, 0), LINE_HEIGHT), most);
}

struct padding padding_with(struct padding padding, const struct datapack_emoji *emoji, int most) {
    int top = BASELINE - emoji->ascent;
    return (struct padding){max_int(padding.above, lines_for(-top, most)),
                            max_int(padding.below, lines_for(top + emoji->height - LINE_HEIGHT, most))};
}

void function_tell(struct buffer *commands, json_t *component, struct padding padding) {
    struct arena arena = {0};
    const char *line = component_print(&arena, component);
    for (int i = -padding.above; i <= padding.below; i++)
        buffer_format(commands, "tellraw @s %s\n", i ? "{\"text\":\" \"}" : line);
    arena_free(&arena);
}
