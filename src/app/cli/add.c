#include "app/cli/commands.h"
#include "app/cli/pace.h"
#include "app/cli/terminal.h"
#include "base/util/message.h"
#include "base/util/path.h"
#include "base/util/quote.h"
#include "pack/manifest/manifest.h"
#include "project/edit/edit.h"
#include "project/intake/addition_report.h"

#include <limits.h>

struct adding {
    struct intake_request request;
    const char *manifest_path, *name;
    struct sheet_spec sheet;
    struct buffer old;
    struct document document;
    struct intake intake;
    struct strings lines;
    struct arena arena;
    struct diag diag;
};

/* A relative path is tried in the current folder first, and then in the manifest's. */
static const char *find_operand(struct adding *self, const char *typed) {
    struct host *host = self->request.host;
    const char *tidy = arena_keep(&self->arena, path_tidy(typed));
    const char *beside = arena_keep(&self->arena, path_join(self->request.project, tidy));
    if (file_kind(host, tidy) != FILE_MISSING)
        return tidy;
    return file_kind(host, typed) == FILE_MISSING && file_kind(host, beside) != FILE_MISSING ? beside : typed;
}

static void add_number(struct adding *self, struct field *keys, enum key key, int number) {
    const char *word = number == SPEED_AUTO ? "auto" : arena_format(&self->arena, "%d", number);
    if (number)
        edit_set(&self->document, keys, key, field_word(&self->document, word));
}

static const struct added *add_to_document(struct adding *self) {
    struct field *keys = field_empty(&self->document, NODE_MAP);
    add_number(self, keys, KEY_G, self->sheet.g);
    add_number(self, keys, KEY_SPEED, self->sheet.speed);
    add_number(self, keys, KEY_TIER, self->sheet.tier);
    /* With --name, a name that is taken is refused. Choosing another would ignore what was asked for. */
    bool is_one_picture = self->request.path_count == 1 && self->intake.count == 1 &&
                          text_equal(self->intake.items[0].files[0], self->request.paths[0]);
    const struct addition_request request = {self->request.host,
                                             self->manifest_path,
                                             &self->document,
                                             keys,
                                             self->name,
                                             .rereads = self->request.as && !self->name,
                                             .exact = is_one_picture || self->name};
    return addition_apply(&request, &self->intake, &self->diag);
}

/* Faults that were there before are shown at their lines. */
static void report_faults(struct adding *self, const struct diag *faults) {
    intake_undo(self->request.host, &self->intake);
    struct manifest before;
    if (manifest_parse(self->request.host, &before, self->manifest_path, buffer_bytes(&self->old),
                       &self->diag))
        diag_relay(&self->diag, faults, &(struct place){.file = self->manifest_path}, MESSAGE("not added"));
    manifest_free(&before);
}

static const char *keyword_of(const struct manifest *manifest, const struct added *added) {
    for (size_t i = 0; i < manifest->count; i++) {
        const struct animation_spec *spec = &manifest->animations[i];
        if (spec->place->subject.entry == added->entry && spec->keyword_count &&
            (!spec->source.by_pattern || text_equal(spec->source.label, added->file)))
            return spec->keywords[0];
    }
    return added->name;
}

static bool save(struct adding *self, const struct added *only, size_t count) {
    struct buffer text = {0};
    struct manifest after = {0};
    struct diag own = {0};
    bool ok = document_write(&self->document, &text, &self->diag);
    if (ok &&
        !(ok = manifest_parse(self->request.host, &after, self->manifest_path, buffer_bytes(&text), &own)))
        report_faults(self, &own);
    bool changed = !bytes_equal(buffer_bytes(&text), buffer_bytes(&self->old));
    int error = ok && changed
                    ? file_write(self->request.host, self->manifest_path, buffer_bytes(&text), WRITE_ATOMIC)
                    : 0;
    if (error)
        ok = diag_error_in(&self->diag, self->manifest_path, "cannot write the manifest: %s",
                           file_problem(error));
    if (!count)
        strings_add(&self->lines, message_new("%s lists these emoji already.", self->manifest_path));
    else if (count == 1)
        strings_add(&self->lines, message_new(changed ? "Added %s to %s."
                                                      : "Added %s to %s, by a pattern that it has already.",
                                              keyword_of(&after, only), self->manifest_path));
    else
        strings_add(&self->lines,
                    message_new(changed ? "Added %zu emoji to %s."
                                        : "Added %zu emoji to %s, by a pattern that it has already.",
                                count, self->manifest_path));
    diag_free(&own);
    manifest_free(&after);
    buffer_free(&text);
    return ok;
}

static bool has_pictures_again(const struct intake *intake, const struct added *added) {
    for (size_t i = 0; intake->origin_count && i < intake->count; i++)
        if (added[i].how == ADDED_BEFORE)
            return true;
    return false;
}

static bool add(struct adding *self) {
    if (!manifest_read_file(self->request.host, self->manifest_path, &self->old, &self->diag) ||
        !edit_open(&self->document, buffer_bytes(&self->old), self->manifest_path, &self->diag) ||
        !intake_take(&self->intake, &self->request, &self->diag))
        return false;
    const struct added *added = add_to_document(self), *last = NULL;
    if (!added)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < self->intake.count; i++)
        if (added[i].how == ADDED_BY_PATTERN || added[i].how == ADDED_AS_ENTRY) {
            last = &added[i];
            count++;
        }
    /* A zip or a video that is added again may bring nothing new, or only newer pictures. */
    bool has_any = count || has_pictures_again(&self->intake, added);
    addition_report_left_out(&self->intake, added, has_any ? SEVERITY_WARNING : SEVERITY_ERROR, &self->diag);
    if (!has_any)
        return !self->diag.errors && diag_error_in(&self->diag, self->request.paths[0],
                                                   "there are no pictures in it, so nothing is added");
    addition_report_lines(&self->intake, added, self->manifest_path, &self->lines);
    return save(self, last, count);
}

static bool parse_kind(const struct arguments *arguments, const char *word, enum intake_kind *as) {
    for (enum intake_kind kind = INTAKE_GIF; word && kind <= INTAKE_FRAMES; kind++)
        *as = key_find(word, IN_ENTRY) == intake_key(kind) ? kind : *as;
    return !word || *as || arguments_refuse(arguments, "--as cannot be %s; give gif, sheet or frames", word);
}

int command_add(struct arguments *arguments) {
    struct host *host = arguments->host;
    struct adding self = {.request.host = host};
    const char *as = NULL, *g = NULL, *speed = NULL, *tier = NULL;
    const struct option options[] = {
        {"name", .value = &self.name}, {"as", .value = &as},     {"g", .value = &g},
        {"speed", .value = &speed},    {"tier", .value = &tier}, {0}};
    if (!arguments_parse(arguments, options, 2, INT_MAX) || !parse_kind(arguments, as, &self.request.as) ||
        !arguments_number(arguments, "--g", g, 1, key_rules[KEY_G].most, &self.sheet.g) ||
        !pace_parse(arguments, speed, tier, &self.sheet))
        return EXIT_USAGE;
    self.manifest_path = arena_keep(&self.arena, manifest_path_for(host, arguments->operands[0]));
    self.request.project = arena_keep(&self.arena, path_folder(self.manifest_path));
    self.request.joins_stills = self.name;
    self.request.paths = arguments->operands + 1;
    self.request.path_count = (size_t)arguments->operand_count - 1;
    for (int i = 1; i < arguments->operand_count; i++)
        arguments->operands[i] = find_operand(&self, arguments->operands[i]);

    intptr_t lock = folder_lock(host, self.request.project);
    if (!add(&self))
        intake_undo(host, &self.intake);
    folder_unlock(host, lock);
    int status = terminal_report(&self.diag, stdout);
    for (size_t i = 0; status == EXIT_DONE && i < self.lines.count; i++)
        terminal_line("%s", self.lines.items[i]);
    if (status == EXIT_DONE)
        terminal_line("Next: packgen build %s", quote_shell(&self.arena, self.manifest_path));
    strings_free(&self.lines);
    intake_free(&self.intake);
    document_free(&self.document);
    buffer_free(&self.old);
    arena_free(&self.arena);
    return status;
}
