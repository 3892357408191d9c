"""The two promises: a project saved with commit 4433e04 opens whole, and gives what it gave then."""
import json
import re
import shutil

import pytest
import sheets
import yaml
from project import REPOSITORY, Pack, Project, picture

SAVED = REPOSITORY / "tests/released/4433e04"

# The prose of a report may be reworded, and its MiniMessage no longer has tags that older servers print.
REWORDED = {"given_up", "minimessage"}

# What follows from how a timeline is stored.
OF_THE_FORMAT = {"bytes", "textures", "text", "tellraw"}

FLAGS = {
    "build": "-o --output -j --jobs --watch --locked --no-cache --json -q --quiet",
    "add": "--name --g --speed --tier", "sprite": "--speed --tier --size --verify", "preview": "-o",
    "studio": "--port", "init": "", "verify": "",
}


@pytest.fixture(scope="module")
def saved():
    return SAVED


@pytest.fixture(scope="module")
def rebuilt(saved, tmp_path_factory):
    project = Project(shutil.copytree(saved, tmp_path_factory.mktemp("released") / "project"))
    return Pack(project / "dist", project.run("build", ".", "--locked"), "chat")


def test_the_lock_file_stays_as_it_is(saved, rebuilt):
    assert (rebuilt.folder.parent / "manifest.lock").read_bytes() == (saved / "manifest.lock").read_bytes()


def test_the_report_keeps_its_fields(saved, rebuilt):
    old = json.loads((saved / "report.json").read_text())
    assert set(old) <= set(rebuilt.report) and rebuilt.report["format"] == old["format"]
    assert list(rebuilt.animations) == [animation["name"] for animation in old["animations"]]
    for was in old["animations"]:
        now = rebuilt.animations[was["name"]]
        assert set(was) <= set(now)
        kept = set(was) - REWORDED - (OF_THE_FORMAT if was["mode"] == "timeline" else set())
        assert {field: now[field] for field in kept} == {field: was[field] for field in kept}
        assert now["text"] == was["text"][0]


def test_the_pictures_are_the_same(saved, rebuilt):
    for was in json.loads((saved / "report.json").read_text())["animations"]:
        old = [picture((saved / "sheets" / path.rpartition("/")[2]).read_bytes()) for path in was["textures"]]
        if was["mode"] == "timeline":
            assert rebuilt.steps(was["name"]) == sheets.step_pictures(old)
        else:
            assert rebuilt.pages(was["name"]) == old


def test_the_outputs_keep_their_paths_and_ids(saved, rebuilt):
    # ItemsAdder did not read the sheets where they were.
    moved = "itemsadder/contents/chat/%stextures/"
    paths = (saved / "outputs.txt").read_text().replace(moved % "", moved % "resourcepack/assets/chat/").splitlines()
    # Timelines need no stills beside them, and `long` needs only one glyph.
    needless = re.compile(r"packgen_stills/.*/(?!grid_gif|legacy_sprite)\w+\.png|long_gif_")
    assert [path for path in paths if not (rebuilt.folder / path).is_file() and not needless.search(path)] == []
    old, new = yaml.safe_load((saved / "animated_images.yml").read_text()), rebuilt.config()
    for id, was in old["images"].items():
        assert needless.search(id) or {**new["images"][id], "height": was["height"]} == was
    for section in "templates", "global_variables":
        assert [id for id, was in old[section].items() if new[section][id] != was and "long" not in id] == []
    for id, was in old["emoji"].items():
        del was["content_overrides"]
        if "long" in id:
            del was["content"]
        assert {key: new["emoji"][id][key] for key in was} == was


def test_saved_sheets_open(saved, empty):
    for sheet in (saved / "sheets").glob("*_gif*.png"):
        empty.run("verify", sheet)
    pack = empty.build([{"sheet": str(saved / "sheets/grid_gif.png"), "g": 20},
                        {"sheet": str(saved / "sheets/legacy_sprite.png"), "g": 3}])
    assert pack.pages("grid_gif")[0] == picture((saved / "sheets/grid_gif.png").read_bytes())
    assert pack.animations["legacy_sprite"]["frames"] == 4


@pytest.mark.parametrize("command", FLAGS)
def test_commands_keep_their_flags(empty, command):
    for flag in ["--", *FLAGS[command].split()]:
        refusal = empty.run(command, flag, "1", "--no-such-flag" if flag != "--" else "2", "3", status=None).stderr
        assert f"unknown option {flag}" not in refusal and "unknown command" not in refusal
