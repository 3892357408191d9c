/* What never changes while a studio runs: the page's files, and the table of keys that its fields follow. */
#include "base/util/embedded.h"
#include "base/util/message.h"
#include "base/util/template.h"
#include "project/edit/typed.h"
#include "studio/preview/page_data.h"
#include "studio/requests/routes.h"

bool get_page(struct exchange *exchange) {
    struct buffer page = {0};
    template_fill(&page, "src/web/studio/index.html", SLOTS({"languages", languages_json}));
    reply_bytes(exchange->reply, "text/html; charset=utf-8", buffer_bytes(&page));
    buffer_free(&page);
    return true;
}

bool get_web_file(struct exchange *exchange) {
    static const struct {
        const char *ending, *type;
    } types[] = {{".js", "text/javascript"}, {".css", "text/css"}, {".svg", "image/svg+xml"}};
    struct bytes file = embedded_find(arena_format(&exchange->arena, "src/web/%s", exchange->rest));
    for (size_t i = 0; file.data && i < COUNT_OF(types); i++)
        if (text_ends_with(exchange->rest, types[i].ending))
            return reply_bytes(exchange->reply, types[i].type, file);
    return exchange_refuse(exchange, "missing", "the page has no such file; reload it");
}

static void add_if(json_t *list, bool wanted, const char *word) {
    if (wanted)
        json_array_append_new(list, json_string(word));
}

static json_t *list_choices(enum key key) {
    const struct key_rule *rule = &key_rules[key];
    json_t *choices = json_array();
    for (size_t i = 0; rule->choices && rule->choices[i]; i++)
        add_if(choices, true, rule->choices[i]);
    add_if(choices, rule->word, rule->word);
    add_if(choices, rule->type == TYPE_SWITCH, "true");
    add_if(choices,
           rule->type == TYPE_SWITCH || (rule->may_be_false && rule->type != TYPE_CHOICES) ||
               key == KEY_PERMISSION,
           "false");
    return choices;
}

/* The default as it would be typed; null where the build chooses. */
static json_t *describe_fallback(const struct key_rule *rule) {
    for (int i = 0; rule->choices && rule->choices[i]; i++)
        if (rule->fallback == (rule->type == TYPE_CHOICES ? 1 << i : i))
            return json_string(rule->choices[i]);
    if (rule->type == TYPE_SWITCH)
        return json_string(rule->fallback ? "true" : "false");
    if (rule->word && rule->word_means == rule->fallback)
        return json_string(rule->word);
    bool is_fixed = rule->type == TYPE_NUMBER && (rule->fallback > 0 || (!rule->least && !rule->fallback));
    return is_fixed ? json_sprintf("%d", rule->fallback) : json_null();
}

static json_t *describe_key(enum key key) {
    static const char *const groups[] = {
        [GROUP_SOURCE] = "source",   [GROUP_CUT] = "cut",       [GROUP_SHEET] = "sheet",
        [GROUP_PICTURE] = "picture", [GROUP_TIMING] = "timing", [GROUP_CHAT] = "chat",
        [GROUP_TEXT] = "text",       [GROUP_PACK] = "pack"};
    const struct key_rule *rule = &key_rules[key];
    json_t *rivals = json_array(), *modes = json_array(), *kinds = json_array();
    for (enum key other = 0; other < ALL_KEYS; other++)
        add_if(rivals, other != key && keys_are_rivals(key, other), key_rules[other].name);
    for (enum mode mode = 0; key_rules[KEY_MODE].choices[mode]; mode++)
        add_if(modes, key_works_in(key, mode), mode_name(mode));
    add_if(kinds, rule->scopes & IN_DEFAULTS, "defaults");
    add_if(kinds, rule->scopes & IN_ENTRY, "entry");
    add_if(kinds, rule->scopes & IN_STATE, "state");
    bool is_closed = rule->type == TYPE_CHOICE || rule->type == TYPE_CHOICES || rule->type == TYPE_SWITCH;
    return json_pack("{s:s, s:o, s:s, s:i, s:i, s:o, s:o, s:b, s:b, s:o, s:b, s:o, s:b, s:o}", "name",
                     rule->name, "help", message_data(rule->help), "group", groups[rule->group], "least",
                     rule->least, "most", rule->most, "fallback", describe_fallback(rule), "rivals", rivals,
                     "list", typed_is_list(key), "path", key_names_files(key), "choices", list_choices(key),
                     "closed", is_closed, "modes", modes, "sheet_only", rule->group == GROUP_CUT, "kinds",
                     kinds);
}

static json_t *describe_keys(unsigned scopes) {
    json_t *keys = json_array();
    for (enum key key = 0; key < ALL_KEYS; key++)
        if (key_rules[key].scopes & scopes)
            json_array_append_new(keys, describe_key(key));
    return keys;
}

bool get_setup(struct exchange *exchange) {
    return reply_json(exchange->reply,
                      json_pack("{s:o, s:I, s:o, s:o, s:o}", "shaders", page_data_shaders(), "upload_limit",
                                (json_int_t)MOST_UPLOAD_BYTES, "keys", describe_keys(IN_ENTRY), "pack_keys",
                                describe_keys(IN_PACK), "plugins", list_choices(KEY_PLUGINS)));
}
