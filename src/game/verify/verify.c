#include "game/verify/verify.h"

#include "base/util/message.h"
#include "game/releases/pack_read.h"
#include "game/releases/resource_path.h"
#include "game/verify/checks.h"

#include <string.h>

#define LONGEST_RELEASES 4096 /* bytes */

static void meet(struct verifier *verifier, size_t index) {
    struct finding *finding = &verifier->result->findings[index];
    const struct release *release = verifier->view.release;
    if (!(finding->releases & release_bit(release)))
        verifier->result->verdicts[release - releases].counts[finding->effect]++;
    finding->releases |= release_bit(release);
}

void verifier_find(struct verifier *verifier, enum effect effect, const char *kind, const char *file,
                   const char *format, ...) {
    struct verification *result = verifier->result;
    va_list arguments;
    va_start(arguments, format);
    char *message = message_vnew(format, arguments);
    va_end(arguments);
    size_t index = result->finding_count;
    if (!strmap_get(&verifier->finding_index, message, &index) && result->counts[effect] < DIAG_MOST_KEPT) {
        strmap_put(&verifier->finding_index, message, index);
        APPEND(result->findings, result->finding_count,
               (struct finding){effect, kind, file ? arena_format(&result->arena, "%s", file) : NULL,
                                arena_format(&result->arena, "%s", message), 0});
        result->counts[effect]++;
    }
    if (index < result->finding_count)
        meet(verifier, index);
    if (index < result->finding_count && verifier->notes_met)
        APPEND(verifier->met, verifier->met_count, index);
    free(message);
}

enum effect verifier_total_loss(const struct verifier *verifier) {
    return verifier->has_emoji ? EFFECT_STOPS : EFFECT_DROPS;
}

static void check_zip(struct verifier *verifier, const struct zip_oddities *oddities) {
    if (oddities->refusal)
        verifier_find(verifier, verifier_total_loss(verifier), "zip", NULL, "%s", oddities->refusal);
    if (oddities->wrong_checksums)
        verifier_find(verifier, EFFECT_NOTE, "checksum", oddities->first_wrong_checksum, "%s",
                      pack_checksum_warning(oddities, &verifier->view.arena));
}

static void check_names(struct verifier *verifier) {
    const struct fileset *files = verifier->view.files;
    for (size_t i = 0; i < files->count; i++) {
        const struct file *file = &files->files[i];
        const char *part = resource_part(file->path);
        if (strchr(file->path, '\\') && strstr(file->path, "assets"))
            verifier_find(verifier, strstr(file->path, "anim\\") ? EFFECT_STOPS : EFFECT_DROPS, "backslash",
                          file->path,
                          "%.300s has backslashes in its name, so the client never finds it; zip the pack "
                          "again with another program",
                          file->path);
        else if (part && !resource_name_is_valid(part) && pack_view_shows(&verifier->view, file))
            verifier_find(verifier, EFFECT_NOTE, "file-name", file->path,
                          "%.300s is passed over, as the client takes only a to z, digits and _ . - in a "
                          "name; rename it if it is needed",
                          file->path);
    }
}

static void check_meta(struct verifier *verifier) {
    const struct pack_view *view = &verifier->view;
    if (!fileset_find(view->files, "pack.mcmeta"))
        verifier_find(verifier, verifier_total_loss(verifier), "pack-mcmeta", "pack.mcmeta",
                      "pack.mcmeta is missing from the root, so this is not a pack; name the zip "
                      "that players get, and zip a pack's contents and not its folder");
    else if (view->fault)
        verifier_find(verifier, view->rejected ? verifier_total_loss(verifier) : EFFECT_DROPS, "pack-mcmeta",
                      "pack.mcmeta",
                      view->rejected
                          ? "pack.mcmeta is refused: %s; correct it, or merge the packs again"
                          : "pack.mcmeta is refused in part: %s; correct it, or merge the packs again",
                      view->fault);
}

/* Equal for two releases that find the same faults in fonts and textures. */
static void describe_assets(const struct pack_view *view, struct buffer *out) {
    buffer_format(out, "%d%d", release_has(view->release, RULE_PNG_ONLY),
                  release_has(view->release, RULE_SPRITE_TEXT));
    for (size_t i = 0; i < view->files->count; i++) {
        const char *local = resource_local(view->files->files[i].path);
        bool counts = text_starts_with(local, "font/") || text_starts_with(local, "textures/") ||
                      !resource_name_is_valid(local);
        buffer_add_char(out, counts && pack_view_shows(view, &view->files->files[i]) ? '1' : '0');
    }
}

/* Most releases see the same fonts as the one before, and those can be large. */
static void check_assets(struct verifier *verifier, struct verdict *verdict, struct buffer *last_assets) {
    struct buffer assets = {0};
    describe_assets(&verifier->view, &assets);
    if (bytes_equal(buffer_bytes(&assets), buffer_bytes(last_assets))) {
        verdict->sheets = verdict[-1].sheets;
        verdict->sprites = verdict[-1].sprites;
        for (size_t i = 0; i < verifier->met_count; i++)
            meet(verifier, verifier->met[i]);
    } else {
        verifier->met_count = 0;
        verifier->notes_met = true;
        check_names(verifier);
        verdict->sheets = verify_fonts(verifier);
        verdict->sprites = verify_textures(verifier);
        verifier->notes_met = false;
    }
    buffer_free(last_assets);
    *last_assets = assets;
}

static bool has_emoji_files(const struct fileset *files) {
    for (size_t i = 0; i < files->count; i++)
        if (strstr(files->files[i].path, "/textures/" SHEET_FOLDER "/"))
            return true;
    return false;
}

static release_set releases_named(const struct fileset *files) {
    release_set named = 0;
    for (const struct file *file = files->files; file && file < files->files + files->count; file++) {
        if (!text_starts_with(file->path, RELEASES_FOLDER) || !file->bytes.size ||
            file->bytes.size > LONGEST_RELEASES)
            continue;
        char *text = mem_format("%.*s", (int)file->bytes.size, (const char *)file->bytes.data);
        text[strcspn(text, "\r\n")] = '\0';
        named |= releases_parse(text);
        free(text);
    }
    return named ? named : releases_all();
}

void verify_pack(struct verification *result, const struct fileset *files,
                 const struct zip_oddities *oddities, release_set wanted) {
    *result = (struct verification){.releases = wanted ? wanted : releases_named(files)};
    result->verdicts = arena_alloc(&result->arena, release_count, sizeof *result->verdicts);
    struct verifier verifier = {result, .has_emoji = has_emoji_files(files),
                                .pictures = mem_alloc(files->count, sizeof(struct picture *))};
    struct buffer assets = {0};
    for (size_t i = 0; i < release_count; i++) {
        if (!(result->releases & release_bit(&releases[i]))) {
            buffer_free(&assets);
            continue;
        }
        struct verdict *verdict = &result->verdicts[i];
        *verdict = (struct verdict){&releases[i], .shader = MESSAGE("none, as the pack is refused")};
        pack_view_open(&verifier.view, files, &releases[i]);
        if (oddities)
            check_zip(&verifier, oddities);
        check_meta(&verifier);
        if (verifier.view.rejected) {
            buffer_free(&assets);
        } else {
            check_assets(&verifier, verdict, &assets);
            verifier.has_emoji = verifier.has_emoji || verdict->sheets;
            verdict->shader =
                arena_format(&result->arena, "%s", verify_shaders(&verifier, verdict->sheets > 0));
        }
        pack_view_close(&verifier.view);
    }
    buffer_free(&assets);
    verify_characters_free(&verifier);
    free(verifier.pictures);
    free(verifier.met);
    strmap_free(&verifier.finding_index);
}

void verification_free(struct verification *result) {
    free(result->findings);
    arena_free(&result->arena);
}
