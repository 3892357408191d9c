"""Zips and videos: their names and times, newer versions of them, and those that nobody has added."""
import itertools
import shutil
import subprocess

import art
import pytest
import yaml
from PIL import Image
from project import Project, zip_bytes
from test_intake import left_out, needs_ffmpeg, sources

SET = {"a.gif": art.gif([1, 2]), "b.gif": art.gif([3, 4]), "c.gif": art.gif([5, 6])}
NEWER = {**SET, "c.gif": art.gif([7, 8])}


def played(project):
    pack = project.build(None, "--strict")
    return {name: pack.played(name) for name in pack.animations}


def add_zip(project, files, path="../set.zip"):
    project.write(path, zip_bytes(files))
    return project.run("add", ".", path)


@pytest.mark.parametrize("name, code_page", [("开心", "gbk"), ("表情", "shift_jis"), ("кот", "cp866")])
def test_names_in_a_code_page_are_not_guessed(empty, name, code_page):
    raw = name.encode(code_page)
    blank = "x" * len(raw) + ".gif"
    empty.write("old.zip", zip_bytes({blank: art.gif()}).replace(blank.encode(), raw + b".gif"))
    unflagged = "y" * len(name.encode())
    empty.write("mac.zip", zip_bytes({f"{unflagged}.gif": art.gif()}).replace(unflagged.encode(), name.encode()))
    assert "not UTF-8" in left_out(empty.run("init"))["old.zip"]
    assert list(played(empty)) == [name] and not (empty / "old").exists()


@pytest.mark.parametrize("path", ["../set.zip", "set.zip"])
@pytest.mark.parametrize("has_pattern", [True, False])
def test_a_newer_zip_updates_its_emoji_also_in_a_copy(empty, path, has_pattern):
    empty.run("init") if has_pattern else empty.write("manifest.yml", "animations:\n")
    add_zip(empty, SET, path)
    copy = Project(shutil.copytree(empty.folder, empty.folder.parent / "copy"))
    result = add_zip(copy, NEWER, path)
    assert result.stderr == "" and played(copy) == dict(a=[1, 2], b=[3, 4], c=[7, 8])
    [kept] = [line.split(" is kept as ")[1][:-1] for line in result.stdout.splitlines() if "is updated" in line]
    assert (copy / kept).read_bytes() == SET["c.gif"]
    add_zip(copy, {**SET, "d.gif": art.gif([9, 1])}, path)
    assert played(copy) == dict(a=[1, 2], b=[3, 4], c=[5, 6], d=[9, 1])


def test_a_zip_of_one_picture_is_updated_but_another_zip_of_that_name_is_not(empty):
    empty.run("init")
    add_zip(empty, {"a.gif": art.gif([1, 2])})
    add_zip(empty, {"a.gif": art.gif([3, 4])})
    add_zip(empty, {"a.gif": art.gif([5, 6]), "b.gif": art.gif([7, 8])})
    assert played(empty) == dict(a=[3, 4], set_2_a=[5, 6], b=[7, 8])


def test_a_picture_that_the_user_changed_is_not_replaced(empty):
    empty.run("init")
    add_zip(empty, SET)
    for name in "bc":
        empty.write(f"set/{name}.gif", art.gif([0, 9]))
    result = add_zip(empty, NEWER)
    assert list(left_out(result)) == ["../set.zip/c.gif"] and "no longer needed" not in result.stdout
    assert played(empty) == dict(a=[1, 2], b=[0, 9], c=[0, 9])


def test_a_refused_update_puts_the_old_pictures_back(empty):
    empty.run("init")
    add_zip(empty, SET)
    before = {path: path.read_bytes() for path in empty.folder.rglob("*") if path.is_file()}
    empty.write("../set.zip", zip_bytes(NEWER))
    empty.run("add", ".", "../set.zip", "--g", "1", "--speed", "3", status=1)
    assert {path: path.read_bytes() for path in empty.folder.rglob("*") if path.is_file()} == before


@pytest.mark.parametrize("fault", ["kill", "full"])
@pytest.mark.parametrize("before", [{}, SET], ids=["first", "update"])
def test_a_fault_at_any_moment_leaves_whole_files_and_a_second_try_works(empty, injector, fault, before):
    files = {**NEWER, "b.gif": art.gif([8, 9])}
    empty.run("init")
    if before:
        add_zip(empty, before)
    empty.write("../set.zip", zip_bytes(files))
    for moment in itertools.count(1):
        victim = Project(shutil.copytree(empty.folder, empty.folder.with_name(f"at{moment}")))
        result = victim.run("add", ".", "../set.zip", status=None,
                            env={**injector, "FAULT": fault, "FAULT_AT": str(moment)})
        left = {path.name: path.read_bytes() for path in victim.folder.glob("set/*")}
        assert all(data in (before.get(name), files[name]) for name, data in left.items())
        assert fault == "kill" or left == (before if result.returncode else files)
        if result.returncode == 0:
            break
        victim.run("add", ".", "../set.zip")
        assert victim.snapshot("set") == {f"set/{name}": data for name, data in files.items()}
    assert moment > 3


@pytest.mark.parametrize("more, is_needed", [
    ({}, False), ({"art.psd": "8BPS"}, True), ({"more.zip": zip_bytes(SET)}, True)])
def test_a_zip_is_unneeded_only_if_all_of_it_was_unpacked(empty, more, is_needed):
    empty.run("init")
    assert ("no longer needed" in add_zip(empty, {**SET, **more}).stdout) != is_needed


def test_a_build_names_a_zip_or_video_until_it_is_added_or_excluded(project):
    project.write("pack.zip", zip_bytes({"pack.mcmeta": "{}"}))
    project.run("init")
    assert project.build().err == ""
    project.write("new/set.zip", zip_bytes({"x.gif": art.gif()}))
    project.write("clip.MP4", "a video")
    said = project.build().err
    assert "new/set.zip is not in the pack" in said and "clip.MP4 is not in the pack" in said
    project.run("add", ".", "new/set.zip")
    manifest = yaml.safe_load((project / "manifest.yml").read_text())
    manifest["animations"][0]["exclude"].append("clip.MP4")
    assert project.build(manifest).err == ""
    project.write("new/set.zip", zip_bytes({"x.gif": art.gif(2)}))
    assert "new/set.zip has changed since it was added" in project.build().err


@pytest.mark.parametrize("plugin", ["craftengine", "oraxen", "nexo", "itemsadder", "geyser"])
def test_outputs_are_no_sources_even_without_their_ledger(project, plugin):
    project.run("init")
    first = project.build((project / "manifest.yml").read_text().replace("# plugins: [nexo]", f"plugins: [{plugin}]"))
    shutil.rmtree(project / "dist/.packgen")
    shutil.copytree(project / "dist", project / "last week")
    again = project.build()
    assert (again.sha1, again.err) == (first.sha1, first.err)
    (project / "manifest.yml").unlink()
    assert project.run("init").stderr == "" and list(sources(project)) == ["a", "b", "c"]


def make_video(project, name, source, *options):
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "lavfi", "-i", source, *options, project / name], check=True)


@needs_ffmpeg
def test_a_video_keeps_its_pace_its_last_pause_and_its_shape(empty):
    make_video(empty, "fast.mp4", "testsrc2=s=32x32:d=1:r=120", "-c:v", "mpeg4")
    held = empty.write("../held.gif", art.gif(6, (16, 16), [100] * 5 + [2000]))
    subprocess.run(["ffmpeg", "-v", "error", "-i", held, "-c", "copy", empty / "pause.mov"], check=True)
    make_video(empty, "wide.mkv", "testsrc2=s=32x32:d=0.3:r=10,setsar=2", "-c:v", "mpeg4")
    make_video(empty, "large.webm", "testsrc2=s=320x240:d=0.2:r=10", "-c:v", "libvpx")
    assert empty.run("init").stderr == ""
    assert {name: round(one["source_loop_ms"], -1) for name, one in empty.build().animations.items()} == dict(
        fast=1000, pause=2500, wide=300, large=200)
    assert [Image.open(empty / f"{name}.apng").size for name in ("wide", "large")] == [(64, 32), (171, 128)]


@needs_ffmpeg
@pytest.mark.parametrize("has_pattern", [True, False])
def test_a_newer_video_updates_its_emoji_but_no_edited_apng(empty, has_pattern):
    def add(color):
        make_video(empty, "clip.mp4", f"color={color}:s=16x16:d=0.2:r=10", "-c:v", "mpeg4")
        result = empty.run("add", ".", "clip.mp4")
        return result.stdout, [channel > 128 for channel in empty.build().steps()[0].getpixel((4, 4))[:3]]

    empty.run("init") if has_pattern else empty.write("manifest.yml", "animations:\n")
    assert [add(color)[1] for color in ("red", "blue", "red")] == [[1, 0, 0], [0, 0, 1], [1, 0, 0]]
    empty.write("clip.apng", Image.new("RGB", (16, 16), "white"))
    said, shown = add("blue")
    assert shown == [1, 1, 1] and "which was there already" in said


AVIF = b"\0\0\0\x18ftypavif" + bytes(12)


@needs_ffmpeg
@pytest.mark.parametrize("box, cause", [
    (b"urn:mpeg:mpegB:cicp:systems:auxiliary:alpha", "ffmpeg 7"), (b"dimg", "tiles")])
def test_an_avif_that_ffmpeg_cannot_read_is_explained_or_left_to_the_browser(start, empty, box, cause):
    empty.write("a.avif", AVIF + box)
    assert cause in left_out(empty.run("init"))["a.avif"]
    assert start(empty).drop({"a.avif": AVIF + box})["decode"] == ["a.avif"]


def test_the_studio_takes_the_zip_of_a_folder_that_it_opens(start, empty):
    empty.write("set.zip", zip_bytes(SET))
    studio = start(empty)
    studio.do("save")
    assert played(empty) == dict(a=[1, 2], b=[3, 4], c=[5, 6])
