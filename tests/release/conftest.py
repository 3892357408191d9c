import shutil

import pytest
from shell import ROOT, VERSION, make, run, write_script


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    """A repository of the source as it is now, committed or not, even if that came from a tarball."""
    folder = tmp_path_factory.mktemp("repository")
    run("git", "init", "--quiet", cwd=folder)
    run("git", f"--git-dir={folder}/.git", "--work-tree=.", "add", "--all", cwd=ROOT)
    run("git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "Test", cwd=folder)
    run("git", "checkout", "--", ".", cwd=folder)
    return folder


@pytest.fixture(scope="session")
def tarball(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    make(clone, "dist", f"BUILD={folder}")
    return folder / f"packgen-{VERSION}.tar.gz"


@pytest.fixture(scope="session")
def compiled_tarball(tarball, tmp_path_factory):
    """Compiled once, without git, and then moved so that no path compiled into it leads anywhere."""
    folder = tmp_path_factory.mktemp("unpacked")
    run("tar", "-xf", tarball, cwd=folder)
    write_script(folder / "bin/git", f'touch "{folder}/git-was-used"; exit 127')
    make(folder / f"packgen-{VERSION}", PATH=f"{folder}/bin:/usr/bin:/bin")
    assert not (folder / "git-was-used").exists()
    return (folder / f"packgen-{VERSION}").rename(folder / "moved")


@pytest.fixture
def source(compiled_tarball, tmp_path):
    """A copy for one test to use up."""
    return shutil.copytree(compiled_tarball, tmp_path / "source")
