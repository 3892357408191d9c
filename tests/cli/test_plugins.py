"""Each plugin's folder, parsed back and checked against the keys that the plugin documents."""
import json
import os
import re

import art
import pen
import pytest
import yaml
from project import SHEETS, picture, unzip

ALL = ["craftengine", "nexo", "oraxen", "itemsadder"]
CONFIGS = dict(craftengine="craftengine/emoji/configuration/animated_images.yml", nexo="nexo/glyphs/packgen_emoji.yml",
               oraxen="oraxen/glyphs/packgen_emoji.yml", itemsadder="itemsadder/contents/emoji/packgen_emoji.yml")
AWKWARD = ['say "hi"', "it's", "<red>x</red>", "# no", "a: b", "${x}", "two\nlines", "back\\slash", "{{id}}",
           "\u2028\x85", "🧙", "null", "- [a, {b}] &c *d !e |"]


def build(project, *animations, **pack):
    return project.build({"pack": {"plugins": ALL, **pack}, "animations": animations}, "--steps")


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def shared_part(files):
    """What the zip and a plugin's resources have alike. In pack.mcmeta the zip alone lists an overlay twice."""
    overlays = {entry["directory"] for entry in json.loads(files["pack.mcmeta"])["overlays"]["entries"]}
    return {**{name: data for name, data in files.items()
               if name != "animated_images.yml" and not name.startswith("assets/minecraft/font/")},
            "pack.mcmeta": overlays}


def test_craftengine(project):
    pack = build(project, {"gif": "a.gif"})
    assert pack.config("craftengine/emoji/pack.yml") == dict(namespace="minecraft", description="Animated emoji")
    assert pack.config(CONFIGS["craftengine"]) == pack.config()
    assert set(pack.config()) == {"images", "templates", "emoji", "global_variables", "skip_optimization"}
    resources = files_in(pack.folder / "craftengine/emoji/resourcepack")
    assert shared_part(resources) == shared_part(pack.files) and "assets/minecraft/font/default.json" not in resources
    assert "supported-version.min" in pack.out
    assert {entry["max_format"][1] for entry in pack.json("pack.mcmeta")["overlays"]["entries"]} == {2 ** 31 - 1}


def test_nexo(project):
    pack = build(project, {"gif": "a.gif", "permission": False})
    assert pack.config(CONFIGS["nexo"]) == {"a": dict(
        texture="minecraft:font/anim/a_gif.png", height=12, ascent=9, font="minecraft:default", permission="",
        char="\ue800", placeholders=[":a:"], tabcomplete=True, is_emoji=True)}
    resources = files_in(pack.folder / "nexo/pack/external_packs/packgen_emoji")
    assert shared_part(resources) == shared_part(pack.files)
    assert pen.Pen().put(resources, "minecraft:default", pack.first["text"]).played() == [0, 1, 2, 3]
    assert "obfuscation" not in pack.out
    assert "Pack.obfuscation.type: NONE" in build(project, {"gif": "a.gif", "g": 20}).out
    assert "obfuscation" not in pack.out and "/nexo reload" in pack.out


def test_oraxen(project):
    pack = build(project, {"gif": "a.gif", "g": 20})
    assert pack.config(CONFIGS["oraxen"]) == {"a": dict(
        texture="font/anim/a_gif.png", height=48, ascent=42, char="\ue800", is_emoji=True,
        appearance={"font": "minecraft:default"},
        chat=dict(placeholders=[":a:"], permission="emoji.gif.a", tabcomplete=True))}
    sheet = (pack.folder / "oraxen/pack/textures/font/anim/a_gif.png").read_bytes()
    uploaded = unzip(pack.folder / "oraxen/pack/uploads/packgen_emoji.zip")
    assert shared_part({**uploaded, f"{SHEETS}/a_gif.png": sheet}) == shared_part(pack.files)
    assert "assets/minecraft/font/default.json" not in uploaded
    assert "TextEffects.enabled: false" in pack.out and "/oraxen reload all" in pack.out


def test_itemsadder(project):
    pack = build(project, {"gif": "a.gif"})
    assert pack.config(CONFIGS["itemsadder"]) == dict(info={"namespace": "emoji"}, font_images={"a": dict(
        path="font/anim/a_gif.png", scale_ratio=12, y_position=9, symbol="\ue800", permission_suffix="a",
        show_in_gui=True, chat={"hover": {"enabled": True, "override_text": ":a: :\u200ca:"}})})
    files = files_in(pack.folder / "itemsadder/contents/emoji")
    assert {path.split("/")[0] for path in files} == {"packgen_emoji.yml", "resourcepack"}
    assert files["resourcepack/assets/emoji/textures/font/anim/a_gif.png"] == pack.files[f"{SHEETS}/a_gif.png"]
    assert files["resourcepack/pack.mcmeta"] == files["resourcepack/assets/minecraft/pack.mcmeta"]
    assert shared_part({"pack.mcmeta": files["resourcepack/pack.mcmeta"]}).items() <= shared_part(pack.files).items()
    assert "default permission set ia.user.image.chat true" in pack.out and "set ia.user.image.use.a true" in pack.out
    assert "short_texture_references" not in pack.out and "pre_1_21_2_shaders_fix" in pack.out
    assert "text_effects.enabled: false" in pack.out and "/iazip" in pack.out
    pack = build(project, {"gif": "a.gif", "g": 20})
    files = files_in(pack.folder / "itemsadder/contents/emoji")
    assert "resourcepack/packgen_stills/assets/emoji/textures/font/anim/a_gif.png" in files
    assert "short_texture_references" in pack.out


def test_another_namespace(project):
    pack = build(project, {"gif": "a.gif"}, namespace="srv")
    assert pack.config(CONFIGS["oraxen"])["a"]["texture"] == "srv:font/anim/a_gif.png"
    for folder in ("oraxen/pack/assets/srv", "itemsadder/contents/srv/resourcepack/assets/srv",
                   "craftengine/emoji/resourcepack/assets/srv",
                   "nexo/pack/external_packs/packgen_emoji/assets/srv"):
        assert (pack.folder / folder / "textures/font/anim/a_gif.png").exists()


def glyphs_of(pack, plugin):
    """By id, each glyph of the plugin's config as its PNG, its height and its character, if it is given one."""
    config = pack.config(CONFIGS[plugin])
    if plugin == "itemsadder":
        textures = pack.folder / "itemsadder/contents/emoji/resourcepack/assets/emoji/textures"
        return {key: ((textures / glyph["path"]).read_bytes(), glyph["scale_ratio"], glyph["symbol"])
                for key, glyph in config["font_images"].items()}
    folder = "oraxen/pack" if plugin == "oraxen" else "nexo/pack/external_packs/packgen_emoji/assets/minecraft"
    return {key: ((pack.folder / folder / "textures" / glyph["texture"].removeprefix("minecraft:")).read_bytes(),
                  glyph["height"], glyph.get("char")) for key, glyph in config.items()}


def test_what_a_plugin_cannot_carry_is_said(project):
    pack = build(project, {"gif": "b.gif", "char": "U+F0000"}, {"gif": "c.gif", "keywords": ["(c)"], "font": "x:y"})
    assert [list(glyphs_of(pack, plugin)) for plugin in ALL[1:]] == [["b", "c"]] * 3
    for plugin in "Oraxen", "Nexo":
        assert "char" not in pack.config(CONFIGS[plugin.lower()])["b"]
        assert f'{plugin} cannot hold U+F0000, so it chooses its own character for "b"' in pack.err
    assert "its players type :c:" in pack.err and "no `font` key" in pack.err


@pytest.mark.parametrize("plugin", ALL[1:])
def test_a_keyword_shows_one_page_where_pages_cannot_be_stacked(project, plugin):
    project.write("a.gif", art.heavy_gif(4))
    pack = build(project, {"gif": "a.gif", **art.HEAVY}, plugins=[plugin])
    [(key, (png, height, character))] = glyphs_of(pack, plugin).items()
    line = pen.Pen()
    line.draw(png, height)
    assert (key, line.played(), len(pack.pages())) == ("a", [0, 1, 2, 3], 4)
    assert character == pack.first["text"][0]
    assert re.search("warning: a: .* sends a keyword as one glyph, where frames are 44 pixels high instead of 200",
                     pack.err)
    assert [loss["what"] for loss in pack.first["given_up"]] == ["size"]


def test_more_pages_do_not_move_a_plugins_character(project):
    build(project, "a.gif")
    project.write("a.gif", art.heavy_gif(4))
    pack = build(project, {"gif": "a.gif", **art.HEAVY})
    assert [glyphs_of(pack, plugin)["a"][2] for plugin in ALL[1:]] == ["\ue800"] * 3
    resources = files_in(pack.folder / "nexo/pack/external_packs/packgen_emoji")
    for text in "\ue800", pack.first["text"]:
        line = pen.Pen().put(resources, "minecraft:default", text)
        assert (line.played(), line.x) == ([0, 1, 2, 3], 12)


BANNER = {"gif": "banner.gif", "height": 30, "colors": "lossless", "keywords": False}
TAGS = r"<shift:(-\d+)>|<glyph:(\w+)>"


@pytest.fixture
def banner(project):
    project.write("banner.gif", art.heavy_gif(4, (600, 60)))
    return project


@pytest.mark.parametrize("plugin, place, syntax", [
    ("nexo", "tab_list", TAGS), ("nexo", "prefix", TAGS), ("oraxen", "prefix", TAGS),
    ("oraxen", "hologram", r"%oraxen_neg_shift_(\d+)%|%oraxen_(\w+)%"),
    ("itemsadder", "tab_list", r"%img_offset_(-\d+)%|%img_(\w+)%"),
    ("itemsadder", "prefix", r":offset_(-\d+):|:(\w+):")])
def test_a_banner_is_whole_in_each_plugins_syntax(banner, plugin, place, syntax):
    pack = build(banner, BANNER, plugins=[plugin])
    paste, glyphs, line = pack.first["paste"][plugin][place], glyphs_of(pack, plugin), pen.Pen()
    assert paste in pack.out and re.sub(syntax, "", paste) in ("", '/lp group GROUP meta setprefix " "')
    for shift, key in re.findall(syntax, paste):
        if key:
            line.draw(*glyphs[key][:2])
        else:
            line.x -= abs(int(shift))
    whole = pen.write(pack, pack.first)
    assert whole.played() == [0, 1, 2, 3] and len(whole.glyphs) == len(glyphs) == 4
    assert (line.glyphs, line.x) == (whole.glyphs, whole.x)
    assert ":banner:" not in (pack.folder / CONFIGS[plugin]).read_text() and "Grant" not in pack.out


def test_the_id_of_a_banners_part_cannot_be_taken(banner):
    entries = [BANNER, {"gif": "a.gif", "name": "banner_part_2"}]
    assert 'needs the id `banner_part_2` for a part of "banner"' in banner.refuse(
        {"pack": {"plugins": ["nexo"]}, "animations": entries})
    assert build(banner, *entries, plugins=["craftengine"]).err == ""


def test_a_banner_in_craftengine(banner):
    pack = build(banner, BANNER, plugins=["craftengine"])
    line, whole = pen.write_sign(pack, pen.craftengine_sign(pack, "banner")), pen.write(pack, pack.first)
    assert (line.glyphs, line.x) == (whole.glyphs, whole.x) and whole.x == 600 // 2 + 1
    assert "emoji" not in pack.config() and pack.first["keywords"] == [] and pack.report["permissions"] == []
    assert pack.first["paste"] == {"craftengine": dict(
        tab_list="<global:gif_banner>", hologram="<global:gif_banner>",
        prefix='/lp group GROUP meta setprefix "<global:gif_banner> "')}
    assert "in a tab list or a hologram, paste: <global:gif_banner>" in pack.out


def test_a_banner_without_a_plugin(banner):
    pack = build(banner, BANNER, plugins=[])
    paste = pack.first["paste"]["none"]
    assert paste["tab_list"] == f"<white><!b>{pack.first['text']}</!b></white>"
    assert json.loads(paste["prefix"].removeprefix("/team modify TEAM prefix "))["text"] == pack.first["text"]
    assert paste["tab_list"] in pack.out and paste["prefix"] in pack.out


def test_oraxen_gets_the_packs_own_font(project):
    pack = build(project, {"gif": "a.gif", "font": "srv:chat"}, plugins=["oraxen"])
    files = unzip(pack.folder / "oraxen/pack/uploads/packgen_emoji.zip")
    files[f"{SHEETS}/a_gif.png"] = glyphs_of(pack, "oraxen")["a"][0]
    glyph = pack.config(CONFIGS["oraxen"])["a"]
    assert pen.Pen().put(files, glyph["appearance"]["font"], glyph["char"]).played() == [0, 1, 2, 3]


@pytest.mark.parametrize("plugin, entry, warning", [
    ("craftengine", {"name": "joy"}, "CraftEngine's default_assets pack has the keyword :joy: too"),
    ("craftengine", {"keywords": [":a:", ":)"]}, "has the keyword :) too"),
    ("oraxen", {"name": "Heart"}, "Oraxen comes with a glyph called heart too"),
    ("oraxen", {"keywords": ["<3"]}, "has the keyword <3 too"),
    ("itemsadder", {"keywords": [":<slug>:", "(a)"]}, "itemsadder has no keywords")])
def test_a_warning_is_for_its_plugin_alone(project, plugin, entry, warning):
    err = build(project, {"gif": "a.gif", **entry}, plugins=[plugin]).err
    assert warning in err and err.count("warning:") == 1 and err.startswith("manifest.yml:1:")
    assert build(project, {"gif": "a.gif", **entry}, plugins=["nexo"]).err == ""


def test_a_permission_that_itemsadder_can_check(project):
    pack = project.build("pack: {plugins: [itemsadder]}\ndefaults: {permission: ia.user.image.use.vip}\n"
                         "animations: [a.gif, b.gif]")
    glyphs = pack.config(CONFIGS["itemsadder"])["font_images"].values()
    assert [glyph["permission_suffix"] for glyph in glyphs] == ["vip"] * 2
    assert pack.err == "" and "GROUP permission set ia.user.image.use.vip true" in pack.out


def test_a_new_project_is_strict_for_itemsadder(empty):
    for name in "party-parrot", "Pepe (1)", "巫师":
        empty.write(f"{name}.gif", art.gif())
    empty.run("init", ".")
    pack = empty.build((empty / "manifest.yml").read_text().replace("# plugins: [nexo]", "plugins: [itemsadder]"),
                       "--strict")
    assert "like :party-parrot: for :party_parrot:." in pack.out
    assert "/lp group default permission set ia.user.image.use.packgen.open true" in pack.out


def test_craftengines_config_is_split_below_its_limit(empty):
    empty.write("a.gif", art.gif(1))
    names = [f"{'long' * 14}{number}" for number in range(2000)]
    pack = empty.build([{"gif": "a.gif", "name": name} for name in names], "--no-cache")
    texts = [path.read_text() for path in (pack.folder / "craftengine/emoji/configuration").iterdir()]
    assert len(texts) == 2 and max(map(len, texts)) < 3145728 < sum(map(len, texts))
    configs = [yaml.load(text, yaml.CSafeLoader) for text in texts]
    ids = [key for config in configs for key in config["emoji"]]
    assert sorted(ids) == sorted(f"minecraft:gif_{name}" for name in names)
    assert all(emoji["image"] in config["images"] for config in configs for emoji in config["emoji"].values())
    assert len(pack.out.splitlines()) < 16 and len(pack.out) < 1500
    assert len(os.listdir(empty.build("[a.gif]").folder / "craftengine/emoji/configuration")) == 1


def hover_of(content):
    """Reads the tag's quoted argument, and then that as MiniMessage with no tag in it."""
    quoted = re.fullmatch(r"(?s)<hover:show_text:'((?:[^'\\]|\\['\\])*)'><!b><!i>.*</!i></!b></hover>", content)[1]
    message = re.sub(r"\\(['\\])", r"\1", quoted)
    assert re.fullmatch(r"(?s)([^<\\]|\\[<\\])*", message)
    return re.sub(r"\\([<\\])", r"\1", message)


@pytest.mark.parametrize("text", [*AWKWARD, "'><click:run_command:'/op me'>", "ends in \\", "\\'", "\\${x}", "§cred"])
def test_hover_text_stays_text(project, text):
    manifest = {"pack": {"plugins": ALL}, "animations": [{"gif": "a.gif", "hover": text}]}
    project.write("manifest.yml", json.dumps(manifest, ensure_ascii=False).replace("\u2028\x85", "\\u2028\\u0085"))
    pack = project.build()
    overrides = pack.config()["emoji"]["minecraft:gif_a"]["content_overrides"]
    assert not re.search(r"(?<!\\)\$\{|§\w", overrides["chat"]) and overrides["book"] == overrides["chat"]
    assert hover_of(overrides["chat"].replace("\\$", "$")).replace("\u200c", "") == text == pack.first["hover"]
    shown = pack.config(CONFIGS["itemsadder"])["font_images"]["a"]["chat"]["hover"]["override_text"]
    assert shown.replace("\u200c", "") == text and not re.search(r"[&§:%]\w", shown)


def test_hover_can_be_turned_off(project):
    pack = build(project, {"gif": "a.gif", "hover": False})
    emoji = pack.config()["emoji"]["minecraft:gif_a"]
    assert emoji["content_overrides"]["chat"] == f"<!b><!i>{emoji['content']}</!i></!b>" and pack.first["hover"] is None
    assert pack.config(CONFIGS["itemsadder"])["font_images"]["a"]["chat"] == {"hover": {"enabled": False}}


def test_a_sprite_in_every_output(project):
    pack = build(project, {"gif": "a.gif", "mode": "sprite"}, namespace="srv")
    path = "assets/srv/textures/gui/sprites/anim/a_gif.png"
    assert (pack.first["mode"], pack.first["textures"], pack.first["sprite"]) == ("sprite", [path], "srv:anim/a_gif")
    assert "animation" in pack.json(f"{path}.mcmeta")
    assert files_in(pack.folder / "craftengine/emoji/resourcepack")[path] == pack.files[path]
    assert pack.first["minimessage"] == "<white><sprite:gui:'srv:anim/a_gif'></white>"
    assert pack.config()["emoji"]["srv:gif_a"]["content"] == f"<!shadow>{pack.first['minimessage']}</!shadow>"
    assert json.loads(pack.first["tellraw"].removeprefix("/tellraw @a ")) == dict(
        atlas="minecraft:gui", sprite="srv:anim/a_gif", fallback="\ue800", color="white", shadow_color=0)
    first_frame = picture((pack.folder / "oraxen/pack/assets/srv/textures/font/anim/a_gif.png").read_bytes())
    assert [color for _, color in first_frame.getcolors()] == [art.color(0)]
    assert [image for _, image in pen.write(pack, pack.first).glyphs] == [first_frame]
    assert "Older clients see nothing" in pack.out and pack.out.count("shows the first frame of 1 emoji") == 3
    assert "text_effects" not in pack.out and "TextEffects" not in pack.out


def test_a_pack_of_sprites_holds_no_shader(project):
    pack = build(project, {"gif": "a.gif", "mode": "sprite"})
    uploaded = unzip(pack.folder / "oraxen/pack/uploads/packgen_emoji.zip")
    assert [path for path in [*pack.files, *uploaded, *files_in(pack.folder)] if "/shaders/" in path] == []
    assert any("/shaders/" in path for path in build(project, {"gif": "a.gif", "mode": "sprite"}, "b.gif").files)


def test_image_names_the_pictures(project):
    project.write("a.gif", art.heavy_gif(2))
    pack = build(project, {"gif": "a.gif", "image": "smith_1", **art.HEAVY})
    assert pack.first["textures"] == [f"{SHEETS}/smith_1.png", f"{SHEETS}/smith_1_2.png"]
    assert list(pack.config()["images"]) == ["minecraft:smith_1", "minecraft:smith_1_2"]
    assert pack.config()["emoji"]["minecraft:gif_a"]["image"] == "minecraft:smith_1"
    assert '"a" and "b" both have a picture called a_gif_2' in project.refuse(
        [{"gif": "a.gif", **art.HEAVY}, {"gif": "b.gif", "image": "a_gif_2"}])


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


def test_frames_that_a_plugin_cannot_show_fail_a_strict_build(project):
    project.write("long.gif", art.heavy_gif(150, (44, 44)))
    manifest = {"pack": {"plugins": ["nexo"]}, "animations": [{"gif": "long.gif", "colors": "lossless"}]}
    assert re.search(r"warning: long: Nexo sends .* 22 pixels high and \d+ of 150 frames are dropped; .*`max_fps`",
                     project.refuse(manifest, "--strict"))
    manifest["animations"][0].update(max_fps=1.5)
    assert project.build(manifest, "--strict").first["given_up"] == []


def test_advice_fits_a_plugin_without_pages(project):
    project.write("long.gif", art.heavy_gif(150, (44, 44)))
    entry = {"gif": "long.gif", "colors": "lossless", "pages": 1}
    pack = build(project, entry, plugins=["nexo"])
    assert "`pages" not in pack.out + pack.err and "a `size` below 22 keeps more" in pack.err
    assert build(project, {**entry, "size": 16}, plugins=["nexo"]).first["dropped_frames"] == 0


def test_no_plugin(project):
    pack = build(project, {"gif": "a.gif"}, plugins=[])
    assert pack.first["tellraw"] in pack.out and "server.properties" in pack.out
    assert "console, leave out the slash" in pack.out and "too long" not in pack.out
    assert sorted(os.listdir(pack.folder)) == [
        ".packgen", "animated_images.yml", "emoji.json", "emoji.zip", "emoji.zip.sha1", "emoji_datapack.zip"]


def test_a_tellraw_that_is_too_long_for_chat(project):
    project.write("long.gif", art.heavy_gif(16))
    pack = build(project, "a.gif", {"gif": "long.gif", **art.HEAVY}, plugins=[])
    assert [(len(one["tellraw"]) <= 256, one["tellraw_fits_chat"]) for one in pack.animations.values()] == [
        (True, True), (False, False)]
    assert "too long for the chat box for long: use a command block" in pack.out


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
