"""Each kind of source, whole and damaged. tests/unit covers the composing of GIFs."""
import art
import pytest
import sheets
from PIL import Image, ImageOps

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
FRAMES = [art.flat(number) for number in range(3)]
WEBP = art.animate(FRAMES, "WEBP", [50, 200, 0], lossless=True)
APNG = art.animate(FRAMES, "PNG", [50, 200, 10])
GIF = art.gif(6)
FRAME_SIZE = (len(GIF) - 14) // 6


def dot(color, width=1):
    return Image.new("RGBA", (width, 1), color)


@pytest.mark.parametrize("data, played, loop_ms", [
    (WEBP, [0, 1, 2], 350),
    (APNG, [0, 1, 2], 350),
    (art.gif(3, delays=[50, 200, 10]), [0, 1, 2], 350),
    (art.encode(art.flat(7)), [7], 100),
    (art.encode(art.flat(7).convert("RGB").quantize(2)), [7], 100),
    (art.encode(art.flat(7), "WEBP", lossless=True), [7], 100),
], ids=["webp", "apng", "gif", "png", "indexed png", "still webp"])
def test_content_decides_the_format(empty, data, played, loop_ms):
    empty.write("misnamed.jpg", data)
    pack = empty.build("- file: misnamed.jpg")
    assert (pack.played(), pack.first["source_loop_ms"], pack.err) == (played, loop_ms, "")


@pytest.mark.parametrize("data", [WEBP, APNG], ids=["webp", "apng"])
def test_formats_can_be_resized(empty, data):
    empty.write("a.gif", data)
    assert empty.build("- {gif: a.gif, size: 20, order: [2, 0]}").played() == [2, 0]


def test_a_damaged_webp_frame_is_named(empty):
    last = WEBP.rindex(b"VP8L") + 13
    empty.write("a.webp", WEBP[:last] + b"\xff" * (len(WEBP) - last))
    assert "frame 2 is damaged" in empty.refuse("- gif: a.webp")


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_pictures_are_turned_upright(empty, kind, orientation):
    photo = Image.new("RGB", (32, 16))
    photo.paste((255, 255, 255), (0, 0, 8, 8))
    exif = Image.Exif()
    exif[0x0112] = orientation
    path = empty.write("a.jpg", art.encode(photo, kind, exif=exif.tobytes(), quality=100))
    [shown] = empty.build("- gif: a.jpg").steps()
    upright = ImageOps.exif_transpose(Image.open(path))
    assert shown.size == upright.size
    assert shown.convert("1", dither=0).getbbox() == upright.convert("1", dither=0).getbbox()


def test_apng_blends_and_disposes(empty):
    keep, background, previous, source, over = 0, 1, 2, 0, 1
    half_blue = (0, 0, 255, 128)
    empty.write("a.png", art.apng((3, 1), [
        (dot(RED, 3), (0, 0), keep, source),
        (dot(half_blue), (0, 0), previous, over),
        (dot(half_blue), (1, 0), background, source),
        (dot(GREEN), (2, 0), keep, over),
    ], hidden=dot(BLUE, 3)))
    assert [list(step.getdata()) for step in empty.build("- gif: a.png").steps()] == [
        [RED, RED, RED], [(127, 0, 128, 255), RED, RED], [RED, half_blue, RED], [RED, art.CLEAR, GREEN]]


def test_apng_blends_by_a_transparent_colour(empty):
    patch = Image.new("RGB", (2, 1), (0, 0, 16))
    patch.putpixel((1, 0), GREEN[:3])
    frames = [(dot(RED, 2).convert("RGB"), (0, 0), 0, 0), (patch, (0, 0), 0, 1)]
    empty.write("a.png", art.apng((2, 1), frames, key=(0, 0, 16)))
    assert list(empty.build("- gif: a.png").steps()[1].getdata()) == [RED, GREEN]


@pytest.mark.parametrize("data, frames, warns", [
    (GIF + b"<html>", 6, False),
    (GIF[:6] + bytes(4) + GIF[10:], 6, False),
    (GIF[:6] + b"\2\0\2\0" + GIF[10:], 6, False),
    (GIF[:-1], 6, True),
    (GIF[:-2], 6, True),
    (GIF[:-8], 5, True),
    (GIF[:-8] + bytes(200), 5, True),
    (GIF[:13 + 2 * FRAME_SIZE], 2, True),
    (GIF[:13 + 2 * FRAME_SIZE + 4], 2, True),
    (GIF[:13 + FRAME_SIZE] + b"\0" + GIF[13 + FRAME_SIZE:], 6, True),
    (APNG[:-20], 2, True),
    (APNG[:-12], 3, True),
    (WEBP[:-10], 2, True),
], ids=["html after", "screen 0x0", "small screen", "no trailer", "no terminator", "cut", "zero tail", "between",
        "in control", "stray zero", "apng cut", "apng no end", "webp cut"])
def test_damaged_files_keep_their_whole_frames(empty, data, frames, warns):
    empty.write("a.gif", data)
    pack = empty.build("- gif: a.gif")
    assert pack.played() == list(range(frames)) and pack.first["frame_height"] == 8
    assert ("manifest.yml:1:8: warning: a.gif: " in pack.err) == warns


@pytest.mark.parametrize("data, message", [
    (b"", "the file is empty"),
    (GIF[:8], "cut off before its first frame ends"),
    (GIF[:FRAME_SIZE + 4], "cut off before its first frame ends"),
    (GIF[:13] + b";", "holds no frames"),
    (APNG[:20], "cut off before its first frame ends"),
    (WEBP[:30], "cut off before its first frame ends"),
    (WEBP[:12] + bytes(len(WEBP) - 12), "the WebP is damaged"),
    (b"\xff\xd8\xff\xe0" + bytes(20), "the JPEG is damaged"),
    (art.png_header((0, 4)), "has no pixels"),
    (art.png_header((4, 4)) + art.png_chunk(b"IDAT", b"junk") + art.png_chunk(b"IEND", b""), "cannot be decoded"),
    (art.apng((1, 1), [(dot(RED), (0, 0), 0, 0), (dot(RED), (1, 0), 0, 0)]), "frame 1 lies outside"),
    (b"\n<!DOCTYPE html><html>", "this is a web page, not an image"),
    (b"<svg xmlns='x'/>", "SVG"),
    (b"\0\0\0\x18ftypmp42", "this is a video (MP4), not an image; add it with `packgen add`, or convert it "
     "with: ffmpeg -format_whitelist mov,matroska -protocol_whitelist file -i"),
    (b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
    (b"hello", "not a GIF, PNG, APNG, WebP or JPEG"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_unusable_files_are_named(empty, data, message):
    empty.write("a.gif", data)
    errors = empty.refuse("- gif: a.gif")
    assert "manifest.yml:1:8: error: a.gif: " in errors and message in errors


@pytest.mark.parametrize("frames", ["run", "run/", "run/*.png", "[run/f1.png, run/f2.png, 'run/*10.*']"])
def test_frames_are_in_natural_order(empty, frames):
    for number, name in (1, "f1.png"), (2, "f2.png"), (10, "F10.PNG"):
        empty.write(f"run/{name}", art.flat(number))
    empty.write("run/Thumbs.db", "junk")
    empty.write("run/._f1.png", "junk")
    pack = empty.build(f"- frames: {frames}")
    assert (pack.first["name"], pack.played(), pack.first["edited"]) == ("run", [1, 2, 10], True)


def test_frames_beside_the_manifest_are_named_by_their_stem(empty):
    empty.write("walk_01.png", art.flat(1))
    assert empty.build("- frames: walk_*.png").first["name"] == "walk"


def test_uneven_frames_are_centred(empty):
    empty.write("f/1.png", art.flat(1, (4, 2)))
    empty.write("f/2.gif", art.gif(2, (8, 8)))
    pack = empty.build("- frames: f")
    assert [step.getchannel("A").getbbox() for step in pack.steps()] == [(2, 3, 6, 5), (0, 0, 8, 8)]
    assert "differ in size" in pack.err and "2.gif: only the first frame" in pack.err


def test_a_bad_frame_is_named(empty):
    empty.write("f/1.png", art.flat(1))
    empty.write("f/2.png", "")
    assert "f: 2.png: the file is empty" in empty.refuse("- frames: f")


@pytest.mark.parametrize("shape, cell, keys, played", [
    ((5, 1), (8, 8), "", [0, 1, 2, 3, 4]),
    ((1, 3), (8, 8), "", [0, 1, 2]),
    ((4, 4), (48, 38), "cell: 48x38", list(range(16))),
    ((8, 8), (4, 4), "cut: 8 X 8", list(range(64))),
    ((3, 4), (6, 9), "cut: [3, 4], row: 2", [6, 7, 8]),
    ((3, 4), (6, 9), "cut: 3×4, row: 1, count: 2", [3, 4]),
    ((3, 4), (6, 9), "cut: 3x4, count: 5", [0, 1, 2, 3, 4]),
])
def test_sheets_are_cut(empty, shape, cell, keys, played):
    empty.write("s.png", art.grid(*shape, cell))
    pack = empty.build(f"- {{sheet: s.png, {keys}}}")
    assert (pack.played(), pack.steps()[0].size, pack.err) == (played, cell, "")


@pytest.mark.parametrize("keys, message", [
    ("", "not a strip of square frames"), ("cut: 7x2", "does not divide"), ("cell: 99x2", "do not fit"),
    ("cut: 3x2, row: 2", "no `row` 2"), ("cut: 3x2, row: 1, count: 4", "has 3 cells")])
def test_bad_cuts(empty, keys, message):
    empty.write("s.png", art.grid(3, 2, (8, 8)))
    assert message in empty.refuse(f"- {{sheet: s.png, {keys}}}")


@pytest.mark.parametrize("keys, message", [("", "one still frame"), ("cell: 7x7", "leave an edge")])
def test_doubtful_cuts_warn(empty, keys, message):
    empty.write("s.png", art.grid(2, 2, (8, 8)))
    assert message in empty.build(f"- {{sheet: s.png, {keys}}}").err


@pytest.mark.parametrize("animation, played, loop_ms", [
    ({}, [0, 1, 2], 150),
    ({"frametime": 4, "interpolate": True}, [0, 1, 2], 600),
    ({"frametime": 2, "frames": [2, {"index": 0, "time": 10}, 1, 2]}, [2, 0, 1, 2], 800),
    ({"height": 4}, [0, 0, 1, 1, 2, 2], 300),
])
def test_minecraft_strip(empty, animation, played, loop_ms):
    empty.write("s.png", art.grid(1, 3, (8, 8)))
    empty.write("s.png.mcmeta", {"animation": animation})
    pack = empty.build("- sheet: s.png")
    assert (pack.played(), pack.first["source_loop_ms"]) == (played, loop_ms)
    assert ("interpolate" in pack.err) == ("interpolate" in animation)


@pytest.mark.parametrize("mcmeta, message", [
    ("{", "not valid JSON"),
    ({"animation": {"frames": ["x"]}}, "no frame number"), ({"animation": {"frametime": 0}}, "frame time")])
def test_bad_mcmeta(empty, mcmeta, message):
    empty.write("s.png", art.grid(1, 3, (8, 8)))
    empty.write("s.png.mcmeta", mcmeta)
    assert message in empty.refuse("- sheet: s.png")


def test_a_classic_grid_keeps_its_frames_and_rate(empty):
    classic = art.noise(1, (256, 256))
    classic.putpixel((0, 0), (12, 64, 128, 2))
    empty.write("s.png", classic)
    sheet = empty.build("- {sheet: s.png, g: 9}").pages()[0]
    assert list(sheet.getdata())[:-1] == list(classic.getdata())[:-1]
    timeline = empty.build("- {sheet: s.png}")
    assert (timeline.first["frames"], timeline.first["loop_ms"]) == (8, 1600)


def test_a_classic_legacy_sheet_is_scaled(empty):
    empty.write("s.png", art.grid(2, 2, (50, 50)))
    sheet = empty.build("- {sheet: s.png, g: 3}").pages()[0]
    assert [cell.getcolors() for cell in sheets.cells(sheet, 128)[:3]] == [
        [(128 * 128, art.color(number))] for number in range(3)]


def test_sheets_that_would_be_misread_get_a_warning(empty):
    empty.write("strip.png", art.grid(1, 4, (8, 8)))
    empty.write("strip.png.mcmeta", {"animation": {}})
    empty.write("a.gif", GIF)
    empty.run("sprite", "a.gif", "grid.png")
    assert "looks like a strip" in empty.build("- {sheet: strip.png, g: 2}").err
    assert empty.build("[strip.png, grid.png]").err.count("name it with `sheet`") == 2


def test_globs(empty):
    for name in "in/b10.gif", "in/b9.GIF", "in/deep/c.gif", "in/d.png", "in/.hidden.gif", "odd [1].gif":
        empty.write(name, GIF)
    assert list(empty.build("- gif: in/*.gif").animations) == ["b9", "b10"]
    assert list(empty.build("- gif: odd [1].gif").animations) == ["odd [1]"]
    assert list(empty.build("- gif: '**/*.png'").animations) == ["d"]
    pack = empty.build(f"- gif: {empty.folder}/in/**/?.gif")
    assert list(pack.animations) == ["c"]
