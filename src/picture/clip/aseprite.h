/* The JSON that Aseprite exports with a sheet: where each frame lies, how long it shows, and the tags. */
#pragma once

#include "base/util/diag.h"
#include "base/util/image.h"
#include "base/util/json.h"
#include "picture/clip/options.h"

struct aseprite_frame {
    struct rect part;  /* of the sheet */
    int x, y;          /* where that goes on the canvas, as the export may have trimmed it */
    uint32_t delay_us; /* 0 if not given */
};

struct aseprite_tag {
    const char *name;
    int from, to; /* frames from 0, both included; `from` is the higher if it starts backwards */
    bool pingpong;
};

/* Starts zeroed. */
struct aseprite {
    json_t *root;
    const char *image; /* the sheet's file name, or NULL */
    int width, height; /* of the canvas */
    struct aseprite_frame *frames;
    struct aseprite_tag *tags; /* but those that name frames which the export lacks */
    size_t frame_count, tag_count;
};

/* False if the bytes are any other file. Free it whatever the result. */
bool aseprite_parse(struct aseprite *aseprite, struct bytes bytes);

/* Whether every frame lies within a sheet of that size and within the canvas. Else it adds an error. */
bool aseprite_check(const struct aseprite *aseprite, struct rect sheet, struct diag *diag);

void aseprite_free(struct aseprite *aseprite);
