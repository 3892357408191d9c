#include "pack/pipeline/hosting.h"

#include "base/util/path.h"
#include "base/util/properties.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"
#define SHA1_LENGTH 40

/* Whether the link is `url` with any SHA-1 in its slots. */
static bool is_earlier_build(const char *link, const char *url) {
    while (*url) {
        bool is_slot = text_starts_with(url, SHA1_SLOT);
        if (is_slot ? strspn(link, HEX_DIGITS) < SHA1_LENGTH : *link != *url)
            return false;
        link += is_slot ? SHA1_LENGTH : 1;
        url += is_slot ? strlen(SHA1_SLOT) : 1;
    }
    return !*link;
}

/* Java takes five groups of hex digits, of any length. */
static bool is_uuid(const char *text) {
    for (int group = 0; group < 5; group++) {
        size_t digits = strspn(text, HEX_DIGITS);
        if (!digits || text[digits] != (group < 4 ? '-' : '\0'))
            return false;
        text += digits + 1;
    }
    return true;
}

static void warn_without_url(const struct server_folder *server, const struct pack *pack, const char *zip,
                             const struct place *place, struct diag *diag) {
    const char *link = server_property(server, PROPERTY_URL, "");
    if (!*link)
        diag_warning_at(
            diag, place,
            "Java players get no pack, so they see no emoji; upload %s, for example to mc-packs.net "
            "or a GitHub release, put its link in `url` under `pack`, and deploy again",
            zip);
    else if (strcasecmp(server_property(server, PROPERTY_SHA1, ""), pack->sha1) != 0)
        diag_warning_at(
            diag, place,
            "Java players get %.200s, and resource-pack-sha1 does not show that it is this build; upload "
            "%s, put its link in `url` under `pack`, and deploy again",
            link, zip);
}

bool hosting_plan(struct buffer *file, const struct server_folder *server, const struct pack *pack,
                  bool is_sent, const char *zip, struct diag *diag) {
    const char *url = pack_url(server->arena, pack), *id = server_property(server, "resource-pack-id", "");
    const struct place place = {.file =
                                    arena_keep(server->arena, path_join(server->path, SERVER_PROPERTIES))};
    if ((url || !is_sent) && *id && !is_uuid(id))
        diag_warning_at(
            diag, &place,
            "Java players get no pack, as resource-pack-id is \"%.60s\" and not a UUID; leave it empty", id);
    if (!url) {
        if (!is_sent)
            warn_without_url(server, pack, zip, &place, diag);
        return true;
    }
    struct bytes contents;
    int error = server_read_file(server, SERVER_PROPERTIES, &contents);
    if (error == ENOENT)
        diag_warning_at(diag, &place,
                        "`url` is not set, as this file is missing; start the server once, and deploy again");
    if (error)
        return error == ENOENT || diag_error_at(diag, &place, "cannot read it: %s", file_problem(error));
    const char *link = server_property(server, PROPERTY_URL, "");
    if (*link && !is_earlier_build(link, pack->spec->url) && !pack->spec->base_path)
        diag_warning_at(
            diag, &place,
            "players no longer get %s, as `url` takes its place; if that is another pack, download "
            "it and name it as `base` to send both in one",
            link);
    buffer_add(file, contents.data, contents.size);
    bool changed = properties_set(file, PROPERTY_URL, url);
    if (!properties_set(file, PROPERTY_SHA1, pack->sha1) && !changed)
        buffer_free(file);
    return true;
}
