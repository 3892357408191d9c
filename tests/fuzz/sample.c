#include "fuzz/sample.h"

#include "base/util/memory_host.h"
#include "base/util/text.h"
#include "fuzz/fuzz.h"
#include "pack/output/outputs.h"
#include "pack/output/report.h"

#include <yaml.h>

const struct pack_spec sample_pack_spec = {
    .name = "emoji", .id = "emoji", .namespace = "minecraft", .plugins[PLUGIN_ORAXEN] = true, .releases = 1};

const struct sheet sample_sheet = {.facts = {.pages = 1, .height = 11},
                                   .glyphs = &(struct sheet_glyph){.width = 16, .height = 16, .advance = 12}};

const struct characters sample_characters = {.pages = {0xE800}};

struct animation_spec sample_animation(const char *id) {
    static const char *const keywords[] = {":sample:"};
    static const struct place place = {.file = "manifest.yml"};
    return (struct animation_spec){
        .name = id,
        .id = id,
        .category = "",
        .source = {.kind = SOURCE_GIF, .label = "sample.gif"},
        .sheet = {.mode = MODE_TIMELINE, .pages = 1, .height = 11},
        .ascent = 9,
        .font = "minecraft:default",
        .keywords = keywords,
        .keyword_count = COUNT_OF(keywords),
        .place = &place,
    };
}

static bool is_yaml(struct bytes text) {
    yaml_parser_t parser;
    yaml_document_t document;
    CHECK(yaml_parser_initialize(&parser));
    yaml_parser_set_input_string(&parser, text.data, text.size);
    bool ok = yaml_parser_load(&parser, &document);
    if (ok)
        yaml_document_delete(&document);
    yaml_parser_delete(&parser);
    return ok;
}

static bool is_json(struct bytes text) {
    json_error_t error;
    json_t *value = json_parse(text, &error);
    bool ok = value != NULL;
    json_decref(value);
    return ok;
}

void sample_check_outputs(struct pack *pack) {
    struct fileset files = {0};
    struct diag diag = {0};
    struct host *host = memory_host_new(NULL);
    outputs_check(pack, &diag);
    outputs_write(host, 1, &files, pack, &diag);
    memory_host_free(host);
    json_t *report = report_make(pack, "emoji.zip", "", 0);
    fileset_put(&files, json_print(&files.arena, report), "emoji.json");
    for (const struct file *file = files.files; file < files.files + files.count; file++) {
        CHECK(!text_ends_with(file->path, ".yml") || is_yaml(file->bytes));
        /* A sprite's .mcmeta comes whole from its sheet, as its picture does. */
        CHECK(!(text_ends_with(file->path, ".json") || text_ends_with(file->path, "pack.mcmeta")) ||
              is_json(file->bytes));
    }
    json_decref(report);
    diag_free(&diag);
    fileset_free(&files);
}
