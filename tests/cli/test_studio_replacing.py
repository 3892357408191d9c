"""An emoji gets another picture in the studio, and keeps its character and its keys."""
import art
import pytest
from test_studio_drops import readings

MANIFESTS = {
    "listed": "- gif: cats/bop.gif  # ours\n  permission: vip.<category>\n  height: 14\n- a.gif\n",
    "pattern": "- {gif: 'cats/*', permission: vip.<category>, height: 14}\n- a.gif\n",
}


@pytest.fixture(params=MANIFESTS)
def studio(request, start, project):
    """On a project that has been built. Afterwards a build must give every emoji the character that it had."""
    project.write("cats/bop.gif", art.gif(3))
    before = {name: one["text"] for name, one in project.build(MANIFESTS[request.param]).animations.items()}
    studio = start(project)
    yield studio
    studio.do("save")
    after = project.build(None, "--locked").animations
    assert {name: after[name]["text"] for name in before} == before
    assert [after["bop"][key] for key in ("permission", "height", "keywords")] == ["vip.cats", 14, [":bop:"]]
    assert {name: one["source_frames"] for name, one in after.items()} == studio.shown("source_frames")


@pytest.mark.parametrize("name", ["bop.gif", "BOP.GIF", "cats/bop.gif"])
def test_a_dropped_file_of_the_same_name_replaces_the_picture(studio, project, name):
    manifest = studio.text
    assert readings(studio.drop({name: art.gif(7)})) == [("replacement", ["cats/bop.gif"], "both")]
    assert studio.emoji == ["bop", "a"] and studio.shown("source_frames")["bop"] == 7 and studio.text == manifest
    studio.do("save")
    assert "has it already" in studio.drop({name: art.gif(7)})["left_out"][0]["reason"]
    studio.do("undo")
    studio.do("save")
    assert (project / "cats/bop.gif").read_bytes() == art.gif(3)


def test_both_can_be_kept_and_another_folders_namesake_is_another_emoji(studio):
    studio.drop({"bop.gif": art.gif(7)}, keep_both=True)
    studio.drop({"dogs/bop.gif": art.gif(8)})
    assert studio.shown("source_frames")["bop"] == 3 and sorted(studio.shown("source_frames").values()) == [3, 4, 7, 8]


@pytest.mark.parametrize("files, frames", [
    ({"new.gif": art.gif(7)}, 7), ({"a.gif": art.gif(7)}, 7), ({"new.png": art.encode(art.flat(1))}, 1),
    ({f"{number}.png": art.encode(art.flat(number)) for number in range(2)}, 2)], ids=["gif", "taken", "png", "frames"])
def test_the_button_takes_any_picture(studio, files, frames):
    if len(files) > 1:
        studio.edit("bop", category="cats")
    studio.drop(files, "replacement", id=studio["bop"]["id"])
    assert studio.shown("source_frames") == {"bop": frames, "a": 4}


def test_the_button_leaves_an_emoji_that_shares_the_file_alone(start, project):
    studio = start(project, "- {name: one, gif: a.gif}\n- {name: two, gif: a.gif}\n")
    studio.drop({"a.gif": art.gif(7)}, "replacement", id=studio["two"]["id"])
    assert studio.shown("source_frames") == {"one": 4, "two": 7}


def test_a_sheet_keeps_its_cut_and_its_states(start, project):
    project.write("s.png", art.grid(2, 2, (8, 8)))
    studio = start(project, "- {sheet: s.png, cut: 2x2, states: {up: {row: 0}, down: {row: 1}}}\n")
    studio.drop({"better.png": art.encode(art.grid(2, 2, (16, 16)))}, "replacement", id=studio["s_down"]["id"])
    assert studio.shown("source_width") == {"s_up": 16, "s_down": 16}


def test_names_that_say_nothing_replace_nothing(start, empty):
    studio = start(empty, "[]")
    for first in (0, 10):
        studio.drop({f"frame{n}.png": art.encode(art.flat(first + n)) for n in range(2)})
        studio.drop({f"{n}.gif": art.gif(first + n + 2) for n in range(2)})
    assert sorted(studio.shown("source_frames").values()) == [2, 2, 2, 3, 12, 13]


def test_a_file_outside_the_project_or_behind_a_link_is_never_written(start, project, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "bop.gif"
    outside.write_bytes(art.gif(3))
    (project / "linked").symlink_to(outside.parent)
    studio = start(project, f"- {outside}\n- {{name: other, gif: linked/bop.gif}}\n")
    studio.drop({"bop.gif": art.gif(7)}, "replacement", id=studio["other"]["id"])
    studio.drop({"bop.gif": art.gif(8)}, "replacement", id=studio["bop"]["id"])
    studio.do("save")
    assert studio.shown("source_frames") == {"bop": 8, "other": 7} and outside.read_bytes() == art.gif(3)
