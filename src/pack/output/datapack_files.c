#include "pack/output/datapack_files.h"

#include "base/util/template.h"
#include "pack/output/datapack_check.h"
#include "pack/output/datapack_functions.h"
#include "pack/output/datapack_list.h"

/* Has the game run the function `name` whenever it runs its tag of that name. */
static void add_hook(struct fileset *files, const struct datapack *pack, const char *name) {
    function_add_template(files, pack, name);
    json_t *tag = json_pack("{s:[s]}", "values", arena_format(&files->arena, "%s:%s", pack->id, name));
    struct bytes text = json_print(&files->arena, tag);
    fileset_put(files, text, "data/minecraft/tags/function/%s.json", name);
    fileset_put(files, text, "data/minecraft/tags/functions/%s.json", name);
    json_decref(tag);
}

/* Shows the page that a player's trigger asks for. */
static void add_open_page(struct fileset *files, const struct datapack *pack, size_t page_count) {
    struct buffer cases = {0}, commands = {0};
    for (size_t page = 1; page <= page_count; page++)
        template_fill(&cases, "templates/datapack/open_page_case.mcfunction",
                      SLOTS({"id", pack->id}, {"page", arena_format(&files->arena, "%zu", page)}));
    template_fill(&commands, "templates/datapack/open_page.mcfunction",
                  SLOTS({"id", pack->id}, {"last", arena_format(&files->arena, "%zu", page_count)},
                        {"cases", buffer_string(&cases)}));
    function_add(files, pack, LAYER_ALL, "open_page", &commands);
    buffer_free(&cases);
}

static void add_description(struct fileset *files, const struct datapack *pack) {
    bool has_sprites = false;
    for (size_t i = 0; i < pack->count; i++)
        has_sprites = has_sprites || pack->emoji[i].sprite;
    struct buffer text = {0};
    template_fill(&text, "templates/datapack/pack.mcmeta",
                  SLOTS({"id", pack->id}, {"if_sprites", has_sprites ? "" : NULL}));
    fileset_put(files, fileset_own(files, &text), "pack.mcmeta");
}

void datapack_make(struct fileset *files, const struct datapack *pack) {
    add_description(files, pack);
    add_hook(files, pack, "load");
    add_hook(files, pack, "tick");
    function_add_template(files, pack, "list");
    add_open_page(files, pack, list_add_pages(files, pack));
    check_add_functions(files, pack);
}
