"""Unsaved work that the studio of commit 4945ab2 kept opens whole. `shown.json` is what that studio showed."""
import json
import shutil

import pytest
from project import REPOSITORY, Project

STORED = REPOSITORY / "tests/released/4945ab2-draft"
SHOWN = json.loads((STORED / "shown.json").read_text())


@pytest.fixture
def project(tmp_path):
    return Project(shutil.copytree(STORED / "project", tmp_path / "project"))


@pytest.fixture
def studio(start, project, tmp_path):
    # A draft's folder is named after the project's path, so a first studio has to make it.
    first = start(project)
    first.edit("a", height="9")
    first.stop()
    [record] = (tmp_path / "state").rglob("record")
    shutil.copytree(STORED / "draft", record.parent, dirs_exist_ok=True)
    return start(project)


def test_it_shows_as_it_did(studio):
    assert studio.project["recovered"] and not studio.project["conflict"] and studio.text == SHOWN["manifest"]
    assert {id: [part["name"], part["unsaved"]] for id, part in studio.parts.items()} == SHOWN["parts"]
    assert studio.errors == [tuple(error) for error in SHOWN["errors"]]


def test_its_renames_new_file_and_characters_are_saved(studio, project):
    studio.edit("renamed", keywords="")
    studio.do("save")
    built = project.build(None, "--locked").animations
    assert {name: animation["text"] for name, animation in built.items()} == SHOWN["characters"]
    assert built["d"]["source_frames"] == 7 and not (project / ".packgen").exists()


def test_keys_that_were_put_aside_come_back(studio):
    studio.edit("b", mode="grid")
    assert (studio.shown("g")["b"], studio.shown("speed")["b"]) == (20, 9)


def test_it_can_be_discarded(studio, project):
    studio.do("revert")
    assert not studio.project["unsaved"] and studio.text == (project / "manifest.yml").read_text()


def test_undo_leads_to_what_was_saved(studio, project):
    studio.do("undo")
    assert studio.text == (project / "manifest.yml").read_text() and studio.shown("text")["a"] == "\ue800"
    studio.do("redo")
    assert studio.text == SHOWN["manifest"]
