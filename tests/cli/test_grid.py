"""Legacy and grid sheets, and how frames are fitted into cells."""
import art
import pytest
import sheets
from PIL import Image, ImageChops, ImageDraw, ImageStat
from project import picture

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def first_cell(project, image, keys=""):
    project.write("in.png", image)
    return sheets.cells(project.build(f"- {{gif: in.png, g: 20, {keys}}}").pages()[0], 64)[1]


def colors_in(image):
    return {color for _, color in image.getcolors(1 << 20)}


@pytest.mark.parametrize("frames, delays, cells", [
    (4, 100, [0, 1, 2, 3] * 4),
    (6, 100, [0, 0, 1, 2, 3, 3, 4, 5] * 2),
    (10, 100, [0, 0, 1, 1, 2, 3, 3, 4, 5, 5, 6, 6, 7, 8, 8, 9]),
    (32, 100, list(range(0, 32, 2))),
    (17, [1600] + [100] * 16, [0] * 8 + list(range(1, 17, 2))),
])
def test_cells_are_filled_evenly(empty, frames, delays, cells):
    empty.write("a.gif", art.gif(frames, delays=delays))
    pack = empty.build("- {gif: a.gif, g: 20}")
    assert sheets.numbers(sheets.cells(pack.pages()[0], 64)) == cells
    assert pack.first["dropped_frames"] == frames - len(set(cells))


@pytest.mark.parametrize("g, loop_ms", [(1, 2667), (2, 4000), (3, 2000), (4, 5000), (5, 3333)])
def test_legacy(project, g, loop_ms):
    pack = project.build(f"- {{gif: a.gif, g: {g}}}")
    assert (pack.first["mode"], pack.first["color"], pack.first["loop_ms"]) == ("legacy", f"#fd0{g}00", loop_ms)
    assert pack.first["textures"][0].endswith("/a_sprite.png")
    assert sheets.numbers(sheets.cells(pack.pages()[0], 128)) == [0, 1, 2, 3]


@pytest.mark.parametrize("frames, delay, keys, pixel", [
    (16, 100, "speed: auto", (12, 64, 64, 3)),
    (4, 400, "speed: auto", (3, 64, 64, 3)),
    (32, 1000, "speed: auto", (2, 64, 64, 1)),
    (16, 100, "speed: auto, tier: 1", (40, 64, 64, 1)),
    (4, 100, "tier: 2, size: 48", (8, 48, 48, 2)),
])
def test_metadata_pixel(empty, frames, delay, keys, pixel):
    empty.write("a.gif", art.gif(frames, delays=delay))
    assert empty.build(f"- {{gif: a.gif, {keys}}}").pages()[0].getpixel((0, 0)) == pixel


def test_more_than_45_grids_share_a_code(empty):
    for number in range(50):
        empty.write(f"{number}.gif", art.gif([number]))
    assert len(empty.build("- {gif: '*.gif', g: 20}").animations) == 50


def test_fit(empty):
    wide = Image.new("RGBA", (32, 16), RED)
    wide.paste(BLUE, (8, 0, 24, 16))
    contained = first_cell(empty, wide)
    assert contained.getchannel("A").getbbox() == (0, 16, 64, 48)
    stretched = first_cell(empty, wide, "fit: stretch")
    assert [stretched.getpixel((x, 0)) for x in (15, 16)] == [RED, BLUE]
    assert colors_in(first_cell(empty, wide, "fit: cover")) == {BLUE}


def test_lanczos_agrees_with_pillow_and_leaves_no_fringe(empty):
    disc = Image.new("RGBA", (301, 301), (0, 255, 0, 0))
    ImageDraw.Draw(disc).ellipse((20, 20, 280, 280), RED)
    cell = first_cell(empty, disc)
    assert {color[:3] for color in colors_in(cell) if color[3]} == {RED[:3]}
    assert len(colors_in(cell)) > 20 and not any(0 < color[3] < 26 for color in colors_in(cell))
    photo = art.noise(1, (200, 200))
    difference = ImageChops.difference(first_cell(empty, photo), photo.resize((64, 64), Image.LANCZOS))
    assert max(ImageStat.Stat(difference).rms) < 0.6


@pytest.mark.parametrize("side, blown_up", [(16, 16), (20, 20), (32, 192), (50, 150)])
def test_pixel_art_stays_sharp(empty, side, blown_up):
    sprite = art.noise(2, (side, side)).convert("RGB").quantize(12).convert("RGBA")
    source = sprite.resize((blown_up, blown_up), Image.NEAREST)
    assert colors_in(first_cell(empty, source)) == colors_in(sprite)
    assert len(colors_in(first_cell(empty, source, "filter: lanczos"))) > 100


def test_a_small_photo_is_smoothed_unless_told(empty):
    photo = art.noise(3, (16, 16))
    assert len(colors_in(first_cell(empty, photo))) > 256
    assert colors_in(first_cell(empty, photo, "filter: nearest")) == colors_in(photo)


def test_a_blank_first_frame_does_not_decide_the_filter(empty):
    empty.write("f/1.png", Image.new("RGBA", (128, 128)))
    photo = art.noise(4, (128, 128))
    empty.write("f/2.png", photo)
    cell = sheets.cells(empty.build("- {frames: f, g: 20}").pages()[0], 64)[1]
    assert max(ImageStat.Stat(ImageChops.difference(cell, photo.resize((64, 64), Image.LANCZOS))).rms) < 0.6


def test_few_colours_give_an_indexed_png(project):
    project.write("n.gif", art.noisy_gif())
    pack = project.build("[{gif: a.gif, g: 20}, {gif: n.gif, g: 20}]")
    color_types = [pack.files[animation["textures"][0]][25] for animation in pack.animations.values()]
    assert color_types == [3, 6]


@pytest.mark.parametrize("mode", ["g: 2", "g: 20"])
@pytest.mark.parametrize("colors", [32, 256])
def test_colors_keeps_data_and_does_not_flicker(empty, mode, colors):
    backdrop = art.noise(5, (16, 16)).resize((160, 160), Image.BICUBIC)
    backdrop.putalpha(Image.linear_gradient("L").resize((160, 160)).point(lambda value: min(255, value * 2)))
    for number in range(8):
        frame = backdrop.copy()
        frame.paste(art.noise(number, (30, 30)), (120, 120))
        empty.write(f"f/{number}.png", frame)
    lossless = empty.build(f"- {{frames: f, {mode}}}")
    reduced = empty.build(f"- {{frames: f, {mode}, colors: {colors}}}")
    replacements = {}
    for before, after, path in zip(lossless.pages(), reduced.pages(), reduced.first["textures"]):
        assert reduced.files[path][25] == 3 and len(colors_in(after)) <= colors
        assert len(reduced.files[path]) < len(lossless.files[path]) / 2
        for old, new in zip(before.getdata(), after.getdata()):
            assert replacements.setdefault(old, new) == new
    for old, new in replacements.items():
        assert new == old if old[3] < 26 else new[3] >= 26 and (new[3] == 255) == (old[3] == 255)


def test_sprite(project):
    project.run("sprite", "a.gif", "out/a.png", "--speed", "12", "--tier", "2", "--size", "32")
    sheet = picture((project / "out/a.png").read_bytes())
    assert sheet.getpixel((0, 0)) == (12, 32, 32, 2)
    assert sheets.numbers(sheets.cells(sheet, 32)) == [0, 1, 2, 3] * 16
    assert "speed 12, tier 3" in project.run("sprite", "a.gif", "b.png", "--speed", "auto").stdout


def test_sprite_loses_no_file(project):
    project.write("a.png", art.flat(1))
    project.write("bad.gif", "<html>")
    before = project.snapshot()
    assert "would replace the source" in project.run("sprite", "a.png", "./a.png", status=1).stderr
    assert project.run("sprite", "bad.gif", "a.png", status=1).stderr.startswith("bad.gif: error: this is a web")
    assert "cannot write the sheet" in project.run("sprite", "a.gif", "a.png/b.png", status=1).stderr
    assert project.snapshot() == before
