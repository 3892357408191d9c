"""What the studio has handed out keeps its characters."""
import json
import shutil

import art
import pytest
from project import Project


@pytest.fixture
def studio(project, start):
    project.build("[a.gif]")
    return start(project)


def hand_out(studio, name, frames, what="project"):
    """Only the project's own zip is downloaded without saving."""
    studio.drop({f"{name}.gif": art.gif(frames)})
    studio.download(what)
    studio.look()


@pytest.mark.parametrize("what", ["server", "pack", "datapack"])
def test_a_download_for_a_server_saves(project, studio, what):
    hand_out(studio, "fire", 7, what)
    assert not studio.project["unsaved"] and project.build(None, "--locked").animations["fire"]["text"] == "\ue801"


@pytest.mark.parametrize("what, way_back", [("server", "undo"), ("pack", "undo"), ("project", "revert")])
def test_a_downloaded_character_is_never_free(studio, way_back, what):
    hand_out(studio, "fire", 7, what)
    studio.do(way_back)
    studio.drop({"ocean.gif": art.gif(8)})
    assert studio.shown("text") == {"a": "\ue800", "ocean": "\ue802"}


def test_nor_for_another_picture_of_that_name(studio):
    hand_out(studio, "fire", 7)
    studio.do("revert")
    studio.drop({"fire.gif": art.gif(8)})
    assert studio.shown("text")["fire"] == "\ue802"


def test_nor_after_undoing_a_discard(studio):
    hand_out(studio, "fire", 7)
    studio.do("revert")
    hand_out(studio, "ocean", 8)
    studio.do("undo")
    studio.do("undo")
    studio.drop({"wind.gif": art.gif(9)})
    assert studio.shown("text") == {"a": "\ue800", "fire": "\ue801", "wind": "\ue803"}


def test_the_command_line_knows_of_a_download_that_was_not_saved(project, studio):
    studio.edit("a", name="unsaved")
    hand_out(studio, "fire", 7)
    project.build(None, "--locked", "--strict")
    pack = project.build("[a.gif, b.gif]")
    assert [animation["text"] for animation in pack.animations.values()] == ["\ue800", "\ue802"]


def test_a_download_leaves_a_saved_project_saved(studio):
    studio.download("pack")
    assert not studio.look()["project"]["unsaved"]


def test_an_outdated_lock_file_frees_nothing(project, studio):
    outdated = (project / "manifest.lock").read_bytes()
    hand_out(studio, "fire", 7)
    studio.do("revert")
    project.write("manifest.lock", outdated)
    studio.look()
    studio.drop({"ocean.gif": art.gif(8)})
    assert studio.shown("text")["ocean"] == "\ue802"


def test_an_outdated_copy_that_is_dropped_frees_nothing(studio):
    outdated = studio.download("project")
    hand_out(studio, "fire", 7)
    studio.drop({"copy.zip": outdated}, "project")
    studio.drop({"ocean.gif": art.gif(8)})
    assert studio.shown("text") == {"a": "\ue800", "ocean": "\ue802"}


@pytest.mark.parametrize("order", ["[a.gif, b.gif]", "[b.gif, a.gif]"])
@pytest.mark.parametrize("renamed", ["a.gif", "b.gif"])
def test_a_duplicate_name_that_was_saved_moves_no_character(project, start, order, renamed):
    project.build("[a.gif, b.gif]")
    studio = start(project, order.replace("b.gif", "{gif: b.gif, name: a}"))
    position = order.strip("[]").split(", ").index(renamed)
    part = [part for part in studio.parts.values() if part["kind"] == "emoji"][position]
    studio.do("edit", ids=[part["id"]], changes={"name": "new"})
    assert {studio.shown("source")[name]: text for name, text in studio.shown("text").items()} == {
        "a.gif": "\ue800", "b.gif": "\ue801"}


def relative(start, project, tmp_path, name, frames):
    """The lock file of a copy of the project that has handed out one more emoji."""
    copy = Project(shutil.copytree(project.folder, tmp_path / name))
    hand_out(start(copy), name, frames)
    return (copy / "manifest.lock").read_bytes()


def test_what_a_copy_has_handed_out_is_not_free(project, studio):
    studio.drop({"ocean.gif": art.gif(8)})
    studio.do("save")
    lock = json.loads((project / "manifest.lock").read_text())
    lock["animations"]["fire"] = {**lock["animations"].pop("ocean"), "released": True, "origins": ["0" * 12],
                                  "source": "fire.gif", "picture": "0" * 12}
    studio.get("/api/relative", lock)
    studio.look()
    assert studio.shown("text") == {"a": "\ue800", "ocean": "\ue802"} and studio.errors == []


def test_a_copy_moves_no_character_that_was_handed_out_here(start, project, studio, tmp_path):
    lock = relative(start, project, tmp_path, "fire", 7)
    hand_out(studio, "ocean", 8, "pack")
    studio.get("/api/relative", lock)
    studio.look()
    assert studio.shown("text") == {"a": "\ue800", "ocean": "\ue801"} and not studio.project["unsaved"]


def test_another_project_is_no_copy(start, studio):
    other = start()
    hand_out(other, "fire", 7)
    hand_out(other, "wind", 9)
    studio.get("/api/relative", other.unzip("project")["manifest.lock"])
    studio.drop({"ocean.gif": art.gif(8)})
    assert studio.shown("text")["ocean"] == "\ue801"
