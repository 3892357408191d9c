#include "project/edit/starter.h"

#include "base/util/template.h"
#include "pack/manifest/pattern.h"

void starter_write(struct buffer *text, bool with_pattern) {
    template_fill(text, "templates/starter.yml", SLOTS({NULL, NULL}));
    char *pattern = pattern_of_all_pictures();
    if (with_pattern)
        template_fill(text, "templates/starter_entry.yml", SLOTS({"pattern", pattern}));
    free(pattern);
}
