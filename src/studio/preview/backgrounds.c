#include "studio/preview/backgrounds.h"

#include "pack/pipeline/sheet_memory.h"
#include "picture/clip/background.h"
#include "picture/clip/source.h"

#include <inttypes.h>

struct look {
    const struct source_spec *source;
    const char *stamp;
    bool has_background;
};

struct search {
    struct host *host;
    struct look *looks;
    size_t count;
};

char *source_stamp(struct host *host, const struct source_spec *source) {
    struct buffer description = {0};
    sheet_memory_describe(host, &(struct animation_spec){.source = *source}, &description);
    char *stamp = mem_format("%016" PRIx64, XXH3_64bits(description.data, description.size));
    buffer_free(&description);
    return stamp;
}

static void look_at(void *context, size_t index) {
    const struct search *search = context;
    struct look *look = &search->looks[index];
    if (cancel_is_wished(search->host->cancel))
        return;
    struct diag reported_by_build = {0};
    struct source source;
    struct reader *reader = source_load(search->host, &source, look->source, &reported_by_build)
                                ? source_open(&source, &reported_by_build)
                                : NULL;
    look->has_background = reader && background_advise(reader) == BACKGROUND_AUTO;
    reader_close(reader);
    source_free(&source);
    diag_free(&reported_by_build);
}

bool *backgrounds_find(const struct manifest *manifest, struct strmap *known) {
    struct arena arena = {0};
    struct search search = {manifest->host, arena_alloc(&arena, manifest->count, sizeof *search.looks), 0};
    const char **stamps = arena_alloc(&arena, manifest->count, sizeof *stamps);
    struct strmap asked = {0};
    for (size_t i = 0; i < manifest->count; i++) {
        const struct animation_spec *spec = &manifest->animations[i];
        /* Each state would decode the whole of a shared sheet again. */
        if (spec->places[KEY_BACKGROUND] || spec->source.kind == SOURCE_TEXT ||
            (spec->state_group && i && spec[-1].state_group == spec->state_group))
            continue;
        stamps[i] = arena_keep(&arena, source_stamp(manifest->host, &spec->source));
        if (!strmap_get(known, stamps[i], NULL) && strmap_add(&asked, stamps[i]))
            search.looks[search.count++] = (struct look){&spec->source, stamps[i], false};
    }
    host_run(manifest->host, &(struct tasks){search.count, .run = look_at, .context = &search});
    for (size_t i = 0; i < search.count && !cancel_is_wished(manifest->host->cancel); i++)
        strmap_put(known, search.looks[i].stamp, search.looks[i].has_background);

    bool *answers = mem_alloc(manifest->count, sizeof *answers);
    for (size_t i = 0, answer; i < manifest->count; i++)
        answers[i] = stamps[i] && strmap_get(known, stamps[i], &answer) && answer;
    strmap_free(&asked);
    arena_free(&arena);
    return answers;
}
