#include "picture/clip/mcmeta.h"

#include "base/util/json_lenient.h"
#include "base/util/message.h"

#define TICK_US 50000
#define MOST_TICKS 24000

static bool read_delay(const json_t *ticks, uint32_t *delay_us, struct diag *diag) {
    if (!ticks)
        return true;
    int count = json_int_or(ticks, 0);
    if (count < 1 || count > MOST_TICKS)
        return diag_error(diag, "its .mcmeta has a frame time that is not 1 to %d ticks; correct it",
                          MOST_TICKS);
    *delay_us = (uint32_t)count * TICK_US;
    return true;
}

/* What is wrong with the kinds of its values, or NULL. */
static const char *shape_problem(const json_t *root) {
    const json_t *animation = json_object_get(root, "animation"),
                 *frames = json_object_get(animation, "frames");
    const json_t *width = json_object_get(animation, "width"), *height = json_object_get(animation, "height");
    if (!json_is_object(root) || (animation && !json_is_object(animation)))
        return MESSAGE(
            "its .mcmeta does not have the form {\"animation\": {\"frametime\": 2}}; correct or remove "
            "that file");
    if (frames && !json_is_array(frames))
        return MESSAGE("its .mcmeta's `frames` is not a list; write it like [0, 1, 2]");
    if ((width && !json_is_number(width)) || (height && !json_is_number(height)))
        return MESSAGE("its .mcmeta has a `width` or `height` that is not a number; correct it");
    return NULL;
}

static bool read_animation(const json_t *animation, struct mcmeta *mcmeta, struct diag *diag) {
    mcmeta->width = json_int_or(json_object_get(animation, "width"), 0);
    mcmeta->height = json_int_or(json_object_get(animation, "height"), 0);
    if (mcmeta->width < 0 || mcmeta->height < 0)
        return diag_error(diag, "its .mcmeta has a negative `width` or `height`; correct it");
    mcmeta->delay_us = TICK_US;
    if (!read_delay(json_object_get(animation, "frametime"), &mcmeta->delay_us, diag))
        return false;
    const json_t *frames = json_object_get(animation, "frames");
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const json_t *item = json_array_get(frames, i);
        const json_t *index = json_is_object(item) ? json_object_get(item, "index") : item;
        struct mcmeta_frame frame = {json_int_or(index, 0), mcmeta->delay_us};
        if (!json_is_number(index))
            return diag_error(diag, "item %zu of its .mcmeta's `frames` has no frame number; correct it",
                              i + 1);
        if (!read_delay(json_object_get(item, "time"), &frame.delay_us, diag))
            return false;
        APPEND(mcmeta->frames, mcmeta->frame_count, frame);
    }
    if (json_is_true(json_object_get(animation, "interpolate")))
        diag_warning(diag, "its .mcmeta asks to `interpolate`, but the frames will not fade into each other; "
                           "add the frames between to the strip if you want them");
    return true;
}

bool mcmeta_parse(struct bytes bytes, struct mcmeta *mcmeta, struct diag *diag) {
    *mcmeta = (struct mcmeta){0};
    json_error_t error;
    json_t *root = json_parse_lenient(bytes, NULL, &error);
    if (!root)
        return diag_error(diag, "its .mcmeta is not valid JSON at line %d (%s); correct or remove that file",
                          error.line, error.text);
    const json_t *animation = json_object_get(root, "animation");
    const char *problem = shape_problem(root);
    bool ok =
        problem ? diag_error(diag, "%s", problem) : !animation || read_animation(animation, mcmeta, diag);
    json_decref(root);
    return ok;
}
