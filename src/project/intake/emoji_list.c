#include "project/intake/emoji_list.h"

#include "base/util/text.h"
#include "base/util/utf8.h"
#include "pack/manifest/naming.h"

#include <string.h>

#define LONGEST_TEXT 100

static bool is_misskey(const json_t *root) {
    return json_object_get(root, "metaVersion") && json_is_array(json_object_get(root, "emojis"));
}

bool emoji_list_is(const json_t *root) {
    json_t *files = json_object_get(root, "files");
    return is_misskey(root) || json_is_string(json_object_iter_value(json_object_iter(files)));
}

bool emoji_list_takes_name(const char *text) {
    if (!text || !text[strspn(text, " ")] || strlen(text) > LONGEST_TEXT || naming_has_slot(text))
        return false;
    for (const char *at = text; *at;)
        if (utf8_is_control(utf8_next(&at)))
            return false;
    return true;
}

static const char *usable(const char *text) {
    return emoji_list_takes_name(text) ? text : NULL;
}

/* Misskey's aliases are words to search by, which many emoji share, so they make no keywords. */
void emoji_list_visit(json_t *root, void (*visit)(void *context, const struct listed_emoji *emoji),
                      void *context) {
    json_t *item;
    size_t index;
    const char *name;
    json_array_foreach(json_object_get(root, "emojis"), index, item) {
        const json_t *emoji = json_object_get(item, "emoji");
        const struct listed_emoji listed = {json_get_string(item, "fileName"),
                                            usable(json_get_string(emoji, "name")),
                                            usable(json_get_string(emoji, "category"))};
        if (listed.file && listed.name && !json_is_false(json_object_get(item, "downloaded")))
            visit(context, &listed);
    }
    json_object_foreach(json_object_get(root, "files"), name, item) {
        if (json_is_string(item) && usable(name))
            visit(context, &(struct listed_emoji){json_string_value(item), name, NULL});
    }
}
