"""What the studio makes of dropped files."""
import shutil
import struct
import subprocess

import art
import pytest
import yaml
from project import Project, zip_bytes
from test_import import classic, grid_sheet
from test_preview import boxed

BASE = {"pack.mcmeta": '{"pack": {"pack_format": 34, "description": "old"}}',
        "assets/a/textures/b.png": art.encode(art.flat(1))}
STILLS = {f"run/{number}.png": art.encode(art.moving(step)) for step, number in enumerate((1, 2, 10))}


def readings(state):
    return [(one["as"], one["files"], one["other"]) for one in state["added"]]


@pytest.fixture(params=["[]", '- gif: "**/*.{gif,png,apng}"\n'], ids=["listed", "pattern"])
def studio(request, start, empty):
    """On a project with no pictures yet, whose manifest may have a pattern that finds every one."""
    studio = start(empty, request.param)
    yield studio
    studio.do("save")
    assert studio.errors == [] and list(empty.build(None, "--locked").animations) == studio.emoji


def test_a_folder_is_taken_in_and_each_reading_is_told(studio):
    state = studio.drop({
        "x/cats/a.gif": art.gif(3), "x/dogs/a.gif": art.gif(4), "x/notes.txt": "hello", "x/Thumbs.db": "litter",
        "x/cut.gif": art.gif()[:20], "x/more.zip": zip_bytes({"z.gif": art.gif(5)}), **STILLS})
    assert sorted(studio.emoji) == ["a", "dogs_a", "run", "z"] and studio.shown("category")["dogs_a"] == "x/dogs"
    assert ("frames", list(STILLS), "gif") in readings(state)
    assert sorted(one["file"] for one in state["left_out"]) == ["x/cut.gif", "x/notes.txt"]
    assert sorted(part for one in state["added"] for part in one["ids"]) == sorted(studio.ids(" ".join(studio.emoji)))
    assert state["chosen"][0] in studio.parts


def test_a_badge_stays_whole_and_two_grid_sheets_stay_two(studio):
    state = studio.drop({"badge.png": art.encode(art.noise(1, (128, 64))), "one.png": art.encode(grid_sheet()),
                         "two.png": art.encode(grid_sheet(9))})
    assert readings(state) == [("gif", ["badge.png"], "sheet"), ("sheet", ["one.png"], "gif"),
                               ("sheet", ["two.png"], "gif")]
    assert studio.shown("source_frames") == {"badge": 1, "one": 16, "two": 16}
    text = studio.text
    studio.do("read", ids=state["added"][0]["ids"], **{"as": "sheet"})
    assert studio.shown("source_frames")["badge"] == 2
    studio.do("read", ids=state["added"][0]["ids"], **{"as": "gif"})
    assert studio.text == text


def test_frames_can_be_read_as_emoji_and_back(studio):
    [added] = studio.drop(STILLS)["added"]
    studio.edit("run", permission="vip", order="2, 0")
    chosen = studio.do("read", ids=added["ids"], **{"as": "gif"})["chosen"]
    assert studio.shown("permission") == dict.fromkeys(["1", "2", "10"], "vip") and chosen == studio.ids("1 2 10")
    studio.do("read", ids=chosen, **{"as": "frames"})
    assert studio.shown("source_frames") == {"run": 3}


def test_stills_are_joined_and_take_more_frames(studio):
    studio.drop({"cat.png": art.encode(art.flat(1)), "dog.png": art.encode(art.flat(2))})
    [part] = studio.do("read", ids=studio.ids("cat dog"), **{"as": "frames"})["chosen"]
    studio.edit("cat", order="1, 0")
    studio.drop({"cat.png": art.encode(art.flat(3))}, "more_frames", id=part)
    assert studio.emoji == ["cat"] and [frame for _, _, frame in studio["cat"]["animation"]["shown"]] == [1, 0, 2]


def test_a_file_that_is_kept_beside_its_namesake_has_a_path_of_its_own(studio, empty):
    studio.drop({"a.gif": art.gif(3), **STILLS})
    studio.do("save")
    studio.drop({"a.gif": art.gif(4), **{f"run/{step}.png": art.encode(art.moving(step + 2)) for step in (1, 2, 3)}},
                keep_both=True)
    studio.drop({"b.gif": art.gif(5)})
    studio.drop({"B.gif": art.gif(6)}, keep_both=True)
    assert sorted(studio.shown("source_frames").values()) == [3, 3, 3, 4, 5, 6]
    assert len({source.lower() for source in studio.shown("source").values()}) == 6
    studio.drop({"a.gif": art.gif(3)})
    assert len(studio.emoji) == 6 and (empty / "a.gif").read_bytes() == art.gif(3)


def test_odd_names_stay_text_and_become_files_that_windows_can_have(studio, empty):
    names = ["null.gif", "巫 师.gif", "a: b.gif", "a? b.gif", "CON.gif", "[x].gif", "#1 'it'.gif", "long" * 60 + ".gif"]
    studio.drop({name: art.gif(2 + number) for number, name in enumerate(names)})
    assert sorted(studio.shown("source_frames").values()) == list(range(2, 10))
    assert {"null", "巫 师", "CON", "a? b"} < set(studio.emoji)
    assert not [source for source in studio.shown("source").values() if set(source) & set(':?') or source == "CON.gif"]


@pytest.mark.parametrize("zipped", [False, True], ids=["folder", "zip"])
def test_new_files_get_names_that_a_browser_can_save_and_are_known_when_they_come_again(studio, empty, zipped):
    def drop(frames):
        files = {"~wave.gif": art.gif(frames), "👨\u200d💻.gif": art.gif(3),
                 **{f"~run/frame{number}.png": art.encode(art.flat(number)) for number in range(2)}}
        in_folder = {f"odd/{name}": data for name, data in files.items()}
        studio.drop({"odd.zip": zip_bytes(files)} if zipped else in_folder)
        studio.do("save")

    for frames in (4, 5):
        drop(frames)
        assert studio.shown("source_frames") == {"~wave": frames, "👨\u200d💻": 3, "~run": 2}
    assert {path.relative_to(empty / "odd").as_posix() for path in (empty / "odd").rglob("*.*")} == {
        "_wave.gif", "👨_💻.gif", "_run/frame0.png", "_run/frame1.png"}


def test_a_picture_that_the_project_has_under_such_a_name_is_replaced_in_its_place(start, project):
    project.write("~wave.gif", art.gif(3))
    studio = start(project, "- ~wave.gif\n")
    studio.drop({"~wave.gif": art.gif(7)})
    assert studio.shown("source_frames") == {"~wave": 7} and studio.shown("source") == {"~wave": "~wave.gif"}


def test_a_sheet_brings_its_mcmeta(studio):
    for number in (1, 2):
        studio.drop({"s.png": art.encode(art.grid(1, 4, (8, 8))),
                     "s.png.mcmeta": f'{{"animation": {{"frametime": {number}}}}}'})
        assert studio.shown("loop_ms") == {"s": 200 * number}


def test_a_flat_background_and_identical_files_are_pointed_out(studio):
    first, second = studio.drop({"a.png": art.encode(boxed()), "b.png": art.encode(boxed())})["added"]
    assert "background: auto" in first["notes"][0] and "identical" in second["notes"][0]
    [hint] = studio["a"]["animation"]["warnings"]
    studio.edit("a", **hint["fix"])
    assert studio["a"]["animation"]["warnings"] == []


def test_a_video_is_decoded_by_the_browser_where_there_is_no_ffmpeg(start):
    studio = start(env={"PATH": ""})
    video = b"\0\0\0\x18ftypisom" + bytes(40)
    assert studio.drop({"clip.mp4": video, "clip.webm": video + b"other"})["decode"] == ["clip.mp4"]
    assert studio.get("/api/video/clip.mp4") == video and studio.emoji == []
    assert studio.ask("/api/video/..%2Frecord.json")[0] == 404
    frames = [art.encode(art.flat(number)) for number in range(3)]
    body = b"".join(struct.pack(">II", 50000, len(frame)) + frame for frame in frames)
    assert "cut off" in studio.ask("/api/video/clip.mp4", body[:-1])[1]["error"]
    studio.get("/api/video/clip.mp4", body)
    assert [one["file"] for one in studio.do("add", files=["clip.mp4"], decoded=True)["left_out"]] == ["clip.webm"]
    assert studio.shown("loop_ms") == {"clip": 150} and list(studio.unzip("project"))[0] == "clip.apng"


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")
def test_a_video_is_converted_by_ffmpeg(start, project):
    subprocess.run(["ffmpeg", "-v", "error", "-i", project / "c.gif", project / "clip.webm"], check=True)
    studio = start()
    assert "decode" not in studio.drop({"clip.webm": (project / "clip.webm").read_bytes()})
    assert studio.shown("source_frames") == {"clip": 6}
    assert "ffmpeg" in studio.drop({"bad.mp4": b"\0\0\0\x18ftypisom" + bytes(40)})["left_out"][0]["reason"]


@pytest.mark.parametrize("files", [{"old.zip": zip_bytes(BASE)}, {f"old/{name}": data for name, data in BASE.items()}],
                         ids=["zip", "folder"])
def test_a_base_pack_and_an_icon_are_no_emoji(studio, files):
    studio.drop({"a.gif": art.gif()})
    assert readings(studio.drop(files)) == [("base", [next(iter(files)).partition("/")[0]], None)]
    studio.drop({"first.png": art.encode(art.flat(5))}, "icon")
    studio.drop({"icon.png": art.encode(art.flat(4))}, "icon")
    assert studio.emoji == ["a"] and studio.do("check")["result"]["base"]
    pack = studio.unzip("pack")
    assert pack["assets/a/textures/b.png"] == BASE["assets/a/textures/b.png"]
    assert pack["pack.png"] == art.encode(art.flat(4))
    assert "first.png" not in studio.unzip("project")
    assert "not a resource pack" in studio.drop({"b.gif": art.gif()}, "base")["left_out"][0]["reason"]


@pytest.mark.parametrize("form", ["zip", "folder", "files"])
def test_a_downloaded_project_opens_whole(start, rich, form, tmp_path):
    first = start(rich)
    files = first.unzip("project")
    assert files["manifest.yml"] == (rich / "manifest.yml").read_bytes()
    dropped = {"zip": {"p.zip": first.download("project")}, "files": files,
               "folder": {f"p/{name}": data for name, data in files.items()}}[form]
    studio = start()
    assert studio.drop(dropped)["added"][0]["as"] == "project"
    assert studio.download("pack") == first.download("pack")
    studio.do("save", folder=str(tmp_path / "copy"))
    assert Project(tmp_path / "copy").snapshot() == files


def test_a_project_that_is_dropped_on_another_asks_first(start, project):
    studio = start(project, "- a.gif\n")
    studio.upload({"p.zip": zip_bytes({"manifest.yml": "- {gif: z.gif, height: 5}", "z.gif": art.gif()})})
    assert studio.refusal("add", files=["p.zip"])["code"] == "is_project"
    studio.do("add", files=["p.zip"], **{"as": "pictures"})
    assert studio.shown("height") == {"a": 11, "z": 11}
    studio.drop({"p.zip": zip_bytes({"manifest.yml": "- {gif: z.gif, height: 5}", "z.gif": art.gif()})}, "project")
    assert studio.shown("height") == {"z": 5} and studio.project["path"] is None


@pytest.mark.parametrize("zipped", [False, True])
def test_a_craftengine_setup_is_imported(start, zipped):
    config = classic("wizard", "wiz_1_gif", "#fd1400", char="\ue123")
    files = {"gifs/configuration/animated_images.yml": yaml.dump(config),
             "gifs/resourcepack/assets/minecraft/textures/font/anim/wiz_1_gif.png": art.encode(grid_sheet())}
    studio = start()
    [added] = studio.drop({"gifs.zip": zip_bytes(files)} if zipped else files)["added"]
    assert (studio.shown("text"), studio.shown("image")) == ({"wizard": "\ue123"}, {"wizard": "wiz_1_gif"})
    assert any("server: gifs/configuration/animated_images.yml" in note for note in added["notes"])


def test_a_newer_zip_updates_its_emoji_and_another_of_that_name_does_not(studio):
    studio.drop({"set.zip": zip_bytes({"a.gif": art.gif(3), "b.gif": art.gif(4)})})
    studio.edit("a", permission="vip")
    studio.do("save")
    before = studio.shown("text")
    state = studio.drop({"set.zip": zip_bytes({"a.gif": art.gif(7), "b.gif": art.gif(4), "c.gif": art.gif(5)})})
    assert studio.shown("source_frames") == {"a": 7, "b": 4, "c": 5} and studio.shown("permission")["a"] == "vip"
    assert before.items() <= studio.shown("text").items()
    assert [one["files"] for one in state["added"] if one["as"] == "replacement"] == [["set/a.gif"]]
    studio.do("undo")
    assert studio.shown("source_frames") == {"a": 3, "b": 4}
    studio.drop({"set.zip": zip_bytes({"a.gif": art.gif(8)})})
    assert studio.shown("source_frames") == {"a": 8, "b": 4}
    studio.drop({"set.zip": zip_bytes({"a.gif": art.gif(9), "z.gif": art.gif(6)})})
    assert studio.shown("source_frames")["a"] == 8 and sorted(studio.shown("source_frames").values()) == [4, 6, 8, 9]


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")
def test_a_newer_video_updates_its_emoji(start, project):
    project.write("manifest.yml", "- a.gif\n")
    for frames in (3, 5):
        studio = start(project)
        project.write("source.gif", art.gif(frames))
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", project / "source.gif", project / "v.webm"], check=True)
        studio.drop({"clip.webm": (project / "v.webm").read_bytes()})
        studio.do("save")
        assert studio.emoji == ["a", "clip"] and studio.shown("source_frames")["clip"] == frames
        studio.stop()
    assert len([path for path in (project / ".packgen/replaced").rglob("*") if path.is_file()]) == 1


def test_a_hostile_zip_is_left_out_with_its_cause(start, project):
    studio = start(project, "- a.gif\n")
    state = studio.drop({"bad.zip": zip_bytes({"../x.gif": art.gif()})})
    assert [one["file"] for one in state["left_out"]] == ["bad.zip"] and not studio.project["unsaved"]


def test_a_base_that_changes_on_disk_is_read_again(start, project):
    for name, contents in BASE.items():
        project.write(f"old/{name}", contents)
    studio = start(project, "pack: {base: old}\nanimations: [a.gif]\n")
    text = studio.shown("text")["a"]
    project.write("old/assets/minecraft/font/default.json", {"providers": [{"type": "space", "advances": {text: 4}}]})
    studio.look()
    assert text != studio.shown("text")["a"] == project.build().first["text"]


def test_the_projects_own_pack_does_not_become_its_base(start, project):
    project.build("[a.gif]")
    for studio, readings in ((start(project), (None, "base")), (start(), (None,))):
        for reading in readings:
            [left_out] = studio.drop({"emoji.zip": (project / "dist/emoji.zip").read_bytes()}, reading)["left_out"]
            assert "drop the project's zip" in left_out["reason"] and studio.project["undo"] is None


def test_what_was_done_with_a_bases_text_shader_is_told(start, project):
    other = project.build("[b.gif]").files
    studio = start(project, "[a.gif]")
    studio.drop({"old.zip": zip_bytes({name: data for name, data in other.items() if "font" not in name})})
    assert studio.errors == [] and "shader" in " ".join(studio.do("check")["result"]["base"])
