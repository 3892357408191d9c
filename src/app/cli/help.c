#include "app/cli/help.h"

#include "app/cli/terminal.h"
#include "app/os/os.h"
#include "base/util/embedded.h"
#include "pack/manifest/keys.h"

#include <string.h>

static bool starts_group(const struct key_rule *rule) {
    return rule == key_rules || rule->group != rule[-1].group;
}

static void print_key_names(struct arena *arena) {
    for (const struct key_rule *rule = key_rules; rule < key_rules + ALL_KEYS; rule++) {
        if (starts_group(rule))
            printf("%s  %s", rule == key_rules ? "" : "\n",
                   terminal_column(arena, key_group_name(rule->group), 20));
        printf(" %s", rule->name);
    }
    putchar('\n');
}

static const char *describe_key(const struct key_rule *rule, struct arena *arena) {
    const char *text = rule->help;
    for (size_t i = 0; rule->choices && rule->choices[i]; i++)
        text = message_format(arena, i ? "%s, %s" : "%s: %s", text, rule->choices[i]);
    if (rule->type == TYPE_SWITCH)
        text = message_format(arena, "%s: %s", text, "true, false");
    if (rule->word)
        text = message_format(arena, "%s; or %s", text, rule->word);
    return rule->may_be_false ? message_format(arena, "%s; or %s", text, "false") : text;
}

static void print_keys(struct arena *arena) {
    for (const struct key_rule *rule = key_rules; rule < key_rules + ALL_KEYS; rule++) {
        if (starts_group(rule)) {
            fputs(rule == key_rules ? "" : "\n", stdout);
            terminal_line("%s:", key_group_name(rule->group));
        }
        printf("  %-15s%s\n", rule->name, terminal_words(arena, describe_key(rule, arena)));
    }
}

/* Each paragraph is an entry of the catalogue. */
static void print_paragraphs(const char *text, FILE *stream, struct arena *arena) {
    while (*text) {
        const char *end = strstr(text, "\n\n");
        const char *english =
            arena_keep(arena, mem_copy(text, end ? (size_t)(end - text) : strlen(text) - 1));
        const char *words = language_translate(os_language(), english);
        fprintf(stream, end ? "%s\n\n" : "%s\n", words ? words : english);
        text = end ? end + 2 : "";
    }
}

void help_print(const char *topic, FILE *stream) {
    struct arena arena = {0};
    if (text_equal(topic, "keys"))
        print_keys(&arena);
    else
        print_paragraphs(embedded_text(arena_format(&arena, "templates/help/%s.txt", topic)), stream, &arena);
    if (text_equal(topic, "build"))
        print_key_names(&arena);
    arena_free(&arena);
}
