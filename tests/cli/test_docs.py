"""The manual's commands, manifests, links and tables, run against the program."""
import collections
import json
import re
import shlex
import shutil
import signal
import subprocess
import textwrap

import art
import pytest
import yaml
from project import PACKGEN, REPOSITORY, Project, environment, zip_bytes

PAGES = sorted([*REPOSITORY.glob("README*.md"), *REPOSITORY.glob("docs/**/*.md")])
OTHER_PACK = zip_bytes({"pack.mcmeta": {"pack": {"pack_format": 15, "description": ""}}})


def read(name):
    [page] = REPOSITORY.glob(f"docs/*/{name}")
    return page.read_text()


def blocks(text):
    found = re.findall(r"(?ms)^ *```(\w+)\n(.*?)^ *```", text)
    return [(language, textwrap.dedent(body)) for language, body in found]


def commands(text):
    return "".join(body for language, body in blocks(text) if language == "sh")


def rows(text, heading):
    table = re.search(rf"(?s)## {heading}\n.*?\|---[^\n]*\n(.*?)(\n\n|$)", text)[1]
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in table.splitlines()]


@pytest.fixture
def reader(empty):
    """The folders that the manual assumes, before `init`."""
    for name in "wizard.gif", "party.gif", "campfire.gif", "gifs/wizard.gif", "gifs/vip/crown.gif":
        empty.write(name, art.gif())
    empty.write("cats.zip", zip_bytes({"cat.gif": art.gif(5)}))
    empty.write("other-pack.zip", OTHER_PACK)
    empty.write("server/plugins/Nexo/glyphs/mine.yml", "top: {gif: 'nexo:top.gif', type: SPRITE, permission: ''}")
    empty.write("server/plugins/Nexo/pack/assets/nexo/textures/top.gif", art.gif(3))
    return empty


def start(reader):
    """The project that the guides start from."""
    reader.run("init", "gifs")
    project = Project(reader / "gifs")
    project.build()
    return project


def supply(project, example):
    """Writes the files that an example names."""
    files = {"hero.png": art.grid(4, 4, (8, 8)), "other-pack.zip": OTHER_PACK, "discord/party.gif": art.gif()}
    for name in re.findall(r"\w[\w/-]*\.(?:gif|png|zip)\b", example.split("url:")[0]):
        project.write(name, files.get(name) or art.gif(size=(176, 71) if name == "shop.gif" else (8, 8)))


def add_lines(project, example):
    """Puts an example's lines at the end of their sections, as the first guide tells its reader to."""
    text = (project / "manifest.yml").read_text()
    for section, lines in re.findall(r"(?m)^(\w+):\n((?: .*\n)+)", example):
        end = re.search(rf"(?m)^{section}:\n( .*\n)+", text).end()
        text = text[:end] + lines + text[end:]
    supply(project, example)
    return project.build(text)


def run_until_ready(project, words):
    """For the commands that stay running. A free port stands in for the default, which may be taken."""
    port = ["--port", "0"] if words[0] == "studio" else []
    with subprocess.Popen([PACKGEN, *words, *port], cwd=project.folder, env=environment(), text=True,
                          stdout=subprocess.PIPE) as process:
        assert any("http://" in line or "Watching" in line for line in process.stdout)
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert process.returncode == 0


def run_line(project, line):
    words = shlex.split(line.removeprefix("sudo "), comments=True)
    if words[:1] == ["packgen"] and ("studio" in words or "--watch" in words):
        run_until_ready(project, words[1:])
    elif words[:1] == ["packgen"]:
        project.run(*words[1:])
    elif words[:1] == ["make"]:
        # tests/release runs the targets that install; here they only have to exist.
        rules = "\n".join(path.read_text() for path in [REPOSITORY / "Makefile", *REPOSITORY.glob("mk/*.mk")])
        assert [word for word in words[1:] if word.isalpha() and f"\n{word}:" not in rules] == []
    elif words:
        assert (REPOSITORY / words[0]).exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(REPOSITORY)))
def test_a_page_can_be_followed(reader, page):
    text = page.read_text()
    for target, anchor in re.findall(r"\]\((?!http|\.\./\.\./releases)([^)#]+)#?([^)]*)\)", text):
        assert (page.parent / target).exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", (page.parent / target).read_text())
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    # A page with `init` in a command is followed from the very start.
    project = Project(reader / "gifs") if "\npackgen init" in "\n" + commands(text) else start(reader)
    for language, body in blocks(text):
        if language == "yaml" and page.parent.name == "guide":
            assert add_lines(project, body).err == ""
        elif language == "yaml":
            whole = Project(reader / f"example {len(body)}")
            supply(whole, body + " discord/party.gif")
            whole.build(body)
        for line in body.splitlines() if language == "sh" else []:
            run_line(reader, line)


def test_the_index_names_every_page():
    index = (REPOSITORY / "docs/README.md").read_text()
    pages = [f"{page.parent.name}/{page.name}" for page in REPOSITORY.glob("docs/*/*.md")]
    assert [page for page in pages if f"({page})" not in index] == []


def test_no_sentence_stands_twice():
    found = collections.defaultdict(list)
    for page in REPOSITORY.glob("docs/*/*.md"):
        # A sentence that sends the reader to the first guide is each guide's way in.
        for sentence in re.split(r"[.:|]\s|\n\n", re.sub(r"(?s)```.*?```", "", page.read_text())):
            words = re.findall(r"\w+", re.sub(r"\]\(.*?\)", "", sentence).lower())
            if len(words) > 7 and "start.md" not in sentence:
                found[" ".join(words)].append(page.name)
    assert {sentence: pages for sentence, pages in found.items() if len(pages) > 1} == {}


def test_both_readmes_have_the_same_links_commands_and_limits():
    def outline(name):
        text = (REPOSITORY / name).read_text()
        return (re.findall(r"\]\((?!README)(.*?)\)", text), re.sub(r" *#.*", "", commands(text)),
                [re.findall(r"\d+(?:\.\d+)*", limit) for limit in text.split("\n## ")[1].split("\n- ")])

    assert outline("README.zh-CN.md") == outline("README.md")


def test_the_first_emoji_has_the_size_of_chat_and_is_open_to_all(reader):
    wizard = start(reader).build().animations["wizard"]
    assert (wizard["height"], wizard["keywords"], wizard["permission"]) == (11, [":wizard:"], None)


def test_each_recipe_is_one_character_of_the_size_that_it_promises(reader):
    project = start(reader)
    packs = [add_lines(project, body) for language, body in blocks(read("recipes.md")) if language == "yaml"]
    made = {name.lower(): one for name, one in packs[-1].animations.items() if not one["keywords"]}
    assert [name for name, one in made.items() if len(one["text"]) != 1 or not one["permission"]] == []
    assert {name: (one["height"], one["ascent"]) for name, one in made.items()} == {
        "owner": (7, 7), "banner": (4 * 9, 7), "portal": (60, 60), "welcome": (16, 13), "legendary": (8, 7),
        "shop": (17 + 3 * 18, 6 + 7)}  # A chest's title is 6 below its top, and a line's top 7 above its baseline.
    assert (made["shop"]["frame_width"], made["shop"]["frame_height"]) == (176, 71)


def test_the_recipes_show_the_text_that_the_build_prints(empty):
    empty.write("banner.gif", art.gif())
    shown = re.findall(r"(?m)^\| (\w+)[^|]*\| `([^`]*banner[^`]*)` \|", read("recipes.md"))
    assert len(shown) == 4
    for plugin, text in shown:
        pack = empty.build({"pack": {"plugins": [plugin]}, "animations": [{"gif": "banner.gif", "keywords": False}]})
        assert text in pack.out


def test_tellraw_lines_draw_the_first_emoji(reader):
    first = reader.build("[wizard.gif]").first
    title, lore = [body.strip() for language, body in blocks(read("recipes.md")) if language == "mcfunction"]
    assert title == first["tellraw"].replace("/tellraw @a", "/title @a title")
    assert [line["text"] for line in json.loads(lore.split("lore=")[1][:-1])] == [first["text"]]
    [(_, plain)] = [block for block in blocks(read("no-plugin.md")) if block[0] == "mcfunction"]
    assert plain.strip() == first["tellraw"]
    components = [json.loads(body.removeprefix("/tellraw @a ")) for _, body in blocks(read("control-colours.md"))]
    assert components == [dict(text=first["text"], font=first["font"], color=color)
                          for color in ("#f80002", f"#f9{6000:04x}", f"#fa{6000:04x}")]


def test_the_lock_file_shown_opens(reader):
    reader.write("manifest.lock", blocks(read("lock-file.md"))[0][1])
    assert reader.build("[party.gif]").first["text"] == "\ue805"


def test_every_key_and_field_is_documented(reader):
    keys = re.findall(r"(?m)^  (\w+)", reader.run("help", "keys").stdout)
    assert len(keys) > 40
    assert [key for key in keys if not re.search(rf"`{key}`|\n{key}:", read("manifest.md"))] == []
    pack = reader.build("[wizard.gif]")
    assert [field for field in [*pack.report, *pack.first] if f"`{field}`" not in read("outputs.md")] == []


def stated_defaults(text):
    """Each key of the manual's tables whose default is a plain value, with that value."""
    found = re.findall(r"(?m)^\| `(\w+)` \| (`[^`<]+`|\d+) \|", text)
    return {key: yaml.safe_load(value.strip("`")) for key, value in found}


def test_a_key_set_to_the_default_in_the_manual_changes_nothing(empty):
    tables = read("manifest.md").split("## Animation keys")[1]
    animation_keys, pack_keys = map(stated_defaults, tables.split("## Pack keys"))
    assert len(animation_keys) > 6 and len(pack_keys) > 3
    empty.write("a.gif", art.gif())

    def built(pack, entry):
        shutil.rmtree(empty / "dist", ignore_errors=True)
        (empty / "manifest.lock").unlink(missing_ok=True)
        result = empty.build({"pack": pack, "animations": [{"gif": "a.gif", **entry}]})
        return result.report, sorted(result.folder.rglob("*"))

    plain = built({}, {})
    assert [key for key, value in animation_keys.items() if built({}, {key: value}) != plain] == []
    assert [key for key, value in pack_keys.items() if built({key: value}, {}) != plain] == []


def test_the_tables_are_true(empty):
    tables = read("tables.md")
    empty.write("a.gif", art.gif(130))

    def build(entries):
        return list(empty.build([{"gif": "a.gif", "name": str(n), **keys} for n, keys in enumerate(entries)])
                    .animations.values())

    def rate(animation):
        return f"{1000 * animation['frames'] / animation['loop_ms']:.2f}"

    codes = rows(tables, "Colour codes")
    assert codes == [[str(a["g"]), a["color"], a["mode"], rate(a) if a["g"] < 6 else "by speed"]
                     for a in build({"g": row[0]} for row in codes)]
    for speed, *rates in rows(tables, "Grid speeds"):
        assert rates == [rate(a) for a in build({"speed": speed, "tier": tier} for tier in (1, 2, 3))]
    for size, *counts in rows(tables, "Grid cells"):
        assert counts == [str(a["frames"]) for a in build([{"size": size, "g": 20}])]
    overlays = empty.build().json("pack.mcmeta")["overlays"]["entries"]
    listed = rows(tables, "Supported releases")[1:]
    assert [(entry["directory"], entry["formats"][0]) for entry in overlays] == [
        (overlay.split("`")[0], int(formats.split()[0])) for _, formats, overlay in listed]
