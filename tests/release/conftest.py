import shutil

import pytest
from shell import ROOT, VERSION, make, run, write_script


@pytest.fixture(scope="session")
def clone():
    if not (ROOT / ".git").exists():
        pytest.skip("not a git clone, so there is nothing to make a tarball or a clone from")
    return ROOT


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
