// packgen: plays sprite sheets in text by narrowing a glyph's UVs to one frame.
// Call packgen_play() from a text vertex shader. Valid as GLSL 150, 330, Vulkan GLSL and GLSL ES 300.
#ifndef PACKGEN_GLSL
#define PACKGEN_GLSL

// What to use in place of UV0 and Color.
struct PackgenGlyph {
    vec2 uv;
    vec4 color;
};

// What the text's colour asks of a sheet.
struct PackgenClock {
    int hold;      // the step to hold, or -1
    bool once;     // stop on the last frame
    float elapsed; // since the start, in GameTime's unit of 1200 s
};

const int PACKGEN_GRID_SIDE = 256;
const int PACKGEN_CORNER_RUN = 5;
const int PACKGEN_TABLE_START = 40;
const ivec4 PACKGEN_CORNER_MARK = ivec4(167, 61, 229, 19);
const ivec3 PACKGEN_DIGIT_GBA = ivec3(90, 195, 11);

// A quarter of a millisecond: rounding leaves GameTime just short of some whole ticks.
const float PACKGEN_NUDGE = 2.0e-7;

ivec4 packgen_bytes(vec4 value) {
    return ivec4(value * 255.0 + 0.5);
}

ivec4 packgen_texel(sampler2D atlas, ivec2 at) {
    if (any(lessThan(at, ivec2(0))) || any(greaterThanEqual(at, textureSize(atlas, 0)))) {
        return ivec4(0);
    }
    return packgen_bytes(texelFetch(atlas, at, 0));
}

bool packgen_is_marker(ivec3 rgb, int firstCode) {
    return rgb.r == 253 && rgb.g >= firstCode && rgb.g <= 50 && rgb.b == 0;
}

bool packgen_is_marker_shadow(ivec3 rgb, int firstCode) {
    return rgb.r == 63 && rgb.g >= firstCode / 4 && rgb.g <= 12 && rgb.b == 0;
}

// Reads a marker or control colour, and takes its tint out of `color`.
PackgenClock packgen_clock(float gameTime, int steps, inout vec4 color) {
    ivec3 rgb = packgen_bytes(color).rgb;
    int value = rgb.g * 256 + rgb.b;
    PackgenClock clock = PackgenClock(-1, false, gameTime + PACKGEN_NUDGE);
    if (rgb.r == 248 && value < steps) {
        clock.hold = value;
        color.rgb = vec3(1.0);
    } else if ((rgb.r == 249 || rgb.r == 250) && value < 24000) {
        clock.once = rgb.r == 250;
        clock.elapsed = fract(gameTime - float(value) / 24000.0 + PACKGEN_NUDGE);
        color.rgb = vec3(1.0);
    } else if (rgb.r == 62 && rgb.g < 24 && rgb.b < 64) {
        // The shadow of a control colour has lost the bits that say which frame to show.
        color.a = 0.0;
    } else if (packgen_is_marker(rgb, 1)) {
        color.rgb = vec3(1.0);
    } else if (packgen_is_marker_shadow(rgb, 1)) {
        color.rgb = vec3(63.0 / 255.0);
    }
    return clock;
}

// Inset as the client insets glyphs, so that no neighbour is ever sampled.
vec2 packgen_cell_uv(sampler2D atlas, ivec2 origin, ivec2 size, int columns, int cell, ivec2 corner) {
    ivec2 edge = origin + (ivec2(cell % columns, cell / columns) + corner) * size;
    return (vec2(edge) + 0.01 - 0.02 * vec2(corner)) / vec2(textureSize(atlas, 0));
}

// Legacy and grid sheets: 256x256, signed in the last texel or, if classic, known by a marker colour.
void packgen_play_grid(sampler2D atlas, ivec2 texel, ivec2 corner, float gameTime, inout PackgenGlyph glyph) {
    ivec2 origin = texel - corner * (PACKGEN_GRID_SIDE - 1);
    if (any(lessThan(origin, ivec2(0))) || any(greaterThan(origin + PACKGEN_GRID_SIDE, textureSize(atlas, 0)))) {
        return;
    }
    ivec4 signature = packgen_texel(atlas, origin + PACKGEN_GRID_SIDE - 1);
    bool ours = signature.rg == ivec2(167, 62);
    ivec2 size = ivec2(PACKGEN_GRID_SIDE / 2);
    int rate; // frames in 1200 s
    if (ours && signature.b == 229 && signature.a >= 11 && signature.a <= 15) {
        int code = signature.a - 10;
        rate = code == 1 ? 1800 : code == 2 ? 1200 : code == 3 ? 2400 : code == 4 ? 960 : 1440;
    } else {
        ivec4 metadata = packgen_texel(atlas, origin);
        ivec3 rgb = packgen_bytes(glyph.color).rgb;
        // A single cell is no animation: it is more likely the soft edge of an ordinary glyph.
        bool classic = (packgen_is_marker(rgb, 6) || packgen_is_marker_shadow(rgb, 6)) &&
                       min(metadata.g, metadata.b) <= PACKGEN_GRID_SIDE / 2;
        if (!(ours && signature.a == 16 || classic) || any(equal(metadata, ivec4(0))) || metadata.a > 3) {
            return;
        }
        size = metadata.gb;
        rate = metadata.r * (metadata.a == 1 ? 300 : metadata.a == 2 ? 500 : 1000);
    }
    ivec2 grid = PACKGEN_GRID_SIDE / size;
    int cells = grid.x * grid.y;
    PackgenClock clock = packgen_clock(gameTime, cells, glyph.color);
    int played = int(clock.elapsed * float(rate));
    int cell = clock.hold >= 0 ? clock.hold : clock.once ? min(played, cells - 1) : played % cells;
    glyph.uv = packgen_cell_uv(atlas, origin, size, grid.x, cell, corner);
}

// A hex digit of a timeline page, or -1 for any other texel.
int packgen_digit(sampler2D atlas, ivec2 at) {
    ivec4 texel = packgen_texel(atlas, at);
    return texel.gba == PACKGEN_DIGIT_GBA ? texel.r / 17 : -1;
}

// A number from a page's data, which runs along the top rows and steps over the two corner runs.
// `page` is the page's origin and width.
int packgen_number(sampler2D atlas, ivec3 page, int start, int digits) {
    int value = 0;
    for (int i = 0; i < digits; i++) {
        int at = start + i + PACKGEN_CORNER_RUN;
        at += at >= page.z - PACKGEN_CORNER_RUN ? PACKGEN_CORNER_RUN : 0;
        value = value * 16 + max(packgen_digit(atlas, page.xy + ivec2(at % page.z, at / page.z)), 0);
    }
    return value;
}

// Timeline pages, format 1: each corner holds the mark and then the page's size.
void packgen_play_timeline(sampler2D atlas, ivec2 texel, ivec2 corner, float gameTime, inout PackgenGlyph glyph) {
    ivec2 inward = ivec2(1 - 2 * corner.x, 0);
    ivec4 run = ivec4(packgen_digit(atlas, texel + inward), packgen_digit(atlas, texel + inward * 2),
                      packgen_digit(atlas, texel + inward * 3), packgen_digit(atlas, texel + inward * 4));
    ivec2 last = run.xz * 16 + run.yw;
    ivec3 page = ivec3(texel - corner * last, last.x + 1);
    if (any(lessThan(run, ivec4(0))) || packgen_texel(atlas, page.xy) != PACKGEN_CORNER_MARK ||
        packgen_number(atlas, page, 0, 1) != 1) {
        return;
    }
    int timeDigits = packgen_number(atlas, page, 1, 1);
    int stepDigits = packgen_number(atlas, page, 2, 1);
    int cellDigits = packgen_number(atlas, page, 3, 1);
    ivec2 size = ivec2(packgen_number(atlas, page, 4, 2), packgen_number(atlas, page, 6, 2)) + 1;
    int columns = packgen_number(atlas, page, 8, 2) + 1;
    int dataRows = packgen_number(atlas, page, 10, 2);
    int loops = packgen_number(atlas, page, 12, 6);
    int duration = packgen_number(atlas, page, 18, 6);
    int steps = packgen_number(atlas, page, 24, 4);
    int entries = packgen_number(atlas, page, 28, 4);

    PackgenClock clock = packgen_clock(gameTime, steps, glyph.color);
    float played = clock.elapsed * float(loops);
    int hold = clock.once && played >= 1.0 ? steps - 1 : clock.hold;

    // An entry is a start time, a first step and a cell. Find the last that has begun.
    int wanted = hold >= 0 ? hold : min(int(fract(played) * float(duration)), duration - 1);
    int keyStart = PACKGEN_TABLE_START + (hold >= 0 ? timeDigits : 0);
    int keyDigits = hold >= 0 ? stepDigits : timeDigits;
    int stride = timeDigits + stepDigits + cellDigits;
    int low = 0;
    int high = entries - 1;
    for (int i = 0; i < 16 && low < high; i++) {
        int middle = (low + high + 1) / 2;
        if (packgen_number(atlas, page, keyStart + middle * stride, keyDigits) <= wanted) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }

    // Cells count from 1; 0 means that another page shows this frame.
    int cell = packgen_number(atlas, page, PACKGEN_TABLE_START + (low + 1) * stride - cellDigits, cellDigits);
    glyph.color.a = cell == 0 ? 0.0 : glyph.color.a;
    glyph.uv = packgen_cell_uv(atlas, page.xy + ivec2(0, dataRows), size, columns, max(cell - 1, 0), corner);
}

// Anything that is not a sheet comes back as it went in. A hidden glyph comes back with alpha 0.
PackgenGlyph packgen_play(sampler2D atlas, vec2 uv, vec4 color, float gameTime) {
    PackgenGlyph glyph = PackgenGlyph(uv, color);

    // The client insets UVs by 0.01 texel, which tells the corner where the vertex's index cannot.
    vec2 position = uv * vec2(textureSize(atlas, 0));
    ivec2 texel = ivec2(floor(position));
    ivec2 corner = ivec2(greaterThan(fract(position), vec2(0.5)));

    if (packgen_texel(atlas, texel) == PACKGEN_CORNER_MARK) {
        packgen_play_timeline(atlas, texel, corner, gameTime, glyph);
    } else {
        packgen_play_grid(atlas, texel, corner, gameTime, glyph);
    }
    return glyph;
}

#endif
