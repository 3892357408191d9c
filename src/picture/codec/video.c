#include "picture/codec/video.h"

#include "picture/codec/formats.h"

#define HEAD_SIZE 65536 /* holds the description of the streams */

/* Readers take a delay of 10 ms or less for 100 ms, so of a fast video only about 60 frames a second stay. */
#define THINNING "select=isnan(prev_selected_t)+gte(t-prev_selected_t\\,0.015)"

/* How to get at a video's pictures. Both parts may be empty. */
struct route {
    const char *decoder, *streams;
};

static int find_routes(struct bytes video, struct route *routes) {
    int count = 0;
    if (bytes_have(video, 4, "ftypavi")) {
        /* Alpha is a stream of its own. From ffmpeg 7 the streams of the cover picture come first. */
        bool alpha = format_head_has(video, HEAD_SIZE, "auxiliary:alpha");
        if (format_head_has(video, HEAD_SIZE, "moov"))
            routes[count++] = (struct route){"", alpha ? "[0:v:2][0:v:3]alphamerge," : "[0:v:1]"};
        routes[count++] = (struct route){"", alpha ? "[0:v:0][0:v:1]alphamerge," : ""};
    } else {
        /* ffmpeg's own decoders for these two drop alpha. */
        const char *decoder = format_head_has(video, HEAD_SIZE, "V_VP9")   ? "libvpx-vp9"
                              : format_head_has(video, HEAD_SIZE, "V_VP8") ? "libvpx"
                                                                           : "";
        routes[count++] = (struct route){decoder, ""};
    }
    return count;
}

static void add_words(struct strings *words, const char *const *list) {
    for (; *list; list++)
        strings_add(words, mem_string(*list));
}

void video_input(const char *input, const char *decoder, struct strings *words) {
    /* ffmpeg goes by a file's contents, and a playlist that starts like a video can name other files and
     * addresses. */
    add_words(words, (const char *[]){"ffmpeg", "-format_whitelist", "mov,matroska", "-protocol_whitelist",
                                      "file", NULL});
    if (*decoder)
        add_words(words, (const char *[]){"-c:v", decoder, NULL});
    add_words(words, (const char *[]){"-i", input, NULL});
}

bool video_command(struct bytes video, const char *input, int attempt, struct strings *words) {
    struct route routes[2];
    if (attempt >= find_routes(video, routes))
        return false;
    video_input(input, routes[attempt].decoder, words);
    strings_add(words, mem_string("-filter_complex"));
    /* `dar` is the shape in which it shows, also where its pixels are not square. */
    strings_add(words,
                mem_format("%s" THINNING ",scale=ceil(min(ih\\,%d)*dar-0.5):min(ih\\,%d),setsar=1[frames]",
                           routes[attempt].streams, VIDEO_MOST_HEIGHT, VIDEO_MOST_HEIGHT));
    add_words(words,
              (const char *[]){"-map", "[frames]", "-pix_fmt", "rgba", "-plays", "0", "-f", "apng", NULL});
    return true;
}

static bool is_still(struct bytes video) {
    return bytes_have(video, 4, "ftypavi") && !format_head_has(video, HEAD_SIZE, "moov");
}

bool video_is_clear_still(struct bytes video) {
    return is_still(video) && format_head_has(video, HEAD_SIZE, "auxiliary:alpha");
}

bool video_is_tiled(struct bytes video) {
    /* The box that lists the tiles of a picture. */
    return is_still(video) && format_head_has(video, HEAD_SIZE, "dimg");
}
