#include "pack/output/datapack_list.h"

#include "base/util/text.h"
#include "pack/output/datapack_functions.h"

#include <stdlib.h>

#define PAGE_LINES 19   /* and the footer: open chat shows 20 */
#define MOST_PADDING 45 /* chat keeps 100 lines */
#define GAPS_WIDTH 12   /* the space before a label, and the two after it */

/* A line of chat. */
struct row {
    const struct datapack_emoji *const *emoji;
    size_t count;
    struct padding padding;
    bool headed; /* the name of its category stands above it */
};

struct category {
    const char *name;
    size_t count, page;
};

struct page {
    size_t first_row, end_row;
    int lines;
    bool has_sprites;
};

struct list {
    const struct datapack *pack;
    struct row *rows;
    struct category *categories;
    struct page *pages;
    size_t row_count, category_count, page_count;
    size_t index_pages; /* of categories, which come first */
    struct arena arena;
};

/* Keeps the manifest's order within a category. */
static int by_category(const void *left, const void *right) {
    const struct datapack_emoji *a = *(const struct datapack_emoji *const *)left,
                                *b = *(const struct datapack_emoji *const *)right;
    int order = text_compare_naturally(a->category, b->category);
    return order ? order : (a > b) - (a < b);
}

/* Chat would break a wider one between its tiles. */
static bool has_picture(const struct datapack_emoji *emoji) {
    return emoji->width <= CHAT_WIDTH;
}

static int width_of(const struct datapack_emoji *emoji) {
    return (has_picture(emoji) ? emoji->width : 0) + label_width(emoji->keyword) + GAPS_WIDTH;
}

static int lines_of(const struct row *row) {
    /* Only an emoji that is alone in its row can push its label to another line. */
    return row->headed + row->padding.above + 1 + row->padding.below + (width_of(row->emoji[0]) > CHAT_WIDTH);
}

static void add_rows(struct list *list, const struct datapack_emoji *const *emoji, size_t count) {
    for (size_t i = 0; i < count;) {
        struct row row = {emoji + i, .headed = i == 0};
        for (int width = 0; i < count && ((width += width_of(emoji[i])) <= CHAT_WIDTH || !row.count); i++) {
            row.count++;
            if (has_picture(emoji[i]))
                row.padding = padding_with(row.padding, emoji[i], MOST_PADDING);
        }
        APPEND(list->rows, list->row_count, row);
    }
}

static void put_on_page(struct list *list, size_t index, int lines_wanted) {
    struct row *row = &list->rows[index];
    if (!list->page_count || list->pages[list->page_count - 1].lines + lines_wanted > PAGE_LINES) {
        APPEND(list->pages, list->page_count, (struct page){.first_row = index});
        row->headed = true;
    }
    struct page *page = &list->pages[list->page_count - 1];
    page->end_row = index + 1;
    page->lines += lines_of(row);
    for (size_t i = 0; i < row->count; i++)
        page->has_sprites = page->has_sprites || row->emoji[i]->sprite;
}

/* It starts a page, unless all of it fits on the latest. */
static void add_category(struct list *list, const struct datapack_emoji *const *emoji, size_t count) {
    size_t first = list->row_count;
    add_rows(list, emoji, count);
    int lines = 0;
    for (size_t i = first; i < list->row_count; i++)
        lines += lines_of(&list->rows[i]);
    put_on_page(list, first, lines);
    APPEND(list->categories, list->category_count,
           (struct category){emoji[0]->category, count, list->page_count});
    for (size_t i = first + 1; i < list->row_count; i++)
        put_on_page(list, i, lines_of(&list->rows[i]));
}

static void lay_out(struct list *list) {
    size_t count = 0;
    const struct datapack_emoji **sorted =
        arena_alloc(&list->arena, list->pack->count, sizeof(struct datapack_emoji *));
    for (size_t i = 0; i < list->pack->count; i++)
        if (list->pack->emoji[i].keyword)
            sorted[count++] = &list->pack->emoji[i];
    qsort(sorted, count, sizeof(struct datapack_emoji *), by_category);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && text_equal(sorted[end]->category, sorted[first]->category))
            end++;
        add_category(list, sorted + first, end - first);
    }
    if (list->category_count > 1 && list->page_count > 1)
        list->index_pages = (list->category_count + PAGE_LINES - 1) / PAGE_LINES;
}

static const char *title_of(const struct list *list, const char *category) {
    return *category ? category : list->pack->name;
}

static json_t *link_to(struct list *list, const char *text, size_t page) {
    return component_with_command(component_label(text, "aqua"),
                                  arena_format(&list->arena, "/trigger %s set %zu", list->pack->id, page));
}

static void tell_footer(struct list *list, struct buffer *commands, size_t page, const char *hint) {
    size_t total = list->index_pages + list->page_count;
    json_t *parts = json_array();
    if (total > 1) {
        json_array_append_new(parts, link_to(list, "[<]", page > 1 ? page - 1 : total));
        json_array_append_new(parts,
                              component_label(arena_format(&list->arena, " %zu/%zu ", page, total), "gray"));
        json_array_append_new(parts, link_to(list, "[>] ", page % total + 1));
    }
    if (list->index_pages && page > list->index_pages)
        json_array_append_new(parts, link_to(list, "[Categories] ", 1));
    json_array_append_new(parts, component_label(hint, "gray"));
    function_tell(commands, component_join(parts), (struct padding){0});
}

static void add_index_page(struct fileset *files, struct list *list, size_t index) {
    struct buffer commands = {0};
    for (size_t i = index * PAGE_LINES; i < (index + 1) * PAGE_LINES && i < list->category_count; i++) {
        const struct category *category = &list->categories[i];
        json_t *parts = json_pack(
            "[oo]", link_to(list, title_of(list, category->name), list->index_pages + category->page),
            component_label(arena_format(&list->arena, " (%zu)", category->count), "gray"));
        function_tell(&commands, component_join(parts), (struct padding){0});
    }
    tell_footer(list, &commands, index + 1, "Click a category.");
    function_add(files, list->pack, LAYER_ALL, arena_format(&list->arena, "page/%zu", index + 1), &commands);
}

static json_t *entry_for(struct list *list, const struct datapack_emoji *emoji, enum layer layer) {
    json_t *parts = json_array();
    if (has_picture(emoji))
        json_array_append_new(parts, component_picture(emoji, layer));
    json_array_append_new(parts, json_pack("{s:s}", "text", " "));
    json_array_append_new(parts, component_label(emoji->keyword, "white"));
    json_array_append_new(parts, json_pack("{s:s}", "text", "  "));
    const char *note = emoji->permission && list->pack->is_typed
                           ? arena_format(&list->arena, " (needs %s)", emoji->permission)
                           : "";
    json_t *entry = component_with_hover(component_join(parts),
                                         arena_format(&list->arena, "%s%s%s", emoji->keyword, note,
                                                      has_picture(emoji) ? "" : " (too wide for chat)"));
    return list->pack->is_typed ? component_with_suggestion(entry, emoji->keyword) : entry;
}

static void add_page(struct fileset *files, struct list *list, size_t index, enum layer layer) {
    const struct page *page = &list->pages[index];
    struct buffer commands = {0};
    for (const struct row *row = list->rows + page->first_row; row < list->rows + page->end_row; row++) {
        if (row->headed)
            function_tell(&commands, component_label(title_of(list, row->emoji[0]->category), "gold"),
                          (struct padding){0});
        json_t *entries = json_array();
        for (size_t i = 0; i < row->count; i++)
            json_array_append_new(entries, entry_for(list, row->emoji[i], layer));
        function_tell(&commands, component_join(entries), row->padding);
    }
    size_t number = list->index_pages + index + 1;
    tell_footer(list, &commands, number,
                list->pack->is_typed ? "Click an emoji to type it." : "The emoji of this server.");
    function_add(files, list->pack, layer, arena_format(&list->arena, "page/%zu", number), &commands);
}

static void add_empty_page(struct fileset *files, struct list *list) {
    struct buffer commands = {0};
    tell_footer(list, &commands, 1, "This pack has no emoji to list.");
    function_add(files, list->pack, LAYER_ALL, "page/1", &commands);
}

size_t list_add_pages(struct fileset *files, const struct datapack *pack) {
    struct list list = {.pack = pack};
    lay_out(&list);
    for (size_t i = 0; i < list.index_pages; i++)
        add_index_page(files, &list, i);
    for (size_t i = 0; i < list.page_count; i++) {
        add_page(files, &list, i, LAYER_ALL);
        if (list.pages[i].has_sprites)
            add_page(files, &list, i, LAYER_SPRITES);
    }
    if (!list.page_count)
        add_empty_page(files, &list);
    free(list.rows);
    free(list.categories);
    free(list.pages);
    arena_free(&list.arena);
    return list.page_count ? list.index_pages + list.page_count : 1;
}
