"""The files for Skript, Styled Chat and DiscordSRV, read back as each plugin reads them."""
import hashlib
import json
import re

import art
import pytest
import yaml
from skript_model import Script

ENTRIES = [{"gif": "a.gif", "keywords": [":a:", "+a"]}, {"gif": "b.gif", "permission": "emoji.vip"},
           {"gif": "c.gif", "keywords": False}]


def build(project, plugin, entries=ENTRIES):
    pack = project.build({"pack": {"plugins": [plugin]}, "defaults": {"permission": False}, "animations": entries})
    return pack, *(animation["text"] for animation in pack.report["animations"])


def script_of(pack, has_components=True):
    return Script((pack.folder / "skript/scripts/packgen_emoji.sk").read_text(encoding="utf-8"), has_components)


@pytest.mark.parametrize("has_components", [True, False])
def test_skript_types_for_those_who_may(project, has_components):
    pack, a, b, tag = build(project, "skript")
    script = script_of(pack, has_components)
    assert script.chat("hi :a: +a :A: :b:") == f"hi {a} {a} :A: :b:"
    assert script.chat(f":b: {b}", "emoji.vip") == f"{b} {b}"
    assert script.chat(f"{a}{b}{tag}") == f"{a}??" and script.chat(tag, "packgen.tag.c") == tag
    assert script.chat("&k<red> §aokay :a:") == f"&k<red> §aokay {a}"
    assert script.completions() == ["+a", ":a:"] and script.completions("emoji.vip") == ["+a", ":a:", ":b:"]


@pytest.mark.parametrize("event, where", [
    ("command", "full command"), ("sign change", "line 3"), ("book edit", "pages of event-item"),
    ("book sign", "pages of event-item"), ("inventory click", "anvil text input of event-inventory")])
def test_skript_stops_pasting_outside_chat(project, event, where):
    pack, a, b, _ = build(project, "skript")

    def is_cancelled(text, permissions):
        values = {f"line {number}": "" for number in range(1, 5)} | {where: [text] if "book" in event else text}
        return "cancel" in script_of(pack).fire(event, permissions, values)

    assert is_cancelled(f"x{b}", []) and not is_cancelled(f"x{a}", [])
    assert not is_cancelled(b, ["emoji.vip"]) and not is_cancelled(b, None)


def test_skript_guards_every_character_that_has_shown_an_emoji(project):
    project.write("big.gif", art.heavy_gif())
    entry = {"gif": "big.gif", "permission": "vip", "size": 200, "height": 100, "colors": "lossless"}
    pack, old = build(project, "skript", [entry])
    assert len(old) > 2 and script_of(pack).chat(":big:", "vip") == old
    assert set(script_of(pack).chat(old[::2])) == {"?"}
    pack, _ = build(project, "skript", [{**entry, "font": "my:font"}])
    assert script_of(pack).chat(old[0]) == "?"


@pytest.mark.parametrize("has_components", [True, False])
def test_a_keyword_stays_text_in_a_script(project, has_components):
    written = ['"', '" in {_new}', "%player%", "100%", "<3", ">:(", "{_new}", "$1", "a, b and c", ":猫:",
               ":x:", ":x::y:"]
    unsafe = ["&a", "#1", "\\o/", "{@x}", "<red>", "§c", "a\nstop"]
    pack, a, b = build(project, "skript", [{"gif": "a.gif", "keywords": written[:-1] + unsafe},
                                           {"gif": "b.gif", "keywords": written[-1:]}])
    script = script_of(pack, has_components)
    assert [script.chat(keyword) for keyword in written] == [a] * (len(written) - 1) + [b]
    assert script.completions() == sorted(written)
    assert re.findall(r"cannot hold the keyword (.*) of .a. safely", pack.err) == unsafe[:-1] + ["a\\u000Astop"]


def test_skript_leaves_out_what_it_cannot_test_or_draw(project):
    pack, a, _ = build(project, "skript", [{"gif": "a.gif", "permission": "a#b"}, {"gif": "b.gif", "font": "my:font"}])
    assert script_of(pack).chat(f":a: :b: {a}", "a#b") == ":a: :b: ?"
    assert 'nobody can type "a" with Skript' in pack.err and 'Skript cannot set a font, so "b"' in pack.err


def imports_of(pack):
    return {path.name: json.loads(path.read_bytes()) for path in (pack.folder / "styledchat/config").iterdir()}


def test_styled_chat_has_a_file_for_each_permission(project):
    pack, a, b, _ = build(project, "styledchat")
    assert imports_of(pack) == {
        "packgen_emoji.json": {"a": f"<hover:show_text:':a:'><white>{a}</white></hover>"},
        "packgen_emoji.emoji.vip.json": {"b": f"<hover:show_text:':b:'><white>{b}</white></hover>"}}
    assert 'the keyword +a of "a" is left out' in pack.err


def test_styled_chat_reads_no_text_as_syntax(project):
    pack, a, b, _ = build(project, "styledchat", [
        {"gif": "a.gif", "hover": "%player:name%'>", "font": "my:font"},
        {"gif": "b.gif", "permission": "../A", "hover": False}, {"gif": "c.gif", "permission": "../a"}])
    files = imports_of(pack)
    assert files["packgen_emoji.json"] == {"a": f"<white><font:'my:font'>{a}</font></white>"}
    assert {"b": f"<white>{b}</white>"} in files.values() and "has no hover text" in pack.err
    assert len({name.lower() for name in files}) == 3 and all(re.fullmatch(r"[\w.]+", name) for name in files)


def bridges(pack):
    def bridge(filters):
        def cross(text):
            for pattern, replacement in filters.items():
                assert "$" not in re.sub(r"\\.", "", replacement)
                text = re.sub(pattern, lambda _, plain=re.sub(r"\\(.)", r"\1", replacement): plain, text)
            return text
        return cross
    config = yaml.safe_load((pack.folder / "discordsrv/filters.yml").read_text(encoding="ascii"))
    return bridge(config["DiscordChatChannelGameFilters"]), bridge(config["DiscordChatChannelDiscordFilters"])


def test_open_emoji_cross_to_discord_and_back(project):
    pack, a, b, tag = build(project, "discordsrv")
    to_discord, to_game = bridges(pack)
    assert to_discord(f"{tag}Bob: {a}{b}") == "Bob: :a::b:"
    assert to_game("<a:a:123> <:a:45>:a: +a https://x/+a") == f"{a} {a}{a} {a} https://x/+a"
    assert to_game(f":b: {b}") == ":b: ?"
    assert to_game("**No online players**") == ""


def test_a_keyword_stays_text_in_a_filter(project):
    pack, a, b = build(project, "discordsrv", [{"gif": "a.gif", "keywords": ['$1\\."', "(.*)"]},
                                               {"gif": "b.gif", "keywords": ":猫😀:"}])
    to_discord, to_game = bridges(pack)
    assert to_discord(a + b) == '$1\\.":猫😀:' and to_game('$1\\." (.*) x :猫😀:') == f"{a} {a} x {b}"


def test_completion_can_be_turned_off(project):
    pack = project.build({"pack": {"plugins": ["craftengine", "nexo", "oraxen", "itemsadder", "skript"]},
                          "defaults": {"permission": False},
                          "animations": ["a.gif", {"gif": "b.gif", "completion": False}]})
    assert [emoji.get("chat_completion", True) for emoji in pack.config()["emoji"].values()] == [True, False]
    assert [glyph["tabcomplete"] for glyph in pack.config("nexo/glyphs/packgen_emoji.yml").values()] == [True, False]
    assert [glyph["chat"]["tabcomplete"] for glyph in pack.config("oraxen/glyphs/packgen_emoji.yml").values()] == [
        True, False]
    images = pack.config("itemsadder/contents/emoji/packgen_emoji.yml")["font_images"]
    assert [image.get("suggest_in_command", True) for image in images.values()] == [True, False]
    assert script_of(pack).completions() == [":a:"] and script_of(pack).chat(":b:") == pack.animations["b"]["text"]


@pytest.mark.parametrize("plugin, path", [("skript", "plugins/Skript/scripts/packgen_emoji.sk"),
                                          ("styledchat", "config/packgen_emoji.json"),
                                          ("discordsrv", "plugins/DiscordSRV/filters.yml")])
def test_the_studio_has_a_zip_for_each(project, start, plugin, path):
    studio = start(project, {"pack": {"plugins": [plugin]}, "defaults": {"permission": False}, "animations": ["a.gif"]})
    files = {name for name in studio.unzip("server") if not name.startswith(".packgen/")}
    assert files == {path, "world/datapacks/emoji_datapack.zip"}
    sha1 = hashlib.sha1(studio.download("pack")).hexdigest()
    assert f"resource-pack-sha1={sha1}" in json.dumps(studio.do("deliver")["delivery"]["steps"])
