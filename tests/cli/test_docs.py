"""The manual's commands, manifests, links and tables, run against the program."""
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
from project import PACKGEN, REPOSITORY, environment, zip_bytes

PAGES = sorted([*REPOSITORY.glob("README*.md"), *REPOSITORY.glob("docs/**/*.md")])


def read(name):
    [page] = REPOSITORY.glob(f"docs/*/{name}")
    return page.read_text()


def blocks(text):
    found = re.findall(r"(?ms)^ *```(\w+)\n(.*?)^ *```", text)
    return [(language, textwrap.dedent(body)) for language, body in found]


def rows(text, heading):
    table = re.search(rf"(?s)## {heading}\n.*?\|---[^\n]*\n(.*?)(\n\n|$)", text)[1]
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in table.splitlines()]


@pytest.fixture
def reader(empty):
    """The folder that the manual assumes, built once."""
    for name in "wizard.gif", "gifs/wizard.gif", "gifs/fire.gif", "discord/party.gif":
        empty.write(name, art.gif())
    empty.write("server/plugins/CraftEngine/config.yml", "")
    empty.write("hero.png", art.grid(4, 4, (8, 8)))
    empty.write("other-pack.zip", zip_bytes({"pack.mcmeta": {"pack": {"pack_format": 15, "description": ""}}}))
    empty.build("- gif: gifs/wizard.gif")
    return empty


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
    for language, body in blocks(text):
        if language == "yaml":
            reader.build(body if "animations" in yaml.safe_load(body) else body + "animations: [gifs/wizard.gif]")
        for line in body.splitlines() if language == "sh" else []:
            run_line(reader, line)


def test_tellraw_lines_draw_the_first_emoji(reader):
    first = reader.build().first
    [(_, plain)] = [block for block in blocks(read("no-plugin.md")) if block[0] == "mcfunction"]
    assert plain.strip() == first["tellraw"]
    components = [json.loads(body.removeprefix("/tellraw @a ")) for _, body in blocks(read("control-colours.md"))]
    assert components == [dict(text=first["text"], font=first["font"], color=color)
                          for color in ("#f80002", f"#f9{6000:04x}", f"#fa{6000:04x}")]


def test_the_lock_file_shown_opens(reader):
    reader.write("manifest.lock", blocks(read("lock-file.md"))[0][1])
    assert reader.build("[gifs/fire.gif]").first["text"] == "\ue805"


def test_every_key_and_field_is_documented(reader):
    keys = re.findall(r"(?m)^  (\w+)", reader.run("help", "keys").stdout)
    assert len(keys) > 40
    assert [key for key in keys if not re.search(rf"`{key}`|\n{key}:", read("manifest.md"))] == []
    pack = reader.build()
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
