// packgen: plays sprite sheets in text. Valid as GLSL 150, 330, Vulkan GLSL and GLSL ES 300.
// A text vertex shader calls packgen_play(), which picks the frame. Its fragment shader calls packgen_texture()
// in place of texture(), which decodes a timeline's frame and filters it.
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

// Timeline format 2.
const ivec2 PACKGEN_MARK_BA = ivec2(167, 0);
const int PACKGEN_COVERED_MARK_ALPHA = 254;
const int PACKGEN_SIGNATURE = 0x023DE5;
const int PACKGEN_ANCHOR_RANGE = 512;

// A screen pixel that spans fewer of the picture's pixels than this shows just one, so that pixel art stays
// sharp. One that spans more than the most, on a far sign, averages that many.
const float PACKGEN_LEAST_SPAN = 1.1;
const float PACKGEN_MOST_SPAN = 8.0;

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

// A hex digit of a timeline page of format 1, or -1 for any other texel.
int packgen_digit(sampler2D atlas, ivec2 at) {
    ivec4 texel = packgen_texel(atlas, at);
    return texel.gba == PACKGEN_DIGIT_GBA ? texel.r / 17 : -1;
}

// A number from a page's data, which runs along the top rows and steps over the two corner runs.
// `page` is the page's origin and width.
int packgen_number(sampler2D atlas, ivec3 page, int start, int digits) {
    int value = 0;
    // A page is always wider. The limit only keeps compilers from unrolling the loop, which is slow.
    for (int index = start; index < start + min(digits, page.z); index++) {
        int at = index + PACKGEN_CORNER_RUN;
        at += at >= page.z - PACKGEN_CORNER_RUN ? PACKGEN_CORNER_RUN : 0;
        value = value * 16 + max(packgen_digit(atlas, page.xy + ivec2(at % page.z, at / page.z)), 0);
    }
    return value;
}

// Timeline pages, format 1: each corner holds the mark and then the page's size.
void packgen_play_format_1(sampler2D atlas, ivec2 texel, ivec2 corner, float gameTime, inout PackgenGlyph glyph) {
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

// A timeline page of format 2. Its data runs row by row around the box that holds its still.
struct PackgenPage {
    ivec2 origin; // in the atlas
    ivec2 header;
    int width;
    ivec2 box;
};

// A texel's three bytes as one number.
int packgen_word(sampler2D atlas, ivec2 at) {
    ivec4 texel = packgen_bytes(texelFetch(atlas, at, 0));
    return texel.r | texel.g << 8 | texel.b << 16;
}

int packgen_header(sampler2D atlas, PackgenPage page, int index) {
    return packgen_word(atlas, page.header + ivec2(index, 0));
}

// A word of the header that holds a number of 16 bits and one of 8.
ivec2 packgen_pair(sampler2D atlas, PackgenPage page, int index) {
    int word = packgen_header(atlas, page, index);
    return ivec2(word & 0xFFFF, word >> 16);
}

PackgenPage packgen_page(sampler2D atlas, ivec2 origin, int lastRow) {
    ivec2 header = origin + ivec2(0, lastRow);
    ivec4 shape = packgen_texel(atlas, header + ivec2(2, 0));
    return PackgenPage(origin, header, shape.r + 1, shape.gb);
}

// Graphics cards divide integers slowly, and floats are exact for numbers of 16 bits.
ivec2 packgen_divide(ivec2 value, ivec2 divisor) {
    return ivec2((vec2(value) + 0.5) / vec2(divisor));
}

// Where a word of the data lies within its page.
ivec2 packgen_place(PackgenPage page, int address) {
    int besideBox = (page.width - page.box.x) * (page.box.y - 1);
    ivec2 first = address < besideBox ? ivec2(page.box.x, 1) : ivec2(0, page.box.y);
    int offset = address < besideBox ? address : address - besideBox;
    int rowLength = page.width - first.x;
    int row = packgen_divide(ivec2(offset), ivec2(rowLength)).x;
    return first + ivec2(offset - row * rowLength, row);
}

int packgen_address(PackgenPage page, ivec2 place) {
    int besideBox = (page.width - page.box.x) * (min(place.y, page.box.y) - 1);
    return besideBox + (place.y < page.box.y ? place.x - page.box.x : (place.y - page.box.y) * page.width + place.x);
}

// An item of an array, which is given as its address and the bits of an item. With no bits, each item is its
// own index.
int packgen_item(sampler2D atlas, PackgenPage page, ivec2 array, int index) {
    if (array.y == 0) {
        return index;
    }
    int address = array.x + index * array.y / 24;
    int skipped = index * array.y % 24;
    int item = packgen_word(atlas, page.origin + packgen_place(page, address)) >> skipped;
    if (skipped + array.y > 24) {
        item |= packgen_word(atlas, page.origin + packgen_place(page, address + 1)) << (24 - skipped);
    }
    return array.y == 32 ? item : item & ((1 << array.y) - 1);
}

// Each corner has the mark, which gives the page's size. Where the still covers the top left one, its texel has
// a special alpha, and the mark follows further along the row.
ivec4 packgen_find_mark(sampler2D atlas, ivec2 texel, ivec4 mark) {
    for (int x = 1; x < 256 && mark.ba != PACKGEN_MARK_BA; x++) {
        mark = packgen_texel(atlas, texel + ivec2(x, 0));
    }
    return mark;
}

// All four vertices ask the same, so that a damaged page is left alone by all and shows its still.
bool packgen_is_page(sampler2D atlas, ivec2 origin, ivec4 mark) {
    ivec4 first = packgen_texel(atlas, origin);
    return mark.ba == PACKGEN_MARK_BA && (first == mark || first.a == PACKGEN_COVERED_MARK_ALPHA) &&
           packgen_texel(atlas, origin + ivec2(mark.r, 0)) == mark &&
           packgen_texel(atlas, origin + ivec2(0, mark.g)) == mark && packgen_texel(atlas, origin + mark.rg) == mark &&
           packgen_word(atlas, origin + ivec2(1, mark.g)) == PACKGEN_SIGNATURE;
}

// The page's frame for this moment, from 1; or 0 if another page has it.
int packgen_frame(sampler2D atlas, PackgenPage page, float gameTime, inout vec4 color) {
    int steps = packgen_header(atlas, page, 17);
    int duration = packgen_header(atlas, page, 16);
    PackgenClock clock = packgen_clock(gameTime, steps, color);
    float played = clock.elapsed * float(packgen_header(atlas, page, 15));
    int hold = clock.once && played >= 1.0 ? steps - 1 : clock.hold;

    // An entry is a start time, a first step and a frame. Find the last that has begun.
    int wanted = hold >= 0 ? hold : min(int(fract(played) * float(duration)), duration - 1);
    ivec2 keys = packgen_pair(atlas, page, hold >= 0 ? 13 : 12);
    int low = 0;
    int high = packgen_header(atlas, page, 18) - 1;
    for (int i = 0; i < 16 && low < high; i++) {
        int middle = (low + high + 1) / 2;
        if (packgen_item(atlas, page, keys, middle) <= wanted) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return packgen_item(atlas, page, packgen_pair(atlas, page, 14), low);
}

// The fragment stage must learn the page and the frame, but a varying of our own would not link with anyone
// else's stage. So the UV moves by whole turns of the atlas, which say where the frame's anchor texel lies. Any
// other fragment stage wraps around, and draws the still. The turns are even, so that no rounding can change them.
bool packgen_play_format_2(sampler2D atlas, ivec2 texel, ivec2 corner, ivec4 own, float gameTime,
                           inout PackgenGlyph glyph) {
    ivec4 mark = corner == ivec2(0) ? packgen_find_mark(atlas, texel, own) : own;
    ivec2 origin = texel - corner * mark.rg;
    if (!packgen_is_page(atlas, origin, mark)) {
        return false;
    }
    PackgenPage page = packgen_page(atlas, origin, mark.g);
    ivec2 anchor = origin + packgen_place(page, packgen_frame(atlas, page, gameTime, glyph.color));
    glyph.uv -= vec2(2 * (anchor % PACKGEN_ANCHOR_RANGE + 1));
    return true;
}

// Anything that is not a sheet comes back as it went in. A hidden glyph comes back with alpha 0.
PackgenGlyph packgen_play(sampler2D atlas, vec2 uv, vec4 color, float gameTime) {
    PackgenGlyph glyph = PackgenGlyph(uv, color);

    // The client insets UVs by 0.01 texel, which tells the corner where the vertex's index cannot. Some mods
    // leave the inset out.
    vec2 position = uv * vec2(textureSize(atlas, 0));
    ivec2 texel = ivec2(floor(position));
    ivec2 corner = ivec2(greaterThan(fract(position), vec2(0.5)));
    bool isInset = all(lessThan(abs(abs(fract(position) - 0.5) - 0.49), vec2(0.005)));

    ivec4 own = packgen_texel(atlas, texel);
    if (isInset && (own.ba == PACKGEN_MARK_BA || own.a == PACKGEN_COVERED_MARK_ALPHA) &&
        packgen_play_format_2(atlas, texel, corner, own, gameTime, glyph)) {
        return glyph;
    }
    if (own == PACKGEN_CORNER_MARK) {
        packgen_play_format_1(atlas, texel, corner, gameTime, glyph);
    } else {
        packgen_play_grid(atlas, texel, corner, gameTime, glyph);
    }
    return glyph;
}

// How a page stores pixels: a frame is a grid of groups, a group a grid of blocks, and a block a grid of pixels.
struct PackgenMosaic {
    ivec2 blockSize;  // in pixels
    ivec2 groupSize;  // in blocks
    ivec2 groupCount; // in a frame
    ivec2 groups;     // this and the rest are arrays
    ivec2 blocks;
    ivec2 pixels;
    ivec2 palette;
};

// The index of a cell of the grid with this number, where all grids have one size and follow each other.
int packgen_cell(int number, ivec2 gridSize, ivec2 cell) {
    return (number * gridSize.y + cell.y) * gridSize.x + cell.x;
}

vec4 packgen_pixel(sampler2D atlas, PackgenPage page, PackgenMosaic mosaic, int frame, ivec2 pixel) {
    ivec2 block = packgen_divide(pixel, mosaic.blockSize);
    ivec2 group = packgen_divide(block, mosaic.groupSize);
    int item = packgen_item(atlas, page, mosaic.groups, packgen_cell(frame - 1, mosaic.groupCount, group));
    item = packgen_item(atlas, page, mosaic.blocks, packgen_cell(item, mosaic.groupSize, block - group * mosaic.groupSize));
    item = packgen_item(atlas, page, mosaic.pixels, packgen_cell(item, mosaic.blockSize, pixel - block * mosaic.blockSize));
    item = mosaic.pixels.y == 24 ? item | 255 << 24 : packgen_item(atlas, page, mosaic.palette, item);
    return vec4(ivec4(item, item >> 8, item >> 16, item >> 24) & 255) / 255.0;
}

// The mean of the frame's pixels between two points, each weighted by its area and its alpha.
vec4 packgen_average(sampler2D atlas, PackgenPage page, int frame, ivec2 frameSize, vec2 low, vec2 high) {
    PackgenMosaic mosaic;
    mosaic.blockSize = packgen_pair(atlas, page, 7);
    mosaic.groupSize = packgen_pair(atlas, page, 6);
    mosaic.groupCount = packgen_divide(frameSize - 1, mosaic.blockSize * mosaic.groupSize) + 1;
    mosaic.groups = packgen_pair(atlas, page, 8);
    mosaic.blocks = packgen_pair(atlas, page, 9);
    mosaic.pixels = packgen_pair(atlas, page, 10);
    mosaic.palette = packgen_pair(atlas, page, 11);

    ivec2 first = ivec2(low);
    ivec2 count = min(ivec2(high), frameSize - 1) - first + 1;
    vec4 sum = vec4(0.0);
    float area = 0.0;
    for (int y = 0; y < count.y; y++) {
        for (int x = 0; x < count.x; x++) {
            ivec2 pixel = first + ivec2(x, y);
            // The small addition gives a weight to a span of no width.
            vec2 covered = min(vec2(pixel + 1), high) - max(vec2(pixel), low) + 0.001;
            vec4 ink = packgen_pixel(atlas, page, mosaic, frame, pixel);
            sum += vec4(ink.rgb, 1.0) * (ink.a * covered.x * covered.y);
            area += covered.x * covered.y;
        }
    }
    return sum.a > 0.0 ? vec4(sum.rgb / sum.a, sum.a / area) : vec4(0.0);
}

// Whether packgen_play() has moved this UV, as it does for a timeline and for nothing else.
bool packgen_is_moved(vec2 uv) {
    return uv.x < -0.5;
}

vec4 packgen_sample_moved(sampler2D atlas, vec2 uv, vec2 alongX, vec2 alongY) {
    vec2 atlasSize = vec2(textureSize(atlas, 0));
    vec2 turns = floor(-0.5 * uv - 0.25);
    vec2 position = (uv + 2.0 * (turns + 1.0)) * atlasSize;
    // The anchor lies in the same glyph, so it is the nearest texel with these remainders.
    ivec2 nearest = ivec2(position) - PACKGEN_ANCHOR_RANGE / 2;
    ivec2 anchor = nearest + ((ivec2(turns) - nearest) & (PACKGEN_ANCHOR_RANGE - 1));
    ivec4 place = packgen_texel(atlas, anchor);
    ivec2 origin = anchor - place.rg;
    ivec4 signature = packgen_texel(atlas, origin + ivec2(1, place.b));
    if ((signature.r | signature.g << 8 | signature.b << 16) != PACKGEN_SIGNATURE) {
        return textureLod(atlas, uv, 0.0);
    }
    PackgenPage page = packgen_page(atlas, origin, place.b);
    int frame = packgen_address(page, place.rg);
    position -= vec2(origin);
    if (frame == 0 || any(greaterThan(position, vec2(page.box)))) {
        return vec4(0.0);
    }

    float scale = float(packgen_header(atlas, page, 3)) / 65536.0;
    ivec2 frameSize = ivec2(packgen_header(atlas, page, 4), packgen_header(atlas, page, 5));
    vec2 centre = (position - 0.01) / (1.0 - 0.02 / vec2(page.width, place.b + 1)) * scale;
    centre.y -= float(packgen_header(atlas, page, 19));
    if (centre.x < -0.2 || centre.y < -0.01 || any(greaterThanEqual(centre, vec2(frameSize) - vec2(0.0, 0.01)))) {
        return vec4(0.0);
    }
    vec2 span = sqrt(alongX * alongX + alongY * alongY) * atlasSize * scale;
    // A little less than half, so that rounding does not bring in a sliver of the next pixel.
    vec2 reach = (0.5 * min(span, PACKGEN_MOST_SPAN) - 0.02) * vec2(greaterThan(span, vec2(PACKGEN_LEAST_SPAN)));
    return packgen_average(atlas, page, frame, frameSize, max(centre - reach, 0.0),
                           clamp(centre + reach, vec2(0.0), vec2(frameSize)));
}

// `alongX` and `alongY` are how far the UV moves from one screen pixel to the next.
vec4 packgen_sample(sampler2D atlas, vec2 uv, vec2 alongX, vec2 alongY) {
    if (packgen_is_moved(uv)) {
        return packgen_sample_moved(atlas, uv, alongX, alongY);
    }
    return texture(atlas, uv);
}

// A macro, as a vertex shader reads this file too and has no derivatives.
#define packgen_texture(atlas, uv) packgen_sample(atlas, uv, dFdx(uv), dFdy(uv))

#endif
