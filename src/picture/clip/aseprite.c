#include "picture/clip/aseprite.h"

#include "base/util/numbers.h"

#include <string.h>

#define LARGEST_NUMBER 1000000 /* keeps sums and microseconds within an int */

static int number_in(const json_t *object, const char *key, int fallback) {
    return clamp_int(json_int_or(json_object_get(object, key), fallback), -1, LARGEST_NUMBER);
}

static bool add_frame(struct aseprite *self, const json_t *item) {
    const json_t *part = json_object_get(item, "frame"), *place = json_object_get(item, "spriteSourceSize"),
                 *canvas = json_object_get(item, "sourceSize");
    struct aseprite_frame frame = {
        {number_in(part, "x", 0), number_in(part, "y", 0), number_in(part, "w", 0), number_in(part, "h", 0)},
        number_in(place, "x", 0),
        number_in(place, "y", 0),
        (uint32_t)max_int(number_in(item, "duration", 0), 0) * 1000};
    self->width = max_int(self->width, number_in(canvas, "w", frame.x + frame.part.width));
    self->height = max_int(self->height, number_in(canvas, "h", frame.y + frame.part.height));
    APPEND(self->frames, self->frame_count, frame);
    /* Other programs pack unrelated pictures into a file of this form, but give them no time. */
    return json_is_object(part) && json_is_number(json_object_get(item, "duration"));
}

static void add_tag(struct aseprite *self, const json_t *item) {
    const char *name = json_get_string(item, "name"), *direction = json_get_string(item, "direction");
    int from = number_in(item, "from", -1), to = number_in(item, "to", -1);
    bool backwards = direction && strstr(direction, "reverse");
    if (name && from >= 0 && from <= to && (size_t)to < self->frame_count)
        APPEND(self->tags, self->tag_count,
               (struct aseprite_tag){name, backwards ? to : from, backwards ? from : to,
                                     direction && text_starts_with(direction, "pingpong")});
}

bool aseprite_parse(struct aseprite *aseprite, struct bytes bytes) {
    json_error_t error;
    json_t *root = aseprite->root = json_parse(bytes, &error), *frames = json_object_get(root, "frames"),
           *item;
    const json_t *meta = json_object_get(root, "meta");
    const char *key;
    size_t index;
    bool ok = true;
    json_array_foreach(frames, index, item) {
        ok = ok && add_frame(aseprite, item);
    }
    json_object_foreach(frames, key, item) {
        ok = ok && add_frame(aseprite, item);
    }
    json_array_foreach(json_object_get(meta, "frameTags"), index, item) {
        add_tag(aseprite, item);
    }
    aseprite->image = json_get_string(meta, "image");
    return ok && aseprite->frame_count;
}

static bool lies_within(struct rect part, int width, int height) {
    return part.x >= 0 && part.y >= 0 && part.width >= 0 && part.height >= 0 &&
           part.x + part.width <= width && part.y + part.height <= height;
}

bool aseprite_check(const struct aseprite *aseprite, struct rect sheet, struct diag *diag) {
    for (size_t i = 0; i < aseprite->frame_count; i++) {
        const struct aseprite_frame *frame = &aseprite->frames[i];
        struct rect placed = {frame->x, frame->y, frame->part.width, frame->part.height};
        if (!lies_within(frame->part, sheet.width, sheet.height) ||
            !lies_within(placed, aseprite->width, aseprite->height))
            return diag_error(diag,
                              "frame %zu of its .json lies outside the picture; export both files again", i);
    }
    return true;
}

void aseprite_free(struct aseprite *aseprite) {
    json_decref(aseprite->root);
    free(aseprite->frames);
    free(aseprite->tags);
    *aseprite = (struct aseprite){0};
}
