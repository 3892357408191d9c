"""Characters stay with their animations."""
import json

import pytest

FORMAT_1 = {"format": 1, "retired": ["U+E800"], "animations": {
    "gone": {"pages": ["U+E801"]}, "a": {"pages": ["U+E805", "U+F0000"], "space": "U+E803"}}}


def texts(pack):
    return {name: animation["text"] for name, animation in pack.animations.items()}


def test_edits_never_move_a_character(project):
    assert texts(project.build("[a.gif, b.gif]")) == {"a": "\ue800", "b": "\ue801"}
    assert texts(project.build("[c.gif, b.gif]")) == {"c": "\ue802", "b": "\ue801"}
    assert texts(project.build("[{gif: b.gif, g: 2}, a.gif]")) == {"b": "\ue801", "a": "\ue800"}


def test_pages_and_spaces_are_kept(project):
    paged = "[{gif: a.gif, size: 200, pages: 2}, b.gif]"
    project.build("[a.gif]")
    assert texts(project.build(paged)) == {"a": "\ue800\ue802\ue801", "b": "\ue803"}
    assert texts(project.build("[a.gif, c.gif]"))["c"] == "\ue804"
    assert texts(project.build(paged, "--locked"))["a"] == "\ue800\ue802\ue801"


def test_format_1_opens(project):
    project.write("manifest.lock", "\ufeff" + json.dumps(FORMAT_1, indent=1).replace("\n", "\r\n"))
    before = (project / "manifest.lock").read_bytes()
    assert texts(project.build("[{gif: a.gif, size: 200, pages: 2}]", "--locked")) == {"a": "\ue805\ue803\U000f0000"}
    assert (project / "manifest.lock").read_bytes() == before
    assert texts(project.build("[b.gif, c.gif]")) == {"b": "\ue802", "c": "\ue804"}


def test_char_overrules_the_lock_and_retires_the_old_one(project):
    project.build("[a.gif]")
    assert texts(project.build("[b.gif, {gif: a.gif, char: U+E801}]")) == {"b": "\ue802", "a": "\ue801"}
    assert "duplicate character U+E802" in project.refuse("[b.gif, {gif: c.gif, char: U+E802}]")
    assert texts(project.build("[{gif: b.gif, name: renamed, char: U+E802}]")) == {"renamed": "\ue802"}


def test_assignment_goes_on_in_plane_15(project):
    project.write("manifest.lock", {"format": 1, "animations": {},
                                    "retired": [f"U+{code:X}" for code in range(0xE800, 0xF7FF)]})
    pack = project.build("[a.gif, b.gif]")
    assert texts(pack) == {"a": "\uf7ff", "b": "\U000f0000"}
    assert pack.config()["images"]["minecraft:b_gif"]["char"] == "\U000f0000"


def test_a_new_lock_file_is_announced(project):
    assert "Wrote manifest.lock. Keep it" in project.build("[a.gif]").out
    assert "manifest.lock" not in project.build().out


def test_locked(project):
    assert "would be created" in project.refuse("[a.gif]", "--locked")
    project.build()
    before = project.snapshot("dist"), (project / "manifest.lock").read_bytes()
    assert "manifest.lock: error: the lock file would change" in project.refuse("[a.gif, b.gif]", "--locked")
    assert (project.snapshot("dist"), (project / "manifest.lock").read_bytes()) == before


@pytest.mark.parametrize("lock, cause", [
    ("", "damaged"), ("<<<<<<< HEAD\n", "damaged"), ({**FORMAT_1, "format": 2}, "newer packgen"),
    ({"format": 1}, "lacks a valid"), ({**FORMAT_1, "animations": {"a": {"pages": ["U+D800"]}}}, "entry for `a`")])
def test_a_damaged_lock_is_left_alone(project, lock, cause):
    before = project.write("manifest.lock", lock).read_bytes()
    message = project.refuse("[a.gif]")
    assert message.startswith("manifest.lock:") and cause in message
    assert (project / "manifest.lock").read_bytes() == before
