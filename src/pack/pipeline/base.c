#include "pack/pipeline/base.h"

#include "base/util/message.h"
#include "game/releases/base_pack.h"
#include "game/releases/pack_read.h"

static bool has_only_sprites(const struct manifest *manifest) {
    for (size_t i = 0; i < manifest->count; i++)
        if (manifest->animations[i].sheet.mode != MODE_SPRITE)
            return false;
    return manifest->count > 0;
}

static void plan_shaders(struct pack *pack, const struct manifest *manifest, struct diag *diag) {
    enum shaders choice = manifest->pack.shaders;
    if (has_only_sprites(manifest))
        strings_add(&pack->base_notes,
                    message_new("Its shaders are left as they are, as sprites need none."));
    else if (choice == SHADERS_INCLUDE)
        strings_add(&pack->base_notes,
                    message_new("Its shaders are left as they are, by `shaders: include`."));
    else
        patch_plan(&pack->patch, &pack->base, choice == SHADERS_REPLACE, manifest->pack.releases,
                   &pack->base_notes, diag);
}

void base_load(struct pack *pack, const struct manifest *manifest, struct diag *diag) {
    const struct pack_spec *spec = &manifest->pack;
    struct diag own = {0};
    struct fileset as_read = {0};
    struct strings left_out = {0};
    if (pack_read(manifest->host, spec->base_path, &as_read, &own) &&
        base_adopt(&pack->base, &as_read, KEEP_PUBLIC, &left_out, &own)) {
        strings_add(&pack->base_notes,
                    message_new("The resource pack %s.zip holds the base pack's %zu {file|files}.",
                                spec->name, pack->base.count));
        for (size_t i = 0; i < left_out.count; i++)
            strings_add(&pack->base_notes, mem_string(left_out.items[i]));
        plan_shaders(pack, manifest, &own);
    }
    strings_free(&left_out);
    fileset_free(&as_read);
    diag_relay(diag, &own, spec->base_place, spec->base_path);
    diag_free(&own);
}

void base_free(struct pack *pack) {
    patch_free(&pack->patch);
    strings_free(&pack->base_notes);
    fileset_free(&pack->base);
}
