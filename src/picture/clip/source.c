#include "picture/clip/source.h"

#include "base/util/host.h"
#include "base/util/limits.h"
#include "base/util/path.h"
#include "picture/clip/sequence.h"
#include "picture/clip/tag.h"
#include "picture/codec/image_file.h"

static bool load_typeface(struct source *source, const char *path, struct diag *diag) {
    int error = path ? file_read(source->host, path, MAX_IMAGE_BYTES, &source->file) : 0;
    return !error || diag_error_at(diag, &(struct place){.key = "typeface"}, "cannot read %s: %s",
                                   path_name(path), file_problem(error));
}

bool source_load(struct host *host, struct source *source, const struct source_spec *spec,
                 struct diag *diag) {
    *source = (struct source){.host = host, .spec = spec};
    if (spec->kind == SOURCE_FRAMES)
        return true;
    if (spec->kind == SOURCE_TEXT)
        return load_typeface(source, spec->tag.typeface_path, diag);
    int error = spec->kind == SOURCE_SHEET && spec->mcmeta_path
                    ? file_read(source->host, spec->mcmeta_path, MAX_JSON_BYTES, &source->mcmeta)
                    : 0;
    if (error)
        return diag_error(diag, "cannot read %s: %s", path_name(spec->mcmeta_path), file_problem(error));
    return image_file_read(source->host, spec->paths[0], &source->file, diag);
}

bool source_reuse(struct source *source, const struct source_spec *spec) {
    const struct source_spec *loaded = source->spec;
    bool same = loaded && loaded->kind == spec->kind && loaded->path_count == spec->path_count;
    if (same && spec->kind == SOURCE_TEXT)
        return loaded == spec;
    for (size_t i = 0; same && i < spec->path_count; i++)
        same = text_equal(loaded->paths[i], spec->paths[i]);
    if (same)
        source->spec = spec;
    return same;
}

static void add_hash(struct buffer *hashes, struct bytes bytes) {
    XXH128_hash_t hash = XXH3_128bits(bytes.data, bytes.size);
    buffer_add(hashes, &hash, sizeof hash);
}

XXH128_hash_t source_hash(struct source *source) {
    if (source->hashed)
        return source->hash;
    const struct source_spec *spec = source->spec;
    struct buffer all = {0}, still = {0};
    buffer_format(&all, "%d %d;", spec->kind, spec->mcmeta_path || spec->tag.typeface_path);
    add_hash(&all, buffer_bytes(&source->file));
    add_hash(&all, buffer_bytes(&source->mcmeta));
    /* A tag in other colours or another typeface is still that tag. */
    struct bytes picture =
        spec->kind == SOURCE_TEXT ? bytes_of_string(spec->label) : buffer_bytes(&source->file);
    source->picture = XXH3_64bits(picture.data, picture.size);
    for (size_t i = 0; spec->kind == SOURCE_FRAMES && i < spec->path_count; i++) {
        buffer_format(&all, "%d;", file_read(source->host, spec->paths[i], MAX_IMAGE_BYTES, &still));
        add_hash(&all, buffer_bytes(&still));
        source->picture = XXH3_64bits_withSeed(still.data, still.size, source->picture);
        /* Warnings name the file. */
        add_hash(&all, bytes_of_string(path_name(spec->paths[i])));
    }
    source->hash = XXH3_128bits(all.data, all.size);
    source->hashed = true;
    buffer_free(&still);
    buffer_free(&all);
    return source->hash;
}

struct reader *source_open(struct source *source, struct diag *diag) {
    const struct source_spec *spec = source->spec;
    if (spec->kind == SOURCE_FRAMES)
        return sequence_open(source->host, spec->paths, spec->path_count, diag);
    if (spec->kind == SOURCE_TEXT)
        return tag_open(&spec->tag, buffer_bytes(&source->file), diag);
    if (spec->kind == SOURCE_SHEET) {
        source->sheet.file = buffer_bytes(&source->file);
        bool is_json = spec->mcmeta_path && text_ends_with(spec->mcmeta_path, ".json");
        source->sheet.mcmeta =
            spec->mcmeta_path && !is_json ? buffer_bytes(&source->mcmeta) : (struct bytes){0};
        source->sheet.json = is_json ? buffer_bytes(&source->mcmeta) : (struct bytes){0};
        return cutter_open(&source->sheet, &spec->cut, source->ordered, diag);
    }
    if (cutter_knows_grid(buffer_bytes(&source->file)))
        diag_warning(diag,
                     "this is a grid sheet, which shows whole under `gif`; name it with `sheet` to play it");
    return reader_open(buffer_bytes(&source->file), diag);
}

void source_free(struct source *source) {
    buffer_free(&source->file);
    buffer_free(&source->mcmeta);
    cutter_input_free(&source->sheet);
    *source = (struct source){0};
}
