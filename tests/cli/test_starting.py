"""packgen init and packgen add."""
import os

import art
import pytest


def test_init_builds_at_once(empty):
    for number in range(12):
        empty.write(f"cat{number}.GIF" if number % 2 else f"cat{number}.gif", art.gif())
    for name in "no.png", "#1: *odd*.webp", "more/cat1.gif", "download", "123456789012.png", "123456789013.png":
        empty.write(name, art.gif())
    for name in "run/frame1.png", "run/frame2.png", "ids/123456789014.png", "ids/123456789015.png":
        empty.write(name, art.flat(1))
    empty.write("lava.png", art.grid(1, 3, (8, 8)))
    empty.write("lava.png.mcmeta", {"animation": {}})
    empty.write("broken.png", "<html>")
    empty.write("notes.txt", "hello")
    empty.write("README", "hello")
    result = empty.run("init")
    assert "22 animations" in result.stdout
    assert result.stderr.startswith("broken.png: warning: left out: this is a web page")
    assert [line.partition(":")[0] for line in result.stderr.splitlines()] == ["broken.png", "notes.txt", "README"]
    pack = empty.build()
    assert len(pack.animations) == 22 and {"no", "#1: *odd*", "cat1", "more_cat1", "download"} <= set(pack.animations)
    assert (pack.animations["run"]["steps"], pack.animations["lava"]["steps"]) == (2, 3)
    assert {animation["permission"] for animation in pack.animations.values()} == {None}
    assert (empty / "manifest.yml").read_text().count("cat1") == 3


def test_init_passes_over_outputs_and_keeps_a_manifest(project):
    project.build("[a.gif]")
    assert "exists already" in project.run("init", ".", status=1).stderr
    assert (project / "manifest.yml").read_text() == "[a.gif]"
    (project / "manifest.yml").unlink()
    assert project.run("init").stderr == ""
    assert list(project.build().animations) == ["a", "b", "c"]


def test_init_knows_sheets_and_unrelated_stills(project):
    project.run("sprite", "a.gif", "classic.png")
    project.write("stills/pepe1.png", art.flat(1, (8, 8)))
    project.write("stills/pepe2.png", art.flat(2, (9, 8)))
    project.run("init")
    pack = project.build()
    assert (pack.played("classic"), pack.played("pepe2"), pack.err) == ([0, 1, 2, 3] * 4, [2], "")
    assert "did not exist" in project.run("init", "typo").stdout


def test_init_then_add(project):
    assert "packgen add 'new pack/manifest.yml'" in project.run("init", "new pack").stdout
    assert "Added :a:" in project.run("add", "new pack", "a.gif").stdout
    assert (project / "new pack/manifest.yml").read_text().endswith('}"\n  - gif: "../a.gif"\n')
    project.run("build", "new pack")


@pytest.mark.parametrize("before, after", [
    ("# top\nanimations:\n    - gif: a.gif  # mine\n      # height: 3\n\n# pack\npack: {name: emoji}\n",
     "# top\nanimations:\n    - gif: a.gif  # mine\n      # height: 3\n    - gif: b.gif\n\n# pack\n"
     "pack: {name: emoji}\n"),
    ("animations:\n- gif: a.gif\n  order:\n  - 1", "animations:\n- gif: a.gif\n  order:\n  - 1\n- gif: b.gif"),
    ("- gif: a.gif\r\n-\r\n", "- gif: a.gif\r\n-\r\n- gif: b.gif\r\n"),
    ("- gif: a.gif\n  name: >-\n    x\n", "- gif: a.gif\n  name: >-\n    x\n- gif: b.gif\n"),
    ("animations: [a.gif] # list", "animations: [a.gif, {gif: b.gif}] # list"),
    ("animations: []\n", "animations: [{gif: b.gif}]\n"),
    ("animations:\ndefaults: {}\n", "animations:\n  - gif: b.gif\ndefaults: {}\n"),
    ("# nothing", "# nothing\nanimations:\n  - gif: b.gif"),
    ("animations: ~\n", "animations:\n  - gif: b.gif\n"),
    ("animations: null # none yet\n", "animations: # none yet\n  - gif: b.gif\n"),
    ("{pack: {}}", "{pack: {}, animations: [{gif: b.gif}]}"),
])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_add_keeps_comments_and_layout(project, before, after, encoding):
    project.write("manifest.yml", before.encode(encoding))
    project.run("add", "manifest.yml", "b.gif")
    assert (project / "manifest.yml").read_bytes() == after.encode(encoding)


def test_add_with_options(project):
    project.write("manifest.yml", "# 🧙\n- gif: a.gif\n".encode("utf-16"))
    for number in range(3):
        project.write(f"run/{number}.png", art.moving(number))
    name = 'x: "y" #z\n- gif: c.gif'
    project.run("add", "manifest.yml", project / "b.gif", "--name", name, "--g", "9", "--speed", "auto", "--tier", "2")
    project.run("add", "manifest.yml", "run/")
    pack = project.build()
    assert list(pack.animations) == ["a", name, "run"]
    assert [pack.animations[name][key] for key in ("source", "g", "speed", "tier")] == ["b.gif", 9, 26, 2]


def test_add_finds_a_file_beside_the_manifest(empty):
    empty.write("pack/manifest.yml", "animations:\n")
    empty.write("pack/art/lava.png", art.grid(1, 3, (8, 8)))
    empty.write("pack/art/lava.png.mcmeta", {"animation": {}})
    empty.run("add", "pack", "art\\lava.png")
    assert (empty / "pack/manifest.yml").read_text() == "animations:\n  - sheet: art/lava.png\n"


def test_names_that_are_not_utf8(empty):
    empty.write(os.fsdecode(b"caf\xe9.gif"), art.gif())
    assert "its name cannot be written in a manifest" in empty.run("init").stderr
    assert empty.build("- gif: '*.gif'").first["id"] == "caf_ufffd"


@pytest.mark.parametrize("manifest, words, cause", [
    ("- gif: a.gif", "a.gif", "duplicate id `a`"),
    ("- gif: a.gif", "b.gif --name A", "duplicate id `a`"),
    ("- gif: a.gif", "gone.gif", "gone.gif: error: cannot read"),
    ("- gif: a.gif", "manifest.yml", "not a GIF"),
    ("- gif: a.gif", "b.gif --g 1 --speed 3", "cannot use"),
    ("- gif: a.gif\n  g: 0", "b.gif", "manifest.yml:2:6: error"),
    ("- gif: a.gif", "b.gif gone.gif", "gone.gif: error: cannot read"),
    ("- gif: a.gif", "b.gif c.gif --name x", "one name cannot serve 2 pictures"),
    ("animations: a.gif", "b.gif", "`animations` is not a list"),
])
def test_add_refuses(project, manifest, words, cause):
    project.write("manifest.yml", manifest)
    assert cause in project.run("add", "manifest.yml", *words.split(), status=1).stderr
    assert (project / "manifest.yml").read_text() == manifest
