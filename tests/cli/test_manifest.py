"""Manifests as people type them: the same pack, or a message that names the cause."""
import json
import re
import shutil

import art
import pytest
import yaml
from project import REPOSITORY

CLEAN = """\
pack:
  newer_clients: animate
animations:
  - name: wizard
    g: 20
    gif: gifs/new wizard.gif
    speed: 8
    keywords: [":wiz:"]
  - gif: more/*.gif
    g: 8
"""
ANCHORED = """\
common: &grid {g: 8, speed: 8}
pack: {newer_clients: animate}
animations:
  - <<: [*grid, {name: wizard}]
    g: 20
    gif: gifs/new wizard.gif
    keywords: [":wiz:"]
  - {<<: *grid, gif: more/*.gif}
"""
SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "UTF-16": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE": lambda text: ("\ufeff# 巫师 🧙\n" + text).encode("utf-16-be"),
    "ANSI comment": lambda text: ("# 巫师\n" + text).encode("gbk"),
    "no last line end": str.rstrip,
    "trailing blanks": lambda text: text.replace("\n", " \t\n\t\n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "document marks": lambda text: f"---\n{text}...\n",
    "upper-case keys": lambda text: re.sub(r"(?m)^[ -]*\w+:", lambda key: key[0].upper(), text),
    "quoted numbers": lambda text: re.sub(r"(?m): (\d+)$", r': "\1"', text),
    "backslashes": lambda text: text.replace("/", "\\"),
    "backslashes in quotes": lambda text: re.sub(r"gif: ([^,}\n]*)", r'gif: "\1"', text.replace("/", "\\")),
    "JSON": lambda text: json.dumps(yaml.safe_load(text.replace("/", "\\")), indent="\t"),
}
TYPED = [
    ("newer_clients: animate", "Newer-Clients: Animate"),
    ("g: 20", "g: 0x14"),
    ("g: 20", "G-Code: 20.0"),
    ("g: 8", "g: 08"),
    ("gif: gifs", "file: .//gifs"),
    ("name: wizard", "name: “wizard”"),
    ("animations:\n", "defaults:\nanimations:\n  -\n  - ~\n"),
    ('[":wiz:"]', '":wiz:"'),
    ('[":wiz:"]', "\n      - :wiz:\n      -"),
    ("pack:", "x-notes: anything\npack:"),
    (CLEAN, ANCHORED),
]


@pytest.fixture
def clean(empty):
    empty.write("gifs/new wizard.gif", art.gif(3))
    empty.write("more/fire.GIF", art.gif(2))
    sha1 = empty.build(CLEAN).sha1
    (empty / "manifest.lock").unlink()
    (empty / "dist/emoji.json").unlink()
    return sha1


@pytest.mark.parametrize("way", SAVED)
def test_ways_of_saving(empty, clean, way):
    pack = empty.build(SAVED[way](CLEAN))
    assert (pack.sha1, pack.err) == (clean, "")


@pytest.mark.parametrize("name", ["manifest.yml", "manifest.lock"])
@pytest.mark.parametrize("save", [
    lambda text: text.encode("utf-16-le"), lambda text: text.encode("utf-16")[:-1],
    lambda text: text.encode("utf-16") + b"\x3d\xd8\n\0", lambda text: text + "\0"],
    ids=["UTF-16 with no mark", "half a unit", "half a pair", "zero byte"])
def test_a_file_in_no_known_encoding_is_refused(empty, clean, name, save):
    empty.build(CLEAN)
    empty.write(name, save((empty / name).read_text()))
    before = empty.snapshot("dist"), (empty / name).read_bytes()
    error = empty.run("build", "manifest.yml", status=1).stderr
    assert error.startswith(f"{name}: error: this is not a text file") and "save the file as UTF-8" in error
    assert (empty.snapshot("dist"), (empty / name).read_bytes()) == before


@pytest.mark.parametrize("old, new", TYPED)
def test_ways_of_typing(empty, clean, old, new):
    assert old in CLEAN
    pack = empty.build(CLEAN.replace(old, new))
    assert (pack.sha1, pack.err) == (clean, "")


@pytest.mark.parametrize("ending", ["gif", "PNG", "apng", "webp", "jpg", "jpeg", "jfif"])
def test_backslashes_in_a_quoted_path_without_a_key(empty, ending):
    empty.write(f"art/new.{ending}", art.gif(1))
    assert empty.build(f'- "art\\new.{ending}"').first["source"] == f"art/new.{ending}"


@pytest.mark.parametrize("example", ["demo", "classic"])
def test_ways_of_saving_an_example(empty, example):
    shutil.copytree(REPOSITORY / "assets/demo", empty / "art")
    text = (REPOSITORY / f"packs/{example}/manifest.yml").read_text().replace("../../assets/demo", "art")
    sha1 = empty.build(text).sha1
    assert {way: empty.build(save(text)).sha1 for way, save in SAVED.items()} == dict.fromkeys(SAVED, sha1)


@pytest.mark.parametrize("name, safe", [
    ("Party Parrot", "party_parrot"), ("巫师", "u5deb_u5e08"), ("../../x", "x"), ("a.b (1)", "a_b_1"),
    ("+", "u002b"), ("no", "no"), ("007", "007"), ("café-2", "caf_u00e9_-2")])
def test_names_stay_in_keywords_and_are_safe_in_paths(project, name, safe):
    animation = project.build(f"- gif: a.gif\n  name: {name}").first
    assert (animation["keywords"], animation["permission"]) == ([f":{name}:"], f"emoji.gif.{safe}")
    assert animation["textures"] == [f"assets/minecraft/textures/font/anim/{safe}_gif.png"]


JOINED, SPLIT = "caf\u00e9\uace0", "cafe\u0301\u1100\u1169"


@pytest.mark.parametrize("on_disk, typed", [(SPLIT, JOINED), (JOINED, SPLIT), (SPLIT, SPLIT)])
@pytest.mark.parametrize("source", ["gif: art/@/@.gif", "gif: art/@/@*.gif", "frames: art/@"])
def test_file_names_from_macos_give_keywords_that_can_be_typed(empty, on_disk, typed, source):
    empty.write(f"art/{on_disk}/{on_disk}.gif", art.gif(1))
    pack = empty.build("- " + source.replace("@", typed))
    assert (pack.first["name"], pack.first["id"]) == (JOINED, "caf_u00e9_uace0")
    assert pack.first["keywords"] == [f":{JOINED}:"]


def test_both_spellings_of_an_accent_are_one_name(project):
    assert project.build([{"gif": "a.gif", "keywords": SPLIT}]).first["keywords"] == [JOINED]
    assert "caf_u00e9_uace0" in project.refuse([{"gif": "a.gif", "name": name} for name in (JOINED, SPLIT)])


def test_accents_in_the_description_are_joined(project):
    pack = project.build({"pack": {"description": "Cafe\u0301"}, "animations": ["a.gif"]})
    assert pack.json("pack.mcmeta")["pack"]["description"] == "Caf\u00e9"


def test_long_names_get_short_distinct_ids(project):
    pack = project.build([{"gif": "a.gif", "name": "巫" * 60 + last} for last in "ab"])
    assert len({animation["id"] for animation in pack.animations.values() if len(animation["id"]) == 80}) == 2


@pytest.mark.parametrize("typed", ['"\\uE900"', "\ue900", "U+E900", "\\uE900", "0xE900", "59648"])
def test_ways_of_giving_a_character(project, typed):
    assert project.build(f"- gif: a.gif\n  char: {typed}").first["text"] == "\ue900"


@pytest.mark.parametrize("typed, permission", [
    ("false", None), ("No", None), ("true", "emoji.gif.a"), ("vip.emoji", "vip.emoji")])
def test_permission(project, typed, permission):
    config = project.build(f"- {{gif: a.gif, permission: {typed}}}").config()
    assert config["emoji"]["minecraft:gif_a"].get("permission") == permission


@pytest.mark.parametrize("manifest, place, cause", [
    ("animations:\n\t- gif: a.gif", "2:1", "indented with a tab"),
    ("- gif: a.gif\n\tname: x", "2:1", "indented with a tab"),
    ("- gif: a.gif\n  keywords: :wizard:", "2:", "keyword with colons"),
    ("- gif: a.gif\n  keywords: [:wizard:]", "2:", "keyword with colons"),
    ("- gif: *.gif", "1:", "put the pattern in quotes"),
    ("- gif:a.gif", "1:3", "no space after the colon"),
    ("animations:\n  -gif: a.gif", "2:3", "no space after the dash"),
    ("- gif：a.gif", "1:3", "full-width"),
    ("```yaml\n- gif: a.gif\n```", "1:1", "code fence"),
    ('- gif: "a.gif', "1:8", "close the quotes"),
    ("- gif: a.gif\n name: x", "2:2", "line up the keys"),
    ("- gif: *nothing", "1:8", "no anchor &nothing"),
    ("- &self {<<: *self}", "1:14", "no anchor &self"),
    ("- gif: a.gif\n---\n- gif: b.gif", "3:1", "second YAML document"),
    ("- gif: a.gif\n  name: a\x07", "2:10", "control characters"),
    ('- {gif: a.gif, name: "a\\0"}', "1:22", "U+0000"),
    ("- {gif: a.gif, name: 巫师}".encode("gbk"), "1:22", "not UTF-8"),
    ("just words", "1:1", "this is not a manifest"),
    ("animations:\n  gif: a.gif", "2:3", "start each entry with a dash"),
    ("pack: [a]\nanimations: [a.gif]", "1:7", "keys are expected"),
    ("animation: []", "1:1", "did you mean `animations`"),
    ("- gif: a.gif\n  spede: 3", "2:3", "did you mean `speed`"),
    ("- gif: a.gif\n  zzzzzzz: 3", "2:3", "unknown key `zzzzzzz`"),
    ("- gif: a.gif\n  plugins: nexo", "2:3", "move it under `pack`"),
    ("defaults: {gif: a.gif}", "1:12", "does not belong here"),
    ("- gif: a.gif\n  sheet: b.gif", "2:3", "two sources in one entry"),
    ("- name: x\n  gif: a.gif\n  name: y", "3:3", "given twice, first on line 1"),
    ("animations:\n  - a.gif\nanimations:\n  - b.gif", "3:1", "end of the section around line 2"),
    ("pack: {name: x}\nanimations: [a.gif]\npack: {plugins: nexo}", "3:1", "end of the section around line 1"),
    ("- {gif: a.gif, fps: 1, delay: 1}", "1:24", "set the same thing"),
    ("- name: x", "1:3", "has no source"),
    ("-gif: a.gif", "1:1", "no space after the dash"),
    ("- {gif: a.gif, g:1}", "1:16", "no space after the colon"),
    ("defaults:\npermission: false", "2:1", "under `defaults` or an entry"),
    ("pack:\n  plugins: nexo oraxen", "2:12", "several in brackets"),
    ("- gif: [a.gif, b.gif]", "1:8", "an entry of its own"),
    ("- gif: https://example.com/a.gif", "1:8", "download the file"),
    ("- gif: 'a*.gif'\n- gif: '*.gif'", "2:3", "(line 1) includes a.gif already"),
    ("defaults: {ascent: 9}\nanimations: [{gif: a.gif, height: 8}]", "1:20", "for the entry (line 2)"),
    ("- gif: A.gif", "1:8", "A.gif does not exist; did you mean a.gif?"),
    ("- gif: b.png", "1:8", "did you mean b.gif?"),
    ("- gif: gif/wizzard.gif", "1:8", "did you mean gifs/wizard.gif?"),
    ("- gif: nowhere/at/all.gif", "1:8", "relative to the manifest"),
    ("- gif: gifs", "1:8", "is a folder"),
    ("- gif: /dev/null", "1:8", "not an ordinary file"),
    ("- gif: '*.webp'", "1:8", "matches no files"),
    ("- {gif: '*.gif', name: x}", "1:24", "one name cannot serve the 3 files"),
    ("- {gif: a.gif, name: X y}\n- {gif: b.gif, name: x_y}", "2:22", "duplicate id `x_y`"),
    ("- {gif: a.gif}\n- {gif: b.gif, keywords: ':a:'}", "2:26", "duplicate keyword :a:"),
    ("- {gif: a.gif, char: x}\n- {gif: b.gif, char: x}", "2:22", "duplicate character U+0078"),
    ("- {gif: a.gif, image: b_gif}\n- b.gif", "2:3", "duplicate image b_gif"),
    ("- {gif: a.gif, image: ../x}", "1:23", "not an image id"),
    ("- {gif: a.gif, start: 2, end: 1}", "1:31", "not after `start`"),
    ("- {gif: a.gif, start: soon}", "1:23", "seconds from 0"),
    ("- gif: a.gif\n  background: #ffffff", "2:14", "a colour in quotes"),
    ("- {gif: a.gif, trim: 3}", "1:22", "true or false"),
    ("- {gif: a.gif, order: 0-10000}", "1:23", "limit of 10,000"),
    ("- {gif: a.gif, order: 1-}", "1:23", "or 0-5"),
    ("- {gif: a.gif, mode: sprite, height: 9}", "1:38", "shows every sprite alike"),
    ("- {gif: a.gif, permission: <category>}", "1:28", "its permission is empty"),
    ("- {frames: '*.gif', exclude: '*'}", "1:30", "leaves no frames"),
    ("- gif: '" + "{a,b}" * 7 + "'", "1:8", "limit of 64 choices"),
    ('- {gif: a.gif, keywords: "\\uD83D\\uDE80"}', "1:", "write the character itself"),
    ("- {gif: a.gif, ascent: 12}", "1:24", "`ascent` 12 is above `height` 11"),
    ("- {gif: a.gif, g: 20, fps: 5}", "1:28", "grid mode, set by `g`, cannot use this `fps`"),
    ("- {gif: a.gif, g: 2, speed: 5}", "1:29", "legacy mode, set by `g`, cannot use this `speed`"),
    ("- {gif: a.gif, mode: timeline, tier: 1}", "1:38", "cannot use this `tier`"),
    ("- {gif: a.gif, mode: grid, g: 3}", "1:31", "1 to 5 is legacy"),
    ("- {gif: a.gif, speed: 1, pages: 2}", "1:33", "cannot use this `pages`"),
    ("- {gif: a.gif, row: 1}", "1:21", "is for cutting a `sheet`"),
    ("- {gif: a.gif, g: 20, size: 256}", "1:29", "the largest `size` is 255"),
    ("- {gif: a.gif, g: 51}", "1:19", "a whole number from 1 to 50"),
    ("- {gif: a.gif, speed: 1.5}", "1:23", "from 1 to 255, or auto"),
    ("- gif: a.gif\n  g: #fd1400", "2:5", "`g` has no value"),
    ("- {gif: a.gif, height: [1]}", "1:24", "cannot be a list"),
    ("- {gif: a.gif, fit: fill}", "1:21", "contain, stretch or cover"),
    ("- gif: a.gif\n  fps: 12,5", "2:8", "like 12.5"),
    ("- {gif: a.gif, delay: [1, 0]}", "1:23", "cannot hold 0"),
    ("- {gif: a.gif, delay: [1, 2]}", "1:23", "2 values for 4 frames"),
    ("- {gif: a.gif, order: [4]}", "1:23", "use 0 to 3"),
    ("- {gif: a.gif, order: []}", "1:23", "empty list"),
    ("- {sheet: a.gif, cut: 4}", "1:23", "like 4x2"),
    ("- {gif: a.gif, char: ab}", "1:22", "one visible character"),
    ("- {gif: a.gif, font: '../x'}", "1:22", "not a font id"),
    ("- {gif: a.gif, states: [walk]}", "1:24", "takes a name for each state"),
    ("- {gif: a.gif, states: {x: {name: y}}}", "1:29", "does not belong here"),
    ("pack: {name: ../x}\nanimations: [a.gif]", "1:14", "cannot be a file's name"),
    ("pack: {namespace: ..}\nanimations: [a.gif]", "1:19", "not a namespace"),
    ("pack: {plugins: [oraxn]}\nanimations: [a.gif]", "1:18",
     "craftengine, nexo, oraxen, itemsadder, skript, styledchat, geyser or discordsrv"),
    ("pack: {icon: manifest.yml}\nanimations: [a.gif]", "1:14", "not a GIF, PNG"),
])
def test_faults_are_named(project, manifest, place, cause):
    project.write("gifs/wizard.gif", art.gif())
    first_line = project.refuse(manifest).splitlines()[0]
    assert first_line.startswith(f"manifest.yml:{place}") and ": error: " in first_line and cause in first_line
    assert not (project / "dist/emoji.zip").exists() and not (project / "manifest.lock").exists()


@pytest.mark.parametrize("manifest, cause", [
    (None, "does not exist"), ("", "lists no animations"), ("animations: []", "lists no animations"),
    (art.gif(), "not a text file")], ids=["missing", "empty", "no entries", "image"])
def test_no_manifest(empty, manifest, cause):
    message = empty.refuse(manifest)
    assert message.startswith("manifest.yml: error: ") and cause in message


def test_a_manifest_that_notepad_renamed(empty):
    empty.write("manifest.yml.txt", "[]")
    assert "but manifest.yml.txt does" in empty.refuse()


@pytest.mark.parametrize("keys, warning", [
    ('keywords: ":a:, :b:"', "read as one keyword"), ('name: ":a:"', "colons of its own"),
    ("char: a", "in all of the game's text"), ("permission: flase", "read as a permission"),
    ("permission: open to all", "read as a permission"), ("g: 20, size: 129", "one cell"),
    ("char: é", "in all of the game's text"), ("char: ★", "in all of the game's text"),
    ('keywords: ":a:，:b:"', "read as one keyword"), ('keywords: ":a: "', "the space at the end"),
    ("font: 'my:aux'", "Windows cannot"), ("image: com1", "Windows cannot")])
def test_likely_mistakes_get_a_warning(project, keys, warning):
    message = project.build(f"- {{gif: a.gif, {keys}}}").err
    assert message.startswith("manifest.yml:1:") and ": warning: " in message and warning in message


def test_an_inherited_mistake_is_told_once(project):
    assert project.build("defaults: {permission: flase}\nanimations: [a.gif, b.gif]").err.count("warning") == 1


def test_one_run_shows_every_fault_with_its_line(project):
    project.write("bad.gif", "")
    errors = project.refuse("- {name: 巫, gif: a.gif, g: 99}\n- gif: gone.gif\n  tier: 9\n- gif: bad.gif\n")
    assert re.findall(r"(?m)^manifest.yml:(\d+):\d+: error", errors) == ["1", "3", "2", "4"]
    assert "    1 | - {name: 巫, gif: a.gif, g: 99}\n      | " + " " * 28 + "^\n" in errors


@pytest.mark.parametrize("key, name, warned", [
    ("name", "CON", True), ("name", "nul.v2", True), ("name", "mine ", True), ("namespace", "lpt1", True),
    ("name", "console", False), ("name", "com", False)])
def test_names_that_windows_refuses(project, key, name, warned):
    project.write("manifest.yml", {"pack": {key: name}, "animations": ["a.gif"]})
    assert ("Windows cannot" in project.run("build", ".").stderr) == warned


def test_a_keyword_that_starts_another(project):
    entries = [{"gif": f"{name}.gif", "keywords": word} for name, word in zip("abc", ["+wave", "+waveback", "+x"])]
    assert "+waveback starts with +wave," in project.build({"pack": {"plugins": "oraxen"}, "animations": entries}).err
    assert project.build(entries).err == ""


@pytest.mark.parametrize("typed", ["!wave", "[!wave ]", "\n    - !wave"])
def test_a_keyword_that_looks_like_a_tag(project, typed):
    assert project.build(f"- gif: a.gif\n  keywords: {typed}").first["keywords"] == ["!wave"]


@pytest.mark.parametrize("typed, text", [
    (r"""'see "art\new.gif"'""", r'see "art\new.gif"'), (r'see "art\new.gif"', r'see "art\new.gif"'),
    ('|-\n    gif: "art\\new.gif"', r'gif: "art\new.gif"'), (r'"a\nb \"c\td.gif\""', 'a\nb "c\td.gif"'),
    (r'"one\ntwo.gif"', "one\ntwo.gif")])
def test_backslashes_outside_paths_stay(project, typed, text):
    project.write("art/new.gif", art.gif())
    pack = project.build(f'pack:\n  description: {typed}\nanimations:\n  - "art\\new.gif"')
    assert (pack.json("pack.mcmeta")["pack"]["description"], pack.first["source"]) == (text, "art/new.gif")


@pytest.mark.parametrize("typed, played", [
    ("0-2", [0, 1, 2]), ("[3-1, 2]", [3, 2, 1, 2]), ("0 – 1, 3", [0, 1, 3])])
def test_ranges_in_order(project, typed, played):
    assert project.build(f"- gif: a.gif\n  order: {typed}").played() == played


def test_the_first_of_merged_states_wins(project):
    pack = project.build("""x-sets: [&one {up: {order: 1}, down: {order: 1}}, &two {up: {order: 2}, left: {order: 2}}]
animations: [{gif: a.gif, states: {<<: [*one, *two], down: {order: 3}}}]""")
    assert {name: pack.played(name) for name in pack.animations} == {"a_up": [1], "a_left": [2], "a_down": [3]}


@pytest.mark.parametrize("keys", [{"cut": "100x100"}, {"order": "0-9999"}])
def test_frames_over_all_states_are_limited(project, keys):
    errors = project.refuse([{"sheet": "a.gif", **keys, "states": {f"s{n}": {} for n in range(201)}}])
    assert errors.count("error") == 1 and "limit of 2,000,000 frames" in errors


def test_an_emoji_may_have_a_name_that_windows_refuses(project):
    entries = [{"gif": "a.gif", "name": "CON"}, {"gif": "b.gif", "name": "nul", "mode": "sprite", "category": "aux"}]
    plugins = ["craftengine", "nexo", "oraxen", "itemsadder"]
    pack = project.build({"pack": {"plugins": plugins}, "animations": entries})
    assert pack.first["keywords"] == [":CON:"]
    paths = [*project.snapshot("dist"), *pack.files]
    assert [path for path in paths if re.search(r"(?i)(^|/)(con|nul|aux)(\.|/|$)", path)] == []


@pytest.mark.parametrize("typed, keywords", [("false", []), ("False", []), ('"false"', ["false"]), ("no", ["no"])])
def test_keywords_may_be_false(project, typed, keywords):
    pack = project.build(f"defaults: {{keywords: {typed}}}\nanimations: [a.gif, {{gif: b.gif, keywords: ':b:'}}]")
    assert [animation["keywords"] for animation in pack.animations.values()] == [keywords, [":b:"]]


@pytest.mark.parametrize("style", ["|", ">", "|+", "|-"])
def test_a_block_scalar_is_its_text(project, style):
    values = dict(gif="a.gif", name="wave", keywords=":hi:", hover="Hello", height="12", fit="cover")
    first = project.build("-\n" + "".join(f"  {key}: {style}\n    {text}\n\n" for key, text in values.items())).first
    assert [first[key] for key in ("name", "keywords", "hover", "height")] == ["wave", [":hi:"], "Hello", 12]


@pytest.mark.parametrize("typed, hover", [('"yes"', "yes"), ("'true'", "true"), ("true", ":a:"), ('"no"', "no")])
def test_a_hover_in_quotes_is_text(project, typed, hover):
    assert project.build(f"- {{gif: a.gif, hover: {typed}}}").first["hover"] == hover
