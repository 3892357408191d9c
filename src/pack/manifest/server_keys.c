#include "pack/manifest/server_keys.h"

#include "base/util/utf8.h"

#include <string.h>
#include <strings.h>

static bool starts_in_any_case(const char *text, const char *start) {
    return strncasecmp(text, start, strlen(start)) == 0;
}

/* Without the spaces around it, and with the slot in its usual spelling. */
static const char *tidy_url(const char *typed, struct arena *arena) {
    struct buffer url = {0};
    for (typed += strspn(typed, " \t\n"); typed[strspn(typed, " \t\n")];) {
        size_t length = starts_in_any_case(typed, SHA1_SLOT) ? strlen(SHA1_SLOT) : 1;
        buffer_add(&url, length > 1 ? SHA1_SLOT : typed, length);
        typed += length;
    }
    return arena_keep(arena, buffer_take(&url));
}

/* Why the client cannot take the link, as a message; NULL if it can. */
static const char *fault_of_url(const char *url) {
    const char *host = strstr(url, "://");
    if (!(starts_in_any_case(url, "https://") || starts_in_any_case(url, "http://")) || !host ||
        strchr("/", host[3]))
        return MESSAGE("`url` is not a web address; give the whole link, which starts with https");
    for (const char *at = url; *at;) {
        if (text_starts_with(at, SHA1_SLOT)) {
            at += strlen(SHA1_SLOT);
            continue;
        }
        uint32_t character = utf8_next(&at);
        if (utf8_is_control(character) || (character < 0x80 && strchr(" <>\"\\^`{|}", (int)character)))
            return MESSAGE("`url` has a space or a sign that a link cannot hold; copy it from your browser's "
                           "address bar, and use no slot but <sha1>");
    }
    return NULL;
}

static void read_url(struct pack_spec *pack, const struct value *value, struct arena *arena,
                     struct diag *diag) {
    const char *url = tidy_url(value->texts[0], arena), *fault = fault_of_url(url);
    if (fault)
        diag_add(diag, SEVERITY_ERROR, &value->place, fault);
    else if (strstr(url, "dropbox.com/") && strstr(url, "dl=0"))
        diag_error_at(diag, &value->place,
                      "this link gives Dropbox's page and not the zip; change dl=0 to dl=1");
    else if (strstr(url, "//github.com/") && (strstr(url, "/blob/") || strstr(url, "/releases/tag/")) &&
             !strstr(url, "raw=true"))
        diag_error_at(diag, &value->place,
                      "this link gives GitHub's page and not the zip; use the link of the file in a release, "
                      "which has /releases/download/ in it");
    else
        pack->url = url;
}

void server_keys_read(struct pack_spec *pack, const struct settings *settings, struct arena *arena,
                      struct diag *diag) {
    if (settings_has(settings, KEY_URL))
        read_url(pack, settings->values[KEY_URL], arena, diag);
    const struct value *value = settings->values[KEY_RELEASES];
    for (size_t i = 0; value && i < value->count; i++) {
        release_set named = releases_parse(value->texts[i]);
        if (!named)
            diag_error_at(
                diag, &value->place,
                "`releases` cannot be \"%.60s\"; give one release or a range, like 1.21.4-26.2, within %s",
                value->texts[i], releases_describe(arena, releases_all()));
        pack->releases |= named;
    }
    pack->releases_given = pack->releases;
    pack->releases = pack->releases ? pack->releases : releases_all();
}
