"""The lock file knows what is in the pack, and keeps each character with the picture that had it."""
import json
import shutil

import art
import pytest


def texts(pack):
    return {name: animation["text"] for name, animation in pack.animations.items()}


@pytest.mark.parametrize("manifest", ["[a.gif]", "[a.gif, {gif: b.gif, name: new}]"])
def test_a_fresh_clone_notices_what_is_gone(project, manifest):
    project.build("[a.gif, b.gif]")
    shutil.rmtree(project / "dist")
    assert "the pack no longer has b," in project.refuse(manifest, "--locked")
    assert "Removed b;" in project.build().out
    project.build(None, "--locked")
    assert "would change" in project.refuse("[a.gif, b.gif]", "--locked")


def test_an_edited_or_moved_picture_passes_locked(project):
    project.build("[a.gif, b.gif]")
    before = (project / "manifest.lock").read_bytes()
    project.write("a.gif", art.gif(9))
    project.write("moved/b.gif", (project / "b.gif").read_bytes())
    assert texts(project.build("[a.gif, moved/b.gif]", "--locked", "--strict")) == {"a": "\ue800", "b": "\ue801"}
    assert (project / "manifest.lock").read_bytes() == before


def test_a_missing_lock_file_is_not_made_anew(project):
    project.build("[a.gif]")
    (project / "manifest.lock").unlink()
    assert "the lock file is missing, though dist/emoji.json" in project.refuse("[b.gif, a.gif]")
    assert not (project / "manifest.lock").exists()
    (project / "dist/emoji.json").unlink()
    project.build()


@pytest.mark.parametrize("between, newcomer", [(None, "cats/a.gif"), ("[b.gif]", "a.gif"),
                                               ("[b.gif]", "{gif: c.gif, name: a}")])
def test_a_namesake_gets_characters_of_its_own(project, between, newcomer):
    project.build("[a.gif, b.gif]")
    project.build(between)
    for path in "a.gif", "cats/a.gif":
        project.write(path, art.gif(9))
    pack = project.build(f"[{newcomer}, b.gif]")
    assert texts(pack)["a"] == "\ue802" and "give it `was: a_earlier`" in pack.err
    project.build(None, "--locked", "--strict")
    assert texts(project.build("[{gif: cats/a.gif, was: a_earlier}]"))["a"] == "\ue800"


@pytest.mark.parametrize("entry", ["{gif: b.gif, name: a}", "a.png"])
def test_a_picture_may_be_replaced_on_purpose(project, entry):
    project.build("[a.gif]")
    project.write("a.png", art.flat(1))
    assert texts(project.build(f"[{entry}]", "--strict")) == {"a": "\ue800"}


def test_names_that_change_places_without_was_show_no_wrong_picture(project):
    project.build("[a.gif, b.gif]")
    assert texts(project.build("[{gif: a.gif, name: b}, {gif: b.gif, name: a}]")) == {"b": "\ue802", "a": "\ue803"}


def test_was_takes_nothing_from_another_emoji(project):
    project.build("[a.gif, b.gif]")
    assert '"c" cannot take the characters of "a"' in project.refuse("[a.gif, {gif: c.gif, was: a}]")
    pack = project.build("[{gif: a.gif, name: b, was: a}]")
    assert texts(pack) == {"b": "\ue800"} and "ue801" not in json.dumps(pack.json("assets/minecraft/font/default.json"))


def test_the_same_rename_can_be_made_again_with_another_picture(project):
    project.build("[a.gif]")
    assert texts(project.build("[{gif: b.gif, name: a}, {gif: a.gif, name: new, was: a}]"))["a"] == "\ue801"
    for flags in [], ["--locked"]:
        assert texts(project.build("[{gif: b.gif, name: new, was: a}]", *flags)) == {"new": "\ue801"}


def test_a_name_may_be_left_and_used_again_in_one_build(project):
    project.build("[a.gif]")
    pack = project.build("[{gif: b.gif, name: a}, {gif: a.gif, name: new, was: a}]", "--strict")
    assert texts(pack) == {"new": "\ue800", "a": "\ue801"}


def test_a_spent_was_does_not_act_again(project):
    project.build("[a.gif]")
    project.build("[{gif: a.gif, name: new, was: a}]")
    project.build("[{gif: a.gif, name: new, was: a}, {gif: b.gif, name: a}]")
    assert texts(project.build("[{gif: a.gif, name: newer, was: a}]")) == {"newer": "\ue802"}


def branches(project, released, other, is_reversed):
    """Leaves the conflict between a branch whose manifests were deployed in turn, and one that was only built."""
    lock = project / "manifest.lock"
    (project / "server/plugins/CraftEngine").mkdir(parents=True)
    project.build("[a.gif]")
    base = lock.read_text()
    for manifest in released:
        project.write("manifest.yml", manifest)
        project.run("deploy", ".", "server")
    sides = [lock.read_text()]
    lock.write_text(base)
    project.build(other)
    sides.insert(is_reversed, lock.read_text())
    lock.write_text("<<<<<<< one\n{}=======\n{}>>>>>>> two\n".format(*sides))


@pytest.mark.parametrize("is_reversed", [False, True])
class TestTheReleasedSideKeepsItsCharacter:
    def test_from_another_emoji(self, project, is_reversed):
        branches(project, ["[a.gif, b.gif]"], "[a.gif, c.gif]", is_reversed)
        assert texts(project.build("[a.gif, c.gif, b.gif]")) == {"a": "\ue800", "b": "\ue801", "c": "\ue802"}

    def test_though_it_is_removed(self, project, is_reversed):
        branches(project, ["[a.gif, b.gif]", "[a.gif]"], "[a.gif, c.gif]", is_reversed)
        assert texts(project.build("[a.gif, c.gif]"))["c"] == "\ue802"

    def test_from_a_char(self, project, is_reversed):
        branches(project, ["[a.gif, b.gif]"], "[a.gif, {gif: c.gif, char: U+E801}]", is_reversed)
        assert "duplicate character U+E801" in project.refuse("[a.gif, b.gif, {gif: c.gif, char: U+E801}]")

    @pytest.mark.parametrize("kept, text", [("b.gif", "\ue801"), ("c.gif", "\ue802")])
    def test_from_a_namesake(self, project, is_reversed, kept, text):
        branches(project, ["[a.gif, {gif: b.gif, name: x}]"], "[a.gif, {gif: c.gif, name: x}]", is_reversed)
        assert texts(project.build(f"[a.gif, {{gif: {kept}, name: x}}]"))["x"] == text

    def test_through_a_rename(self, project, is_reversed):
        branches(project, ["[{gif: a.gif, name: new, was: a}]"], "[a.gif, c.gif]", is_reversed)
        assert texts(project.build("[{gif: a.gif, name: new}, c.gif]", "--strict")) == {"new": "\ue800", "c": "\ue801"}


def test_the_earlier_picture_of_a_name_gets_its_characters_back(project):
    project.write("cats/a.gif", art.gif(9))
    for manifest, text in [("[a.gif]", "\ue800"), ("[cats/a.gif]", "\ue801")] * 2:
        assert texts(project.build(manifest)) == {"a": text}


def test_a_like_named_file_takes_no_keyword(empty):
    empty.write("big-cat.gif", art.gif(3))
    empty.run("init")
    assert empty.build().first["keywords"] == [":big_cat:"]
    empty.write("big_cat.gif", art.gif(4))
    assert '"big_cat" would take the keyword :big_cat: from "big-cat"' in empty.refuse()
    empty.run("add", ".", ".")
    keywords = {one["source"]: one["keywords"] for one in empty.build().animations.values()}
    assert keywords == {"big-cat.gif": [":big_cat:"], "big_cat.gif": [":big_cat_2:"]}


@pytest.mark.parametrize("lock_format", [2, 3])
def test_add_leaves_a_name_with_the_emoji_that_was_built(empty, lock_format):
    empty.write("dogs/wave.gif", art.gif(3))
    empty.run("init")
    empty.build()
    if lock_format == 2:
        empty.write("manifest.lock", {"format": 2, "retired": [], "animations": {
            "wave": {"pages": ["U+E800"], "font": "minecraft:default"}}})
    empty.write("cats/wave.gif", art.gif(4))
    empty.run("add", ".", ".")
    pack = empty.build(None, "--strict")
    assert texts(pack) == {"wave": "\ue800", "cats_wave": "\ue801"}
    assert pack.animations["wave"]["source"] == "dogs/wave.gif"
