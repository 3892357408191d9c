/* What a chat plugin's config files define, whoever wrote them: ids, characters and pictures. It reads only
 * what is written out, and follows no template. A file that is not YAML is passed over, as the plugins do. */
#pragma once

#include "base/util/host.h"
#include "pack/lock/lock.h"
#include "pack/manifest/spec.h"

/* Ids of different kinds do not clash. */
enum glyph_kind { GLYPH_IMAGE, GLYPH_EMOJI, GLYPH_VARIABLE };

struct plugin_glyph {
    enum plugin plugin;
    enum glyph_kind kind;
    const char *file;       /* from the server's folder */
    const char *pack_id;    /* of the pack, if packgen wrote the file; else NULL */
    const char *id;         /* with its namespace, where the plugin has those */
    const char *font;       /* with its namespace */
    const char *texture;    /* with its namespace and without .png; NULL for none */
    const char *characters; /* in UTF-8: those that it names, or that the plugin has given it */
    const char *text;       /* of a variable; else "" */
};

/* Starts zeroed. */
struct plugin_glyphs {
    struct plugin_glyph *items;
    size_t count;
    struct arena arena;
};

/* Adds those of the plugin whose folder is `home`, in the folder `server`. */
void plugin_glyphs_read(struct plugin_glyphs *glyphs, struct host *host, const char *server, const char *home,
                        enum plugin plugin);

/* Keeps the glyph's private characters from ever being assigned. */
void plugin_glyph_retire(const struct plugin_glyph *glyph, struct lock *lock);

void plugin_glyphs_free(struct plugin_glyphs *glyphs);
