"""Each plugin's folder, parsed back and checked against the keys that the plugin documents."""
import json
import os

import art
import pytest
from project import SHEETS, unzip

ALL = ["craftengine", "nexo", "oraxen", "itemsadder"]
CONFIGS = dict(craftengine="craftengine/emoji/configuration/animated_images.yml", nexo="nexo/glyphs/packgen_emoji.yml",
               oraxen="oraxen/glyphs/packgen_emoji.yml", itemsadder="itemsadder/contents/emoji/packgen_emoji.yml")
AWKWARD = ['say "hi"', "it's", "<red>x</red>", "# no", "a: b", "${x}", "two\nlines", "back\\slash", "{{id}}",
           "\u2028\x85", "🧙", "null", "- [a, {b}] &c *d !e |"]


def build(project, *animations, **pack):
    return project.build({"pack": {"plugins": ALL, **pack}, "animations": animations})


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def without_fonts(pack):
    return {name: data for name, data in pack.files.items()
            if name != "animated_images.yml" and not name.startswith("assets/minecraft/font/")}


def test_craftengine(project):
    pack = build(project, {"gif": "a.gif"})
    assert pack.config("craftengine/emoji/pack.yml") == dict(namespace="minecraft", description="Animated emoji")
    assert pack.config(CONFIGS["craftengine"]) == pack.config()
    assert set(pack.config()) == {"images", "templates", "emoji", "global_variables", "skip_optimization"}
    assert files_in(pack.folder / "craftengine/emoji/resourcepack") == without_fonts(pack)
    assert {entry["max_format"][1] for entry in pack.json("pack.mcmeta")["overlays"]["entries"]} == {2 ** 31 - 1}


def test_nexo(project):
    pack = build(project, {"gif": "a.gif", "permission": False})
    assert pack.config(CONFIGS["nexo"]) == {"a": dict(
        texture="minecraft:font/anim/a_gif.png", height=11, ascent=9, font="minecraft:default", permission="",
        placeholders=[":a:"], tabcomplete=True, is_emoji=True)}
    assert files_in(pack.folder / "nexo/pack/external_packs/packgen_emoji") == without_fonts(pack)
    assert "Glyphs.generate_gif_shaders: false" in pack.out and "/nexo reload" in pack.out


def test_oraxen(project):
    pack = build(project, {"gif": "a.gif", "g": 20})
    assert pack.config(CONFIGS["oraxen"]) == {"a": dict(
        texture="font/anim/a_gif.png", height=48, ascent=42, char="\ue800", is_emoji=True,
        appearance={"font": "minecraft:default"},
        chat=dict(placeholders=[":a:"], permission="emoji.gif.a", tabcomplete=True))}
    sheet = (pack.folder / "oraxen/pack/textures/font/anim/a_gif.png").read_bytes()
    uploaded = unzip(pack.folder / "oraxen/pack/uploads/packgen_emoji.zip")
    assert {**uploaded, f"{SHEETS}/a_gif.png": sheet} == without_fonts(pack)
    assert "TextEffects.enabled: false" in pack.out and "/oraxen reload all" in pack.out


def test_itemsadder(project):
    pack = build(project, {"gif": "a.gif"})
    assert pack.config(CONFIGS["itemsadder"]) == dict(info={"namespace": "emoji"}, font_images={"a": dict(
        path="font/anim/a_gif.png", scale_ratio=11, y_position=9, symbol="\ue800", permission_suffix="a",
        show_in_gui=True)})
    files = files_in(pack.folder / "itemsadder/contents/emoji")
    assert files["textures/font/anim/a_gif.png"] == pack.files[f"{SHEETS}/a_gif.png"]
    assert "resourcepack/packgen_stills/assets/emoji/textures/font/anim/a_gif.png" in files
    assert files["resourcepack/pack.mcmeta"] == pack.files["pack.mcmeta"]
    assert "text_effects.enabled: false" in pack.out and "/iazip" in pack.out


def test_another_namespace(project):
    pack = build(project, {"gif": "a.gif"}, namespace="srv")
    assert pack.config(CONFIGS["oraxen"])["a"]["texture"] == "srv:font/anim/a_gif.png"
    for folder in ("oraxen/pack/assets/srv", "itemsadder/contents/srv", "craftengine/emoji/resourcepack/assets/srv",
                   "nexo/pack/external_packs/packgen_emoji/assets/srv"):
        assert (pack.folder / folder / "textures/font/anim/a_gif.png").exists()


def test_what_a_plugin_cannot_carry_is_said(project):
    pack = build(project, {"gif": "a.gif", "size": 200, "pages": 4}, {"gif": "b.gif", "char": "U+F0000"},
                 {"gif": "c.gif", "keywords": ["(c)"], "font": "x:y"})
    assert list(pack.config(CONFIGS["nexo"])) == ["b", "c"]
    assert list(pack.config(CONFIGS["oraxen"])) == ["c"]
    assert list(pack.config(CONFIGS["itemsadder"])["font_images"]) == ["b", "c"]
    assert len(pack.config()["emoji"]) == 3
    for plugin in ALL[1:]:
        assert f'{plugin} leaves out "a", as it cannot stack 4 pages; set `pages: 1`' in pack.err
    assert 'oraxen leaves out "b", as its character U+F0000 is outside the BMP; give it a `char`' in pack.err
    assert "its players type :c:" in pack.err and "no `font` key" in pack.err


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_text(project, text):
    project.write("manifest.yml", json.dumps({"pack": {"plugins": ALL, "description": text}, "animations": [
        {"gif": "a.gif", "name": f"x{text}", "keywords": [text], "permission": f"p{text}"}]}, ensure_ascii=False)
        .replace("\u2028\x85", "\\u2028\\u0085"))
    pack = project.build()
    safe = pack.first["id"]
    assert (pack.first["name"], pack.first["keywords"]) == (f"x{text}", [text])
    assert pack.json("pack.mcmeta")["pack"]["description"] == text
    assert pack.config("craftengine/emoji/pack.yml")["description"] == text
    emoji = pack.config()["emoji"][f"minecraft:gif_{safe}"]
    unexpanded = text.replace("${", "\\${")
    assert (emoji["keywords"], emoji["permission"]) == ([unexpanded], f"p{unexpanded}")
    assert emoji["content"] == f"<!shadow><white><image:minecraft:{safe}_gif></white></!shadow>"
    assert pack.config(CONFIGS["nexo"])[safe]["placeholders"] == [text]
    assert pack.config(CONFIGS["oraxen"])[safe]["chat"]["permission"] == f"p{text}"
    assert list(pack.config(CONFIGS["itemsadder"])["font_images"]) == [safe]


@pytest.mark.parametrize("char, escaped", [("<", "\\<"), ("\\", "\\\\"), ('"', '"')])
def test_a_character_stays_text(project, char, escaped):
    animation = build(project, {"gif": "a.gif", "char": char}).first
    assert f"<font:minecraft:default>{escaped}</font>" in animation["minimessage"]
    assert json.loads(animation["tellraw"].removeprefix("/tellraw @a "))["text"] == char


def test_advice_fits_a_plugin_without_pages(project):
    project.write("long.gif", art.gif(130, (64, 64)))
    pack = build(project, "long.gif", plugins=["nexo"])
    assert "`pages" not in pack.out + pack.err and "nexo cannot stack pages, but a `size` below 22" in pack.err
    assert build(project, {"gif": "long.gif", "size": 20}, plugins=["nexo"]).first["dropped_frames"] == 0


def test_no_plugin(project):
    pack = build(project, {"gif": "a.gif"}, plugins=[])
    assert pack.first["tellraw"] in pack.out and "server.properties" in pack.out
    assert sorted(os.listdir(pack.folder)) == [
        ".packgen", "animated_images.yml", "emoji.json", "emoji.zip", "emoji.zip.sha1"]


def test_only_changed_files_are_written(project):
    sheets = project / "dist/craftengine/emoji/resourcepack" / SHEETS
    project.build("[a.gif, b.gif]")
    for path in sheets.iterdir():
        os.utime(path, (1000, 1000))
    project.write("b.gif", art.gif(2))
    project.build()
    assert (sheets / "a_gif.png").stat().st_mtime == 1000
    assert (sheets / "b_gif.png").stat().st_mtime >= (project / "b.gif").stat().st_mtime


def test_removed_entries_go_and_other_files_stay(project):
    sheets = project / "dist/craftengine/emoji/resourcepack" / SHEETS
    build(project, "a.gif", "b.gif", "c.gif")
    (sheets / "mine.png").write_text("mine")
    (sheets / "c_gif.png").write_text("edited")
    project.build("[a.gif]")
    assert sorted(os.listdir(sheets)) == ["a_gif.png", "c_gif.png", "mine.png"]
    assert not (project / "dist/nexo").exists()
