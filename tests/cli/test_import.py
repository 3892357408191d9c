"""`packgen import` on setups made by the classic recipe."""
import art
import pytest
import yaml
from project import picture

ROOT = "server/plugins/CraftEngine"
PACK = f"{ROOT}/resources/gifs"
CONFIG = f"{PACK}/configuration/animated_images.yml"
TEXTURES = f"{PACK}/resourcepack/assets/minecraft/textures"
SHADER = f"{PACK}/resourcepack/assets/minecraft/shaders/core/rendertype_text.vsh"


def grid_sheet(speed=8):
    sheet = art.grid(4, 4, (64, 64))
    sheet.putpixel((0, 0), (speed, 64, 64, 3))
    return sheet


def content(color, image):
    return f"<!shadow><color:{color}><image:minecraft:{image}></color></!shadow>"


def classic(name, image, color, emoji=(), **keys):
    return {
        "images": {f"minecraft:{image}": {"height": 48, "ascent": 42, "font": "minecraft:default",
                                          "file": f"minecraft:font/anim/{image}.png", **keys}},
        "templates": {f"minecraft:anim_emoji/{name}": {"content": content(color, image)}},
        "emoji": {f"minecraft:gif_{name}": {"content": content(color, image), "image": f"minecraft:{image}",
                                            "keywords": [f":{name}:"], **dict(emoji)}},
    }


def joined(*parts):
    return {section: {id: entry for part in parts for id, entry in part.get(section, {}).items()}
            for section in ("images", "templates", "emoji")}


OLD = joined(
    classic("wizard", "wizard_gif", "#fd1400", {"permission": "emoji.gif.wizard"}),
    classic("blacksmith", "blacksmith_1_gif", "#fd0700", {"permission": "vip", "keywords": [":blacksmith:", "铁匠"]},
            height=20, ascent=-3, font="own:icons", char="\u4e01"),
    classic("bolt", "bolt_sprite", "#fd0300"))


@pytest.fixture
def server(empty):
    empty.write(CONFIG, yaml.safe_dump(OLD, sort_keys=False))
    empty.write(f"{TEXTURES}/font/anim/wizard_gif.png", grid_sheet(12))
    empty.write(f"{TEXTURES}/font/anim/blacksmith_1_gif.png", grid_sheet())
    empty.write(f"{TEXTURES}/font/anim/bolt_sprite.png", art.grid(2, 2, (128, 128)))
    empty.write(SHADER, "void main() {}")
    empty.write(f"{ROOT}/cache/font/minecraft/default.json",
                {"minecraft:wizard_gif": 0xE010, "minecraft:bolt_sprite": 0xE011, "stock:smile": 0xE000})
    empty.write(f"{ROOT}/resources/stock/configuration/emoji.yml",
                "images: {smile: {file: 'minecraft:smile'}}\nemoji: {smile: {image: 'stock:smile', keywords: [':)']}}")
    empty.write(f"{ROOT}/resources/stock/resourcepack/assets/minecraft/textures/smile.png", art.flat(1))
    return empty


@pytest.mark.parametrize("path", ["server", ROOT, f"{ROOT}/resources", PACK, f"{PACK}/configuration", CONFIG])
def test_everything_stays_as_it_was(server, path):
    before = server.snapshot("server")
    result = server.run("import", path)
    assert result.stderr == "" and server.snapshot("server") == before
    assert "    height: 20\n    ascent: -3\n" in (server / "manifest.yml").read_text()
    pack = server.build(None, "--locked")
    new = pack.config()
    for section, entries in OLD.items():
        assert list(new[section]) == list(entries)
        for id, entry in entries.items():
            assert {key: new[section][id][key] for key in entry} == entry
    assert "permission" not in new["emoji"]["minecraft:gif_bolt"]
    assert [one["text"] for one in pack.animations.values()] == ["\ue010", "\u4e01", "\ue011"]
    assert pack.animations["wizard"]["speed"] == 12
    assert pack.pages("wizard")[0].crop((0, 0, 255, 256)) == grid_sheet(12).crop((0, 0, 255, 256))
    assert picture((server / "sheets/bolt.png").read_bytes()) == art.grid(2, 2, (128, 128))
    removed = [line.rpartition("/")[2] for line in result.stdout.splitlines() if line.startswith("  ")]
    assert removed == ["animated_images.yml", "wizard_gif.png", "blacksmith_1_gif.png", "bolt_sprite.png",
                       "rendertype_text.vsh"]


@pytest.mark.parametrize("typed, character", [
    ("57400", 57400), (r"'\uE123'", 0xE123), (r'["\uE123"]', 0xE123), (r"'\uDB80\uDC01'", 0xF0001)])
def test_templates_aliases_and_defaults(server, typed, character):
    server.write(f"{PACK}/pack.yml", "namespace: own")
    server.write(CONFIG, f"""
image#more:
  wizard_gif: {{file: font/anim/wizard_gif, scale: 30, unicode: {typed}}}
templates:
  own:animated: {{content: "<${{color}}><arg:emoji>", keywords: [":${{name:-x}}:"], permission: "gif.${{__ID__}}"}}
emojis:
  gif_mage: {{template: "own:animated", image: "own:wizard_gif", arguments: {{color: "#FD0900", name: mage}}}}
""".replace("\n", "\r\n").encode("utf-8-sig"))
    server.run("import", PACK)
    first = server.build().first
    assert [first[field] for field in ("name", "g", "height", "ascent", "font", "keywords", "permission", "text")] == [
        "mage", 9, 30, 29, "own:default", [":mage:"], "gif.gif_mage", chr(character)]


def test_it_says_what_it_cannot_carry_over(server):
    odd = classic("wizard", "wizard_gif", "#fd1400", {"content_overrides": {}})
    odd["emoji"]["minecraft:gif_wizard"]["content"] += " hello"
    odd["emoji"]["minecraft:mage"] = {"content": content("#fd1400", "wizard_gif"), "keywords": ":mage:"}
    odd["images"]["minecraft:logo"] = {"file": "minecraft:smile"}
    odd["images"]["minecraft:blacksmith_1_gif"] = {"file": "minecraft:font/anim/blacksmith_1_gif"}
    server.write(CONFIG, yaml.safe_dump(joined(odd, classic("lost", "lost_gif", "#fd0600"),
                                               classic("flat", "bolt_sprite", "#fd0800")), sort_keys=False))
    server.write(f"{PACK}/configuration/broken.yml", "items: [")
    result = server.run("import", ROOT)
    for said in ["gif_wizard: its `content` cannot be carried over", "gif_wizard: its `content_overrides` cannot",
                 "minecraft:mage: its `id` cannot be carried over, and becomes minecraft:gif_mage", "broken.yml:",
                 "gif_lost is not carried over: its sheet, minecraft:font/anim/lost_gif.png, is in no pack",
                 "gif_flat is not carried over", "blacksmith_1_gif gets a new character"]:
        assert said in result.stderr
    assert ".yml, whose 7 other entries are not carried over, only minecraft:wizard_gif," in result.stdout
    assert {name: one["keywords"] for name, one in server.build().animations.items()} == {
        "wizard": [":wizard:"], "mage": [":mage:"], "blacksmith_1": []}


@pytest.mark.parametrize("keys", [{"chat_completion": False}, {"overrides": {"chat-completion": False}}])
def test_an_emoji_stays_out_of_completion(server, keys):
    server.write(CONFIG, yaml.safe_dump(classic("wizard", "wizard_gif", "#fd1400", keys, char="\ue005")))
    assert "completion" not in server.run("import", ROOT).stderr
    assert server.build().config()["emoji"]["minecraft:gif_wizard"]["chat_completion"] is False


def test_the_unpacked_classic_zip(empty):
    empty.write("zip/animated_images.yml", yaml.safe_dump(classic("wizard", "wizard_gif", "#fd1400", char="\ue005")))
    empty.write("zip/assets/minecraft/textures/font/anim/wizard_gif.png", grid_sheet())
    assert empty.run("import", "zip").stderr == ""
    assert empty.build().first["text"] == "\ue005"


@pytest.mark.parametrize("words, cause", [
    ([ROOT, "-o", f"{PACK}/new/project"], "must stay as it is"),
    (["."], "must stay as it is"),
    ([ROOT, "-o", "taken"], "manifest.yml: error: this exists already"),
    (["taken"], "holds no CraftEngine setup"),
    (["nowhere.yml"], "does not exist"),
    ([f"{ROOT}/resources/stock"], "no image here is a classic sheet"),
])
def test_a_refusal_writes_nothing(server, words, cause):
    server.write("taken/manifest.yml", "mine")
    before = server.snapshot()
    assert cause in server.run("import", *words, status=1).stderr
    assert server.snapshot() == before


def test_a_config_cannot_reach_outside_or_run_for_ever(server):
    server.write("secret.png", grid_sheet())
    hostile = classic("spy", "spy_gif", "#fd0600", file="minecraft:" + "../" * 9 + "secret.png")
    hostile["templates"]["minecraft:loop"] = {"templates": ["minecraft:loop"] * 50}
    hostile["emoji"]["minecraft:loop"] = {"template": "minecraft:loop"}
    server.write(CONFIG, yaml.safe_dump(hostile))
    assert "gif_spy is not carried over" in server.run("import", PACK, status=1).stderr


@pytest.mark.parametrize("keys, permission, warns", [
    ("template: 'common:vip'", "emoji.vip", False), ("<<: [*plain, *vip]", "emoji.vip", False),
    ("template: 'common:lost'", "emoji.gif.wizard", True), ("template: 'common:half'", "emoji.gif.wizard", True),
    ("'$$>=1.21': {permission: emoji.vip}", "emoji.gif.wizard", True), ("template: 'common:free'", None, False)])
def test_an_emoji_is_opened_only_if_it_surely_was_open(server, keys, permission, warns):
    server.write(f"{ROOT}/resources/common/configuration/t.yml",
                 "templates: {vip: {permission: emoji.vip}, half: {template: lost}, free: {image: x}}")
    server.write(CONFIG, f"""
anchors: [&plain {{keywords: [":wizard:"]}}, &vip {{permission: emoji.vip}}]
images:
  minecraft:wizard_gif: {{file: "minecraft:font/anim/wizard_gif.png", font: "minecraft:default"}}
  minecraft:blacksmith_1_gif: {{file: "minecraft:font/anim/blacksmith_1_gif.png", char: 57400}}
emoji:
  minecraft:gif_wizard: {{content: "{content("#fd1400", "wizard_gif")}", keywords: [":wizard:"], {keys}}}
""")
    result = server.run("import", PACK)
    assert ("so it now needs emoji.gif.wizard" in result.stderr) == warns and "/t.yml" not in result.stdout
    assert [one["permission"] for one in server.build().animations.values()] == [permission, "packgen.tag.blacksmith_1"]


@pytest.mark.parametrize("old_pack, path", [("emoji", ROOT), ("gifs", PACK)])
def test_removing_the_old_files_last_leaves_both_packs_whole(server, old_pack, path):
    (server / PACK).rename(server / ROOT / "resources" / old_pack)
    server.write(f"{ROOT}/resources/emoji/pack.yml", "namespace: minecraft")
    listed = [line.strip() for line in server.run("import", path).stdout.splitlines() if line.startswith("  ")]
    server.run("deploy", ".", "server")
    assert len(listed) == 5 and (server / ROOT / "resources/emoji/pack.yml").read_text() == "namespace: minecraft"
    for name in listed:
        (server / name).unlink()
    assert "Wrote 0 files" in server.run("deploy", ".", "server").stdout


@pytest.mark.parametrize("path", [ROOT, PACK])
def test_new_emoji_avoid_the_characters_that_stay_behind(server, path):
    server.write(f"{ROOT}/resources/stock/configuration/more.yml",
                 "images: {icons: {chars: ['\ue800\ue801']}, logo: {}}")
    server.write(f"{ROOT}/cache/font/minecraft/default.json", {"stock:logo": 0xE802, "minecraft:bolt_sprite": 0xE011})
    server.run("import", path)
    assert server.build(None, "--locked").animations["wizard"]["text"] == "\ue803"
