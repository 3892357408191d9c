"""The studio and the disk: saving, unsaved work, conflicts, Build and the downloads."""
import itertools
import resource
import shutil
import signal

import art
import pytest
from project import SANITIZED, Project, zip_bytes
from test_studio import built_texts

PLAIN = "# mine\r\nanimations:\r\n  - gif: a.gif\r\n  - gif: b.gif\r\n"
TALL = PLAIN + "    height: 22\r\n"


def everything(project):
    return {str(path): path.is_file() and path.read_bytes() for path in project.folder.rglob("*")}


@pytest.fixture
def edited(start, project):
    """A studio with an unsaved height and an unsaved picture."""
    project.build(PLAIN)
    studio = start(project)
    studio.edit("b", height="22")
    studio.drop({"new/d.gif": art.gif(7)})
    return studio


def test_nothing_is_written_before_save_but_downloaded_characters(start, project):
    project.write("manifest.yml", PLAIN)
    before = everything(project)
    studio = start(project)
    studio.edit("b", height="22")
    studio.drop({"d.gif": art.gif(7)})
    studio.do("check")
    assert everything(project) == before
    studio.download("project")
    (project / "manifest.lock").unlink()
    assert "kept" in studio.stop() and everything(project) == before


def test_save_writes_the_manifest_the_lock_file_and_new_pictures(edited, project, tmp_path):
    assert (edited.project["unsaved"], edited.project["new_files"]) == (True, 1)
    edited.do("save")
    assert not edited.project["unsaved"] and not any(part["unsaved"] for part in edited.parts.values())
    assert (project / "manifest.yml").read_bytes() == (TALL + "  - gif: new/d.gif\r\n").encode()
    assert project.build(None, "--locked").animations["d"]["text"] == edited.shown("text")["d"]
    assert "kept" not in edited.stop()
    assert [path.name for path in (tmp_path / "state/packgen/studio").iterdir()] == ["cache"]


def test_undo_reaches_back_past_a_save(start, project):
    project.write("manifest.yml", "- '**/*.gif'\n")
    studio = start(project)
    studio.drop({"d.gif": art.gif(7)})
    studio.do("save")
    studio.do("undo")
    assert studio.emoji == ["a", "b", "c"] and studio.project["unsaved"] and (project / "d.gif").exists()
    studio.do("save")
    assert list(project.build().animations) == ["a", "b", "c"]
    studio.do("redo")
    studio.do("save")
    assert (project / "d.gif").read_bytes() == art.gif(7)


def test_a_picture_that_is_removed_before_saving_leaves_no_file(edited, project):
    edited.do("remove", ids=edited.ids("d a"))
    edited.do("save")
    assert not (project / "new").exists() and (project / "a.gif").exists()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_unsaved_work_survives_a_stop_and_a_crash(start, edited, project, how):
    edited.edit("a", name="renamed")
    edited.stop(how)
    studio = start(project)
    assert studio.project["recovered"] and studio.project["unsaved"] and studio.parts == edited.parts
    assert studio.refusal("undo", revision=edited.revision)["code"] == "stale"
    studio.do("revert")
    assert studio.text == PLAIN and not studio.project["unsaved"]
    studio.do("undo")
    studio.do("save")
    assert built_texts(project) == edited.shown("text")
    assert not (project / ".packgen/replaced").exists()


def test_undo_and_redo_survive_a_restart_and_reach_past_a_save(start, edited, project):
    edited.do("save")
    edited.edit("a", name="renamed")
    edited.drop({"e.gif": art.gif(8)})
    whole = edited.shown("text")
    edited.do("undo")
    edited.stop()
    studio = start(project)
    assert studio.project["undo"]["keys"] == ["name"]
    studio.do("redo")
    assert studio.shown("text") == whole and studio.shown("source_frames")["e"] == 8
    for _ in range(4):
        studio.do("undo")
    studio.do("save")
    assert (studio.text, studio.project["undo"]) == (PLAIN, None) and not (project / "new/d.gif").exists()
    studio.stop(signal.SIGKILL)
    studio = start(project)
    studio.do("redo")
    studio.do("redo")
    studio.do("save")
    assert (project / "new/d.gif").read_bytes() == art.gif(7)


@pytest.mark.parametrize("padding, edits, stored", [(0, 103, 100), (3 << 20, 4, 2)])
def test_each_step_is_stored_once_and_only_the_nearest_stay(start, project, tmp_path, padding, edits, stored):
    def steps():
        return {path.name: path.stat().st_mtime_ns for path in (tmp_path / "state").rglob("steps/*")}
    studio = start(project, f"# {'x' * padding}\n{PLAIN}")
    for number in range(edits):
        before = steps()
        studio.edit("pack", description=f"edit {number}")
    assert len(steps()) == stored and len(steps().items() - before.items()) == 1
    studio.stop()
    studio = start(project)
    for _ in range(stored):
        studio.do("undo")
    assert studio.project["undo"] is None and f"edit {edits - 1 - stored}" in studio.text


def test_a_damaged_step_ends_undo_and_loses_no_work(start, edited, project, tmp_path):
    edited.stop()
    [first] = [path for path in (tmp_path / "state").rglob("steps/*") if path.read_bytes().endswith(PLAIN.encode())]
    first.write_bytes(first.read_bytes()[:-5])
    studio = start(project)
    assert studio.parts == edited.parts
    studio.do("undo")
    assert (studio.text, studio.project["undo"]) == (TALL, None)


def test_a_damaged_draft_is_passed_over(start, edited, project, tmp_path):
    edited.stop()
    [record] = (tmp_path / "state").rglob("record")
    record.write_bytes(record.read_bytes()[:100])
    assert start(project).text == PLAIN


def test_work_goes_on_where_it_cannot_be_kept(start, project, tmp_path):
    (tmp_path / "state").write_text("no folder")
    studio = start(project, PLAIN)
    studio.drop({"d.gif": art.gif(7)})
    assert not studio.project["kept"] and studio["d"]["animation"]
    studio.do("save")
    studio.edit("d", height="9")
    assert "could not be kept" in studio.stop() and (project / "d.gif").read_bytes() == art.gif(7)


def test_two_studios_on_one_project_keep_their_own_work(start, edited, project):
    second = start(project)
    assert not second.project["unsaved"]
    second.edit("a", height="5")
    edited.do("save")
    assert second.refusal("save")["code"] == "conflict"


def test_an_empty_studio_asks_where_to_save(start, project, tmp_path):
    project.write("manifest.yml", PLAIN)
    studio = start()
    studio.drop({"a.gif": art.gif(9)})
    studio.stop(signal.SIGKILL)
    studio = start()
    assert studio.emoji == ["a"] and studio.project["path"] is None
    assert [studio.refusal(action)["code"] for action in ("save", "build")] == ["needs_folder"] * 2
    before = everything(project)
    assert "is there already" in studio.refusal("save", folder=str(project.folder))["error"]
    assert everything(project) == before
    studio.do("save", folder=studio.project["suggested_folder"])
    assert studio.project["path"] == str(tmp_path / "emoji/manifest.yml")
    assert {key: setting["text"] for key, setting in studio["defaults"]["settings"].items()}.items() >= {
        "trim": "auto", "keywords": ":<slug>:"}.items()
    assert Project(tmp_path / "emoji").build(None, "--locked").animations["a"]["source_frames"] == 9
    studio.stop()
    assert start().emoji == []


def test_a_folder_with_no_manifest_starts_with_its_pictures(start, project):
    project.write("more.zip", zip_bytes({"z.gif": art.gif(3)}))
    before = everything(project)
    studio = start(project)
    assert studio.emoji == ["a", "b", "c", "z"] and studio.project["unsaved"] and everything(project) == before
    studio.do("save")
    assert list(project.build(None, "--locked").animations) == studio.emoji


def test_a_manifest_that_is_not_there_is_reported(project):
    project.write("manifest.yml.txt", PLAIN)
    assert "rename that" in project.run("studio", ".", status=1).stderr
    assert "does not exist" in project.run("studio", "other.yml", status=1).stderr


def test_a_change_on_disk_is_taken_up_when_nothing_is_unsaved(start, project):
    studio = start(project, PLAIN)
    ids = studio.ids("a b")
    project.write("manifest.yml", "- c.gif\n- gif: b.gif\n- {gif: a.gif, height: 5}\n")
    assert studio.refusal("remove", ids=ids[:1])["code"] == "stale"
    studio.look()
    assert studio.emoji == ["c", "b", "a"] and studio.ids("a b") == ids and not studio.project["unsaved"]
    project.write("manifest.yml", "- '*.gif'\n")
    assert studio.look()["notes"] == [{"code": "reloaded", "keys": []}]
    project.write("d.gif", art.gif())
    project.write("a.gif", art.gif(9))
    assert [part["name"] for part in studio.look()["parts"]] == ["a", "d"] and not studio["d"]["unsaved"]


@pytest.mark.parametrize("keep", ["mine", "disk"])
@pytest.mark.parametrize("restart", [False, True])
def test_a_conflict_loses_neither_version(start, edited, project, keep, restart):
    mine, theirs = edited.text.encode(), b"- c.gif\n"
    if restart:
        edited.stop()
    project.write("manifest.yml", theirs)
    studio = start(project) if restart else edited
    assert [studio.refusal(action)["code"] for action in ("save", "build")] == ["conflict"] * 2
    assert studio.look()["project"]["conflict"] and studio.get("/api/manifest")["saved"] == theirs.decode()
    [backup] = [project / path for path in studio.do("resolve", keep=keep)["backups"]]
    kept = (project / "manifest.yml").read_bytes(), backup.read_bytes()
    assert kept == ((mine, theirs) if keep == "mine" else (theirs, mine))
    assert not studio.project["conflict"] and not studio.project["unsaved"] and studio.errors == []


def test_a_manifest_that_is_deleted_can_be_saved_again(start, project):
    studio = start(project, PLAIN)
    (project / "manifest.yml").unlink()
    assert studio.look()["project"]["unsaved"] and studio.emoji == ["a", "b"]
    studio.do("save")
    assert (project / "manifest.yml").read_bytes() == PLAIN.encode()


def test_a_build_meanwhile_keeps_its_characters(start, project):
    studio = start(project, PLAIN)
    studio.edit("b", name="bee")
    studio.do("remove", ids=studio.ids("a"))
    text = project.build().animations["b"]["text"]
    studio.do("save")
    assert project.build(None, "--locked").animations["bee"]["text"] == text


def test_a_tab_that_is_behind_changes_nothing(edited, project, tmp_path):
    behind, part = edited.revision, edited.ids("a")
    edited.edit("b", height="30")
    for revision in (behind, None, "", edited.revision + "0"):
        assert edited.refusal("edit", ids=part, changes={"name": "x"}, revision=revision)["code"] == "stale"
    assert [part["name"] for part in edited.get(f"/api/state/{behind}")["parts"]] == ["b"]
    behind = edited.revision
    other = Project(shutil.copytree(project.folder, tmp_path / "other"))
    assert edited.do("open", folder=str(other.folder))["whole"] and edited.text == PLAIN
    assert edited.refusal("remove", ids=part, revision=behind)["code"] == "stale"
    edited.do("open", folder=str(project.folder))
    assert edited.shown("height") == {"a": 11, "b": 30, "d": 11}


def test_a_save_does_not_follow_a_link_out_of_the_project(edited, project, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (project / "new").symlink_to(tmp_path / "elsewhere")
    assert "only inside the project" in edited.refusal("save")["error"]
    edited.do("undo")
    edited.drop({"new/d.gif": art.gif(7), "dist/e.gif": art.gif(8), "../../f.gif": art.gif(9)})
    edited.do("save")
    assert sorted(edited.shown("source").values())[2:] == ["dist-new/e.gif", "f.gif", "new-new/d.gif"]
    assert list((tmp_path / "elsewhere").iterdir()) == []


@pytest.mark.parametrize("way", ["dropped", "replaced", "undone"])
def test_a_file_that_has_come_in_the_way_is_a_conflict(start, edited, project, way):
    if way != "dropped":
        edited.do("save")
        edited.do("undo") if way == "undone" else edited.drop({"new/d.gif": art.gif(8)})
    assert edited.look()["project"]["clashes"] == []
    edited.stop()
    project.write("new/d.gif", "someone else's")
    studio, before = start(project), everything(project)
    assert studio.project["clashes"] == ["new/d.gif"] and not studio.project["conflict"]
    assert [studio.refusal(action)["code"] for action in ("save", "build", "deliver")] == ["conflict"] * 3
    assert everything(project) == before
    assert studio.do("resolve", keep="mine")["backups"] == [str(project / "new/d.gif.theirs")]
    assert (project / "new/d.gif.theirs").read_text() == "someone else's" and not studio.project["unsaved"]
    assert project.build(None, "--locked").animations.keys() == set(studio.emoji)


def test_another_project_opens_on_its_first_emoji(edited, project):
    backup = edited.download("project")
    assert edited.do("demo")["chosen"] == edited.ids(edited.emoji[0])
    assert edited.drop({"backup.zip": backup}, "project")["chosen"] == edited.ids("a")
    assert edited.do("open", folder=str(project.folder))["chosen"] == edited.ids("a")


def test_the_demo_fills_an_empty_folder(start, tmp_path):
    empty = Project(tmp_path / "empty")
    empty.folder.mkdir(exist_ok=True)
    studio = start(empty)
    studio.do("demo")
    studio.do("save")
    assert list(empty.build(None, "--locked").animations) == studio.emoji


def test_a_save_that_fails_puts_everything_back(edited, project):
    (project / "manifest.lock").unlink()
    (project / "manifest.lock").mkdir()
    before = everything(project)
    assert "manifest.lock" in edited.refusal("save")["error"]
    assert everything(project) == before and edited.look()["project"]["unsaved"]


def test_a_crash_at_any_moment_of_a_save_loses_nothing(start, edited, project, injector, tmp_path):
    edited.edit("a", name="renamed")
    mine = edited.text
    edited.stop()
    folders = [project.folder, tmp_path / "state"]
    for folder in folders:
        shutil.copytree(folder, f"{folder}.copy")
    for moment in itertools.count(1):
        try:
            studio = start(project, env={**injector, "FAULT": "kill", "FAULT_AT": str(moment)})
            studio.do("save")
            break
        except (AssertionError, OSError):
            assert (project / "manifest.yml").read_bytes().decode() in (PLAIN, mine)
        studio = start(project)
        studio.do("save")
        studio.stop()
        assert built_texts(project) == edited.shown("text")
        for folder in folders:
            shutil.rmtree(folder)
            shutil.copytree(f"{folder}.copy", folder)
    studio.stop(signal.SIGKILL)
    assert moment > 8


@pytest.mark.skipif(SANITIZED, reason="the sanitizers reserve more memory than any limit")
def test_running_out_of_memory_ends_only_the_request(edited, project):
    size = int(open(f"/proc/{edited.process.pid}/statm").read().split()[0]) * resource.getpagesize()
    edited.upload({"big.zip": zip_bytes({"big.png": bytes(240 << 20)})})
    resource.prlimit(edited.process.pid, resource.RLIMIT_AS, (size + (64 << 20), resource.RLIM_INFINITY))
    assert edited.refusal("add", files=["big.zip"])["code"] == "memory"
    edited.do("save")
    assert list(project.build().animations) == ["a", "b", "d"]


def test_build_writes_what_the_command_does(edited, project, tmp_path):
    edited.edit("pack", plugins="nexo")
    assert edited.do("build")["built_in"] == str(project / "dist") and not edited.project["unsaved"]
    written = project.snapshot()
    shutil.rmtree(project / "dist")
    project.build(None, "--locked")
    assert project.snapshot() == written


def test_a_project_with_errors_is_saved_but_not_built(edited, project):
    edited.edit("b", height="x")
    assert edited.refusal("build")["code"] == "has_errors" and (project / "manifest.yml").read_bytes() == PLAIN.encode()
    edited.do("save")
    assert "`height` cannot be" in project.refuse()


def test_a_servers_zip_holds_what_deploy_puts_there(edited, project, tmp_path):
    edited.edit("pack", plugins=["oraxen"])
    assert edited.do("deliver")["delivery"]["zip"] == "emoji-oraxen.zip"
    server = Project(tmp_path / "server")
    for folder in ("plugins/Oraxen", "world"):
        (server / folder).mkdir(parents=True)
    server.write("world/level.dat", "")
    project.run("deploy", ".", server.folder)
    assert {"world/level.dat": b"", **edited.unzip("server")} == {
        str(path.relative_to(server.folder)): path.read_bytes() for path in server.folder.rglob("*") if path.is_file()}
    assert edited.download("datapack") == (server / "world/datapacks/emoji_datapack.zip").read_bytes()


def test_characters_that_were_downloaded_are_kept(start):
    studio = start()
    studio.drop({"a.gif": art.gif(4), "b.gif": art.gif(5)})
    text = studio.shown("text")["b"]
    studio.download("pack")
    studio.stop(signal.SIGKILL)
    studio = start()
    studio.do("remove", ids=studio.ids("a"))
    studio.edit("b", name="bee")
    assert studio.shown("text") == {"bee": text}


def test_the_demo_is_a_project_of_its_own(start, edited, project, tmp_path):
    edited.do("demo")
    assert edited.project["path"] is None and "wizard" in edited.emoji and edited.errors == []
    edited.do("new")
    assert edited.emoji == []
    edited.do("undo")
    edited.do("save", folder=str(tmp_path / "demo"))
    assert edited.project["redo"] is None
    assert list(Project(tmp_path / "demo").build(None, "--locked").animations) == edited.emoji
    assert start(project).emoji == ["a", "b", "d"]


@pytest.mark.parametrize("beginning", ["new", "demo"])
def test_a_long_gif_keeps_its_frames_however_the_project_began(edited, beginning):
    edited.do(beginning)
    edited.drop({"long.gif": art.gif(200, (64, 64))})
    assert (edited.shown("frames")["long"], edited.shown("frame_height")["long"]) == (200, 44)
