#include "project/intake/addition_report.h"

#include "base/util/message.h"
#include "base/util/strmap.h"

static void name_file(const char *path, const char *reason, enum severity severity, struct diag *diag) {
    char *message = message_new("left out: %s", reason);
    diag_add(diag, severity, &(struct place){.file = path}, message);
    free(message);
}

void addition_report_left_out(const struct intake *intake, const struct added *added, enum severity severity,
                              struct diag *diag) {
    for (size_t i = 0; i < intake->left_out_count; i++)
        name_file(intake->left_out[i].path, intake->left_out[i].reason, severity, diag);
    for (size_t i = 0; i < intake->count; i++) {
        const struct intake_item *item = &intake->items[i];
        char *listed = added[i].how == ADDED_BEFORE
                           ? message_new("the manifest lists it already, as %s", added[i].name)
                           : NULL;
        const char *reason =
            item->kind == INTAKE_BASE
                ? MESSAGE("it is a resource pack; to build on it, name it as the `base` under `pack`")
            : item->kind == INTAKE_PROJECT ? MESSAGE("it is a project, with a manifest of its own")
                                           : listed;
        if (reason)
            name_file(item->folder ? item->folder : item->files[0], reason, severity, diag);
        free(listed);
    }
}

static void describe_origin(const struct intake_item *item, struct strmap *told, struct strings *lines) {
    if (!item->origin || !strmap_add(told, item->origin))
        return;
    if (text_ends_with(item->origin, ".zip"))
        strings_add(lines, message_new("%s is unpacked, and no longer needed.", item->origin));
    else
        strings_add(lines, message_new("The video %s is taken as %s.", item->origin, item->files[0]));
}

static void describe_item(const struct intake_item *item, const struct added *added, struct strings *lines) {
    const char *path = item->folder ? item->folder : item->files[0];
    if (item->kind == INTAKE_FRAMES)
        strings_add(lines,
                    message_new(item->folder ? "%s: %zu stills are taken as the frames of %s."
                                             : "%s and the rest: %zu stills are taken as the frames of %s.",
                                path, item->file_count, added->name));
    if (item->kind == INTAKE_SHEET && added->how == ADDED_AS_ENTRY)
        strings_add(lines, message_new("%s is taken as a sheet of frames.", path));
    if (added->renamed)
        strings_add(lines, message_new("%s is named %s, as %s is taken.", path, added->name, item->name));
    if (item->same_as)
        strings_add(lines, message_new("%s is identical to %s; delete one if you need only one.", path,
                                       item->same_as));
}

void addition_report_lines(const struct intake *intake, const struct added *added, struct strings *lines) {
    struct strmap told = {0};
    struct buffer flat = {0};
    for (size_t i = 0; i < intake->count; i++) {
        const struct intake_item *item = &intake->items[i];
        if (added[i].how != ADDED_BY_PATTERN && added[i].how != ADDED_AS_ENTRY)
            continue;
        describe_origin(item, &told, lines);
        describe_item(item, &added[i], lines);
        if (item->has_background)
            buffer_format(&flat, "%s%s", flat.size ? ", " : "", item->folder ? item->folder : item->files[0]);
    }
    if (flat.size)
        strings_add(lines,
                    message_new("`background: auto`, under `defaults` or in an entry, would clear the flat "
                                "background of: %s",
                                buffer_string(&flat)));
    buffer_free(&flat);
    strmap_free(&told);
}
