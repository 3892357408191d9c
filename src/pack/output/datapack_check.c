#include "pack/output/datapack_check.h"

#include "base/util/template.h"
#include "base/util/text.h"
#include "pack/output/datapack_functions.h"

#include <stdlib.h>

#define SIGN_WIDTH 90
#define MOST_PADDING 7 /* so that all kinds fit chat's 100 lines */
#define BLOCKS_APART 2
#define HOLD_FIRST_STEP "#f80000" /* see docs/reference/control-colours.md */

struct check {
    const struct datapack *pack;
    struct fileset *files;
    const struct datapack_emoji **samples;
    size_t count;
    struct arena arena;
};

static bool shows_more(const struct datapack_emoji *a, const struct datapack_emoji *b) {
    if (a->moves != b->moves)
        return a->moves;
    return b->width > SIGN_WIDTH && a->width < b->width;
}

static void choose_samples(struct check *check) {
    const struct datapack *pack = check->pack;
    for (const struct datapack_emoji *emoji = pack->emoji; emoji && emoji < pack->emoji + pack->count;
         emoji++) {
        size_t i = 0;
        while (i < check->count && !text_equal(check->samples[i]->kind, emoji->kind))
            i++;
        if (i == check->count)
            APPEND(check->samples, check->count, emoji); // NOLINT(bugprone-sizeof-expression)
        else if (shows_more(emoji, check->samples[i]))
            check->samples[i] = emoji;
    }
}

static json_t *words(const char *text) {
    return json_pack("{s:s, s:s}", "text", text, "color", "gray");
}

static const char *expectation(struct check *check, const struct datapack_emoji *sample, enum layer layer) {
    if (sample->sprite && layer != LAYER_SPRITES)
        return "one still picture, as sprites play from 1.21.9";
    if (!sample->moves)
        return "one still picture";
    int tenths = (int)((sample->loop_us + 50000) / 100000);
    return arena_format(&check->arena, "one picture that repeats every %d.%d s", tenths / 10, tenths % 10);
}

static void tell_sample(struct check *check, struct buffer *commands, const struct datapack_emoji *sample,
                        enum layer layer) {
    bool holds = !sample->sprite && sample->moves && 2 * sample->width < CHAT_WIDTH - label_width(" ");
    const char *expected = arena_format(&check->arena, ": %s%s.", expectation(check, sample, layer),
                                        holds ? ", and one that stands still" : "");
    json_t *title = json_pack("[oooo]", component_label(sample->kind, "gold"), words(" "),
                              component_label(sample->name, "white"), words(expected));
    function_tell(commands, component_join(title), (struct padding){0});
    json_t *pictures = json_pack("[o]", component_picture(sample, layer));
    if (holds) {
        json_t *held = component_picture(sample, layer);
        json_object_set_new(held, "color", json_string(HOLD_FIRST_STEP));
        json_array_append_new(pictures, words(" "));
        json_array_append_new(pictures, held);
    }
    function_tell(commands, component_join(pictures),
                  padding_with((struct padding){0}, sample, MOST_PADDING));
}

static void add_check(struct check *check, enum layer layer) {
    const char *id = check->pack->id;
    struct buffer samples = {0}, commands = {0};
    for (size_t i = 0; i < check->count; i++) {
        tell_sample(check, &samples, check->samples[i], layer);
        int left = ((int)check->count - 1 - 2 * (int)i) * BLOCKS_APART / 2;
        template_fill(&samples, "templates/datapack/check_place.mcfunction",
                      SLOTS({"id", id}, {"kind", check->samples[i]->kind},
                            {"left", arena_format(&check->arena, "%d", left)}));
    }
    json_t *remove = component_with_command(component_label("[Remove them]", "aqua"),
                                            arena_format(&check->arena, "/function %s:check_remove", id));
    template_fill(&commands, "templates/datapack/check.mcfunction",
                  SLOTS({"id", id}, {"samples", buffer_string(&samples)},
                        {"remove", component_print(&check->arena, remove)}));
    function_add(check->files, check->pack, layer, "check", &commands);
    buffer_free(&samples);
}

/* A component as a sign or an entity stores it. */
static const char *stored(struct check *check, json_t *component, enum layer layer) {
    const char *text = component_print(&check->arena, component);
    if (layer != LAYER_ALL)
        return text;
    text = arena_keep(&check->arena, text_replace(text, "\\", "\\\\"));
    return arena_format(&check->arena, "'%s'",
                        (char *)arena_keep(&check->arena, text_replace(text, "'", "\\'")));
}

static void add_sign_and_name_tag(struct check *check, const struct datapack_emoji *sample,
                                  enum layer layer) {
    json_t *on_sign = sample->width > SIGN_WIDTH ? component_label("(too wide)", "black")
                                                 : component_picture(sample, layer);
    struct buffer commands = {0};
    template_fill(&commands, "templates/datapack/check_kind.mcfunction",
                  SLOTS({"id", check->pack->id}, {"kind", sample->kind},
                        {"blank", stored(check, component_label("", "black"), layer)},
                        {"on_sign", stored(check, on_sign, layer)},
                        {"label", stored(check, component_label(sample->kind, "black"), layer)},
                        {"name", stored(check, component_picture(sample, layer), layer)}));
    function_add(check->files, check->pack, layer, arena_format(&check->arena, "check/%s", sample->kind),
                 &commands);
}

void check_add_functions(struct fileset *files, const struct datapack *pack) {
    struct check check = {.pack = pack, .files = files};
    choose_samples(&check);
    add_check(&check, LAYER_ALL);
    for (size_t i = 0; i < check.count; i++) {
        add_sign_and_name_tag(&check, check.samples[i], LAYER_ALL);
        add_sign_and_name_tag(&check, check.samples[i], LAYER_NBT_TEXT);
        if (check.samples[i]->sprite) {
            add_sign_and_name_tag(&check, check.samples[i], LAYER_SPRITES);
            add_check(&check, LAYER_SPRITES);
        }
    }
    function_add_template(files, pack, "check_sign");
    function_add_template(files, pack, "check_remove");
    free(check.samples);
    arena_free(&check.arena);
}
