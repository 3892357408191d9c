#include "picture/codec/video.h"

#include "picture/codec/formats.h"

#define HEAD_SIZE 65536 /* holds the description of the streams */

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

bool video_command(struct bytes video, const char *input, const char *output, int attempt,
                   struct strings *words) {
    struct route routes[2];
    if (attempt >= find_routes(video, routes))
        return false;
    struct route route = routes[attempt];
    strings_add(words, mem_string("ffmpeg"));
    if (*route.decoder)
        add_words(words, (const char *[]){"-c:v", route.decoder, NULL});
    add_words(words, (const char *[]){"-i", input, "-filter_complex", NULL});
    strings_add(words, mem_format("%sscale=-1:min(ih\\,%d)", route.streams, VIDEO_MOST_HEIGHT));
    add_words(words, (const char *[]){"-pix_fmt", "rgba", "-plays", "0", "-f", "apng", output, NULL});
    return true;
}
