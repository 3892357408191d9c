"""Collections as people have them: what is guessed, how a guess is taken back, and what they say of themselves."""
import gzip
import io
import json
import math
import random
import shlex
import tarfile

import art
import pytest
import yaml
from PIL import Image, ImageDraw
from project import zip_bytes
from test_intake import ALL, entries, left_out, sources


def steps(project):
    return {name: animation["steps"] for name, animation in project.build().animations.items()}


def keywords(pack):
    return {animation["source"]: animation["keywords"] for animation in pack.animations.values()}


def follow(project, result, lead):
    """Runs the command that a line of the output gives after these words."""
    [line] = [row for row in result.stdout.splitlines() if lead in row]
    return project.run(*shlex.split(line.split(": packgen ")[1]))


def face(seed):
    """The stickers of a set: one head, and another mouth on each."""
    chance = random.Random(seed)
    picture = Image.new("RGBA", (48, 48))
    draw = ImageDraw.Draw(picture)
    draw.ellipse((2, 2, 45, 45), "gold")
    for _ in range(3):
        x, y = chance.randrange(10, 32), chance.randrange(10, 32)
        draw.ellipse((x, y, x + 7, y + 5), "black")
    return picture


def orbit(number, count):
    picture = Image.new("RGBA", (48, 48))
    x, y = (24 + 9 * turn(2 * math.pi * number / count) for turn in (math.cos, math.sin))
    ImageDraw.Draw(picture).ellipse((x - 12, y - 12, x + 12, y + 12), "red")
    return picture


@pytest.mark.parametrize("pictures, found", [
    ([face(seed) for seed in range(12)], [1] * 12),
    ([face(seed) for seed in range(4)], [1] * 4),
    ([art.noise(seed, (16, 16)) for seed in range(8)], [1] * 8),
    ([orbit(number, 8).resize((48, 48 + number)) for number in range(8)], [1] * 8),
    ([face(0)] * 6 + [art.noise(1, (48, 48))] * 6, [1] * 12),
    ([orbit(number, 12) for number in range(12)], [12]),
    ([orbit(number, 8) for number in range(16)], [16]),
    ([art.moving(number) for number in range(3)], [3]),
], ids=["one face", "four faces", "unlike", "other sizes", "two families", "a loop", "two loops", "three steps"])
def test_numbered_stills_are_frames_only_if_they_look_so(empty, pictures, found):
    for number, picture in enumerate(pictures, 1):
        empty.write(f"set/{number}.png", picture)
    empty.run("init")
    assert list(steps(empty).values()) == found


def test_a_still_of_four_like_parts_and_a_tall_banner_stay_whole(empty):
    stove = Image.new("RGBA", (64, 64), "grey")
    for x, y in (8, 8), (40, 8), (8, 40), (40, 40):
        ImageDraw.Draw(stove).ellipse((x, y, x + 16, y + 16), "black")
    empty.write("stove.png", stove)
    empty.write("banner.png", art.noise(1, (16, 64)))
    empty.write("alone/1.png", face(1))
    empty.run("init")
    assert entries(empty) == [{"gif": ALL}] and steps(empty) == {"1": 1, "banner": 1, "stove": 1}


@pytest.mark.parametrize("folder", ["my run/", ""])
@pytest.mark.parametrize("has_pattern", [True, False])
def test_the_printed_command_takes_back_a_guess_at_frames(empty, folder, has_pattern):
    names = [f"{folder}step{number}.png" for number in range(4)]
    for number, name in enumerate(names):
        empty.write(name, art.moving(number))
    if not has_pattern:
        empty.write("manifest.yml", "animations:\n")
    result = empty.run("init") if has_pattern else empty.run("add", "manifest.yml", *names)
    assert list(steps(empty).values()) == [4]
    follow(empty, result, "If that is wrong")
    assert list(sources(empty).values()) == names
    assert not has_pattern or entries(empty) == [{"gif": ALL}]


def test_a_guess_at_a_sheet_is_taken_back_with_its_permission(empty):
    column = Image.new("RGBA", (16, 64))
    for number in range(4):
        column.paste(art.moving(number), (0, 16 * number))
    empty.write("column.png", column)
    result = empty.run("init")
    written = (empty / "manifest.yml").read_text()
    written = written.replace("- sheet: column.png", "- {sheet: column.png, permission: vip}")
    assert empty.build(written).first["steps"] == 4
    follow(empty, result, "If that is wrong")
    assert [(one["steps"], one["permission"]) for one in empty.build().animations.values()] == [(1, "vip")]


@pytest.mark.parametrize("folder, name", [("my run/", "my run"), ("", "step")])
def test_the_printed_command_joins_stills_that_were_left_apart(empty, folder, name):
    for number in range(3):
        empty.write(f"{folder}step{number}.png", face(number))
    empty.write("more/a.gif", art.gif())
    follow(empty, empty.run("init"), "If they are frames")
    assert steps(empty) == {"a": 4, name: 3}


def misskey(*emoji):
    return {"metaVersion": 2, "emojis": [
        {"downloaded": True, "fileName": file, "emoji": {"name": name, "category": category, "aliases": ["shared"]}}
        for file, name, category in emoji]}


MISSKEY = {"a81f.gif": art.gif(3), "b27c.gif": art.gif(4), "plain.gif": art.gif(5), "odd.gif": art.gif(6),
           "meta.json": misskey(("a81f.gif", "spin_red", "shapes"), ("b27c.gif", "spin_green", 'a: "b"'),
                                ("plain.gif", "plain", None), ("odd.gif", "<name>", None), ("gone.gif", "gone", None),
                                ("../outside.gif", "stolen", None))}
NAMED = {"spin_red": "shapes", "spin_green": 'a: "b"', "plain": "pack", "odd": "pack"}


def test_misskey_names_its_emoji(empty):
    empty.write("pack.zip", zip_bytes(MISSKEY))
    empty.write("outside.gif", art.gif())
    assert empty.run("init").stderr == ""
    pack = empty.build()
    assert {name: one["category"] for name, one in pack.animations.items()} == {**NAMED, "outside": None}
    assert pack.animations["spin_red"]["keywords"] == [":spin_red:"] and len(entries(empty)) == 3


def test_the_studio_reads_a_list_too(start, empty):
    studio = start(empty, "[]")
    assert not studio.drop({"pack.zip": zip_bytes(MISSKEY)}).get("left_out")
    assert studio.shown("category") == NAMED


def test_pleroma_names_its_emoji_and_keeps_them_apart(empty):
    for number in range(3):
        empty.write(f"blobs/img/{number}.png", art.moving(number))
    empty.write("blobs/left.gif", art.gif())
    empty.write("blobs/pack.json",
                {"pack": {}, "files": {"left": "img/0.png", "mid": "img\\1.png", "right": "./img/2.png"}})
    assert empty.run("init").stderr == ""
    assert sources(empty) == {"left": "blobs/img/0.png", "mid": "blobs/img/1.png", "right": "blobs/img/2.png",
                              "blobs_left": "blobs/left.gif"}


def aseprite(delays, tags=(), as_list=True):
    frames = [{"frame": {"x": 8 * number, "y": 0, "w": 8, "h": 8}, "duration": delay}
              for number, delay in enumerate(delays)]
    return {"frames": frames if as_list else {f"hero {9 + number}": frame for number, frame in enumerate(frames)},
            "meta": {"frameTags": [dict(zip(("name", "from", "to", "direction"), tag)) for tag in tags]}}


@pytest.mark.parametrize("as_list", [True, False])
def test_aseprite_gives_frames_and_times_also_after_another_export(empty, as_list):
    empty.write("hero.png", art.grid(3, 1, (8, 8)))
    empty.write("hero.json", aseprite([600, 50, 100], as_list=as_list))
    assert empty.run("init").stderr == ""
    pack = empty.build()
    assert (pack.played(), pack.first["source_loop_ms"]) == ([0, 1, 2], 750)
    empty.write("hero.json", aseprite([200, 200], as_list=as_list))
    assert empty.build().first["source_loop_ms"] == 400
    assert empty.build("- {sheet: hero.png, cut: 3x1}").played() == [0, 1, 2]


TAGS = [("idle", 0, 1, "forward"), ("back", 1, 3, "reverse"), ("sway", 0, 2, "pingpong"),
        ("no", 1, 3, "pingpong_reverse"), ("Idle", 2, 3, "forward"), ("lost", 3, 9, "forward")]


def test_the_tags_of_aseprite_are_states(empty):
    empty.write("set.zip", zip_bytes({"hero.png": art.encode(art.grid(4, 1, (8, 8))),
                                      "hero.json": aseprite([100, 200, 300, 400], TAGS),
                                      "hero_idle.png": art.encode(face(1))}))
    empty.run("init")
    pack = empty.build()
    assert {name: pack.played(name) for name in pack.animations if name.startswith("hero")} == dict(
        hero_idle=[0, 1], hero_back=[3, 2, 1], hero_sway=[0, 1, 2, 1], hero_no=[3, 2, 1, 2])
    assert pack.animations["hero_back"]["source_loop_ms"] == 900 and "set_hero_idle" in pack.animations


def test_the_studio_keeps_a_sheet_with_its_json(start, empty):
    studio = start(empty, "[]")
    [added] = studio.drop({"hero.png": art.encode(art.grid(4, 1, (8, 8))),
                           "hero.json": json.dumps(aseprite([100, 200, 300, 400], TAGS[:2]))})["added"]
    assert added["other"] is None, "states cannot be read another way"
    assert studio.shown("source_loop_ms") == {"hero_idle": 300, "hero_back": 900}
    studio.do("save")
    assert empty.build().played("hero_back") == [3, 2, 1]


def test_a_trimmed_frame_goes_back_to_its_place(empty):
    empty.write("a.png", art.grid(2, 1, (8, 8)))
    described = aseprite([100, 100])
    for number, frame in enumerate(described["frames"]):
        frame.update(spriteSourceSize={"x": 4 * number, "y": 2}, sourceSize={"w": 12, "h": 11})
    empty.write("a.json", described)
    assert [step.getbbox() for step in empty.build("- sheet: a.png").steps()] == [(0, 2, 8, 10), (4, 2, 12, 10)]
    described["frames"][1]["frame"]["x"] = 9
    empty.write("a.json", described)
    assert "frame 1 of its .json lies outside the picture" in empty.refuse()


def test_thumbnails_are_left_out_until_they_are_asked_for(empty):
    large, small = art.flat(1, (32, 32)), art.flat(1)
    kept = {"cat.gif": art.gif(), "full/dog.png": large, "123@2x.png": large, "thumbs_up.png": small,
            "green.png": small, "green_thumb.png": small, "preview/own.png": small}
    for name, data in {**kept, "cat_thumb.png": small, "Thumbs/dog.png": small, "123_key@2x.png": small}.items():
        empty.write(name, data)
    reasons = left_out(empty.run("init"))
    assert sorted(reasons) == ["123_key@2x.png", "Thumbs", "cat_thumb.png"]
    assert "thumbnail of cat.gif" in reasons["cat_thumb.png"]
    assert sorted(sources(empty).values()) == sorted(kept)
    empty.run("add", ".", "cat_thumb.png")
    empty.run("add", ".", "Thumbs")
    assert sorted(sources(empty).values()) == sorted([*kept, "cat_thumb.png", "Thumbs/dog.png"])


def test_an_animation_gets_the_name_before_its_still(empty):
    empty.write("a_png/wave.png", face(1))
    empty.write("gif/wave.gif", art.gif())
    empty.run("init")
    assert sources(empty) == {"wave": "gif/wave.gif", "a_png_wave": "a_png/wave.png"}


def test_a_number_is_typed_with_its_folder_and_capitals_may_be_typed(empty):
    expected = {"Cats/30.gif": [":cats_30:"], "pets/dogs/30.gif": [":dogs_30:"],
                "catSPIN.gif": [":catspin:", ":catSPIN:"], "Pepe (1).gif": [":pepe_1:"], "Ёж.gif": [":ёж:", ":Ёж:"]}
    for number, name in enumerate(expected):
        empty.write(name, art.gif([number, 9]))
    assert "is named" not in empty.run("init").stdout
    assert keywords(empty.build()) == expected


def test_the_rules_of_slug_change_no_id_or_permission_and_take_no_keyword(project):
    project.write("cats/30.gif", art.gif())
    pack = project.build("""defaults: {keywords: [":<slug>:"], permission: "use.<slug>"}
animations: [{gif: cats/30.gif, name: <slug>}, {gif: a.gif, name: Big}, {gif: b.gif, keywords: ":Big:"}]""")
    assert (pack.first["id"], pack.first["permission"]) == ("30", "use.30")
    assert keywords(pack) == {"cats/30.gif": [":cats_30:"], "a.gif": [":big:"], "b.gif": [":Big:"]}


def test_trim_auto_enlarges_at_most_twice_and_not_past_30_units(empty):
    boxes = {"dash": (2, 15, 34, 21), "small": (12, 12, 24, 24), "medium": (6, 6, 30, 30), "corner": (0, 0, 4, 4)}
    for name, box in boxes.items():
        picture = Image.new("RGBA", (36, 36))
        picture.paste("red", box)
        empty.write(f"{name}.png", picture)
    wide = Image.new("RGBA", (90, 40))
    wide.paste("red", (0, 10, 90, 30))
    empty.write("wide.png", wide)
    empty.run("init")
    assert yaml.safe_load((empty / "manifest.yml").read_text())["defaults"]["trim"] == "auto"
    pack = empty.build()
    assert {name: pack.steps(name)[0].size for name in pack.animations} == dict(
        dash=(32, 18), small=(12, 18), medium=(24, 24), corner=(4, 18), wide=(90, 33))
    assert pack.steps("small")[0].getbbox() == (0, 3, 12, 15)


def tar_bytes():
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("a.gif"))
    return out.getvalue()


LOTTIE = b'{"v": "5.5.2", "fr": 30, "ip": 0, "op": 30, "layers": []}'
PNG = art.encode(art.flat(1))
FOREIGN = {"a.json": (LOTTIE, "Lottie"), "a.tgs": (gzip.compress(LOTTIE), "Lottie"), "a.svg": (b"<svg/>", "SVG"),
           "a.bmp": (art.encode(art.flat(1), "BMP"), "BMP"), "a.tar": (tar_bytes(), "tar archive; unpack"),
           "a.tar.gz": (gzip.compress(tar_bytes()), "tar archive; unpack"), "a.rar": (b"Rar!\x1a\7", "RAR"),
           "phone.png": (PNG[:8] + art.png_chunk(b"CgBI", bytes(4)) + PNG[8:], "iPhone"),
           "README": (b"hello", "not a GIF"),
           "a.docx": (zip_bytes({"[Content_Types].xml": "", "a.png": PNG}), "not a GIF")}


@pytest.mark.parametrize("zipped", [False, True])
def test_other_formats_are_named_and_a_zip_is_known_by_its_content(empty, zipped):
    files = {name: data for name, (data, _) in FOREIGN.items() if not (zipped and name == "a.docx")}
    empty.write("set.wastickers", zip_bytes({"ok.gif": art.gif(), **(files if zipped else {})}))
    for name in () if zipped else files:
        empty.write(name, files[name])
    reasons = {path.split("/")[-1]: reason for path, reason in left_out(empty.run("init")).items()}
    assert [name for name in files if FOREIGN[name][1] not in reasons[name]] == []
    assert sources(empty) == {"ok": "set/ok.gif"}
