"""What init and add take files, folders, zips and videos for."""
import io
import os
import random
import shutil
import stat
import struct
import subprocess
import zipfile

import art
import pytest
import yaml
from PIL import Image, ImageDraw
from project import zip_bytes

ALL = "**/*.{gif,png,apng,webp,jpg,jpeg,jfif}"
needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")


def entries(project):
    return yaml.safe_load((project / "manifest.yml").read_bytes())["animations"]


def left_out(result):
    return dict(line.split(": warning: left out: ") for line in result.stderr.splitlines())


def sources(project):
    return {name: animation["source"] for name, animation in project.build().animations.items()}


def disc(background=art.CLEAR, side=64, radius=8, shift=0):
    image = Image.new("RGBA", (side, side), background)
    middle = side // 2
    ImageDraw.Draw(image).ellipse((middle - radius + shift, middle - radius, middle + radius + shift, middle + radius),
                                  "red")
    return image


def classic_sheet():
    sheet = Image.new("RGBA", (128, 128))
    for number in range(4):
        sheet.paste(disc(radius=14 + number), (number % 2 * 64, number // 2 * 64))
    return sheet


@pytest.fixture(params=["init", "add"])
def take(request, empty):
    """Takes the folder `in` by either command."""
    def run(**options):
        if request.param == "init":
            return empty.run("init", **options)
        empty.write("manifest.yml", "animations:\n")
        return empty.run("add", "manifest.yml", "in", **options)
    return run


def test_what_init_writes(empty):
    empty.write("Pepe (1).gif", art.gif())
    empty.run("init")
    written = yaml.safe_load((empty / "manifest.yml").read_text())
    assert written["defaults"] == dict(keywords=[":<slug>:"], permission=False, trim="auto")
    assert "plugins" not in written["pack"] and written["animations"] == [{"gif": ALL}]
    assert empty.build().first["keywords"] == [":pepe_1:"]


def test_files_that_come_later_are_picked_up(empty):
    empty.run("init")
    empty.write("a.gif", art.gif())
    assert sources(empty) == {"a": "a.gif"}
    empty.write("new/deep/b.PNG", art.flat(1))
    assert sources(empty) == {"a": "a.gif", "b": "new/deep/b.PNG"}


def test_the_pattern_passes_over_a_base_that_comes_later(project):
    project.run("init")
    project.write("other/pack.mcmeta", {"pack": {"pack_format": 15, "description": ""}})
    project.write("other/assets/minecraft/textures/block/a.png", art.flat(1))
    pack = project.build((project / "manifest.yml").read_text().replace("pack:\n", "pack:\n  base: other\n"))
    assert list(pack.animations) == ["a", "b", "c"] and "assets/minecraft/textures/block/a.png" in pack.files


def test_one_line_gives_each_folder_a_permission(empty):
    for name in "a.gif", "VIP Cats/b.gif", "staff/c.gif", "staff/b.gif":
        empty.write(name, art.gif())
    empty.run("init")
    written = (empty / "manifest.yml").read_text()
    pack = empty.build(written.replace("permission: false", 'permission: "emoji.<category>"'))
    assert {a["source"]: a["permission"] for a in pack.animations.values()} == {
        "a.gif": "emoji", "VIP Cats/b.gif": "emoji.vip_cats",
        "staff/b.gif": "emoji.staff", "staff/c.gif": "emoji.staff"}
    assert "emoji.vip_cats" in pack.out and "emoji.staff" in pack.out


def test_folders_of_any_depth_and_names_that_clash(empty, take):
    names = "wave.gif", "wave.png", "Wave.gif", "cats/wave.gif", "a/b/c/cats/wave.gif", "z/wave_2.gif", "[w]ave.gif"
    for number, name in enumerate(names):
        empty.write(f"in/{name}", art.gif([number, 20]))
    assert "in/a/b/c/cats/wave.gif is named cats_wave, as wave is taken." in take().stdout
    found = sources(empty)
    assert sorted(found.values()) == sorted(f"in/{name}" for name in names)
    assert found["wave_2"] == "in/z/wave_2.gif"


@pytest.mark.parametrize("seed", range(4))
def test_what_init_writes_builds_with_every_picture_once(empty, seed):
    chance = random.Random(seed)
    words = "a|A|a (1)|a_1|é|É|*|a?|[a]|{a,b}|+1|-1| a|#a|<name>|1|2|猫".split("|")
    good = {}
    for _ in range(40):
        folders = [chance.choice(words) for _ in range(chance.randrange(3))]
        path = "/".join([*folders, chance.choice(words) + chance.choice([".gif", ".GIF", ".png"])])
        good[path] = chance.random() < 0.8
        empty.write(path, art.gif(2) if good[path] else "broken")
    assert set(left_out(empty.run("init"))) == {path for path in good if not good[path]}
    assert sorted(sources(empty).values()) == sorted(path for path in good if good[path])


def test_every_file_that_is_left_out_is_named(empty, take):
    files = {"a.gif": art.gif(), "cut.gif": art.gif()[:20], "empty.png": "", "notes.txt": "x", ".secret.gif": art.gif(),
             "lone.png.mcmeta": "{}", "lava.png": art.grid(1, 3, (8, 8)), "lava.png.mcmeta": "{",
             "odd.png": art.flat(1, (8, 11)), "odd.png.mcmeta": {"animation": {}}, "pack/pack.mcmeta": "{}",
             "pack/assets/stone.png": art.flat(1), "pack.zip": zip_bytes({"pack.mcmeta": "{}"}),
             "old/manifest.yml": "[b.gif]", "old/b.gif": art.gif(), "Thumbs.db": "x", ".DS_Store": "x", "._a.gif": "x"}
    for name, data in files.items():
        empty.write(f"in/{name}", data)
    (empty / "in/gone.gif").symlink_to("nowhere")
    (empty / "in/elsewhere").symlink_to(empty.folder.parent)
    os.mkfifo(empty / "in/pipe.gif")
    causes = {"cut.gif": "download", "empty.png": "empty", "notes.txt": "not a GIF", ".secret.gif": "hidden",
              "lone.png.mcmeta": "not a GIF", "lava.png": ".mcmeta", "pack": "resource pack",
              "pack.zip": "resource pack",
              "odd.png": "not a strip", "old": "project", "gone.gif": "leads nowhere", "elsewhere": "link",
              "pipe.gif": "not an ordinary file"}
    reasons = left_out(take())
    assert set(reasons) == {f"in/{name}" for name in causes}
    assert [name for name, cause in causes.items() if cause not in reasons[f"in/{name}"]] == []
    assert sources(empty) == {"a": "in/a.gif"}


def test_identical_files_and_flat_backgrounds_are_pointed_out(empty, take):
    for name, data in {"a.gif": art.gif(), "sub/copy.gif": art.gif(), "b.gif": art.gif(5), "boxed.png": disc("white"),
                       "clear.png": disc()}.items():
        empty.write(f"in/{name}", data)
    lines = take().stdout.splitlines()
    assert [line for line in lines if "identical" in line] == [
        "in/sub/copy.gif is identical to in/a.gif; delete one if you need only one."]
    assert [line.rpartition(": ")[2] for line in lines if "`background: auto`" in line] == ["in/boxed.png"]
    assert len(sources(empty)) == 5


@pytest.mark.parametrize("names, other_size, steps", [
    ("1.png 2.png 10.png", False, [3]),
    ("1.png 2.png 3.png", True, [1, 1, 1]),
    ("1.png 2.png", False, [1, 1]),
    ("frame_00_delay-0.1s.png frame_01_delay-0.2s.png", False, [2]),
    ("framed1.png framed2.png", False, [1, 1]),
    ("run(1).png run(2).png run(3).png", False, [3]),
    ("cat.png dog.png fox.png", False, [1, 1, 1]),
    ("123456789012.png 123456789013.png 123456789014.png", False, [1, 1, 1]),
    ("1.gif 2.gif", False, [4, 4]),
])
def test_only_numbered_stills_are_frames(empty, take, names, other_size, steps):
    for number, name in enumerate(names.split()):
        still = art.moving(number, (16 + number * other_size, 16))
        empty.write(f"in/{name}", art.gif() if name.endswith("gif") else still)
    take()
    pack = empty.build()
    assert [animation["steps"] for animation in pack.animations.values()] == steps
    assert len(steps) > 1 or list(pack.animations) == ["in"]


def test_frames_beside_the_manifest_or_beside_a_broken_file(empty):
    for name in "walk1.png", "walk2.png", "walk3.png", "run/1.png", "run/2.png", "run/3.png":
        empty.write(name, art.moving(int(name[-5])))
    empty.write("run/4.png", "broken")
    empty.run("init")
    empty.write("later.gif", art.gif())
    pack = empty.build()
    assert {name: animation["steps"] for name, animation in pack.animations.items()} == dict(later=4, walk=3, run=3)


def test_sheets_are_known_and_badges_stay_whole(empty, take):
    empty.write("in/classic.png", classic_sheet())
    lava = Image.new("RGBA", (16, 80))
    for number in range(5):
        lava.paste(art.moving(number), (0, 16 * number))
    empty.write("in/lava.png", lava)
    empty.write("in/badge.png", art.noise(1, (128, 64)))
    empty.write("in/rank.png", art.noise(2, (40, 8)))
    empty.write("in/face.png", disc(radius=30))
    empty.write("in/nothing.png", Image.new("RGBA", (64, 64)))
    assert "in/lava.png is taken as a sheet" in take().stdout
    empty.run("add", "manifest.yml", "in/classic.png", "--as", "sheet")
    pack = empty.build()
    assert {name: a["steps"] for name, a in pack.animations.items()} == dict(
        classic=4, lava=5, badge=1, rank=1, face=1, nothing=1)
    assert pack.animations["classic"]["source_loop_ms"] == 4000


def test_a_legacy_sheet_of_packgen_is_known(project):
    project.write("sheet.png", project.build("- {gif: a.gif, g: 2}").pages()[0])
    project.run("add", "manifest.yml", "sheet.png")
    assert project.build().played("sheet") == [0, 1, 2, 3]


@pytest.mark.parametrize("words, added", [
    ("x/cat.png x/dog.png", [{"gif": "x/cat.png"}, {"gif": "x/dog.png"}]),
    ("x --as frames", [{"frames": "x"}]),
    ("x --name pets", [{"name": "pets", "frames": "x"}]),
    ("run/2.png run/1.png --as frames", [{"frames": "run"}]),
    ("run --as gif", [{"gif": "run/1.png"}, {"gif": "run/2.png"}]),
    ("strip.png --as sheet", [{"sheet": "strip.png"}]),
    ("strip.png strip.png ./strip.png", [{"gif": "strip.png"}]),
    ("a.gif b.gif c.gif --g 9", [{"gif": "b.gif", "g": 9}, {"gif": "c.gif", "g": 9}]),
])
def test_add_takes_several_files_and_another_reading(project, words, added):
    for name in "x/cat.png", "x/dog.png", "run/1.png", "run/2.png":
        project.write(name, art.flat(1))
    project.write("strip.png", art.grid(3, 1, (8, 8)))
    project.write("manifest.yml", "animations:\n  - a.gif\n")
    project.run("add", "manifest.yml", *words.split())
    assert entries(project) == ["a.gif", *added]
    project.build()


def test_add_beside_a_pattern(project):
    manifest = "animations:\n  - gif: '**/*.gif'\n    permission: vip\n"
    project.write("manifest.yml", manifest)
    assert "by a pattern" in project.run("add", "manifest.yml", "b.gif").stdout
    assert (project / "manifest.yml").read_text() == manifest
    project.write("more/a.gif", art.gif())
    assert "duplicate id `a`" in project.run("add", "manifest.yml", "more/a.gif", status=1).stderr
    project.run("add", "manifest.yml", "more")
    project.run("add", "manifest.yml", "c.gif", "--g", "9")
    assert {name: (a["source"], a["permission"], a["g"]) for name, a in project.build().animations.items()} == dict(
        a=("a.gif", "vip", None), b=("b.gif", "vip", None), c=("c.gif", "vip", 9), more_a=("more/a.gif", "vip", None))


def test_a_name_replaces_the_one_from_the_pattern_of_init(project):
    project.run("init")
    assert "Added :camp_fire:" in project.run("add", ".", "c.gif", "--name", "Camp Fire").stdout
    assert list(sources(project)) == ["a", "b", "Camp Fire"]


def test_add_keeps_inherited_exclusions(project):
    project.write("manifest.yml", "defaults: {exclude: c.gif}\nanimations: ['**/*.gif']\n")
    project.write("new.zip", zip_bytes({"a.gif": art.gif(), "bad.gif": art.gif()[:20]}))
    project.run("add", "manifest.yml", "new.zip")
    assert sources(project) == dict(a="a.gif", b="b.gif", new_a="new/a.gif")


def test_a_zip_is_unpacked(empty, take):
    empty.write("in/cats.zip", zip_bytes({
        "cats/a.gif": art.gif(), "cats\\deep\\b?.gif": art.gif(2), "cats/A.GIF": art.gif(3), "cats/con.gif": art.gif(5),
        "cats/lava.png": art.encode(art.grid(2, 1, (8, 8))), "cats/lava.png.mcmeta": {"animation": {}},
        "cats/setup.exe": "MZ", "cats/more.zip": zip_bytes({}), "__MACOSX/cats/._a.gif": "x",
        "cats/pack/pack.mcmeta": "{}", "cats/pack/pack.png": art.encode(art.flat(1))}))
    assert set(left_out(take())) == {f"in/cats.zip/cats/{name}" for name in ("setup.exe", "more.zip", "pack")}
    assert sorted(empty.snapshot("in/cats")) == [
        f"in/cats/{name}" for name in ("A_2.GIF", "a.gif", "con_.gif", "deep/b_.gif", "lava.png", "lava.png.mcmeta")]
    assert {name: a["steps"] for name, a in empty.build().animations.items()} == dict(a=4, A_2=3, b_=2, con_=5, lava=2)


@pytest.mark.parametrize("there, frames, found", [
    ("cats/a.gif", 4, ["cats/a.gif"]), ("a.gif", 4, ["a.gif"]), ("cats/a.gif", 2, ["cats/a.gif", "cats_2/a.gif"])])
def test_a_zip_replaces_no_file_and_is_not_unpacked_twice(empty, there, frames, found):
    empty.write("cats.zip", zip_bytes({"a.gif": art.gif()}))
    empty.write(there, art.gif(frames))
    empty.run("init")
    assert list(sources(empty).values()) == found
    assert (empty / there).read_bytes() == art.gif(frames)


def test_a_zip_from_elsewhere_goes_into_the_project_and_through_no_link(empty):
    empty.write("downloads/cats.zip", zip_bytes({"a.gif": art.gif()}))
    empty.write("pack/manifest.yml", "animations:\n")
    (empty / "pack/cats").symlink_to(empty / "downloads")
    empty.run("add", "pack", "downloads/cats.zip")
    assert sorted(os.listdir(empty / "downloads")) == ["cats.zip"]
    assert (empty / "pack/cats_2/a.gif").read_bytes() == art.gif()


def zip_with_link():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        link = zipfile.ZipInfo("up")
        link.create_system, link.external_attr = 3, (stat.S_IFLNK | 0o777) << 16
        archive.writestr(link, "..")
        archive.writestr("up/a.gif", art.gif())
    return out.getvalue()


def zip_that_declares(size):
    data = bytearray(zip_bytes({"ok.gif": art.gif(), "big.gif": art.gif() + bytes(1 << 20)}))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, size)
    return bytes(data)


BAD_ZIPS = {
    "parent": (lambda: zip_bytes({"ok.gif": art.gif(), "../../a.gif": art.gif()}), "leads out of its folder"),
    "backslash": (lambda: zip_bytes({"x\\..\\..\\a.gif": art.gif()}), "leads out of its folder"),
    "absolute": (lambda: zip_bytes({"/nowhere/a.gif": art.gif()}), "leads out of its folder"),
    "drive": (lambda: zip_bytes({"C:/a.gif": art.gif()}), "leads out of its folder"),
    "link": (zip_with_link, "is a link"),
    "bomb": (lambda: zip_that_declares(3 << 30), "limit of 250 MiB"),
    "hidden bomb": (lambda: zip_that_declares(100), "larger than it says"),
    "cut off": (lambda: zip_bytes({"a.gif": art.gif()})[:-30], "not a whole zip"),
    "file and folder": (lambda: zip_bytes({"a.gif": art.gif(), "a.gif/b.gif": art.gif()}), "cannot unpack"),
    "empty": (lambda: zip_bytes({}), "holds no pictures"),
}


@pytest.mark.parametrize("kind", BAD_ZIPS)
def test_a_bad_zip_is_refused_whole(empty, kind):
    make, cause = BAD_ZIPS[kind]
    empty.write("x/pack/bad.zip", make())
    empty.write("x/pack/good.gif", art.gif())
    assert cause in left_out(empty.run("init", "x/pack"))["x/pack/bad.zip"]
    before = empty.snapshot()
    assert sorted(before) == ["x/pack/bad.zip", "x/pack/good.gif", "x/pack/manifest.yml"]
    message = empty.run("add", "x/pack", "x/pack/bad.zip", status=1).stderr
    assert message.startswith("x/pack/bad.zip: error:") and cause in message
    assert empty.snapshot() == before and not (empty / "x/pack/bad").exists()


def test_a_refused_addition_leaves_no_files(project):
    project.write("manifest.yml", "[a.gif]")
    project.write("new.zip", zip_bytes({"deep/x.gif": art.gif()}))
    before = sorted(os.listdir(project.folder))
    assert "cannot use" in project.run("add", ".", "new.zip", "--g", "1", "--speed", "3", status=1).stderr
    assert sorted(os.listdir(project.folder)) == before


def make_video(project, name, *options):
    source = project.folder.parent / "source.png"
    source.write_bytes(art.animate([disc(shift=shift) for shift in (-8, 0, 8)], "PNG"))
    target = project.write(name, "")
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", source, *options, target], check=True)


@needs_ffmpeg
def test_videos_become_apngs_with_their_transparency(empty, take):
    make_video(empty, "in/clear.webm", "-c:v", "libvpx-vp9", "-pix_fmt", "yuva420p")
    make_video(empty, "in/-a %d: b.mp4", "-c:v", "mpeg4")
    make_video(empty, "in/tenor.gif", "-c:v", "mpeg4", "-f", "mp4")
    empty.write("in/zipped.zip", zip_bytes({"inner.webm": (empty / "in/clear.webm").read_bytes()}))
    result = take()
    assert result.stderr == "" and "The video in/clear.webm is taken as in/clear.apng." in result.stdout
    with Image.open(empty / "in/clear.apng") as apng:
        assert (apng.n_frames, apng.getpixel((0, 0))[3], apng.getpixel((24, 32))[3]) == (3, 0, 255)
    pack = empty.build(env={"PATH": ""})
    assert {name: a["steps"] for name, a in pack.animations.items()} == {
        "-a %d: b": 3, "clear": 3, "tenor": 3, "inner": 3}


@needs_ffmpeg
def test_a_video_past_the_limit_is_left_out(project):
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "testsrc=size=32x32:rate=50", "-frames:v", "10001",
                    "-c:v", "mpeg4", project / "film.mp4"], check=True)
    assert left_out(project.run("init")) == {
        "film.mp4": "the video passes the limit of 10,000 frames; cut out the part that you want"}
    assert sorted(os.listdir(project.folder)) == ["a.gif", "b.gif", "c.gif", "film.mp4", "manifest.yml"]


@needs_ffmpeg
def test_a_playlist_that_starts_like_a_video_reads_no_other_file(empty):
    make_video(empty, "../other.mp4", "-c:v", "mpeg4", "-movflags", "frag_keyframe+empty_moov")
    empty.write("clip.mp4", '<!--ftypjp2 --><MPD profiles="urn:mpeg:dash:profile:isoff-on-demand:2011" type="static" '
                'mediaPresentationDuration="PT1S"><Period><AdaptationSet mimeType="video/mp4"><Representation id="1">'
                "<BaseURL>../other.mp4</BaseURL></Representation></AdaptationSet></Period></MPD>")
    assert "ffmpeg could not convert it" in left_out(empty.run("init"))["clip.mp4"]
    assert sorted(os.listdir(empty.folder)) == ["clip.mp4", "manifest.yml"]


MP4 = b"\0\0\0\x18ftypmp42" + bytes(12)


@pytest.mark.parametrize("script, cause", [
    (None, "needs ffmpeg, which is not on the PATH; install it"),
    ('for last; do :; done; echo half >"$last"; echo "moov atom not found" >&2; exit 1', "(moov atom not found)"),
    ('for last; do :; done; echo rubbish >"$last"', "made no picture"),
    ("exit 0", "made no picture"),
    ("kill -9 $$", "could not convert"),
])
def test_without_a_working_ffmpeg(project, script, cause):
    tools = project.folder.parent / "tools"
    tools.mkdir()
    if script:
        (tools / "ffmpeg").write_text(f"#!/bin/sh\n{script}\n")
        (tools / "ffmpeg").chmod(0o755)
    project.write("clip.mp4", MP4)
    assert cause in left_out(project.run("init", env={"PATH": str(tools)}))["clip.mp4"]
    manifest = (project / "manifest.yml").read_bytes()
    assert cause in project.run("add", ".", "clip.mp4", env={"PATH": str(tools)}, status=1).stderr
    assert sorted(os.listdir(project.folder)) == ["a.gif", "b.gif", "c.gif", "clip.mp4", "manifest.yml"]
    assert ((project / "manifest.yml").read_bytes(), (project / "clip.mp4").read_bytes()) == (manifest, MP4)


def test_an_apng_that_is_there_stays(empty):
    empty.write("clip.mp4", MP4)
    empty.write("clip.webm", MP4)
    empty.write("clip.apng", art.flat(1))
    result = empty.run("init", env={"PATH": ""})
    assert "clip.mp4 is taken as clip.apng" in result.stdout and "is taken; rename it" in left_out(result)["clip.webm"]
    assert empty.build().played() == [1]
