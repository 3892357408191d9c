"""The steps that a build prints, and the key `releases`."""
import json
import re

import art
import pytest
from project import zip_bytes

PLUGINS = ["craftengine", "nexo", "oraxen", "itemsadder", "skript", "styledchat", "geyser", "discordsrv"]


def steps_of(pack):
    return pack.out.split("\n\n")[1].splitlines()


@pytest.mark.parametrize("plugin", PLUGINS)
def test_steps_name_only_what_the_user_has_and_set_before_they_reload(project, plugin):
    pack = project.build({"pack": {"plugins": [plugin], "shaders": "include" if plugin == "geyser" else "patch"},
                          "animations": ["a.gif", {"gif": "b.gif", "g": 9}]})
    assert "docs/" not in pack.out
    assert [path for path in re.findall(r"dist/[\w/.]*\w", pack.out) if not (project / path).exists()] == []
    [reload] = [number for number, line in enumerate(steps_of(pack)) if line.startswith("  Then r")]
    assert not [line for line in steps_of(pack)[reload:] if re.match("  In (plugins|config)/", line)]


def test_the_summary_stays_short(project):
    entries = [{"gif": "a.gif", "name": f"e{number}"} for number in range(30)]
    assert len(steps_of(project.build({"pack": {"plugins": PLUGINS}, "animations": entries}))) == 2
    whole = project.build(None, "--steps")
    assert whole.out.count("  Then r") == len(PLUGINS)
    assert re.findall(r"permission set (emoji\S+) true", whole.out) == whole.report["permissions"] + ["emoji.gif.*"]
    assert len(steps_of(project.build({"pack": {"plugins": ["nexo"]}, "animations": entries}))) <= 12


def test_a_manifest_that_names_no_plugin_is_told_of_the_others(project):
    assert "These steps are for CraftEngine" in project.build("[a.gif]").out
    assert "CraftEngine" not in project.build("pack: {plugins: []}\nanimations: [a.gif]").out


def judged(project, path="dist/emoji.zip", *flags):
    return [row["name"] for row in json.loads(project.run("verify", path, "--json", *flags).stdout)["releases"]]


@pytest.mark.parametrize("typed, names", [
    ("26.2", ["26.2"]), ("1.21.10 – 26.1.2", ["1.21.9, 1.21.10", "1.21.11", "26.1"]), ("26.3+", ["26.3", "26.4"]),
    ("[1.8-1.20.1, 1.21]", ["1.20.1", "1.21, 1.21.1"]), ("26.4 to 27.1", ["26.4"]),
    ("1.20.x", ["1.20.1", "1.20.2", "1.20.3, 1.20.4", "1.20.5, 1.20.6"])])
def test_verify_speaks_of_the_packs_releases(project, typed, names):
    project.build(f"pack:\n  releases: {typed}\nanimations: [a.gif]")
    assert judged(project) == names == judged(project, "dist/craftengine/emoji/resourcepack")
    assert len(judged(project, "dist/emoji.zip", "--releases", "all")) > 15


@pytest.mark.parametrize("typed", ["latest", "26", "1.19.4", "27.1", "26.2-1.21.4", "1.21.4-", "1.21.4.1"])
def test_releases_that_are_none(project, typed):
    assert f'`releases` cannot be "{typed}"' in project.refuse(f"pack: {{releases: {typed}}}\nanimations: [a.gif]")


@pytest.mark.parametrize("shader", ["#version 150\n#moj_import <gone.glsl>\nvoid main() {}\n",
                                    "#version 150\n#define START main\nvoid START() {}\n"])
def test_a_fault_on_other_releases_is_not_told(project, shader):
    project.write("old.zip", zip_bytes({"pack.mcmeta": {"pack": {"pack_format": 15, "description": ""}},
                                        "assets/minecraft/shaders/core/rendertype_text.vsh": shader}))
    project.write("manifest.yml", "pack: {base: old.zip}\nanimations: [a.gif]")
    assert "1.20.1" in project.run("build", ".", status=None).stderr
    project.write("s.gif", art.gif(2))
    pack = project.build("pack: {base: old.zip, releases: 26.2}\nanimations: [a.gif, {gif: s.gif, mode: sprite}]",
                         "--strict")
    assert "1.2" not in pack.out.split("\n", 1)[1]
