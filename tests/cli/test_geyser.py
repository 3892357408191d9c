"""The .mcpack, read back as Bedrock draws its glyphs."""
import json
import uuid

import art
import pytest
from PIL import Image
from project import picture, unzip


def build(project, animations, pack="plugins: [geyser]"):
    built = project.build(f"{{pack: {{{pack}}}, animations: [{animations}]}}")
    return built, unzip(built.folder / "geyser/packs/emoji.mcpack")


def glyph(files, character):
    """What is inked, and how far its top is above the baseline. None for a character that the pack lacks."""
    number = ord(character)
    page = picture(files[f"font/glyph_{number >> 8:02X}.png"])
    side = page.width // 16
    assert page.size == (16 * side, 16 * side) and side in (16, 32, 64, 128, 256)
    left, top = number % 16 * side, number % 256 // 16 * side
    cell = page.crop((left, top, left + side, top + side))
    ink = cell.getchannel("A").getbbox()
    return ink and (cell.crop(ink), side // 2 + 3 - ink[1])


def is_blank(files, character):
    return glyph(files, character)[0].getchannel("A").getcolors() == [(1, 1)]


@pytest.mark.parametrize("size, keys, shown, ascent, page_side", [
    ((8, 8), "", (11, 11), 9, 256),
    ((64, 32), "", (22, 11), 9, 512),
    ((64, 64), "g: 20", (48, 48), 42, 2048),
    ((64, 64), "g: 1, height: 16, ascent: 11", (16, 16), 11, 256),
    ((20, 7), "height: source, ascent: -3", (20, 7), -3, 512),
])
def test_a_still_has_javas_place_and_size(empty, size, keys, shown, ascent, page_side):
    empty.write("a.gif", art.gif(4, size))
    pack, files = build(empty, f"{{gif: a.gif, {keys}}}")
    still, found_ascent = glyph(files, pack.first["text"])
    assert (still.size, found_ascent, pack.first["ascent"], pack.err) == (shown, ascent, ascent, "")
    assert still.getpixel((shown[0] // 2, shown[1] // 2)) == art.color(0 if "g:" in keys else 1)
    assert picture(files["font/glyph_E8.png"]).width == page_side and glyph(files, "\ue801") is None


def test_empty_columns_keep_their_room(empty):
    dot = Image.new("RGBA", (16, 16))
    dot.putpixel((5, 9), art.color(1))
    empty.write("a.png", dot)
    pack, files = build(empty, "{gif: a.png, height: 16, ascent: 11}")
    still, ascent = glyph(files, pack.first["text"])
    assert (still.width, ascent, still.getpixel((5, 9))) == (16, 11, art.color(1))
    assert sorted(still.getchannel("A").getcolors())[:2] == [(1, 255), (2, 1)]


def test_the_first_character_has_the_still_and_the_others_draw_nothing(empty):
    empty.write("a.gif", art.heavy_gif(3, (400, 100)))
    pack, files = build(empty, "{gif: a.gif, size: 100, height: 16, colors: lossless}",
                        "plugins: [craftengine, geyser]")
    first, *others = pack.first["text"]
    still, _ = glyph(files, first)
    assert len(others) == 4 and still.size == (64, 16) and pack.err == ""
    assert any(still.getpixel((32, 8)) == pytest.approx(art.color(number), abs=4) for number in range(3))
    assert still.getchannel("A").getextrema() == (255, 255)
    assert all(is_blank(files, character) for character in [*others, "\uf800", "\uf844"])


def test_old_text_shows_the_still_once(empty):
    empty.write("a.gif", art.heavy_gif(3))
    old = build(empty, "{gif: a.gif, size: 200, colors: lossless}")[0].first["text"]
    pack, files = build(empty, "{gif: a.gif, size: 32}")
    assert len(old) > 1 and "font/glyph_F8.png" not in files
    assert glyph(files, old[0]) == glyph(files, pack.first["text"]) and not is_blank(files, old[0])
    assert all(is_blank(files, other) for other in old[1:])


@pytest.mark.parametrize("keys, cause", [
    ("char: U+F0000", "U+F0000 and a pack can only draw U+E200 to U+F8FF"),
    ("char: U+E100", "U+E100 and a pack can only draw"),
    ("char: U+E800, font: 'my:font'", "another emoji is U+E800 too"),
    ("mode: sprite", "Geyser turns a sprite into its name"),
])
def test_an_emoji_that_bedrock_cannot_show_is_named(project, keys, cause):
    project.write("c.png", art.flat(7))
    pack, files = build(project, f"{{gif: a.gif, char: U+E800}}, {{gif: c.png, {keys}}}")
    assert 'Bedrock cannot show "c"' in pack.err and cause in pack.err
    assert sorted(files) == ["font/glyph_E8.png", "manifest.json"]
    assert glyph(files, "\ue800")[0].getpixel((5, 5)) == art.color(1)


def test_an_emoji_too_large_for_any_cell_shrinks_and_is_named(project):
    pack, files = build(project, "{gif: a.gif, height: 512, ascent: 259}")
    assert '"a" is too large for Bedrock' in pack.err and "and not 512x512" in pack.err
    assert 248 <= glyph(files, pack.first["text"])[0].width <= 256


def test_the_uuids_follow_from_the_content(project):
    def manifest(animations, description='"a \\"b\\" 猫"'):
        _, files = build(project, animations, f"plugins: [geyser], description: {description}")
        assert max(map(len, files)) < 80
        return json.loads(files["manifest.json"])

    def uuids(found):
        return [uuid.UUID(part["uuid"]) for part in (found["header"], *found["modules"])]

    first = manifest("a.gif")
    assert (first["format_version"], first["header"]["description"]) == (2, 'a "b" 猫')
    assert [(module["type"], module["version"]) for module in first["modules"]] == [("resources", [1, 0, 0])]
    assert (first["header"]["version"], first["header"]["min_engine_version"]) == ([1, 0, 0], [1, 16, 0])
    assert [each.version for each in uuids(first)] == [4, 4] and manifest("a.gif") == first
    others = manifest("{gif: a.gif, order: [1, 0]}"), manifest("a.gif", "other")
    assert len({each for found in (first, *others) for each in uuids(found)}) == 6
