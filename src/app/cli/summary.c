#include "app/cli/summary.h"

#include "app/cli/terminal.h"
#include "base/util/path.h"
#include "base/util/text.h"
#include "pack/output/losses.h"

#define MOST_LISTED 2
#define MOST_LARGEST 3

/* Lost frames matter more than lost size, so they come first. */
static void print_losses(const struct build *build, const char *report_path, struct arena *arena) {
    static const char *const kinds[] = {"frames", "size"};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        size_t count = 0;
        for (size_t i = 0; i < build->pack.count; i++) {
            struct loss losses[MOST_LOSSES];
            for (int k = 0, found = losses_find(build->pack.spec, &build->pack.emoji[i], losses, arena);
                 k < found; k++)
                if (text_equal(losses[k].what, kinds[kind]) && ++count <= MOST_LISTED)
                    terminal_line("  %s: %s", build->pack.emoji[i].spec->name, losses[k].message);
        }
        if (count > MOST_LISTED)
            terminal_line(kind ? "  %zu more gave up size; see given_up in %s"
                               : "  %zu more gave up frames; see given_up in %s",
                          count - MOST_LISTED, report_path);
    }
}

static size_t kibibytes(size_t bytes) {
    return (bytes + 1023) / 1024;
}

/* In MiB, and never 0. */
static double tenths_up(size_t bytes) {
    size_t tenths = (bytes * 10 + MIB - 1) / MIB;
    return (double)tenths / 10;
}

static void print_largest(const struct pack *pack) {
    struct buffer line = {0};
    bool *named = mem_alloc(pack->count, sizeof *named);
    for (size_t rank = 0; rank < MOST_LARGEST && rank < pack->count; rank++) {
        size_t largest = 0, most = 0;
        for (size_t i = 0; i < pack->count; i++) {
            if (!named[i] && sheet_bytes(pack->emoji[i].sheet) > most) {
                largest = i;
                most = sheet_bytes(pack->emoji[i].sheet);
            }
        }
        named[largest] = true;
        buffer_format(&line, "%s%s (%zu KiB)", rank ? ", " : "", pack->emoji[largest].spec->name,
                      kibibytes(most));
    }
    terminal_line("Largest: %s", buffer_string(&line));
    free(named);
    buffer_free(&line);
}

void summary_print_result(const struct build *build, const char *folder, double seconds) {
    struct arena arena = {0};
    const char *stem = arena_keep(&arena, path_join(folder, build->pack.spec->name));
    size_t count = build->pack.count, size = kibibytes(build->zip.size);
    double video_memory = tenths_up(pack_atlas_bytes(&build->pack));
    if (build->cached)
        terminal_line("Built %s.zip: %zu {animation|animations}, %zu from the cache, %zu KiB, %.1f MiB of "
                      "video memory, %.2f s",
                      stem, count, build->cached, size, video_memory, seconds);
    else
        terminal_line("Built %s.zip: %zu {animation|animations}, %zu KiB, %.1f MiB of video memory, %.2f s",
                      stem, count, size, video_memory, seconds);
    terminal_line("SHA-1 %s", json_get_string(build->report, "sha1"));
    if (build->pack.count > 1)
        print_largest(&build->pack);
    if (!build->lock.as_read)
        terminal_line("Wrote %s. Keep it with the manifest, or old signs and books may show other emoji.",
                      build->lock.path);
    for (size_t i = 0; i < build->changes.count; i++)
        terminal_line("%s", build->changes.items[i]);
    for (size_t i = 0; i < build->pack.base_notes.count; i++)
        terminal_line(i ? "  %s" : "%s", build->pack.base_notes.items[i]);
    print_losses(build, arena_format(&arena, "%s.json", stem), &arena);
    arena_free(&arena);
}

void summary_print_steps(struct next_steps *steps) {
    putchar('\n');
    for (size_t i = 0; i < steps->count; i++)
        terminal_line(steps->items[i].form == STEP ? "%s" : "  %s", steps->items[i].message);
    next_steps_free(steps);
}

void summary_print(const struct build *build, const char *folder, double seconds, bool all_steps) {
    struct next_steps steps = {.is_brief = !all_steps};
    summary_print_result(build, folder, seconds);
    next_steps(&steps, &build->pack, folder);
    summary_print_steps(&steps);
}
