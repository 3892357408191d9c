"""The studio's download for the server: what it says has changed, what to delete there, and its steps."""
import io
import json
import re
import shutil
import signal
import zipfile
from pathlib import Path

import art
import pytest
from project import Project, zip_bytes

CHAT_PLUGINS = ["craftengine", "nexo", "oraxen", "itemsadder", "skript", "styledchat"]
NOW, EARLIER = "Delete these on the server, as", "Delete these on the server, unless"
UNRECORDED = "Only if the server has an older"


class Download:
    """One press of the button."""

    def __init__(self, studio, **body):
        self.studio, self.body = studio, body
        self.report = studio.do("deliver", **body)["delivery"]
        archive = zipfile.ZipFile(io.BytesIO(studio.get("/api/download/server", {"revision": studio.revision, **body})))
        self.files = {name: archive.read(name) for name in archive.namelist()}
        self.lines = [step["message"] for step in self.report["steps"]]
        self.changes = self.report["changes"]
        studio.look()

    def paths(self, heading, shared=True):
        """Those under the step that starts so. Without `shared`, not those that another pack may need."""
        found, is_wanted = [], False
        for step in self.report["steps"]:
            if step["form"] == "step":
                is_wanted = step["message"].startswith(heading)
            elif step["message"].startswith("Keep these only if") and not shared:
                is_wanted = False
            elif step["form"] == "literal" and is_wanted:
                found.append(step["message"])
        return found

    def follow(self, server, shared=True):
        """On a server that is {path: contents}."""
        for gone in self.paths(NOW, shared) + self.paths(EARLIER, shared) + self.paths(UNRECORDED):
            for path in [path for path in server if path == gone or (gone.endswith("/") and path.startswith(gone))]:
                del server[path]
        server.update(self.files)

    def done(self):
        self.studio.do("deliver/done", id=self.report["id"], **self.body)

    def place(self, words):
        [number] = [number for number, line in enumerate(self.lines) if words in line]
        return number


def open_pack(project, start, *plugins, animations=("a.gif", "b.gif"), **pack):
    return start(project, {"pack": {"plugins": list(plugins), **pack}, "defaults": {"permission": False},
                           "animations": list(animations)})


def remove(studio, names):
    studio.do("remove", ids=studio.ids(names))


@pytest.mark.parametrize("plugin", CHAT_PLUGINS)
def test_the_steps_leave_the_server_with_just_the_latest_zip(project, start, plugin):
    studio = open_pack(project, start, plugin, "geyser", animations=[
        "a.gif", {"gif": "b.gif", "g": 9, "permission": "vip"}, {"gif": "a.gif", "name": "c", "mode": "sprite"}])
    theirs = {path: b"" for path in [
        "plugins/CraftEngine/resources/default/pack.yml", "plugins/Nexo/glyphs/emoji.yml", "world/datapacks/x.zip",
        "plugins/Oraxen/pack/textures/font/anim/other_gif.png", "plugins/ItemsAdder/contents/emoji/mine.yml",
        "plugins/ItemsAdder/contents/emoji/resourcepack/assets/emoji/textures/mine.png", ".packgen/b.deployed.lock"]}
    server = dict(theirs)
    for change, told in [
            (lambda: None, []),
            (lambda: remove(studio, "b c"), ["Removed b, c; old signs and books show a box there."]),
            (lambda: studio.edit("a", name="wave"), ["Renamed a to wave."]),
            (lambda: studio.edit("pack", name="chat"), ["The pack is called chat, and was called emoji."]),
            (lambda: studio.edit("pack", namespace="mine"), None),
            (lambda: studio.edit("pack", plugins=[]), None)]:
        change()
        download = Download(studio)
        download.follow(server)
        assert server == {**theirs, **download.files}
        assert told is None or download.changes == told
    assert download.changes[0].startswith("The pack is for no plugin, and was for ")


def test_a_renamed_pack_is_one_folder_to_delete(project, start):
    studio = open_pack(project, start, "craftengine")
    Download(studio)
    studio.edit("pack", name="chat")
    download = Download(studio)
    assert sorted(download.paths(NOW)) == [".packgen/emoji.deployed.files", ".packgen/emoji.deployed.lock",
                                           "plugins/CraftEngine/resources/emoji/", "world/datapacks/emoji_datapack.zip"]
    assert download.place(NOW) < download.place("Unpack it")


def test_each_kind_of_change_is_told(project, start):
    studio = open_pack(project, start, "nexo", animations=[{"gif": "a.gif", "name": "猫"}, "b.gif"])
    assert Download(studio).report["news"] == "first"
    project.write("a.gif", art.gif(9))
    studio.edit("b", keywords=":bee:")
    studio.drop({"巫师.gif": art.gif(7)})
    download = Download(studio)
    assert download.changes == ["Added 巫师.", "New picture, size or character: 猫.",
                                "New keywords, permission or other chat settings: b."]
    assert (download.report["news"], download.paths(NOW), download.report["awaits_done"]) == ("changed", [], False)


def test_what_to_delete_is_remembered_until_the_steps_are_done(project, start):
    studio = open_pack(project, start, "oraxen", animations=["a.gif", "b.gif", {"gif": "a.gif", "name": "c"}])
    b, c = (f"plugins/Oraxen/pack/textures/font/anim/{name}_gif.png" for name in "bc")
    Download(studio)
    remove(studio, "b")
    never_unpacked, again = Download(studio), Download(studio)
    assert (never_unpacked.paths(NOW), again.paths(NOW), again.paths(EARLIER)) == ([b], [], [b])
    assert (again.report["news"], again.changes, again.files) == ("same", never_unpacked.changes, never_unpacked.files)
    remove(studio, "c")
    download = Download(studio)
    assert (download.paths(NOW), download.paths(EARLIER)) == ([c], [b])
    assert "newer download" in studio.refusal("deliver/done", id=again.report["id"])["error"]
    studio.do("undo")
    download = Download(studio)
    assert (download.paths(NOW), download.paths(EARLIER), download.changes) == ([], [b], ["Added c."])
    download.done()
    download = Download(studio)
    assert (download.report["news"], download.changes, download.paths(EARLIER)) == ("same", [], [])
    assert not download.report["awaits_done"]


def test_files_that_two_packs_share_are_never_deleted_outright(project, start, tmp_path):
    other = Project(tmp_path / "other")
    other.write("z.gif", art.gif(3))
    theirs = Download(open_pack(other, start, "itemsadder", animations=["z.gif"], name="other", namespace="ours")).files
    studio = open_pack(project, start, "itemsadder", namespace="ours")
    server = {**theirs, **Download(studio).files}
    studio.edit("pack", plugins=["nexo"])
    download = Download(studio)
    download.follow(server, shared=False)
    assert set(server) == {*theirs, *download.files}
    assert download.place("Restart the server") < download.place("/nexo reload") < download.place("/iazip")


def test_each_of_several_plugins_has_its_own_zip_and_deletions(project, start):
    studio = open_pack(project, start, "craftengine", "nexo", "geyser")
    Download(studio, plugin="nexo")
    remove(studio, "b")
    for plugin, home in ("craftengine", "CraftEngine"), ("nexo", "Nexo"):
        download = Download(studio, plugin=plugin)
        assert {path.split("/")[1] for path in download.files if path.startswith("plugins/")} == {home, "Geyser-Spigot"}
        assert [path.split("/")[1] for path in download.paths(NOW)] == [home]
        download.done()
    assert studio.refusal("deliver", plugin="oraxen")["code"] == "missing"


def test_delivering_saves(project, start):
    studio = open_pack(project, start, "nexo")
    studio.drop({"d.gif": art.gif(7)})
    Download(studio)
    assert not studio.project["unsaved"] and list(project.build(None, "--locked").animations) == ["a", "b", "d"]


@pytest.mark.parametrize("way", ["restart", "undo", "save", "zip"])
@pytest.mark.parametrize("has_folder", [True, False])
def test_the_record_stays_with_the_project(start, empty, tmp_path, way, has_folder):
    studio = start(empty, "animations: []") if has_folder else start()
    studio.drop({"a.gif": art.gif(4)})
    studio.drop({"b.gif": art.gif(5)})
    Download(studio)
    if way == "restart":
        studio.stop(signal.SIGKILL)
        studio = start(empty) if has_folder else start()
    elif way == "save":
        studio.do("save", folder=str(tmp_path / "saved"))
        studio = start(Project(shutil.copytree(Path(studio.project["path"]).parent, tmp_path / "colleague")))
    elif way == "zip":
        copy = studio.download("project")
        studio.do("new")
        studio.drop({"copy.zip": copy}, "project")
    studio.do("undo") if way == "undo" else remove(studio, "b")
    assert [path.split("/")[-1] for path in Download(studio).paths(NOW)] == ["b_gif.png"]


def test_the_record_is_not_taken_for_a_picture_that_was_left_out(project, start):
    studio = open_pack(project, start, "nexo")
    Download(studio)
    files = studio.unzip("project")
    assert "manifest.delivered" in files
    assert not start().drop({f"copy/{path}": contents for path, contents in files.items()}, "pictures").get("left_out")


def test_a_copy_that_became_a_second_pack_deletes_nothing_of_the_first(project, start):
    studio = open_pack(project, start, "nexo")
    first = Download(studio).files
    remove(studio, "a b")
    studio.drop({"z.gif": art.gif(3)})
    studio.edit("pack", name="second")
    download, server = Download(studio), dict(first)
    download.follow(server)
    assert download.report["news"] == "first" and set(server) == {*first, *download.files}


def test_a_merge_conflict_in_the_record_forgets_no_file(project, start):
    studio = open_pack(project, start, "skript")
    sides = []
    for name in "one", "two":
        (project / "manifest.delivered").unlink(missing_ok=True)
        studio.edit("pack", name=name)
        Download(studio)
        sides.append((project / "manifest.delivered").read_text())
    conflict = "\ufeff<<<<<<< a\n{}=======\n{}>>>>>>> b\n".format(*sides)
    project.write("manifest.delivered", conflict.replace("\n", "\r\n"))
    studio.edit("pack", name="three")
    download = Download(studio)
    assert {f"plugins/Skript/scripts/packgen_{name}.sk" for name in ("one", "two")} <= {
        *download.paths(NOW), *download.paths(EARLIER)}


@pytest.mark.parametrize("damage", ["", "{", "[]", {"last": 1}, {"before": {"lock": 1, "emoji": [], "plugins": [1]}},
                                    {"delete": {"../x": {"for": "nexo"}, "y": 1, "z": {"for": "none"}}}])
def test_a_damaged_record_names_nothing_to_delete_outright(project, start, damage):
    studio = open_pack(project, start, "nexo")
    Download(studio)
    record = json.loads((project / "manifest.delivered").read_text())
    project.write("manifest.delivered", damage if isinstance(damage, str) else json.dumps({**record, **damage}))
    assert Download(studio).paths(NOW) == []


@pytest.mark.parametrize("plugin", ["craftengine", "nexo", "oraxen", "itemsadder"])
def test_a_project_from_before_the_record(project, start, plugin):
    studio = open_pack(project, start, plugin)
    server = Download(studio).files
    studio.stop()
    (project / "manifest.delivered").unlink()
    project.write("manifest.lock", json.dumps({"format": 2, "retired": [], "animations": {
        name: {"pages": [page], "font": "minecraft:default"} for name, page in [("a", "U+E800"), ("b", "U+E801")]}}))
    studio = open_pack(project, start, plugin, animations=["a.gif"])
    download = Download(studio)
    download.follow(server)
    assert server == download.files and download.paths(NOW) == []
    assert Download(studio).paths(UNRECORDED) == download.paths(UNRECORDED)
    download.done()
    assert Download(studio).paths(UNRECORDED) == []


@pytest.mark.parametrize("plugins", [*CHAT_PLUGINS, "", "geyser", "discordsrv", "nexo geyser discordsrv"])
def test_the_steps_need_only_the_page_and_a_panel(project, start, plugins):
    studio = open_pack(project, start, *plugins.split(), shaders="include" if plugins == "geyser" else "patch",
                       animations=["a.gif", {"gif": "b.gif", "g": 9, "permission": "vip"}])
    download = Download(studio)
    words = "\n".join(download.lines + [check["message"] for check in download.report["checks"]])
    assert not re.search(r"docs/|dist/|`packgen |--\w", words)
    reloads = [number for number, line in enumerate(download.lines) if re.match("Restart|Run this", line)]
    assert download.place("Unpack it") == 0
    assert not [line for line in download.lines[reloads[0]:] if re.match("In `?(plugins|config|server)|Open", line)]
    is_hosted = not set(plugins.split()) & set(CHAT_PLUGINS[:4])
    assert is_hosted == any(step["form"] == "pack" for step in download.report["steps"])
    assert is_hosted == any(line.startswith("resource-pack-sha1=") for line in download.lines)
    for path in re.findall(r"`(plugins/\S+(?:\.mcpack|filters\.yml))`", words):
        assert path in download.files


def test_a_plugin_that_takes_over_the_sending_ends_the_hosting(project, start):
    studio = open_pack(project, start, "skript", "discordsrv")
    Download(studio)
    studio.edit("pack", plugins=["craftengine"])
    download = Download(studio)
    assert download.place("remove the filters") < download.place("now sends the pack") < download.place("Restart")


@pytest.mark.parametrize("plugin, told, untold", [("craftengine", "merge-external-zip-files", "holds the base"),
                                                  ("skript", "holds the base pack's 2 files", "not in this zip")])
def test_the_steps_say_where_the_base_pack_is(project, start, plugin, told, untold):
    project.write("base.zip", zip_bytes({"pack.mcmeta": {"pack": {"pack_format": 15, "description": ""}},
                                         "assets/minecraft/texts/end.txt": "The end"}))
    words = " ".join(Download(open_pack(project, start, plugin, base="base.zip")).lines)
    assert told in words and untold not in words


@pytest.mark.parametrize("plugin, key, value, words", [
    ("craftengine", "keywords", ":smile:", "CraftEngine's default_assets pack has the keyword :smile: too"),
    ("nexo", "char", "U+F0000", "Nexo cannot hold U+F0000"), ("oraxen", "name", "heart", "Oraxen comes with a glyph"),
    ("itemsadder", "keywords", ":other:", "itemsadder has no keywords"), ("skript", "keywords", "a&b", "for Skript"),
    ("styledchat", "keywords", "<3", "only names between two colons"), ("discordsrv", "font", "a:b", "DiscordSRV"),
    ("geyser", "mode", "sprite", "Geyser turns a sprite into its name")])
def test_a_plugins_warning_stands_at_its_field_before_any_download(project, start, plugin, key, value, words):
    studio = start(project, {"pack": {"plugins": [plugin]}, "defaults": {"permission": False}, "animations": ["a.gif"]})
    [part] = studio.edit("a", **{key: value})["parts"]
    assert [problem["key"] for problem in part["problems"] if words in problem["message"]] == [key]
