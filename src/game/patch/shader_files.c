#include "game/patch/shader_files.h"

#include "base/util/text.h"
#include "game/releases/overlays.h"
#include "game/releases/own_shaders.h"
#include "game/releases/resource_path.h"

static bool is_packgens(const struct file *file) {
    return own_shaders_overlay_holds(file->path) ||
           (text_starts_with(file->path, CORE_FOLDER "/rendertype_text") && own_shader_is(file));
}

void shader_files_take(struct fileset *shaders, const struct fileset *pack, const json_t *meta,
                       bool host_only) {
    *shaders = (struct fileset){0};
    for (size_t i = 0; i < pack->count; i++) {
        const struct file *file = &pack->files[i];
        if (text_starts_with(resource_local(file->path), "shaders/") && !(host_only && is_packgens(file)))
            fileset_put(shaders, file->bytes, "%s", file->path);
    }
    own_shaders_write_include(shaders);
    json_t *copy = mem_check(json_deep_copy(meta));
    overlays_describe(copy, "", false);
    overlays_close(copy, shaders);
}
