"""The planner: what a timeline keeps, and what it gives up first. tests/client plays the results."""
import math
import random
import re

import art
import pen
import pytest
import sheets
from PIL import Image, ImageChops, ImageDraw, ImageStat
from project import picture


def build(project, frames, size=(128, 128), keys="", delays=100):
    project.write("a.gif", art.gif(frames, size, delays))
    return project.build(f"- {{gif: a.gif, {keys}}}")


def test_defaults_and_uneven_delays(empty):
    pack = build(empty, 4, delays=[30, 500, 0, 70])
    wanted = dict(mode="timeline", g=None, color=None, height=11, ascent=9, frame_height=44, loop_ms=700, given_up=[])
    assert {key: pack.first[key] for key in wanted} == wanted
    page = sheets.read_page(pack.pages()[0])
    assert [start * 700 / page.header["duration"] for start, _, _ in page.entries] == [0, 30, 530, 630]
    assert page.header["loops"] == 1714
    assert pack.config()["emoji"]["minecraft:gif_a"]["content"] == (
        "<!shadow><white><image:minecraft:a_gif></white></!shadow>")


def test_equal_frames_are_stored_once(empty):
    pack = build(empty, [0, 1, 1, 2, 0, 1] * 30)
    assert (pack.first["frames"], pack.first["dropped_frames"], pack.first["frame_height"]) == (3, 0, 44)
    assert pack.played() == [0, 1, 1, 2, 0, 1] * 30


def noise(seed, size, colors=256):
    """No two blocks alike."""
    image = Image.frombytes("P", size, random.Random(seed).randbytes(size[0] * size[1]))
    image.putpalette(bytes(channel for number in range(256) for channel in art.color(number % colors)[:3]))
    return image


def build_of(project, frames, keys=""):
    project.write("a.gif", art.animate(frames, optimize=False))
    return project.build(f"- {{gif: a.gif, {keys}}}")


def pixels(frames):
    return [(frame.size, frame.convert("RGBA").tobytes()) for frame in frames]


def decibels(frames, true_frames):
    squares = [sum(ImageStat.Stat(ImageChops.difference(frame.convert("RGBa"), true.convert("RGBa"))).sum2)
               for frame, true in zip(frames, true_frames, strict=True)]
    return 10 * math.log10(255 ** 2 * 4 * frames[0].width * frames[0].height * len(frames) / max(sum(squares), 1))


@pytest.mark.parametrize("size, count, colors, height, glyphs", [
    ((44, 44), 90, 256, 11, 1), ((44, 44), 100, 256, 11, 2), ((44, 44), 250, 8, 11, 1), ((20, 44), 300, 256, 11, 2),
    ((400, 120), 12, 256, 60, 4), ((1000, 8), 3, 256, 8, 1), ((301, 43), 9, 64, 11, 1), ((1, 1), 2, 256, 11, 1),
    ((900, 300), 2, 256, 300, 4)])
def test_every_frame_is_kept_pixel_for_pixel(empty, size, count, colors, height, glyphs):
    frames = [noise(seed, size, colors) for seed in range(count)]
    pack = build_of(empty, frames, f"height: {height}")
    assert (pack.err, pack.first["given_up"], len(pack.pages())) == ("", [], glyphs)
    assert pixels(pack.steps()) == pixels(frames)
    assert max(max(page.size) for page in pack.pages()) <= 256
    assert pack.first["atlas_bytes"] == pack.report["atlas_bytes"] == sum(4 * p.width * p.height for p in pack.pages())
    assert "error" not in empty.run("verify", "dist/emoji.zip").stderr


def test_what_repeats_is_stored_once(empty):
    frames = [Image.new("RGB", (400, 120), "navy") for _ in range(60)]
    for number, frame in enumerate(frames):
        ImageDraw.Draw(frame).ellipse((number * 5, 10, number * 5 + 100, 110), "orange")
    pack = build_of(empty, frames, "height: 60")
    assert len(pack.first["text"]) == 1 and pixels(pack.steps()) == pixels(frames)


def test_lossless_keeps_any_number_of_colours(empty):
    frames = [art.noise(seed, (40, 30)) for seed in range(5)]
    for frame in frames:
        frame.putalpha(Image.linear_gradient("L").resize(frame.size).point(lambda alpha: max(alpha, 26)))
    empty.write("a.png", art.animate(frames, "PNG"))
    assert pixels(empty.build("- {gif: a.png, colors: lossless}").steps()) == pixels(frames)


def smooth_frames(count):
    return [art.noise(seed, (3, 3)).convert("L").resize((44, 44), Image.BICUBIC).convert("RGBA")
            for seed in range(count)]


@pytest.mark.parametrize("colors", [32, 256])
def test_one_palette_serves_all_frames(empty, colors):
    frames = [art.noise(seed, (3, 3)).resize((44, 44), Image.BICUBIC) for seed in range(6)]
    empty.write("a.png", art.animate(frames, "PNG"))
    shown, replacements = empty.build(f"- {{gif: a.png, colors: {colors}}}").steps(), {}
    for frame, true in zip(shown, frames):
        assert all(replacements.setdefault(old, new) == new for old, new in zip(true.getdata(), frame.getdata()))
    assert colors * 0.9 < len(set(replacements.values())) <= colors


@pytest.mark.parametrize("count, glyphs", [(110, 1), (400, 2)])
def test_fewer_colours_save_a_glyph_only_above_40_db(empty, count, glyphs):
    frames = smooth_frames(count)
    empty.write("a.png", art.animate(frames, "PNG"))
    pack = empty.build("- a.png")
    assert len(pack.pages()) == glyphs and decibels(pack.steps(), frames) >= 40


@pytest.mark.parametrize("frames, keys, heights, pages, keeps_all, warns", [
    (20, "", [44], 1, True, False),
    (80, "", [44], 3, True, False),
    (80, "pages: 8", [44], 3, True, False),
    (80, "pages: 2", range(36, 40), 2, True, False),
    (80, "pages: 1", range(25, 29), 1, True, False),
    (160, "pages: 1", [22], 1, False, True),
    (80, "pages: 1, size: 44", [44], 1, False, True),
    (70, "height: 50", range(160, 180), 64, True, True),
])
def test_pages_then_size_then_frames(empty, frames, keys, heights, pages, keeps_all, warns):
    empty.write("a.gif", art.heavy_gif(frames, (200, 200) if pages == 64 else (44, 44)))
    pack = empty.build(f"- {{gif: a.gif, colors: lossless, {keys}}}")
    assert pack.first["frame_height"] in heights and ("warning" in pack.err) == warns
    assert len(pack.pages()) == pages or 32 < len(pack.pages()) <= pages
    assert (pack.first["dropped_frames"] == 0) == keeps_all == (pack.first["frames"] == frames)
    if heights == [44]:
        assert max(abs(shown - step) for step, shown in enumerate(pack.played())) <= (0 if keeps_all else 2)


def test_the_advice_gets_back_what_was_given_up(empty):
    empty.write("a.gif", art.heavy_gif(160, (44, 44)))
    assert [(loss["what"], loss["advice"]) for loss in empty.build(
        "- {gif: a.gif, colors: lossless, pages: 1}").first["given_up"]] == [
        ("frames", {"pages": "auto"}), ("size", {"pages": "auto"})]
    assert empty.build("- {gif: a.gif, colors: lossless, pages: auto}").first["given_up"] == []


@pytest.mark.parametrize("keys", [{}, {"size": 88}])
def test_where_more_pages_are_no_help_the_advice_keeps_every_frame_at_once(empty, keys):
    empty.write("a.gif", art.heavy_gif(60, (88, 88)))
    entry = {"gif": "a.gif", "colors": "lossless", "pages": 1, **keys}
    [loss] = empty.build({"pack": {"plugins": ["nexo"]}, "animations": [entry]}).first["given_up"]
    advised = empty.build({"pack": {"plugins": ["nexo"]}, "animations": [{**entry, **loss["advice"]}]}).first
    assert (advised["frames"], advised["given_up"]) == (60, [])


def test_more_frames_than_any_pages_hold(empty):
    empty.write("a.gif", art.heavy_gif(70))
    assert "a `size` below 200 keeps more" in empty.build([{"gif": "a.gif", **art.HEAVY}]).err


def test_dropping_keeps_the_frames_that_last(empty):
    empty.write("a.gif", art.heavy_gif(9, delays=[20] * 5 + [3000] + [20] * 3))
    assert set(empty.build([{"gif": "a.gif", "pages": 1, **art.HEAVY}]).played()) == {5}


def test_the_longest_order_fits_one_glyph(empty):
    empty.write("a.gif", art.gif(2, delays=20))
    pack = empty.build(f"- {{gif: a.gif, order: {[0, 1] * 5000}}}")
    [page] = pack.pages()
    assert pack.err == "" and [step for _, step, _ in sheets.read_page(page).entries] == list(range(10000))


@pytest.mark.parametrize("keys", [{"size": 257}, {"size": 256, "colors": "lossless", "pages": 1}])
def test_a_size_that_cannot_fit_names_the_largest(empty, keys):
    empty.write("a.gif", art.heavy_gif(2))
    largest = int(re.search(r"error: .*the largest `size` is (\d+)", empty.refuse([{"gif": "a.gif", **keys}]))[1])
    assert 200 < largest == empty.build([{"gif": "a.gif", **keys, "size": largest}]).first["frame_height"]


@pytest.mark.parametrize("size, keys, width", [
    ((77, 100), "", 8), ((127, 80), "", 17), ((127, 80), "size: 20", 17),
    ((90, 30), "", 33), ((30, 90), "", 4), ((47, 26), "", 20), ((1, 1), "", 11), ((2, 900), "", 1),
    ((90, 30), "fit: cover", 11), ((3, 2), "height: 100", 150), ((7, 19), "height: 60", 22), ((16, 16), "height: 1", 1),
    ((900, 2), "", 4950), ((600, 20), "height: source", 600), ((333, 100), "height: 300", 999),
    ((64, 64), "height: 1024", 1024)])
def test_the_text_goes_on_just_after_the_picture(empty, size, keys, width):
    pack = build(empty, 3, size, keys)
    assert pen.write(pack, pack.first).x == width + 1
    assert (len(pack.first["text"]), pack.played()) == (1, [0, 1, 2])


def test_pages_are_stacked_by_a_space_that_suits_any_height(empty):
    empty.write("a.gif", art.heavy_gif(3))
    pack = empty.build([{"gif": "a.gif", "height": 60, **art.HEAVY}])
    assert pack.first["text"] == "\ue800\ue803\ue801\ue803\ue802"
    line = pen.write(pack, pack.first)
    assert (line.played(), line.x) == ([0, 1, 2], 61)
    assert [page.getchannel("A").getbbox() is not None for page in pack.pages()] == [False, False, True]
    assert pack.config()["emoji"]["minecraft:gif_a"]["content"] == (
        "<!shadow><white><!b><image:minecraft:a_gif><shift:-1><image:minecraft:a_gif_2><shift:-1>"
        "<image:minecraft:a_gif_3></!b></white></!shadow>")


def test_the_still_is_a_frame_that_stands_for_the_emoji(empty):
    frames = [Image.new("RGBA", (44, 44)) for _ in range(6)]
    for frame, side in zip(frames[1:], (8, 20, 38, 40, 42)):
        frame.paste(art.flat(1, (side, side)), (1, 1))
    empty.write("a.png", art.animate(frames, "PNG", [2000, 100, 100, 100, 100, 100]))
    pack = empty.build("- a.png")
    [page] = pack.pages()
    shown = page.getchannel("A").point(lambda alpha: 255 * (alpha > 25))
    assert shown.getbbox() == (1, 1, 41, 41) and sheets.still_of(page).getpixel((20, 20)) == art.color(1)
    assert page.height / pack.first["provider_heights"][0] == 4
    assert not any("stills" in name for name in pack.files) and "stills" not in str(pack.json("pack.mcmeta"))


def test_an_opaque_still_has_no_hole(empty):
    assert sheets.still_of(build(empty, 3).pages()[0]).getchannel("A").getextrema() == (254, 255)


@pytest.mark.parametrize("size, keys, is_plain", [
    ((30, 12), "", True), ((256, 256), "", True), ((257, 12), "", False), ((30, 12), "order: [0, 0]", False)])
def test_a_source_of_one_frame_is_a_plain_glyph(empty, size, keys, is_plain):
    source = noise(1, size).convert("RGBA")
    empty.write("a.png", source)
    pack = empty.build(f"- {{gif: a.png, height: source, {keys}}}")
    assert (pack.pages() == [source] and pack.first["provider_heights"] == [size[1]]) == is_plain
    assert pack.steps()[0] == source and empty.run("verify", "dist/emoji.zip").stderr == ""


@pytest.mark.parametrize("size, keys, height, ascent", [
    ((37, 7), "", 7, 7), ((300, 9), "", 9, 8), ((16, 16), "", 16, 11), ((37, 7), "ascent: 3", 7, 3)])
def test_height_source_gives_a_pixel_to_a_unit(empty, size, keys, height, ascent):
    frames = [noise(seed, size) for seed in range(3)]
    pack = build_of(empty, frames, f"height: source, {keys}")
    assert (pack.first["height"], pack.first["ascent"]) == (height, ascent) and pixels(pack.steps()) == pixels(frames)
    assert pen.write(pack, pack.first).x == size[0] + 1


@pytest.mark.parametrize("keys, height", [
    ("pages: 1", 12), ("g: 20", 30), ("g: 2", 30), ("fit: cover", 12), ("trim: true", 8)])
def test_height_source_in_other_modes(empty, keys, height):
    frame = Image.new("RGBA", (30, 12))
    frame.paste(art.flat(1, (30, 8)), (0, 2))
    empty.write("a.png", frame)
    assert empty.build(f"- {{gif: a.png, height: source, {keys}}}").first["height"] == height


def test_height_source_names_frames_that_do_not_fit(empty):
    empty.write("a.gif", art.gif(1, (300, 300)))
    assert "needs frames 300 texels high, but only 255 fit" in empty.build("- {gif: a.gif, height: source, g: 20}").err


def test_height_source_of_a_large_picture_is_refused(empty):
    empty.write("a.gif", art.gif(1, (8, 3000)))
    assert "manifest.yml:2:11: error: a.gif: `height: source` would be 3000" in empty.refuse(
        "- gif: a.gif\n  height: source")


def test_newer_clients_get_the_first_frame_of_a_grid(empty):
    pack = build(empty, [3, 4], keys="g: 20")
    still = picture(pack.files["packgen_stills/" + pack.first["textures"][0]])
    assert still.getcolors() == [(64 * 64, art.color(3))]
    pack = empty.build("pack: {newer_clients: animate}\nanimations: [{gif: a.gif, g: 20}]")
    assert not any("stills" in name for name in pack.files)


@pytest.mark.parametrize("seconds, played", [(800, 600), (900, 1200), (2000, 1200), (340, 300)])
def test_a_loop_that_the_clock_cannot_hold_is_named(empty, seconds, played):
    pack = build(empty, 4, (8, 8), delays=seconds * 250)
    assert pack.first["loop_ms"] == played * 1000
    assert f"a.gif: the loop of {seconds} s plays in {played} s" in pack.err
    assert build(empty, 4, (8, 8), "mode: sprite", seconds * 250).first["loop_ms"] == seconds * 1000


@pytest.mark.parametrize("frames, delay", [(4, 150000), (4, 14650), ([1, 1], 400000)])
def test_a_long_loop_that_looks_right_gets_no_warning(empty, frames, delay):
    assert build(empty, frames, (8, 8), delays=delay).err == ""


def test_a_grid_names_a_pace_that_it_cannot_reach(empty):
    assert build(empty, 16, (8, 8), "g: 20, speed: auto").err == ""
    assert "it plays at 500% of its own pace" in build(empty, 16, (8, 8), "g: 20, speed: auto", 20000).err


def test_the_states_of_an_entry_have_a_limit_of_frames_together(empty):
    empty.write("a.gif", art.gif(2, (1, 1)))

    def manifest(states):
        return [{"gif": "a.gif", "order": [0] * 10000, "states": {f"s{n}": {} for n in range(states)}}]
    assert len(empty.build(manifest(10)).animations) == 10
    for flags in [], ["--no-cache"]:
        messages = empty.refuse(manifest(11), *flags)
        assert "its 11 states pass the limit of 100,000 frames in all" in messages and messages.count("error:") == 1
