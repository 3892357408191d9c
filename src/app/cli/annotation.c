#include "app/cli/annotation.h"

#include "app/cli/terminal.h"
#include "base/util/buffer.h"
#include "base/util/quote.h"
#include "base/util/text.h"

#include <string.h>

static const char *percent_encode(struct arena *arena, const char *text, const char *special) {
    struct buffer out = {0};
    for (text = quote_terminal(arena, text); *text; text++)
        buffer_format(&out, strchr(special, *text) ? "%%%02X" : "%c", *text);
    return arena_keep(arena, buffer_take(&out));
}

void annotation_print(const struct diagnostic *item, FILE *stream) {
    const char *under_actions = getenv("GITHUB_ACTIONS");
    if (!under_actions || !text_equal(under_actions, "true"))
        return;
    struct arena arena = {0};
    fputs(item->severity == SEVERITY_ERROR ? "::error" : "::warning", stream);
    if (item->file)
        fprintf(stream, " file=%s", percent_encode(&arena, item->file, "%:,"));
    if (item->file && item->line > 0)
        fprintf(stream, ",line=%d,col=%d", item->line, item->column);
    fprintf(stream, "::%s\n", percent_encode(&arena, terminal_words(&arena, item->message), "%"));
    arena_free(&arena);
}
