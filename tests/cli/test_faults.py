"""A kill, a full disk, an unwritable folder or a second build leaves the zip and the lock file whole."""
import itertools
import json
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import art
import pytest
from project import PACKGEN, Project, environment, unzip

OLD, NEW = "[a.gif, b.gif]", "[a.gif, c.gif]"
NOBODY = 65534


def copy_of(project, name):
    return Project(Path(shutil.copytree(project.folder, project.folder.with_name(name))))


@pytest.mark.parametrize("fault", ["kill", "full"])
def test_a_fault_at_every_moment(project, injector, fault):
    project.build(OLD)
    project.write("manifest.yml", NEW)
    old = project.snapshot()
    finished = copy_of(project, "finished")
    finished.build()
    new = finished.snapshot()
    for moment in itertools.count(1):
        victim = copy_of(project, f"at{moment}")
        result = victim.run("build", ".", "-j1", status=None, env={**injector, "FAULT": fault, "FAULT_AT": str(moment)})
        if result.returncode == 0:
            break
        left = victim.snapshot()
        assert {"dist/emoji.zip", "manifest.lock"} <= set(left)
        assert [name for name, data in left.items() if data not in (old.get(name), new.get(name))] == []
        if fault == "kill":
            assert result.returncode == -signal.SIGKILL
            assert left["dist/emoji.zip"] == old["dist/emoji.zip"] or left["manifest.lock"] == new["manifest.lock"]
        else:
            assert result.returncode == 1 and "the disk is full" in result.stderr
            assert left == old
        assert victim.build().err == "" and victim.snapshot() == new
    assert moment > 15


@pytest.mark.parametrize("folder", [".", "dist", "dist/.packgen", "dist/craftengine/emoji/configuration"])
def test_an_unwritable_folder(folder):
    # Permissions do not bind root, so root runs packgen as another user, from a folder that anyone can reach.
    user = dict(user=NOBODY, group=NOBODY) if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as home:
        os.chmod(home, 0o777)
        project = Project(Path(home))
        options = dict(program=shutil.copy(PACKGEN, home), env={"GCOV_PREFIX": f"{home}/.packgen-coverage"}, **user)
        for name in "a.gif", "b.gif", "c.gif", "manifest.yml":
            project.write(name, art.gif()).chmod(0o644)
        project.build(OLD, **options)
        project.write("manifest.yml", NEW)
        before = project.snapshot()
        (project / folder).chmod(0o555)
        assert "cannot write here: permission denied" in project.refuse(**options)
        (project / folder).chmod(0o777)
        assert project.snapshot() == before
        assert list(project.build(**options).animations) == ["a", "c"]


@pytest.mark.parametrize("blocker, cause", [("dist", "a file stands where"), ("dist/emoji.zip/x", "it is a folder")])
def test_something_in_the_way(project, blocker, cause):
    project.write(blocker, "mine")
    assert cause in project.refuse(OLD)
    assert (project / blocker).read_text() == "mine"


def test_builds_at_once(project):
    project.build("[a.gif]")
    for number in range(3):
        project.write(f"m{number}/manifest.yml", f"- {{gif: ../b.gif, name: n{number}}}")
        project.run("build", f"m{number}")
    project.write("manifest.yml", OLD)
    builds = [subprocess.Popen([PACKGEN, "build", "-q", manifest, "-o", "dist"], cwd=project.folder,
                               env=environment(), stderr=subprocess.PIPE) for manifest in [".", "m0", "m1", "m2"] * 3]
    assert [(build.communicate()[1], build.returncode) for build in builds] == [(b"", 0)] * 12
    report = json.loads((project / "dist/emoji.json").read_text())
    subprocess.run(["sha1sum", "--quiet", "-c", "emoji.zip.sha1"], cwd=project / "dist", check=True)
    textures = {path for animation in report["animations"] for path in animation["textures"]}
    assert textures <= set(unzip(project / "dist/emoji.zip"))
    loose = project / "dist/craftengine/emoji/resourcepack"
    assert {str(path.relative_to(loose)) for path in loose.glob("assets/**/*.png")} == textures
    assert [animation["text"] for animation in project.build(None, "--locked").animations.values()] == [
        "\ue800", "\ue801"]


def test_a_failed_build_changes_nothing(project):
    project.build(OLD)
    before = project.snapshot("dist")
    project.write("c.gif", "junk")
    project.refuse(NEW)
    assert project.snapshot("dist") == before


def test_a_file_that_packgen_did_not_write_is_kept(project):
    project.write("dist/animated_images.yml", "written by hand")
    assert "not as packgen left it" in project.build(OLD).err
    assert [path.read_text() for path in (project / "dist/.packgen/replaced").iterdir()] == ["written by hand"]


def test_two_packs_share_a_folder(project):
    project.build(OLD)
    assert project.build(f"pack: {{name: other}}\nanimations: {NEW}", name="other").err == ""
    assert (project / "dist/emoji.zip").exists()


def test_a_forged_record_deletes_nothing_outside(project):
    project.build(OLD)
    record = project / "dist/.packgen/emoji.files"
    shutil.copy(project / "dist/emoji.json", project / "precious.json")
    record.write_text(record.read_text().replace(" emoji.json", " ../precious.json"))
    project.build()
    assert (project / "precious.json").exists()
