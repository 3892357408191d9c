#include "client/model/drawing.h"

const char *const attribute_names[ATTRIBUTE_COUNT] = {"Position", "Color", "UV0", "UV2"};
const char *const binding_names[BINDING_COUNT] = {"Globals", "DynamicTransforms", "Projection",
                                                  "Fog",     "Sampler0",          "Sampler2"};

size_t drawing_vertex_bytes(const struct drawing *drawing) {
    return ((size_t)drawing->base_vertex + 4 * drawing->quad_count) * sizeof *drawing->vertices;
}

size_t drawing_batch_size(const struct drawing *drawing, size_t first) {
    size_t end = first + 1;
    while (end < drawing->quad_count && drawing->textures[end] == drawing->textures[first]) {
        end++;
    }
    return end - first;
}

void drawing_fill_indexes(uint16_t *indexes) {
    static const int corners[QUAD_INDEXES] = {0, 1, 2, 2, 3, 0};
    for (int i = 0; i < MOST_QUADS * QUAD_INDEXES; i++) {
        indexes[i] = (uint16_t)(i / QUAD_INDEXES * 4 + corners[i % QUAD_INDEXES]);
    }
}
