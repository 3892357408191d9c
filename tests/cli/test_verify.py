"""packgen verify, on sheets and on packs that a merge or an optimiser has changed."""
import json
import re

import art
import pytest
from project import REPOSITORY, SHEETS, Project, picture, zip_bytes

FONT = "assets/minecraft/font/default.json"
CORE = "assets/minecraft/shaders/core"
GRID, LEGACY, TIMELINE = f"{SHEETS}/grid_gif.png", f"{SHEETS}/legacy_sprite.png", f"{SHEETS}/line_gif.png"
FORMAT_1 = (REPOSITORY / "tests/released/4433e04/sheets/wave_gif.png").read_bytes()


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("verify"))
    project.write("a.gif", art.gif(4, (20, 10), [100, 200, 100, 100]))
    return project.build("[{gif: a.gif, name: grid, g: 20}, {gif: a.gif, name: legacy, g: 1},"
                         " {gif: a.gif, name: line}]").files


def with_pixel(png, at, color):
    image = picture(png)
    image.putpixel(at, color)
    return art.encode(image)


def without_unseen_colours(png):
    image = picture(png)
    image.putdata([texel if texel[3] else art.CLEAR for texel in image.getdata()])
    return art.encode(image)


def edited(files, path, edit):
    document = json.loads(files[path])
    edit(document)
    return {path: document}


def provider(files, **keys):
    return edited(files, FONT, lambda font: font["providers"].append(
        {"type": "bitmap", "ascent": 7, "chars": ["x"], **keys}))


def overlay(files, **keys):
    return edited(files, "pack.mcmeta", lambda meta: meta["overlays"]["entries"].append({"directory": "x", **keys}))


def section(files, *removed, **keys):
    def edit(meta):
        meta["pack"] = {key: value for key, value in {**meta["pack"], **keys}.items() if key not in removed}
    return edited(files, "pack.mcmeta", edit)


def verify(project, files, status):
    project.write("p.zip", zip_bytes({name: data for name, data in files.items() if data is not None}))
    return project.run("verify", "p.zip", status=status)


@pytest.mark.parametrize("path, facts", [
    (GRID, ["a grid sheet", "speed 8", "tier 3", "frame size 64x64", "grid 4x4", "6.67 fps", "loop 2.40 s"]),
    (LEGACY, ["a legacy sheet", "g 1", "frame size 128x128", "grid 2x2", "1.50 fps", "loop 2.67 s"]),
    (TIMELINE, ["a timeline sheet", "page 1 of 1", "frame size 20x10", "frames 4", "8.00 fps", "loop 0.50 s"]),
])
def test_sheets(empty, built, path, facts):
    empty.write("s.png", built[path])
    printed = empty.run("verify", "s.png").stdout
    assert [fact for fact in facts if fact not in re.sub(" +", " ", printed)] == []
    assert empty.run("sprite", "--verify", "s.png").stdout == printed


def test_a_classic_sheet(empty):
    empty.write("s.png", with_pixel(art.encode(art.flat(1, (256, 256))), (0, 0), (6, 32, 64, 1)))
    printed = empty.run("verify", "s.png").stdout
    assert "8x4" in printed and "1.50 fps" in printed and "marker colour only" in printed


@pytest.mark.parametrize("make", [
    lambda files: art.encode(art.flat(1, (256, 256))),
    lambda files: with_pixel(art.encode(art.flat(1, (128, 128))), (0, 0), (8, 64, 64, 3)),
    lambda files: with_pixel(files[GRID], (0, 0), (9, 64, 64, 3)),
    lambda files: with_pixel(files[TIMELINE], (0, 0), art.CLEAR),
    lambda files: with_pixel(files[TIMELINE], (1, -1), (229, 61, 3, 0)),
    lambda files: with_pixel(files[TIMELINE], (10, -1), (255, 255, 8, 0)),
    lambda files: with_pixel(files[TIMELINE], (-1, 9), (1, 2, 3, 255)),
    lambda files: with_pixel(FORMAT_1, (0, 0), art.CLEAR),
    lambda files: with_pixel(FORMAT_1, (5, 0), (34, 90, 195, 11)),
    lambda files: with_pixel(FORMAT_1, (20, 0), (255, 90, 195, 11)),
    lambda files: art.gif(),
])
def test_pictures_that_are_no_sheet(empty, built, make):
    empty.write("s.png", make(built))
    assert "s.png: error: this" in empty.run("verify", "s.png", status=1).stderr


def test_a_sound_pack(empty, built):
    rows = verify(empty, built, 0).stdout.splitlines()[1:-1]
    assert len(rows) == 16 and all("3 will play" in row and "packgen's" in row for row in rows)
    assert rows[-1].startswith("26.4") and "packgen_26_4/" in rows[-1]


def test_harmless_changes(empty, built):
    minified = {name: re.sub(rb"(?m)//.*|^ +", b"", data) for name, data in built.items() if name.endswith("sh")}
    twice = edited(built, FONT, lambda font: font["providers"].extend([
        *font["providers"], {"type": "reference", "id": "minecraft:include/default"},
        {"type": "bitmap", "file": "minecraft:item/apple.png", "ascent": 7, "chars": ["x"]}]))
    assert verify(empty, {**built, **minified, **twice}, 0).stdout.count("one that calls packgen") == 16


def test_a_pack_without_sheets(empty):
    empty.write("p/pack.mcmeta", {"pack": {"pack_format": 34, "description": ""}})
    assert empty.run("verify", "p").stdout.count("the game's") == 16


def test_another_shader_wins_on_some_releases(empty, built):
    theirs = {**overlay(built, formats=[46, 55], min_format=46, max_format=55),
              f"x/{CORE}/rendertype_text.vsh": "/* packgen_play() packgen_play() */ void main() {}"}
    result = verify(empty, {**built, **theirs}, 1)
    lost = [row.split()[0] for row in result.stdout.splitlines() if "will not play" in row and "another pack's" in row]
    assert lost == ["1.21.4", "1.21.5"] and result.stdout.count("3 will play") == 14
    assert f"on 1.21.4 to 1.21.5, sheets will not play in chat, as x/{CORE}/rendertype_text.vsh wins" in result.stderr


@pytest.mark.parametrize("change, fault", [
    (lambda f: {GRID: with_pixel(f[GRID], (0, 0), (143, 143, 143, 255))}, "data pixel (0,0) is damaged"),
    (lambda f: {LEGACY: with_pixel(f[LEGACY], (255, 255), art.CLEAR)}, "damaged or missing"),
    (lambda f: {TIMELINE: with_pixel(f[TIMELINE], (-1, 5), (9, 9, 9, 0))}, "data pixels are damaged"),
    (lambda f: {TIMELINE: without_unseen_colours(f[TIMELINE])}, "damaged or missing"),
    (lambda f: {GRID: None}, f"{GRID}: it is missing"),
    (lambda f: {GRID: b"junk"}, "it is not a PNG"),
    (lambda f: {**provider(f, file="a:big.png"), "assets/a/textures/big.png": art.encode(art.flat(1, (257, 8)))},
     "oversized glyphs of 257x8"),
    (lambda f: provider(f, file="item/apple.png", chars=["\ue800"]), "characters clash in " + FONT + ": U+E800"),
    (lambda f: provider(f, file="item/apple.png", ascent=9), "`ascent` above `height`"),
    (lambda f: provider(f, file="item/apple.png", chars=["ab", "c"]), "even rows of `chars`"),
    (lambda f: provider(f, file="font/anim/grid_gif.png", chars=["ab"]), "cuts it into several glyphs"),
    (lambda f: provider(f, type="reference", id="a:gone"), "assets/a/font/gone.json: it is missing"),
    (lambda f: {FONT: "{"}, "is not a valid font"),
    (lambda f: {"pack.mcmeta": None}, "missing from the root"),
    (lambda f: {"pack.mcmeta": "{,}"}, "not valid JSON"),
    (lambda f: section(f, "description"), "has no `description`"),
    (lambda f: section(f, "pack_format"), "on 1.20.1 to 1.21.8, pack.mcmeta is refused"),
    (lambda f: section(f, "min_format", "max_format"), "goes above format 64"),
    (lambda f: section(f, "max_format"), "needs both"),
    (lambda f: section(f, "supported_formats"), "lacks the old range key"),
    (lambda f: section(f, supported_formats=[16, 64]), "disagrees"),
    (lambda f: section(f, min_format=70), "forbidden from format 65"),
    (lambda f: overlay(f, min_format=70, max_format=80), "on 1.20.2 to 1.21.8, pack.mcmeta is refused in part"),
    (lambda f: overlay(f, directory="a b"), "on 26.1 to 26.4, pack.mcmeta is refused: an overlay"),
    (lambda f: {"pack.mcmeta": re.sub(rb"97,\s+2147483647", b"97, 0", f["pack.mcmeta"])},
     "on 26.3, sheets will not play in chat, as the pack has no text.vsh"),
    (lambda f: edited(f, "pack.mcmeta", lambda meta: meta.pop("overlays")), "calls the fog_distance() of another"),
    (lambda f: {f"packgen_1_21_6/{CORE}/rendertype_text.fsh": None}, "calls the linear_fog() of another"),
    (lambda f: {f"packgen_26_3/{CORE}/text.vsh": f[f"packgen_26_2/{CORE}/text.vsh"]}, "not import with #include"),
    (lambda f: {"assets/minecraft/shaders/include/packgen.glsl": None}, "packgen.glsl, which is missing"),
    (lambda f: {f"{CORE}/unused.vsh": "#moj_import <globals.glsl>"}, "on 1.21.2 to 1.21.5, " + CORE),
    (lambda f: {f"{CORE}/rendertype_text.json": None}, "does not list GameTime"),
    (lambda f: {f"{CORE}/rendertype_text.json": "{"}, "it is not valid JSON"),
    (lambda f: {f"{CORE}/rendertype_text_see_through.vsh": None}, "will not play in name tags"),
    (lambda f: {f"packgen_1_21_2/{CORE}/rendertype_text.json": None}, ", which is missing"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_faults(empty, built, change, fault):
    assert fault in verify(empty, {**built, **change(built)}, 1).stderr


@pytest.mark.parametrize("name, cause", [("gone.zip", "does not exist"), ("gone.png", "does not exist"),
                                         ("cut.zip", "not a whole zip")])
def test_unreadable_files(empty, built, name, cause):
    empty.write("cut.zip", zip_bytes(built)[:-30])
    message = empty.run("verify", name, status=1).stderr
    assert message.startswith(f"{name}: error: ") and cause in message
