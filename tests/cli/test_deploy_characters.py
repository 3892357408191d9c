"""`packgen deploy` beside other copies of the project, other packs and the plugins' own glyphs."""
import json
import os
import shutil
import subprocess
import zipfile

import art
import pytest
import yaml
from project import REPOSITORY, Project

PLUGINS = ["CraftEngine", "Nexo", "Oraxen", "ItemsAdder"]


class Admin(Project):
    def has(self, *names, pack=""):
        for name in names:
            if not (self / f"{name}.gif").exists():
                self.write(f"{name}.gif", art.gif([len(name), ord(name[0]) % 64, ord(name[-1]) % 64]))
        self.write("manifest.yml", f"pack: {{{pack}}}\nanimations: [{', '.join(name + '.gif' for name in names)}]")
        return self

    def deploy(self, *flags, **options):
        return self.run("deploy", ".", "../server", *flags, **options)

    def is_refused(self, *flags):
        before = everything(self.folder.parent)
        message = self.deploy(*flags, status=1).stderr
        assert everything(self.folder.parent) == before
        return message

    def copy(self):
        return Admin(shutil.copytree(self.folder, self.folder.parent / "copy"))

    @property
    def texts(self):
        [report] = [path for path in (self / "dist").glob("*.json")]
        return {animation["name"]: animation["text"] for animation in json.loads(report.read_text())["animations"]}


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and "cache" not in path.parts[-2]}


@pytest.fixture
def server(tmp_path, request):
    server = Project(tmp_path / "server")
    (server / "plugins" / getattr(request, "param", "CraftEngine")).mkdir(parents=True)
    return server


@pytest.fixture
def al(tmp_path, server):
    return Admin(tmp_path / "al")


@pytest.fixture
def bo(tmp_path, server):
    return Admin(tmp_path / "bo")


def forget_the_record(server):
    """As version 0.1 left a server."""
    for path in (server / ".packgen").glob("*.lock"):
        path.unlink()


def test_a_deploy_names_what_changes(al):
    assert "The server gains cat, dog.\n" in al.has("cat", "dog").deploy().stdout
    assert "gains and loses no emoji" in al.deploy().stdout
    al.has("ant").write("manifest.yml", "[ant.gif, {gif: cat.gif, name: kitty, was: cat}]")
    al.build()
    assert "The server gains ant.\nThe server loses dog.\nThe server renames cat to kitty.\n" in al.deploy().stdout


def test_changes_are_told_by_name_in_any_script(al):
    names = "巫师", "cat猫", "u0041", "café"
    assert f"The server gains {', '.join(names)}.\n" in al.has(*names).deploy().stdout
    al.write("manifest.yml", "[{gif: 巫师.gif, name: 法师, was: 巫师}, u0041.gif, café.gif]")
    assert "Renamed 巫师 to 法师.\nRemoved cat猫;" in al.run("build", ".").stdout
    assert "The server loses cat猫.\nThe server renames 巫师 to 法师.\n" in al.deploy().stdout


def test_a_dry_run_tells_the_same_and_writes_nothing(al, tmp_path):
    al.has("cat", "dog").deploy()
    al.has("cat", "ant")
    before = {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}
    dry = al.deploy("--dry-run").stdout
    assert {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")} == before
    assert "The server gains ant.\nThe server loses dog.\n" in dry
    written = dry.split("would write ")[1].split()[0]
    assert "and remove 1." in dry and f"Wrote {written} files to ../server, and removed 1 " in al.deploy().stdout


@pytest.mark.parametrize("server", PLUGINS, indirect=True)
@pytest.mark.parametrize("has_record", [True, False])
def test_a_stale_copy_is_refused(al, server, has_record):
    al.has("cat").deploy()
    copy = al.copy()
    al.has("cat", "fire").deploy()
    if not has_record:
        forget_the_record(server)
    for flags in [], ["--dry-run"]:
        message = copy.has("cat", "ocean").is_refused(*flags)
        assert "1 emoji that this project never had: fire;" in message and "--replace" in message
    assert "The server loses fire." in copy.deploy("--replace").stdout
    assert copy.texts == {"cat": "\ue800", "ocean": "\ue802"}
    copy.deploy("--locked", "--strict")


def test_a_stale_copy_avoids_what_came_and_went(al):
    al.has("cat").deploy()
    copy = al.copy()
    al.has("cat", "fire").deploy()
    al.has("cat").deploy()
    copy.deploy("--locked", "--strict")
    copy.has("cat", "ocean").build()
    assert '"fire" keeps it and "ocean" moves to U+E802' in copy.deploy().stderr


def test_another_picture_under_the_same_name_is_another_emoji(al, bo):
    al.has("cat").deploy()
    bo.write("cat.gif", art.gif(9))
    assert "never had: cat;" in bo.has("cat").is_refused()
    bo.deploy("--replace")
    assert bo.texts == {"cat": "\ue801"}


def test_an_edited_picture_is_the_same_emoji(al):
    al.has("cat").deploy()
    al.write("cat.gif", art.gif(9))
    assert "gains and loses no emoji" in al.deploy("--strict", "--locked").stdout


def test_the_server_settles_a_merge(al):
    al.has("cat").build()
    copy = al.copy()
    al.has("cat", "fire").build()
    al.deploy("--locked")
    copy.has("cat", "ocean").build()
    ours, theirs = ((admin / "manifest.lock").read_text() for admin in (copy, al))
    copy.has("cat", "ocean", "fire").write("manifest.lock", f"<<<<<<< a\n{ours}=======\n{theirs}>>>>>>> b\n")
    assert "run `packgen deploy`" in copy.refuse()
    copy.deploy()
    assert copy.texts == {"cat": "\ue800", "fire": "\ue801", "ocean": "\ue802"}


def test_a_lost_lock_file_comes_back_from_the_server(al, server):
    al.has("cat", "dog", "ant").deploy()
    al.has("ant", "cat").deploy()

    def lose():
        (al / "manifest.lock").unlink()
        shutil.rmtree(al / "dist")

    lose()
    assert "made again from the server's record" in al.has("bee", "ant", "cat").deploy().stderr
    assert al.texts == {"cat": "\ue800", "ant": "\ue802", "bee": "\ue803"}
    lose()
    forget_the_record(server)
    assert "the lock file is missing, though the server has this pack" in al.is_refused()


@pytest.mark.parametrize("server", PLUGINS, indirect=True)
def test_two_packs_share_no_character(al, bo):
    al.has("cat", "gone").deploy()
    al.has("cat").deploy()
    bo.has("dog", pack="name: vip").deploy("--strict")
    assert bo.texts == {"dog": "\ue802"}
    al.has("cat", "ant").build()
    assert 'U+E802 belongs to "dog" of the pack vip, and here to "ant"' in al.is_refused()
    al.deploy("--replace")
    assert al.texts == {"cat": "\ue800", "ant": "\ue803"}


@pytest.mark.parametrize("server", PLUGINS[:3], indirect=True)
def test_two_packs_share_no_id(al, bo):
    al.has("cat").deploy()
    bo.write("cat.gif", art.gif(9))
    assert "which this pack needs too" in bo.has("cat", pack="name: vip").is_refused("--replace")


@pytest.mark.parametrize("server", ["ItemsAdder"], indirect=True)
def test_two_packs_share_no_file(al, bo):
    for admin, name in (al, "one"), (bo, "two"):
        admin.has(name).write("manifest.yml", f"pack: {{name: {name}, namespace: ours}}\n"
                                              f"animations: [{{gif: {name}.gif, font: 'ours:tags'}}]")
    al.deploy()
    assert "this file belongs to the pack one" in bo.is_refused()


THEIR_GLYPHS = {
    "CraftEngine": {"resources/own/configuration/a/b.yml":
                    "images#x:\n  own:logo: {font: 'minecraft:default', char: '\\ue800'}\n"
                    "  own:icons: {grid_size: '1,2'}\n  minecraft:taken_gif: {}",
                    "cache/font/minecraft/default.json": {"own:icons:0:1": 0xE801}},
    "Nexo": {"glyphs/own.yml": "logo: {font: 'minecraft:default', char: [\ue800\ue801]}\ntaken: {}"},
    "Oraxen": {"glyphs/own.yml": f"logo: {{char: \ue800}}\ntaken: {{code: {0xE801}}}", "glyphs/broken.yml": "["},
    "ItemsAdder": {"contents/own/configs/a.yml":
                   "info: {namespace: emoji}\nfont_images: {logo: {symbol: \ue800}, taken: {}}",
                   "storage/font_images_unicode_cache.yml": "emoji:taken: \ue801"},
}


@pytest.mark.parametrize("server, plugin", zip(PLUGINS, PLUGINS), indirect=["server"])
def test_the_plugins_own_glyphs_are_left_alone(al, bo, server, plugin):
    for path, contents in THEIR_GLYPHS[plugin].items():
        server.write(f"plugins/{plugin}/{path}", contents)
    bo.has("dog").build()
    assert "U+E800 belongs to `" in bo.is_refused()
    assert "it has the id `" in al.has("taken").is_refused()
    al.has("cat").deploy("--strict")
    assert al.texts == {"cat": "\ue802"}
    al.write("manifest.yml", "[{gif: cat.gif, char: U+E801}]")
    assert "choose another `char`" in al.is_refused("--replace")


@pytest.mark.parametrize("server", PLUGINS, indirect=True)
@pytest.mark.parametrize("has_record", [True, False])
def test_a_renamed_pack_takes_its_old_files_away(al, server, has_record):
    al.has("cat", "rude").deploy()
    if not has_record:
        forget_the_record(server)
    out = al.has("cat", pack="name: party").deploy("--strict").stdout
    assert "The server loses rude.\nThis pack takes the place of emoji" in out
    assert [path for path in everything(server.folder) if "emoji" in str(path.relative_to(server.folder))] == []
    assert not any(b"rude" in data for data in server.snapshot().values())


@pytest.mark.parametrize("server", ["Nexo"], indirect=True)
def test_an_edited_file_that_is_left_over(al, server):
    al.has("cat", "dog").deploy()
    sheet = next(server.folder.rglob("dog_gif.png"))
    sheet.write_text("repainted")
    for _ in "at once", "and at each later deploy":
        assert "dog_gif.png: warning: the pack no longer has this file" in al.has("cat").deploy().stderr
    sheet.unlink()
    al.deploy("--strict")
    config = server / "plugins/Nexo/glyphs/packgen_emoji.yml"
    config.write_text(yaml.safe_dump(yaml.safe_load(config.read_text())))
    assert "is moved to" in al.has("cat", pack="name: party").deploy().stderr
    assert not config.exists() and len(list((server / ".packgen/replaced").iterdir())) == 1


def test_a_server_from_the_released_version_is_protected(bo, server):
    with zipfile.ZipFile(REPOSITORY / "tests/released/4945ab2/server.zip") as archive:
        archive.extractall(server.folder)
    assert "6 emoji that this project never had: wave, long, banner, grown, grid, sprite;" in bo.has(
        "dog", pack="name: chat").is_refused()


def test_a_full_second_disk_leaves_the_server_as_it_was(al, server, tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=400k", "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("cannot mount a small disk")
    try:
        (server / "plugins/CraftEngine").rmdir()
        (server / "plugins/CraftEngine").symlink_to(disk)
        al.has("cat").deploy()
        al.write("ant.gif", art.heavy_gif(2))
        room = os.statvfs(disk)
        (disk / "fill").write_bytes(bytes(room.f_bavail * room.f_frsize - 8192))
        before = everything(disk), everything(server.folder)
        al.write("manifest.yml", "[cat.gif, {gif: ant.gif, size: 200}]")
        assert "cannot write here" in al.deploy(status=1).stderr
        assert (everything(disk), everything(server.folder)) == before
    finally:
        subprocess.run(["umount", disk], check=True)
