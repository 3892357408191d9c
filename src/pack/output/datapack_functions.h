/* Writes a data pack's functions. Each line of text is both JSON and SNBT, and spells its events in both the
 * old and the new way, as a release passes over the keys that it does not know. */
#pragma once

#include "pack/output/datapack_files.h"

#define LINE_HEIGHT 9 /* of chat, in GUI units */
#define CHAT_WIDTH 320

/* One line that a release cannot parse loses the whole function, so newer syntax stays in overlays. They are
 * listed in templates/datapack/pack.mcmeta. */
enum layer {
    LAYER_ALL,
    LAYER_NBT_TEXT, /* from 1.21.5, signs and entities hold components, not strings of JSON */
    LAYER_SPRITES,  /* from 1.21.9 */
};

/* Takes over the commands. */
void function_add(struct fileset *files, const struct datapack *pack, enum layer layer, const char *name,
                  struct buffer *commands);

/* Adds templates/datapack/<name>.mcfunction for every release. Its one slot is the pack's `id`. */
void function_add_template(struct fileset *files, const struct datapack *pack, const char *name);

/* Each `json_t *` below is a new reference, and a function that is given one takes it over. */

/* Plain text. Controls and the formatting sign are replaced, and long text is cut. */
json_t *component_label(const char *text, const char *color);

/* The emoji, as the releases of that layer can draw it. */
json_t *component_picture(const struct datapack_emoji *emoji, enum layer layer);

/* Each returns the component. */
json_t *component_with_hover(json_t *component, const char *text);
json_t *component_with_command(json_t *component, const char *command);

/* A click puts the text into the chat box, if that can hold it. */
json_t *component_with_suggestion(json_t *component, const char *text);

/* A component that shows those of the list in turn. */
json_t *component_join(json_t *parts);

/* Owned by the arena. */
const char *component_print(struct arena *arena, json_t *component);

/* At least the width of a component_label in chat. */
int label_width(const char *text);

/* Blank lines around a line of chat, so that its pictures cover no other. */
struct padding {
    int above, below;
};

/* Widens the padding to suit the emoji, to at most `most` lines on each side. */
struct padding padding_with(struct padding padding, const struct datapack_emoji *emoji, int most);

/* Appends the commands that show a line to the player who runs them. */
void function_tell(struct buffer *commands, json_t *component, struct padding padding);
