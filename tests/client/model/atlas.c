#include "client/model/atlas.h"

#define UV_INSET 0.01F

enum { TRIES_PER_PAGE = 40 };

struct tenant {
    const union pixel *pixels;
    struct rect rect;
    bool is_map;
    struct placement placement;
};

struct atlas {
    const struct gpu *gpu;
    int side;
    struct random random;
    struct texture **textures, *page; /* `page` is the one being filled */
    size_t texture_count;
    struct tenant *tenants;
    size_t tenant_count;
};

void noise_fill(struct random *random, const struct image *image) {
    random_fill(random, image);
    for (int y = 0; y < image->height; y++) {
        for (union pixel *texel = image_row(image, y); texel < image_row(image, y) + image->width; texel++) {
            texel->a = texel->a <= 3 ? 0 : texel->a;
        }
    }
}

struct atlas *atlas_new(const struct gpu *gpu, int side, uint64_t seed) {
    struct atlas *atlas = mem_alloc(1, sizeof *atlas);
    atlas->gpu = gpu;
    atlas->side = side;
    atlas->random = (struct random){seed};
    return atlas;
}

void atlas_free(struct atlas *atlas) {
    if (atlas) {
        for (size_t i = 0; i < atlas->texture_count; i++) {
            gpu_texture_free(atlas->gpu, atlas->textures[i]);
        }
        free(atlas->textures);
        free(atlas->tenants);
        free(atlas);
    }
}

static struct texture *add_texture(struct atlas *atlas, const struct image *image) {
    APPEND(atlas->textures, atlas->texture_count, gpu_texture(atlas->gpu, image));
    return atlas->textures[atlas->texture_count - 1];
}

static void add_page(struct atlas *atlas) {
    struct image noise = image_new(atlas->side, atlas->side);
    noise_fill(&atlas->random, &noise);
    atlas->page = add_texture(atlas, &noise);
    image_free(&noise);
}

static int pick_start(struct atlas *atlas, int length) {
    int last = atlas->side - length;
    if (random_one_in(&atlas->random, 3)) {
        return random_one_in(&atlas->random, 2) ? 0 : last;
    }
    return random_between(&atlas->random, 0, last);
}

static void pick_place(struct atlas *atlas, struct rect *rect) {
    rect->x = pick_start(atlas, rect->width);
    rect->y = pick_start(atlas, rect->height);
    if (atlas->tenant_count > 0 && random_one_in(&atlas->random, 3)) {
        struct rect neighbour = atlas->tenants[atlas->tenant_count - 1].rect;
        bool beside = random_one_in(&atlas->random, 2);
        rect->x = neighbour.x + (beside ? neighbour.width + 1 : 0);
        rect->y = neighbour.y + (beside ? 0 : neighbour.height + 1);
    }
}

static bool is_vacant(const struct atlas *atlas, struct rect rect) {
    struct rect padded = {rect.x - 1, rect.y - 1, rect.width + 2, rect.height + 2};
    for (size_t i = 0; i < atlas->tenant_count; i++) {
        const struct tenant *tenant = &atlas->tenants[i];
        if (tenant->placement.texture == atlas->page && !rect_is_empty(rect_overlap(padded, tenant->rect))) {
            return false;
        }
    }
    return rect_contains((struct rect){0, 0, atlas->side, atlas->side}, rect);
}

static struct placement upload(struct atlas *atlas, const struct image *picture, struct rect *rect) {
    int tries = 0;
    do {
        if (!atlas->page || ++tries % TRIES_PER_PAGE == 0) {
            add_page(atlas);
        }
        pick_place(atlas, rect);
    } while (!is_vacant(atlas, *rect));
    gpu_texture_paste(atlas->page, rect->x, rect->y, picture);
    float side = (float)atlas->side;
    return (struct placement){atlas->page, ((float)rect->x + UV_INSET) / side,
                              ((float)rect->y + UV_INSET) / side,
                              ((float)(rect->x + rect->width) - UV_INSET) / side,
                              ((float)(rect->y + rect->height) - UV_INSET) / side};
}

struct placement atlas_place(struct atlas *atlas, const struct glyph *glyph) {
    const struct image *picture = &glyph->picture;
    for (size_t i = 0; i < atlas->tenant_count; i++) {
        const struct tenant *tenant = &atlas->tenants[i];
        if (tenant->pixels == picture->pixels && tenant->is_map == glyph->is_map &&
            tenant->rect.width == picture->width && tenant->rect.height == picture->height) {
            return tenant->placement;
        }
    }
    struct tenant tenant = {
        .pixels = picture->pixels, .rect = image_bounds(picture), .is_map = glyph->is_map};
    tenant.placement = glyph->is_map ? (struct placement){add_texture(atlas, picture), 0, 0, 1, 1}
                                     : upload(atlas, picture, &tenant.rect);
    APPEND(atlas->tenants, atlas->tenant_count, tenant);
    return tenant.placement;
}
