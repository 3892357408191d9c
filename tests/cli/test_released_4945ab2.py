"""A project and a server that commit 4945ab2 left behind open whole, and players see what they saw.

The project was deployed three times. `hello` became `wave`, `grown` went from height 11 to 24 to 22, and `gone` was
removed. report.json, animated_images.yml and chat.zip are from the last build, and server.zip is the server's folder
after it, with the record of the deploy. No test here reads the bytes of a timeline's old sheets, which may change.
"""
import json
import shutil
import zipfile

import art
import pen
import pytest
import yaml
from project import REPOSITORY, Pack, Project, picture, unzip

SAVED = REPOSITORY / "tests/released/4945ab2"
OLD_REPORT = json.loads((SAVED / "report.json").read_text())
FONT = "minecraft:default"

# What a program or a person takes from the report. Sizes, pages and file lists follow from the sheet's format.
RELIED_ON = """name id image category source mode g color speed tier font height ascent keywords hover
    source_width source_height source_frames source_loop_ms steps dropped_frames frame_width frame_height loop_ms
    sprite""".split()

# Each string that a sign may hold for a timeline that is not tiled, and the colour number of each of its frames.
SIGNS = {
    "wave": ("\ue800", range(4)),
    "long": ("\ue802\ue805\ue803\ue805\ue804", range(10, 22)),
    "grown at 11": ("\ue80c", range(40, 50)),
    "grown at 24": ("\ue80f\ue812\ue810\ue812\ue811", range(40, 50)),
    "grown at 22": ("\ue813\ue816\ue814\ue816\ue815", range(40, 50)),
}
BANNER = "\ue806\ue80b\ue807\ue80b\ue808\ue80b\ue809\ue80b\ue80a"


def copy_of_project(folder):
    project = Project(shutil.copytree(SAVED, folder / "project"))
    project.write("dist/chat.json", (SAVED / "report.json").read_bytes())
    return project


@pytest.fixture
def saved(tmp_path):
    return copy_of_project(tmp_path)


@pytest.fixture(scope="module")
def rebuilt(tmp_path_factory):
    project = copy_of_project(tmp_path_factory.mktemp("released"))
    return Pack(project / "dist", project.run("build", ".", "--locked"), "chat")


def test_the_lock_file_stays_as_it_is(rebuilt):
    assert (rebuilt.folder.parent / "manifest.lock").read_bytes() == (SAVED / "manifest.lock").read_bytes()


def test_the_report_keeps_its_fields(rebuilt):
    assert set(OLD_REPORT) <= set(rebuilt.report) and rebuilt.report["format"] == OLD_REPORT["format"]
    assert rebuilt.report["permissions"] == ["emoji.vip"]
    assert list(rebuilt.animations) == [animation["name"] for animation in OLD_REPORT["animations"]]
    for was in OLD_REPORT["animations"]:
        now = rebuilt.animations[was["name"]]
        assert set(was) <= set(now)
        assert {field: now[field] for field in RELIED_ON} == {field: was[field] for field in RELIED_ON}
        assert now["text"] == was["text"][0]


@pytest.mark.parametrize("sign", SIGNS)
def test_an_old_sign_plays_every_frame(rebuilt, sign):
    text, frames = SIGNS[sign]
    assert pen.Pen().put(rebuilt.files, FONT, text).played() == list(frames)


@pytest.mark.parametrize("text", [text for text, _ in SIGNS.values()] + [BANNER, "\ue80d", "\ue80e"], ids=ascii)
def test_old_text_takes_the_same_room(rebuilt, text):
    assert pen.Pen().put(rebuilt.files, FONT, text).x == pen.Pen().put(unzip(SAVED / "chat.zip"), FONT, text).x


def test_grids_and_sprites_are_the_same(rebuilt):
    old, sprite = unzip(SAVED / "chat.zip"), "assets/minecraft/textures/gui/sprites/anim/sprite_gif.png"
    for path in "assets/minecraft/textures/font/anim/grid_gif.png", sprite:
        assert picture(rebuilt.files[path]) == picture(old[path])
    assert rebuilt.json(sprite + ".mcmeta") == json.loads(old[sprite + ".mcmeta"])


def test_the_ids_in_other_plugins_text_stay(rebuilt):
    old, new = yaml.safe_load((SAVED / "animated_images.yml").read_text()), rebuilt.config()
    assert set(old["global_variables"]) <= set(new["global_variables"])
    for id, was in old["emoji"].items():
        assert [new["emoji"][id].get(key) for key in ("keywords", "permission")] == [
            was["keywords"], was.get("permission")]


def test_a_removed_emoji_keeps_its_character(saved):
    manifest = (saved / "manifest.yml").read_text() + "  - {name: new, gif: new.gif}\n"
    saved.write("new.gif", art.gif())
    pack = saved.build(manifest, name="chat")
    assert ord(pack.animations["new"]["text"]) > 0xE816
    assert "\ue801" not in json.dumps(pack.json("assets/minecraft/font/default.json"), ensure_ascii=False)
    pack = saved.build(manifest + "  - gone.gif\n", name="chat")
    assert pen.Pen().put(pack.files, FONT, "\ue801").played() == [60, 61, 62]


def test_the_old_pack_passes_verify(saved):
    assert "error" not in saved.run("verify", "chat.zip").stderr


def test_a_deploy_takes_over_the_old_one(saved):
    with zipfile.ZipFile(SAVED / "server.zip") as archive:
        archive.extractall(saved / "old")
    saved.write("new/world/level.dat", (saved / "old/world/level.dat").read_bytes())
    for plugin in "CraftEngine", "Nexo", "ItemsAdder":
        (saved / "new/plugins" / plugin).mkdir(parents=True)

    def deployed(server):
        saved.run("deploy", ".", server)
        return {path.relative_to(saved / server): path.is_file() and path.read_bytes()
                for path in (saved / server).rglob("*")}

    assert deployed("old") == deployed("new")
